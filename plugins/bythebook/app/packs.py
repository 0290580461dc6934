"""The project's pack: what is newer, what the institution has edited, and taking a newer release."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path

from pydantic import Field

from bythebook.app.actors import Actor, Duty
from bythebook.app.workflows import Tell
from bythebook.compute.forms import COMPUTE
from bythebook.core import Record, Refused, Text, listed, tr
from bythebook.filing.run import Run
from bythebook.filing.skills.movements import PastPeriod as PastPeriod, forms_filed, past_periods
from bythebook.harness.logbook import refusals_journalled
from bythebook.harness.packs import workspace, writing
from bythebook.harness.packs.upgrade import Upgrade, require_successor
from bythebook.harness.packs.versions import NewVersions
from bythebook.harness.packs.workspace import MergeFolder
from bythebook.harness.skills.bump_trial import one_version_each
from bythebook.harness.skills.cases import CaseRunner, load_cases
from bythebook.harness.skills.kinds import skill_kinds
from bythebook.harness.skills.promotion import PeriodTrial
from bythebook.harness.workflows.states import State
from bythebook.rulebook import template
from bythebook.rulebook.packs.files import Tree, cleaned, read_tree
from bythebook.rulebook.packs.manifest import MANIFEST, ChangelogEntry as ChangelogEntry
from bythebook.rulebook.packs.release import (
    PACK_LOCK,
    PENDING,
    SKILLS_LOCK,
    PackRelease,
    merged_files,
    require_finished,
)
from bythebook.rulebook.packs.tree_merge import conflicts_in
from bythebook.rulebook.project import Project


class OwnEdits(Record):
    changed: tuple[str, ...]
    added: tuple[str, ...]
    deleted: tuple[str, ...]


class PackStatus(Record):
    name: str
    version: str
    source: str
    available: str
    """The version that the source has now."""
    newer: tuple[ChangelogEntry, ...]
    edits: OwnEdits
    merge_folder: Path | None
    """An upgrade waits for people to mend its merge here."""


class UpgradeState(StrEnum):
    UP_TO_DATE = "up_to_date"
    UPGRADED = "upgraded"
    READY = "ready"
    """A dry run has gone through."""
    BLOCKED = "blocked"


class UpgradeReport(Record):
    state: UpgradeState
    name: str
    before: str
    version: str
    source: str
    changelog: tuple[ChangelogEntry, ...] = ()
    merged: tuple[str, ...] = ()
    """Both the institution and the pack had changed these files."""
    conflicts: tuple[str, ...] = ()
    problem: Text | None = None
    merge_folder: Path | None = None
    taken: tuple[str, ...] = ()
    raised: tuple[str, ...] = ()
    """The first are the pack's own versions of skills. These were frozen here, with the institution's edits."""
    failing_cases: tuple[Text, ...] = ()
    periods: tuple[PastPeriod, ...] = ()
    casework: tuple[PeriodTrial, ...] = ()
    notes: tuple[Text, ...] = ()
    backup: Path | None = None
    needs_promotion: bool = Field(default=False, exclude=True)


def status(actor: Actor, source: str | None = None) -> PackStatus:
    """It shows no figure, so anybody may ask."""
    root = _root(actor.project)
    require_finished(root)
    base, folder = PackRelease.taken_by(root), MergeFolder(root)
    new = template.fetch(source or folder.source or base.source)
    require_successor(base, new)
    own = merged_files(cleaned(read_tree(root)))
    shipped = base.files.keys() - {MANIFEST, SKILLS_LOCK}
    return PackStatus(
        name=base.manifest.name,
        version=base.manifest.version,
        source=new.source,
        available=new.manifest.version,
        newer=tuple(new.manifest.since(base.manifest.version)),
        edits=OwnEdits(
            changed=tuple(sorted(name for name in shipped & own.keys() if own[name] != base.files[name])),
            added=tuple(sorted(own.keys() - shipped - {MANIFEST, SKILLS_LOCK})),
            deleted=tuple(sorted(shipped - own.keys())),
        ),
        merge_folder=folder.path if folder.source else None,
    )


def upgrade(actor: Actor, source: str | None, tell: Tell, *, dry_run: bool = False) -> UpgradeReport:
    """An upgrade may change any form and shows its past figures, so it takes what promoting does."""
    project, root = actor.project, _root(actor.project)
    name = actor.acting(Duty.PREPARE)
    actor.require_all_forms("pack upgrade")
    with refusals_journalled(project, name, "pack upgrade"):
        if (root / PENDING).exists() and not (dry_run or source):
            return _finished(project, name)
        require_finished(root)
        base, folder = PackRelease.taken_by(root), MergeFolder(root)
        new = template.fetch(source or folder.source or base.source)
        require_successor(base, new)
        if (new.source, new.digest) == (base.source, base.digest) and (root / PACK_LOCK).exists():
            return _report(UpgradeState.UP_TO_DATE, base, new)
        merging = Upgrade(project, base, new)
        report, upgraded = _tried(merging, folder.mended(merging.merge.files), tell)
        if dry_run:
            return report
        if upgraded is None:
            folder.offer(new.source, merging.merge.files)
            return report.model_copy(update={"merge_folder": folder.path})
        writing.begin(root, merging.read, upgraded, _event(report, new))
        _, backup = writing.finish(project, name)
        return report.model_copy(update={"state": UpgradeState.UPGRADED, "backup": backup})


def _root(project: Project) -> Path:
    if (project.root / workspace.INDEX).exists():
        raise Refused("This is the merge of an upgrade. Run the command in the project, one folder up.")
    return project.root


def _report(state: UpgradeState, base: PackRelease, new: PackRelease) -> UpgradeReport:
    had, found = base.manifest, new.manifest
    changelog = tuple(found.since(had.version))
    return UpgradeReport(
        state=state, name=had.name, before=had.version, version=found.version, source=new.source, changelog=changelog
    )


def _tried(merging: Upgrade, files: Tree, tell: Tell) -> tuple[UpgradeReport, Tree | None]:
    """Returns what the upgrade would do, and the upgraded project's files unless something blocks it."""
    project, merge = merging.project, merging.merge
    report = _report(UpgradeState.BLOCKED, merging.base, merging.new)
    report = report.model_copy(update={"merged": tuple(merge.merged), "notes": tuple(merge.notes)})
    if conflicts := conflicts_in(files):
        problem = tr("These files conflict: {files}.", files=listed(conflicts))
        return report.model_copy(update={"conflicts": tuple(conflicts), "problem": problem}), None
    with project.store.files.scratch() as scratch:
        try:
            staged, versions = merging.stage(files, scratch)
        except Refused as refusal:
            return report.model_copy(update={"problem": refusal.text}), None
        upgraded = merging.result(scratch)
        tell(f"  {len(versions.taken)} versions taken, {len(versions.raised)} frozen")
        found = {
            "state": UpgradeState.READY,
            "taken": tuple(skill.ref for skill in versions.taken),
            "raised": tuple(skill.ref for skill in versions.raised),
            "failing_cases": tuple(_failing_cases(staged, versions)),
            "periods": tuple(past_periods(project, staged, tell))
            if versions.taken or versions.raised or merging.changelog
            else (),
            "casework": tuple(_casework(staged, versions)),
            "notes": (*merge.notes, *versions.notes, *_duties(project, staged), *_waiting(project)),
            "needs_promotion": project.needs_promotion,
        }
    return report.model_copy(update=found), upgraded


def _failing_cases(staged: Project, versions: NewVersions) -> Iterator[Text]:
    """The pack's own versions passed their cases before it was released, so only those frozen here are tried."""
    raised = {skill.hash for skill in versions.raised}
    if raised and (cases := load_cases(staged.root)):
        runner = CaseRunner(staged)
        for _, case, failures in runner.run(one for one in cases if runner.skills_of(one[1]) & raised):
            yield from (tr("The case “{name}” fails: {failure}", name=case.name, failure=one) for one in failures)


def _casework(staged: Project, versions: NewVersions) -> Iterator[PeriodTrial]:
    """Screenings, batches and inspections have no cells, and are tried as a promotion tries them."""
    for name, kind in skill_kinds().items():
        own = [skill for skill in (*versions.taken, *versions.raised) if skill.manifest.kind == name]
        if kind.regress and name != COMPUTE.kind:
            for past in (past for group in one_version_each(own) for past in kind.regress(staged, group)):
                yield past.tried.model_copy(update={"red_lines": tuple(map(str, past.red_lines))})


def _duties(old: Project, new: Project) -> Iterator[Text]:
    """Says of each entity which forms it gains and loses."""
    earlier = {entity.id: forms_filed(old, entity).keys() for entity in old.settings.entities}
    known = {form for entity in old.settings.entities for absent in entity.absent for form in absent.forms}
    for entity in (entity for entity in new.settings.entities if entity.part_of is None):
        before, after = earlier.get(entity.id, set[str]()), forms_filed(new, entity).keys()
        if lost := sorted(before - after):
            yield tr(
                "{entity} no longer files {forms}. If that is not meant, see its `scope`, `also` and `absent` in "
                "bythebook.yaml.",
                entity=entity.id,
                forms=listed(lost),
            )
        if gained := sorted(after - before):
            yield tr("{entity} now files {forms}.", entity=entity.id, forms=listed(gained))
        if waiting := [form for one in entity.absent if one.left_out for form in one.forms if form not in known]:
            yield tr("{entity} leaves out the new forms {forms}.", entity=entity.id, forms=listed(waiting))


def _waiting(project: Project) -> Sequence[Text]:
    unreleased = (State.RUNNING, State.AWAITING_SIGNOFF, State.APPROVED)
    latest = {
        (run.request.entity, run.request.period, run.request.forms, run.request.due): run for run in Run.all(project)
    }
    if not (runs := [run.id for run in latest.values() if run.state in unreleased]):
        return []
    return [
        tr(
            "These runs were made with the earlier pack, and are not released: {runs}. `bythebook status` says "
            "whether each must be run again.",
            runs=listed(runs),
        )
    ]


def _event(report: UpgradeReport, new: PackRelease) -> writing.PackUpgraded:
    moved = sum(len(form.cells) for past in report.periods for form in past.moved)
    summary = (
        f"From {report.before}: {len(report.merged)} files merged, {len(report.taken)} versions taken and "
        f"{len(report.raised)} frozen; {moved} cells move in {len(report.periods)} past runs."
    )
    return writing.PackUpgraded(
        pack=new.manifest.ref, before=report.before, source=new.source, digest=new.digest, summary=summary
    )


def _finished(project: Project, name: str) -> UpgradeReport:
    event, backup = writing.finish(project, name)
    pack, _, version = event.pack.partition("@")
    return UpgradeReport(
        state=UpgradeState.UPGRADED,
        name=pack,
        before=event.before,
        version=version,
        source=event.source,
        notes=(tr("An earlier upgrade was interrupted, and is now finished."), Text.same(event.summary)),
        backup=backup,
        needs_promotion=project.needs_promotion,
    )
