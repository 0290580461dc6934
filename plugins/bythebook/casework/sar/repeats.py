"""Opens a screening, unless the request only repeats one that stands: a double click, or a retried command or task."""

from bythebook.casework.sar.drafts import Draft
from bythebook.casework.sar.screening import Screening
from bythebook.casework.sar.staleness import has_same_plan, of_period
from bythebook.core.errors import Refused
from bythebook.core.finding import red_lines
from bythebook.core.names import folded
from bythebook.filing.records import Request
from bythebook.filing.states import State, Step
from bythebook.filing.tables import delivery_changes
from bythebook.rulebook.project import Project


def open_once(project: Project, request: Request, maker: str) -> tuple[Screening, bool]:
    """Returns the screening, and whether it was there already. Each rehearsal is a screening of its own."""
    if request.rehearsal:
        return Screening.open(project, request, maker), False
    while True:
        earlier = of_period(project, request)
        if earlier and _is_repeated_by(earlier[-1], request, maker):
            return earlier[-1], True
        # The look above reads whole files, so it holds no lock. If a twin came meanwhile, it is looked at in turn.
        with project.store.transaction():
            if len(of_period(project, request)) == len(earlier):
                return Screening.open(project, request, maker), False


def _is_repeated_by(screening: Screening, request: Request, maker: str) -> bool:
    """Whether a new screening would be this one over again. In any doubt it would not."""
    try:
        is_same = screening.request == request and folded(screening.maker) == folded(maker)
        return is_same and _is_conclusive(screening) and _is_current(screening)
    except Refused:
        return False


def _is_conclusive(screening: Screening) -> bool:
    """A red line that points at no row may have been the machine's fault, and a rejection may be thought better of."""
    if any(draft.state is State.REJECTED for draft in Draft.all(screening.project, screening.id)):
        return False
    return all(line.rows for line in red_lines(screening.findings))


def _is_current(screening: Screening) -> bool:
    steps, tables = screening.steps, screening.snapshot.tables.values()
    stored = [*(entry.record for entry in steps.values()), *(name for table in tables for name in table.hashes)]
    if not all(screening.files.path(name) for name in stored if name):
        return False
    if Step.PLAN in steps and not has_same_plan(screening):
        return False
    return Step.SNAPSHOT not in steps or delivery_changes.is_as_read(screening)
