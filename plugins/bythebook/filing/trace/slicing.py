"""A figure by slice and by row, as one reader may see it: what it is made of, or how it moved since an earlier run.

A ratio N/D moves by (ΔN - R ΔD) / D, where R is the earlier ratio and D is today's denominator. That is exact, and
linear in ΔN and ΔD, so each slice's share is the same expression of its own movements, and the shares add up.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from bythebook.core import Cell, Period, Refused, listed, sentences, tr
from bythebook.filing.masking import Viewer
from bythebook.filing.run import Run
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.trace.breakdown import Breakdown, Counted, Slicing, break_down
from bythebook.filing.trace.cell_rows import PartRows, corrections_of, require_columns
from bythebook.filing.trace.drilldown import Drill
from bythebook.filing.trace.figures import RowSum, Target, TracedFigure, forms_of, period_of
from bythebook.filing.trace.movement import as_numbered_in, run_for
from bythebook.filing.trace.row_names import SourceNames
from bythebook.filing.trace.row_viewer import RowViewer
from bythebook.filing.trace.trends import periods_before
from bythebook.harness.access import MASK


@dataclass(frozen=True)
class SlicedFigure:
    figures: list[TracedFigure]
    """The earlier one comes first, if there are two."""
    sums: list[RowSum]
    """A share has an amount in each of these, for each figure: the numerator then and now, and so on."""
    slicing: Slicing
    breakdown: Breakdown
    dimensions: list[str]
    """The reader may slice it by these columns."""
    names: SourceNames
    corrected: Mapping[str, Mapping[str, str]]


class Slicer:
    def __init__(self, drill: Drill, viewer: Viewer, target: Target, earlier: Run | None = None) -> None:
        self._session, run = drill.session, viewer.run
        self._viewers = viewers_of(viewer, target, earlier)
        self._figures = [one.figure for one in self._viewers]
        self._parts = [PartRows(drill, one.run, one.measured) for one in self._figures]
        self._names = SourceNames(run.project, run, {fact for one in self._figures for fact in one.facts})
        self._hidden = viewer.columns.hidden
        self.figure = self._figures[-1]

    @cached_property
    def _dimensions(self) -> list[str]:
        offered = self._names.dimensions(self._parts[-1]) or self._names.dimensions(self._parts[0])
        return [name for name in offered if not any(one.hides(name) for one in self._viewers)]

    def sliced(self, slicing: Slicing) -> Slicing:
        """Where no column is asked for, it takes the first that is not fixed already."""
        return replace(slicing, by=slicing.by or [name for name in self._dimensions if name not in slicing.where][:1])

    def make_up(self, place: int, slicing: Slicing) -> SlicedFigure:
        """The rows of one of the figure's sums."""
        total = self.figure.sum_at(place)
        return self._broken_down([Counted(self.figure.run, total, self._parts[-1], Fraction(1))], slicing)

    def movement(self, slicing: Slicing) -> SlicedFigure:
        then, now = self._figures
        sums = [
            Counted(figure.run, figure.sides[side], parts, sign * effect)
            for side, effect in enumerate(now.effects_since(then))
            for figure, parts, sign in zip(self._figures, self._parts, (-1, 1), strict=True)
        ]
        return self._broken_down(sums, slicing)

    def _broken_down(self, sums: Sequence[Counted], slicing: Slicing) -> SlicedFigure:
        masks = [viewer.masks_keys(slicing.columns) for viewer in self._viewers]
        require_columns(self._parts[::-1], slicing.columns)
        found = break_down(self._session, sums, slicing, only_moved=len(self._figures) > 1)
        if any(masks):
            found = replace(found, rows=[row._replace(key=(row.key[0], MASK)) for row in found.rows])
        shown = [dict(zip(slicing.by, share.key, strict=True)) | dict(slicing.where) for share in found.slices]
        for column in slicing.columns:
            self._names.look_up(self._parts[-1], column, (one[column] for one in shown), self._hidden)
        totals, corrected = [one.total for one in sums], corrections_of(self.figure.run)
        dimensions = self._dimensions if slicing.columns else []
        return SlicedFigure(self._figures, totals, slicing, found, dimensions, self._names, corrected)


def viewers_of(viewer: Viewer, target: Target, earlier: Run | None) -> list[RowViewer]:
    """The figure in the earlier run, under the number that it had then, and in this one."""
    now = RowViewer(viewer, target)
    if earlier is None:
        return [now]
    was = as_numbered_in(earlier, viewer.run, target) if isinstance(target, Cell) else target
    return [RowViewer(Viewer(earlier, viewer.reader), was), now]


def earlier_runs(run: FilingRecords, target: Target) -> dict[Period, str]:
    """The run that stands for each earlier period of a trend, latest first. An imported return has no run."""
    forms, found = forms_of(run, target), dict[Period, str]()
    for period in reversed(periods_before(period_of(run, forms))):
        runs = (run_for(run, form, period.containing_end(run.plan.periods[form].frequency)) for form in sorted(forms))
        if whole := next((one for one in runs if one and forms <= one.plan.periods.keys()), None):
            found[period] = whole.id
    return found


def run_since(run: Run, target: Target, since: str) -> Run:
    """`since` is a run's id, or `previous`. An indicator's previous period is the latest that a run has computed."""
    if since != "previous":
        earlier = Run.find(run.project, since)
        if earlier.request.entity != run.request.entity:
            raise Refused("{run} is another entity's.", run=earlier.id)
        return earlier
    known, previous = earlier_runs(run, target), period_of(run, forms_of(run, target)).previous()
    if known and (previous in known or not isinstance(target, Cell)):
        return Run.find(run.project, next(iter(known.values())))
    forms = listed(sorted(forms_of(run, target)))
    missing = tr("No run has computed {form} for {previous}.", form=forms, previous=previous)
    runs = listed(f"{id_} ({period})" for period, id_ in known.items())
    hint = tr("Name an earlier run: {runs}.", runs=runs)
    raise Refused(sentences([missing, hint]) if known else missing)
