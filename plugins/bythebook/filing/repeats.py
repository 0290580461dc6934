"""Opens a run, unless the request only repeats one that stands: a double click, or a retried command or task."""

from bythebook.filing.opening.definitions import definitions_in_force
from bythebook.filing.opening.history import priors_of
from bythebook.filing.opening.planning import make_plan
from bythebook.filing.records import DefinitionsInForce, Request
from bythebook.filing.run import Run
from bythebook.filing.signing.staleness import staleness
from bythebook.filing.states import Step
from bythebook.filing.tables.delivery_changes import is_as_read
from bythebook.filing.tables.records import subject_of
from bythebook.harness.workflows.states import State
from bythebook.rulebook.project import Project


def open_once(project: Project, request: Request, maker: str) -> tuple[Run, bool]:
    """Returns the run, and whether it was there already. Each rehearsal is a run of its own."""
    if request.rehearsal:
        return Run.requested(project, request, maker), False
    return Run.open_once(project, subject_of(request.entity, request.period), maker, request, _is_current)


def _is_current(run: Run) -> bool:
    """Whether each step that has read something outside the run would read the same now."""
    steps = run.steps
    if run.state in (State.RELEASED, State.REJECTED) or not run.is_repeatable():
        return False
    if tuple(run.step_names) != tuple(Step):
        return False
    if Step.PLAN in steps and make_plan(run.project, run.request).record != run.plan:
        return False
    if Step.DEFINITIONS in steps and definitions_in_force(run) != run.record(Step.DEFINITIONS, DefinitionsInForce):
        return False
    if Step.PRIORS in steps and priors_of(run) != run.priors:
        return False
    if Step.SNAPSHOT in steps and not is_as_read(run):
        return False
    return run.state not in (State.AWAITING_SIGNOFF, State.APPROVED) or next(staleness(run), None) is None
