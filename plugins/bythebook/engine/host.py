"""One DuckDB for the sessions of many runs, since starting one takes longer than most of their queries."""

from itertools import count
from pathlib import Path

import duckdb

from bythebook.engine.engine import NO_PROGRESS_BAR, Session


class SessionHost(Session):
    def __init__(self, folder: Path, threads: int) -> None:
        super().__init__(folder)
        # The files are named by their hashes, so what is known of one stays true.
        self.execute(f"set threads = {threads:d}", "set parquet_metadata_cache = true")

    def open(self) -> Session:
        """A session with a database of its own, which goes when it is closed."""
        return _HostedSession(self._connection.cursor(), self.new_name() + "_database")


class _HostedSession(Session):
    def __init__(self, connection: duckdb.DuckDBPyConnection, database: str) -> None:
        self._connection, self._names, self._database = connection, count(), database
        self.execute(NO_PROGRESS_BAR, f"attach ':memory:' as {database}", f"use {database}")

    def close(self) -> None:
        self.execute("use memory", f"detach {self._database}")
        super().close()
