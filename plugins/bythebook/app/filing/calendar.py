"""The filing calendar: what falls due, and how far each return has come."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bythebook.app.actors import Actor
from bythebook.app.filing.runs import first_obstacle
from bythebook.core import Text
from bythebook.filing import calendar
from bythebook.filing.run import Run
from bythebook.harness.approval import Obstacle
from bythebook.rulebook.calendar import Calendar


@dataclass(frozen=True)
class Agenda:
    dues: Sequence[calendar.Due]
    obstacles: Mapping[str, Obstacle]
    """Each run that awaits its signatures or its release has the first thing in its way here, under its id."""
    warning: Text | None
    """This warns of a calendar that is running out."""


def dues(actor: Actor, *of: str) -> Agenda:
    """Of those entities, or of all. It holds no figure, so it needs no name, and one that is given limits the forms."""
    project = actor.project
    entities = [project.entity(entity) for entity in of] or project.settings.entities
    found = [due for one in entities for due in calendar.agenda(project, one, one.today)]
    if actor.claimed:
        found = [due for due in found if actor.reader.sees(due.form)]
    runs = {due.run for due in found if due.run and not due.is_done}
    obstacles = {id_: obstacle for id_ in runs if (obstacle := first_obstacle(Run.find(project, id_)))}
    return Agenda(found, obstacles, Calendar.load(project.root).warning(entities[0].today))


def warnings(actor: Actor, days: int) -> list[Text]:
    """Warns of what is late or due within those days, and of a calendar that is running out."""
    return calendar.warnings(actor.project, days)
