"""A rerun works out only what has changed, and gives what a first run would."""

import pytest

from bythebook.compute.dbt import Workspace
from bythebook.filing.opening import planning
from bythebook.filing.states import Step


def reused(project, run):
    steps = project.find(run).steps
    return [steps[step].note for step in (Step.CHECK_INPUTS, Step.COMPUTE, Step.PROVE)]


def test_after_an_adjustment_no_model_is_built_again_except_in_a_replay(ran, monkeypatch):
    assert reused(ran, "r-0001") == ["", "", ""]
    (ran.root / "both.csv").write_text("cell,by\nL1[2.1.B],100\nL1[3.1.B],100\n")
    ran.change("adjust", "r-0001", "--file", "both.csv")
    builds, build = [], Workspace.build
    monkeypatch.setattr(Workspace, "build", lambda *given: builds.append(given) or build(*given))
    run = ran.run().json["run"]
    assert (reused(ran, run), builds) == (
        ["loans as in r-0001", "L1 as in r-0001", "the second sum as in r-0001"],
        [],
    )
    assert ran.cells(run)["L1[2.1.B]"]["exact"] == "1300.00"
    assert ran("replay", run).code == 0
    assert len(builds) == 1


@pytest.mark.parametrize("change", ["data", "correction", "software", "record"])
def test_nothing_is_reused_across_a_change(ran, monkeypatch, change):
    first = ran.find("r-0001")
    if change == "data":
        ran.edit("data/loans.csv", "1;930705;1200;12;100.00;A", "1;930705;1200;12;100.00;C")
    elif change == "correction":
        (ran.root / "fix.csv").write_text("table,key,column,old,new\nloans,1,status,A,C\n")
        ran.change("correct", "r-0001", "fix.csv")
    elif change == "software":
        monkeypatch.setattr(planning, "software", lambda: "another")
    else:
        first.files.delete(first.steps[Step.COMPUTE].record)
    run = ran.run().json["run"]
    # Computing the same cells again has put the lost record back, so the sum that was made of them stands.
    assert reused(ran, run) == ["", "", "the second sum as in r-0001" if change == "record" else ""]
    assert ran.cells(run)["L1[2.1.A]"]["exact"] == ("0" if change in ("data", "correction") else "1")


def test_a_new_ledger_leaves_the_forms_of_loans_as_they_were(bank):
    forms = ("--form", "G01_II")
    first = bank.run(*forms)
    ledger = bank.root / "data/ledger.csv"
    header, *lines = ledger.read_text("utf-8").splitlines()
    ledger.write_text("\n".join([header, *reversed(lines), ""]), "utf-8")
    second = bank.run(*forms)
    checked, computed, summed = (
        text.removesuffix(" as in r-0001").split(", ") for text in reused(bank, second.json["run"])
    )
    assert ("loans" in checked, "ledger" in checked, "G01_II" in computed, "G01" in computed) == (1, 0, 1, 0)
    assert summed == [""]
    assert bank.cells(second.json["run"]) == bank.cells(first.json["run"])


def test_a_diagnosis_is_made_again_once_what_it_rests_on_has_changed(tiny):
    def diagnosis(*more, **named):
        run = tiny.find(tiny.run(*more, **named).json["run"])
        return run.steps[Step.DIAGNOSE].note, run.diagnoses

    tiny.edit("data/loans.csv", "1000.50;C", "1000.50;D")
    note, first = diagnosis()
    assert (note, len(first)) == ("", 1)
    assert diagnosis("--user", "another") == ("diagnoses as in r-0001", first)
    diagnosis(period="1997")
    assert diagnosis()[0] == ""
    (tiny.root / "both.csv").write_text("cell,by\nL1[2.1.B],100\nL1[3.1.B],100\n")
    tiny.change("adjust", "r-0004", "--file", "both.csv")
    assert diagnosis()[0] == ""
