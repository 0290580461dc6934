"""Suspicious-activity reports: drafting, reading, signing, exporting and auditing them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.app.casework import screenings
from bythebook.casework.sar import audit as auditing
from bythebook.casework.sar import exporting
from bythebook.casework.sar.cases import Case
from bythebook.casework.sar.drafts import Draft, write_drafts
from bythebook.casework.sar.screening import Screening
from bythebook.core.errors import Refused
from bythebook.core.finding import Finding
from bythebook.core.period import Period
from bythebook.filing.states import State
from bythebook.harness.approval import Obstacle
from bythebook.harness.audit import Audit, on_record
from bythebook.harness.journal import attempt
from bythebook.harness.releasing import stage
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
class DraftDecision:
    summary: DraftSummary
    digest: str
    by: str
    waiting: str
    """Who is next to sign, as a sentence."""
    is_last: bool
    """No other draft of its screening awaits a decision."""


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
    screening = screenings.find(actor, screening_id)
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
            drafts=list(map(_summary, Draft.all(actor.project, one.id))),
        )
        for one in (found[-latest:] if latest else found)
    ]


def detail(actor: Actor, id_: str) -> DraftDetail:
    found = _find(actor, id_)
    return DraftDetail(_summary(found), found.digest, found.offer, list(found.obstacles()))


def page(actor: Actor, id_: str, host: Host | None = None) -> str:
    return exporting.page(_find(actor, id_), host)


def accept(actor: Actor, id_: str, shown: str | None = None) -> DraftDecision:
    """Takes the model's text in place of the template's."""
    found, name = _find(actor, id_), actor.acting()
    found.accept(name, shown)
    return _decided(found, name)


def approve(actor: Actor, id_: str, shown: str | None = None, comment: str = "") -> DraftDecision:
    found, name = _find(actor, id_), actor.acting(Duty.APPROVE)
    found.approve(name, comment, shown)
    return _decided(found, name)


def reject(actor: Actor, id_: str, comment: str) -> DraftDecision:
    found, name = _find(actor, id_), actor.acting(Duty.APPROVE)
    found.reject(name, comment)
    return _decided(found, name)


def export(actor: Actor, id_: str, out: Path) -> tuple[Path, exporting.Exported]:
    """Writes a signed report into a folder under `out`. It leaves only if its record is whole and lawful."""
    found, name = _find(actor, id_), actor.acting()
    if found.state is State.APPROVED and not auditing.audit(found).is_clean:
        with attempt(found.journal, name, "export"):
            raise _failed(found.id)
    return exporting.export(found, out, name)


def release(actor: Actor, id_: str) -> None:
    """Exports a signed report into the store alone, from where `files` gives it."""
    with actor.project.store.files.scratch() as scratch:
        export(actor, id_, scratch)


def files(actor: Actor, id_: str) -> dict[str, bytes]:
    """Those of an exported report, with its manifest and seal, by name."""
    found = _find(actor, id_)
    manifest = exporting.manifest_of(found)
    with actor.project.store.files.scratch() as scratch:
        staged = stage(found.journal, manifest, manifest.files, scratch)
        return {path.name: path.read_bytes() for path in sorted(staged.iterdir())}


def fincen_batch(actor: Actor, ids: Sequence[str]) -> bytes:
    """Of reports that have each been exported."""
    return exporting.batch([_find(actor, id_) for id_ in ids])


def undecided(actor: Actor, screening_id: str) -> Undecided:
    """A screening's drafts that are neither signed nor rejected. Each account with a hit must have one."""
    screening = screenings.find(actor, screening_id)
    drafts = Draft.all(actor.project, screening.id)
    if undrafted := {hit.account for hit in screening.hits} - {one.case.holder.account_id for one in drafts}:
        raise Refused("{count} accounts of {screening} have no draft.", count=len(undrafted), screening=screening.id)
    waiting = [one.id for one in drafts if one.state in (State.RUNNING, State.AWAITING_SIGNOFF)]
    return Undecided(screening.request.entity, screening.request.period, waiting)


def export_all(actor: Actor, screening_id: str, out: Path) -> list[Path]:
    """Audits a screening and its drafts, all of which must be decided, and exports those that are signed."""
    if waiting := undecided(actor, screening_id).drafts:
        raise Refused("Not yet signed or rejected: {waiting}.", waiting=" ".join(waiting))
    screening = screenings.find(actor, screening_id)
    drafts = Draft.all(actor.project, screening.id)
    for id_ in (screening.id, *(one.id for one in drafts)):
        if not audit(actor, id_).is_clean:
            raise _failed(id_)
    return [export(actor, one.id, out)[0] for one in drafts if one.state is not State.REJECTED]


def audit(actor: Actor, id_: str, folder: Path | None = None) -> Audit:
    """Of a screening or a draft. `folder` is an exported report, to hold against its record."""
    return on_record(actor.project.store, auditing.audit(_either(actor, id_), folder), actor.witness())


def replay(actor: Actor, id_: str) -> list[str]:
    """What comes out otherwise when a screening or a draft is made again."""
    return auditing.replay(_either(actor, id_))


def is_screening(id_: str) -> bool:
    return id_.startswith("s-")


def _find(actor: Actor, id_: str) -> Draft:
    screenings.clear(actor, id_)
    return Draft.find(actor.project, id_)


def _either(actor: Actor, id_: str) -> Screening | Draft:
    return screenings.find(actor, id_) if is_screening(id_) else _find(actor, id_)


def _failed(id_: str) -> Refused:
    return Refused("{id} fails its audit. See `bythebook sar audit {id}`.", id=id_)


def _summary(one: Draft) -> DraftSummary:
    return DraftSummary(one.id, one.state, one.case)


def _decided(one: Draft, name: str) -> DraftDecision:
    is_last = all(other.state is not State.AWAITING_SIGNOFF for other in Draft.all(one.project, one.screening.id))
    return DraftDecision(_summary(one), one.digest, name, one.signoff.waiting, is_last)
