"""The whole generated bank by branch, which takes too long for every change: `pytest tests/filing/branches/long.py`."""

from decimal import Decimal

from bythebook.app import starting
from bythebook.rulebook.template import Pack
from tests.support.project import ProjectDriver, exact_cells
from tests.support.tables import read_rows

DATA = "data/2026-09"


def test_every_form_of_a_branch_ties_and_a_loan_that_moves_is_neither_repaid_nor_new(tmp_path):
    starting.init(tmp_path, Pack.WHOLE_BANK, with_sample=True, branches=2)
    project = ProjectDriver(tmp_path, "2026-09")
    answer = project.run("--all-entities", data=DATA)
    assert (answer.code, answer.json["signable"]) == (0, True), answer.out
    [tie] = answer.json["ties"]
    assert (tie["holds"], len(tie["forms"])) == (True, 15)

    second = answer.json["runs"][2]["run"]
    opening = {row["loan_id"]: row for row in read_rows(tmp_path / "data/2025-12/loans.csv")}
    loans = (row for row in read_rows(tmp_path / DATA / "loans.csv") if row["loan_id"] in opening)
    moved = next(
        row for row in loans if (row["branch"], row["currency"], row["risk_class"]) == ("0001", "CNY", "normal")
    )
    key = ("--table", "loans", "--key", moved["loan_id"])
    project.change("correct", second, *key, "--column", "branch", "--old", "0001", "--new", "0002")
    # The ledgers have not moved with it, so the run stops, with trial figures.
    again = project.run("--entity", "b02", data=DATA)
    assert again.code == 3
    trial = project.cells(again.json["run"], "--trial")["G12[1.A]"]["exact"]
    before = exact_cells(project, second)["G12[1.A]"]
    assert Decimal(trial) - before == Decimal(opening[moved["loan_id"]]["balance"])
