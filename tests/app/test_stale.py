"""A run that something has overtaken cannot be signed, and every page, report and command says so."""

import shutil

import pytest

from bythebook.filing.opening import planning
from tests.support.project import LOANS

RUN = "r-0001"
MORE = LOANS + "5;970101;1200;12;100.00;A\n"


def assert_blocked(project, says, run=RUN):
    status = project("status", run, "--json").json
    assert status["signable"] is False
    assert says in status["obstacles"][0]["message"]["en"]
    assert says in project("status", run).out
    assert (
        says
        in next(one for one in project("runs", "--json").json["runs"] if one["run"] == run)["obstacle"]["message"]["en"]
    )
    advice = project("advice", run, "--json").json
    assert (advice["advice"], says in advice["points"][0]["en"]) == ("do_not_sign", True)
    (project.root / "own.html").unlink(missing_ok=True)
    project("report", run, "--out", "own.html")
    for page in (project.report(run), (project.root / "own.html").read_text("utf-8")):
        assert ("Cannot be signed" in page, "Ready for sign-off" in page) == (True, False)
    assert says in project("approve", run, "--user", "checker").err
    assert says in project("release", run, "--out", "out").err


def deliver(project, folder, text, name="loans.csv"):
    (project.root / folder).mkdir()
    (project.root / folder / name).write_text(text)


def test_a_sound_run_is_signable_everywhere(ran):
    status = ran("status", RUN, "--json").json
    assert (status["signable"], status["obstacles"]) == (True, [])
    assert ran("runs", "--json").json["runs"][0]["obstacle"] is None
    assert "Ready for sign-off" in ran.report(RUN)


def test_a_redelivery_shows_everywhere_and_so_does_its_undoing(ran):
    (ran.root / "data/loan.asc").write_text(MORE)
    assert_blocked(ran, "loan.asc")
    (ran.root / "data/loan.asc").unlink()
    assert ran("status", RUN, "--json").json["signable"]
    assert "Ready for sign-off" in ran.report(RUN)


@pytest.mark.parametrize(
    "newer", [MORE.replace("100.00;A", "100.00;X"), "nothing;that;fits\n1;2;3\n"], ids=["a dirty row", "unreadable"]
)
def test_a_later_run_that_stopped_on_newer_data_supersedes_it(ran, newer):
    deliver(ran, "newer", newer)
    assert ran.run(data="newer").json["state"] == "stopped"
    assert "Cannot be signed" in ran.report(RUN), "the page is withdrawn before anybody asks"
    assert_blocked(ran, "superseded: r-0002")
    again = ran.run().json
    assert (again["run"], again["signable"]) == ("r-0003", True), "the old data can be chosen again, on the record"


def test_a_later_run_on_a_mistyped_folder_changes_nothing(ran):
    assert ran.run(data="dtaa").code == 3
    assert ran("approve", RUN, "--user", "checker").code == 0


def test_new_history_that_breaks_a_red_line(tiny):
    rule = '  - {id: L1-009, rule: "[1.A]>=PREVIOUS([1.A])"}\n  - id: L1-003'
    tiny.edit("expectations/checks/L1.yaml", "  - id: L1-003", rule)
    tiny.freeze("--replace")
    tiny.run(period="1999")
    tiny.sign(RUN)
    deliver(tiny, "earlier", LOANS + "5;980101;12;12;1.00;C\n")
    tiny.file(data="earlier")
    assert_blocked(tiny, "raises a red line: L1-009")
    assert tiny.run(period="1999").rules == {"L1-009"}


def test_new_history_that_raises_nothing_leaves_it_signable(ran):
    later = ran.run(period="1999").json["run"]
    ran.release(RUN)
    assert ran("approve", later, "--user", "checker").code == 0


def test_a_patch_release_of_a_library_refuses_no_sound_run(ran, monkeypatch):
    monkeypatch.setattr(planning, "software", lambda: "with another DuckDB")
    ran.release(RUN)


def test_a_project_that_has_moved_looks_at_its_data_where_that_is_now(ran, tmp_path):
    ran.root = shutil.move(ran.root, tmp_path / "moved")
    assert ran("status", RUN, "--json").json["signable"]
    (ran.root / "data/loans.csv").write_text(MORE)
    assert_blocked(ran, "loans.csv")
