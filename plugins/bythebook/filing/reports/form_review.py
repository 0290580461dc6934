"""One form of a run as it is shown: its figures beside those of the last period that was filed."""

from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from bythebook.compute.forms import upstream_of
from bythebook.compute.rounding import Filed
from bythebook.core import Cell, half_up
from bythebook.filing.priors import FiledForm, Prior
from bythebook.filing.reports.official import BlankWorkbook, FilledWorkbook
from bythebook.filing.run import Run
from bythebook.rulebook.calendar import Calendar
from bythebook.rulebook.grid.cell_rules import Accrual, CellKind


class AgainstPrior(NamedTuple):
    """The figures are in the form's unit."""

    previous: Decimal | None = None
    change: Decimal | None = None
    percent: Decimal | None = None
    """The change as a share of the previous figure. A percentage has none, since its change is in points."""


class FormReview:
    def __init__(self, run: Run, name: str, filed: Filed | None, edition: int | None, prior: Prior | None) -> None:
        """`prior` is the latest earlier return, which is older than the period just before if that was never filed."""
        self._run, self._is_rounded = run, filed is not None
        self.form, self.checks, self.period = run.forms[name], run.checks[name], run.plan.periods[name]
        self.compute = run.computes[name]
        self.skill, self.upstream = run.computes[name].ref, upstream_of(run.computes[name])
        self.due = run.plan.deadlines.get(name)
        if not run.plan.deadlines:
            self.due = self.form.deadline(self.period, Calendar(), run.plan.entity.scopes)
        self.edition, self.prior = edition, prior
        # A form may be computed only because a check ties it to one that is filed.
        self.is_filed = name in (run.issuing if filed else run.plan.official)
        self.is_gray = name in run.plan.gray
        self.is_held = bool(filed and name in filed.held)

    @cached_property
    def official(self) -> FilledWorkbook | None:
        run, name = self._run, self.form.form
        if self._is_rounded and not run.is_stopped and (blank := run.plan.workbooks.get(name)):
            return BlankWorkbook.open(run.files.path(blank), name, self.form).fill(run.as_filed)
        return None

    def against_prior(self, cell: Cell, figure: Decimal | None) -> AgainstPrior:
        """What builds up over a year starts afresh in the next, so it has no change across the year's end."""
        if (earlier := self._earlier.get(cell)) is None:
            return AgainstPrior()
        rule, places = self.form.cells[cell], self.form.places(cell)
        if figure is None or (rule.accrues is Accrual.YEAR and self._is_new_year):
            return AgainstPrior(half_up(earlier, places))
        change = Fraction(figure) - Fraction(earlier)
        has_percent = change and earlier and rule.kind is not CellKind.PERCENT
        percent = half_up(100 * change / abs(Fraction(earlier)), 2) if has_percent else None
        return AgainstPrior(half_up(earlier, places), half_up(change, places), percent)

    @cached_property
    def _earlier(self) -> dict[Cell, Decimal]:
        """A row of a ranked list may have held somebody else then, so it has no earlier figure."""
        values = self._run.files.record(self.prior.figures, FiledForm).values if self.prior else ()
        return {cell: value for cell, value in values if cell.row not in self.form.ranked_rows}

    @cached_property
    def _is_new_year(self) -> bool:
        return self.prior is not None and self.prior.period.end <= self.period.year_start().end
