"""The real process, with no terminal, a helper that ends, or a signal as it starts."""

import signal
import subprocess
import sys

import pytest

from tests.boundary.terminal import assert_interrupted, at_a_terminal, ended, press, until_main
from tests.faults.harness import RUN

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc")


def test_ctrl_c_during_the_imports(tiny):
    with at_a_terminal(tiny.root, *RUN) as process:
        until_main(process)
        assert_interrupted(press(process, signal.SIGINT), signal.SIGINT)


def test_ctrl_c_while_dbt_starts_in_its_own_process(tiny):
    with at_a_terminal(tiny.root, *RUN) as process:
        next(line for line in process.stderr if "snapshot" in line)
        assert_interrupted(press(process, signal.SIGINT), signal.SIGINT)
    assert [*tiny.root.glob(".bythebook/scratch/*")] == []


def test_a_helper_that_is_ended_gives_back_its_locks():
    """dbt's locks are made in just this way. Python would warn of a leaked semaphore."""
    script = """
from bythebook.compute.standby import call, standby
from bythebook.core.process import end_helpers
with standby(int):
    call(exec, "import multiprocessing, sys; sys.lock = multiprocessing.get_context('spawn').Lock()")
    end_helpers()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_helper_that_meets_a_full_disk_or_is_killed_is_no_crash():
    script = """
import functools, os
from bythebook.compute.standby import call, standby
from bythebook.core import Unavailable
with standby(functools.partial(os.mkdir, "")):
    for code in ("raise OSError(28, 'No space left')", "import os; os.kill(os.getpid(), 9)"):
        try:
            call(exec, code)
        except (OSError, Unavailable) as error:
            print(type(error).__name__)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["OSError", "Unavailable"], "")


def test_a_passphrase_with_nobody_to_type_it(tmp_path):
    with at_a_terminal(tmp_path, "new-key", "key.pem", "--json") as process:
        answer = ended(process)
    assert (answer.code, "--no-passphrase" in answer.json["refused"], [*tmp_path.iterdir()]) == (3, True, [])
