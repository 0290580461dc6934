"""Suspicious-activity reports: screening transactions, and drafting, reading and exporting the reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bythebook.app import workflows
from bythebook.app.actors import Actor, Duty
from bythebook.app.casework.signatures import Signatures, signatures
from bythebook.app.filing.runs import Request
from bythebook.app.workflows import Tell, permitted, telling
from bythebook.casework.sar import exporting, fincen
from bythebook.casework.sar.cases import Case
from bythebook.casework.sar.drafts import Draft, ReportManifest
from bythebook.casework.sar.overlaps import Overlap as Overlap
from bythebook.casework.sar.rules import Hit
from bythebook.casework.sar.screening import SCREENINGS, Screening, require_cleared
from bythebook.casework.sar.workflow import DRAFTS, open_screening, write_drafts
from bythebook.core import Finding, Period, Refused, Text, red_lines
from bythebook.filing.masking import FindingsViewer
from bythebook.harness.access import Clearance
from bythebook.harness.approval import Obstacle
from bythebook.harness.workflows.states import State
from bythebook.llm.briefs import Language
from bythebook.pages.narratives import RecordedNarration
from bythebook.pages.terminal import finding_text


@dataclass(frozen=True)
class ScreeningStatus:
    id: str
    state: State
    findings: Sequence[Finding]
    hits: Sequence[Hit]
    logged: Sequence[str]
    """The screening's red lines, as a log that anyone may read can show them."""
    is_repeat: bool = False
    """The request only repeated this screening's, so no new one was made."""


def maker(actor: Actor) -> str:
    """Returns the actor's name, if they may screen. A page asks this before it starts a DAG for them."""
    clear(actor, "screen")
    return actor.acting(Duty.PREPARE)


def screen(actor: Actor, asked: Request, tell: Tell) -> ScreeningStatus:
    """A repeated request finishes, or shows, the earlier screening."""
    screening, is_repeat = open_screening(actor.project, asked, maker(actor))
    screening.advance(telling(tell))
    return _screened(screening, is_repeat=is_repeat)


def status(actor: Actor, id_: str) -> ScreeningStatus:
    clear(actor, id_)
    return _screened(permitted(actor, SCREENINGS, id_))


def clear(actor: Actor, what: str) -> None:
    """Everything about a report names its subject, so each use case first asks for the form and the data classes."""
    if not actor.is_scheduler:
        require_cleared(actor.reader, f"sar {what}")


def _screened(screening: Screening, *, is_repeat: bool = False) -> ScreeningStatus:
    state, findings = screening.state, screening.findings
    hits = screening.hits if state in (State.SCREENED, State.REHEARSED) else ()
    lines = (
        red_lines(FindingsViewer(screening, Clearance.anyone(screening.project)).findings)
        if red_lines(findings)
        else ()
    )
    return ScreeningStatus(screening.id, state, findings, hits, list(map(finding_text, lines)), is_repeat)


@dataclass(frozen=True)
class DraftSummary:
    id: str
    state: State
    case: Case
    screening: str
    """The screening that it was drafted from. A later one may have kept it."""


@dataclass(frozen=True)
class DraftDetail:
    summary: DraftSummary
    digest: str
    offer: RecordedNarration
    obstacles: Sequence[Obstacle]
    overlaps: Sequence[Overlap]
    no_fincen: Text | None
    """Why its export has no FinCEN XML, if it has none."""
    signatures: Signatures
    latest_screening: str
    """The period's latest, from which the account would be drafted again."""


@dataclass(frozen=True)
class ScreeningSummary:
    id: str
    period: Period
    state: State
    findings: Sequence[Finding]
    drafts: Sequence[DraftSummary]


@dataclass(frozen=True)
class UndecidedDrafts:
    entity: str
    period: Period
    drafts: Sequence[str]


def draft(actor: Actor, screening_id: str, language: Language, accounts: Sequence[str] = ()) -> list[DraftSummary]:
    """Drafts a report on each of those accounts, or on all with a hit. A DAG drafts as whoever screened."""
    clear(actor, "draft")
    screening = workflows.permitted(actor, SCREENINGS, screening_id)
    maker = screening.maker if actor.is_scheduler else actor.acting(Duty.PREPARE)
    return list(map(_summary, write_drafts(screening, maker, language, accounts)))


def listed(actor: Actor) -> list[ScreeningSummary]:
    """The screenings, oldest first, each with its drafts."""
    clear(actor, "list")
    return [
        ScreeningSummary(
            id=one.id,
            period=one.request.period,
            state=one.state,
            findings=one.findings,
            drafts=list(map(_summary, Draft.of(one))),
        )
        for one in Screening.all(actor.project)
    ]


def detail(actor: Actor, id_: str) -> DraftDetail:
    found = _find(actor, id_)
    screened = [one.id for one in found.screening.of_same_period() if one.state is State.SCREENED]
    return DraftDetail(
        summary=_summary(found),
        digest=found.digest_to_sign,
        offer=found.offer,
        obstacles=found.open_obstacles(),
        overlaps=found.overlaps(),
        no_fincen=fincen.absence(found.case, found.offer.in_force),
        signatures=signatures(actor, found),
        latest_screening=screened[-1],
    )


def page(actor: Actor, id_: str) -> str:
    return exporting.page(_find(actor, id_))


def accept(actor: Actor, id_: str, shown: str | None = None) -> None:
    """Takes the model's text in place of the template's."""
    _find(actor, id_).accept(actor.acting(), shown)


def explain(actor: Actor, id_: str, text: str, shown: Sequence[str] | None = None) -> None:
    """Records why the draft is filed although signed reports have its transactions. `shown` are those on the page."""
    _find(actor, id_).explain(actor.acting(), text, shown)


def summary(actor: Actor, id_: str) -> DraftSummary:
    return _summary(_find(actor, id_))


def is_last_decided(actor: Actor, id_: str) -> bool:
    """Whether some screening that has this draft has none left that awaits a decision."""
    screenings = _find(actor, id_).screening.of_same_period()
    held = ({one.id: one.state for one in Draft.of(screening)} for screening in screenings)
    return any(id_ in states and State.AWAITING_SIGNOFF not in states.values() for states in held)


def export(actor: Actor, id_: str, out: Path) -> tuple[Path, ReportManifest]:
    """Releases a signed report into a folder under `out`, and also returns its manifest."""
    draft, folder = _find(actor, id_), workflows.release(actor, id_, out)
    assert draft.manifest
    return folder, draft.manifest


def fincen_batch(actor: Actor, ids: Sequence[str]) -> bytes:
    """Makes one FinCEN batch of reports that have each been exported."""
    return exporting.batch([_find(actor, id_) for id_ in ids])


def undecided(actor: Actor, screening_id: str) -> UndecidedDrafts:
    """A screening's drafts that are neither signed nor rejected. Each account with a hit must have one."""
    screening = workflows.permitted(actor, SCREENINGS, screening_id)
    drafts = Draft.of(screening)
    if undrafted := {hit.account for hit in screening.hits} - {one.case.holder.account_id for one in drafts}:
        raise Refused("{count} accounts of {screening} have no draft.", count=len(undrafted), screening=screening.id)
    waiting = [one.id for one in drafts if one.state in (State.RUNNING, State.AWAITING_SIGNOFF)]
    return UndecidedDrafts(screening.request.entity, screening.request.period, waiting)


def export_all(actor: Actor, screening_id: str, out: str) -> list[Path]:
    """Audits a screening and its drafts, all of which must be decided, and exports those that are signed."""
    if waiting := undecided(actor, screening_id).drafts:
        raise Refused("Not yet signed or rejected: {waiting}.", waiting=" ".join(waiting))
    screening = workflows.permitted(actor, SCREENINGS, screening_id)
    drafts = Draft.of(screening)
    for id_ in (screening.id, *(one.id for one in drafts)):
        workflows.audit(actor, id_).require_clean()
    return [workflows.release(actor, one.id, out) for one in drafts if one.state is not State.REJECTED]


def lacking_fincen(actor: Actor, screening_id: str) -> list[str]:
    """The screening's exported reports that have no FinCEN XML."""
    drafts = Draft.of(workflows.permitted(actor, SCREENINGS, screening_id))
    return [one.id for one in drafts if one.manifest and one.manifest.fincen_lacks]


def _find(actor: Actor, id_: str) -> Draft:
    """The refusal comes before the search, or it would tell which ids are of drafts."""
    clear(actor, id_)
    return workflows.permitted(actor, DRAFTS, id_)


def _summary(one: Draft) -> DraftSummary:
    return DraftSummary(one.id, one.state, one.case, one.screening_id)
