"""Opens a project's records and files, and brings the records up to this release."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

import sqlalchemy as sa

from bythebook.core import Refused, Unavailable, tr
from bythebook.core.postgres import is_denial, postgres, require_server
from bythebook.core.process import require_uninterrupted
from bythebook.store import schema
from bythebook.store.files import Files
from bythebook.store.places import FilePlace
from bythebook.store.private import new_file, own_folder
from bythebook.store.shared import SharedFiles

Witness = Callable[[bytes], dict[str, str]]
"""Says how it is known that a person made an entry."""

_LOCK = 0x62797468


class Store:
    def __init__(self, root: Path, engine: sa.Engine, files: Files, lock: str, snapshot: str) -> None:
        """`root` is this machine's own. Taking `lock` makes "read the journal, then add to it" one indivisible act.

        `snapshot` is the statement that begins a reading.
        """
        self.root = root
        self.files = files
        self.witnesses: dict[str, Witness] = {}
        """By the folded name of each person who has proved who they are."""
        self._open: ContextVar[sa.Connection | None] = ContextVar("transaction", default=None)
        self._engine, self._lock, self._snapshot = engine, lock, snapshot
        with self.reading() as connection:
            is_current = _is_current(connection)
        if not is_current:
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
        return cls(root, engine, Files(root, beneath), "BEGIN IMMEDIATE", "BEGIN")

    @classmethod
    def shared(cls, root: Path, records: str, files: FilePlace) -> "Store":
        with suppress(OSError):  # a worker's copy of the project may be read-only
            own_folder(root)
        lock = f"set local lock_timeout = '60s'; select pg_advisory_xact_lock({_LOCK})"
        snapshot = "set transaction isolation level repeatable read, read only"
        store = cls(root, postgres(records), shared := SharedFiles(files), lock, snapshot)
        with store.reading() as connection:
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
        with self._begun(self._lock) as connection:
            token = self._open.set(connection)
            try:
                yield connection
                require_uninterrupted()
            finally:
                self._open.reset(token)

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """The records as they stood at one moment. It waits for no transaction, and inside one it is part of that."""
        return self._begun(self._snapshot)

    @contextmanager
    def _begun(self, first: str) -> Iterator[sa.Connection]:
        if outer := self._open.get():
            yield outer
            return
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(first)
                yield connection
        except sa.exc.DBAPIError as error:
            if error.orig and is_denial(error.orig):
                require_server(tr("The records' database"), error.orig)
            cause = " ".join(str(error.orig).split()).rstrip(".")
            raise Unavailable(
                "The records could not be read or written: {cause}. See that their database is up and its disk has "
                "room, then try again.",
                cause=cause,
            ) from error


def _is_current(connection: sa.Connection) -> bool:
    if not sa.inspect(connection).has_table("alembic_version"):
        return False
    found = connection.scalar(sa.text("select version_num from alembic_version"))
    if found > schema.REVISION:
        raise Refused("The records are of version {found}, from a later release. Upgrade bythebook.", found=found)
    return bool(found == schema.REVISION)


def _migrate(connection: sa.Connection) -> None:
    """Of several that start at once, all but the first find nothing left to do."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, schema.REVISION)
