"""Kills `run --all-entities`, and one of its helpers. Run it with `pytest tests/filing/many/long.py`."""

import json
import subprocess
import sys
import time

import psutil

from tests.filing.many.conftest import run_all

COMMAND = "run --all-entities --processes 2 --period 1998 --data data --user maker --json"


def started(project):
    """The command, once one of its runs has finished, with the processes that it has started."""
    command = [sys.executable, "-m", "bythebook.cli", *COMMAND.split()]
    process = psutil.Popen(command, cwd=project.root, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert "awaiting_signoff" in process.stderr.readline()
    return process, process.children()


def digests(answer):
    return {one["run"]: one["digest"] for one in answer["runs"]}


def expected(all_ran):
    return {f"r-000{n}": all_ran.find(f"r-000{n}").digest for n in range(1, 5)}


def test_a_killed_command_leaves_no_process_and_is_resumed(branched, all_ran):
    process, children = started(branched)
    process.kill()
    process.communicate()
    deadline = time.monotonic() + 60
    while any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert "running" in {run["state"] for run in branched("runs", "--json").json["runs"]}
    assert digests(run_all(branched).json) == expected(all_ran)


def test_the_runs_of_a_killed_helper_are_finished_without_it(branched, all_ran):
    process, children = started(branched)
    # dbt's own process was started first, and the helper last.
    max((child for child in children if "spawn_main" in " ".join(child.cmdline())), key=lambda one: one.pid).kill()
    out, err = process.communicate()
    assert process.returncode == 0, err
    assert digests(json.loads(out)) == expected(all_ran)
