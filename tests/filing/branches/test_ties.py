"""The tie of branches to their head office, on the tiny pack."""

import pytest

from bythebook.filing.ties.records import Tied, recorded_tie
from tests.support.family import LOANS, family_project

HEAD, NORTH, SOUTH = "r-0001", "r-0002", "r-0003"


def _tied(project):
    answer = project.run("--all-entities")
    assert answer.code == 0, answer.out
    return project


@pytest.fixture
def family(once):
    return once("family", family_project)


@pytest.fixture
def tied(once):
    return once("tied", lambda root: _tied(once("family", family_project).copy(root)))


def tie(project):
    answer = project("tie", "--period", "1998", "--user", "maker", "--json")
    [found] = answer.json["ties"]
    assert answer.code == (0 if found["holds"] else 3)
    return found


def remainders(found, cell="L1[1.B]"):
    [form] = found["forms"]
    amounts = ((one["kind"], *one["whose"], one["amounts"].get(cell)) for one in form["remainders"])
    return [one for one in amounts if one[-1]]


def obstacles(project, run):
    return [one["rule"] for one in project("status", run, "--json").json["obstacles"]]


def deliver_again(project, old, new):
    (project.root / "again").mkdir()
    (project.root / "again/loans.csv").write_text(LOANS.replace(old, new))


def test_rows_that_no_entity_covers_are_named_and_hold_nothing_up(tied):
    found = tie(tied)
    [form] = found["forms"]
    assert remainders(found) == [("uncovered", "09", "600.00")]
    assert remainders(found, "L1[1.A]") == [("uncovered", "09", "1.00")]
    assert {"cell": "L1[1.B]", "head_office": "40218.00", "branches": "39618.00"} in form["totals"]
    assert (form["additive"], len(form["not_tied"]["formula"]), form["runs"]) == (
        22,
        11,
        {"north": NORTH, "south": SOUTH},
    )
    assert len(tied.find(HEAD).journal.events(Tied)) == 1
    assert "rows of the branch 09, which no entity covers" in tied.report(HEAD)
    assert [obstacles(tied, run) for run in (HEAD, NORTH, SOUTH)] == [[], [], []]


def test_the_audit_works_the_tie_out_again_and_finds_a_forged_one(tied):
    run = tied.find(HEAD)
    assert tied("audit", HEAD).code == 0
    true = recorded_tie(run)
    forged = true.model_copy(update={"forms": (true.forms[0].model_copy(update={"remainders": ()}),)})
    run.journal.append("maker", Tied(tie=run.files.put_record(forged), verdict="All is well."))
    answer = tied("audit", HEAD)
    assert (answer.code, "is not as recorded" in answer.out) == (3, True)


def test_a_branch_from_another_delivery_holds_up_itself_and_the_head_office_alone(tied):
    deliver_again(tied, "2400;24;100.00", "2424;24;101.00")
    north = tied.run("--entity", "north", data="again").json["run"]
    found = tie(tied)
    assert not found["holds"]
    assert remainders(found) == [("uncovered", "09", "600.00"), ("unexplained", "north", "-24.00")]
    assert [obstacles(tied, run) for run in (HEAD, north, SOUTH)] == [["tie-unexplained"], ["tie-unexplained"], []]
    refusal = tied("approve", HEAD, "--user", "checker")
    assert (refusal.code, "were run with different loans" in refusal.err) == (3, True)


@pytest.mark.parametrize(("first", "last"), [("berka", "north"), ("north", "berka")])
def test_whichever_is_signed_last_is_held_to_the_tie(family, first, last):
    deliver_again(family, "2400;24;100.00", "2424;24;101.00")
    released = family.file("--entity", first)
    run = family.run("--entity", last, data="again").json["run"]
    assert obstacles(family, run) == ["tie-unexplained"]
    assert ("not_run", "south", "36018.00") in remainders(tie(family))
    run = family.run("--entity", last).json["run"]
    family.release(run)
    assert [family("audit", one).code for one in (released, run)] == [0, 0]


def test_a_run_that_has_not_been_tied_cannot_be_signed(tied, monkeypatch):
    monkeypatch.setattr("bythebook.app.filing.runs.tie_after", lambda *_: None)
    deliver_again(tied, "600;12;50.00", "612;12;51.00")
    north = tied.run("--entity", "north", data="again").json["run"]
    assert [obstacles(tied, run) for run in (HEAD, north, SOUTH)] == [["untied"], ["untied"], []]
    assert tie(tied)["holds"]
    assert obstacles(tied, HEAD) == []


def test_an_adjustment_is_named_and_a_branchs_correction_reaches_its_head_office(tied):
    tied.change("correct", NORTH, "--table", "loans", "--key", "3", "--column", "branch", "--old", "02", "--new", "09")
    (tied.root / "by.csv").write_text("cell,by\nL1[2.1.B],5\nL1[3.1.B],5\n")
    tied.change("adjust", NORTH, "--file", "by.csv")
    answer = tied.run("--all-entities")
    assert remainders(answer.json["ties"][0]) == [("uncovered", "09", "36618.00"), ("adjusted", "north", "-5.00")]
    assert obstacles(tied, answer.json["runs"][2]["run"]) == ["open-queries"]


def test_a_model_that_looks_across_branches_does_not_tie_until_its_form_says_why(family):
    capped = "cast(case when count(*) over () > 2 then amount else amount - 1 end as decimal(18, 2)) as amount"
    family.edit("dbt_project/models/fct_granted_v1.sql", "    amount\n", f"    {capped}\n")
    family.freeze("--replace")
    answer = family.run("--all-entities")
    assert (answer.code, remainders(answer.json["ties"][0])[1:]) == (3, [("unexplained", "4.00")])
    assert all("tie-unexplained" in obstacles(family, run) for run in (HEAD, NORTH, SOUTH))

    declared = "across_branches: [{rows: [1, 2.1, 2.3, 3.1, 3.3, 3.6], reason: Small books are marked down.}]\n"
    family.edit("rulebook/forms/L1.yaml", "fact:", declared + "fact:")
    assert family("skills", "bump", "--no-trial").code == 0
    answer = family.run("--all-entities")
    assert (answer.code, remainders(answer.json["ties"][0])[1:]) == (0, [("across_branches", "4.00")])


@pytest.mark.parametrize(
    ("old", "new", "rule"), [(";branch", ";office", "branch-column-missing"), ("C;09", "C;", "branch-blank")]
)
def test_rows_of_no_known_branch_stop_a_branch_and_count_for_the_head_office(tied, old, new, rule):
    deliver_again(tied, old, new)
    assert tied.run("--entity", "north", data="again").rules == {rule}
    answer = tied.run(data="again")
    assert tied.cells(answer.json["run"])["L1[1.B]"]["exact"] == "40218.00"
    named = ("uncovered", "", "600.00") if rule == "branch-blank" else ("unexplained", "600.00")
    assert remainders(answer.json["ties"][0]) == [named]
