"""A scratch database in which one step sees the tables that it is allowed, and nothing else."""

import glob
import os
import re
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from bythebook.core import Period, Refused, as_text
from bythebook.engine.one_row import OneRow

PERIOD_TABLE = "reporting_period"
"""One row, visible to every skill: period_end and year_start."""
ANY_PERIOD = Period.parse("2000")
"""An engine gets this period where no figure depends on it."""
ROW = "_row"
"""A stored table's own column: the row's number in its file. A row that a correction added is below zero."""
EXCLUDED = "_excluded"
OTHER = "(other)"
"""In a table that every branch sees whole, a branch reads this for the branch of a row that is not its own."""
SCHEMA = "main"
DBT_PREFIX = '"scratch"."main".'
"""How dbt's compiled SQL begins the name of a relation."""
NO_PROGRESS_BAR = "set enable_progress_bar = false"
MEMORY = "BYTHEBOOK_MEMORY"
"""The variable that says how much DuckDB may hold before it spills to disk."""


def read_parquet(path: Path, files: str = "") -> str:
    """Reads that file, or those of that folder which match the glob `files`.

    DuckDB would take the path too for a glob, and a folder called `currency=CNY` for the value of that column.
    """
    return f"read_parquet({literal(str(Path(glob.escape(str(path)), files)))}, hive_partitioning = false)"


def place_for_database(folder: Path) -> Path | None:
    """None if the folder can hold a database, and otherwise the first temporary place that can.

    dbt reads a database's path as a URL, and DuckDB cuts it at a `?` to name its log. Neither has an escape.
    """
    places = (Path(one).resolve() for one in (folder, tempfile.gettempdir(), "/var/tmp", "/tmp"))
    found = next(one for one in places if one.is_dir() and {"#", "?"}.isdisjoint(str(one)))
    return None if found == folder.resolve() else found


@dataclass(frozen=True)
class Source:
    """The columns and rows of a Parquet file that a skill may read."""

    path: Path
    columns: Sequence[str]
    patch: Path | None = None
    """Rows that stand in place of those with the same number."""
    only: tuple[str, Sequence[str]] | None = None
    """A column and its wanted values."""
    is_numbered: bool = True
    """Whether the file has the column `ROW`. One that is used as it was delivered has not."""
    blank: Mapping[str, str] = field(default_factory=dict)
    """The SQL type of each column that is not taken from the file, and reads as blank."""
    keeps_blank: bool = True
    """A row that is blank in the column of `only` stays, for the input checks to find."""
    keeps_others: bool = False
    """The rows that `only` does not want stay too, with `OTHER` in that column."""
    follows: "Source | None" = None
    """These rows have a key and then the column of `only`. A row that has one of their keys goes by their value."""
    summed: "Summing | None" = None

    def query(self, read: Callable[[Path], str] = read_parquet, position: str = "file_row_number") -> str:
        """`read` names a Parquet file as the engine does, and `position` is its own column of row numbers, from 0."""
        fields, rows, joined = ", ".join(map(self._field, self.columns)), read(self.path), ""
        if not self.is_numbered and (self.patch or ROW in self.columns):
            rows = f"(select *, {position} + 1 as {ROW} from {rows})"
        if self.follows:
            joined = self.follows._as_joined(read, position)
        wanted = self._wanted() if self.only and not self.keeps_others else "true"
        query = f"select {fields} from {rows}{joined} where {wanted}"
        if self.patch:
            patch = read(self.patch)
            query = (
                f"select {fields} from {rows} as untouched anti join {patch} as patch using ({ROW}){joined} "
                f"where {wanted} union all select {fields} from {patch}{joined} where not {EXCLUDED} and {wanted}"
            )
        return self.summed.query(query, self.columns) if self.summed else query

    def _as_joined(self, read: Callable[[Path], str], position: str) -> str:
        *key, value = map(identifier, self.columns)
        fields = "".join(f"{name} as _key_{at}, " for at, name in enumerate(key))
        rows = f"select {fields}min({value}) as _today from ({self.query(read, position)}) group by {', '.join(key)}"
        return f" left join ({rows}) as today on {' and '.join(f'{name} = _key_{at}' for at, name in enumerate(key))}"

    def _wanted(self) -> str:
        assert self.only
        column = identifier(self.only[0])
        value = f"coalesce(_today, {column})" if self.follows else column
        among = f"{value} in ({', '.join(map(literal, self.only[1]))})"
        return f"({value} is null or {among})" if self.keeps_blank else f"({among})"

    def _field(self, column: str) -> str:
        name = identifier(column)
        if column in self.blank:
            return f"cast(null as {self.blank[column]}) as {name}"
        if self.only and self.keeps_others and column == self.only[0]:
            return f"case when {self._wanted()} then {name} else {literal(OTHER)} end as {name}"
        return name


@dataclass(frozen=True)
class Summing:
    """Makes one row of those that differ only in one column, which then reads as blank, and in their amounts."""

    over: str
    amounts: Mapping[str, str]
    """The SQL type of each."""
    required: Collection[str]
    """A blank in one of these amounts leaves the sum blank, for the input checks to find."""

    def query(self, rows: str, columns: Sequence[str]) -> str:
        alike = [identifier(name) for name in columns if name != self.over and name not in self.amounts]
        fields = ", ".join(f"{self._field(name)} as {identifier(name)}" for name in columns)
        return f"select {fields} from ({rows}) as apart" + (f" group by {', '.join(alike)}" if alike else "")

    def _field(self, column: str) -> str:
        name = identifier(column)
        if column == self.over:
            return f"nullif(min({name}), min({name}))"
        if column not in self.amounts:
            return name
        total = f"cast(sum({name}) as {self.amounts[column]})"
        return f"case when count({name}) = count(*) then {total} end" if column in self.required else total


Sources = Mapping[str, Source | OneRow]


def period_query(period: Period) -> str:
    return f"select date '{period.end}' as period_end, date '{period.year.start}' as year_start"


def in_schema(sql: str, schema: str) -> str:
    return sql.replace(DBT_PREFIX, f"{identifier(schema)}.")


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _config(folder: Path) -> dict[str, Any]:
    memory = os.environ.get(MEMORY, "2GiB")
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)? ?[MGT]i?B", memory):
        raise Refused("{name} must be a size such as 512MiB or 16GiB, and not “{given}”.", name=MEMORY, given=memory)
    return {"autoinstall_known_extensions": False, "memory_limit": memory, "temp_directory": str(folder / "spill")}


def held_open(dbt_target: Mapping[str, Any]) -> AbstractContextManager[object]:
    """Holds a DuckDB file open in this process, since opening it again takes longer than most queries do."""
    if dbt_target["type"] != "duckdb":
        return nullcontext()
    return duckdb.connect(dbt_target["path"], config=dbt_target["config_options"])


class DbtEngine(ABC):
    """What it takes to build models, and to fetch what they made."""

    is_in_process = False
    """Whether dbt can reach the engine only from this process."""
    dbt_macros = ""

    def require_up(self, errors: Iterable[str]) -> None:  # noqa: B027 - DuckDB is never down
        """dbt and GX give only the words of what failed. This raises `Unavailable` if the engine was the cause."""

    @abstractmethod
    def dbt_target(self) -> dict[str, Any]: ...

    @abstractmethod
    def rows(self, query: str) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def export(self, relation: str, target: Path) -> None: ...


class Engine(DbtEngine):
    """DuckDB. No connection outlives a call, because a writer locks dbt and GX out of the file."""

    def __init__(self, folder: Path, period: Period, sources: Sources) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        elsewhere = place_for_database(folder)
        self._stand_in = elsewhere and tempfile.TemporaryDirectory(prefix="bythebook-", dir=elsewhere)
        """It is deleted with the engine."""
        self.database = Path(self._stand_in.name if self._stand_in else folder.resolve(), "scratch.duckdb")
        self.config = _config(folder)
        self.add_schema(SCHEMA, period, sources)

    def add_schema(self, name: str, period: Period, sources: Sources) -> None:
        schema = identifier(name)
        self.execute(
            f"create schema if not exists {schema}",
            f"create table {schema}.{PERIOD_TABLE} as {period_query(period)}",
            *(f"create view {schema}.{identifier(table)} as {self._query(one)}" for table, one in sources.items()),
        )

    def _query(self, source: Source | OneRow) -> str:
        return source.query()

    def types(self, relation: str) -> dict[str, str]:
        return {name: kind.lower() for name, kind, *_ in self.rows(f"describe {identifier(relation)}")}

    def execute(self, *statements: str) -> None:
        with self._connect() as connection:
            for statement in statements:
                connection.execute(statement)

    def refill(self, queries: Mapping[str, str]) -> None:
        """Fills tables again, in order, keeping their constraints."""
        try:
            with self._connect() as connection:
                for name, query in queries.items():
                    connection.execute(f"delete from {identifier(name)}")
                    connection.execute(f"insert into {identifier(name)} by name ({query}\n)")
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
        """Writes the relation as Parquet, sorted, so that a row has the same number each time."""
        query = f"select * from {identifier(relation)} order by all"
        self.execute(f"copy ({query}) to {literal(str(target))} (format parquet)")

    def load_text(self, name: str, columns: Mapping[str, Iterable[str]]) -> None:
        """Makes a small table of text columns."""
        fields = ", ".join(f"unnest(?::varchar[]) as {identifier(column)}" for column in columns)
        with self._connect() as connection:
            connection.execute(f"create table {identifier(name)} as select {fields}", list(map(list, columns.values())))

    def dbt_target(self) -> dict[str, Any]:
        # The file is read once and thrown away.
        settings = {
            "force_compression": "uncompressed",
            "preserve_insertion_order": False,
            "enable_progress_bar": False,
        }
        place = {"path": str(self.database), "config_options": self.config}
        return {"type": "duckdb", **place, "keep_open": False, "threads": 2, "settings": settings}

    def translated(self, sql: str) -> str:
        """Returns DuckDB's SQL in the engine's own dialect."""
        return sql

    @contextmanager
    def _connect(self) -> Iterator[duckdb.DuckDBPyConnection]:
        with duckdb.connect(self.database, config=self.config) as connection:
            connection.execute(NO_PROGRESS_BAR)
            yield connection


class Session(Engine):
    """One connection for many small queries, which neither dbt nor GX shares. It works in memory until that is full."""

    def __init__(self, folder: Path) -> None:
        self._connection = duckdb.connect(config=_config(folder) | {"preserve_insertion_order": False})
        self._connection.execute(NO_PROGRESS_BAR)
        self._names, self._database = count(), "memory"

    def show(self, period: Period, sources: Sources) -> None:
        """Lets queries read those tables by their plain names."""
        self.add_schema(SCHEMA, period, sources)

    def new_name(self) -> str:
        return f"_{next(self._names)}"

    def view_of(self, source: Source) -> str:
        return f"({self._query(source)})"

    def add_model(self, schema: str, name: str, sql: str) -> None:
        """Makes a view of SQL as dbt compiled it, which then reads that schema."""
        self.execute(f"create view {schema}.{identifier(name)} as {in_schema(sql, schema)}\n")

    def keep(self, query: str) -> str:
        """Makes a table of the query, and returns the table's name."""
        self.execute(f"create table {(name := self.new_name())} as {query}")
        return name

    def listing(self, alias: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
        """Those rows, for a query's `from`. As literals, a few thousand would take longer to parse than to use."""
        table = pa.table([pa.array(values) for values in zip(*rows, strict=True)], names=list(columns))
        self._connection.register(name := self.new_name(), table)
        return f"{name} as {alias}"

    def stream(self, query: str) -> Iterator[tuple[Any, ...]]:
        with self._connection.cursor() as cursor:
            cursor.execute(f"use {self._database}")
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
