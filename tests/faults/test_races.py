"""Two commands at once, and a delivery that changes under a run."""

from bythebook.filing.states import Step
from bythebook.harness.journal import Act
from tests.faults.aftermath import assert_files, assert_intact, assert_refused, resume
from tests.faults.harness import APPROVE, RELEASE, RUN, started
from tests.support import LOANS

OTHER_LOANS = LOANS.replace("1200;12;100.00", "2400;24;100.00")


def together(desk, one, other):
    """Their answers, a success first."""
    with started(desk, *one, halts=False) as first, started(desk, *other, halts=False) as second:
        first.free()
        second.free()
        return sorted((first.finish(), second.finish()), key=lambda answer: answer.code)


def test_the_same_request_twice_at_once_makes_one_run(ready, sound):
    desk = ready("run")
    assert {(one.json["run"], one.json["digest"]) for one in together(desk, RUN, RUN)} == {("r-0001", sound.digest)}
    assert_files(desk, sound)


def test_two_peoples_runs_at_once_agree_and_only_one_of_them_is_released(ready, sound):
    desk = ready("run")
    answers = together(desk, RUN, (*RUN, "--user", "another"))
    assert {(one.json["run"], one.json["digest"]) for one in answers} == {(f"r-000{n}", sound.digest) for n in (1, 2)}
    desk.sign("r-0001")
    desk.sign("r-0002")
    won, lost = together(desk, RELEASE, ("release", "r-0002", "--out", "out"))
    assert won.code == 0
    assert_refused(lost, "L1 has been released or returned since")
    assert sorted(assert_intact(desk, sound).values()) == ["approved", "released"]


def test_two_approvals_at_once_make_one_signature(ready, sound):
    desk = ready("approve")
    won, lost = together(desk, APPROVE, ("approve", "r-0001", "--user", "other"))
    assert won.code == 0
    assert_refused(lost, "turn to sign")
    assert len(desk.find("r-0001").journal.entries(Act.APPROVED)) == 1
    assert_files(desk, sound)


def test_a_rejection_and_a_release_at_once_do_not_both_count(ready, sound):
    desk = ready("release")
    won, lost = together(desk, RELEASE, ("reject", "r-0001", "--comment", "No.", "--user", "checker"))
    assert won.code == 0
    assert_refused(lost, "has been released|has rejected")
    assert assert_intact(desk, sound)["r-0001"] == ("released" if "has been released" in lost.err else "rejected")


def test_a_release_that_another_overtakes_ends_with_the_same_folder(ready, sound):
    desk = ready("release")
    with started(desk, *RELEASE) as slow:
        slow.until("committed")
        quick = desk(*RELEASE)
        assert (quick.code, slow.finish().json) == (0, quick.json)
    assert_files(desk, sound)


def test_a_step_that_two_workers_take_is_recorded_once_and_a_later_delivery_alters_no_figure(ready, sound):
    desk = ready("run")
    with started(desk, *RUN) as slow:
        slow.until("read .*loans.csv").until("rename .*/files/.*")
        with started(desk, desk.root, work=resume) as quick:
            quick.until("read .*loans.csv").until("rename .*/files/.*")
            (desk.root / "data/loans.csv").write_text(OTHER_LOANS)
            assert quick.finish().code == 0
        assert slow.finish().json["digest"] == sound.digest
    assert [entry.subject for entry in desk.find("r-0001").journal.entries(Act.STEP)] == list(Step)
    assert_refused(desk(*APPROVE), "loans.csv in .* has changed since r-0001 read it")
    (desk.root / "data/loans.csv").write_text(LOANS)
    assert_files(desk, sound)
