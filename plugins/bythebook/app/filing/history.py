"""What was filed before: importing it, and listing it."""

from functools import partial
from pathlib import Path

from bythebook.app.actors import Actor
from bythebook.filing.editions.history import History
from bythebook.filing.editions.imports import ImportResult, import_history
from bythebook.filing.priors import Prior
from bythebook.harness.skills.registry import Registry


def import_returns(actor: Actor, folder: Path, entity: str | None = None, *, replace: bool = False) -> ImportResult:
    project, permit = actor.project, partial(actor.require_forms, what="history import")
    return import_history(project, project.entity(entity), folder, actor.acting(), replace=replace, permit=permit)


def listed(actor: Actor, entity: str | None = None) -> list[Prior]:
    """Each form's earlier periods, with where their figures come from."""
    project = actor.project
    history = History(project, project.entity(entity).id)
    subjects = sorted({skill.manifest.subject for skill in Registry(project.root).skills.values()})
    return [prior for form in subjects for prior in history.of(form)]
