"""The values that a model's text column can take, as far as its SQL and the tables' codes tell."""

from collections.abc import Iterable
from dataclasses import dataclass

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.scope import Scope

from bythebook.engine.relations import Relations, TableShape, listed, outputs


@dataclass(frozen=True)
class Vocabulary:
    known: frozenset[str] = frozenset()
    is_closed: bool = False
    """Whether the column can hold nothing else."""
    is_list: bool = False
    """Whether it can hold several codes at once, joined as a table delivers them."""


def vocabulary_of(relation: str, column: str, relations: Relations) -> Vocabulary:
    try:
        return _ValueFinder(relations).column(relations.named(relation), column)
    except (sqlglot.errors.SqlglotError, RecursionError):
        return Vocabulary()


class _ValueFinder:
    def __init__(self, relations: Relations) -> None:
        self._relations = relations

    def column(self, source: Scope | TableShape | None, name: str) -> Vocabulary:
        if isinstance(source, TableShape) and name in source.codes:
            return Vocabulary(frozenset(source.codes[name]), is_closed=True)
        if isinstance(source, TableShape) and name in source.lists:
            return Vocabulary(is_list=True)
        if not isinstance(source, Scope) or name not in outputs(source):
            return Vocabulary()
        query, place = source.expression, outputs(source).index(name)
        if isinstance(query, exp.Values):
            return _merged(self._value(one, source) for one in listed(query, name))
        if isinstance(query, exp.Select):
            return self._value(query.selects[place].unalias(), source)
        branches = source.set_operation_scopes
        if not branches or query.args.get("by_name"):
            return Vocabulary()
        return _merged(self.column(branch, outputs(branch)[place]) for branch in branches)

    def _value(self, value: exp.Expr | None, scope: Scope) -> Vocabulary:
        match value:
            case None | exp.Null():
                return Vocabulary(is_closed=True)
            case exp.Literal() if value.is_string:
                return Vocabulary(frozenset({value.name}), is_closed=True)
            case exp.Column() if value.table in scope.sources:
                return self.column(self._relations.behind(scope.sources[value.table]), value.name)
            case exp.Case():
                results = [*(branch.args["true"] for branch in value.args["ifs"]), value.args.get("default")]
            case exp.If():
                results = [value.args["true"], value.args.get("false")]
            case exp.Coalesce() | exp.Greatest() | exp.Least():
                results = [value.this, *value.expressions]
            case exp.Paren() | exp.Nullif() | exp.Min() | exp.Max():
                results = [value.this]
            case exp.Cast() if value.to.is_type(*exp.DataType.TEXT_TYPES):
                results = [value.this]
            case _:
                return Vocabulary()
        return _merged(self._value(result, scope) for result in results)


def _merged(parts: Iterable[Vocabulary]) -> Vocabulary:
    found = list(parts)
    known = frozenset(word for one in found for word in one.known)
    return Vocabulary(known, all(one.is_closed for one in found), any(one.is_list for one in found))
