"""The linear content of a rule, for a rounding that must keep it true."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial

from bythebook.core import Cell
from bythebook.notation.arithmetic import COMPARE, ZERO, difference, linear
from bythebook.notation.sheets import Place, Sheets
from bythebook.notation.syntax import Statement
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
        fixed = sum(weight * Fraction(known[cell]) for cell, weight in self.weights.items() if cell in known)
        weights = {cell: weight for cell, weight in self.weights.items() if cell not in known}
        return Constraint(self.name, weights, self.constant + fixed, self.sign)

    def holds(self, values: Mapping[Cell, Fraction]) -> bool:
        total = sum((weight * values[cell] for cell, weight in self.weights.items()), self.constant)
        return bool(COMPARE[self.sign](total, 0))


def constraints(name: str, statement: Statement, place: Place, sheets: Sheets) -> Iterator[Constraint]:
    """Leaves out what is not linear, and an equality with a rate in it, which two places cannot be held to."""
    read = partial(place.read, sheets=sheets)
    for comparison in required(statement, read):
        for left, sign, right in comparison.links():
            form = linear(difference(left, right))
            if form is None or sign == "≠":
                continue
            weights: dict[Cell, Fraction] = {}
            constant = form.constant
            for ref, weight in form.weights.items():
                if ref.when:
                    constant += weight * read(ref).value
                else:
                    weights[place.cell(ref)] = weights.get(place.cell(ref), ZERO) + weight
            if sign != "=" or all(weight.denominator == 1 for weight in weights.values()):
                yield Constraint(name, weights, constant, sign)
