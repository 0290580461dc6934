"""The screenings and drafts of each period, as somebody who works through them needs to see them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bythebook.app.actors import Actor
from bythebook.app.casework.sar import clear
from bythebook.app.casework.signatures import signatures
from bythebook.casework.sar import fincen
from bythebook.casework.sar.cases import Case
from bythebook.casework.sar.drafts import Draft
from bythebook.casework.sar.rules import Hit, typology_of
from bythebook.casework.sar.screening import Screening
from bythebook.core import Finding, Period, Text
from bythebook.harness.events import Opened
from bythebook.harness.journal import one_reading
from bythebook.harness.workflows.states import State

_OPEN = (State.AWAITING_SIGNOFF, State.APPROVED)


@dataclass(frozen=True)
class ScreenedPeriod:
    entity: str
    period: Period
    open: int
    """The number of its drafts that are still to be decided or exported."""


@dataclass(frozen=True)
class ListedScreening:
    id: str
    state: State
    opened: Opened
    findings: Sequence[Finding]
    hits: Sequence[Hit]


@dataclass(frozen=True)
class ListedDraft:
    id: str
    state: State
    case: Case
    is_superseded: bool
    """It is open, and the latest screening has found otherwise in its account."""
    reported_in: Sequence[str]
    """The signed reports that have some of an open draft's transactions."""
    has_fincen: bool
    is_theirs: bool
    """Whether the actor can sign it or export it next."""


@dataclass(frozen=True)
class PeriodsWork:
    period: ScreenedPeriod
    screenings: Sequence[ListedScreening]
    drafts: Sequence[ListedDraft]
    latest: str | None
    """The latest screening that did not stop."""
    undrafted: Sequence[Hit]
    rules: Mapping[str, Text]
    """Its hits in accounts that have no draft, and the names of its rules."""


@one_reading()
def overview(actor: Actor, entity: str = "", period: str = "") -> tuple[list[ScreenedPeriod], PeriodsWork | None]:
    """Every period that was screened, newest first, and the work of the one asked for, or else of the last screened."""
    clear(actor, "list")
    screenings = [one for one in Screening.all(actor.project) if not one.request.rehearsal]
    by_period: dict[tuple[str, str], list[Screening]] = defaultdict(list)
    for one in screenings:
        by_period[one.request.entity, str(one.request.period)].append(one)
    periods = {key: _counted(own) for key, own in by_period.items()}
    if not screenings:
        return [], None
    last = screenings[-1].request
    key = (entity, period) if (entity, period) in periods else (last.entity, str(last.period))
    newest_first = sorted(periods.values(), key=lambda one: (one.period.end, one.period.start), reverse=True)
    return newest_first, _work(actor, periods[key], by_period[key])


def _drafts(screenings: Sequence[Screening]) -> list[Draft]:
    found = {draft.id: draft for screening in screenings for draft in Draft.of(screening)}
    return [draft for draft in found.values() if draft.is_finished]


def _counted(screenings: Sequence[Screening]) -> ScreenedPeriod:
    request = screenings[0].request
    return ScreenedPeriod(request.entity, request.period, sum(one.state in _OPEN for one in _drafts(screenings)))


def _work(actor: Actor, period: ScreenedPeriod, screenings: Sequence[Screening]) -> PeriodsWork:
    rows = [
        ListedScreening(one.id, one.state, one.opening, one.findings, one.hits if one.state is State.SCREENED else ())
        for one in reversed(screenings)
    ]
    latest = next((one for one in reversed(screenings) if one.state is State.SCREENED), None)
    if latest is None:
        return PeriodsWork(period, rows, [], None, [], {})
    current = {one.id: one.case.holder.account_id for one in _drafts([latest])}
    undrafted = [hit for hit in latest.hits if hit.account not in current.values()]
    unsettled = {hit.account for hit in undrafted}
    reports = [one for one in Draft.all(actor.project) if one.state in (State.APPROVED, State.RELEASED)]
    drafts = [
        _listed(actor, one, reports, is_current=one.id in current or one.case.holder.account_id in unsettled)
        for one in _drafts(screenings)
    ]
    drafts.sort(key=lambda one: (not one.is_theirs, one.state not in _OPEN))
    rules = {name: typology_of(skill).name for name, skill in latest.rules.items()}
    return PeriodsWork(period, rows, drafts, latest.id, undrafted, rules)


def _listed(actor: Actor, draft: Draft, reports: Sequence[Draft], *, is_current: bool) -> ListedDraft:
    signed = signatures(actor, draft)
    is_open, may_export = signed.state in _OPEN, signed.state is State.APPROVED and bool(actor.reader.duties)
    # A draft that the latest screening did not keep may still be of the same case, in another language.
    is_superseded = is_open and not is_current and draft.is_outdated
    return ListedDraft(
        id=draft.id,
        state=signed.state,
        case=draft.case,
        is_superseded=is_superseded,
        reported_in=[one.draft for one in draft.overlaps(reports)] if is_open else (),
        has_fincen=not fincen.absence(draft.case, draft.offer.in_force),
        is_theirs=signed.is_their_turn or (may_export and not is_superseded),
    )
