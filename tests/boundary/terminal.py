"""Starts the real command as a terminal does, in a process group of its own."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.project import CommandResult

COMMAND = (sys.executable, "-m", "bythebook.cli")
PATIENCE_SECONDS = 180


@contextmanager
def at_a_terminal(root, *words, **streams):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    # A test runner that was started in the background would pass on that it ignores Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([*COMMAND, *words], cwd=root, text=True, start_new_session=True, **streams) as process:
        signal.signal(signal.SIGINT, before)
        try:
            yield process
        finally:
            process.kill()


def until_main(process):
    """Waits until Python has started, and the command has set its handlers."""
    while True:
        caught = Path(f"/proc/{process.pid}/status").read_text().partition("SigCgt:")[2].split()[0]
        if int(caught, 16) >> (signal.SIGTERM - 1) & 1:
            return
        assert process.poll() is None
        time.sleep(0.002)


def ended(process):
    """Its helpers hold its streams too, so this returns only when they have all ended."""
    out, err = process.communicate(timeout=PATIENCE_SECONDS)
    return CommandResult(process.returncode, out, err)


def press(process, number):
    """A terminal sends Ctrl-C to the whole group, and a scheduler sends SIGTERM to the one process."""
    with suppress(ProcessLookupError):
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    return ended(process)


def assert_interrupted(answer, number):
    said = [line for line in answer.err.splitlines() if not line.startswith(("  ", "r-"))]
    assert [line.partition(".")[0] for line in said] == [f"Interrupted by {number.name}"], answer.err
    assert answer.code == 128 + number
    assert json.loads(answer.out) == {"interrupted": number.name}
