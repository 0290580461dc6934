"""From a cell to its rows and sources, and back."""

import csv
import shutil
from decimal import Decimal

import pytest

from tests.support.project import tiny_project
from tests.support.tables import read_rows, write_rows

RUN, LOANS_CELL = "r-0001", "G01_II[1.A]"


def rows_of(project, *arguments):
    answer = project("trace", *arguments)
    assert answer.code == 0, answer.err
    return list(csv.DictReader(answer.out.splitlines()))


def total(rows):
    return sum(Decimal(row["contribution"]) for row in rows)


def test_the_chain_runs_from_the_provision_to_the_files(filed_bank):
    found = filed_bank("trace", RUN, LOANS_CELL, "--json").json
    cell = filed_bank.cells(RUN)[LOANS_CELL]
    assert (found["figures"]["exact"], found["figures"]["filed"]) == (cell["exact"], cell["filed"])
    assert found["skill"]["ref"].startswith("g01_ii.cells@")
    assert "[1.A]=G01_[62.C]" in {check["rule"] for check in found["checks"]}
    files = {layer["name"]: set(layer["columns"]) for layer in found["layers"] if layer["kind"] == "file"}
    assert {"balance", "currency"} <= files["loans.csv"]
    assert "ledger.csv" not in files
    text = filed_bank("trace", RUN, LOANS_CELL).out
    assert all(words in text for words in ("填报说明", "loans.amount@1", "fx_rates.csv", "SHA-256"))


def test_rows_add_up_however_they_are_grouped(filed_bank):
    exact = Decimal(filed_bank.cells(RUN)[LOANS_CELL]["exact"])
    by_branch = rows_of(filed_bank, RUN, LOANS_CELL, "--by", "branch")
    assert {row["branch"] for row in by_branch} == {
        row["branch"] for row in read_rows(filed_bank.root / "data/loans.csv")
    }
    assert total(by_branch) == total(rows_of(filed_bank, RUN, LOANS_CELL, "--rows")) == exact


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["G01_II[99.A]"], "99"),
        (["NONE[1.A]"], "NONE"),
        ([LOANS_CELL, "--by", "1; drop table loans"], "have no column"),
        ([LOANS_CELL, "--since", "previous"], "No run has computed G01_II for 2026-08"),
    ],
)
def test_what_cannot_be_traced_is_refused(filed_bank, arguments, says):
    answer = filed_bank("trace", RUN, *arguments)
    assert (answer.code, answer.out) == (3, "")
    assert says in answer.err


def test_a_ratio_gives_both_parts_and_changes_are_among_the_rows(ran):
    fix = ran.change("correct", RUN, "--table", "loans", "--key", "4", "--column", "status", "--old", "D", "--new", "C")
    (ran.root / "moves.csv").write_text("cell,by\nL1[2.1.B],10\nL1[3.1.B],10\n")
    ran.change("adjust", RUN, "--file", "moves.csv")
    run = ran.run().json["run"]
    rows = rows_of(ran, run, "L1[2.3.C]", "--rows")
    parts = {part: [row for row in rows if row["part"] == part] for part in {row["part"] for row in rows}}
    assert {part: total(own) for part, own in parts.items()} == {"L1[2.3.B]": 36618, "L1[1.B]": 40228}
    assert {row["source_key"]: row["corrected_by"] for row in parts["L1[2.3.B]"]} == {"3": "", "4": fix}
    assert "(adjustment)" in {row["source_key"] for row in parts["L1[1.B]"]}


def test_impact_lists_what_a_column_a_model_or_a_definition_reaches(filed_bank):
    def reached(target):
        return filed_bank("impact", target, "--period", "2026-09", "--json").json

    ledger, days, definition = map(reached, ("ledger.balance", "loans.principal_days_overdue", "loans.amount"))
    assert {cell.partition("[")[0] for cell in ledger["cells"]} == {"G01"}
    assert [edition["form"] for edition in ledger["editions"]] == ["G01"]
    assert "G01_II[2.A]" in days["cells"]
    assert LOANS_CELL not in days["cells"]
    assert "loans.risk_class.floor" in days["checks"]
    assert LOANS_CELL in set(definition["cells"]) & set(reached("fct_loans")["cells"])
    assert "loans.colour" in reached("loans.colour")["refused"]


def test_an_examiner_gets_every_cell_of_every_edition_that_holds_a_loan(filed):
    filed.edit("data/loans.csv", "1000.50;C", "1000.50;D")
    filed.file()
    found = filed("holds", "loan_id", "3", "--json").json["cells"]
    amounts = {(one["edition"], one["cell"]) for one in found if one["contribution"] == "36018.00"}
    assert amounts == {(n, f"L1[{row}.B]") for n, own in (("1", 2.3), ("2", 2.4)) for row in (1, own, 3.6)}
    assert [filed("holds", *asked).code for asked in (("loan_id", "3' or '1'='1"), ("colour", "3"))] == [3, 3]


def test_a_movement_splits_exactly(bank):
    bank.edit("bythebook.yaml", "    nil:\n", "    forms: [G01_II]\n    nil:\n")
    bank.run()
    loans, rates = (read_rows(bank.root / f"data/{name}.csv") for name in ("loans", "fx_rates"))
    sound = [row for row in loans if row["risk_class"] == "normal" and not Decimal(row["overdue_principal"])]
    repaid, changed, downgraded, copied = [
        row for row in sound if row["currency"] == "CNY" and Decimal(row["balance"])
    ][:4]
    dollars = sum(Decimal(row["balance"]) for row in loans if (row["currency"], row["risk_class"]) == ("USD", "normal"))
    loans.remove(repaid)
    loans.append(copied | {"loan_id": "9" * 20})
    changed["balance"], downgraded["risk_class"] = Decimal(changed["balance"]) + 7, "special_mention"
    rate = next(row for row in rates if row["currency"] == "USD")
    rate["rate"] = Decimal(rate["rate"]) + 1
    write_rows(bank.root / "data/loans.csv", loans)
    write_rows(bank.root / "data/fx_rates.csv", rates)
    bank.run()
    parts = bank("trace", "r-0002", "G01_II[1.1.1.A]", "--since", RUN, "--json").json["parts"]
    assert dollars
    assert {part: Decimal(amount) for part, amount in parts.items()} == {
        "new": Decimal(copied["balance"]),
        "repaid": -Decimal(repaid["balance"]),
        "changed": 7,
        "reclassified": -Decimal(downgraded["balance"]),
        "exchange_rate": dollars,
        "adjusted": 0,
    }


def test_a_run_replays_and_traces_after_its_models_are_edited_and_its_files_deleted(tmp_path):
    project = tiny_project(tmp_path / "tiny")
    digest = project.run().json["digest"]
    project.edit("dbt_project/models/fct_granted_v1.sql", "    amount", "    amount * 2 as amount")
    shutil.rmtree(project.root / "data")
    assert project("replay", RUN, "--json").json["digest"] == digest
    assert total(rows_of(project, RUN, "L1[1.B]", "--rows")) == 40218
