"""Performs one step of a run: once, on the record, and never past a red line."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bythebook.core.errors import Refused, Unavailable
from bythebook.core.finding import Finding, Stop, red_lines
from bythebook.core.messages import tr
from bythebook.core.record import Stored, Text
from bythebook.harness.journal import Act, Entry, Journal, Outcome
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


class Observer(Protocol):
    def started(self, step: str) -> None: ...

    def finished(self, entry: Entry) -> None: ...


class Unobserved:
    """For steps that make no dataset, and so have no lineage."""

    def started(self, step: str) -> None: ...

    def finished(self, entry: Entry) -> None: ...


def finished_steps(journal: Journal) -> dict[str, Entry]:
    """A step that crashed has decided nothing, and may be tried again."""
    return {entry.subject: entry for entry in journal.entries(Act.STEP) if entry.outcome is not Outcome.CRASHED}


def findings_of(journal: Journal, entries: Iterable[Entry]) -> list[Finding]:
    records = (journal.store.files.record(entry.findings, Findings) for entry in entries if entry.findings)
    return [finding for record in records for finding in record.findings]


def perform(journal: Journal, step: str, work: Callable[[], Work], observer: Observer) -> Entry:
    if entry := finished_steps(journal).get(step):
        return entry
    observer.started(step)
    began = time.monotonic_ns()

    def elapsed() -> int:
        return (time.monotonic_ns() - began) // 1_000_000

    try:
        done = _attempt(step, work)
    except BaseException as error:
        details = {"outcome": Outcome.CRASHED, "text": type(error).__name__, "milliseconds": elapsed()}
        observer.finished(journal.append(SYSTEM, Act.STEP, subject=step, **details))
        raise
    files = journal.store.files
    record = done.record and files.put_record(done.record)
    findings = files.put_record(Findings(findings=tuple(done.findings))) if done.findings else None
    with journal.store.transaction():
        entry = finished_steps(journal).get(step) or journal.append(
            SYSTEM,
            Act.STEP,
            subject=step,
            outcome=Outcome.STOPPED if red_lines(done.findings) else Outcome.DONE,
            record=record,
            findings=findings,
            skills={skill.ref: skill.hash for skill in done.skills},
            definitions=sorted(set(done.definitions)),
            inputs=done.inputs,
            outputs={step: record, **done.outputs} if record else done.outputs,
            milliseconds=elapsed(),
            text=done.reused,
        )
    observer.finished(entry)
    return entry


def _attempt(step: str, work: Callable[[], Work]) -> Work:
    try:
        return work()
    except Stop as stop:
        return Work(findings=stop.findings)
    except Unavailable:
        raise
    except Refused as refusal:
        finding = Finding(
            rule="refused",
            place=step,
            message=Text(zh=f"无法继续：{refusal}", en=str(refusal)),
            next_step=tr("Remove the cause, then run again."),
        )
        return Work(findings=[finding])
