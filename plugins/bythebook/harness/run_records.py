"""What a run of any workflow has stored. It holds no project, so whoever reads it cannot reach live settings."""

from functools import cached_property
from typing import TypeVar

from bythebook.core.errors import Refused
from bythebook.core.finding import Finding
from bythebook.core.record import Stored
from bythebook.harness.journal import Entry, Journal, Outcome
from bythebook.harness.steps import findings_of, finished_steps

S = TypeVar("S", bound=Stored)


class RunRecords:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.files = journal.store.files
        self.id = journal.run

    @cached_property
    def maker(self) -> str:
        return self.journal.opening.actor

    @property
    def steps(self) -> dict[str, Entry]:
        return finished_steps(self.journal)

    @property
    def is_stopped(self) -> bool:
        return any(entry.outcome is Outcome.STOPPED for entry in self.steps.values())

    @property
    def findings(self) -> list[Finding]:
        return findings_of(self.journal, self.steps.values())

    def maybe(self, step: str, kind: type[S]) -> S | None:
        """The record that the step made, or None if it has made none."""
        entry = self.steps.get(step)
        return self.files.record(entry.record, kind) if entry and entry.record else None

    def record(self, step: str, kind: type[S]) -> S:
        record = self.maybe(step, kind)
        if record is None:
            raise Refused("{id} has no result of the step {step}.", id=self.id, step=step)
        return record

    def hashes(self, *steps: str) -> dict[str, str]:
        """The hashes of those steps' records, as another step's inputs."""
        entries = self.steps
        return {str(step): record for step in steps if step in entries and (record := entries[step].record)}
