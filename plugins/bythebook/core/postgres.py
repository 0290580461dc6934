"""A PostgreSQL by its URL, and which of its errors say nothing of the query or the data. Nothing here connects."""

import re

import sqlalchemy as sa

from bythebook.core.errors import Misconfigured, Unavailable
from bythebook.core.record import Text

_WAITS = {
    "connect_timeout": 20,
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
    "tcp_user_timeout": 60_000,
}
"""Left to the system, a host that vanishes during a query is waited for over two hours."""

_PASSING_STATES = ("08", "25P03", "40", "53", "55P03", "57", "58", "XX")
"""By SQLSTATE: a lost connection, a conflict, a lack of room, a lock, a shutdown or a time limit, and a bad disk."""
_DENIED_STATES = ("28", "3D", "42501")
_PASSING = re.compile(
    r"connection to server|server closed the connection|terminating connection|connection already closed|SSL SYSCALL"
    r"|SSL connection has been closed|could not (receive|send) data|could not translate host|no connection to the"
    r"|canceling statement|could not serialize|deadlock detected|out of (shared )?memory|No space left on device"
    r"|exceeds .?temp_file_limit|lost synchronization"
)
_DENIED = re.compile(
    r"authentication failed|no password supplied|pg_hba\.conf|permission denied|not permitted to log in"
    r'|(database|role) "[^"]*" does not exist|certificate|server does not support SSL|invalid (\w+ value|dsn)'
)


def postgres(url: str) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
        if not parsed.drivername.startswith("postgres"):
            raise Misconfigured(
                "A connection is to {driver}, where it must be to PostgreSQL.", driver=parsed.drivername
            )
        return sa.create_engine(
            parsed.set(drivername="postgresql+psycopg2"),
            connect_args=_WAITS,
            # Under a stricter default, a transaction that has waited for our lock would not see what it waited for.
            isolation_level="READ COMMITTED",
            # The server may have restarted while a long step left the connection idle.
            pool_pre_ping=True,
        )
    except (sa.exc.ArgumentError, ValueError):
        raise Misconfigured(
            "A connection's URL cannot be read. Write postgresql://user:password@host/database."
        ) from None
    except ImportError:
        raise Misconfigured("PostgreSQL needs the extra `postgres`. Install bythebook[postgres].") from None


def cause_of(error: BaseException | str) -> str:
    """The first line, since the others may quote rows."""
    return str(error).strip().partition("\n")[0].rstrip(".")


def is_denial(error: BaseException | str) -> bool:
    """Whether the server turned the login away, or it lacks a right. libpq gives no SQLSTATE until it has connected."""
    state = getattr(error, "pgcode", None)
    return state.startswith(_DENIED_STATES) if state else bool(_DENIED.search(str(error)))


def require_server(server: Text, error: BaseException | str) -> None:
    """Raises unless the query or the data is at fault. The error is psycopg2's, or its words as dbt gives them."""
    if is_denial(error):
        raise Misconfigured(
            "{server} turned the connection away: {cause}. Check its address, login and rights, then try again.",
            server=server,
            cause=cause_of(error),
        ) from None
    if _is_outage(error):
        raise Unavailable(
            "{server} cannot be reached, or could not finish: {cause}. See that it is up and has room, then try again.",
            server=server,
            cause=cause_of(error),
        ) from None


def _is_outage(error: BaseException | str) -> bool:
    if isinstance(error, str):
        return bool(_PASSING.search(error))
    # Whatever a server finds wrong with a query has a SQLSTATE.
    state = getattr(error, "pgcode", None)
    return not state or state.startswith(_PASSING_STATES)
