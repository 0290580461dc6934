"""What a run of any workflow has stored. It holds no project, so whoever reads it cannot reach live settings."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from bythebook.core import Finding, Refused, Stored
from bythebook.harness.entry import Outcome
from bythebook.harness.events import Opened, Released, StepFinished
from bythebook.harness.journal import Journal
from bythebook.harness.workflows.steps import Findings, finished_steps

S = TypeVar("S", bound=Stored)


class RunRecords:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.files = journal.store.files
        self.id = journal.run

    @cached_property
    def opening(self) -> Opened:
        return self.journal.opening

    @property
    def maker(self) -> str:
        return self.opening.actor

    @property
    def steps(self) -> dict[str, StepFinished]:
        return finished_steps(self.journal)

    @property
    def is_stopped(self) -> bool:
        return any(event.outcome is Outcome.STOPPED for event in self.steps.values())

    @property
    def findings(self) -> list[Finding]:
        return [finding for event in self.steps.values() for finding in self.findings_in(event)]

    def findings_in(self, event: StepFinished | None) -> Sequence[Finding]:
        return self.files.record(event.findings, Findings).findings if event and event.findings else ()

    def maybe(self, step: str, kind: type[S]) -> S | None:
        """The record that the step made, or None if it has made none."""
        event = self.steps.get(step)
        return self.files.record(event.record, kind) if event and event.record else None

    def record(self, step: str, kind: type[S]) -> S:
        record = self.maybe(step, kind)
        if record is None:
            raise Refused("{id} has no result of the step {step}.", id=self.id, step=step)
        return record

    def hashes(self, *steps: str) -> dict[str, str]:
        """The hashes of those steps' records, as another step's inputs."""
        events = self.steps
        return {str(step): record for step in steps if step in events and (record := events[step].record)}

    def released(self, manifest: type[S]) -> S | None:
        """The manifest of the run's release, or None if it has had none."""
        event = self.journal.first(Released)
        return self.files.record(event.manifest, manifest) if event else None
