"""The run of a workflow that starts from a few files, as `bythebook start` opens one. It suits a team's own."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

from bythebook.core import Refused, Sha256, Stored
from bythebook.harness.events import Rejected
from bythebook.harness.journal import JournalKind
from bythebook.harness.workflows.run_records import RunRecords
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.rulebook.entities import Approver
from bythebook.rulebook.project import Project
from bythebook.store.durable import reading

MAX_KEPT_BYTES = 256 << 20


class FileRequest(Stored):
    files: dict[str, Sha256]
    steps: tuple[str, ...]
    approvers: dict[str, tuple[Approver, ...]]
    is_test: bool


class FileRecords(RunRecords):
    """All that a step of such a workflow is given."""

    @cached_property
    def request(self) -> FileRequest:
        return self.journal.request(FileRequest)

    @property
    def paths(self) -> dict[str, Path]:
        """The stored copy of each file that the run was started with, by the file's name."""
        return {name: self.files.path(content) for name, content in self.request.files.items()}


class FileRun(WorkflowRun, FileRecords):
    """A subclass gives its `kind`. Roles and the list of approvers know it by that name in capitals, as a form."""

    first_steps = ()

    @classmethod
    def start(cls, project: Project, steps: Iterable[str], paths: Sequence[Path], maker: str) -> tuple[Self, bool]:
        part, approvers = cls.kind.name.upper(), _approvers(project, cls.kind)
        request = FileRequest(
            files=keep(project, paths), steps=tuple(steps), approvers=approvers, is_test=project.is_test
        )
        return cls.open_once(
            project, part, maker, request, lambda run: not (run.is_stopped or run.journal.has(Rejected))
        )

    @property
    def context(self) -> FileRecords:
        return FileRecords(self.journal)

    @property
    def step_names(self) -> Sequence[str]:
        return self.request.steps

    @property
    def approvers(self) -> Mapping[str, Sequence[Approver]]:
        return self.request.approvers

    @property
    def approvers_today(self) -> Mapping[str, Sequence[Approver]]:
        return _approvers(self.project, self.kind)

    @property
    def is_test(self) -> bool:
        return self.request.is_test

    @property
    def source_files(self) -> Iterable[str]:
        return self.request.files.values()


def _approvers(project: Project, kind: JournalKind) -> dict[str, tuple[Approver, ...]]:
    return {kind.name.upper(): project.settings.entities[0].approvers_of(kind.name.upper())}


def keep(project: Project, paths: Sequence[Path]) -> dict[str, str]:
    """Copies files into the store, and returns their hashes by name."""
    kept: dict[str, str] = {}
    for path in paths:
        with reading(path):
            if path.stat().st_size > MAX_KEPT_BYTES:
                raise Refused("it is over {limit} MiB", limit=MAX_KEPT_BYTES >> 20)
            if kept.setdefault(path.name, stored := project.store.files.put_file(path)) != stored:
                raise Refused("another file has the same name")
    return kept
