"""A cell or an indicator of one run, as the sums of rows that make it: one sum, or a numerator and a denominator."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from bythebook.compute.earlier_figures import as_filed
from bythebook.core import Cell, Frequency, Number, Period, Refused, Text, half_up, tr
from bythebook.filing.records import VarianceResults
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.trace.addends import Addends, Sums
from bythebook.filing.trace.drilldown import rule_of
from bythebook.filing.trace.formula_words import in_words
from bythebook.notation.sheets import Place
from bythebook.notation.syntax import Expression, Ref, bound, references
from bythebook.rulebook.grid.captions import CellCaption
from bythebook.rulebook.grid.cell_rules import CellKind, CellRule, EarlierCell
from bythebook.rulebook.indicators import IndicatorInForce

Target = Cell | str
"""A cell, or the id of an indicator."""


class RatioSide(StrEnum):
    NEITHER = ""
    NUMERATOR = "numerator"
    DENOMINATOR = "denominator"


@dataclass(frozen=True)
class RowSum:
    side: RatioSide
    expression: Expression
    name: Text
    caption: CellCaption
    """That of its first cell, which gives its unit."""
    addends: Addends

    @property
    def scale(self) -> int:
        return _scale(self.caption)

    def shown(self, amount: Fraction, *, in_base_unit: bool = False) -> Decimal:
        """An amount of it, rounded for a table that names the unit in its heading."""
        form, cell = self.caption.form, self.caption.cell
        if in_base_unit and self.caption.kind is CellKind.AMOUNT:
            return half_up(amount, 2)
        return half_up(form.in_filed_unit(cell, amount), form.places(cell))

    def amount(self, run: FilingRecords) -> Fraction:
        exact, own = run.figures.exact(), self.addends
        cells = (weight * Fraction(exact.get(cell) or 0) for cell, weight in own.cells.items())
        earlier = (weight * Fraction(earlier_figure(run, one) or 0) for one, weight in own.earlier.items())
        return sum((*cells, *earlier), own.constant)


@dataclass(frozen=True)
class TracedFigure:
    run: FilingRecords
    target: Target
    name: Text
    period: Period
    exact: Number | None
    caption: CellCaption | None
    """An indicator has none, and is in percent."""
    sides: list[RowSum]
    """The figure is this one sum, or the first of two over the second."""
    sums: list[RowSum]
    """Its rows are listed by these. They are its sides, or for a product the nearest sums beneath it."""
    is_annualised: bool = False

    @property
    def is_ratio(self) -> bool:
        return len(self.sides) > 1

    @property
    def is_sum(self) -> bool:
        return not self.is_ratio and self.sums == self.sides

    @property
    def is_percent(self) -> bool:
        return self.caption is None or self.caption.kind is CellKind.PERCENT

    @property
    def measured(self) -> list[CellRule]:
        parts = dict.fromkeys(part for one in self.sums for part in one.addends.cells)
        return [rule for part in parts if (rule := rule_of(self.run, part)).measure]

    @property
    def facts(self) -> set[str]:
        return {rule.measure.fact for rule in self.measured if rule.measure}

    @property
    def forms(self) -> set[str]:
        """All the forms that its sums read."""
        named = {ref.form for one in self.sums for ref in references(one.expression) if ref.form}
        earlier = {part.cell.form for one in self.sums for part in one.addends.earlier}
        return named | earlier | {part.form for one in self.sums for part in one.addends.cells}

    def sum_at(self, place: int) -> RowSum:
        if not 0 <= place < len(self.sums):
            raise Refused("{figure} has no such part.", figure=self.name)
        return self.sums[place]

    def change_since(self, earlier: "TracedFigure") -> Fraction:
        return Fraction(self.exact or 0) - Fraction(earlier.exact or 0)

    def effects_since(self, then: "TracedFigure") -> list[Fraction]:
        """What one more unit in each side does to the figure."""
        for one in (then, self):
            if one.exact is None:
                raise Refused("{run} has no value for {figure}.", run=one.run.id, figure=one.name)
        if then.is_ratio != self.is_ratio:
            raise Refused("{figure} was worked out another way in {period}.", figure=self.name, period=then.period)
        if not self.is_ratio:
            return [Fraction(1)]
        (above, below), (above_then, below_then) = self.sides, (one.amount(then.run) for one in then.sides)
        effect = Fraction((100 if self.is_percent else 1) * below.scale, above.scale) / below.amount(self.run)
        return [effect, -effect * above_then / below_then]

    def share(self, effect: Fraction, *, in_base_unit: bool = False) -> Decimal:
        """A share of its change. A percentage's has four places, since one loan's is small."""
        if self.caption and not self.is_percent:
            return replace(self.sides[0], caption=self.caption).shown(effect, in_base_unit=in_base_unit)
        return half_up(effect, 4)

    def written(self, amount: Number | None, *, is_change: bool = False) -> Text:
        if self.caption and (amount is None or not self.is_percent):
            return self.caption.rounded(amount, is_change=is_change)
        if is_change:
            points = f"{self.share(Fraction(amount or 0)):+,f}"
            return tr("{points} percentage points", points=points)
        return Text.same(f"{half_up(amount or Fraction(0), 2):,f}%")


def target_of(text: str) -> Target:
    return text.strip() if re.fullmatch("[a-z][a-z0-9_]*", text.strip()) else Cell.parse(text)


def forms_of(run: FilingRecords, target: Target) -> set[str]:
    return {target.form} if isinstance(target, Cell) else in_force_of(run, target).indicator.forms


def traced(run: FilingRecords, target: Target) -> TracedFigure:
    return _of_cell(run, target) if isinstance(target, Cell) else _of_indicator(run, target)


def _of_cell(run: FilingRecords, cell: Cell) -> TracedFigure:
    rule_of(run, cell)
    sums, caption = Sums.of(run), CellCaption(run.forms[cell.form], cell)

    def whole(one: Cell) -> RowSum:
        own = CellCaption(run.forms[one.form], one)
        return RowSum(RatioSide.NEITHER, Ref(one.row, one.column, one.form), own.name, own, sums.addends(one))

    ratio = _ratio(run, sums, whole(cell).expression, Place(*cell))
    sides, listed = ratio or [whole(cell)], ratio or list(map(whole, sums.behind(cell)))
    period, exact = run.plan.periods[cell.form], run.figures.exact().get(cell)
    return TracedFigure(run, cell, caption.name, period, exact, caption, sides, listed)


def _of_indicator(run: FilingRecords, id_: str) -> TracedFigure:
    in_force, compared = in_force_of(run, id_), run.maybe(Step.COMPARE, VarianceResults)
    indicator, result = (
        in_force.indicator,
        next((r for r in compared.indicators if r.id == id_), None) if compared else None,
    )
    if result is None or result.exact is None:
        raise Refused("{run} has no value for {figure}.", run=run.id, figure=indicator.name)
    row = next(row for row in indicator.rows(run.forms) if tuple(indicator.cells(row)) == result.cells)
    expression, place = bound(indicator.expression, in_force.values), Place(result.cells[0].form, row)
    sums, period = Sums.of(run), period_of(run, indicator.forms)
    if not (sides := _ratio(run, sums, expression, place)):
        raise Refused("{figure} is not one sum over another. Ask for the cells that it reads.", figure=indicator.name)
    if indicator.annualised:
        to_a_year = Fraction(12, period.containing_end(Frequency.MONTH).number)
        sides[0] = replace(sides[0], addends=Addends().plus(sides[0].addends, to_a_year))
    return TracedFigure(run, id_, indicator.name, period, result.exact, None, sides, sides, indicator.annualised)


def _ratio(run: FilingRecords, sums: Sums, expression: Expression, place: Place) -> list[RowSum]:
    found = []
    for side, own in zip(
        (RatioSide.NUMERATOR, RatioSide.DENOMINATOR), sums.quotient(expression, place) or (), strict=False
    ):
        first = place.cell(next(references(own)))
        caption = CellCaption(run.forms[first.form], first)
        addends = sums.of_expression(own, place, _scale(caption))
        assert addends is not None
        found.append(RowSum(side, own, in_words(own, run.forms, place), caption, addends))
    return found


def _scale(caption: CellCaption) -> int:
    return 100 if caption.kind is CellKind.PERCENT else 1


def earlier_figure(run: FilingRecords, one: EarlierCell) -> Number | None:
    """An indicator may read an earlier figure that no form's formula does."""
    known = run.formulas.earlier
    return (known if one in known else as_filed([one], run.forms, run.plan.periods, run.series))[one]


def in_force_of(run: FilingRecords, id_: str) -> IndicatorInForce:
    known = {one.indicator.id: one for one in run.plan.indicators}
    if id_ not in known:
        raise Refused("{run} has no indicator {id}.", run=run.id, id=id_)
    return known[id_]


def period_of(run: FilingRecords, forms: set[str]) -> Period:
    """The longest of those forms' periods, which is how often they all close."""
    return max((run.plan.periods[form] for form in forms), key=lambda one: list(Frequency).index(one.frequency))
