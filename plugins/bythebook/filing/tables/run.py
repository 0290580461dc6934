"""A run that takes in tables, together with its project. Use cases hold this, and a step gets only its `context`."""

from collections.abc import Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import Self, TypeVar

from bythebook.core import Period, red_lines
from bythebook.filing.context import IntakeContext, StepContext
from bythebook.filing.records import IntakePlan, Request
from bythebook.filing.states import Step
from bythebook.filing.tables.records import REHEARSALS, IntakeRecords, subject_of
from bythebook.filing.tables.uploads import upload_of
from bythebook.harness.journal import Journal
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.rulebook.project import Project
from bythebook.store.store import Store

R = TypeVar("R", bound=IntakeRecords)


class IntakeRun(WorkflowRun, IntakeRecords):
    @classmethod
    def requested(cls, project: Project, request: Request, maker: str) -> Self:
        subject = REHEARSALS if request.rehearsal else subject_of(request.entity, request.period)
        return cls.open(project, subject, maker, request)

    @classmethod
    def closing(cls, project: Project, entity: str, period: Period) -> list[Self]:
        """The entity's runs for any period that ends on the same day."""
        return cls.all(project, subject_of(entity, period))

    @cached_property
    def context(self) -> IntakeContext:
        return context_of(IntakeRecords(self.journal), self.project)

    @property
    def is_test(self) -> bool:
        plan = self.maybe(Step.PLAN, IntakePlan)
        return plan.is_test if plan else self.project.is_test

    @property
    def source_files(self) -> Iterable[str]:
        return [name for table in self.snapshot.tables.values() for name in table.hashes]

    def is_repeatable(self) -> bool:
        """Whether the run's stored results are whole, and none of its red lines may have been the machine's fault."""
        is_conclusive = all(line.rows or line.cells for line in red_lines(self.findings))
        return is_conclusive and all(
            map(self.files.is_intact, (*self.hashes(*self.steps).values(), *self.source_files))
        )

    def on(self, journal: Journal) -> Self:
        return type(self)(self.project, journal)

    def redelivered(self, scratch: Path, **changes: object) -> Self:
        """A new run on this one's stored files, with those changes to its request. It leaves no record."""
        store = Store.local(scratch / "store", self.files)
        request = self.request.model_copy(update={"data": upload_of(self.snapshot).keep(store.files), **changes})
        return self.on(Journal.open(store, self.journal.kind, self.id, self.maker, request))


def context_of(run: R, project: Project) -> StepContext[R]:
    connection = project.settings.engine
    return StepContext(run, project.settings.spark, partial(project.url_of, connection) if connection else None)
