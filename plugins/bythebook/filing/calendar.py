"""The filing calendar: what falls due, when, and how far it has come."""

from collections.abc import Iterator
from datetime import date

from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Period, Record, Text, tr
from bythebook.filing.dual.gray import gray_forms
from bythebook.filing.editions.history import History
from bythebook.filing.records import FilingPlan
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.confirmations import is_in_effect
from bythebook.harness.skills.registry import Registry
from bythebook.harness.workflows.states import State
from bythebook.rulebook.calendar import Calendar, Uncovered
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import Form
from bythebook.rulebook.project import Project

OPEN = "open"
NOT_STARTED = "not_started"
FILED_BY_HAND = "filed_by_hand"
_DONE = (State.RELEASED, "submitted", "accepted", FILED_BY_HAND)
_MOST_PERIODS = 12


class Due(Record):
    entity: str
    form: str
    title: Text
    period: Period
    deadline: date | None
    """The deadline is None where the calendar does not reach it."""
    days_left: int | None
    status: str
    run: str | None = None
    is_gray: bool = False

    @property
    def is_done(self) -> bool:
        return self.status in _DONE


def agenda(project: Project, entity: Entity, today: date) -> list[Due]:
    """Lists each form's period under way, its last, and any earlier one that is not filed since filing began."""
    registry, calendar, history = Registry(project.root), Calendar.load(project.root), History(project, entity.id)
    skills = sorted(registry.skills.values(), key=lambda skill: skill.manifest.order)
    newest = {skill.manifest.subject: form_of(skill) for skill in skills if skill.manifest.kind == COMPUTE.kind}
    # One person's edit must not take a return off the calendar.
    holding = tuple(one for one in entity.absent if not one.retired_from or is_in_effect(project, one))
    entity = entity.model_copy(update={"absent": holding})
    gray, found = gray_forms(project, entity.id), list[Due]()
    for name in (name for name in newest if entity.chooses(name)):
        editions, imported = history.editions(name), history.imported(name)
        began = min((period.end for period in editions), default=date.max)
        periods = _back_from(Period.containing(today, newest[name].frequency_in(entity.scopes), entity.year_end))
        for age, period in enumerate(periods):
            skill = registry.in_force(COMPUTE.kind, period).get(name)
            if skill is None or not entity.owes(form_of(skill), period) or (age > 1 and period.end < began):
                continue
            edition = editions.get(period)
            run = edition.run if edition else _latest(project, entity, name, period)
            status = OPEN if age == 0 else FILED_BY_HAND if period in imported else NOT_STARTED
            if edition:
                status = edition.mark or State.RELEASED
            elif run and period not in imported:
                status = Run(project, run.journal).state
            deadline = _deadline(form_of(skill), period, calendar, entity)
            due = Due(
                entity=entity.id,
                form=name,
                title=form_of(skill).title,
                period=period,
                deadline=deadline,
                days_left=(deadline - today).days if deadline else None,
                status=status,
                run=run.id if run else None,
                is_gray=name in gray,
            )
            if age < 2 or not due.is_done:
                found.append(due)
    return sorted(found, key=lambda due: (due.is_done, due.deadline or date.min, due.form))


def warnings(project: Project, days: int, today: date | None = None) -> list[Text]:
    """Warns of what is late or due within those days, and of a calendar that is running out."""
    found: list[Text] = []
    for entity in project.settings.entities:
        own = today or entity.today
        found += filter(None, [Calendar.load(project.root).warning(own)])
        for due in agenda(project, entity, own):
            if not due.is_done and not due.is_gray and due.status != OPEN and (due.days_left or 0) <= days:
                what, day = f"{due.entity} {due.form} {due.period}", due.deadline or "?"
                found.append(
                    tr("{what} is due on {day}, and is {state}", what=what, day=day, state=due.status.replace("_", " "))
                )
    return list(dict.fromkeys(found))


def _back_from(period: Period) -> Iterator[Period]:
    for _ in range(_MOST_PERIODS):
        yield period
        period = period.previous()


def _latest(project: Project, entity: Entity, form: str, period: Period) -> Run | None:
    for run in reversed(Run.closing(project, entity.id, period)):
        plan = run.maybe(Step.PLAN, FilingPlan)
        if (form in plan.filed) if plan else run.request.period.due(period.frequency):
            return run
    return None


def _deadline(form: Form, period: Period, calendar: Calendar, entity: Entity) -> date | None:
    try:
        return form.deadline(period, calendar, entity.scopes)
    except Uncovered:
        return None
