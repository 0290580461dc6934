"""A run's cells, and how they have moved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bythebook.app.actors import Actor
from bythebook.app.filing.deliveries import RowListing
from bythebook.app.filing.runs import labels_of, viewer_of
from bythebook.compute.adjusting import Adjusted
from bythebook.compute.periods import Movement
from bythebook.core.errors import Refused
from bythebook.core.finding import red_lines
from bythebook.filing.records import VarianceResults
from bythebook.filing.reports.cells import HEADER, cell_rows, cells_csv
from bythebook.filing.run import Run
from bythebook.filing.states import State, Step
from bythebook.harness.releasing import DoNotSend
from bythebook.pages.terminal import printable


@dataclass(frozen=True)
class Cells:
    run: str
    state: State
    is_trial: bool
    """They must not be filed."""
    rows: Sequence[Mapping[str, str]]
    csv: str
    labels: Mapping[str, Sequence[DoNotSend]]


def cells(actor: Actor, run_id: str, *, trial: bool = False) -> Cells:
    """Of the forms that the run files. A run that cannot be filed gives them only as trial figures."""
    viewer = viewer_of(actor, run_id)
    run, state = viewer.run, viewer.run.state
    figures = run.maybe(Step.ADJUST, Adjusted)
    is_trial = state in (State.STOPPED, State.RUNNING, State.REJECTED)
    if is_trial and (figures is None or not trial):
        cause = "; ".join(map(str, red_lines(viewer.findings)[:3])) or "it will not be filed as it is"
        hint = "`--trial` gives its unfileable figures" if figures else "It computed nothing"
        raise Refused(printable(f"{run.id} is {state}: {cause}. {hint}."))
    forms = viewer.reader.some_of(run.plan.filed, f"cells {run.id}")
    chosen = [figure for figure in run.figures.figures if figure.cell.form in forms]
    rows = [dict(zip(HEADER, row, strict=True)) for row in cell_rows(chosen, run.filed)]
    return Cells(run.id, state, is_trial, rows, cells_csv(chosen, run.filed), labels_of(run))


def movements(actor: Actor, run_id: str) -> RowListing:
    """Each filed cell against the previous period, last year and the year's start."""
    run = Run.find(actor.project, run_id)
    if run.is_stopped:
        raise Refused("{run} has stopped, so it has no filed figures.", run=run.id)
    forms = actor.reader.some_of(run.plan.filed, f"movements {run.id}")
    found = (
        movement for movement in run.record(Step.COMPARE, VarianceResults).movements if movement.cell.form in forms
    )
    lines = [movement.model_dump(mode="json") | {"cell": str(movement.cell)} for movement in found]
    return RowListing(list(Movement.model_fields), lines)
