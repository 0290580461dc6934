"""What a front end may know of a project's settings. A DAG reads these as it is parsed, so they load little."""

from contextlib import AbstractContextManager
from pathlib import Path

from bythebook.app.actors import Actor
from bythebook.core import Text
from bythebook.rulebook.calendar import Calendar
from bythebook.rulebook.policies import trial_access
from bythebook.rulebook.schedules import Deadlines
from bythebook.store import private


def entities(actor: Actor) -> dict[str, Text]:
    """The entities' names, by id."""
    return {entity.id: entity.name for entity in actor.project.settings.entities}


def head_offices(actor: Actor) -> dict[str, list[str]]:
    """The id of each entity that is no branch, with those of its branches."""
    settings = actor.project.settings
    heads = (entity.id for entity in settings.entities if entity.part_of is None)
    return {head: [branch.id for branch in settings.branches_of(head)] for head in heads}


def timezone(actor: Actor, entity: str | None) -> str:
    return actor.project.entity(entity).timezone


def year_end(actor: Actor, entity: str | None) -> int:
    return actor.project.entity(entity).year_end


def working_days(actor: Actor) -> Calendar:
    return Calendar.load(actor.project.root)


def deadlines(actor: Actor, entity: str | None) -> Deadlines:
    own = actor.project.entity(entity)
    return Deadlines.load(actor.project.root, own.scopes, own.chooses, own.retired_from)


def root(actor: Actor) -> Path:
    return actor.project.root


def logins(actor: Actor) -> dict[str, bool]:
    """Everyone who has a role, or else the trial's people, and whether each has a duty."""
    roles = (actor.project.settings.access.roles or trial_access().roles).values()
    return {name: bool(role.duties) for role in sorted(roles, key=lambda r: bool(r.duties)) for name in role.people}


def scratch(actor: Actor) -> AbstractContextManager[Path]:
    """A folder for files on their way in, which only this account can read."""
    return actor.project.store.files.scratch()


def own_folder(actor: Actor, name: str) -> Path:
    """A folder beside the project's records, and as closed to other accounts as they are."""
    folder = actor.project.store.root / name
    private.own_folder(folder)
    return folder
