"""What has happened since a report was drafted that it knows nothing of: in screenings, the rules or the delivery."""

from collections.abc import Iterator

from bythebook.casework.sar.cases import Case, cases_of
from bythebook.casework.sar.filer import Filer
from bythebook.casework.sar.screening import COURSE, Screening
from bythebook.core.errors import Refused, Unavailable
from bythebook.core.record import Text
from bythebook.filing.records import Request
from bythebook.filing.signing.staleness import STALE, UNREACHABLE
from bythebook.filing.states import State, Step
from bythebook.filing.tables import delivery_changes
from bythebook.harness.approval import Obstacle
from bythebook.rulebook.project import Project

_NO_PART_OF_THE_RESULT = {"budget", "software"}
"""The fields of a plan that may change under a screening."""


def staleness(screening: Screening, case: Case) -> Iterator[Obstacle]:
    """The latest screening of the period vouches for a case, as long as it gives the very same evidence."""
    later = [
        one for one in of_period(screening.project, screening.request) if one.journal.number > screening.journal.number
    ]
    latest = next((one for one in reversed(later) if one.state is State.SCREENED), screening)
    if latest is not screening and not _gives(latest, case):
        yield _stale(
            f"{latest.id} 此后对该账户得出了不同的结果。请退回本草稿，改用 {latest.id} 起草。",
            f"{latest.id} has since found otherwise in this account. Reject this draft, and draft from {latest.id}.",
        )
        return
    for one in later:
        if one.journal.number > latest.journal.number and _has_newer_data(one, latest):
            yield _stale(
                f"{one.id} 此后收到了新的数据，但未筛查完。请更正数据后重新筛查。",
                f"{one.id}, which is {one.state}, has since been given other data. Mend that, and screen again.",
            )
    if case.filer != Filer.load(screening.project.root):
        yield _stale(
            "起草之后，报送机构的信息有改动。请退回本草稿，并重新起草。",
            "The filer's details have changed since. Reject this draft, and draft the account again.",
        )
    if not has_same_plan(latest):
        yield _stale(
            f"{latest.id} 之后，筛查规则或设置有改动。请重新筛查。",
            f"The rules or settings have changed since {latest.id}. Screen again.",
        )
    yield from _in_delivery(latest)


def of_period(project: Project, request: Request) -> list[Screening]:
    """The entity's screenings of just that period, oldest first. Rehearsals are not among them."""
    closing = Screening.closing(project, request.entity, request.period)
    return [one for one in closing if one.request.period == request.period]


def has_same_plan(screening: Screening) -> bool:
    """Whether it would be planned now as it was then."""
    try:
        now = COURSE[Step.PLAN](screening).record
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


def _in_delivery(screening: Screening) -> Iterator[Obstacle]:
    try:
        delivery_changes.require_unchanged(screening)
    except Unavailable as outage:
        yield Obstacle(UNREACHABLE, Text(zh=f"无法确认数据未变：{outage}", en=str(outage)), can_be_cleared=True)
    except Refused as refusal:
        yield _stale(f"{screening.id} 读取之后数据有变，请重新筛查：{refusal}", str(refusal))


def _stale(zh: str, en: str) -> Obstacle:
    return Obstacle(STALE, Text(zh=zh, en=en))
