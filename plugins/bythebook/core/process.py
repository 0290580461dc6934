"""The process that we run in: its settings, software and helpers, and how it is interrupted or waits for a server."""

import atexit
import gc
import hashlib
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from importlib import metadata
from multiprocessing import resource_tracker
from multiprocessing.context import SpawnContext, SpawnProcess
from pathlib import Path
from typing import NoReturn, TypeVar

T = TypeVar("T")
_LIBRARIES = ("dbt-core", "dbt-duckdb", "duckdb", "great-expectations", "pyarrow", "sqlglot")
_LEAVING_SECONDS = 2
_interrupted, _leaving = threading.Event(), threading.Lock()


def collect_garbage_rarely() -> None:
    """dbt, GX and Airflow make millions of lasting objects, which Python would spend seconds looking through."""
    gc.set_threshold(200_000, 20, 50)
    atexit.register(gc.freeze)


def use_plain_temporary_folder() -> None:
    """openpyxl writes each sheet through a temporary file, whose path lxml reads as a URL. A link hides a `%`."""
    if "%" in (given := tempfile.gettempdir()) and os.name == "posix":
        link = Path(tempfile.mkdtemp(prefix="bythebook-", dir="/tmp"), "tmp")
        link.symlink_to(given)
        # Finalizers run at exit, the latest first, so the link outlasts the folders that are made through it.
        weakref.finalize(tempfile, shutil.rmtree, link.parent, ignore_errors=True)
        tempfile.tempdir = os.environ["TMPDIR"] = str(link)


def interrupt() -> NoReturn:
    """What a signal does to a command."""
    _interrupted.set()
    for helper in multiprocessing.active_children():
        helper.terminate()
    raise KeyboardInterrupt


def require_uninterrupted() -> None:
    """dbt, GX and DuckDB report an interruption as a failure of their work, which must not be taken for a verdict.

    Only the code that is handling the interruption itself may go on.
    """
    if _interrupted.is_set() and not isinstance(sys.exception(), KeyboardInterrupt):
        raise KeyboardInterrupt


class Helper(SpawnProcess):
    """A process that is deaf to the terminal's Ctrl-C. It ends quietly at SIGTERM, or when its parent has ended."""

    def start(self) -> None:
        """A new process is deaf to what its thread is, from its first instruction. No signal cuts that thread short."""
        with ThreadPoolExecutor(1, initializer=_block_ctrl_c) as thread:
            thread.submit(super().start).result()

    def run(self) -> None:
        collect_garbage_rarely()
        signal.signal(signal.SIGTERM, lambda *_: leave())
        threading.Thread(target=_leave_with_parent, daemon=True).start()
        super().run()


class HelperContext(SpawnContext):
    Process = Helper


def end_helpers() -> None:
    for helper in multiprocessing.active_children():
        helper.terminate()
    for helper in multiprocessing.active_children():
        helper.join(_LEAVING_SECONDS)
        helper.kill()


def leave() -> NoReturn:
    """Ends a helper without the second that dbt takes to wind down.

    dbt's locks are named semaphores, which outlive a process. Exit functions remove those, and temporary folders.
    """
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # Its other threads are about to lose their files, and must neither record that nor tell of it.
    _interrupted.set()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    with _leaving:
        end_helpers()
        atexit._run_exitfuncs()
        os._exit(0)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        leave()


def _block_ctrl_c() -> None:
    if os.name == "posix":
        resource_tracker.ensure_running()  # starting it would unblock the signal again
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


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
