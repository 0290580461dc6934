"""Spark in DuckDB's place. Executors read the stored tables where they lie, and the driver gets only results."""

import re
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import sqlglot

from bythebook.core import Period, Refused, Unavailable
from bythebook.engine.cluster import Cluster, forget
from bythebook.engine.engine import (
    ANY_PERIOD,
    PERIOD_TABLE,
    Engine,
    Session,
    Source,
    Sources,
    identifier,
    literal,
    period_query,
    read_parquet,
)
from bythebook.engine.one_row import OneRow

_OUTAGE = re.compile(
    r"ExecutorLostFailure|FetchFailed|Master removed our application|All masters are unresponsive|TaskResultLost"
    r"|SparkContext (was|has been) shut ?down|stopped SparkContext|because SparkContext|Job \d+ cancelled"
    r"|OutOfMemoryError|No space left on device|RpcTimeoutException|java\.net\.\w+Exception|java\.io\.IOException"
    r"|\[INTERNAL_ERROR"
)
"""What Spark says when its machines fail it, though the driver lives."""


class Spark(Session):
    """It takes DuckDB's SQL, as every engine does, and translates it. Closing it drops all that it made."""

    is_in_process = True
    dbt_macros = Path(__file__).with_name("spark.sql").read_text("utf-8")

    def __init__(self, cluster: Cluster, folder: Path) -> None:
        self._folder, self._schemas = folder, list[str]()
        try:
            self.spark = cluster.session(folder)
        except Exception as error:
            if not _is_sparks(error):
                raise
            raise _outage(_words(error)) from None
        self._schema = self._new_schema(self.new_name())

    def new_name(self) -> str:
        return f"bythebook_{uuid.uuid4().hex[:16]}"

    def show(self, period: Period, sources: Sources) -> None:
        """Shows the tables under their bare names, as dbt and GX need them."""
        self.add_schema(self._schema, period, sources)
        self.execute(f"use {self._schema}")

    def add_schema(self, name: str, period: Period, sources: Sources) -> None:
        self._new_schema(name)
        queries = {table: _query(source) for table, source in sources.items()}
        for table, query in (queries | {PERIOD_TABLE: period_query(period)}).items():
            self.execute(f"create view {name}.{identifier(table)} as {query}")

    def view_of(self, source: Source) -> str:
        return f"({_query(source)})"

    def listing(self, alias: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
        lines = (", ".join(map(_literal, row)) for row in rows)
        return f"(values ({'), ('.join(lines)})) as {alias} ({', '.join(columns)})"

    def keep(self, query: str) -> str:
        name = f"{self._schema}.{self.new_name()}"
        with self.reaching():
            self.spark.sql(f"create table {name} using parquet as {self.translated(query)}")
        return name

    def execute(self, *statements: str) -> None:
        with self.reaching():
            for statement in statements:
                self._frame(statement)

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        with self.reaching():
            return [tuple(row) for row in self._frame(query).collect()]

    def records(self, query: str) -> list[dict[str, Any]]:
        with self.reaching():
            return [row.asDict() for row in self._frame(query).collect()]

    def stream(self, query: str) -> Iterator[tuple[Any, ...]]:
        with self.reaching():
            yield from map(tuple, self._frame(query).toLocalIterator())

    def export(self, relation: str, target: Path) -> None:
        """The rows go through DuckDB, so that the file is the one that it would have written."""
        folder = self._folder / self.new_name()
        with self.reaching():
            self._frame(f"from {self._schema}.{identifier(relation)}").write.parquet(str(folder / "parts"))
        local = Engine(folder, ANY_PERIOD, {})
        local.execute(f"create view parts as from {read_parquet(folder / 'parts', '*.parquet')}")
        local.export("parts", target)

    def dbt_target(self) -> dict[str, Any]:
        return {"type": "spark", "method": "session", "host": "session", "schema": self._schema, "threads": 2}

    def translated(self, sql: str) -> str:
        return sqlglot.transpile(sql, read="duckdb", write="spark")[0]

    def close(self) -> None:
        """The schemas' files lie in the step's scratch folder, so an outage leaves nothing behind."""
        with suppress(Unavailable):
            self.execute("use default", *(f"drop schema if exists {name} cascade" for name in reversed(self._schemas)))

    def require_up(self, errors: Iterable[str]) -> None:
        try:
            _ = self.spark.sparkContext.defaultParallelism  # It needs a context that is running, and no executor.
        except Exception as error:  # noqa: BLE001 - a context that has stopped fails in Python or in Java
            forget(self.spark)
            raise _outage(_words(error)) from None
        for said in errors:
            if found := _OUTAGE.search(said):
                raise _outage(_words(said[found.start() :]))

    @contextmanager
    def reaching(self) -> Iterator[None]:
        """Tells an outage from a fault in the query or the data."""
        try:
            yield
        except (Refused, Unavailable):
            raise
        except Exception as error:
            self.require_up([_words(error)])
            if isinstance(error, ConnectionError):
                raise _outage(_words(error)) from None
            if not _is_sparks(error):
                raise
            raise Refused("Spark could not run the query: {error}", error=_words(error)[:400]) from None

    def _frame(self, sql: str) -> Any:
        return self.spark.sql(self.translated(sql))

    def _new_schema(self, name: str) -> str:
        if name not in self._schemas:
            with self.reaching():
                self.spark.sql(f"create schema {name} location {self.translated(literal(str(self._folder / name)))}")
            self._schemas.append(name)
        return name


def _query(source: Source | OneRow) -> str:
    return source.query(_parquet, "_metadata.row_index")


def _parquet(path: Path) -> str:
    """Hadoop takes the path for a glob, whose escape is a backslash."""
    return "parquet." + identifier(re.sub(r"[][{}*?]", r"\\\g<0>", path.as_posix()))


def _is_sparks(error: Exception) -> bool:
    """A driver that has died shows as a socket that nobody answers."""
    return isinstance(error, ConnectionError) or type(error).__module__.partition(".")[0] in ("pyspark", "py4j")


def _words(error: object) -> str:
    try:
        return " ".join(str(error).split())
    except Exception:  # noqa: BLE001 - the words of a Java error are fetched from the driver, which may have died
        return type(error).__name__


def _outage(error: str) -> Unavailable:
    return Unavailable(
        "Spark cannot be reached, or could not finish: {cause}. See that the cluster is up, then try again.",
        cause=error[:400].rstrip("."),
    )


def _literal(value: Any) -> str:
    if value is None:
        return "null"
    if isinstance(value, date):
        return f"date '{value}'"
    if isinstance(value, Decimal):
        return f"{value:f}"
    return literal(value) if isinstance(value, str) else str(value).lower()
