"""Formulas, HTML, SQL and Jinja in a name, a label or a reason stay text in whatever is written."""

import csv
import io
import json

import openpyxl
from lxml import html

from tests.faults.aftermath import assert_refused
from tests.support.project import LOANS
from tests.support.tables import write_rows

TEXT = "=1+1</script><img src=x>'); drop table loans; --{{ 191*7 }}{% x %}"
ROW = {"loan_id": TEXT, "date": "980301", "amount": "2400000", "duration": "24", "payments": "100000", "status": TEXT}


def plant(project):
    """In the bank's name, the form's labels, a definition, a check, an owner, a header and a key."""
    for name, old in [
        ("bythebook.yaml", "The Czech bank of PKDD'99"),
        ("rulebook/forms/L1.yaml", '"Loans granted, by status and year"'),
        ("rulebook/forms/L1.yaml", "Finished and repaid"),
        ("rulebook/forms/L1.yaml", "Share of the amount (%)"),
        ("rulebook/definitions/loans.yaml", "Repayment status"),
        ("expectations/checks/L1.yaml", "The form's own structure"),
        ("expectations/inputs/loans.yaml", "amount is not above zero"),
    ]:
        project.edit(name, old, json.dumps(TEXT))
    (project.root / "rulebook/sources.yaml").write_text(json.dumps({"loans": {"owner": TEXT}}))
    project.edit("bythebook.yaml", "granted_on: date", f"granted_on: {json.dumps(TEXT)}")
    loans = [*csv.DictReader(LOANS.splitlines(), delimiter=";"), ROW]
    write_rows(project.root / "data/loans.csv", [{TEXT: loan.pop("date"), **loan} for loan in map(dict, loans)])
    project.freeze("--replace")


def texts_of_page(path):
    page = html.parse(path).getroot()
    assert page.findall(".//img") == []
    return [page.text_content()]


def texts_of_workbook(path):
    cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet.iter_rows() for cell in row]
    assert "f" not in {cell.data_type for cell in cells}
    return [str(cell.value) for cell in cells]


def texts_of_csv(path):
    fields = [field for row in csv.reader(io.StringIO(path.read_text("utf-8-sig"))) for field in row]
    assert [field for field in fields if field.startswith("=")] == []
    return fields


READERS = {".html": texts_of_page, ".xlsx": texts_of_workbook, ".csv": texts_of_csv}


def test_from_the_rulebook_and_the_data_to_every_file_of_a_filing(ready):
    project, by_maker = ready("run"), ("--user", "maker")
    plant(project)
    assert project.run().json["state"] == "stopped"
    fix = "--table", "loans", "--key", TEXT, "--column", "status", "--old", TEXT, "--new", "C"
    (evidence := project.root / TEXT.replace("/", "")).write_text("Seen.")
    proposal = project("correct", "r-0001", *fix, "--reason", TEXT, "--evidence", evidence, *by_maker, "--json").json
    assert project("approve", proposal["proposal"], "--comment", TEXT, "--user", "checker").code == 0
    run = project.run().json["run"]
    assert project.cells(run)["L1[2.3.B]"]["filed"] == "2436018"
    assert project("approve", run, "--comment", TEXT, "--user", TEXT).code == 0
    assert project("release", run, "--out", "out").code == 0

    [edition], mine = (project.root / "out").iterdir(), project.root / "out/mine"
    mine.mkdir()
    (manual := evidence.with_name(f"{evidence.name}.csv")).write_text("form,row,column,value\nL1,1,B,1\n")
    compared = project("compare", run, manual, *by_maker, "--json").json
    assert (
        project("gray", "rule", compared["comparison"], "manual_wrong", "L1[1.B]", "--comment", TEXT, *by_maker).code
        == 0
    )
    assert project("fixes", "--out", mine / "fixes.xlsx").code == 0
    assert project("offenders", "r-0001", "--out", mine / "offenders.csv").code == 0
    (mine / "rows.csv").write_text(project("trace", run, "L1[2.3.B]", "--rows").out, "utf-8")
    (mine / "catalogue.csv").write_text(project("rulebook", "catalogue", "--period", "1998").out, "utf-8")

    written = [edition / "report.html", edition / "L1.xlsx", *mine.iterdir(), compared["page"], compared["workbook"]]
    for path in (project.root / path for path in written):
        texts = READERS[path.suffix](path)
        assert any(TEXT in text for text in texts), path.name
        assert not any("--1337" in text for text in texts), path.name


def test_a_value_in_a_filter_never_reaches_a_dbt_model(ready):
    project = ready("run")
    project.edit("rulebook/forms/L1.yaml", "{status: A}", json.dumps({"loan_id": TEXT}))
    assert_refused(project("skills", "freeze", "--replace"), "cannot be compared with fct_granted.loan_id")
