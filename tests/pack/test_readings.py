"""The pack's readings of the instructions, where a case cannot show them: in its checks, and in whole runs."""

import shutil
from decimal import Decimal

import pytest

from bythebook.app.starting import Sample
from bythebook.checks.book import FigureBook
from bythebook.checks.cells import Checks, checks_path, verdicts
from bythebook.core import Cell
from bythebook.notation.verdicts import CheckStatus, FilerProfile
from bythebook.rulebook import documents
from bythebook.rulebook.forms import Form, form_path
from bythebook.rulebook.tables import load_tables
from tests.support import ROOT
from tests.support.project import exact_cells
from tests.support.tables import read_rows, write_rows

FORMS = {name: documents.load(ROOT, form_path(name), Form) for name in ("G01", "S63_I", "S71_I")}


def broken(form, figures):
    """The ids of that form's checks that fail on those figures, where every other cell is zero."""
    values = {cell: Decimal(0) for layout in FORMS.values() for cell in layout.cells}
    values |= {Cell.parse(address): Decimal(value) for address, value in figures.items()}
    found = verdicts(
        documents.load(ROOT, checks_path(form), Checks),
        FigureBook(FORMS, values, "exact", {}),
        FilerProfile(("domestic",)),
    )
    return {check.id for check, verdict in found if verdict.status is CheckStatus.FAILED}


@pytest.mark.parametrize(("row", "fails"), [("29.3", False), ("29.4", True), ("29.5", False)])
def test_insurers_deposits_are_no_part_of_row_29(row, fails):
    assert ("G01-009" in broken("G01", {"G01[29.C]": 1, f"G01[{row}.C]": 1})) is fails


@pytest.mark.parametrize(
    ("check", "cell", "limit", "others"),
    [
        ("S71_I-041", "1.A", 111, {"S63_I[1.C]": 100, "S63_I[14.C]": 10, "S63_I[14.D]": 1, "S63_I[14.B]": 5}),
        ("S71_I-042", "1.B", 2, {"S63_I[5.3.1.C]": 2, "S63_I[5.3.C]": 3}),
        ("S71_I-042", "1.B", 3, {"S63_I[5.3.1.C]": 2, "S63_I[5.3.C]": 3, "S63_I[14.D]": 1}),
        ("S71_I-043", "1.C", 11, {"S63_I[1.1.4.D]": 10, "S63_I[14.C]": 1}),
        ("S71_I-058", "1.C5", 10, {"S63_I[1.1.4.D]": 10, "S63_I[14.C]": 1}),
        ("S71_I-059", "1.B5", 2, {"S63_I[5.3.1.C]": 2, "S63_I[5.3.C]": 3, "S63_I[14.D]": 1}),
        ("S71_I-060", "1.A1", 2_000_000, {"S71_I[1.B1]": 2}),
        ("S71_I-061", "2.A2", 10_000_000, {"S71_I[2.B2]": 2}),
        ("S71_I-062", "3.A3", 20_000_000, {"S71_I[3.B3]": 2}),
        ("S71_I-063", "4.A4", 60_000_000, {"S71_I[4.B4]": 2}),
    ],
)
def test_s71_may_reach_its_bound_and_go_no_further(check, cell, limit, others):
    assert check not in broken("S71_I", others | {f"S71_I[{cell}]": limit})
    assert check in broken("S71_I", others | {f"S71_I[{cell}]": limit + 1})


def test_every_table_takes_the_same_currencies():
    [rates] = {table.columns["currency"].codes for table in load_tables(ROOT).values() if "currency" in table.columns}
    assert {"GBP", "CHF", "AUD", "SGD", "MOP", "KRW", "RUB"} < set(rates)


def test_capital_in_pounds_is_filed_at_its_historical_rate_and_traced(ledger_bank):
    data, day = ledger_bank.root / "data", {"as_of": "2026-09-30"}
    accounts = {row["g01_rows"]: row["account"] for row in read_rows(data / "accounts.csv")}
    ledger = [row | {"历史汇率折人民币": ""} for row in read_rows(data / "ledger.csv")]
    ledger.append(day | {"account": accounts["1"], "currency": "GBP", "balance": "100000.00"})
    ledger.append(day | {"account": accounts["52"], "currency": "英镑", "balance": "-100000.00"})
    ledger[-1]["历史汇率折人民币"] = "-1012345.67"
    write_rows(data / "ledger.csv", ledger)
    write_rows(data / "fx_rates.csv", [*read_rows(data / "fx_rates.csv"), day | {"currency": "GBP", "rate": "9.5"}])

    answer = ledger_bank.run("--form", "G01")
    assert (answer.red_lines, answer.queries) == ([], [])
    cells = exact_cells(ledger_bank, "r-0001")
    assert (cells["G01[52.B]"], cells["G01[65.B]"]) == (Decimal("1012345.67"), Decimal("-62345.67"))
    traced = ledger_bank("trace", "r-0001", "G01[65.B]", "--rows").out.splitlines()
    assert [(accounts["52"] in line, "-62345.67" in line) for line in traced[1:]] == [(True, True)]


@pytest.mark.parametrize("period", ["2025-12", "2026-06", "2026-09"])
def test_a_sound_bank_with_rediscount_raises_no_query_but_a_unit_error_would(bank, reference, period):
    source = reference / "whole-bank"
    (data := bank.root / "six").mkdir()
    for table in Sample.shipped().tables:
        shutil.copyfile(source / f"extracts/{period}/{table}.csv", data / f"{table}.csv")
    answer = bank.run(data=data, period=period)
    assert (answer.code, answer.queries) == (0, [])

    cells = exact_cells(bank, "r-0001")
    rows = (
        row for row in read_rows(source / f"expected/{period}.csv") if row["form"] in FORMS and row["column"][0] != "G"
    )
    expected = {f"{row['form']}[{row['row']}.{row['column']}]": Decimal(row["exact"]) for row in rows}
    assert {cell: cells[cell] for cell in expected} == expected
    assert cells["S63_I[14.C]"] + cells["S63_I[14.D]"] > 0

    # With credit lines in 万元, every borrower is in the lowest band.
    misplaced = {f"S71_I[1.{letter}1]": cells[f"S71_I[1.{letter}]"] for letter in "AB"}
    assert "S71_I-060" in broken("S71_I", misplaced)


def test_a_new_band_of_s71_is_a_line_of_yaml_and_holds_from_its_day(bank):
    old = "    - {from: 2024-01-01, value: 1000000}\n"
    bank.edit("rulebook/parameters/s71.yaml", old, old + "    - {from: 2026-09-01, value: 999999.99}\n")
    (bank.root / "rulebook/cases/mine.yaml").write_text(
        """
        - {name: before, period: 2026-08, loans: [{}], disbursements: [{}],
           expect: {"S71_I[1.A1]": 100, "S71_I[1.D1]": 100}}
        - {name: after, loans: [{}], disbursements: [{}], expect: {"S71_I[1.A2]": 100, "S71_I[1.D2]": 100}}
        """
    )
    answer = bank("skills", "test", "mine.yaml", "--json")
    assert [case["failures"] for case in answer.json["cases"]] == [[], []]
