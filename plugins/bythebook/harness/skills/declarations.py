"""The skills that a project's files call for, and whether each is still what was frozen. Every run asks this.

A skill is declared by a manifest in rulebook/skills, or else implied by a file such as a form. An implied skill has no
version of its own: it stands for the highest that the lock holds.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bythebook.core import Finding, Refused, Text, listed, tr
from bythebook.harness.skills.registry import Lock, Registry
from bythebook.harness.skills.skill import Skill, SkillManifest
from bythebook.rulebook import documents
from bythebook.rulebook.forms import form_names
from bythebook.rulebook.project import Project

MANIFESTS = "rulebook/skills"


@dataclass(frozen=True)
class ImpliedSkill:
    name: str
    kind: str
    subject: str
    files: tuple[str, ...]
    """These files imply it, so its bundle must hold them."""
    differences: Callable[[Skill], Iterable[Text]] = lambda _: ()
    """Says what else it would be derived with now, for a reason that lies outside that bundle's files."""


@dataclass(frozen=True)
class Declaration:
    source: SkillManifest | ImpliedSkill
    frozen: Skill | None
    edits: tuple[Text | str, ...] = ()
    """What differs from the frozen version."""

    @property
    def label(self) -> str:
        if isinstance(self.source, SkillManifest):
            return self.source.ref
        return self.frozen.ref if self.frozen else self.source.name


def manifests_by_file(root: Path) -> dict[str, list[SkillManifest]]:
    return {name: documents.load(root, name, list[SkillManifest]) for name in documents.names_in(root, MANIFESTS)}


def load_manifests(root: Path) -> list[SkillManifest]:
    """Returns the manifests that people have written."""
    manifests = [manifest for written in manifests_by_file(root).values() for manifest in written]
    seen = [manifest.ref for manifest in manifests]
    if twice := sorted({name for name in seen if seen.count(name) > 1}):
        raise Refused("Skill {twice} is declared twice.", twice=twice[0])
    return manifests


def declarations(project: Project, registry: Registry, implied: Iterable[ImpliedSkill]) -> list[Declaration]:
    """A written manifest takes the place of the skill that its subject would imply.

    The manifests of a retired form lapse once its file is deleted.
    """
    root = project.root
    gone = project.settings.retired_forms.difference(form_names(root))
    written = [manifest for manifest in load_manifests(root) if manifest.subject not in gone]
    taken, received = {(one.kind, one.subject) for one in written}, Lock.load(root).received
    return [
        *(_written(root, manifest, registry.skills.get(manifest.ref)) for manifest in written),
        *(_implied(root, one, registry, received) for one in implied if (one.kind, one.subject) not in taken),
    ]


def drift(declared: Iterable[Declaration]) -> Iterator[Finding]:
    """Yields a red line for each skill that is not what was frozen."""
    for one in declared:
        if one.frozen is None:
            yield Finding(
                rule="skill-unregistered",
                place=one.label,
                message=tr("{manifest} has not been frozen", manifest=one.label),
                next_step=tr("Run `bythebook skills freeze`."),
            )
        elif one.edits:
            yield Finding(
                rule="skill-edited",
                place=one.label,
                message=tr("edited since it was frozen: {edited}", edited=listed(one.edits)),
                next_step=tr("Run `bythebook skills bump`, or undo the edit."),
            )


def require_no_drift(declared: Iterable[Declaration]) -> None:
    if line := next(drift(declared), None):
        raise Refused("{skill}: {problem}. {mend}", skill=line.place, problem=line.message, mend=line.next_step)


def _written(root: Path, manifest: SkillManifest, frozen: Skill | None) -> Declaration:
    if frozen is None:
        return Declaration(manifest, None)
    own = [tr("its manifest")] if manifest != frozen.manifest else []
    return Declaration(manifest, frozen, (*own, *_edited_files(root, frozen)))


def _implied(root: Path, implied: ImpliedSkill, registry: Registry, received: Sequence[str]) -> Declaration:
    """A version that came in a parcel came without its files, so the files may still be those of an earlier one."""
    of_kind = (skill for skill in registry.skills.values() if skill.manifest.kind == implied.kind)
    own = (skill for skill in of_kind if skill.manifest.subject == implied.subject)
    found = Declaration(implied, None)
    for skill in sorted(own, key=lambda skill: skill.manifest.order, reverse=True):
        added = [name for name in implied.files if name not in skill.bundle.files]
        edits: tuple[Text | str, ...] = (*_edited_files(root, skill), *added, *implied.differences(skill))
        found = Declaration(replace(implied, name=skill.manifest.name), skill, edits)
        if not edits or skill.ref not in received:
            break
    return found


def _edited_files(root: Path, skill: Skill) -> Iterator[str]:
    for path, text in skill.bundle.files.items():
        if not os.path.isfile(f"{root}/{path}") or documents.read_text(root, path) != text:  # noqa: PTH113
            yield path
