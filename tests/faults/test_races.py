"""Two commands at once, and a delivery that changes under a run."""

from bythebook.filing.states import Step
from bythebook.harness.events import Approved, StepFinished
from tests.faults.aftermath import assert_files, assert_intact, assert_refused, resume
from tests.faults.harness import APPROVE, RELEASE, RUN, started
from tests.support.project import LOANS

OTHER_LOANS = LOANS.replace("1200;12;100.00", "2400;24;100.00")


def together(project, one, other):
    """Their answers, a success first."""
    with started(project, *one, halts=False) as first, started(project, *other, halts=False) as second:
        first.free()
        second.free()
        return sorted((first.finish(), second.finish()), key=lambda answer: answer.code)


def test_the_same_request_twice_at_once_makes_one_run(ready, baseline):
    project = ready("run")
    assert {(one.json["run"], one.json["digest"]) for one in together(project, RUN, RUN)} == {
        ("r-0001", baseline.digest)
    }
    assert_files(project, baseline)


def test_two_peoples_runs_at_once_agree_and_only_one_of_them_is_released(ready, baseline):
    project = ready("run")
    answers = together(project, RUN, (*RUN, "--user", "another"))
    assert {(one.json["run"], one.json["digest"]) for one in answers} == {
        (f"r-000{n}", baseline.digest) for n in (1, 2)
    }
    project.sign("r-0001")
    project.sign("r-0002")
    won, lost = together(project, RELEASE, ("release", "r-0002", "--out", "out"))
    assert won.code == 0
    assert_refused(lost, "L1 has been released or returned since")
    assert sorted(assert_intact(project, baseline).values()) == ["approved", "released"]


def test_a_release_that_is_slow_holds_up_no_reader(ready, baseline):
    project = ready("release")
    with started(project, *RELEASE) as release:
        release.until("create .*/L1.csv")
        assert project("trace", "r-0001", "L1[1.B]", "--rows", "--user", "maker").code == 0
        assert project("status", "r-0001", "--json").json["state"] == "approved"
        assert release.finish().code == 0
    assert_files(project, baseline)


def test_two_approvals_at_once_make_one_signature(ready, baseline):
    project = ready("approve")
    won, lost = together(project, APPROVE, ("approve", "r-0001", "--user", "other"))
    assert won.code == 0
    assert_refused(lost, "turn to sign")
    assert len(project.find("r-0001").journal.events(Approved)) == 1
    assert_files(project, baseline)


def test_a_rejection_and_a_release_at_once_do_not_both_count(ready, baseline):
    project = ready("release")
    won, lost = together(project, RELEASE, ("reject", "r-0001", "--comment", "No.", "--user", "checker"))
    assert won.code == 0
    assert_refused(lost, "has been released|has rejected")
    assert assert_intact(project, baseline)["r-0001"] == ("released" if "has been released" in lost.err else "rejected")


def test_a_release_that_another_overtakes_ends_with_the_same_folder(ready, baseline):
    project = ready("release")
    with started(project, *RELEASE) as slow:
        slow.until("committed")
        quick = project(*RELEASE)
        assert (quick.code, slow.finish().json) == (0, quick.json)
    assert_files(project, baseline)


def test_a_step_that_two_workers_take_is_recorded_once_and_a_later_delivery_alters_no_figure(ready, baseline):
    project = ready("run")
    with started(project, *RUN) as slow:
        slow.until("read .*loans.csv").until("rename .*/files/.*")
        with started(project, project.root, work=resume) as quick:
            quick.until("read .*loans.csv").until("rename .*/files/.*")
            (project.root / "data/loans.csv").write_text(OTHER_LOANS)
            assert quick.finish().code == 0
        assert slow.finish().json["digest"] == baseline.digest
    assert [event.step for event in project.find("r-0001").journal.events(StepFinished)] == list(Step)
    assert_refused(project(*APPROVE), "loans.csv in .* has changed since r-0001 read it")
    (project.root / "data/loans.csv").write_text(LOANS)
    assert_files(project, baseline)
