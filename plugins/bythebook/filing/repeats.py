"""Opens a run, unless the request only repeats one that stands: a double click, or a retried command or task."""

from bythebook.core.errors import Refused
from bythebook.core.finding import red_lines
from bythebook.core.names import folded
from bythebook.filing.opening.definitions import definitions_in_force
from bythebook.filing.opening.history import priors_of
from bythebook.filing.opening.planning import make_plan
from bythebook.filing.records import InForce, Request
from bythebook.filing.run import Run
from bythebook.filing.signing.staleness import staleness
from bythebook.filing.states import State, Step
from bythebook.filing.tables.delivery_changes import is_as_read
from bythebook.rulebook.project import Project


def open_once(project: Project, request: Request, maker: str) -> tuple[Run, bool]:
    """Returns the run, and whether it was there already. Each rehearsal is a run of its own."""
    if request.rehearsal:
        return Run.open(project, request, maker), False
    while True:
        latest = _latest(project, request)
        if latest and _is_repeated_by(latest, request, maker):
            return latest, True
        # The look above reads whole files, so it holds no lock. If a twin came meanwhile, it is looked at in turn.
        with project.store.transaction():
            newest = _latest(project, request)
            if (newest and newest.id) == (latest and latest.id):
                return Run.open(project, request, maker), False


def _latest(project: Project, request: Request) -> Run | None:
    runs = Run.closing(project, request.entity, request.period)
    return runs[-1] if runs else None


def _is_repeated_by(run: Run, request: Request, maker: str) -> bool:
    """Whether a new run would be this one over again. In any doubt it would not."""
    try:
        is_same = run.request == request and folded(run.maker) == folded(maker)
        return is_same and _is_conclusive(run) and _is_current(run)
    except Refused:
        return False


def _is_conclusive(run: Run) -> bool:
    """A red line that points at no row and no cell may have been the machine's fault, so it is worth another try."""
    if run.state in (State.RELEASED, State.REJECTED):
        return False
    return all(line.rows or line.cells for line in red_lines(run.findings))


def _is_current(run: Run) -> bool:
    """Whether each step that has read something outside the run would read the same now."""
    steps = run.steps
    if not all(map(run.files.path, run.hashes(*Step).values())):
        return False
    if Step.PLAN in steps and make_plan(run.project, run.request).record != run.plan:
        return False
    if Step.DEFINITIONS in steps and definitions_in_force(run) != run.record(Step.DEFINITIONS, InForce):
        return False
    if Step.PRIORS in steps and priors_of(run) != run.priors:
        return False
    if Step.SNAPSHOT in steps and not is_as_read(run):
        return False
    if not all(run.files.path(name) for table in run.snapshot.tables.values() for name in table.hashes):
        return False
    return run.state not in (State.AWAITING_SIGNOFF, State.APPROVED) or next(staleness(run), None) is None
