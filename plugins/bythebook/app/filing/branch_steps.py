"""The runs of a head office and its branches, as a mapped DAG drives them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bythebook.app import many
from bythebook.app.actors import Actor, Duty
from bythebook.app.filing import steps
from bythebook.core import Period, tr
from bythebook.filing.run import Run
from bythebook.filing.signing.obstacles import obstacles
from bythebook.filing.states import CLOSING
from bythebook.filing.workflow import FILING
from bythebook.harness.queries import open_queries


@dataclass(frozen=True)
class AwaitedRuns:
    """What a task asks of people about all the runs. The entity is the head office."""

    entity: str
    period: Period
    digest: str
    lines: Sequence[str]


def finish(actor: Actor, run_id: str) -> steps.StepResult:
    """Performs the steps that are left, and writes the review report, after a stop too."""
    actor.acting(Duty.PREPARE)
    run = FILING.finish(Run.find(actor.project, run_id), until=CLOSING[0])
    done = steps.close(actor, run_id)
    if done.is_stopped:
        return steps.StepResult(done.lineage, True, steps.red_lines_of(actor, run))
    steps.narrate(actor, run_id)
    return steps.StepResult(done.lineage, False, ())


def unexplained(actor: Actor, run_ids: Sequence[str]) -> AwaitedRuns | None:
    """None once every query of every run has its explanation."""
    runs = [Run.find(actor.project, id_) for id_ in run_ids]
    lines = [
        str(tr("{run} of {entity} has open queries: {count}", run=run.id, entity=run.request.entity, count=len(found)))
        for run in runs
        if not run.closed() and (found := open_queries(run.journal, run.findings))
    ]
    return _awaited(runs, lines)


def unsigned(actor: Actor, run_ids: Sequence[str]) -> AwaitedRuns | None:
    """None once everyone has signed every run. If no signature can save one of them, it is refused."""
    runs, lines = [Run.find(actor.project, id_) for id_ in run_ids], []
    for run in (run for run in runs if run.manifest is None):
        found = list(obstacles(run))
        if final := next((obstacle for obstacle in found if not obstacle.can_be_cleared), None):
            raise final.refusal
        if found or not run.signoff.is_complete:
            lines.append(f"{run.id} {run.request.entity} {run.digest_to_sign[:16]} {run.signoff.waiting}")
    return _awaited(runs, lines)


def _awaited(runs: Sequence[Run], lines: Sequence[str]) -> AwaitedRuns | None:
    if not lines:
        return None
    for run in runs:
        if run.is_stopped or not run.is_finished:
            run.require_open()
    whole = many.digest_of(runs)
    assert whole
    return AwaitedRuns(runs[0].request.entity, runs[0].request.period, whole, lines)
