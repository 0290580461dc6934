"""A scratch database in which one step sees the tables that it is allowed, and nothing else."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Protocol

import duckdb
import sqlalchemy as sa
from sqlalchemy.engine.cursor import FullyBufferedCursorFetchStrategy

from bythebook.core.errors import Refused
from bythebook.core.messages import as_text
from bythebook.core.period import Period

PERIOD_TABLE = "reporting_period"
"""One row, visible to every skill: period_end and year_start."""
ANY_PERIOD = Period.parse("2000")
"""An engine gets this period where no figure depends on it."""
ROW = "_row"
"""A stored table's own column: the row's number in its file. A row that a correction added is below zero."""
EXCLUDED = "_excluded"
SCHEMA = "main"
DBT_PREFIX = '"scratch"."main".'
"""How dbt's compiled SQL begins the name of a relation."""


MEMORY = "BYTHEBOOK_MEMORY"
"""The variable that says how much DuckDB may hold before it spills to disk."""


class SqlReader(Protocol):
    def __call__(self, path: Path, *, is_numbered: bool) -> str:
        """A Parquet file as a relation, given the column `ROW` unless it `is_numbered`."""


@dataclass(frozen=True)
class Source:
    """The columns and rows of a Parquet file that a skill may read."""

    path: Path
    columns: Sequence[str]
    patch: Path | None = None
    """Rows that stand in place of those with the same number."""
    only: tuple[str, Sequence[str]] | None = None
    """A column and its wanted values. A blank stays, for the input checks to find."""
    is_numbered: bool = True
    """Whether the file has the column `ROW`. One that is used as it was delivered has not."""

    def query(self, parquet: SqlReader | None = None) -> str:
        parquet = parquet or _parquet
        fields, wanted = ", ".join(map(identifier, self.columns)), "true"
        rows = parquet(self.path, is_numbered=self.is_numbered or not (self.patch or ROW in self.columns))
        if self.only:
            column = identifier(self.only[0])
            wanted = f"({column} is null or {column} in ({', '.join(map(literal, self.only[1]))}))"
        if self.patch is None:
            return f"select {fields} from {rows} where {wanted}"
        patch = parquet(self.patch, is_numbered=True)
        return (
            f"select {fields} from {rows} as untouched anti join {patch} as patch using ({ROW}) where {wanted} "
            f"union all select {fields} from {patch} where not {EXCLUDED} and {wanted}"
        )


def read_parquet(path: Path) -> str:
    """Or DuckDB would take a folder called `currency=CNY` for the value of that column."""
    return f"read_parquet({literal(str(path))}, hive_partitioning = false)"


def _parquet(path: Path, *, is_numbered: bool) -> str:
    table = read_parquet(path)
    return table if is_numbered else f"(select *, file_row_number + 1 as {ROW} from {table})"


def period_query(period: Period) -> str:
    return f"select date '{period.end}' as period_end, date '{period.end.year}-01-01' as year_start"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _config(folder: Path) -> dict[str, Any]:
    memory = os.environ.get(MEMORY, "2GiB")
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)? ?[MGT]i?B", memory):
        raise Refused(
            "{memory} must be a size such as 512MiB or 16GiB, and not “{other_memory}”.",
            memory=MEMORY,
            other_memory=memory,
        )
    return {"autoinstall_known_extensions": False, "memory_limit": memory, "temp_directory": str(folder / "spill")}


class DbtEngine(Protocol):
    """What it takes to build models, and to fetch what they made."""

    is_in_process: bool
    """Whether dbt can reach it only from this process."""

    def dbt_target(self) -> dict[str, Any]: ...

    def dbt_macros(self) -> str: ...

    def rows(self, query: str) -> list[tuple[Any, ...]]: ...

    def export(self, relation: str, target: Path) -> None: ...


class Engine:
    """DuckDB. No connection outlives a call, because a writer locks dbt and GX out of the file."""

    is_in_process = False

    def __init__(self, folder: Path, period: Period, sources: Mapping[str, Source]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self._database = folder / "scratch.duckdb"
        self._config = _config(folder)
        self.add_schema(SCHEMA, period, sources)

    def add_schema(self, name: str, period: Period, sources: Mapping[str, Source]) -> None:
        schema = identifier(name)
        self.execute(
            f"create schema if not exists {schema}",
            f"create table {schema}.{PERIOD_TABLE} as {period_query(period)}",
            *(f"create view {schema}.{identifier(table)} as {source.query()}" for table, source in sources.items()),
        )

    def types(self, relation: str) -> dict[str, str]:
        return {name: kind.lower() for name, kind, *_ in self.rows(f"describe {identifier(relation)}")}

    def execute(self, *statements: str) -> None:
        with self._connect() as connection:
            for statement in statements:
                connection.execute(statement)

    def refill(self, queries: Mapping[str, str]) -> None:
        """Fill tables again, in order, keeping their constraints."""
        try:
            for name, query in queries.items():
                self.execute(f"delete from {identifier(name)}", f"insert into {identifier(name)} by name ({query}\n)")
        except duckdb.Error as error:
            raise Refused(as_text(error)) from None

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        with self._connect() as connection:
            return connection.execute(query).fetchall()

    def error_in(self, query: str) -> str | None:
        try:
            self.rows(query)
        except duckdb.Error as error:
            return str(error).splitlines()[0]
        return None

    def records(self, query: str) -> list[dict[str, Any]]:
        with self._connect() as connection:
            result = connection.execute(query)
            names = [column[0] for column in result.description]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def export(self, relation: str, target: Path) -> None:
        """As Parquet, sorted, so that a row has the same number each time."""
        query = f"select * from {identifier(relation)} order by all"
        self.execute(f"copy ({query}) to {literal(str(target))} (format parquet)")

    def load_text(self, name: str, columns: Mapping[str, Iterable[str]]) -> None:
        """Make a small table of text columns."""
        fields = ", ".join(f"unnest(?::varchar[]) as {identifier(column)}" for column in columns)
        with self._connect() as connection:
            connection.execute(
                f"create table {identifier(name)} as select {fields}", [list(v) for v in columns.values()]
            )

    def dbt_target(self) -> dict[str, Any]:
        return {
            "type": "duckdb",
            "path": str(self._database),
            "config_options": self._config,
            "keep_open": False,
            "threads": 2,
            # The file is read once and thrown away.
            "settings": {
                "force_compression": "uncompressed",
                "preserve_insertion_order": False,
                "enable_progress_bar": False,
            },
        }

    def dbt_macros(self) -> str:
        return ""

    def translated(self, sql: str) -> str:
        """DuckDB's SQL, in the engine's own dialect."""
        return sql

    def sqlalchemy_settings(self) -> tuple[str, dict[str, Any]]:
        """The URL, and the arguments of `create_engine`."""
        return f"duckdb:///{self._database}", {"connect_args": {"config": dict(self._config)}}

    @staticmethod
    def prepare(engine: sa.Engine) -> None:
        """GX gives a connection back before it fetches, which loses DuckDB's result. So fetch at once."""

        @sa.event.listens_for(engine, "checkout")
        def quieten(connection: Any, *_: Any) -> None:
            connection.execute("set enable_progress_bar = false")

        @sa.event.listens_for(engine, "after_cursor_execute", named=True)
        def buffer(cursor: Any, context: Any, **_: Any) -> None:
            if cursor.description:
                strategy = FullyBufferedCursorFetchStrategy(cursor, cursor.description, cursor.fetchall())
                context.cursor_fetch_strategy = strategy

    @contextmanager
    def _connect(self) -> Iterator[duckdb.DuckDBPyConnection]:
        with duckdb.connect(self._database, config=self._config) as connection:
            connection.execute("set enable_progress_bar = false")
            yield connection


class Session(Engine):
    """For many small queries, which neither dbt nor GX shares: one connection, in memory until that is full."""

    def __init__(self, folder: Path) -> None:
        self._connection = duckdb.connect(config=_config(folder) | {"preserve_insertion_order": False})
        self._connection.execute("set enable_progress_bar = false")
        self._names = count()

    def new_name(self) -> str:
        return f"_{next(self._names)}"

    def view_of(self, source: Source) -> str:
        return f"({source.query()})"

    def keep(self, query: str) -> str:
        """Makes a table of it, and returns the table's name."""
        self.execute(f"create table {(name := self.new_name())} as {query}")
        return name

    def stream(self, query: str) -> Iterator[tuple[Any, ...]]:
        with self._connection.cursor() as cursor:
            cursor.execute(query)
            while rows := cursor.fetchmany(50_000):
                yield from rows

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _connect(self) -> Iterator[duckdb.DuckDBPyConnection]:
        try:
            yield self._connection
        except duckdb.Error as error:
            raise Refused("The stored tables could not be queried: {error}", error=str(error).splitlines()[0]) from None
