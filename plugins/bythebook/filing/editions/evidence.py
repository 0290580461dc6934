"""All that an examiner needs to audit and replay an edition on another machine, and that examination."""

import tempfile
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Literal

import yaml
from pydantic import Field

from bythebook.core import Refused, Sha256, Stored, listed, tr
from bythebook.filing.audit import FilingAuditor
from bythebook.filing.editions.edition import add_edition, editions_by
from bythebook.filing.run import Run
from bythebook.filing.run_records import KIND
from bythebook.filing.workflow import FILING
from bythebook.harness.events import Released
from bythebook.harness.journal import Journal
from bythebook.harness.logbook import LOGBOOK, Logbook
from bythebook.harness.losses import Losses
from bythebook.harness.proposals import PROPOSAL, Proposals
from bythebook.harness.seals import Seal, seals_in
from bythebook.harness.skills.parcels import JournalCopy
from bythebook.harness.skills.registry import LOCK, Lock
from bythebook.harness.workflows.audit import Audit, AuditorsCopies
from bythebook.harness.workflows.workflow import Progress
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.project import SETTINGS, Project
from bythebook.store import archives
from bythebook.store.private import own_folder
from bythebook.store.store import Store


class EvidenceIndex(Stored):
    evidence: Literal["edition"]
    mode: Literal["test", "production"]
    entity: Entity
    run: JournalCopy
    proposals: tuple[JournalCopy, ...]
    logbooks: tuple[JournalCopy, ...]
    """The logbooks in which people registered their keys."""
    lock: dict[str, Sha256]
    seals: tuple[Seal, ...]
    superseded: dict[str, int] = Field(default_factory=dict)
    """By form, the later edition that stood in this one's place when it was packed."""


def write_evidence(run: Run, path: Path) -> EvidenceIndex:
    if not run.journal.has(Released):
        raise Refused("{run} has released no edition.", run=run.id)
    project, plan = run.project, run.plan
    evidence = EvidenceIndex(
        evidence="edition",
        mode="test" if plan.is_test else "production",
        entity=plan.entity,
        run=JournalCopy.of(run.journal),
        proposals=tuple(JournalCopy.of(Proposals(project.store, None).find(id_).journal) for id_ in run.rests_on),
        logbooks=tuple(map(JournalCopy.of, Logbook.KEYS.journals(project.store))),
        lock=Lock.load(project.root).skills,
        seals=tuple(dict.fromkeys((*seals_in(run.journal), *Losses(project).copies(run.journal)))),
        superseded={one.form: one.superseded_by for one in editions_by(run) if one.superseded_by},
    )
    lines = (line for journal in (evidence.run, *evidence.proposals) for line in journal.lines)
    archives.pack(path, evidence, run.files, archives.named_in(lines, run.files))
    return evidence


def unpack_evidence(path: Path, root: Path) -> tuple[Run, EvidenceIndex]:
    """Makes a project of it in a new folder. That trusts no key: the examiner brings their own copy."""
    try:
        root.mkdir(0o700, parents=True)
        own_folder(root)
    except OSError as error:
        raise Refused("{root} cannot be made: {strerror}.", root=root, strerror=error.strerror) from None
    store = Store.local(root / ".bythebook")
    evidence = archives.unpack(path, EvidenceIndex, store.files)
    entity = evidence.entity.model_dump(mode="json", include={"id", "name", "scope"})
    settings = {"format": 1, "mode": evidence.mode, "rounding": "half_up", "entities": [entity]}
    (root / SETTINGS).write_text(yaml.safe_dump(settings, allow_unicode=True), "utf-8")
    (root / LOCK).parent.mkdir()
    (root / LOCK).write_text(yaml.safe_dump({"format": 1, "skills": evidence.lock}), "utf-8")
    for kind, journals in ((KIND, [evidence.run]), (PROPOSAL, evidence.proposals), (LOGBOOK, evidence.logbooks)):
        for copied in journals:
            Journal(store, kind, copied.number).restore(copied.subject, copied.lines)
    project = Project.find(root)
    run = Run(project, Journal(project.store, KIND, evidence.run.number))
    if manifest := run.manifest:
        for edition in manifest.editions:
            add_edition(run, edition.form, edition.number)
    return run, evidence


def examine(path: Path, keys: Collection[str], sent: Path | None, into: Path | None, progress: Progress) -> Audit:
    """`sent` is the released folder. The evidence is kept as a project in `into`, if that is given."""
    with tempfile.TemporaryDirectory() as scratch:
        run, evidence = unpack_evidence(path, into or Path(scratch, "evidence"))
        found = FilingAuditor(run, AuditorsCopies(evidence.seals, sent, keys, evidence.superseded)).audit()
        # A replay executes the archive's own SQL, so it waits until a trusted key has vouched for that.
        if not found.is_clean:
            return found
        parts = FILING.replayed(run, progress).differing
        differing = [tr("it differs in {parts}", parts=listed(parts))] if parts else []
        return replace(found, objections={**found.objections, "replay": differing})
