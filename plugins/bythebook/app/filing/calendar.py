"""The filing calendar: what falls due, and how far each return has come."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bythebook.app.actors import Actor
from bythebook.core import Text
from bythebook.filing import calendar
from bythebook.filing.calendar import Due, EntityCalendar
from bythebook.filing.records import Request
from bythebook.filing.signing.conditions import TO_COMPARE
from bythebook.harness.approval import Obstacle
from bythebook.harness.journal import one_reading
from bythebook.harness.skills.registry import Registry
from bythebook.rulebook.calendar import Calendar
from bythebook.rulebook.entities import Entity


@dataclass(frozen=True)
class Agenda:
    dues: Sequence[Due]
    obstacles: Mapping[str, Obstacle]
    """Each run that awaits its signatures or its release has the first thing in its way here, under its id."""
    warning: Text | None
    """This warns of a calendar that is running out."""


@one_reading()
def dues(actor: Actor, *of: str) -> Agenda:
    """Of those entities, or of all. It holds no figure, so it needs no name, and one that is given limits the forms."""
    project = actor.project
    entities = [project.entity(entity) for entity in of] or project.settings.entities
    found, obstacles = list[Due](), dict[str, Obstacle]()
    for own in calendars(actor, entities):
        found += (seen := [due for due in own.current if not actor.claimed or actor.reader.sees(due.form)])
        runs = (own.runs[due.run] for due in seen if due.run and due.status != TO_COMPARE)
        obstacles |= {one.run.id: one.obstacle for one in runs if one.obstacle}
    return Agenda(found, obstacles, Calendar.load(project.root).warning(entities[0].today))


def calendars(actor: Actor, entities: Sequence[Entity], waiting: Sequence[Request] = ()) -> Iterator[EntityCalendar]:
    registry = Registry(actor.project.root)
    return (EntityCalendar(actor.project, entity, entity.today, registry, waiting) for entity in entities)


def warnings(actor: Actor, days: int) -> list[Text]:
    """Warns of what is late or due within those days, and of a calendar that is running out."""
    return calendar.warnings(actor.project, days)
