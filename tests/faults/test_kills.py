"""kill -9, at chosen moments. `make faults` tries every moment of sign-off and release, and random ones."""

import pytest

from bythebook.filing.course import Step
from tests.faults.aftermath import assert_files, assert_intact, journals, resume
from tests.faults.harness import APPROVE, KILLED, RELEASE, RUN, started


def kill_at(desk, moment, *arguments, work=None):
    with started(desk, *arguments, work=work) as command:
        assert command.until(moment).kill().code == KILLED


def test_a_run_that_is_killed_in_every_step_goes_on_to_the_same_digest(ready, sound):
    desk = ready("run")
    kill_at(desk, "enter step plan", *RUN)
    for done, step in enumerate(list(Step)[1:], 1):
        before = journals(desk)
        kill_at(desk, f"enter step {step}", desk.root, work=resume)
        assert assert_intact(desk, sound, before) == {"r-0001": "running"}
        assert list(desk.find("r-0001").steps) == list(Step)[:done]
    resume(desk.root)
    assert_files(desk, sound)


def test_a_run_that_is_killed_while_it_writes_is_made_again(ready, sound):
    desk = ready("run")
    kill_at(desk, "enter opened .*", *RUN)
    assert assert_intact(desk, sound) == {}
    for moment in ("read .*loans.csv", "create .*/profiles.yml"):
        kill_at(desk, moment, *RUN)
    assert assert_intact(desk, sound) == {"r-0001": "running", "r-0002": "running"}
    assert "has not finished" in desk("approve", "r-0002", "--user", "checker").err
    assert_files(desk, sound)


def test_an_approval_that_is_killed_counts_only_once_it_is_committed(ready, sound):
    desk = ready("approve")
    for moment, state in (("commit", "awaiting_signoff"), ("committed", "approved")):
        before = journals(desk)
        kill_at(desk, moment, *APPROVE)
        assert assert_intact(desk, sound, before) == {"r-0001": state}
    assert_files(desk, sound)


def test_a_release_that_is_killed_before_its_commit_has_released_nothing(ready, sound):
    desk = ready("release")
    before = journals(desk)
    for moment in ("enter released .*", "rename .*/test-key.pem", "enter sealed .*", "create .*/L1.csv", "commit"):
        kill_at(desk, moment, *RELEASE)
        assert (assert_intact(desk, sound), journals(desk)) == ({"r-0001": "approved"}, before)
    assert_files(desk, sound)


@pytest.mark.parametrize(("moment", "folders"), [("committed", 0), ("create .*/seals/.partial-.*", 1)])
def test_a_release_that_is_killed_after_its_commit_is_finished_by_the_next(ready, sound, moment, folders):
    desk = ready("release")
    with started(desk, *RELEASE) as command:
        command.until("committed").until(moment).kill()
    assert assert_intact(desk, sound) == {"r-0001": "released"}
    assert len([*desk.root.glob("out/[!.]*")]) == folders
    assert_files(desk, sound)
    assert len([*desk.root.glob("seals/r-0001.*.json")]) == 1
