"""Lists of a project's runs. They hold no figure, so they need no name."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from bythebook.app.actors import Actor
from bythebook.core import Period
from bythebook.filing.records import FilingPlan
from bythebook.filing.run import Run
from bythebook.filing.signing.conditions import RunCondition
from bythebook.filing.states import Step
from bythebook.filing.tables.records import REHEARSALS, end_of, subject_of
from bythebook.harness.journal import Journal, one_reading
from bythebook.harness.workflows.steps import SCHEDULER

PAGE = 25


@dataclass(frozen=True)
class RunSummary:
    run: str
    entity: str
    period: Period
    maker: str
    opened: datetime
    condition: RunCondition

    @classmethod
    def of(cls, condition: RunCondition) -> "RunSummary":
        run = condition.run
        return cls(run.id, run.request.entity, run.request.period, run.maker, run.opening.at, condition)

    @property
    def is_scheduled(self) -> bool:
        return self.maker == SCHEDULER


@dataclass(frozen=True)
class RunsPage:
    runs: Sequence[tuple[RunSummary, Sequence[str]]]
    """The latest comes first. Each has those of its forms that the reader may see."""
    has_older: bool
    periods: Sequence[Period]
    """One for each day on which the period of some run ends, to choose from."""


def listed(actor: Actor) -> list[RunSummary]:
    """The oldest comes first."""
    return [RunSummary.of(RunCondition(run)) for run in Run.all(actor.project)]


@one_reading()
def page(actor: Actor, entity: str | None, period: Period | None, condition: str | None, number: int) -> RunsPage:
    """Pages count from 1. Periods that end on one day are listed together."""
    project = actor.project
    entity = entity and project.entity(entity).id
    by_subject = Journal.by_subject(project.store, Run.kind)

    def is_asked_for(journal: Journal, subject: str) -> bool:
        if subject == REHEARSALS:
            asked = Run(project, journal).request
            subject = subject_of(asked.entity, asked.period)
        return (not entity or subject.startswith(f"{entity}/")) and (not period or end_of(subject) == period.end)

    journals = [one for subject, own in by_subject.items() for one in own if is_asked_for(one, subject)]
    runs = (RunCondition(Run(project, one)) for one in sorted(journals, key=lambda one: one.number, reverse=True))
    chosen = (one for one in runs if not condition or one.is_called(condition))
    found = list(islice(chosen, (number - 1) * PAGE, number * PAGE + 1))
    last = {end_of(subject): own[-1] for subject, own in by_subject.items() if subject != REHEARSALS}
    return RunsPage(
        [(RunSummary.of(one), list(filter(actor.lister.sees, _forms(one.run)))) for one in found[:PAGE]],
        len(found) > PAGE,
        [Run(project, last[end]).request.period for end in sorted(last, reverse=True)],
    )


def _forms(run: Run) -> Sequence[str]:
    plan = run.maybe(Step.PLAN, FilingPlan)
    return plan.filed if plan else run.request.forms
