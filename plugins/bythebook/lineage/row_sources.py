"""The tables that a model's rows come from, as against those that are only joined to them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from sqlglot import exp
from sqlglot.optimizer.scope import Scope, build_scope

from bythebook.engine.guard import tree_of


def row_sources(relation: str, queries: Mapping[str, str]) -> set[str]:
    """`queries` holds each model's SQL by its relation. Any other relation is its own source."""
    if relation not in queries:
        return {relation}
    return {table for name in _leading_in(queries[relation]) for table in row_sources(name, queries)}


@lru_cache(maxsize=512)
def _leading_in(sql: str) -> tuple[str, ...]:
    scope = build_scope(tree_of(sql))
    return tuple(_leading(scope)) if scope else ()


def _leading(scope: Scope) -> Iterator[str]:
    """What stands after `from` or in a right or full join, in each branch of a union."""
    for branch in scope.set_operation_scopes:
        yield from _leading(branch)
    clauses = scope.expression.args
    outer = (join for join in clauses.get("joins") or () if join.side in ("RIGHT", "FULL"))
    for clause in filter(None, (clauses.get("from_"), *outer)):
        source = scope.sources.get(clause.this.alias_or_name)
        if isinstance(source, exp.Table):
            yield source.name
        elif source:
            yield from _leading(source)
