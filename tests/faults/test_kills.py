"""kill -9, at chosen moments. `long.py` tries every moment of sign-off and release, and `make faults` random ones."""

import os
import signal
import subprocess
import sys

import pytest

from bythebook.filing.states import Step
from tests.faults.aftermath import assert_files, assert_intact, journals, resume
from tests.faults.harness import APPROVE, KILLED, PATIENCE_SECONDS, RELEASE, RUN, started

WITHIN = {Step.SNAPSHOT: "read .*loans.csv", Step.COMPUTE: "create .*/profiles.yml"}
"""Any other step is killed with its work done, and not yet on the record."""


def kill_at(project, moment, *arguments, work=None):
    with started(project, *arguments, work=work) as command:
        assert command.until(moment).kill().code == KILLED


def test_a_run_that_is_killed_in_every_step_goes_on_to_the_same_digest(ready, baseline):
    project = ready("run")
    kill_at(project, "enter opened .*", *RUN)
    assert assert_intact(project, baseline) == {}
    kill_at(project, "enter step plan", *RUN)
    for done, step in enumerate(list(Step)[1:], 1):
        before = journals(project)
        kill_at(project, WITHIN.get(step, f"enter step {step}"), project.root, work=resume)
        assert assert_intact(project, baseline, before) == {"r-0001": "running"}
        assert list(project.find("r-0001").steps) == list(Step)[:done]
    assert "has not finished" in project("approve", "r-0001", "--user", "checker").err
    resume(project.root)
    assert_files(project, baseline)


def test_the_process_that_builds_the_models_ends_with_a_killed_run():
    """The two share their standard output, which therefore ends only when both have."""
    busy = "import signal; print('busy', flush=True); signal.pause()"
    script = f"from bythebook.compute.standby import call, standby\nwith standby(int): call(exec, {busy!r})"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, start_new_session=True) as run:
        assert run.stdout.readline() == b"busy\n"
        run.kill()
        try:
            run.communicate(timeout=PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(run.pid, signal.SIGKILL)
            pytest.fail("the second process outlived the first")


def test_an_approval_that_is_killed_counts_only_once_it_is_committed(ready, baseline):
    project = ready("approve")
    for moment, state in (("commit", "awaiting_signoff"), ("committed", "approved")):
        before = journals(project)
        kill_at(project, moment, *APPROVE)
        assert assert_intact(project, baseline, before) == {"r-0001": state}
    assert_files(project, baseline)


def test_a_release_that_is_killed_before_its_commit_has_released_nothing(ready, baseline):
    project = ready("release")
    before = journals(project)
    for moment in ("rename .*/test-key.pem", "create .*/L1.csv", "commit"):
        kill_at(project, moment, *RELEASE)
        assert (assert_intact(project, baseline), journals(project)) == ({"r-0001": "approved"}, before)
    assert_files(project, baseline)


@pytest.mark.parametrize(("moment", "folders"), [("committed", 0), ("create .*/seals/.partial-.*", 1)])
def test_a_release_that_is_killed_after_its_commit_is_finished_by_the_next(ready, baseline, moment, folders):
    project = ready("release")
    with started(project, *RELEASE) as command:
        command.until("committed").until(moment).kill()
    assert assert_intact(project, baseline) == {"r-0001": "released"}
    assert len([*project.root.glob("out/[!.]*")]) == folders
    assert_files(project, baseline)
    assert len([*project.root.glob("seals/r-0001.*.json")]) == 1
