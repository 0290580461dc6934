"""Chooses the catalogue that a pack of documents is checked by."""

from collections.abc import Sequence
from contextlib import suppress

from bythebook.casework import skills
from bythebook.casework.documents.runs import INSPECT, catalogue_of
from bythebook.casework.skills import ChosenSkill
from bythebook.core import Refused
from bythebook.harness.skills.registry import Registry
from bythebook.rulebook.project import Project
from bythebook.rulebook.template import Pack

REGULATORY = "regulatory"
"""The catalogue that the rulebook's health uses. It is never the default for a pack."""


def chosen(project: Project | None, name: str | None, rules: Sequence[str]) -> ChosenSkill:
    """The named catalogue; or the project's own that has those rules; or, outside production, the shipped one."""
    own = skills.subjects(project, INSPECT.kind) if project else []
    if project and name is None:
        fitting = [one for one in own if (rules or one != REGULATORY) and _has_topics(project, one, rules)]
        if len(fitting) > 1:
            raise Refused("Say which catalogue, with --catalogue: {fitting}.", fitting=", ".join(fitting))
        name = next(iter(fitting), None)
    if project and (name in own or project.needs_promotion):
        return skills.in_force(project, INSPECT.kind, name or Pack.INSURANCE)
    if name not in (None, Pack.INSURANCE):
        known = ", ".join(dict.fromkeys([*own, Pack.INSURANCE]))
        raise Refused("There is no catalogue {name}, only {known}.", name=name, known=known)
    registry = Registry(Pack.INSURANCE.root)
    [skill] = registry.skills.values()
    if project:
        registry.copy(skill, project.store.files)
    return ChosenSkill(skill, None)


def _has_topics(project: Project, name: str, rules: Sequence[str]) -> bool:
    versions = (skill for skill in Registry(project.root).skills.values() if skill.manifest.subject == name)
    with suppress(Refused):
        catalogue = catalogue_of(max(versions, key=lambda skill: skill.manifest.order))
        return all(map(catalogue.topic, rules))
    return False
