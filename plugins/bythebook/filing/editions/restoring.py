"""The way forward when the records have been restored from a backup that is older than the seals."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from bythebook.core import Refused, listed, tr
from bythebook.filing.editions.edition import lost_edition
from bythebook.filing.editions.manifest import EditionManifest
from bythebook.filing.run_records import KIND
from bythebook.harness.journal import Journal, words
from bythebook.harness.losses import Losses
from bythebook.harness.seals import SEAL, Seal, seals_in
from bythebook.harness.workflows.releasing import MANIFEST
from bythebook.harness.workflows.workflow import workflow_of
from bythebook.rulebook.project import Project
from bythebook.store.durable import reading


@dataclass(frozen=True)
class DeclaredLoss:
    run: str
    editions: tuple[str, ...]
    """Those that had been sent, and whose numbers are now taken."""
    still_lost: tuple[str, ...]
    """The other runs whose loss must be declared before anything is released."""


def declare_lost(
    project: Project, id_: str, folder: Path | None, reason: str, actor: str, *, unsent: bool
) -> DeclaredLoss:
    """`folder` is what the run released. A lost release needs that, or else the word that it was never sent."""
    losses, reason = Losses(project), words(reason)
    with project.store.transaction():
        undeclared = losses.undeclared()
        lost = [seal for seal in undeclared if seal.subject == id_]
        others = tuple(dict.fromkeys(seal.subject for seal in undeclared if seal.subject != id_))
        if not lost:
            hint = tr(" They do for {others}.", others=listed(others)) if others else ""
            raise Refused("The records lack nothing that was sealed for {id}.{hint}", id=id_, hint=hint)
        if folder and unsent:
            raise Refused("Give the folder with --edition, or say with --unsent that it was never sent; not both.")
        kind = workflow_of(project.store, id_).run.kind
        is_filing = kind == KIND
        if folder and not is_filing:
            raise Refused("{id} has no numbered editions, so --edition is not needed.", id=id_)
        if is_filing and not (folder or unsent or _has_lost_only_marks(project, lost[0])):
            raise Refused(
                "Give the folder that {id} released with --edition DIR, so that its editions keep their numbers. If "
                "nothing of it ever reached the regulator, say so with --unsent.",
                id=id_,
            )
        manifest = _manifest_in(folder, lost) if folder else None
        editions = manifest.editions if manifest else ()
        sent = {
            lost_edition(manifest.entity, one.form, one.period, is_test=manifest.test_project): str(one.number)
            for one in editions
            if manifest
        }
        losses.declare(kind, lost, sent, reason, actor)
    return DeclaredLoss(id_, tuple(f"{one.form} {one.period}, edition {one.number}" for one in editions), others)


def _has_lost_only_marks(project: Project, first: Seal) -> bool:
    """The records hold the run's release if they hold a seal of it that is older than the first lost one."""
    journals = (journal for journal in Journal.all(project.store, KIND) if journal.run == first.subject)
    return any(seal.at < first.at for journal in journals for seal in seals_in(journal))


def _manifest_in(folder: Path, lost: list[Seal]) -> EditionManifest:
    with reading(folder):
        if Seal.parse((folder / SEAL).read_bytes(), SEAL) not in lost:
            raise Refused("its seal is not one that the records have lost for {subject}", subject=lost[0].subject)
        try:
            manifest = EditionManifest.model_validate_json((folder / MANIFEST).read_bytes())
        except ValidationError:
            raise Refused("its {manifest} cannot be read", manifest=MANIFEST) from None
        if manifest.run != lost[0].subject:
            raise Refused("its {manifest} is of {run}", manifest=MANIFEST, run=manifest.run)
    return manifest
