"""Chooses the frozen procedure or catalogue that a piece of casework runs."""

from collections.abc import Iterable
from dataclasses import dataclass

from bythebook.core import Frequency, Period, Refused
from bythebook.filing.rules_in_force import Rules
from bythebook.harness.skills.declarations import require_no_drift
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.project import Project


@dataclass(frozen=True)
class ChosenSkill:
    skill: Skill
    promotion: str | None
    """The proposal that took it to production."""


def subjects(project: Project, kind: str) -> list[str]:
    return sorted(Registry(project.root).in_force(kind, _today(project)))


def frozen(project: Project, kind: str) -> dict[str, Skill]:
    """The newest frozen version of each subject that is in force, promoted or not. It is for offering them."""
    own = sorted(
        (one for one in Registry(project.root).skills.values() if one.manifest.kind == kind),
        key=lambda one: one.manifest.order,
    )
    newest = {skill.manifest.subject: skill for skill in own}
    return {subject: newest[subject] for subject in subjects(project, kind)}


def in_force(project: Project, kind: str, subject: str) -> ChosenSkill:
    """Returns today's version, and puts its bundle in the store."""
    rules = Rules(project, project.settings.entities[0], _today(project))
    require_no_drift(rules.declared)
    skill = rules.required(kind, subject)
    rules.registry.copy(skill, project.store.files)
    return ChosenSkill(skill, rules.promoted.get(skill.hash))


def candidate(project: Project, kind: str, ref: str, subject: str) -> Skill:
    """Returns any frozen version, promoted or not, and puts its bundle in the store."""
    registry = Registry(project.root)
    skill = registry.named(ref)
    if (skill.manifest.kind, skill.manifest.subject) != (kind, subject):
        raise Refused("{ref} is no version of {subject}.", ref=ref, subject=subject)
    registry.copy(skill, project.store.files)
    return skill


def among(project: Project, kind: str, subject: str, refs: Iterable[str]) -> Skill | None:
    manifests = (skill.manifest for skill in map(Registry(project.root).named, refs))
    own = (m.ref for m in manifests if (m.kind, m.subject) == (kind, subject))
    return next((candidate(project, kind, ref, subject) for ref in own), None)


def _today(project: Project) -> Period:
    return Period.containing(project.settings.entities[0].today, Frequency.MONTH)
