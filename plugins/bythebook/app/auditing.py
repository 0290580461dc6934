"""Verifying the record, here or on an examiner's own machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bythebook.app.actors import Actor
from bythebook.app.filing.runs import Tell, viewer_of
from bythebook.filing import audit as auditing
from bythebook.filing.editions import examination
from bythebook.filing.editions.evidence import write_evidence
from bythebook.filing.run import Run
from bythebook.filing.run_records import KIND
from bythebook.harness.audit import Audit as Audit
from bythebook.harness.journal import Entry, Journal, kind_of
from bythebook.harness.logbook import Logbook as Logbook
from bythebook.harness.seals import KEY_VARIABLE as KEY_VARIABLE
from bythebook.harness.seals import Seal, Seals
from bythebook.pages.terminal import step_text


@dataclass(frozen=True)
class JournalListing:
    id: str
    head: str
    entries: Sequence[Entry]


def audit(actor: Actor, run_id: str, edition: Path | None = None, keys: Sequence[str] | None = None) -> Audit:
    """`edition` is a released folder to hold the run against, and `keys` are trusted in place of the project's."""
    run = Run.find(actor.project, run_id)
    return auditing.audit_on_record(run, actor.witness(), auditing.AuditorsCopies(folder=edition, keys=keys))


def evidence(actor: Actor, run_id: str, out: Path) -> list[str]:
    """Packs an edition with its records and its data. Returns the keys that sealed it."""
    viewer = viewer_of(actor, run_id)
    viewer.require_everything("evidence")
    return sorted({seal.key for seal in write_evidence(viewer.run, out).seals})


def verify(file: Path, keys: Sequence[str], edition: Path | None, into: Path | None, tell: Tell) -> Audit:
    """Audits and replays an edition from its evidence alone. It needs no project, and so no actor."""
    return examination.verify(file, keys, edition, into, lambda entry: tell(step_text(entry)))


def new_seal_key(actor: Actor, file: Path) -> str:
    """Returns the public key, which the project trusts from now on."""
    return Seals(actor.project).new_key(file)


def seal(actor: Actor, run_id: str) -> Seal:
    return auditing.seal_late(Run.find(actor.project, run_id))


def journal(actor: Actor, id_: str) -> JournalListing:
    """Verifies the hash chain of anything that has an id."""
    found = Journal.find(actor.project.store, kind_of(id_, KIND), id_)
    actor.require_all_forms(f"journal {found.run}")
    entries = found.entries()
    return JournalListing(found.run, found.head(), entries)


def logbook(actor: Actor, book: Logbook) -> list[Entry]:
    return book.entries(actor.project.store)
