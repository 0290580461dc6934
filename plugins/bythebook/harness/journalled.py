"""The base of whatever has an id, and no state but its journal."""

from dataclasses import dataclass
from typing import ClassVar, Self

from bythebook.harness.journal import Journal
from bythebook.rulebook.project import Project


@dataclass(frozen=True)
class Journalled:
    kind: ClassVar[str]

    project: Project
    journal: Journal

    @classmethod
    def find(cls, project: Project, id_: str) -> Self:
        return cls(project, Journal.find(project.store, cls.kind, id_))

    @property
    def id(self) -> str:
        return self.journal.run
