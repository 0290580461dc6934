"""Verifying the record, here or on an examiner's own machine."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bythebook.app.actors import Actor
from bythebook.app.filing.runs import viewer_of
from bythebook.app.workflows import Tell, telling
from bythebook.core import Refused
from bythebook.filing.editions.evidence import examine, write_evidence
from bythebook.harness.entry import Entry
from bythebook.harness.journal import Journal
from bythebook.harness.logbook import Logbook as Logbook
from bythebook.harness.seals import KEY_VARIABLE as KEY_VARIABLE, Seals
from bythebook.harness.workflows.audit import Audit
from bythebook.harness.workflows.workflow import workflow_of
from bythebook.intake.files.listing import some


@dataclass(frozen=True)
class JournalListing:
    id: str
    head: str
    entries: Sequence[Entry]


def evidence(
    actor: Actor, run_id: str, out: Path, *, with_other_branches: bool = False, with_whole_archives: bool = False
) -> list[str]:
    """Packs an edition with its records and its data. Returns the keys that sealed it."""
    viewer = viewer_of(actor, run_id)
    viewer.require_everything("evidence")
    # A replay needs the files as they were delivered, so the other branches' rows cannot be cut out of them.
    if viewer.run.snapshot.branches and not with_other_branches:
        raise Refused(
            "The evidence of {run} would hold the whole delivery, with other branches' customers. If the examiner may "
            "see them, add --with-other-branches.",
            run=run_id,
        )
    if not with_whole_archives and (others := viewer.run.snapshot.packed_beside(viewer.run.files)):
        raise Refused(
            "The evidence of {run} would hold the delivered archive, with files that the run did not read: {files}. If "
            "the examiner may see them, add --with-whole-archives.",
            run=run_id,
            files=some(others),
        )
    return sorted({seal.key for seal in write_evidence(viewer.run, out).seals})


def verify(file: Path, keys: Sequence[str], edition: Path | None, into: Path | None, tell: Tell) -> Audit:
    """Audits and replays an edition from its evidence alone. It needs no project, and so no actor."""
    return examine(file, keys, edition, into, telling(tell))


def new_seal_key(actor: Actor, file: Path) -> str:
    """Returns the public key, which the project trusts from now on."""
    return Seals(actor.project).new_key(file)


def journal(actor: Actor, id_: str) -> JournalListing:
    """Verifies the hash chain of anything that has an id."""
    store = actor.project.store
    found = Journal.stored_as(store, id_) or Journal.find(store, workflow_of(store, id_).run.kind, id_)
    actor.require_all_forms(f"journal {found.run}")
    entries = found.entries()
    return JournalListing(found.run, found.head(), entries)


def logbook(actor: Actor, book: Logbook) -> list[Entry]:
    return book.entries(actor.project.store)
