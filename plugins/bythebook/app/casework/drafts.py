"""Suspicious-activity reports: drafting, reading and exporting them. `workflows` signs and audits them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bythebook.app import workflows
from bythebook.app.actors import Actor, Duty
from bythebook.app.casework import screenings
from bythebook.casework.sar import exporting
from bythebook.casework.sar.cases import Case
from bythebook.casework.sar.drafts import Draft, Exported
from bythebook.casework.sar.screening import SCREENINGS, Screening
from bythebook.casework.sar.workflow import DRAFTS, write_drafts
from bythebook.core.errors import Refused
from bythebook.core.finding import Finding
from bythebook.core.period import Period
from bythebook.filing.states import State
from bythebook.harness.approval import Obstacle
from bythebook.llm.briefs import Language
from bythebook.pages.host import Host
from bythebook.pages.narratives import Offer


@dataclass(frozen=True)
class DraftSummary:
    id: str
    state: State
    case: Case


@dataclass(frozen=True)
class DraftDetail:
    summary: DraftSummary
    digest: str
    offer: Offer
    obstacles: Sequence[Obstacle]


@dataclass(frozen=True)
class ScreeningSummary:
    id: str
    period: Period
    state: State
    findings: Sequence[Finding]
    drafts: Sequence[DraftSummary]


@dataclass(frozen=True)
class Undecided:
    entity: str
    period: Period
    drafts: Sequence[str]


def draft(actor: Actor, screening_id: str, language: Language, accounts: Sequence[str] = ()) -> list[DraftSummary]:
    """One report on each of those accounts, or on all with a hit. A DAG drafts in the name of whoever screened."""
    screening = workflows.permitted(actor, SCREENINGS, screening_id)
    maker = screening.maker if actor.is_scheduler else actor.acting(Duty.PREPARE)
    return list(map(_summary, write_drafts(screening, maker, language, accounts)))


def listed(actor: Actor, latest: int | None = None) -> list[ScreeningSummary]:
    """The screenings, oldest first, each with its drafts."""
    screenings.clear(actor, "list")
    found = Screening.all(actor.project)
    return [
        ScreeningSummary(
            id=one.id,
            period=one.request.period,
            state=one.state,
            findings=one.findings,
            drafts=list(map(_summary, Draft.of(one))),
        )
        for one in (found[-latest:] if latest else found)
    ]


def detail(actor: Actor, id_: str) -> DraftDetail:
    found = _find(actor, id_)
    return DraftDetail(_summary(found), found.digest, found.offer, found.open_obstacles())


def page(actor: Actor, id_: str, host: Host | None = None) -> str:
    return exporting.page(_find(actor, id_), host)


def accept(actor: Actor, id_: str, shown: str | None = None) -> None:
    """Takes the model's text in place of the template's."""
    _find(actor, id_).accept(actor.acting(), shown)


def summary(actor: Actor, id_: str) -> DraftSummary:
    return _summary(_find(actor, id_))


def is_last_decided(actor: Actor, id_: str) -> bool:
    """Whether no draft of this one's screening awaits a decision."""
    return all(one.state is not State.AWAITING_SIGNOFF for one in Draft.of(_find(actor, id_).screening))


def export(actor: Actor, id_: str, out: Path) -> tuple[Path, Exported]:
    """Releases a signed report into a folder under `out`, and also returns its manifest."""
    draft, folder = _find(actor, id_), workflows.release(actor, id_, out)
    assert draft.manifest
    return folder, draft.manifest


def fincen_batch(actor: Actor, ids: Sequence[str]) -> bytes:
    """Of reports that have each been exported."""
    return exporting.batch([_find(actor, id_) for id_ in ids])


def undecided(actor: Actor, screening_id: str) -> Undecided:
    """A screening's drafts that are neither signed nor rejected. Each account with a hit must have one."""
    screening = workflows.permitted(actor, SCREENINGS, screening_id)
    drafts = Draft.of(screening)
    if undrafted := {hit.account for hit in screening.hits} - {one.case.holder.account_id for one in drafts}:
        raise Refused("{count} accounts of {screening} have no draft.", count=len(undrafted), screening=screening.id)
    waiting = [one.id for one in drafts if one.state in (State.RUNNING, State.AWAITING_SIGNOFF)]
    return Undecided(screening.request.entity, screening.request.period, waiting)


def export_all(actor: Actor, screening_id: str, out: Path) -> list[Path]:
    """Audits a screening and its drafts, all of which must be decided, and exports those that are signed."""
    if waiting := undecided(actor, screening_id).drafts:
        raise Refused("Not yet signed or rejected: {waiting}.", waiting=" ".join(waiting))
    screening = workflows.permitted(actor, SCREENINGS, screening_id)
    drafts = Draft.of(screening)
    for id_ in (screening.id, *(one.id for one in drafts)):
        workflows.audit(actor, id_).require_clean()
    return [workflows.release(actor, one.id, out) for one in drafts if one.state is not State.REJECTED]


def _find(actor: Actor, id_: str) -> Draft:
    return workflows.permitted(actor, DRAFTS, id_)


def _summary(one: Draft) -> DraftSummary:
    return DraftSummary(one.id, one.state, one.case)
