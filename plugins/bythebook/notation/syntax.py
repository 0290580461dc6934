"""A parsed rule. `str()` of any part is its canonical form, which parses back to the same thing."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Literal, TypeAlias

from bythebook.core import Period
from bythebook.notation.wording import Notation


class When(StrEnum):
    PREVIOUS = "PREVIOUS"
    LAST_YEAR = "LAST_YEAR"
    YEAR_START = "YEAR_START"

    def before(self, now: Period) -> Period | None:
        return {When.PREVIOUS: now.previous, When.LAST_YEAR: now.last_year, When.YEAR_START: now.year_start}[self]()


Axis: TypeAlias = Literal["row", "column"]


@dataclass(frozen=True)
class Ref:
    """A cell, or a whole row or column. No form means the rule's own."""

    row: str | None = None
    column: str | None = None
    form: str | None = None
    when: When | None = None
    bare: bool = False
    is_lettered: bool = field(default=False, compare=False)
    """The cell was typed as A50, which a form with a column of that name would make unclear."""

    def __str__(self) -> str:
        address = ".".join(part for part in (self.row, self.column) if part)
        text = address if self.bare else f"{self.form or ''}[{address}]"
        return f"{self.when}({text})" if self.when else text


@dataclass(frozen=True)
class Number:
    value: Decimal
    percent: bool = False

    def __str__(self) -> str:
        return f"{self.value:f}{'%' if self.percent else ''}"


@dataclass(frozen=True)
class ParameterRef:
    """A dated value of the rulebook. `bound` puts its number in its place before anything is worked out."""

    id: str

    def __str__(self) -> str:
        return f"${self.id}"


@dataclass(frozen=True)
class Sum:
    terms: tuple[tuple[int, "Expression"], ...]
    """Each term has its sign, 1 or -1."""

    def __str__(self) -> str:
        text = "".join(("+" if sign > 0 else "-") + _bracketed(term, Sum) for sign, term in self.terms)
        return text.removeprefix("+")

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """A long sum is looked up for every row or column that its rule covers."""
        return hash(self.terms)


class RangeSum(Sum):
    """SUM(A8:A11), whose terms are the references that count from one end to the other."""

    @property
    def refs(self) -> list[Ref]:
        return list(references(self))

    def __str__(self) -> str:
        first, *_, last = self.refs
        text = f"SUM({replace(first, when=None)}:{replace(last, when=None)})"
        return f"{first.when}({text})" if first.when else text


@dataclass(frozen=True)
class Product:
    factors: tuple[tuple[int, "Expression"], ...]
    """Each factor has its power, 1 or -1."""

    def __str__(self) -> str:
        text = "".join(("×" if power > 0 else "/") + _bracketed(f, Sum, Product) for power, f in self.factors)
        return text.removeprefix("×")


@dataclass(frozen=True)
class Function:
    name: str
    arguments: tuple["Expression", ...]

    def __str__(self) -> str:
        return f"{self.name}({','.join(map(str, self.arguments))})"


@dataclass(frozen=True)
class Relation:
    """A chain such as a≤b≤c, which holds when each neighbouring pair does."""

    sides: tuple["Expression", ...]
    operators: tuple[str, ...]

    def links(self) -> Iterator[tuple["Expression", str, "Expression"]]:
        return zip(self.sides, self.operators, self.sides[1:], strict=False)

    @cached_property
    def refs(self) -> tuple[Ref, ...]:
        return tuple(references(self))

    def __str__(self) -> str:
        return str(self.sides[0]) + "".join(f"{operator}{right}" for _, operator, right in self.links())


@dataclass(frozen=True)
class If:
    condition: Relation
    then: "Expression"
    otherwise: "Expression"

    def __str__(self) -> str:
        return f"IF({self.condition},{self.then},{self.otherwise})"


@dataclass(frozen=True)
class Conditional:
    condition: Relation
    then: tuple[Relation, ...]
    otherwise: tuple[Relation, ...] = ()
    notation: Notation = field(kw_only=True, compare=False)

    @cached_property
    def refs(self) -> tuple[Ref, ...]:
        return tuple(references(self))

    def __str__(self) -> str:
        then, otherwise = (self.notation.comma.join(map(str, branch)) for branch in (self.then, self.otherwise))
        text = self.notation.conditional.format(self.condition, then)
        return text + self.notation.otherwise.format(otherwise) if otherwise else text


Expression: TypeAlias = Ref | Number | ParameterRef | Sum | Product | Function | If
Statement: TypeAlias = Relation | Conditional


@dataclass(frozen=True)
class IdRange:
    first: str
    last: str

    def __str__(self) -> str:
        return f"[{self.first}]" if self.first == self.last else f"[{self.first}]-[{self.last}]"


@dataclass(frozen=True)
class Extent:
    """The rows or the columns that a rule covers, or leaves out. No spans means all of them."""

    axis: Axis
    spans: tuple[IdRange, ...] = ()
    excludes: bool = False
    with_sub_rows: bool = False

    def written(self, notation: Notation) -> str:
        pattern = notation.omits if self.excludes else notation.covers if self.spans else notation.every
        text = pattern.format(ids=notation.between_ids.join(map(str, self.spans)), axis=notation.word(self.axis))
        return text + notation.sub_rows if self.with_sub_rows else text


@dataclass(frozen=True)
class FilerKind:
    """A rule holds only for the filers that these words describe, or only for the others. The words are not read."""

    words: str
    is_excluded: bool = False

    def written(self, notation: Notation) -> str:
        return (notation.for_others if self.is_excluded else notation.for_kind).format(self.words)


@dataclass(frozen=True)
class Rule:
    statements: tuple[Statement, ...]
    scopes: tuple[Extent, ...]
    bases: tuple[str, ...]
    """The rule holds only for an entity that reports in one of these scopes. If there are none, it holds for all."""
    notation: Notation = field(compare=False)
    kinds: tuple[FilerKind, ...] = ()

    def __str__(self) -> str:
        notation = self.notation
        # A semicolon sets the scope off from all the statements, since it covers each of them.
        separator = notation.semicolon if isinstance(self.statements[-1], Conditional) else notation.comma
        parts = [separator.join(map(str, self.statements)), *(scope.written(notation) for scope in self.scopes)]
        if self.bases:
            parts.append(notation.only_in.format(notation.between_scopes.join(map(notation.word, self.bases))))
        return notation.semicolon.join([*parts, *(kind.written(notation) for kind in self.kinds)])


def references(node: Expression | Statement | Rule) -> Iterator[Ref]:
    """Every reference under a node, from left to right."""
    if isinstance(node, Ref):
        yield node
    for child in _children(node):
        yield from references(child)


def range_sums(node: Expression | Statement) -> Iterator[RangeSum]:
    if isinstance(node, RangeSum):
        yield node
    for child in _children(node):
        yield from range_sums(child)


def parameters(node: Expression | Statement) -> Iterator[str]:
    """The id of every parameter under a node."""
    if isinstance(node, ParameterRef):
        yield node.id
    for child in _children(node):
        yield from parameters(child)


def rewritten(node: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """Applies `change` to every part of the expression, from the innermost out."""

    def inner(part: Expression) -> Expression:
        return rewritten(part, change)

    match node:
        case Sum(parts) | Product(parts):
            node = type(node)(tuple((sign, inner(part)) for sign, part in parts))
        case Function(name, arguments):
            node = Function(name, tuple(map(inner, arguments)))
        case If(condition, then, otherwise):
            node = If(Relation(tuple(map(inner, condition.sides)), condition.operators), inner(then), inner(otherwise))
    return change(node)


def bound(node: Expression, values: Mapping[str, Decimal]) -> Expression:
    """The expression with the value of each parameter in its place."""
    return rewritten(node, lambda part: Number(values[part.id]) if isinstance(part, ParameterRef) else part)


def open_axis(statement: Statement | Expression) -> Axis | None:
    """The axis that the statement leaves unsaid, and so is repeated along."""
    refs = statement.refs if isinstance(statement, Statement) else tuple(references(statement))
    if any(ref.row is None for ref in refs):
        return "row"
    return "column" if any(ref.column is None for ref in refs) else None


def _children(node: Expression | Statement | Rule) -> tuple[Expression | Statement, ...]:
    match node:
        case Sum(parts) | Product(parts):
            return tuple(part for _, part in parts)
        case Function(_, parts) | Relation(parts, _) | Rule(parts, _, _):
            return parts
        case If(condition, then, otherwise):
            return condition, then, otherwise
        case Conditional(condition, then, otherwise):
            return condition, *then, *otherwise
        case _:
            return ()


def _bracketed(node: Expression, *kinds: type) -> str:
    return f"({node})" if type(node) in kinds else str(node)
