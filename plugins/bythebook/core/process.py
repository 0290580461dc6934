"""Settings for a process that is our own, and never for an Airflow worker."""

import atexit
import gc
import sys


def collect_garbage_rarely() -> None:
    """dbt, GX and Airflow make millions of lasting objects, which Python would spend seconds looking through."""
    gc.set_threshold(200_000, 20, 50)
    atexit.register(gc.freeze)


def pass_for_a_program() -> None:
    """Where the main module has no `__file__`, as in a child process, pyspark takes it for a doctest and exits with 0.

    GX imports pyspark wherever it is installed.
    """
    vars(sys.modules["__main__"]).setdefault("__file__", None)
