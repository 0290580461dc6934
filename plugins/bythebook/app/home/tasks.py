"""What one person has to do. Each task is held to the rules of the act itself, so none is offered and then refused."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import partial

from bythebook.app.actors import Actor, Duty
from bythebook.app.filing import confirmations
from bythebook.app.filing.calendar import calendars
from bythebook.app.signing import why_not_explain
from bythebook.core import Finding, Period, Text, folded, listed, red_lines, tr
from bythebook.filing import coverage
from bythebook.filing.calendar import LATELY, NOT_STARTED, Due, EntityCalendar
from bythebook.filing.changes.workflow import PROPOSALS, ProposalRun
from bythebook.filing.dual.comparison import Comparison, is_maker, latest
from bythebook.filing.editions.edition import Mark
from bythebook.filing.masking import Viewer
from bythebook.filing.run import Run
from bythebook.filing.signing.conditions import TO_COMPARE, RunCondition
from bythebook.filing.workflow import FILING
from bythebook.harness.access import Clearance
from bythebook.harness.approval import OPEN_QUERIES
from bythebook.harness.journal import one_reading
from bythebook.harness.proposals import EVERY_ENTITY, Proposals, ProposalState
from bythebook.harness.queries import assignments, open_queries
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.harness.workflows.states import State


class TaskKind(StrEnum):
    """Of two tasks with the same deadline, the one that is named first here comes first."""

    CONFIRM = "confirm"
    DECIDE = "decide"
    ASSIGNED = "assigned"
    MEND = "mend"
    REPEAT = "repeat"
    RESUBMIT = "resubmit"
    EXPLAIN = "explain"
    SIGN = "sign"
    RELEASE = "release"
    SUBMIT = "submit"
    START = "start"
    COMPARE = "compare"
    RULE = "rule"


@dataclass(frozen=True)
class Task:
    kind: TaskKind
    title: Text
    entity: str
    period: Period | None
    subject: str | None = None
    """The id of the run, proposal or comparison."""
    forms: Sequence[str] = ()
    deadline: date | None = None
    days_left: int | None = None
    reason: Text | None = None
    due: date | None = None
    """A run that is to be started need take only the forms that are due by this day."""


@one_reading()
def tasks(actor: Actor, entity: str | None = None) -> list[Task]:
    entities = [actor.project.entity(entity)] if entity else actor.project.settings.entities
    return tasks_in(actor, list(calendars(actor, entities)))


def tasks_in(actor: Actor, read: Sequence[EntityCalendar]) -> list[Task]:
    """The most urgent comes first."""
    proposals = Proposals(actor.project.store, None)
    found = [task for calendar in read for task in _Finder(actor, calendar, proposals).tasks()]
    waiting = (one for one, state in proposals.all.items() if state is ProposalState.PROPOSED)
    for proposal in (one for one in waiting if one.proposed.entity == EVERY_ENTITY):
        found += _decision(actor, ProposalRun(actor.project, proposal.journal))
    # A head office's period can be started together with its branches', which then need no task each.
    starting = {(task.entity, task.period) for task in found if task.kind is TaskKind.START}
    heads = {calendar.entity.id: calendar.entity.part_of for calendar in read}
    own = (one for one in found if one.kind is not TaskKind.START or (heads[one.entity], one.period) not in starting)
    return sorted(own, key=_urgency)


def _urgency(task: Task) -> tuple[bool, date, int]:
    """What has lain untouched for over a month does not come before work in hand, or a deadline that can be met."""
    is_untouched = task.kind in (TaskKind.START, TaskKind.SUBMIT, TaskKind.COMPARE)
    is_backlog = is_untouched and (task.days_left or 0) < -LATELY.days
    return is_backlog, task.deadline or date.max, list(TaskKind).index(task.kind)


def grouped_by(dues: Iterable[Due], key: Callable[[Due], Hashable]) -> list[list[Due]]:
    groups: dict[Hashable, list[Due]] = {}
    for due in dues:
        groups.setdefault(key(due), []).append(due)
    return list(groups.values())


class _Finder:
    """Finds a person's tasks at one entity."""

    def __init__(self, actor: Actor, calendar: EntityCalendar, proposals: Proposals) -> None:
        self._actor, self._reader, self._calendar, self._entity = actor, actor.reader, calendar, calendar.entity
        self._dues = [due for due in calendar.dues if actor.reader.sees(due.form)]
        self._proposals = proposals.all

    def tasks(self) -> Iterator[Task]:
        for dues in grouped_by(self._dues, lambda due: (self._calendar.run_period(due), due.status, due.run)):
            task = partial(self._task, dues)
            if dues[0].run and dues[0].status in set(State) - {State.RELEASED}:
                yield from self._on_run(self._calendar.runs[dues[0].run], task)
            elif self._actor.may(Duty.PREPARE):
                yield from self._on_returns(dues, task)
        yield from self._decisions()
        yield from self._confirmation()
        yield from self._rulings()

    def _task(self, dues: Sequence[Due], kind: TaskKind, title: Text, reason: Text | None = None) -> Task:
        first = min(dues, key=lambda due: (due.is_filed_again, due.deadline or date.max))
        period, forms = self._calendar.run_period(first), [due.form for due in dues]
        return Task(kind, title, first.entity, period, first.run, forms, first.deadline, _days_left(first), reason)

    def _on_returns(self, dues: Sequence[Due], task: Callable[..., Task]) -> Iterator[Task]:
        status = dues[0].status
        if status == NOT_STARTED:
            coming = [due.deadline for due in dues if due.deadline and not due.is_late]
            start = task(TaskKind.START, tr("Start the filing for {period}", period=self._calendar.run_period(dues[0])))
            yield replace(start, due=min(coming, default=None))
        elif status == State.RELEASED:
            yield task(TaskKind.SUBMIT, tr("Submit the released returns, and record the receipt"))
        elif status == Mark.RETURNED:
            yield task(TaskKind.RESUBMIT, tr("Resubmit what the regulator has returned"))
        elif status == TO_COMPARE:
            yield task(TaskKind.COMPARE, tr("Compare the manual return with {run}", run=dues[0].run))

    def _on_run(self, one: RunCondition, task: Callable[..., Task]) -> Iterator[Task]:
        run, obstacle = one.run, one.obstacle
        if one.is_sound or one.state is State.STOPPED:
            yield from self._on_findings(run, task)
        if one.is_sound and obstacle is None:
            if one.state is State.AWAITING_SIGNOFF and _awaits(self._actor, run, self._reader.sees):
                yield task(TaskKind.SIGN, tr("Review and sign {run}", run=run.id))
            elif one.state is State.APPROVED and self._may(lambda reader: FILING.permit(reader, run, "release")):
                yield task(TaskKind.RELEASE, tr("Release {run}, which is signed", run=run.id))
        elif self._actor.may(Duty.PREPARE) and one.state is not State.RUNNING:
            yield from self._mending(one, task)

    def _mending(self, one: RunCondition, task: Callable[..., Task]) -> Iterator[Task]:
        run, again = one.run, tr("Run {run} again", run=one.run.id)
        if not one.is_sound and (approved := self._approved_since(run)):
            yield task(TaskKind.REPEAT, again, tr("{ids} has been approved since it was made.", ids=listed(approved)))
        elif one.state is State.STOPPED:
            count = len(red_lines(run.findings))
            yield task(TaskKind.MEND, tr("Mend what stopped {run}", run=run.id), tr("Red lines: {count}", count=count))
        elif one.state is State.REJECTED:
            yield task(TaskKind.REPEAT, again, tr("A signer has rejected it."))
        elif one.obstacle and not one.is_sound:
            yield task(TaskKind.REPEAT, again, one.obstacle.message)
        elif one.obstacle and one.obstacle.rule != OPEN_QUERIES:
            yield task(TaskKind.MEND, tr("Clear what holds up {run}", run=run.id), one.obstacle.message)

    def _on_findings(self, run: Run, task: Callable[..., Task]) -> Iterator[Task]:
        name, viewer = self._reader.name, partial(Viewer, run)
        assignees = {id_: folded(event.assignee) for id_, event in assignments(run.journal).items()}
        unanswered = red_lines(run.findings) or open_queries(run.journal, run.findings)
        if mine := [one for one in unanswered if assignees.get(one.id) == folded(name)]:
            yield task(TaskKind.ASSIGNED, tr("See to the findings assigned to you ({count})", count=len(mine)))

        def may_explain(query: Finding) -> bool:
            is_covered = self._may(lambda reader: coverage.require_finding(viewer(reader), query, "explain"))
            return is_covered and query.id not in assignees and not why_not_explain(run, name, [query])

        is_mine = self._actor.may(Duty.PREPARE) and not run.is_stopped
        if is_mine and (count := sum(map(may_explain, unanswered))):
            yield task(TaskKind.EXPLAIN, tr("Explain the open queries ({count})", count=count))

    def _approved_since(self, run: Run) -> list[str]:
        return [
            one.id
            for one, state in self._proposals.items()
            if state is ProposalState.APPROVED and one.proposed.entity in (self._entity.id, self._entity.delivered_with)
            if one.proposed.covers(run.request.period) and one.decision and one.decision.at > run.opening.at
        ]

    def _decisions(self) -> Iterator[Task]:
        """A proposal is as urgent as the first return that waits for it."""
        for one, state in self._proposals.items():
            if state is ProposalState.PROPOSED and one.proposed.entity == self._entity.id:
                waiting = (due for due in self._dues if not due.is_done and one.proposed.covers(due.period))
                first = next(waiting, None)
                for task in _decision(self._actor, ProposalRun(self._actor.project, one.journal)):
                    yield replace(task, deadline=first.deadline, days_left=_days_left(first)) if first else task

    def _confirmation(self) -> Iterator[Task]:
        """What is unconfirmed stops a run. So the periods that have stopped are looked at, and the next to start."""
        dues = [due for due in self._dues if due.status == State.STOPPED]
        dues += [] if self._entity.part_of else [due for due in self._dues if due.status == NOT_STARTED][-1:]
        for alike in grouped_by(dues, self._calendar.run_period) if self._actor.may(Duty.APPROVE) else ():
            period = self._calendar.run_period(alike[0])
            if items := confirmations.waiting(self._actor, self._entity.id, period).items:
                title = tr("Confirm the definitions and declarations that wait ({count})", count=len(items))
                yield replace(self._task(alike, TaskKind.CONFIRM, title), subject=None, forms=())
                return

    def _rulings(self) -> Iterator[Task]:
        """Only a form's latest comparison of a period counts. A maker's word does not settle their own figure."""
        comparisons = Comparison.all(self._actor.project, self._entity.id) if self._reader.duties else []
        for one in (one for one in comparisons if all(map(self._reader.sees, one.request.forms))):
            forms = [form for form in one.request.forms if one in latest(comparisons, form).values()]
            ruled = one.rulings if forms and is_maker(self._reader.name, one.run) else {}
            if forms and (count := sum(d.cell.form in forms and d.cell not in ruled for d in one.undecided)):
                title = tr("Rule on the differences from the manual return ({count})", count=count)
                yield Task(TaskKind.RULE, title, self._entity.id, one.run.request.period, one.id, forms)

    def _may(self, check: Callable[[Clearance], None]) -> bool:
        return bool(self._reader.duties) and self._reader.passes(check)


def _days_left(due: Due) -> int | None:
    """A return that has been filed once did not miss its deadline by being filed again."""
    return None if due.is_filed_again else due.days_left


def _decision(actor: Actor, proposal: ProposalRun) -> Iterator[Task]:
    if _awaits(actor, proposal, lambda _: True) and actor.reader.passes(
        lambda r: PROPOSALS.permit(r, proposal, "approve")
    ):
        what, proposed = proposal.proposed_change.title, proposal.proposed
        title = tr("Decide on {who}'s proposal: {what}", who=proposal.maker, what=what)
        yield Task(TaskKind.DECIDE, title, proposed.entity, next(iter(proposed.periods), None), proposal.id)


def _awaits(actor: Actor, run: WorkflowRun, sees: Callable[[str], bool]) -> bool:
    """Whether it is the person's turn to sign some part that they may see."""
    signoff = run.signoff
    is_their_turn = any(chain.awaits(actor.name) and sees(part) for part, chain in signoff.chains.items())
    return actor.may(Duty.APPROVE) and is_their_turn and not signoff.barred(actor.name)
