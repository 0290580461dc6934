"""A disk that fills up, or a delivery that is still being written, while a command runs."""

import pytest

from tests.faults.aftermath import assert_files, assert_intact, assert_refused, journals
from tests.faults.harness import APPROVE, RELEASE, RUN, started
from tests.support.project import LOANS

NO_ROOM = "File too large|disk"


def fill_at(project, baseline, moment, *arguments):
    """Returns the runs' states."""
    before = journals(project)
    with started(project, *arguments) as command:
        assert_refused(command.until(moment).fill_disk().finish(), NO_ROOM)
    return assert_intact(project, baseline, before)


def test_a_run_that_cannot_copy_its_delivery_says_why_and_is_made_again(ready, baseline):
    project = ready("run")
    for moment in ("begun", "read .*loans.csv"):
        assert set(fill_at(project, baseline, moment, *RUN).values()) <= {"running"}
    with started(project, *RUN) as command:
        command.until("create .*/copy")
        project.edit("data/loans.csv", "1200;12", "2400;24")
        assert_refused(command.finish(), "loans.csv changed while it was read")
    assert [*assert_intact(project, baseline).values()].count("stopped") == 1
    (project.root / "data/loans.csv").write_text(LOANS)
    assert_files(project, baseline)


def test_sign_off_and_release_are_whole_or_absent(ready, baseline):
    project = ready("approve")
    assert fill_at(project, baseline, "commit", *APPROVE) == {"r-0001": "awaiting_signoff"}
    project.sign("r-0001")
    assert fill_at(project, baseline, "create .*/L1.csv", *RELEASE) == {"r-0001": "approved"}
    assert fill_at(project, baseline, "committed", *RELEASE) == {"r-0001": "released"}
    assert_files(project, baseline)


@pytest.mark.parametrize(
    "arguments",
    [("report", "r-0001", "--out"), ("evidence", "r-0001", "--out"), ("new-key", "--no-passphrase")],
    ids=lambda arguments: arguments[0],
)
def test_a_file_that_cannot_be_finished_is_not_left_behind(ready, arguments):
    project = ready("release")
    assert project("release", "r-0001", "--out", "out").code == 0
    (folder := project.root / "mine").mkdir()
    with started(project, *arguments, "mine/file") as command:
        assert_refused(command.until("create .*/mine/.*").fill_disk(20).finish(), NO_ROOM)
    assert [*folder.iterdir()] == []
