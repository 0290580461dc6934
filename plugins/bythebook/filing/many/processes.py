"""Shares runs out among this process and some helpers, which have only the store in common."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from bythebook.core.process import HelperContext
from bythebook.rulebook.project import Project

Task = Callable[[Project, str], Any]
"""Does something to the run with that id, and is safe to repeat. It is sent to a helper, so it must pickle."""
Done = Callable[[str, Any], None]
"""Takes a run's id, with what its task returned or the error that it raised."""

_projects: list[Project] = []
"""In a helper, this holds the one project that it serves."""


class Processes:
    def __init__(self, project: Project, helpers: Iterable[ProcessPoolExecutor]) -> None:
        self._project, self._helpers = project, list(helpers)
        self._last_in: dict[str, ProcessPoolExecutor | None] = {}

    def each(self, task: Task, ids: Iterable[str], done: Done) -> None:
        """Each process takes the next run as soon as it is free."""
        waiting = deque(ids)
        with self._helping(task, dict.fromkeys(self._helpers, waiting), done):
            self._work(None, task, waiting, done)

    def here(self, task: Task, ids: Iterable[str], done: Done) -> None:
        self._work(None, task, deque(ids), done)

    def again(self, task: Task, ids: Iterable[str], done: Done) -> None:
        """Each run goes to the process that had it last, which has its records parsed."""
        ids = list(ids)
        queues = {one: deque(id_ for id_ in ids if self._last_in.get(id_) is one) for one in (*self._helpers, None)}
        with self._helping(task, {helper: queues[helper] for helper in self._helpers}, done):
            self._work(None, task, queues[None], done)

    def meanwhile(self, task: Task, ids: Iterable[str], done: Done) -> AbstractContextManager[None]:
        """The helpers alone work at the runs, for as long as the `with` block lasts. The rest are left undone."""
        waiting = deque(ids)
        return self._helping(task, dict.fromkeys(self._helpers, waiting), done, to_the_end=False)

    @contextmanager
    def _helping(
        self, task: Task, queues: dict[ProcessPoolExecutor, deque[str]], done: Done, *, to_the_end: bool = True
    ) -> Iterator[None]:
        with ThreadPoolExecutor(len(queues) or 1) as threads:
            working = [threads.submit(self._work, helper, task, queue, done) for helper, queue in queues.items()]
            try:
                yield
                if to_the_end:
                    wait(working)
                    # What a helper left when it was killed, as for want of memory, is done here.
                    for queue in queues.values():
                        self._work(None, task, queue, done)
            finally:
                for queue in queues.values():
                    queue.clear()
        for one in working:
            one.result()

    def _work(self, helper: ProcessPoolExecutor | None, task: Task, waiting: deque[str], done: Done) -> None:
        for id_ in _taken_from(waiting):
            try:
                result = helper.submit(_help, task, id_).result() if helper else _attempt(task, self._project, id_)
            except BrokenProcessPool:
                waiting.appendleft(id_)
                return
            self._last_in[id_] = helper
            done(id_, result)


@contextmanager
def processes(project: Project, count: int) -> Iterator[Processes]:
    """`count` includes this process."""
    opening = partial(Project, project.root, project.settings, project.url_of)
    with ExitStack() as stack:
        helpers = [
            stack.enter_context(ProcessPoolExecutor(1, HelperContext(), _start, (opening,))) for _ in range(count - 1)
        ]
        yield Processes(project, helpers)


def _taken_from(waiting: deque[str]) -> Iterator[str]:
    """Several threads may take from one queue."""
    with suppress(IndexError):
        while True:
            yield waiting.popleft()


def _start(opening: Callable[[], Project]) -> None:
    _projects.append(opening())


def _help(task: Task, id_: str) -> Any:
    return _attempt(task, _projects[0], id_)


def _attempt(task: Task, project: Project, id_: str) -> Any:
    try:
        return task(project, id_)
    except Exception as error:  # noqa: BLE001 - one entity's fault must not lose the others, so the caller gets it
        return error
