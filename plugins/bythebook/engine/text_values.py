"""The values that a model's text column can take, as far as its SQL and the tables' codes tell."""

from dataclasses import dataclass
from functools import lru_cache

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.scope import Scope

from bythebook.engine.relations import Relations, TableShape, listed, outputs


@dataclass(frozen=True)
class TextValues:
    known: frozenset[str] = frozenset()
    is_closed: bool = False
    """Whether the column can hold nothing else."""
    is_list: bool = False
    """Whether it can hold several codes at once, joined as a table delivers them."""


@lru_cache(maxsize=512)
def vocabulary_of(relation: str, column: str, relations: Relations) -> TextValues:
    try:
        return _of_column(relations.named(relation), column, relations)
    except (sqlglot.errors.SqlglotError, RecursionError):
        return TextValues()


def _of_column(source: Scope | TableShape | None, name: str, relations: Relations) -> TextValues:
    if isinstance(source, TableShape):
        return TextValues(frozenset(source.codes.get(name, ())), name in source.codes, name in source.lists)
    if source is None or name not in outputs(source):
        return TextValues()
    query, place = source.expression, outputs(source).index(name)
    if isinstance(query, exp.Values):
        return _merged([_of_value(one, source, relations) for one in listed(query, name)])
    if isinstance(query, exp.Select):
        return _of_value(query.selects[place].unalias(), source, relations)
    if not source.set_operation_scopes or query.args.get("by_name"):
        return TextValues()
    return _merged([_of_column(branch, outputs(branch)[place], relations) for branch in source.set_operation_scopes])


def _of_value(value: exp.Expr | None, scope: Scope, relations: Relations) -> TextValues:
    match value:
        case None | exp.Null():
            return TextValues(is_closed=True)
        case exp.Literal() if value.is_string:
            return TextValues(frozenset({value.name}), is_closed=True)
        case exp.Column() if value.table in scope.sources:
            return _of_column(relations.behind(scope.sources[value.table]), value.name, relations)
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
            return TextValues()
    return _merged([_of_value(result, scope, relations) for result in results])


def _merged(parts: list[TextValues]) -> TextValues:
    known = frozenset(word for part in parts for word in part.known)
    return TextValues(known, all(part.is_closed for part in parts), any(part.is_list for part in parts))
