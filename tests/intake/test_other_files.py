"""Returns, lists and rules that people make are read as carefully as a delivery is."""

from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bythebook.casework.procedures.procedure import Input, Procedure
from bythebook.casework.procedures.records import rows_of, typed
from bythebook.checks.external_returns import ExternalReturn, Tolerance, rule_lines, sheet_of
from bythebook.core import Refused
from bythebook.intake import correcting
from bythebook.intake.files.short_lists import read_list
from bythebook.intake.read_mode import LENIENT
from bythebook.intake.returns.figures import pages, read_cells
from bythebook.intake.returns.filled import filled_forms
from bythebook.notation.parser import parse_rule
from bythebook.notation.syntax import When
from bythebook.notation.text import Unreadable
from bythebook.rulebook import documents
from bythebook.rulebook.forms import Form
from tests.intake.test_around import book
from tests.support import ROOT
from tests.support.project import ProjectDriver

SAMPLES = Path(__file__).parent / "samples"
CORRECTIONS = [[*correcting.REQUIRED, "reason"], ["loans", "001", "class", "normal", "loss", "late"]]
ANOTHER = ["loans", "002", "class", "normal", "loss"]
LETTERS, CASH = ["项目", "A", "B", "C"], ["1.现金", 1, 2, 3]


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="G01.xlsx"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return saved


def corrections(path):
    return read_list(path, correcting.COLUMNS, correcting.REQUIRED)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (book(CORRECTIONS, more=[ANOTHER]), "several sheets"),
        (book([ANOTHER, *CORRECTIONS]), "above the header"),
        (book([["单位：万元"], *CORRECTIONS]), "万元"),
    ],
    ids=["another sheet", "above the header", "unit"],
)
def test_a_list_that_is_not_all_below_its_header_or_is_in_another_unit(saved, content, said):
    with pytest.raises(Refused, match=said):
        corrections(saved(content, "list.xlsx"))


def test_a_reason_merged_down_a_list_is_each_lines(saved):
    lines = corrections(saved(book([*CORRECTIONS, ANOTHER], merged=["F2:F3"], notes=[["见附件"]]), "list.xlsx"))
    assert [line.text("reason") for line in lines] == ["late", "late"]


@pytest.mark.parametrize("row", ["1.0", "1e+00", "2001/2/3", "#N/A"])
def test_a_row_number_that_a_spreadsheet_has_retyped_is_refused(saved, row):
    with pytest.raises(Refused, match="in row 2"):
        read_cells(saved(f"row,column,value\n{row},A,5\n", "cells.csv"), ".csv")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (book([["case", "amount"], ["A1", 5]], more=[["A2", 7]]), "several sheets"),
        (book([["A2", 7], ["case", "amount"], ["A1", 5]]), "above the header"),
        (book([["单位：万元"], ["case", "amount"], ["A1", 5]]), "万元"),
    ],
    ids=["another sheet", "above the header", "unit"],
)
def test_a_file_of_cases_is_read_as_carefully_but_an_earlier_batch_as_it_was(saved, content, said):
    procedure = Procedure.model_construct(key="case", inputs={"amount": Input(type="number")})
    path = saved(content, "cases.xlsx")
    with pytest.raises(Refused, match=said):
        list(rows_of(path, ".xlsx", procedure))
    assert list(rows_of(path, ".xlsx", procedure, LENIENT)) == [("A1", {"case": "A1", "amount": "5"})]


def test_cases_as_a_database_prints_them(saved):
    inputs = {"amount": Input(type="number"), "day": Input(type="date"), "closed": Input(type="truth")}
    procedure = Procedure.model_construct(key="case", inputs=inputs)
    lines = ["case,amount,day,closed", "A1,5.50-,30-SEP-2026 03.00.00 AM +08:00,t", "A2,91.3399999999992,\\N,f"]
    path = saved("\n".join(lines).encode(), "cases.csv")
    assert [typed(procedure, row) for _, row in rows_of(path, ".csv", procedure)] == [
        {"amount": Fraction("-5.5"), "day": date(2026, 9, 30).toordinal(), "closed": True},
        {"amount": Fraction("91.34"), "closed": False},
    ]
    assert typed(procedure, next(rows_of(path, ".csv", procedure, LENIENT))[1]) == dict.fromkeys(inputs)


def test_a_cases_number_may_be_truly_fine(saved):
    procedure = Procedure.model_construct(key="case", inputs={"share": Input(type="number")})
    path = saved("case,share\nA1,0.0500000012\nA2,1.234e-07\nA3,9.09E-13\n", "cases.csv")
    shares = [typed(procedure, row)["share"] for _, row in rows_of(path, ".csv", procedure)]
    assert shares == [Fraction("0.0500000012"), Fraction("1.234e-07"), 0]


@pytest.mark.parametrize(
    ("day", "said"),
    [
        ("15-MAR-56", "row 1: “15-MAR-56” has a year of two digits"),
        (datetime.fromisoformat("2026-09-29T17:23:05Z"), "depends on the time zone"),
    ],
)
def test_a_cases_day_is_never_guessed(tmp_path, day, said):
    procedure = Procedure.model_construct(key="case", inputs={"day": Input(type="date")})
    pq.write_table(pa.table({"case": ["A1"], "day": [day]}), path := tmp_path / "cases.parquet")
    with pytest.raises(Refused, match=said):
        list(rows_of(path, ".parquet", procedure))


def in_format(code):
    return book([LETTERS, CASH], title="G01", change=lambda sheet: setattr(sheet["B2"], "number_format", code))


IN_YUAN = {
    "title": (book([["單位：元"], LETTERS, CASH], title="G01"), "G01.xlsx"),
    "title in two cells": (book([["Unit:", "RMB'000"], LETTERS, CASH], title="G01"), "G01.xlsx"),
    "sheet's name": (book([LETTERS, CASH], title="G01(元)"), "G01.xlsx"),
    "beside the letters": (book([[*LETTERS, "单位：元"], CASH], title="G01"), "G01.xlsx"),
    "foot": (book([LETTERS, CASH, ["注：金额单位为元"]], title="G01"), "G01.xlsx"),
    "number format": (in_format('0.00"元"'), "G01.xlsx"),
    "a format that divides": (in_format('0!.0,"万元"'), "G01.xlsx"),
    "file's name": (book([LETTERS, CASH], title="G01"), "G01(亿元).xlsx"),
    "list's title": ("单位：元\nform,row,column,value\nG01,1,A,5\n", "cells.csv"),
    "list's column": ("form,row,column,value,unit\nG01,1,A,5,元\n", "cells.csv"),
}


@pytest.fixture(scope="module")
def forms():
    return {"G01": documents.load(ROOT, "rulebook/forms/G01.yaml", Form)}


@pytest.mark.parametrize("where", IN_YUAN)
def test_a_filled_form_in_another_unit_is_refused(saved, forms, where):
    path = saved(*IN_YUAN[where])
    with pytest.raises(Refused, match="is filed in 万元"):
        list(filled_forms(path, path.name, forms, []))


def test_a_filled_form_in_its_own_unit(saved, forms):
    path = saved(book([["币种：人民币", "单位：万元、%"], LETTERS, CASH], title="G01"))
    [(_, _, one)] = filled_forms(path, path.name, forms, [])
    assert one.values["1", "C"] == 3


def test_a_form_that_goes_on_over_a_sheet_with_no_letters_is_refused(saved):
    assert len(pages(saved(book([LETTERS, CASH], 说明=[["1.本表按月报送"]])), ".xlsx")) == 1
    with pytest.raises(Refused, match="sheet 续表"):
        pages(saved(book([LETTERS, CASH], 续表=[["2.贵金属", 1, 2, 4]])), ".xlsx")


@pytest.mark.parametrize(("rule", "when"), [("G01[1.A]≥G02[1.A]", None), ("G01[1.A]≥上期G01[1.A]", When.PREVIOUS)])
def test_a_rule_is_not_applied_across_units(saved, rule, when):
    def sheet(unit):
        [one] = read_cells(saved(f"单位：{unit}\nrow,column,value\n1,A,5\n", "cells.csv"), ".csv")
        return sheet_of(one.values, Tolerance.EXACT, None, filers=False, units=one.units)

    def tally(unit):
        sheets = {None: {"G01": sheet("万元"), "G02": sheet(unit)}, When.PREVIOUS: {"G01": sheet(unit)}}
        return ExternalReturn(sheets).tally(next(rule_lines(rule)))

    assert tally("萬元").passed == 1
    with pytest.raises(Refused, match=f"G01 in 万元 against {'previous G01' if when else 'G02'} in 元"):
        tally("元")


def test_check_refuses_workbooks_in_two_units(saved, tmp_path):
    paths = [
        saved(book([[f"单位：{unit}"], LETTERS, CASH], title=form), f"{form}.xlsx")
        for form, unit in (("G01", "万元"), ("G01_II", "元"))
    ]
    answer = ProjectDriver(tmp_path, "")("check", *paths, "--rules", saved("G01_II[1.C]≥G01[1.C]", "rules.txt"))
    assert (answer.code, "G01_II in 元 against G01 in 万元" in answer.err) == (3, True)


def test_an_error_in_an_old_workbook_is_no_blank(saved, tmp_path):
    answer = ProjectDriver(tmp_path, "")("check", SAMPLES / "errors.xls", "--rules", saved("[C]=[A]+[B]", "rules.txt"))
    assert (answer.code, "#DIV/0!" in answer.out, "#N/A" in answer.out) == (3, True, True)
    [page] = pages(SAMPLES / "errors.xls", ".xls")
    assert any(isinstance(value, Decimal) for value in page.read("G01", page.layout.rows_by_number()).values.values())


@pytest.mark.parametrize(
    "scope", ["2.1.4.b(1)-2.1.6", "2.1-2.3（2）", "[2.1](1)", "2.1 (1)", "2。1", "1-5行,不含2.1(1)"]
)
def test_a_scope_does_not_split_one_rows_number_into_two_rows(scope):
    with pytest.raises(Unreadable, match="no part of a row's number"):
        parse_rule(f"[C]=[A]+[B]，适用于{scope}行")
    assert parse_rule(f"[C]=[A]+[B]，适用于{scope}行", is_frozen=True).scopes


def test_a_scope_may_still_put_a_clause_in_brackets():
    assert len(parse_rule("[C]=[A]+[B]（适用于1-5(不含2.1)）").scopes) == 2
