"""Splits each odd cell's movement into what the rules, the adjustments and each source row did to it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cache

from bythebook.checks.variance import Outlier
from bythebook.compute.figures import Figures
from bythebook.core import Cell, Number, Period, Refused, half_up
from bythebook.engine.engine import literal
from bythebook.filing.causes.drivers import Driver, DriverKind
from bythebook.filing.causes.row_events import RowEvents
from bythebook.filing.causes.rule_changes import changed_rules
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.trace.addends import Sums
from bythebook.filing.trace.drilldown import Drill, rule_of
from bythebook.filing.trace.movement import as_numbered_in, run_for
from bythebook.rulebook.grid.cell_rules import Accrual

MAX_PARTS = 12
"""Of the cells that a formula adds up, so many are split into rows: those that moved most."""


@dataclass
class CellEvidence:
    """The amounts are in the base unit."""

    earlier: FilingRecords
    amounts: dict[Driver, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    """Rules and adjustments moved it by these."""


class Dossier:
    """The table `moves` has a line for each cell and source row that moved it, with the columns of `RowEvents`."""

    def __init__(self, drill: Drill, run: FilingRecords) -> None:
        self.run, self.session, self.events = run, drill.session, RowEvents(drill, run)
        self.moves = self.session.keep(
            f"select ''::varchar as cell, null::integer as driver, {RowEvents.BLANK} limit 0"
        )
        self._runs: dict[str, FilingRecords] = {}
        self._run_for, self._sums = cache(self._find_run), cache(Sums.of)
        self._computed = cache(_computed)

    def add(self, outlier: Outlier) -> CellEvidence:
        """It refuses, with the reason, where the movement cannot be split."""
        run, cell = self.run, outlier.cell
        if (earlier := self._run_for(cell.form, outlier.against)) is None:
            raise Refused("{period} is known only as filed, with no rows", period=outlier.against)
        if self._is_of_pace(outlier):
            raise Refused("it is a flow, whose pace no single row accounts for")
        found = CellEvidence(earlier)
        weights = self._sums(run).addends(cell).cells
        before = self._sums(earlier).addends(rule_of(earlier, as_numbered_in(earlier, run, cell)).cell).cells
        now, then = self._computed(run), self._computed(earlier)
        by_rows: dict[Cell, tuple[Fraction, Fraction]] = {}
        for part, weight in weights.items():
            with suppress(Refused):
                was = as_numbered_in(earlier, run, part)
                if rule_of(run, part).formula or was not in then:
                    continue
                for driver, amount in self._adjustments(part, earlier):
                    found.amounts[driver] += weight * amount
                figure, old_weight = Fraction(now[part] or 0), weight
                if changed := changed_rules(run, earlier, cell, part):
                    old_weight, restated = before.get(was, Fraction(0)), self.events.restated(earlier, was, figure)
                    found.amounts[changed] += weight * figure - old_weight * restated
                    figure = restated
                if rule_of(earlier, was).measure:
                    by_rows[was] = old_weight, abs(old_weight * (figure - Fraction(then[was] or 0)))
        for was in sorted(by_rows, key=lambda was: -by_rows[was][1])[:MAX_PARTS]:
            if by_rows[was][1]:
                self._insert(cell, half_up(by_rows[was][0], 4), self.events.of(earlier, was))
        return found

    def _is_of_pace(self, outlier: Outlier) -> bool:
        """A flow that has started again shares no rows with its past, and one that has slowed lacks rows."""
        accrues, period = rule_of(self.run, outlier.cell).accrues, self.run.plan.periods[outlier.cell.form]
        earlier, now, expected = (abs(Fraction(one)) for one in (outlier.earlier, outlier.now, outlier.expected))
        if accrues is Accrual.YEAR:
            return earlier <= now < expected or outlier.against.year_start() != period.year_start()
        return accrues is Accrual.PERIOD and now < expected

    def _insert(self, cell: Cell, weight: Decimal, events: str) -> None:
        weighted = f"* replace (moved::decimal(28, 6) * {weight}::decimal(10, 4) as moved)"
        self.session.execute(f"insert into {self.moves} select {literal(str(cell))}, null, {weighted} from {events}")

    def _adjustments(self, cell: Cell, earlier: FilingRecords) -> Iterator[tuple[Driver, Fraction]]:
        """An adjustment that was made in both periods has moved the cell only by their difference."""
        now, then = _named(self.run, cell), _named(earlier, as_numbered_in(earlier, self.run, cell))
        for named in {**now, **then}:
            (ids, amount), (old_ids, old_amount) = (one.get(named, ("", Fraction(0))) for one in (now, then))
            yield Driver(DriverKind.ADJUSTED, ids or old_ids, direction="" if ids else "ended"), amount - old_amount

    def _find_run(self, form: str, period: Period) -> FilingRecords | None:
        """Forms that one run released share its records, which are then read once."""
        found = run_for(self.run, form, period)
        return self._runs.setdefault(found.id, found) if found else None


def _computed(run: FilingRecords) -> Mapping[Cell, Number | None]:
    return run.record(Step.COMPUTE, Figures).exact()


def _named(run: FilingRecords, cell: Cell) -> Mapping[Cell, tuple[str, Fraction]]:
    """The cell, or else those of its parts that proposals name, each with their ids and what it adds to the cell."""
    move = next((move for move in run.figures.moves if move.cell == cell), None)
    if move is None or move.proposals:
        return {cell: (", ".join(move.proposals), Fraction(move.adjustment or 0))} if move else {}
    return {
        named: (ids, weight * amount)
        for split in run.totals(cell.form).get(cell, ())
        for part, weight in split.items()
        for named, (ids, amount) in _named(run, part).items()
    }
