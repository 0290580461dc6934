"""Small files in the shapes that warehouses and spreadsheets produce, each given to the command line as it is."""

import shutil
from datetime import date
from decimal import Decimal
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from tests.support.project import ProjectDriver
from tests.support.tables import read_rows

SAMPLES = Path(__file__).parent / "samples/ordinary"
FOUR_LOANS = [
    {name: None if text == r"\N" else text for name, text in row.items()}
    for row in read_rows(SAMPLES / "null-marker/loans.csv")
]
HEADER = list(FOUR_LOANS[0])


def loans(**changed):
    """The four loans, with those first values of a column in place of their own."""
    rows = [dict(row) for row in FOUR_LOANS]
    for name, values in changed.items():
        for row, value in zip(rows, values, strict=False):
            row[name] = value
    return rows


READ = {
    "chinese-builtin-date-format": loans(),
    "delimiter-pipe-at-pipe": loans(),
    "delimiter-x01": loans(),
    "float-subtraction-money": loans(overdue_principal=["91.34"]),
    "id-backtick": loans(),
    "id-single-quoted": loans(),
    "merged-data-cells": loans(tags=["green"] * 3),
    "null-marker": loans(),
    "parquet-binary-strings": loans(),
    "spark-9999-wraps": loans(maturity_date=["9999-12-31"] * 4),
    "spark-csv-timestamp": loans(),
    "spark-part-folder": loans(),
    "spark-timestamp-day-early": loans(),
    "title-mentions-an-amount": loans(),
    "two-row-header": loans(),
    "xlsx-empty-fill": loans(),
    "zero-as-0E-8": loans(),
}
REFUSED = {
    "gbk-half-character": ("cut-character", "row 3"),
    "headerless": ("no-header", "columns"),
    "pipe-19-of-19": ("ragged-row", "row 2"),
    "second-sheet-header-differs": ("several-sheets", "支行二"),
    "second-sheet-no-header": ("several-sheets", "续表"),
    "unit-beside-header": ("wrong-unit", "万元"),
    "unit-title-traditional": ("wrong-unit", "万元"),
    "unit-title-wan-alone": ("wrong-unit", "万"),
    "unit-in-column-header": ("wrong-unit", "万元"),
}


@pytest.fixture(scope="module")
def shared_bank(new_bank, tmp_path_factory):
    return new_bank.copy(tmp_path_factory.mktemp("ordinary") / "bank")


def delivered(project, sample):
    """The rows of the one table that the sample has, and all that the run says of it. The other tables are missing."""
    answer = project.run(data=SAMPLES / sample)
    findings = [finding for finding in answer.json["findings"] if finding["rule"] != "missing-file"]
    run = project.find(answer.json["run"])
    tables = [
        pq.read_table(run.files.path(one.parquet), columns=[*one.headers]) for one in run.snapshot.tables.values()
    ]
    return [as_written(row) for table in tables for row in table.to_pylist()], findings


def as_written(row):
    return {name: str(value) if isinstance(value, int | date | Decimal) else value for name, value in row.items()}


@pytest.mark.parametrize("sample", READ)
def test_a_table_is_read_with_no_setting(shared_bank, sample):
    assert delivered(shared_bank, sample) == (READ[sample], [])


@pytest.mark.parametrize("sample", REFUSED)
def test_a_table_is_refused_with_its_true_cause(shared_bank, sample):
    rows, [finding] = delivered(shared_bank, sample)
    rule, cause = REFUSED[sample]
    assert (rows, finding["severity"], finding["rule"]) == ([], "red_line", rule)
    assert cause in finding["message"]["en"] + finding["next_step"]["en"]


def test_a_file_with_no_header_is_read_by_its_declared_columns(bank):
    (bank.root / "rulebook/sources.yaml").write_text(f"loans: {{columns: [{', '.join(HEADER)}]}}")
    assert delivered(bank, "headerless") == (loans(), [])


def test_a_column_in_another_unit_is_read_only_once_its_unit_is_declared(bank):
    bank.edit("bythebook.yaml", "credit_line: 授信总额\n", "credit_line: 授信总额(万元)\n")
    assert [finding["rule"] for finding in delivered(bank, "unit-in-column-header")[1]] == ["wrong-unit"]
    (bank.root / "rulebook/sources.yaml").write_text("customers: {units: {credit_line: 万元}}", "utf-8")
    [row], findings = delivered(bank, "unit-in-column-header")
    assert (row["credit_line"], row["revenue"], findings) == ("35000000.00", "4281559.29", [])


def test_profile_reads_a_folder_of_parts(shared_bank):
    answer = shared_bank("profile", SAMPLES / "spark-part-folder", "--period", "2026-09", "--json")
    assert (answer.json["tables"]["loans"]["rows"], answer.json["tables"]["loans"]["problem"]) == (4, None)


def checked(tmp_path, sample):
    project = ProjectDriver(Path(shutil.copytree(SAMPLES / sample, tmp_path / sample)), "2026-09")
    files = sorted(path.name for path in project.root.iterdir() if path.name != "rules.txt")
    return project("check", *files, "--rules", "rules.txt", "--json")


def test_a_difference_that_is_only_floating_point_dust_passes(tmp_path):
    answer = checked(tmp_path, "check-float-noise")
    assert (answer.code, [(rule["passed"], rule["failed"]) for rule in answer.json["rules"]]) == (0, [(1, 0)])


def test_a_spreadsheet_error_in_an_xls_is_named(tmp_path):
    answer = checked(tmp_path, "xls-error-is-blank")
    assert (answer.code, "#DIV/0!" in answer.out, "#N/A" in answer.out) == (3, True, True)
    assert "spreadsheet error" not in answer.json["rules"][0]["details"][0]["reason"]["zh"]


@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        ("check-mixed-units", "in 元 against G01 in 万元"),
        ("html-as-xls", "HTML"),
        ("xml2003-as-xls", "XML"),
        ("scope-row-with-bracket", "(1)"),
    ],
)
def test_a_check_is_refused_with_its_true_cause(tmp_path, sample, cause):
    answer = checked(tmp_path, sample)
    assert answer.code == 3
    assert cause in answer.json["refused"]


def test_sums_and_runs_of_rows_parse(tmp_path):
    answer = ProjectDriver(tmp_path, "2026-09")("rules", "parse", SAMPLES / "rules-sum-sigma/rules.txt", "--json")
    assert [line["status"] for line in answer.json["lines"]] == ["parsed"] * 3
