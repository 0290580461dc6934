"""Reads a query for the columns that each of its own is made from, through CTEs, subqueries and unions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.scope import Scope

from bythebook.core import Refused
from bythebook.engine.relations import outputs, qualified
from bythebook.lineage.graph import ANY, ColumnRef, Derivation


class QueryLineage(NamedTuple):
    columns: dict[str, Derivation]
    selects_by: tuple[ColumnRef, ...]
    driver: str | None
    """The dataset that stands first after `from`, whose rows the query's own follow."""


def resolve(
    sql: str, dialect: str | None, known: Mapping[str, Sequence[str]], name_of: Callable[[Sequence[str]], str]
) -> QueryLineage:
    """`known` gives datasets' columns. `name_of` turns the parts of a table's name into a dataset's."""
    datasets: dict[str, str] = {}

    def describe(parts: Sequence[str]) -> tuple[str, Sequence[str]]:
        plain = f"_table{len(datasets)}"
        datasets[plain] = name_of(parts)
        return plain, known.get(datasets[plain], ())

    try:
        return _ColumnTracer(datasets).read(qualified(sql, dialect, describe))
    except (sqlglot.errors.SqlglotError, RecursionError, ValueError) as error:
        raise Refused("its columns cannot be traced: {error}", error=str(error).splitlines()[0]) from None


def dialect_of(adapter: str) -> str | None:
    return adapter if adapter in {dialect.value for dialect in sqlglot.Dialects} else None


class _ColumnTracer:
    def __init__(self, datasets: Mapping[str, str]) -> None:
        self._datasets = datasets
        self._known: dict[tuple[int, str], Derivation] = {}

    def read(self, root: Scope) -> QueryLineage:
        columns = {name.casefold(): self._output(root, name) for name in outputs(root) if name != ANY}
        selects_by = {ref for scope in root.traverse() for test in _tests(scope) for ref in self._reads(scope, test)}
        return QueryLineage(columns, tuple(sorted(selects_by)), self._driver(root))

    def _output(self, scope: Scope, name: str) -> Derivation:
        if (id(scope), name) not in self._known:
            self._known[id(scope), name] = Derivation(is_copy=True)  # where a recursive CTE meets itself
            self._known[id(scope), name] = _merged(list(self._branches(scope, name)))
        return self._known[id(scope), name]

    def _branches(self, scope: Scope, name: str) -> Iterator[Derivation]:
        names = outputs(scope)
        if scope.set_operation_scopes:
            for branch in scope.set_operation_scopes:
                own = outputs(branch)
                yield self._output(branch, own[names.index(name)] if name in names and len(own) == len(names) else name)
        elif name in names and isinstance(scope.expression, exp.Select):
            projection = scope.expression.selects[names.index(name)].unalias()
            if isinstance(projection, exp.Column):
                yield self._column(scope, projection)
            else:
                yield Derivation(reads=tuple(self._reads(scope, projection)))
        elif ANY in names:
            yield from (self._of(source, name) for _, source in scope.selected_sources.values())

    def _reads(self, scope: Scope, expression: exp.Expr) -> Iterator[ColumnRef]:
        inner = {id(sub.expression): sub for sub in scope.subquery_scopes}
        for node in expression.walk(prune=lambda node: id(node) in inner):
            if id(node) in inner:
                sub = inner[id(node)]
                yield from (ref for name in outputs(sub) for ref in self._output(sub, name).reads)
            elif isinstance(node, exp.Column):
                yield from self._column(scope, node).reads

    def _column(self, scope: Scope | None, column: exp.Column) -> Derivation:
        """A column that could be of several tables is taken to be of each."""
        if scope and not column.table:
            return _merged([self._of(source, column.name) for _, source in scope.selected_sources.values()])
        while scope and column.table not in scope.sources:
            scope = scope.parent
        return self._of(scope.sources[column.table], column.name) if scope else Derivation()

    def _of(self, source: exp.Table | Scope, name: str) -> Derivation:
        if isinstance(source, Scope):
            return self._output(source, name)
        dataset = self._datasets.get(source.name.casefold())
        return Derivation(reads=(ColumnRef(dataset, name.casefold()),), is_copy=True) if dataset else Derivation()

    def _driver(self, scope: Scope) -> str | None:
        if scope.set_operation_scopes:
            return self._driver(scope.set_operation_scopes[0])
        first = scope.expression.args.get("from_")
        source = scope.sources.get(first.this.alias_or_name) if first else None
        if isinstance(source, Scope):
            return self._driver(source)
        return self._datasets.get(source.name.casefold()) if source else None


def _tests(scope: Scope) -> list[exp.Expr]:
    """Returns the joins' conditions, the filters and the grouping."""
    clauses = scope.expression.args
    joins = [join.args.get("on") for join in clauses.get("joins") or ()]
    return [test for test in (*joins, *map(clauses.get, ("where", "group", "having", "qualify"))) if test]


def _merged(derivations: Sequence[Derivation]) -> Derivation:
    reads = tuple(sorted({ref for one in derivations for ref in one.reads}))
    return Derivation(reads=reads, is_copy=bool(reads) and all(one.is_copy for one in derivations))
