"""Gives a merged project its skills: the pack's own bundles where they fit, and new versions where edits touch them.

The project's lock only grows. A version that it holds keeps its bundle, whatever the pack calls by that number.
"""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from bythebook.core import Refused, Text, listed, tr
from bythebook.harness.packs.allow_lists import allow_parameters
from bythebook.harness.skills.bumping import Bump, plan_bump
from bythebook.harness.skills.freezing import register
from bythebook.harness.skills.kinds import all_skills, declared_skills
from bythebook.harness.skills.registry import LOCK, Lock, Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook import documents
from bythebook.rulebook.packs.files import write_tree
from bythebook.rulebook.packs.release import PackRelease
from bythebook.rulebook.project import Project


@dataclass(frozen=True)
class NewVersions:
    taken: Sequence[Skill]
    """These are just as the pack ships them."""
    raised: Sequence[Skill]
    """These were frozen here, since they hold the project's own edits or are its own."""
    notes: Sequence[Text]


def hashes_in(release: PackRelease) -> dict[str, str]:
    return documents.parse(release.files[LOCK].decode(), Lock, LOCK).skills if LOCK in release.files else {}


def shipped_skills(base: PackRelease, new: PackRelease) -> list[Skill]:
    """Returns the versions that the release adds, each verified against its hash."""
    before = hashes_in(base)
    if changed := [ref for ref, own in hashes_in(new).items() if before.get(ref, own) != own]:
        raise Refused(
            "{pack} gives other bundles for {changed}. A version always means the same bundle, so tell its publisher.",
            pack=new.manifest.ref,
            changed=listed(changed),
        )
    with tempfile.TemporaryDirectory() as scratch:
        write_tree(Path(scratch), {**new.bundles, LOCK: new.files.get(LOCK, b"{}")})
        return [skill for ref, skill in Registry(Path(scratch)).skills.items() if ref not in before]


def give_versions(staged: Project, base: Mapping[str, str], shipped: Sequence[Skill], since: date) -> NewVersions:
    """`base` is the lock of the release that the project had, and `since` is the first day that the changes touch."""
    root, held = staged.root, list(Registry(staged.root).skills.values())
    subjects = {one.source.subject for one in declared_skills(staged, all_skills(staged))}
    shipped = [skill for skill in shipped if skill.manifest.subject in subjects]
    offered = [skill for skill in shipped if skill.ref not in {one.ref for one in held}]
    lock = (root / LOCK).read_bytes() if held else b"{}"

    register(root, [skill.bundle for skill in (*offered, *_stand_ins(shipped, held))])
    notes = allow_parameters(staged)
    bump = plan_bump(staged, since if _reaches_back_to(staged, since) else None)
    raised = [one.skill for one in bump.raised]

    taken = []
    for skill in (skill for skill in offered if not _is_replaced(skill, bump)):
        own = _highest([one for one in held if one.manifest.order < skill.manifest.order], skill)
        if own and base.get(own.ref) != own.hash and _highest([*held, *offered, *raised], skill) is not skill:
            named = {"own": own.ref, "shipped": skill.ref}
            notes.append(tr("Your {own} goes on running for its periods, without what {shipped} changes.", **named))
        else:
            taken.append(skill)
    (root / LOCK).write_bytes(lock)
    register(root, [skill.bundle for skill in (*taken, *raised)], bump.manifest_files)
    return NewVersions(taken, raised, notes)


def _stand_ins(shipped: Sequence[Skill], held: Sequence[Skill]) -> Iterator[Skill]:
    """A new version begins when the highest one began. If that is the project's, a pack's later day would be lost.

    So the pack's stands above it while versions are raised, and holds a missing file so that it is raised too.
    """
    for skill in (skill for skill in shipped if _highest(shipped, skill) is skill):
        own, manifest = _highest(held, skill), skill.manifest
        if own and own.manifest.order >= manifest.order and own.manifest.in_force.start < manifest.in_force.start:
            major, minor, _ = own.manifest.order
            above = manifest.model_copy(update={"version": f"{major}.{minor + 1}.0"})
            yield Skill.of(skill.bundle.model_copy(update={"manifest": above, "files": {skill.ref: ""}}))


def _reaches_back_to(staged: Project, day: date) -> bool:
    """Whether an edited skill had begun by that day, so that its earlier periods must keep the version they have."""
    declared = declared_skills(staged, all_skills(staged))
    return any(one.edits and one.frozen and one.frozen.manifest.in_force.start <= day for one in declared)


def _is_replaced(skill: Skill, bump: Bump) -> bool:
    own, raised = skill.manifest, (one.skill.manifest for one in bump.raised)
    return any(
        new.name == own.name and new.order > own.order and new.in_force.start <= own.in_force.start for new in raised
    )


def _highest(skills: Sequence[Skill], like: Skill) -> Skill | None:
    named = (skill for skill in skills if skill.manifest.name == like.manifest.name)
    return max(named, key=lambda skill: skill.manifest.order, default=None)
