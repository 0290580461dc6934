"""Opens a project's records and files, and brings the records up to this release."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

import sqlalchemy as sa

from bythebook.core import Refused, Unavailable, tr
from bythebook.core.postgres import is_denial, postgres, require_server
from bythebook.store import schema
from bythebook.store.files import Files
from bythebook.store.places import Place
from bythebook.store.private import new_file, own_folder
from bythebook.store.shared import SharedFiles

Witness = Callable[[bytes], dict[str, str]]
"""Says how it is known that a person made an entry."""

_LOCK = 0x62797468


class Store:
    def __init__(self, root: Path, engine: sa.Engine, files: Files, lock: str) -> None:
        """`root` is this machine's own. Taking `lock` makes "read the journal, then add to it" one indivisible act."""
        self.root = root
        self.files = files
        self.witnesses: dict[str, Witness] = {}
        """By the folded name of each person who has proved who they are."""
        self._open: ContextVar[sa.Connection | None] = ContextVar("transaction", default=None)
        self._engine = engine
        sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(lock))
        with self.transaction() as connection:
            _migrate(connection)

    @classmethod
    def local(cls, root: Path, beneath: Files | None = None) -> "Store":
        own_folder(root)
        with suppress(FileExistsError):
            new_file(root / "records.db")
        engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(root / "records.db")),
            connect_args={"timeout": 60, "isolation_level": None},
            poolclass=sa.NullPool,
        )
        # By default, a power cut just after a commit may undo it, when a release has already shown its folder.
        sa.event.listen(engine, "connect", lambda connection, _: connection.execute("pragma synchronous = extra"))
        return cls(root, engine, Files(root, beneath), "BEGIN IMMEDIATE")

    @classmethod
    def shared(cls, root: Path, records: str, files: Place) -> "Store":
        with suppress(OSError):  # a worker's copy of the project may be read-only
            own_folder(root)
        lock = f"set local lock_timeout = '60s'; select pg_advisory_xact_lock({_LOCK})"
        store = cls(root, postgres(records), shared := SharedFiles(files), lock)
        with store.transaction() as connection:
            shared.is_in_use = bool(connection.scalar(sa.select(sa.exists(schema.runs.select()))))
        return store

    def close(self) -> None:
        self._engine.dispose()
        self.files.close()

    @property
    def is_in_transaction(self) -> bool:
        return self._open.get() is not None

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """Transactions are all or nothing, and run one at a time. One inside another is part of it."""
        if outer := self._open.get():
            yield outer
            return
        try:
            with self._engine.begin() as connection:
                token = self._open.set(connection)
                try:
                    yield connection
                finally:
                    self._open.reset(token)
        except sa.exc.DBAPIError as error:
            if error.orig and is_denial(error.orig):
                require_server(tr("The records' database"), error.orig)
            cause = " ".join(str(error.orig).split()).rstrip(".")
            raise Unavailable(
                "The records could not be read or written: {cause}. See that their database is up and its disk has "
                "room, then try again.",
                cause=cause,
            ) from error


def _migrate(connection: sa.Connection) -> None:
    if sa.inspect(connection).has_table("alembic_version"):
        found = connection.scalar(sa.text("select version_num from alembic_version"))
        if found == schema.REVISION:
            return
        if found > schema.REVISION:
            raise Refused("The records are of version {found}, from a later release. Upgrade bythebook.", found=found)

    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, schema.REVISION)
