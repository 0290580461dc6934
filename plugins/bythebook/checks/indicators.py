"""Works out a run's indicators, and queries one that breaks its limit or moves sharply towards it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial

from bythebook.core import Cell, Exact, Finding, Frequency, Number, Period, Record, Severity, Text, half_up, tr
from bythebook.core.amount import ExactNumber, exactly, plain, shortest
from bythebook.notation.arithmetic import Approximation, NoValue, value
from bythebook.notation.syntax import Ref, When, bound
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellKind
from bythebook.rulebook.indicators import IndicatorInForce, LimitDirection, cell_of

_MONTHS = 12


class IndicatorResult(Record):
    """The figures are in percent."""

    id: str
    exact: ExactNumber | None = None
    cells: tuple[Cell, ...] = ()
    reason: Text | None = None
    """This says why there is no value."""
    exact_previous: ExactNumber | None = None
    previous_period: Period | None = None
    limit: Exact

    @property
    def value(self) -> Decimal | None:
        return _shown(self.exact)

    @property
    def figures(self) -> list[str]:
        """All of it that a digest covers, which leaves out its wording."""
        return [self.id, plain(self.exact), plain(self.limit), plain(self.exact_previous)]

    @property
    def previous(self) -> Decimal | None:
        return _shown(self.exact_previous)


@dataclass(frozen=True)
class IndicatorBook:
    """The figures that indicators read: the run's own unrounded, and those of earlier periods as they were filed."""

    forms: Mapping[str, Form]
    periods: Mapping[str, Period]
    exact: Mapping[Cell, Number | None]
    history: Mapping[Cell, Mapping[Period, Decimal]]

    def result(self, in_force: IndicatorInForce) -> IndicatorResult:
        indicator = in_force.indicator
        found = partial(IndicatorResult, id=indicator.id, limit=shortest(Fraction(in_force.limit) * 100, 2))
        now = self.periods[min(indicator.forms)]
        try:
            exact, row = self.worst(in_force, now)
        except NoValue as obstacle:
            return found(reason=obstacle.text)
        cells = tuple(indicator.cells(row))
        for earlier in self._earlier(in_force, now):
            try:
                previous, _ = self.worst(in_force, earlier)
            except NoValue:
                continue
            return found(exact=exactly(exact), cells=cells, exact_previous=exactly(previous), previous_period=earlier)
        return found(exact=exactly(exact), cells=cells)

    def _earlier(self, in_force: IndicatorInForce, now: Period) -> Iterator[Period]:
        """The periods of the last twelve months in which all its forms closed, latest first."""
        frequency = max((self.periods[form].frequency for form in in_force.indicator.forms), key=list(Frequency).index)
        period = now.containing_end(frequency).previous()
        while (now.end - period.end).days <= 366:
            yield period
            period = period.previous()

    def worst(self, in_force: IndicatorInForce, period: Period) -> tuple[Fraction, str]:
        """The value in percent, and its row. Rows without a figure, such as a list's unused ones, are passed over."""
        indicator, expression = in_force.indicator, bound(in_force.indicator.expression, in_force.values)
        found, obstacles = [], []
        for row in indicator.rows(self.forms):
            try:
                found.append((value(expression, partial(self._read, row=row, period=period)), row))
            except NoValue as obstacle:
                obstacles.append(obstacle)
        if not found:
            raise obstacles[0]
        worst, row = (max if indicator.direction is LimitDirection.AT_MOST else min)(found, key=lambda pair: pair[0])
        months = period.containing_end(Frequency.MONTH).number if indicator.annualised else _MONTHS
        return worst * 100 * _MONTHS / months, row

    def _read(self, ref: Ref, row: str, period: Period) -> Approximation:
        """An amount is read in the base unit, and a percentage as a fraction of one."""
        cell = cell_of(ref, row)
        form, now = self.forms[cell.form], self.periods[cell.form]
        kind, own = form.cells[cell].kind, _shifted(period.containing_end(now.frequency), ref.when)
        figure = self.exact[cell] if own == now else self.history.get(cell, {}).get(own) if own else None
        if figure is None:
            raise NoValue(tr("{cell} has no figure for {period}", cell=cell, period=own or period))
        scale = 10**form.unit.power if kind is CellKind.AMOUNT and own != now else 1
        return Approximation(Fraction(figure) * scale / (100 if kind is CellKind.PERCENT else 1))


def headroom(in_force: IndicatorInForce, percent: Number) -> Fraction:
    """The percentage points that are left before the limit is broken. The limit itself is allowed."""
    above = Fraction(percent) - Fraction(in_force.limit) * 100
    return -above if in_force.indicator.direction is LimitDirection.AT_MOST else above


def is_breach(in_force: IndicatorInForce, result: IndicatorResult) -> bool:
    return result.exact is not None and headroom(in_force, result.exact) < 0


def indicator_findings(in_force: IndicatorInForce, result: IndicatorResult) -> Iterator[Finding]:
    indicator = in_force.indicator
    about: dict[str, object] = {"name": indicator.name, "value": f"{result.value}%", "limit": f"{result.limit}%"}
    query = partial(
        Finding,
        severity=Severity.QUERY,
        place=indicator.id,
        citation=in_force.citation,
        cells=tuple(map(str, result.cells)),
    )
    if result.exact is None:
        return
    if is_breach(in_force, result):
        # A breach by a hair would read as the limit itself.
        if result.value == result.limit:
            about["value"] = f"{shortest(result.exact, 2, 8):f}%"
        above = tr("{name} is {value}, above its limit of {limit}", **about)
        below = tr("{name} is {value}, below its limit of {limit}", **about)
        next_step = tr(
            "If the figures are right, give the reason with `bythebook explain`. If your supervisor has set another "
            "limit, give it to the parameter {parameter}.",
            parameter=indicator.limit,
        )
        message = above if indicator.direction is LimitDirection.AT_MOST else below
        yield query(rule="indicator-breach", message=message, next_step=next_step)
    elif result.exact_previous is not None:
        then, now = headroom(in_force, result.exact_previous), headroom(in_force, result.exact)
        if then > 0 and then - now >= then * Fraction(indicator.sharp_move):
            about |= {"previous": f"{result.previous}%", "period": result.previous_period}
            message = tr(
                "{name} has moved from {previous} in {period} to {value}, towards its limit of {limit}",
                **about,
            )
            next_step = tr("Give the reason with `bythebook explain` before sign-off.")
            yield query(rule="indicator-move", message=message, next_step=next_step)


def _shifted(period: Period, when: When | None) -> Period | None:
    if when is None:
        return period
    shifts = {When.PREVIOUS: period.previous, When.LAST_YEAR: period.last_year, When.YEAR_START: period.year_start}
    return shifts[when]()


def _shown(percent: Number | None) -> Decimal | None:
    return None if percent is None else half_up(percent, 2)
