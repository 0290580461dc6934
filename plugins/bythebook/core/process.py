"""The process that we run in: its settings, its software, and how long it waits for a server."""

import atexit
import gc
import hashlib
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
_LIBRARIES = ("dbt-core", "dbt-duckdb", "duckdb", "great-expectations", "pyarrow", "sqlglot")


def collect_garbage_rarely() -> None:
    """dbt, GX and Airflow make millions of lasting objects, which Python would spend seconds looking through."""
    gc.set_threshold(200_000, 20, 50)
    atexit.register(gc.freeze)


def end_with_parent() -> None:
    """Without this, a helper process would work on after its command had been killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def pass_for_a_program() -> None:
    """Where the main module has no `__file__`, as in a child process, pyspark takes it for a doctest and exits with 0.

    GX imports pyspark wherever it is installed.
    """
    vars(sys.modules["__main__"]).setdefault("__file__", None)


def within(seconds: float, call: Callable[[], T]) -> T:
    """Raises what the call raises, or TimeoutError. A late call is left behind, and lets the process end."""
    outcome = Future[T]()

    def attempt() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:  # noqa: BLE001 - raised again in the caller's thread
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    return outcome.result(seconds)


@cache
def software() -> str:
    hashed, package = hashlib.sha256(), Path(__file__).parents[1]
    for path in sorted(path for path in package.rglob("*") if path.suffix in (".py", ".sql")):
        hashed.update(path.read_bytes())
    hashed.update(" ".join(map(metadata.version, _LIBRARIES)).encode())
    return hashed.hexdigest()
