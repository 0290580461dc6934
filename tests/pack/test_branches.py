"""The pack on a generated bank that comes by branch."""

import csv
from decimal import Decimal

import pytest

from bythebook.app.starting import Sample, add_branches
from tests.support.project import exact_cells
from tests.support.tables import read_rows

HEAD = "r-0001"


@pytest.fixture(scope="module")
def by_branch(new_bank, once):
    """`bank` in two branches, filing the forms that read the ledger and count customers. The tests only read it."""

    def ran(root):
        project = new_bank.copy(root)
        project.file_only("G01, G01_II, S63_I")
        add_branches(root, 2)
        Sample.shipped(branches=2).model_copy(update={"size": 600}).write(root / "data", seed=7)
        answer = project.run("--all-entities")
        assert (answer.code, answer.json["signable"]) == (0, True), answer.out
        return project

    return once("by-branch", ran)


def test_the_head_office_has_the_cells_of_the_bank_without_branches(by_branch, filed_bank):
    cells = exact_cells(by_branch, HEAD)
    assert cells.items() <= exact_cells(filed_bank, "r-0001").items()
    assert {cell.partition("[")[0] for cell in cells} == {"G01", "G01_II", "S63_I"}


def test_the_branches_tie_but_for_the_head_offices_own_books_and_the_netting(by_branch):
    [tie] = by_branch("status", HEAD, "--json").json["ties"]
    named = {(form["form"], one["kind"]): one for form in tie["forms"] for one in form["remainders"]}
    assert named.keys() == {("G01", "uncovered"), ("G01", "across_branches")}
    [capital] = [row for row in read_rows(by_branch.root / "data/ledger.csv") if row["account"] == "400100"]
    assert Decimal(named["G01", "uncovered"]["amounts"]["G01[52.C]"]) == -Decimal(capital["balance"])
    netted = named["G01", "across_branches"]["amounts"]
    assert netted["G01[23.C]"] == netted["G01[47.C]"] == netted["G01[25.C]"]
    for run in ("r-0002", "r-0003"):
        cells = exact_cells(by_branch, run)
        assert min(cells["G01[23.A]"], cells["G01[47.A]"]) == 0 < max(cells["G01[23.A]"], cells["G01[47.A]"])


def test_a_ledger_cell_is_traced_by_branch_and_a_key_to_each_branchs_row(by_branch):
    rows = csv.DictReader(by_branch("trace", HEAD, "G01[25.C]", "--by", "branch").out.splitlines())
    amounts = {row["branch"]: Decimal(row["contribution"]) for row in rows}
    assert amounts.keys() == {"0000", "0001", "0002", "(across branches)"}
    assert amounts["0002"] == exact_cells(by_branch, "r-0003")["G01[25.C]"]
    shown = by_branch("trace", HEAD, "G01[6.A]", "--key", "130100|CNY").out
    assert ("0001" in shown, "0002" in shown) == (True, True)


def test_rows_that_the_sum_would_hide_stop_the_head_office(by_branch, tmp_path):
    project = by_branch.copy(tmp_path / "bank")
    cash = [row for row in read_rows(project.root / "data/ledger.csv") if row["account"] == "100100"]
    [line] = [",".join(row.values()) for row in cash if row["branch"] == "0001"]
    project.edit("data/ledger.csv", line, line[:-4] + "0002")
    assert project.run("--form", "G01").rules == {"ledger.unique.by_branch", "ledger.balances.by_branch"}
