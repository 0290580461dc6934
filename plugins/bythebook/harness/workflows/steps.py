"""Performs one step of a run: once, on the record, and never past a red line."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from bythebook.core import Finding, Refused, Stop, Stored, red_lines, tr
from bythebook.harness.entry import Outcome
from bythebook.harness.events import Released, StepFinished
from bythebook.harness.journal import Journal
from bythebook.harness.skills.skill import Skill

SYSTEM = "bythebook"
SCHEDULER = "airflow"


class Findings(Stored):
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class Work:
    """What a step made, and what it rested on. Inputs and outputs are hashes by the dataset's name."""

    record: Stored | None = None
    findings: Sequence[Finding] = ()
    skills: Iterable[Skill] = ()
    definitions: Iterable[str] = ()
    inputs: dict[str, str] = field(default_factory=dict)
    outputs: dict[str, str] = field(default_factory=dict)
    reused: str = ""
    """What it took over from an earlier run."""


class Observer:
    """Hears of each step, for lineage. This base class does nothing, which suits steps that make no dataset."""

    def started(self, step: str, at: datetime | None = None) -> None:
        """`at` is given where the step is told of only afterwards."""

    def finished(self, event: StepFinished | Released) -> None: ...


def finished_steps(journal: Journal) -> dict[str, StepFinished]:
    """A step that crashed has decided nothing, and may be tried again."""
    return {event.step: event for event in journal.events(StepFinished) if event.outcome is not Outcome.CRASHED}


def perform(journal: Journal, step: str, work: Callable[[], Work], observer: Observer | None = None) -> StepFinished:
    if event := finished_steps(journal).get(step):
        return event
    observer = observer or Observer()
    observer.started(step)
    began = time.monotonic_ns()

    def elapsed() -> int:
        return (time.monotonic_ns() - began) // 1_000_000

    try:
        done = _attempt(step, work)
    except BaseException as error:
        crash = StepFinished(step=step, outcome=Outcome.CRASHED, note=type(error).__name__, milliseconds=elapsed())
        observer.finished(journal.append(SYSTEM, crash))
        raise
    files = journal.store.files
    record = done.record and files.put_record(done.record)
    event = StepFinished(
        step=step,
        outcome=Outcome.STOPPED if red_lines(done.findings) else Outcome.DONE,
        record=record,
        findings=files.put_record(Findings(findings=tuple(done.findings))) if done.findings else None,
        skills={skill.ref: skill.hash for skill in done.skills},
        definitions=tuple(sorted(set(done.definitions))),
        inputs=done.inputs,
        outputs={step: record, **done.outputs} if record else done.outputs,
        milliseconds=elapsed(),
        note=done.reused,
    )
    with journal.store.transaction():
        event = finished_steps(journal).get(step) or journal.append(SYSTEM, event)
    observer.finished(event)
    return event


def _attempt(step: str, work: Callable[[], Work]) -> Work:
    try:
        return work()
    except Stop as stop:
        return Work(findings=stop.findings)
    except Refused as refusal:
        next_step = tr("Remove the cause, then run again.")
        return Work(findings=[Finding(rule="refused", place=step, message=refusal.text, next_step=next_step)])
