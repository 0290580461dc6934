"""The filing calendar: what falls due, when, and how far it has come."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache, cached_property

from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Frequency, Period, Record, Text, tr
from bythebook.filing.dual.gray import gray_forms
from bythebook.filing.editions.comparison import FORM_CHANGED
from bythebook.filing.editions.edition import Edition, Mark
from bythebook.filing.editions.history import History
from bythebook.filing.records import FilingPlan, Request
from bythebook.filing.run import Run
from bythebook.filing.signing.conditions import TO_COMPARE, RunCondition
from bythebook.filing.signing.obstacles import OPEN_STATES
from bythebook.filing.states import Step
from bythebook.filing.tables.delivery_changes import could_not_read, newer_tables
from bythebook.filing.tables.records import end_of
from bythebook.harness.confirmations import is_in_effect
from bythebook.harness.events import Approved, Released
from bythebook.harness.journal import Journal, one_reading
from bythebook.harness.skills.registry import Registry
from bythebook.harness.workflows.states import State
from bythebook.rulebook.calendar import Calendar, Uncovered
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.forms import Form
from bythebook.rulebook.project import Project

OPEN = "open"
NOT_STARTED = "not_started"
WAITING = "waiting"
FILED_BY_HAND = "filed_by_hand"
_DONE = (State.RELEASED, "submitted", "accepted", FILED_BY_HAND)
_YEAR = timedelta(days=366)
_LOOKING_BACK = 3 * _YEAR
"""A period that nobody has run is forgotten after this."""
LATELY = timedelta(days=31)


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
    is_resubmission: bool = False
    """The form has an edition, which that run would replace."""

    @property
    def is_done(self) -> bool:
        return self.status in _DONE

    @property
    def is_filed_again(self) -> bool:
        return self.is_resubmission or self.status == Mark.RETURNED

    @property
    def is_late(self) -> bool:
        return not (self.is_done or self.is_filed_again) and (self.days_left or 0) < 0


class EntityCalendar:
    """One entity's returns on one day. It reads each run once, so make a new one for each question."""

    def __init__(
        self, project: Project, entity: Entity, today: date, registry: Registry, waiting: Sequence[Request] = ()
    ) -> None:
        """`waiting` are the filings that have been started in Airflow, and have yet to open their runs."""
        # One person's edit must not take a return off the calendar.
        holding = tuple(one for one in entity.absent if not one.retired_from or is_in_effect(project, one))
        self.project, self.entity, self.today = project, entity.model_copy(update={"absent": holding}), today
        self._registry, self._calendar, self._waiting = registry, Calendar.load(project.root), waiting
        self._history, self._gray = History(project, entity.id), gray_forms(project, entity.id)
        self._in_force = cache(lambda period: self._registry.in_force(COMPUTE.kind, period))
        self._began = cache(self._first_period)
        self._closing = {
            end_of(subject): [RunCondition(Run(project, journal)) for journal in journals]
            for subject, journals in Journal.by_subject(project.store, Run.kind, f"{entity.id}/").items()
        }
        self.runs = {one.run.id: one for runs in self._closing.values() for one in runs}

    @cached_property
    def dues(self) -> list[Due]:
        """Every return that the entity has owed here, filed or not, and each that is under way."""
        skills = sorted(self._registry.skills.values(), key=lambda skill: skill.manifest.order)
        newest = {skill.manifest.subject: skill for skill in skills if skill.manifest.kind == COMPUTE.kind}
        found = (due for name, one in newest.items() if self.entity.chooses(name) for due in self._of(form_of(one)))
        return sorted(found, key=lambda due: (due.is_done, due.deadline or date.min, due.form))

    @cached_property
    def current(self) -> list[Due]:
        """Leaves out what is filed, unless it is a form's last period, or other forms of that day are not filed yet."""
        unfinished = {due.period.end for due in self.dues if not due.is_done}
        return [due for due in self.dues if due.period.end in unfinished or self._age(due.period) < 2]

    def run_period(self, due: Due) -> Period:
        """The period to start a run for, so that it takes the form and all that close with it."""
        if due.period.frequency is Frequency.WEEK:
            return due.period
        return self._shortest.get(due.period.end, due.period)

    @cached_property
    def _shortest(self) -> dict[date, Period]:
        """A run for ten days takes nothing longer, so only months and more are among these."""
        periods = (due.period for due in self.dues if due.period.frequency not in (Frequency.WEEK, Frequency.TEN_DAYS))
        return {period.end: period for period in sorted(periods, key=lambda period: period.start)}

    def _of(self, newest: Form) -> Iterator[Due]:
        name, frequency = newest.form, newest.frequency_in(self.entity.scopes)
        editions, imported = self._history.editions(name), self._history.imported(name)
        first_edition = min((period.end for period in editions), default=date.max)
        began = date.max if name in self._gray else self._began(frequency)
        for period in self._periods(frequency, began):
            skill = self._in_force(period).get(name)
            if skill is None or not self.entity.owes(form_of(skill), period):
                continue
            due = self._unstarted(form_of(skill), period)
            if period in editions:
                yield self._released(due, editions[period])
            elif period in imported:
                yield due.model_copy(update={"status": FILED_BY_HAND})
            elif period.end < first_edition and self._was_run_without(due):
                began = date.max  # The entity took the form on later than this.
            elif (latest := self._latest(due)) and (began <= period.end <= self.today or self._counts(latest.run)):
                yield _as_run(due, latest)
            elif period.start <= self.today and (began <= period.end or self._is_at_hand(due)):
                is_waiting = any(_asks_for(one, due) for one in self._waiting)
                yield due.model_copy(update={"status": WAITING}) if is_waiting else due

    def _periods(self, frequency: Frequency, began: date) -> list[Period]:
        """The latest comes first. One that has had a run is among them, however far away it is."""
        year_end = self.entity.year_end
        found = {period for end in self._closing if (period := Period.containing(end, frequency, year_end)).end == end}
        period = Period.containing(self.today, frequency, year_end)
        since = max(self.today - _LOOKING_BACK, min(began, self.today - _YEAR))
        while period.end >= since:
            found.add(period)
            period = period.previous()
        return sorted(found, key=lambda period: period.end, reverse=True)

    def _first_period(self, frequency: Frequency) -> date:
        """Filing began with the first period whose data was read, unless that was only a trial on imported history."""
        for end in sorted(self._closing):
            for run in (one.run for one in self._runs(end)):
                is_alike = (run.request.period.frequency is Frequency.WEEK) == (frequency is Frequency.WEEK)
                is_filing = run.journal.has(Released) or (end not in self._history.imported_ends and _has_read(run))
                if is_alike and is_filing:
                    return end
        return date.max

    def _is_at_hand(self, due: Due) -> bool:
        """Whether a project with no past must still see to the return."""
        grace = LATELY if self._age(due.period) < 2 else timedelta()
        return due.deadline >= self.today - grace if due.deadline else self._age(due.period) < 2

    def _counts(self, run: Run) -> bool:
        """A run that found no data may have been for a mistyped period, so it is shown only for a while."""
        return _has_read(run) or run.opening.at.date() >= self.today - LATELY

    def _age(self, period: Period) -> int:
        return Period.containing(self.today, period.frequency, period.year_end).since(period)

    def _unstarted(self, form: Form, period: Period) -> Due:
        try:
            deadline = form.deadline(period, self._calendar, self.entity.scopes)
        except Uncovered:
            deadline = None
        return Due(
            entity=self.entity.id,
            form=form.form,
            title=form.title,
            period=period,
            deadline=deadline,
            days_left=(deadline - self.today).days if deadline else None,
            status=OPEN if period.end >= self.today else NOT_STARTED,
            is_gray=form.form in self._gray,
        )

    def _released(self, due: Due, edition: Edition) -> Due:
        latest = self._latest(due, after=edition)
        if latest and self._resubmits(latest, edition):
            return _as_run(due, latest).model_copy(update={"is_resubmission": True})
        return due.model_copy(update={"status": edition.mark or State.RELEASED, "run": edition.run.id})

    def _resubmits(self, later: RunCondition, edition: Edition) -> bool:
        """A run with no figures yet counts if the form is known to need it, or if it can be for nothing else."""
        run = later.run
        if later.state in OPEN_STATES:
            return edition.form in run.issuing
        if later.state not in (State.RUNNING, State.STOPPED):
            return False
        if edition.is_returned:
            return run.opening.at > edition.marks[-1].at
        if any((one.rule, one.place) == (FORM_CHANGED, edition.form) for one in run.findings):
            return True
        released = {one.form for one in self._history.all_editions if one.period.end == edition.period.end}
        return _has_read(run) and released.issuperset(run.plan.filed) and bool(newer_tables(run, edition.run))

    def _was_run_without(self, due: Due) -> bool:
        """Whether the period's last run was planned before the entity owed the form, and it is too late now."""
        runs = (
            one.run for one in reversed(self._runs(due.period.end)) if one.run.request.period.due(due.period.frequency)
        )
        plan = next(filter(None, (run.maybe(Step.PLAN, FilingPlan) for run in runs)), None)
        return bool(plan and plan.deadlines and due.form not in plan.deadlines and not self._is_at_hand(due))

    def _latest(self, due: Due, after: Edition | None = None) -> RunCondition | None:
        """The run that can go on to file the form, and of two the one with more signatures. Failing that, the last."""
        runs = [one for one in reversed(self._runs(due.period.end, after)) if _is_for(one.run, due)]
        sound = (
            one
            for one in sorted(runs, key=_signatures, reverse=True)
            if _is_computed_gray(one.run, due) or one.is_sound
        )
        return next(sound, runs[0] if runs else None)

    def _runs(self, end: date, after: Edition | None = None) -> list[RunCondition]:
        """The oldest comes first. In production, a test project's runs do not count."""
        runs = [one for one in self._closing.get(end, ()) if after is None or _follows(one.run, after)]
        return [one for one in runs if self.project.is_test or not one.run.is_test]


@one_reading()
def agenda(project: Project, entity: Entity, today: date) -> list[Due]:
    """Lists each form's period under way, its last, and any other that is not filed since filing began."""
    return EntityCalendar(project, entity, today, Registry(project.root)).current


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


def _as_run(due: Due, latest: RunCondition) -> Due:
    status = TO_COMPARE if _is_computed_gray(latest.run, due) else latest.state
    return due.model_copy(update={"status": status, "run": latest.run.id})


def _is_for(run: Run, due: Due) -> bool:
    """Until a run has its plan, only its request says which forms it is for."""
    plan = run.maybe(Step.PLAN, FilingPlan)
    return due.form in plan.filed if plan else _asks_for(run.request, due)


def _asks_for(asked: Request, due: Due) -> bool:
    if (asked.entity, asked.period.due(due.period.frequency)) != (due.entity, due.period):
        return False
    is_due_by_then = bool(asked.due and due.deadline and due.deadline <= asked.due)
    return due.form in asked.forms or is_due_by_then or not (asked.forms or asked.due)


def _follows(run: Run, edition: Edition) -> bool:
    """Whether the run knew of the edition when it was made."""
    if run.journal.number <= edition.run.journal.number:
        return False
    return (run.steps.get(Step.PRIORS) or run.opening).at > edition.run.journal.events(Released)[0].at


def _is_computed_gray(run: Run, due: Due) -> bool:
    """A gray form gets no edition, so it matters only that the run has its figures."""
    return due.is_gray and run.is_finished and not run.is_stopped and due.form in run.plan.gray


def _has_read(run: Run) -> bool:
    return bool(run.snapshot.delivered) or could_not_read(run)


def _signatures(one: RunCondition) -> int:
    return len(one.run.journal.events(Approved))
