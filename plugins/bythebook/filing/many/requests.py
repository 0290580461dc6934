"""One request, as it applies to each of many entities."""

from collections.abc import Sequence
from datetime import date

from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Period, Refused, listed
from bythebook.filing.records import Request
from bythebook.harness.skills.registry import Registry
from bythebook.rulebook.calendar import Calendar
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.project import Project


def owed(project: Project, entities: Sequence[Entity], period: Period) -> dict[str, dict[str, date]]:
    """By the entity, each form that closes with the period, and its deadline."""
    forms = [form_of(skill) for skill in Registry(project.root).in_force(COMPUTE.kind, period).values()]
    calendar = Calendar.load(project.root)
    return {
        entity.id: {
            form.form: form.deadline(own, calendar, entity.scopes)
            for form in forms
            if entity.owes(form, period) and (own := entity.period_of(form, period))
        }
        for entity in entities
    }


def narrowed(project: Project, asked: Sequence[Request]) -> list[Request]:
    """Keeps each to the forms that its entity owes, and leaves out one that then asks for nothing.

    Where nobody owes anything the first stays, so that its run says why.
    """
    first = asked[0]
    deadlines = owed(project, [project.entity(one.entity) for one in asked], first.period)
    if unowed := [form for form in first.forms if not any(form in own for own in deadlines.values())]:
        raise Refused("No entity owes {forms} for {period}.", forms=listed(unowed), period=first.period)
    return [own for one in asked if (own := _narrowed(one, deadlines[one.entity]))] or [first]


def _narrowed(request: Request, deadlines: dict[str, date]) -> Request | None:
    forms = tuple(form for form in request.forms if form in deadlines)
    if request.due:
        has_work = bool(forms) or any(day <= request.due for day in deadlines.values())
    else:
        has_work = bool(forms if request.forms else deadlines)
    return request.model_copy(update={"forms": forms}) if has_work else None
