"""The pack on data as a bank has it: dirty, in tables of its own, by branch, and with a mapping that changes."""

import runpy
import shutil
from decimal import Decimal

import pytest

from bythebook.app import signing, workflows
from bythebook.rulebook import documents
from bythebook.rulebook.project import Names
from tests.support import ROOT
from tests.support.project import exact_cells, expected_cells, refused
from tests.support.tables import read_rows, write_rows

EXAMPLE = ROOT / "examples/own_tables"
KEYS = {
    "loans": ["loan_id"],
    "customers": ["customer_id"],
    "ledger": ["account", "currency"],
    "fx_rates": ["currency"],
    "accounts": ["account"],
    "disbursements": ["disbursement_id"],
}


def spoil(data, table, edit):
    rows = read_rows(data / f"{table}.csv")
    write_rows(data / f"{table}.csv", edit(rows) or rows)


def test_corrections_that_undo_planted_faults_give_the_expected_cells(bank, reference):
    source, data = reference / "bank/extracts/2026-09", bank.root / "dirty"
    shutil.copytree(source, data, copy_function=shutil.copyfile)
    clean = {t: {"|".join(r[k] for k in key): r for r in read_rows(source / f"{t}.csv")} for t, key in KEYS.items()}
    loans, ledger = list(clean["loans"].values()), list(clean["ledger"].items())

    def loan_faults(rows):
        for row in rows[100:400]:
            row["risk_class"] = ""
        rows[1]["balance"] = "1234.567"
        rows[2]["start_date"] = "01/02/2026"
        rows[3]["customer_id"] = "9999999999"
        rows[4]["tags"] = "=1+1"
        rows[5]["interest_days_overdue"] = "-1"
        return [*rows[:6], *rows[7:], rows[8], rows[0] | {"loan_id": "X1"}]

    spoil(data, "loans", loan_faults)
    spoil(data, "fx_rates", lambda rows: [row for row in rows if row["currency"] != "USD"])
    spoil(data, "ledger", lambda rows: rows[0].update(balance=Decimal(rows[0]["balance"]) + Decimal("0.01")))
    spoil(data, "accounts", lambda rows: rows[0].update(g01_rows="63|1"))
    spoil(data, "disbursements", lambda rows: rows[0].update(annual_rate="3.02"))

    for expected_lines in (2, 308):
        stopped = bank.run(data=data)
        assert stopped.code == 3
        run = stopped.json["run"]
        assert bank("offenders", run, "--out", f"{run}.csv").code == 0
        lines = read_rows(bank.root / f"{run}.csv")
        assert len(lines) == expected_lines
        filled = [x | {"new": clean[x["table"]][x["key"]][x["column"]]} if x["new"] == "?" else x for x in lines]
        write_rows(bank.root / f"{run}.csv", filled)
        bank.change("correct", run, f"{run}.csv")

    # No check on rows can name these three.
    key, line = ledger[0]
    old = Decimal(line["balance"]) + Decimal("0.01")
    bank.change(
        "correct", run, "--table", "总账", "--key", key, "--column", "余额", "--old", old, "--new", line["balance"]
    )
    bank.change("correct", run, "--table", "loans", "--key", "X1", "--exclude")
    lost = [part for name, value in loans[6].items() if name != "loan_id" for part in ("--add", f"{name}={value}")]
    bank.change("correct", run, "--table", "loans", "--key", loans[6]["loan_id"], *lost)

    answer = bank.run(data=data)
    assert answer.red_lines == []
    assert {query["rule"] for query in answer.queries} == {"loans.debtor.non_performing", "loans.within_credit_line"}
    assert exact_cells(bank, answer.json["run"]).items() >= expected_cells(reference, "2026-09").items()


@pytest.fixture(scope="module")
def own_bank(new_bank, tmp_path_factory):
    project = new_bank.copy(tmp_path_factory.mktemp("own") / "bank")
    shutil.copytree(EXAMPLE / "project", project.root, dirs_exist_ok=True)
    project.freeze()
    return project


def reshape(extract, out):
    runpy.run_path(EXAMPLE / "reshape.py")["reshape"](extract, out)


def test_a_bank_with_tables_of_its_own_reaches_the_same_cells(own_bank, reference, tmp_path):
    reshape(reference / "bank/extracts/2026-09", tmp_path / "data")
    assert not {"loans.csv", "ledger.csv"} & {path.name for path in (tmp_path / "data").iterdir()}
    run = own_bank.run(data=tmp_path / "data").json["run"]
    assert exact_cells(own_bank, run).items() >= expected_cells(reference, "2026-09").items()
    assert "loans.stage@1.0.0" in own_bank.report(run)


def test_staged_tables_and_their_sources_are_checked_and_can_be_corrected(own_bank, tmp_path):
    project = own_bank.copy(tmp_path / "bank")
    project.file_only("G01, G01_II")
    reshape(project.root / "data", data := project.root / "own")
    ungraded = read_rows(data / "gradings.csv")[0]
    spoil(data, "gradings", lambda rows: rows[1:])
    stopped = project.run("--form", "G01", data=data)
    assert stopped.rules >= {"gradings.complete", "gradings.control.rows", "loans.risk_class.not_blank"}

    run, key = stopped.json["run"], ungraded.pop("contract_no")
    assert ("gradings", key, "add") in {
        (x["table"], x["key"], x["action"]) for x in project("offenders", run, "--json").json["lines"]
    }
    project.change(
        "correct", run, "--table", "gradings", "--key", key, *(f"--add={k}={v}" for k, v in ungraded.items())
    )
    assert project.run("--form", "G01", data=data).red_lines == []
    assert [line["owner"] for line in project("fixes", "--json").json["fixes"]] == ["Risk"]

    project.edit("rulebook/sources.yaml", "labels: {owner: Credit administration}\n", "")
    assert "Register that source" in project.run(data=data).out
    project.edit("dbt_project/models/own/own_ledger_v1.sql", "debit - credit", "debit")
    assert "skill-edited" in project.run(data=data).rules
    project.edit("dbt_project/models/own/own.yml", "      - {name: account, data_type: string}\n", "")
    assert "just the columns of ledger" in project("skills", "freeze", "--replace").err


def test_a_changed_mapping_shows_the_money_that_it_moves_and_takes_two_people(filed_bank, tmp_path):
    project = filed_bank.copy(tmp_path / "bank")
    data = project.root / "data"
    account = next(row["account"] for row in read_rows(data / "accounts.csv") if row["g01_rows"] == "1")
    spoil(data, "accounts", lambda rows: [r | {"g01_rows": "2"} if r["account"] == account else r for r in rows])
    before = exact_cells(project, "r-0001")

    answer = project.run()
    [query] = [query for query in answer.queries if query["rule"] == "mapping-changed"]
    [row] = query["rows"]
    assert (row["account"], row["was"], row["now"]) == (account, "1", "2")
    assert abs(exact_cells(project, "r-0002")["G01[2.C]"] - before["G01[2.C]"] - Decimal(row["money"])) < Decimal(
        "0.05"
    )
    signing.explain(project.actor("checker"), "r-0002", project.queries("r-0002"), "It holds gold.")
    with refused("gave the reason for mapping-changed"):
        workflows.approve(project.actor("checker"), "r-0002")
    assert workflows.approve(project.actor("third"), "r-0002").state == "approved"


def test_an_entity_of_branches_files_their_rows_alone(bank):
    loans = read_rows(bank.root / "data/loans.csv")
    ours = sorted({loan["branch"] for loan in loans})[:2]
    bank.edit("bythebook.yaml", "    nil:\n", f"    branches: [{', '.join(ours)}, '9999']\n    nil:\n")
    assert {line["place"] for line in bank.run().red_lines} == {"customers", "disbursements", "ledger"}

    bank.file_only("G01_II")
    left_out = "{forms: [G01, S63_I, S63_II, S71_I], left_out: true, reason: Elsewhere., confirmed: shipped}"
    bank.edit("bythebook.yaml", "    absent:\n", f"    absent:\n      - {left_out}\n")
    answer = bank.run()
    assert [query["rule"] for query in answer.queries] == ["branch-without-rows"]
    rates = {row["currency"]: Decimal(row["rate"]) for row in read_rows(bank.root / "data/fx_rates.csv")}
    total = sum(Decimal(loan["balance"]) * rates[loan["currency"]] for loan in loans if loan["branch"] in ours)
    assert abs(exact_cells(bank, answer.json["run"])["G01_II[1.A]"] - total) < 1


def test_the_profile_counts_what_is_wrong_and_its_draft_mends_the_names(bank):
    data = bank.root / "data"
    renamed = {"balance": "贷款余额", "risk_class": "CLS", "branch": "zzz"}

    def theirs(rows):
        for index, row in enumerate(rows):
            row |= {"region": "境内地区" if index < 7 else "9" if index < 9 else row["region"]}
        rows[0] |= {"currency": "", "start_date": "01/02/2026"}
        return [{renamed.get(name, name): value for name, value in row.items()} for row in rows]

    spoil(data, "loans", theirs)
    (data / "loans.csv").rename(data / "CORE_0930.csv")
    (data / "fx_rates.csv").unlink()
    answer = bank("profile", "data", "--period", "2026-09", "--json")
    tables = answer.json["tables"]
    columns = tables["loans"]["columns"]

    assert (tables["fx_rates"]["file"], columns["branch"]["header"], tables["loans"]["unused"]) == (None, None, ["zzz"])
    assert columns["region"]["unmapped"] == {"境内地区": 7, "9": 2}
    assert (columns["currency"]["blanks"], columns["start_date"]["damaged"]) == (1, {"ambiguous-date": 1})
    assert documents.parse(answer.json["draft"], dict[str, Names], "draft")["names"] == Names(
        files={"loans": "CORE"},
        columns={"loans.balance": "贷款余额", "loans.risk_class": "CLS"},
        codes={"loans.region": {"domestic": "境内地区"}},
    )
    assert "branch: missing" in bank("profile", "data").out
