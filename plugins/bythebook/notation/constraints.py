"""The linear content of a rule, for a rounding that must keep it true."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache, partial

from bythebook.core import Cell, weighted_sum
from bythebook.notation.arithmetic import COMPARE, ZERO, Read, difference, is_met, linear, value
from bythebook.notation.sheets import Place, Sheets
from bythebook.notation.syntax import Expression, Function, If, Ref, Statement, Sum
from bythebook.notation.verdicts import required


@dataclass(frozen=True)
class Constraint:
    """Σ weight × cell + constant, compared with zero."""

    name: str
    weights: Mapping[Cell, Fraction]
    constant: Fraction
    sign: str

    def given(self, known: Mapping[Cell, Decimal]) -> "Constraint":
        """The same constraint, with the known cells as constants."""
        if known.keys().isdisjoint(self.weights.keys()):
            return self
        fixed = sum(weight * Fraction(known[cell]) for cell, weight in self.weights.items() if cell in known)
        weights = {cell: weight for cell, weight in self.weights.items() if cell not in known}
        return Constraint(self.name, weights, self.constant + fixed, self.sign)

    @cached_property
    def has_a_rate(self) -> bool:
        """Whether it is an equality such as [C]=[A]×35%, which rounded figures can meet only to their last place."""
        return self.sign == "=" and any(weight.denominator != 1 for weight in self.weights.values())

    @cached_property
    def cells(self) -> frozenset[Cell]:
        """The cells that have some weight."""
        return frozenset(cell for cell, weight in self.weights.items() if weight)

    def total(self, values: Mapping[Cell, Fraction]) -> Fraction:
        return weighted_sum([(weight, values[cell]) for cell, weight in self.weights.items()], self.constant)

    def holds(self, values: Mapping[Cell, Fraction]) -> bool:
        return bool(COMPARE[self.sign](self.total(values).numerator, 0))


def branch_taken(node: Expression, read: Read) -> Expression:
    """A cap, a floor or a choice comes down to one of its arguments, on these figures."""
    match node:
        case Function("ABS", (argument,)):
            return Sum(((1 if value(argument, read) >= 0 else -1, argument),))
        case Function(name, arguments):
            return (min if name == "MIN" else max)(arguments, key=lambda argument: value(argument, read))
        case If(condition, then, otherwise):
            return then if is_met(condition, read) else otherwise
    return node


def constraints(
    name: str,
    statement: Statement,
    place: Place,
    sheets: Sheets,
    simplified: Callable[[Expression, Place], Expression] = lambda expression, _: expression,
) -> Iterator[Constraint]:
    """Leaves out what is not linear."""
    read = partial(place.read, sheets=sheets)
    for comparison in required(statement, read):
        for left, sign, right in comparison.links():
            found = None if sign == "≠" else _at(name, simplified(difference(left, right), place), sign, place)
            if found is None:
                continue
            now, earlier = found
            known = [(weight, read(ref).value) for ref, weight in earlier]
            yield replace(now, constant=weighted_sum(known, now.constant)) if known else now


@lru_cache(maxsize=1 << 16)  # every entity's run keeps the same rules
def _at(
    name: str, expression: Expression, sign: str, place: Place
) -> tuple[Constraint, list[tuple[Ref, Fraction]]] | None:
    """The constraint on this period's cells, and the weights on earlier figures, which it still lacks."""
    if (form := linear(expression)) is None:
        return None
    weights: dict[Cell, Fraction] = {}
    for ref, weight in form.weights.items():
        if not ref.when:
            weights[place.cell(ref)] = weights.get(place.cell(ref), ZERO) + weight
    earlier = [(ref, weight) for ref, weight in form.weights.items() if ref.when]
    return Constraint(name, weights, form.constant, sign), earlier
