"""Takes the runs of many entities as far as their review reports."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from bythebook.compute.dbt import warm_up
from bythebook.compute.rebuilding import Recipes
from bythebook.compute.standby import standby
from bythebook.engine.host import SessionHost
from bythebook.filing.context import SharedWork
from bythebook.filing.diagnosis.narration import narrate
from bythebook.filing.many.intake import readers, take_in
from bythebook.filing.many.processes import processes
from bythebook.filing.reports.gathering import report_obstacles
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.workflow import FILING
from bythebook.harness.approval import Obstacle
from bythebook.rulebook.project import Project

MOST_PROCESSES = 4
"""More are started only on request, since each may take as much memory as a run."""
_RUNS_FOR_A_PROCESS = 4
"""A process takes about as long to start as these do."""
_UNREPORTED = replace(FILING, refresh=lambda run, is_changed: None)
"""The reports are written at the end, when they can tell of the tie."""

Outcome = list[Obstacle] | Exception
"""What stands in the way of signing a run, or the error that has left it unfinished."""


def perform_all(
    runs: Sequence[Run], finished: Callable[[Run], None], before_reports: Callable[[], None], count: int | None = None
) -> dict[str, Outcome]:
    """Works in `count` processes. Runs that others take their delivery from must come before those others."""
    project, by_id = runs[0].project, {run.id: run for run in runs}
    reading, outcomes = readers(runs), dict[str, Any]()
    leading = list(dict.fromkeys(reading.values()))

    def note_error(id_: str, error: Exception | None) -> None:
        if error:
            outcomes[id_] = error

    def note(id_: str, error: Exception | None) -> None:
        note_error(id_, error)
        finished(by_id[id_])

    count = count or _processes_for(project, len(runs))
    with project.store.files.scratch() as scratch, processes(project, count) as pool, standby(warm_up):
        steps = _Steps(reading, scratch, threads=max(1, (os.cpu_count() or 1) // count))
        pool.here(steps.take_in, leading, note_error)
        # A head office goes ahead, because its branches take over its row checks and its compiled models.
        with pool.meanwhile(steps.take_in, reading, note_error):
            pool.here(steps.compute, leading, note_error)
        pool.each(steps.finish, [id_ for id_ in by_id if id_ not in outcomes], note)
        before_reports()
        pool.again(_report, [id_ for id_ in by_id if id_ not in outcomes], outcomes.__setitem__)
    _shared.cache_clear()
    return outcomes


@dataclass(frozen=True)
class _Steps:
    readers: dict[str, str]
    scratch: Path
    threads: int
    """What each process gives DuckDB."""

    def take_in(self, project: Project, id_: str) -> None:
        take_in(Run.find(project, id_), self.readers.get(id_))

    def compute(self, project: Project, id_: str) -> None:
        self._perform(project, id_, until=Step.ADJUST)

    def _perform(self, project: Project, id_: str, until: Step | None = None) -> Run:
        run = Run.find(project, id_)
        take_in(run, self.readers.get(id_))
        run.context = replace(run.context, shared=_shared(self.scratch, self.threads))
        return _UNREPORTED.finish(run, until=until)

    def finish(self, project: Project, id_: str) -> None:
        narrate(self._perform(project, id_))


@lru_cache(maxsize=1)
def _shared(scratch: Path, threads: int) -> SharedWork:
    """Each process makes its own once."""
    return SharedWork(Recipes(scratch), SessionHost(Path(mkdtemp(dir=scratch)), threads))


def _report(project: Project, id_: str) -> list[Obstacle]:
    return report_obstacles(Run.find(project, id_))


def _processes_for(project: Project, runs: int) -> int:
    """Spark spreads the work by itself, and each process would start a session of its own."""
    most = 1 if project.settings.spark else min(os.cpu_count() or 1, MOST_PROCESSES)
    return max(1, min(most, runs // _RUNS_FOR_A_PROCESS))
