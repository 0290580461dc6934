"""A procedure's conditions. They are written as in Python, typed before they run, and may come out unknown."""

import ast
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, Literal, Protocol

from bythebook.core import Invalid

MAX_LENGTH = 1000
MAX_DEPTH = 30
_ORDERS: Mapping[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_COMPARISONS: Mapping[type, Callable[[Any, Any], bool]] = {**_ORDERS, ast.Eq: operator.eq, ast.NotEq: operator.ne}
_SUMS: Mapping[type, Callable[[Any, Any], Any]] = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_EXTREMES: Mapping[str, Callable[..., Any]] = {"max": max, "min": min}


class Bindings(Protocol):
    """What a condition reads. A value of None is unknown. A date is its ordinal, so two differ in days."""

    wanting: list[str]
    """The inputs and verifiers for lack of which something is unknown."""

    def value(self, name: str) -> Any: ...

    def score(self, fact: str) -> int | None: ...

    def is_blank(self, name: str) -> bool: ...

    def can_learn(self, names: Sequence[str]) -> bool: ...


@dataclass(frozen=True)
class ValueType:
    kind: str
    codes: frozenset[str] = frozenset()
    role: Literal["input", "verifier", "fact", "literal"] = "literal"


TRUTH, NUMBER = ValueType("truth"), ValueType("number")
Condition = Callable[[Bindings], Any]
_Typed = tuple[Condition, ValueType]


def compiled(text: str, types: Mapping[str, ValueType]) -> Condition:
    """Types a condition, or raises `Invalid`. The text is only parsed as Python, and never executed."""
    source = " ".join(text.split())
    try:
        if len(source) > MAX_LENGTH:
            raise Invalid("it is over {limit:,} characters", limit=MAX_LENGTH)
        return _Compiler(source, types).expecting(ast.parse(source, mode="eval").body, "truth", 0)
    except SyntaxError as error:
        raise Invalid("“{source}” cannot be read at character {offset}", source=source, offset=error.offset) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise Invalid("in “{source}”, {error}", source=source[:80], error=error) from None


@dataclass(frozen=True)
class _Compiler:
    source: str
    types: Mapping[str, ValueType]

    def expecting(self, node: ast.expr, kind: str, depth: int) -> Condition:
        condition, found = self.typed(node, depth + 1)
        if found.kind != kind:
            raise Invalid(
                "{part} is a {found}, where a {kind} is needed", part=ast.unparse(node), found=found.kind, kind=kind
            )
        return condition

    def typed(self, node: ast.expr, depth: int) -> _Typed:
        if depth > MAX_DEPTH:
            raise Invalid("it is nested over {limit} deep", limit=MAX_DEPTH)
        match node:
            case ast.Name() | ast.Constant():
                return self._atom(node)
            case ast.BoolOp(op, values):
                parts = [self.expecting(value, "truth", depth) for value in values]
                return _connected(parts, settling=isinstance(op, ast.Or)), TRUTH
            case ast.UnaryOp(ast.Not(), operand):
                return _applied(operator.not_, self.expecting(operand, "truth", depth)), TRUTH
            case ast.UnaryOp(ast.USub(), operand):
                return _applied(operator.neg, self.expecting(operand, "number", depth)), NUMBER
            case ast.BinOp(left, sign, right) if type(sign) in _SUMS:
                kind = "date" if isinstance(sign, ast.Sub) and self._is_date(left) else "number"
                sides = self.expecting(left, kind, depth), self.expecting(right, kind, depth)
                return _applied(_SUMS[type(sign)], *sides), NUMBER
            case ast.Compare(left, signs, others):
                pairs = zip(signs, pairwise([left, *others]), strict=True)
                return _connected([self._comparison(s, *pair, depth) for s, pair in pairs], settling=False), TRUTH
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments, depth)
        raise Invalid("{part} is nothing that a condition may hold", part=ast.unparse(node))

    def _is_date(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and self.types.get(node.id, NUMBER).kind == "date"

    def _atom(self, node: ast.Name | ast.Constant) -> _Typed:
        match node:
            case ast.Name("otherwise"):
                return (lambda _: True), TRUTH
            case ast.Name(name) if name in self.types:
                return (lambda scope: scope.value(name)), self.types[name]
            case ast.Constant(str(code)):
                return (lambda _: code), ValueType("code", frozenset([code]))
            case ast.Constant(int() | float() as given) if not isinstance(given, bool):
                written = ast.get_source_segment(self.source, node) or ""
                if written.replace(".", "").replace("_", "").isdecimal():
                    number = Fraction(written)
                    return (lambda _: number), NUMBER
        raise Invalid("{part} is no input, verifier or earlier fact", part=ast.unparse(node))

    def _comparison(self, sign: ast.cmpop, left: ast.expr, right: ast.expr, depth: int) -> Condition:
        if isinstance(sign, ast.In | ast.NotIn) and isinstance(right, ast.Tuple | ast.List) and right.elts:
            is_in = _connected([self._comparison(ast.Eq(), left, item, depth) for item in right.elts], settling=True)
            return is_in if isinstance(sign, ast.In) else _applied(operator.not_, is_in)
        (first, first_type), (second, second_type) = self.typed(left, depth + 1), self.typed(right, depth + 1)
        kinds = ("number", "date") if type(sign) in _ORDERS else ("number", "date", "code", "truth")
        if type(sign) not in _COMPARISONS or first_type.kind != second_type.kind or first_type.kind not in kinds:
            raise Invalid("{left} and {right} cannot be compared so", left=ast.unparse(left), right=ast.unparse(right))
        if first_type.kind == "code" and first_type.codes.isdisjoint(second_type.codes):
            raise Invalid("{left} is never {right}", left=ast.unparse(left), right=ast.unparse(right))
        return _applied(_COMPARISONS[type(sign)], first, second)

    def _call(self, name: str, arguments: Sequence[ast.expr], depth: int) -> _Typed:
        match name, arguments:
            case "score", [ast.Name(fact)] if self.types.get(fact, NUMBER).role == "fact":
                return (lambda scope: scope.score(fact)), NUMBER
            case "blank", [ast.Name(field)] if self.types.get(field, NUMBER).role == "input":
                return (lambda scope: scope.is_blank(field)), TRUTH
            case "max" | "min", [_, _, *_]:
                return _applied(_EXTREMES[name], *(self.expecting(arg, "number", depth) for arg in arguments)), NUMBER
        raise Invalid("the functions are score(FACT), blank(INPUT), max and min")


def _applied(function: Callable[..., Any], *parts: Condition) -> Condition:
    def condition(scope: Bindings) -> Any:
        values = [part(scope) for part in parts]
        return None if any(value is None for value in values) else function(*values)

    return condition


def _connected(parts: Sequence[Condition], *, settling: bool) -> Condition:
    """Joins parts with `or`, which a truth settles, or with `and`, which a falsehood settles.

    The sides of an `or` are independent. The right of an `and` waits while its left can still be learnt.
    """

    def condition(scope: Bindings) -> bool | None:
        before = len(scope.wanting)
        result: bool | None = not settling
        for part in parts:
            if (value := part(scope)) is settling:
                del scope.wanting[before:]
                return settling
            if value is None:
                result = None
                if not settling and scope.can_learn(scope.wanting[before:]):
                    break
        return result

    return parts[0] if len(parts) == 1 else condition
