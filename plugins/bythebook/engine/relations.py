"""The relations that a skill's SQL reads, and its queries with every column tied to the relation that it is of."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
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
    """Of each column that holds one code."""
    lists: Collection[str] = ()
    """The columns that hold several codes, joined."""


class Relations:
    def __init__(self, tables: Mapping[str, TableShape], models: Mapping[str, str]) -> None:
        """`models` gives the SQL of each, by its relation."""
        self._tables = {PERIOD_TABLE: TableShape(("period_end", "year_start"), ()), **tables}
        self._models = models
        self._scopes: dict[str, Scope] = {}

    def scope_of(self, sql: str) -> Scope:
        """Raises sqlglot's own errors."""
        query = sqlglot.parse_one(sql, dialect="duckdb")
        ctes = {cte.alias.casefold() for cte in query.find_all(exp.CTE)}
        schema: dict[str, Any] = {}
        for table in list(query.find_all(exp.Table)):
            name = table.name.casefold()
            if name in self._known and (table.db or name not in ctes):
                schema[_REAL + name] = dict.fromkeys(self._columns(name), "text")
                alias = table.args.get("alias") or exp.TableAlias(this=table.this.copy())
                parts = {"this": exp.to_identifier(_REAL + name), "db": None, "catalog": None, "alias": alias}
                for part, value in parts.items():
                    table.set(part, value)
        scope = build_scope(qualify(query, dialect="duckdb", schema=schema, validate_qualify_columns=False))
        if scope is None:
            raise sqlglot.errors.OptimizeError("it is not a query")
        return scope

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

    @cached_property
    def _known(self) -> set[str]:
        return {*self._tables, *self._models}

    def _columns(self, name: str) -> Collection[str]:
        found = self.named(name)
        return outputs(found) if isinstance(found, Scope) else self._tables[name].columns


def outputs(scope: Scope) -> list[str]:
    """The names of its columns."""
    query = scope.expression
    if isinstance(query, exp.Values):
        return list(query.alias_column_names)
    return list(query.named_selects) if isinstance(query, exp.Query) else []


def listed(values: exp.Values, column: str) -> list[exp.Expr]:
    """One column of a `values` list."""
    place = values.alias_column_names.index(column)
    return [row.expressions[place] for row in values.expressions]
