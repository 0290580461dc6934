"""A second process in which dbt starts up, which takes seconds, while the first reads and checks the inputs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from bythebook.core import Refused, Unavailable
from bythebook.core.process import HelperContext, leave

T = TypeVar("T")

_NO_BUGS = (Refused, Unavailable, OSError)
_pipe: ContextVar[Connection | None] = ContextVar("standby", default=None)


@contextmanager
def standby(warm_up: Callable[[], None]) -> Iterator[None]:
    if "dbt.cli.main" in sys.modules:
        yield
        return
    context = HelperContext()
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs, warm_up))
    process.start()
    theirs.close()
    token = _pipe.set(ours)
    try:
        yield
    except KeyboardInterrupt:
        process.terminate()
        raise
    finally:
        _pipe.reset(token)
        ours.close()
        process.join()


def call(function: Callable[..., T], *arguments: Any) -> T:
    """Calls the function in the standby process if there is one, and otherwise here."""
    if (pipe := _pipe.get()) is None:
        return function(*arguments)
    try:
        pipe.send((function, arguments))
        outcome: T | Exception = pipe.recv()
    except (EOFError, ConnectionError):
        raise Unavailable(
            "The process that runs dbt has ended without an answer, as it does when the machine runs out of memory. "
            "Free some, or set BYTHEBOOK_MEMORY lower, then try again."
        ) from None
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _serve(pipe: Connection, warm_up: Callable[[], None]) -> None:
    with suppress(*_NO_BUGS):  # A full TMPDIR only makes the first call slower.
        warm_up()
    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments = pipe.recv()
            try:
                outcome = function(*arguments)
            except _NO_BUGS as error:
                outcome = error
            pipe.send(outcome)
    leave()
