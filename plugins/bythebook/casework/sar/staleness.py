"""What has happened since a report was drafted that it knows nothing of: in screenings, the rules or the delivery."""

from collections.abc import Iterator

from bythebook.casework.sar.cases import Case, cases_of
from bythebook.casework.sar.filer import Filer
from bythebook.casework.sar.screening import SCREENINGS, Screening
from bythebook.core.errors import Refused, Unavailable
from bythebook.core.messages import tr
from bythebook.filing.states import State, Step
from bythebook.filing.tables import delivery_changes
from bythebook.harness.approval import STALE, Obstacle

_NO_PART_OF_THE_RESULT = {"budget", "software"}
"""The fields of a plan that may change under a screening."""


def staleness(screening: Screening, case: Case) -> Iterator[Obstacle]:
    """The latest screening of the period vouches for a case, as long as it gives the very same evidence."""
    later = [one for one in screening.later_runs() if one.request.period == screening.request.period]
    latest = next((one for one in reversed(later) if one.state is State.SCREENED), screening)
    if latest is not screening and not _gives(latest, case):
        said = tr(
            "{id} has since found otherwise in this account. Reject this draft, and draft from {id}.", id=latest.id
        )
        yield Obstacle(STALE, said)
        return
    for one in later:
        if one.journal.number > latest.journal.number and _has_newer_data(one, latest):
            said = tr(
                "{id}, which is {state}, has since been given other data. Mend that, and screen again.",
                id=one.id,
                state=one.state,
            )
            yield Obstacle(STALE, said)
    if case.filer != Filer.load(screening.project.root):
        yield Obstacle(
            STALE, tr("The filer's details have changed since. Reject this draft, and draft the account again.")
        )
    if not has_same_plan(latest):
        yield Obstacle(STALE, tr("The rules or settings have changed since {id}. Screen again.", id=latest.id))
    yield from delivery_changes.delivery_obstacles(latest)


def has_same_plan(screening: Screening) -> bool:
    """Whether it would be planned now as it was then."""
    try:
        now = SCREENINGS.work(Step.PLAN, screening).record
    except Unavailable:
        raise
    except Refused:
        return False
    then = screening.plan.model_dump(exclude=_NO_PART_OF_THE_RESULT)
    return now is not None and now.model_dump(exclude=_NO_PART_OF_THE_RESULT) == then


def _gives(screening: Screening, case: Case) -> bool:
    account = case.holder.account_id
    if all(hit.account != account for hit in screening.hits):
        return False
    [again] = cases_of(screening, case.language, [account])
    return again.model_copy(update={"delivered": case.delivered, "filer": case.filer}) == case


def _has_newer_data(later: Screening, screening: Screening) -> bool:
    """Whether it read a table otherwise, or could not read one. Finding no file at all is no news."""
    ours = {name: table.delivered for name, table in screening.snapshot.delivered.items()}
    theirs = later.snapshot.delivered.items()
    return any(ours.get(name) != table.delivered for name, table in theirs) or delivery_changes.could_not_read(later)
