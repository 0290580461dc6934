"""A filing run one step at a time, as a DAG drives it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Any

from bythebook.app.actors import Actor, Duty
from bythebook.app.filing.states import INTAKE
from bythebook.app.filing.ties import tie_after
from bythebook.casework.procedures.triage import triage
from bythebook.core import Period, Refused, red_lines
from bythebook.filing.lineage_events import emitter_of
from bythebook.filing.masking import Viewer
from bythebook.filing.repeats import open_once
from bythebook.filing.reports.gathering import write_report
from bythebook.filing.run import Run
from bythebook.filing.signing import gates
from bythebook.filing.states import CLOSING, Step
from bythebook.filing.workflow import FILING, narrate_and_report
from bythebook.harness.entry import SUBJECT, TEXT, Event
from bythebook.harness.events import Released, StepFinished, Withdrawn
from bythebook.harness.journal import words
from bythebook.pages.terminal import finding_text


class DataCompleted(Event):
    act = "completed"

    digest: Annotated[str, SUBJECT]
    comment: Annotated[str, TEXT]


@dataclass(frozen=True)
class Lineage:
    """What a step read and wrote, as OpenLineage datasets."""

    inputs: list[Any]
    outputs: list[Any]
    facet: Any
    """It names the run, its entity and period, and the step's outcome."""

    @classmethod
    def of(cls, run: Run, event: StepFinished | Released) -> "Lineage":
        emitter = emitter_of(run)
        return cls(*emitter.datasets(event), emitter.facet(event.outcome))


@dataclass(frozen=True)
class StepResult:
    lineage: Lineage
    is_stopped: bool
    red_lines: Sequence[str]
    """Each as a paragraph."""


@dataclass(frozen=True)
class ReviewResult:
    lineage: Lineage
    is_stopped: bool
    digest: str
    triaged: Sequence[str]


@dataclass(frozen=True)
class IncompleteDelivery:
    """A run that its inputs have stopped."""

    entity: str
    period: Period
    digest: str
    red_lines: Sequence[str]


def perform(actor: Actor, run_id: str, step: str) -> StepResult:
    actor.acting(Duty.PREPARE)
    run = Run.find(actor.project, run_id)
    lineage = Lineage.of(run, FILING.advance(run, Step(step)))
    return StepResult(lineage, run.is_stopped, red_lines_of(actor, run) if run.is_stopped else ())


def close(actor: Actor, run_id: str) -> ReviewResult:
    """Diagnoses and triages the findings, and writes the review report, after a stop too."""
    maker, run = actor.acting(Duty.PREPARE), Run.find(actor.project, run_id)
    result = _close(run)
    tie_after([run], maker)
    return result


def narrate(actor: Actor, run_id: str) -> None:
    actor.acting(Duty.PREPARE)
    narrate_and_report(Run.find(actor.project, run_id))


def ask_gate(actor: Actor, run_id: str, dag: str, task: str, check: gates.GateCheck) -> None:
    actor.acting(Duty.PREPARE)
    run = Run.find(actor.project, run_id)
    try:
        gates.ask(run, gates.gate_id(dag, task), check)
    finally:
        if Step.REVIEW in run.steps and not run.journal.has(Released):
            write_report(run)


def incomplete(actor: Actor, run_id: str) -> IncompleteDelivery | None:
    """None if the run has got through its input checks. A stopped one first gets its report."""
    actor.acting(Duty.PREPARE)
    run = Run.find(actor.project, run_id)
    if not run.is_stopped:
        if INTAKE[-1] not in run.steps:
            raise Refused("{run} has not got through {intake}.", run=run.id, intake=INTAKE[-1])
        return None
    return IncompleteDelivery(run.request.entity, run.request.period, _close(run).digest, red_lines_of(actor, run))


def open_rerun(actor: Actor, run_id: str, shown: str, comment: str) -> str | None:
    """Somebody says that a stopped run's data is now whole. Returns the next run, unless it is known to stop too."""
    maker, stopped = actor.acting(Duty.PREPARE), Run.find(actor.project, run_id)
    digest = stopped.digest
    if not digest.startswith(shown):
        raise Refused(
            "The answer is to the digest {shown}, which is not that of {stopped}.", shown=shown, stopped=stopped.id
        )
    stopped.journal.append(maker, DataCompleted(digest=digest, comment=words(comment, required=False)))
    run, _ = open_once(actor.project, stopped.request, maker)
    return None if run.is_stopped else run.id


def complete(actor: Actor, run_id: str, shown: str, comment: str) -> str | None:
    """Opens the next run, and takes its delivery in. Returns it if it gets through its checks."""
    if (opened := open_rerun(actor, run_id, shown, comment)) is None:
        return None
    run = Run.find(actor.project, opened)
    for step in takewhile(lambda _: not run.is_stopped, INTAKE):
        FILING.advance(run, step)
    if not run.is_stopped:
        return run.id
    _close(run)
    return None


def give_up(actor: Actor, run_id: str, comment: str) -> str:
    """Somebody will not complete a stopped run's data. Returns their name."""
    name, stopped = actor.acting(Duty.PREPARE), Run.find(actor.project, run_id)
    digest = stopped.digest
    stopped.journal.append(name, Withdrawn(digest=digest, comment=words(comment, required=False)))
    return name


def red_lines_of(actor: Actor, run: Run) -> list[str]:
    return list(map(finding_text, red_lines(Viewer(run, actor.reader).findings)))


def _close(run: Run) -> ReviewResult:
    events = [FILING.advance(run, step) for step in CLOSING]
    digest = run.digest
    return ReviewResult(Lineage.of(run, events[-1]), run.is_stopped, digest, _triaged(run))


def _triaged(run: Run) -> list[str]:
    """Triage is advice, so that it cannot be given holds nothing up."""
    try:
        batch = triage(run)
    except Refused as refusal:
        return [f"The findings were not triaged: {refusal}"]
    return [f"{batch.id} {trace.key}: {trace.answer}" for trace in batch.traces()] if batch else []
