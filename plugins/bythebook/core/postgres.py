"""A PostgreSQL by its URL. Nothing here connects."""

import sqlalchemy as sa

from bythebook.core.errors import Refused

_WAITS = {"connect_timeout": 20, "keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
"""Left to the system, a host that vanishes during a query is waited for over two hours."""


def postgres(url: str) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
        if not parsed.drivername.startswith("postgres"):
            raise Refused("A connection is to {driver}, where it must be to PostgreSQL.", driver=parsed.drivername)
        # The server may have restarted while a long step left the connection idle.
        return sa.create_engine(parsed.set(drivername="postgresql+psycopg2"), connect_args=_WAITS, pool_pre_ping=True)
    except (sa.exc.ArgumentError, ValueError):
        raise Refused("A connection's URL cannot be read. Write postgresql://user:password@host/database.") from None
    except ImportError:
        raise Refused("PostgreSQL needs the extra `postgres`. Install bythebook[postgres].") from None
