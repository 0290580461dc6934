"""What one proposal of adjustments would change, over and above those that are approved already."""

from collections.abc import Mapping, Sequence, Set as AbstractSet
from dataclasses import dataclass

from bythebook.checks.book import Values
from bythebook.checks.cells import CHECK_CELLS, check_form
from bythebook.compute.adjusting import Adjusted, Adjustments, change_between
from bythebook.compute.figures import Figures
from bythebook.core import Cell, Finding, Number, Severity
from bythebook.filing.masking import Viewer
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.steps.figures import book_of, with_adjustments
from bythebook.harness.proposals import Proposals

_UNPROPOSED = "this one"
"""Proposals apply in the order of their ids, and this sorts after them all."""


@dataclass(frozen=True)
class PreviewedMove:
    cell: Cell
    computed: Number | None
    before: Number | None
    """This is the computed figure with the approved adjustments."""
    after: Number | None
    is_named: bool
    """The proposal names the cell. Any other follows."""

    @property
    def adjustment(self) -> Number | None:
        return change_between(self.before, self.after)


@dataclass(frozen=True)
class Preview:
    moves: Sequence[PreviewedMove] = ()
    findings: Sequence[Finding] = ()
    """These checks would begin to fail, or would fail by another amount."""
    cleared: Sequence[Finding] = ()
    """These would fail no more."""


def preview_of(viewer: Viewer, change: Adjustments, id_: str = _UNPROPOSED) -> Preview:
    """A run that stopped before computing has no figures to try it on."""
    run, figures = viewer.run, viewer.run.maybe(Step.COMPUTE, Figures)
    if figures is None:
        return Preview()
    approved = Proposals(run.journal.store, run.request.entity).in_force(run.request.period, Adjustments)
    others = {other: one for other, one in approved.items() if one != change}
    in_order = dict(sorted({**others, id_: change}.items()))
    as_run = run.maybe(Step.ADJUST, Adjusted) if others == run.changes(Adjustments) else None
    before, after = (as_run or with_adjustments(run, others)).exact(), with_adjustments(run, in_order).exact()
    computed, named = figures.exact(), {one.cell for one in change.adjustments}
    moved = (cell for cell in after if (before[cell] != after[cell] or cell in named) and viewer.reader.sees(cell.form))
    touched = {cell.form for cell in after if before[cell] != after[cell]}
    was, now = _failing(run, before, touched), _failing(run, after, touched)
    worse = (one for one in now.values() if one.id not in was or was[one.id].difference != one.difference)
    return Preview(
        [PreviewedMove(cell, computed[cell], before[cell], after[cell], cell in named) for cell in moved],
        list(map(viewer.finding, worse)),
        [viewer.finding(one) for one in was.values() if one.id not in now],
    )


def _failing(run: Run, values: Values, forms: AbstractSet[str]) -> Mapping[str, Finding]:
    """Only the checks that read those forms are run."""
    book, calls = book_of(run, values, "exact"), run.invocations(Step.CHECK_CELLS, CHECK_CELLS)
    reading = {name for name, checks in run.checks.items() if name in forms or checks.linked_forms() & forms}
    results = (check_form(skill, call, book) for skill, call in calls if call.form in reading)
    return {one.id: one for result in results for one in result.findings if one.severity is not Severity.NOTE}
