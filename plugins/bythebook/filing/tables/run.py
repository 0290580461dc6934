"""A run that takes in tables, together with its project. Use cases hold this, and a step gets only its `context`."""

from functools import cached_property, partial
from pathlib import Path
from typing import ClassVar, Self, TypeVar

from bythebook.core.period import Period
from bythebook.filing.context import IntakeContext, StepContext
from bythebook.filing.records import Request
from bythebook.filing.tables.records import REHEARSALS, IntakeRecords, subject_of
from bythebook.filing.tables.uploads import upload_of
from bythebook.harness.journal import Journal
from bythebook.rulebook.project import Project
from bythebook.store.store import Store

R = TypeVar("R", bound=IntakeRecords)


class IntakeRun(IntakeRecords):
    kind: ClassVar[str]

    def __init__(self, project: Project, journal: Journal) -> None:
        super().__init__(journal)
        self.project = project

    @classmethod
    def open(cls, project: Project, request: Request, maker: str) -> Self:
        subject = REHEARSALS if request.rehearsal else subject_of(request.entity, request.period)
        return cls(project, Journal.open(project.store, cls.kind, subject, maker, request))

    @classmethod
    def find(cls, project: Project, run: str) -> Self:
        return cls(project, Journal.find(project.store, cls.kind, run))

    @classmethod
    def all(cls, project: Project, subject: str | None = None) -> list[Self]:
        return [cls(project, journal) for journal in Journal.all(project.store, cls.kind, subject)]

    @classmethod
    def closing(cls, project: Project, entity: str, period: Period) -> list[Self]:
        """The entity's runs for any period that ends on the same day."""
        return cls.all(project, subject_of(entity, period))

    @cached_property
    def context(self) -> IntakeContext:
        return context_of(IntakeRecords(self.journal), self.project)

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
