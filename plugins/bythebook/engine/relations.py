"""The relations that a skill's SQL reads, and its queries with every column tied to the relation that it is of."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, build_scope

from bythebook.engine.engine import PERIOD_TABLE

_REAL = "_relation_"
"""It sets a relation apart from a CTE of the same name."""


@dataclass(frozen=True)
class TableShape:
    """What a table's contract promises."""

    columns: Collection[str]
    key: Collection[str]
    codes: Mapping[str, Collection[str]] = field(default_factory=dict)
    """The codes of each column that holds one code."""
    lists: Collection[str] = ()
    """The columns that hold several codes, joined."""


class Relations:
    """Two are equal if they hold the same tables and models, so that what is proved of one need not be proved again."""

    def __init__(self, tables: Mapping[str, TableShape], models: Mapping[str, str]) -> None:
        """`models` gives the SQL of each, by its relation."""
        self._tables = {PERIOD_TABLE: TableShape(("period_end", "year_start"), ()), **tables}
        self._models = models
        self._scopes: dict[str, Scope] = {}
        self._content = repr(self._tables), tuple(models.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Relations) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    def scope_of(self, sql: str) -> Scope:
        return qualified(sql, "duckdb", lambda parts: self._described(parts[-1].casefold()))

    def named(self, name: str) -> Scope | TableShape | None:
        if name in self._models:
            if name not in self._scopes:
                self._scopes[name] = self.scope_of(self._models[name])
            return self._scopes[name]
        return self._tables.get(name)

    def behind(self, source: exp.Table | Scope) -> Scope | TableShape | None:
        """What stands in a `from`: a subquery, a model or a table. None where that is not known."""
        if isinstance(source, Scope):
            return source
        return self.named(source.name.removeprefix(_REAL)) if source.name.startswith(_REAL) else None

    def _described(self, name: str) -> tuple[str, Collection[str]]:
        found = self.named(name)
        if isinstance(found, Scope):
            return _REAL + name, outputs(found)
        return _REAL + name, found.columns if found else ()


def qualified(sql: str, dialect: str | None, describe: Callable[[list[str]], tuple[str, Collection[str]]]) -> Scope:
    """Parses a query, and ties each column to its relation. It raises sqlglot's own errors.

    `describe` turns the parts of a real table's name into one plain name, with the table's columns if they are known.
    """
    query = sqlglot.parse_one(sql, dialect=dialect)
    ctes, schema = {cte.alias.casefold() for cte in query.find_all(exp.CTE)}, dict[str, Any]()
    for table in list(query.find_all(exp.Table)):
        if isinstance(table.this, exp.Identifier) and (table.db or table.name.casefold() not in ctes):
            name, columns = describe([part.name for part in table.parts])
            if columns:
                schema[name] = dict.fromkeys(columns, "text")
            alias = table.args.get("alias") or exp.TableAlias(this=table.this.copy())
            for part, value in {"this": exp.to_identifier(name), "db": None, "catalog": None, "alias": alias}.items():
                table.set(part, value)
    scope = build_scope(qualify(query, dialect=dialect, schema=schema, validate_qualify_columns=False))
    if scope is None:
        raise sqlglot.errors.OptimizeError("it is not a query")
    return scope


def outputs(scope: Scope) -> list[str]:
    """Returns the names of the scope's columns."""
    query = scope.expression
    if isinstance(query, exp.Values):
        return list(query.alias_column_names)
    return list(query.named_selects) if isinstance(query, exp.Query) else []


def listed(values: exp.Values, column: str) -> list[exp.Expr]:
    """Returns one column of a `values` list."""
    place = values.alias_column_names.index(column)
    return [row.expressions[place] for row in values.expressions]
