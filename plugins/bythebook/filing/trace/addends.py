"""A formula's cell as a weighted sum of the cells beneath it, in any form, so that its rows can add up to it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Self

from bythebook.compute.figures import Figure, Origin
from bythebook.compute.formulas import Formulas
from bythebook.core import Cell, Text
from bythebook.filing.run_records import FilingRecords
from bythebook.notation.arithmetic import ZERO, Approximation, Linear, NoValue, linear
from bythebook.notation.constraints import branch_taken
from bythebook.notation.sheets import Place
from bythebook.notation.syntax import Expression, Number, Product, Ref, rewritten
from bythebook.rulebook.grid.cell_rules import CellKind, CellRule, EarlierCell


@dataclass(frozen=True)
class Addends:
    """The weights apply to figures as they are recorded."""

    cells: Mapping[Cell, Fraction] = field(default_factory=dict)
    """Each is measured, has no source, or has a formula that is no sum."""
    earlier: Mapping[EarlierCell, Fraction] = field(default_factory=dict)
    constant: Fraction = ZERO

    @property
    def is_constant(self) -> bool:
        return not self.cells and not self.earlier

    def plus(self, other: "Addends", weight: Fraction) -> "Addends":
        cells, earlier = dict(self.cells), dict(self.earlier)
        for cell, share in other.cells.items():
            cells[cell] = cells.get(cell, ZERO) + weight * share
        for one, share in other.earlier.items():
            earlier[one] = earlier.get(one, ZERO) + weight * share
        return Addends(
            {cell: share for cell, share in cells.items() if share},
            {one: share for one, share in earlier.items() if share},
            self.constant + weight * other.constant,
        )


class Sums:
    """A parameter or a printed constant is a weight. A cap, a floor or a choice is the branch that the figures take."""

    def __init__(self, formulas: Formulas, figures: Mapping[Cell, Figure]) -> None:
        """With no figures, a formula that has a branch is no sum."""
        self._formulas, self._figures = formulas, figures
        self._known: dict[Cell, Addends] = {}

    @classmethod
    def of(cls, run: FilingRecords) -> Self:
        return cls(run.formulas, run.figures.by_cell())

    def addends(self, cell: Cell) -> Addends:
        """A cell that is no sum of others is its own one addend."""
        if cell not in self._known:
            rule = self._rule(cell)
            if self._is_unused(cell):
                self._known[cell] = Addends()
            else:
                self._known[cell] = (self._of_formula(rule) if rule.formula else None) or Addends({cell: Fraction(1)})
        return self._known[cell]

    def behind(self, cell: Cell) -> dict[Cell, Addends]:
        """The cell itself, if rows add up to it. For a ratio or a product, it gives the nearest such cells beneath."""
        return {one: self.addends(one) for one in self._nearest_sums(cell)}

    def of_expression(self, expression: Expression, place: Place, scale: int) -> Addends | None:
        """There are none if it is no sum. Its value is recorded `scale` times over, as a percentage is."""
        if (terms := linear(rewritten(expression, partial(self._settled, place)))) is None:
            return None
        found = Addends(constant=terms.constant * scale)
        for ref, weight in terms.weights.items():
            cell = place.cell(ref)
            own = Addends(earlier={EarlierCell(ref.when, cell): Fraction(1)}) if ref.when else self.addends(cell)
            found = found.plus(own, weight * scale / _scale(self._rule(cell)))
        return found

    def quotient(self, expression: Expression, place: Place) -> tuple[Expression, Expression] | None:
        """The numerator and the denominator, with each cell named in full, if it is one sum over another."""
        node = rewritten(expression, lambda part: self._settled(place, _in_full(place, part)))
        if isinstance(node, Ref) and not node.when and (rule := self._rule(place.cell(node))).formula:
            return self.quotient(self._formulas.bound(rule), Place(*rule.cell))
        factors = list(_factors(node, 1))
        above, below = (_product([one for power, one in factors if power == side]) for side in (1, -1))
        return (above, below) if all((terms := linear(one)) and terms.weights for one in (above, below)) else None

    def _nearest_sums(self, cell: Cell) -> Iterator[Cell]:
        parts = self.addends(cell).cells
        if not parts or not all(self._rule(part).formula for part in parts):
            yield cell
            return
        for part in parts:
            for operand in self._rule(part).operands:
                if not self.addends(operand).is_constant:
                    yield from self._nearest_sums(operand)

    def _of_formula(self, rule: CellRule) -> Addends | None:
        figure = self._figures.get(rule.cell)
        if figure and figure.exact is None:
            return None
        return self.of_expression(self._formulas.bound(rule), Place(*rule.cell), _scale(rule))

    def _settled(self, place: Place, node: Expression) -> Expression:
        if isinstance(node, Ref) and not node.when and (own := self.addends(place.cell(node))).is_constant:
            above, below = (own.constant / _scale(self._rule(place.cell(node)))).as_integer_ratio()
            return Product(((1, Number(Decimal(above))), (-1, Number(Decimal(below)))))
        # A branch that is not taken may have no value.
        with suppress(NoValue):
            return branch_taken(node, partial(self._read, place))
        return node

    def _read(self, place: Place, ref: Ref) -> Approximation:
        cell = place.cell(ref)
        if ref.when:
            exact = self._formulas.earlier.get(EarlierCell(ref.when, cell))
        else:
            exact = self._figures[cell].exact if cell in self._figures else None
        if exact is None:
            raise NoValue(Text.same(str(cell)))
        return Approximation(Fraction(exact) / _scale(self._rule(cell)))

    def _is_unused(self, cell: Cell) -> bool:
        return cell in self._figures and self._figures[cell].origin is Origin.UNUSED

    def _rule(self, cell: Cell) -> CellRule:
        return self._formulas.forms[cell.form].cells[cell]


def _in_full(place: Place, node: Expression) -> Expression:
    return replace(node, bare=False, **place.cell(node)._asdict()) if isinstance(node, Ref) else node


def _factors(node: Expression, power: int) -> Iterator[tuple[int, Expression]]:
    if not isinstance(node, Product):
        yield power, node
        return
    for own, factor in node.factors:
        yield from _factors(factor, power * own)


def _product(factors: Sequence[Expression]) -> Expression:
    """It leaves out a factor of one, such as the 100% that ends many a rate's formula."""
    kept = [one for one in factors if linear(one) != Linear({}, Fraction(1))]
    return kept[0] if len(kept) == 1 else Product(tuple((1, one) for one in kept))


def _scale(rule: CellRule) -> int:
    return 100 if rule.kind is CellKind.PERCENT else 1
