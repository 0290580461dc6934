"""The real process, with no terminal, no reader, no working folder, or a signal as it starts."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.boundary.terminal import COMMAND, assert_interrupted, at_a_terminal, ended, press, until_main
from tests.faults.harness import RUN

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc and /dev/full")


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


def test_a_passphrase_with_nobody_to_type_it(tmp_path):
    with at_a_terminal(tmp_path, "new-key", "key.pem", "--json") as process:
        answer = ended(process)
    assert (answer.code, "--no-passphrase" in answer.json["refused"], [*tmp_path.iterdir()]) == (3, True, [])


def test_a_reader_that_has_gone_changes_nothing(ran):
    reading, writing = os.pipe()
    os.close(reading)
    with at_a_terminal(ran.root, "approve", "r-0001", "--user", "checker", stdout=writing) as process:
        os.close(writing)
        answer = ended(process)
    assert (answer.code, answer.err, ran.find("r-0001").state) == (0, "", "approved")


def test_output_to_a_full_disk_is_refused(ran):
    with Path("/dev/full").open("w") as full, at_a_terminal(ran.root, "runs", "--json", stdout=full) as process:
        answer = ended(process)
    assert (answer.code, "No space left" in answer.err) == (3, True), answer.err


def test_a_working_folder_that_has_been_deleted(tmp_path):
    (folder := tmp_path / "gone").mkdir()
    script = 'rmdir "$PWD" && exec "$@"'
    done = subprocess.run(["sh", "-c", script, "sh", *COMMAND, "runs"], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, "has been deleted" in done.stderr) == (3, True), done.stderr
