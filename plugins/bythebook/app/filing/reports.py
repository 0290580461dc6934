"""A run as its reviewers read it: the review report, the quality of its data, and advice."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bythebook.app.actors import Actor
from bythebook.app.filing.runs import viewer_of
from bythebook.casework.procedures import triage
from bythebook.core.period import Period
from bythebook.filing.dual.comparison import Comparison
from bythebook.filing.reports import advice as advising
from bythebook.filing.reports.gathering import review_for
from bythebook.filing.reports.page import render
from bythebook.filing.run import Run
from bythebook.filing.states import State, Step
from bythebook.harness.approval import shown_explanations
from bythebook.pages.host import Host


@dataclass(frozen=True)
class Unfinished:
    run: str
    entity: str
    period: Period
    state: State
    outcomes: Mapping[str, str | None]
    """By step. None is a step that has yet to end."""


def report(actor: Actor, run_id: str) -> str:
    """The reader's own copy, with just what their roles cover."""
    return render(review_for(viewer_of(actor, run_id)))


def page(actor: Actor, run_id: str, host: Host) -> str:
    """The same, inside an application that fills its slots."""
    viewer = viewer_of(actor, run_id)
    run = viewer.run
    context = {
        "comparisons": [one.id for one in Comparison.all(run.project, run.request.entity) if one.request.run == run.id],
        "later": [one.id for one in run.later_runs()],
        "triaged": triage.advice(run),
        "explanations": shown_explanations(run.journal),
    }
    return render(review_for(viewer), replace(host, context={**host.context, **context}))


def unfinished(actor: Actor, run_id: str) -> Unfinished | None:
    """How far a run has come, if it has no report yet."""
    run = Run.find(actor.project, run_id)
    done = run.steps
    if Step.REVIEW in done:
        return None
    outcomes = {step.value: done[step].outcome.value if step in done else None for step in Step}
    return Unfinished(run.id, run.request.entity, run.request.period, run.state, outcomes)


def quality(actor: Actor, run_id: str) -> advising.Quality:
    return advising.quality(review_for(viewer_of(actor, run_id), ()))


def advice(actor: Actor, run_id: str) -> advising.Advice:
    return advising.advice(review_for(viewer_of(actor, run_id)))
