"""One DuckDB for the sessions of many entities' runs. It keeps in memory what they all would read or build alike."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path

import duckdb
from sqlglot import exp

from bythebook.core import Period, Refused, digest
from bythebook.engine.engine import (
    NO_PROGRESS_BAR,
    PERIOD_TABLE,
    SCHEMA,
    Session,
    Source,
    Sources,
    identifier,
    in_schema,
    read_parquet,
)
from bythebook.engine.guard import tree_of
from bythebook.engine.one_row import OneRow


class SessionHost(Session):
    def __init__(self, folder: Path, threads: int) -> None:
        super().__init__(folder)
        # The files are named by their hashes, so what is known of one stays true.
        self.execute(f"set threads = {threads:d}", "set parquet_metadata_cache = true")
        self.kept: dict[Path | str, str] = {}
        """The table that holds each file, by its path, and each model, by all that it is made from."""

    def open(self) -> "HostedSession":
        return HostedSession(self._connection.cursor(), self)

    def new_table(self) -> str:
        return f"{self._database}.{self.new_name()}"

    def load(self, path: Path, column: str) -> None:
        """Keeps a file's rows sorted by that column, so that no branch's query reads through all the others'."""
        if path not in self.kept:
            rows, table = f"select *, file_row_number from {read_parquet(path)}", self.new_table()
            self.execute(f"create table {table} as {rows} order by {identifier(column)}")
            self.kept[path] = table


class HostedSession(Session):
    """It has a database of its own, which goes when it is closed."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, host: SessionHost) -> None:
        self._connection, self._host, self._names = connection, host, count()
        self._database = f"session{host.new_name()}"
        self._made_from: dict[str, dict[str, str | None]] = {}
        """By schema and relation, a hash of all that it is made from, or None if it differs between branches."""
        self._marked: dict[tuple[str, str], str] = {}
        """The one column in which a table that every branch sees whole differs between them."""
        self.execute(NO_PROGRESS_BAR, f"attach ':memory:' as {self._database}", f"use {self._database}")

    def add_schema(self, name: str, period: Period, sources: Sources) -> None:
        super().add_schema(name, period, sources)
        made_from = self._made_from[name] = {PERIOD_TABLE: str(period)}
        is_part = any(isinstance(source, Source) and source.only for source in sources.values())
        for table, source in sources.items():
            if not is_part:
                # No other entity has just a head office's rows.
                made_from[table] = None
            elif isinstance(source, OneRow) or not source.only:
                made_from[table] = digest(source.query())
            elif source.keeps_others:
                made_from[table] = digest(replace(source, only=None).query())
                self._marked[name, table] = source.only[0]
            else:
                made_from[table] = None

    def add_model(self, schema: str, name: str, sql: str) -> None:
        self._add(schema, name, sql, "view", lambda: super(HostedSession, self).add_model(schema, name, sql))

    def add_table(self, name: str, definition: str, sql: str) -> None:
        """`definition` makes the table, with its constraints, and the model's SQL fills it."""
        filling = f"insert into {identifier(name)} by name ({in_schema(sql, SCHEMA)}\n)"
        self._add(SCHEMA, name, sql, definition, lambda: self.execute(definition, filling))

    def close(self) -> None:
        self.execute("use memory", f"detach {self._database}")
        super().close()

    def _add(self, schema: str, name: str, sql: str, how: str, make: Callable[[], None]) -> None:
        """A model that no branch's own rows reach is made once, in the first session that needs it."""
        made_from, kept, relation = self._made_from[schema], self._host.kept, f"{schema}.{identifier(name)}"
        inputs = self._inputs(schema, sql)
        key = made_from[name] = None if inputs is None else digest([how, sql, inputs])
        if key in kept:
            self.execute(f"create view {relation} as select * from {kept[key]}")
            return
        make()
        # A view may have a column that fails, which matters only to a query that reads it.
        with suppress(Refused):
            if key:
                self.execute(f"create table {(table := self._host.new_table())} as select * from {relation}")
                kept[key] = table

    def _inputs(self, schema: str, sql: str) -> list[str | None] | None:
        """What each relation that the SQL may read is made from, unless any of that differs between branches."""
        words, made_from = _words(sql), self._made_from[schema]
        read = sorted(name for name in made_from if name.casefold() in words)
        marked = [self._marked[schema, name] for name in read if (schema, name) in self._marked]
        if marked and (not words.isdisjoint(marked) or _takes_any_column(sql)):
            return None
        inputs = [made_from[name] for name in read]
        return None if None in inputs else inputs

    def _query(self, source: Source | OneRow) -> str:
        if isinstance(source, Source) and source.only:
            self._host.load(source.path, source.only[0])
        return source.query(lambda path: self._host.kept.get(path) or read_parquet(path))


@lru_cache(maxsize=1024)
def _words(sql: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", sql.casefold()))


@lru_cache(maxsize=1024)
def _takes_any_column(sql: str) -> bool:
    """Whether it may read a column that it does not name."""
    tree = tree_of(sql)
    stars = (star for star in tree.find_all(exp.Star) if not isinstance(star.parent, exp.Count))
    return any(stars) or bool(tree.find(exp.Columns)) or any(join.method for join in tree.find_all(exp.Join))
