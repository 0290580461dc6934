"""The trends of cells and indicators, over editions and imported returns, and where an entity's indicators stand."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import dropwhile

from bythebook.checks.indicators import IndicatorBook, headroom
from bythebook.core import Cell, Period, Refused, half_up, shortest
from bythebook.filing.editions.history import History
from bythebook.filing.priors import FiledForm
from bythebook.filing.reports.indicators import IndicatorLine, indicator_lines
from bythebook.filing.run import Run
from bythebook.filing.run_records import KIND
from bythebook.filing.trace.figures import in_force_of, period_of
from bythebook.harness.access import Clearance
from bythebook.harness.journal import Journal
from bythebook.harness.workflows.states import State
from bythebook.notation.arithmetic import NoValue
from bythebook.pages.charts import Trend, TrendPoint
from bythebook.rulebook.indicators import IndicatorInForce
from bythebook.rulebook.parameters import Parameters

PERIODS = 13
"""A trend has so many, which for months reaches the same month of last year."""
_SIGNED = (State.APPROVED, State.RELEASED)


@dataclass(frozen=True)
class IndicatorTrend:
    line: IndicatorLine
    run: str
    trend: Trend

    @property
    def now(self) -> TrendPoint:
        return self.trend.points[-1]

    @property
    def before(self) -> TrendPoint | None:
        return next((point for point in reversed(self.trend.known) if point is not self.now), None)


class Trends:
    """An entity's figures as one reader may see them. History is read as it stands today, not as a run found it."""

    def __init__(self, reader: Clearance, entity: str) -> None:
        self._reader, self._project, self._entity = reader, reader.project, entity
        self._history = History(self._project, entity)

    def latest(self) -> list[IndicatorTrend]:
        """Each indicator as the newest run of its latest period has it. Breaches come first."""
        found: dict[str, IndicatorTrend] = {}
        for run in self._runs:
            if any(one.indicator.id not in found for one in run.plan.indicators):
                lines = (line for line in indicator_lines(run, self._reader.sees) if line.id not in found)
                found |= {line.id: self.of_indicator(run, line) for line in lines}
        return sorted(found.values(), key=lambda one: (not one.line.is_breach, one.line.value is None))

    def of_indicator(self, run: Run, line: IndicatorLine) -> IndicatorTrend:
        in_force = in_force_of(run, line.id)
        now, points = period_of(run, in_force.indicator.forms), []
        filed = dict(self._as_filed(run, in_force, now))
        for period in periods_before(now):
            gap = TrendPoint(period, None, limit=_limit(self._as_in(in_force, period)))
            points.append(filed.get(period) or self._unfiled(line.id, period) or gap)
        return IndicatorTrend(line, run.id, _trend(points, _point(run, line, now)))

    def of_cell(self, run: Run, cell: Cell) -> Trend:
        """Its figures are in the form's unit."""
        now, filed = run.plan.periods[cell.form], self._series(run, {cell})[cell]
        points = [TrendPoint(period, filed.get(period)) for period in periods_before(now)]
        return _trend(points, TrendPoint(now, run.filed[cell], run.state in _SIGNED))

    @cached_property
    def _runs(self) -> list[Run]:
        """The runs whose figures stand or await a signature, latest first, for a year back from the latest."""
        journals = Journal.beginning(self._project.store, KIND, f"{self._entity}/")
        runs = [Run(self._project, journal) for journal in reversed(journals)]
        found: list[Run] = []
        for run in sorted(runs, key=lambda run: run.request.period.end, reverse=True):
            if found and (found[0].request.period.end - run.request.period.end).days > 366:
                break
            if run.state in (State.AWAITING_SIGNOFF, *_SIGNED) and (self._project.is_test or not run.plan.is_test):
                found.append(run)
        return found

    def _unfiled(self, id_: str, period: Period) -> TrendPoint | None:
        """The indicator in a run of that period which has not been released."""
        runs = (run for run in self._runs if run.request.period.end == period.end)
        lines = ((run, line) for run in runs for line in indicator_lines(run, self._reader.sees) if line.id == id_)
        return next((_point(run, line, period) for run, line in lines), None)

    def _as_filed(self, run: Run, in_force: IndicatorInForce, now: Period) -> Iterator[tuple[Period, TrendPoint]]:
        """The indicator in each earlier period whose returns give it."""
        indicator = in_force.indicator
        ends = set.intersection(*({period.end for period in self._periods(form)} for form in indicator.forms))
        if not (periods := [period for period in periods_before(now) if period.end in ends]):
            return
        cells = {cell for row in indicator.rows(run.forms) for cell in indicator.cells(row)}
        book = IndicatorBook(run.forms, run.plan.periods, {}, self._series(run, cells))
        for period in periods:
            then = self._as_in(in_force, period)
            with suppress(NoValue):
                exact, _ = book.worst(then, period)
                yield period, TrendPoint(period, half_up(exact, 2), True, _limit(then), headroom(then, exact) < 0)

    def _series(self, run: Run, cells: set[Cell]) -> dict[Cell, dict[Period, Decimal]]:
        """Those cells' filed figures in earlier periods, under today's numbers."""
        found: dict[Cell, dict[Period, Decimal]] = {cell: {} for cell in cells}
        for name in {cell.form for cell in cells}:
            now, form = run.plan.periods[name], run.forms[name]
            for period in (period for period in self._periods(name) if period.end < now.start):
                values = self._return(name, period)
                carried = form.carried(values, period) if form.renumberings(period) else values
                for cell in (cell for cell in cells if cell.form == name):
                    if (value := carried.get(cell)) is not None:
                        found[cell][period] = value
        return found

    def _periods(self, form: str) -> set[Period]:
        return {*self._history.editions(form), *self._history.imported(form)}

    def _return(self, form: str, period: Period) -> Mapping[Cell, Decimal | None]:
        if edition := self._history.editions(form).get(period):
            return edition.run.filed
        return dict(self._project.store.files.record(self._history.imported(form)[period].figures, FiledForm).values)

    def _as_in(self, in_force: IndicatorInForce, period: Period) -> IndicatorInForce:
        """The indicator with that period's limit, where the rulebook goes back so far."""
        with suppress(Refused):
            return in_force.model_copy(update={"values": self._parameters.values(in_force.values, period)})
        return in_force

    @cached_property
    def _parameters(self) -> Parameters:
        return Parameters.load(self._project.root)


def periods_before(period: Period) -> list[Period]:
    """The earlier periods of a trend, oldest first."""
    found = [period]
    while len(found) < PERIODS:
        found.insert(0, found[0].previous())
    return found[:-1]


def _limit(in_force: IndicatorInForce) -> Decimal:
    return shortest(Fraction(in_force.limit) * 100, 2)


def _point(run: Run, line: IndicatorLine, period: Period) -> TrendPoint:
    return TrendPoint(period, line.value, run.state in _SIGNED, line.limit, line.is_breach)


def _trend(earlier: Sequence[TrendPoint], now: TrendPoint) -> Trend:
    return Trend([*dropwhile(lambda point: point.value is None, earlier), now])
