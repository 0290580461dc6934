"""A parsed rule. `str()` of any part is its canonical form, which parses back to the same thing."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Literal, TypeAlias


class When(StrEnum):
    PREVIOUS = "PREVIOUS"
    LAST_YEAR = "LAST_YEAR"
    YEAR_START = "YEAR_START"


class Basis(StrEnum):
    """The scope in which an entity reports (口径)."""

    DOMESTIC = "domestic"
    LEGAL_ENTITY = "legal_entity"
    CONSOLIDATED = "consolidated"


BASIS_NAMES = {Basis.DOMESTIC: "境内", Basis.LEGAL_ENTITY: "法人", Basis.CONSOLIDATED: "并表"}
Axis: TypeAlias = Literal["row", "column"]


@dataclass(frozen=True)
class Ref:
    """A cell, or a whole row or column. No form means the rule's own."""

    row: str | None = None
    column: str | None = None
    form: str | None = None
    when: When | None = None
    bare: bool = False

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
class Sum:
    terms: tuple[tuple[int, "Expression"], ...]
    """Each term with its sign, 1 or -1."""

    def __str__(self) -> str:
        text = "".join(("+" if sign > 0 else "-") + _bracketed(term, Sum) for sign, term in self.terms)
        return text.removeprefix("+")


@dataclass(frozen=True)
class Product:
    factors: tuple[tuple[int, "Expression"], ...]
    """Each factor with its power, 1 or -1."""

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

    def __str__(self) -> str:
        text = f"如果{self.condition}，则{'，'.join(map(str, self.then))}"
        return text + (f"，否则{'，'.join(map(str, self.otherwise))}" if self.otherwise else "")


Expression: TypeAlias = Ref | Number | Sum | Product | Function | If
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

    def __str__(self) -> str:
        spans = "、".join(map(str, self.spans)) or "各"
        axis = "行" if self.axis == "row" else "列"
        return f"{'不覆盖' if self.excludes else '适用于'}{spans}{axis}{'及对应分项' * self.with_sub_rows}"


@dataclass(frozen=True)
class Rule:
    statements: tuple[Statement, ...]
    scopes: tuple[Extent, ...] = ()
    bases: tuple[Basis, ...] = ()

    def __str__(self) -> str:
        # A semicolon sets the scope off from all the statements, since it covers each of them.
        separator = "；" if isinstance(self.statements[0], Conditional) else "，"
        parts = [separator.join(map(str, self.statements)), *map(str, self.scopes)]
        if self.bases:
            parts.append(f"仅适用于{'或'.join(BASIS_NAMES[basis] for basis in self.bases)}口径")
        return "；".join(parts)


def references(node: Expression | Statement | Rule) -> Iterator[Ref]:
    """Every reference under a node, from left to right."""
    if isinstance(node, Ref):
        yield node
    for child in _children(node):
        yield from references(child)


def open_axis(statement: Statement | Expression) -> Axis | None:
    """The axis that the statement leaves unsaid, and so is repeated along."""
    refs = list(references(statement))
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
    return f"({node})" if isinstance(node, kinds) else str(node)
