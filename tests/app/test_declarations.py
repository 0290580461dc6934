"""What a team declares for a source is obeyed by a run, and is policy."""

import pytest

from tests.support.project import LOANS, tiny_project

SOURCES = "rulebook/sources.yaml"
COLUMNS = "columns: [loan_id, _, date, amount, duration, payments, status]"
DECLARED = f"loans:\n  {COLUMNS}\n  units: {{amount: thousands}}\n"
IN_THOUSANDS = """1,x,930705,1.2,12,100.00,A
2,x,950102,2.400,24,100.00,B
3,x,981231,36.018,36,1000.50,C
4,x,980101,0.6,12,50.00,D
"""
TOTAL = "L1[1.B]"


def declare(project, text):
    (project.root / SOURCES).write_text(text, "utf-8")


def _ran_as_declared(root):
    project = tiny_project(root, IN_THOUSANDS)
    declare(project, DECLARED)
    assert project.run().code == 0
    return project


@pytest.fixture
def declared(once):
    """`tiny`, delivered with no header and in thousands, with r-0001 awaiting sign-off."""
    return once("declared", _ran_as_declared)


def test_a_declared_source_gives_the_same_cells_and_replays_from_the_record(declared, ran):
    assert declared.cells("r-0001") == ran.cells("r-0001")
    assert "sources.loans.units.amount" in declared.report("r-0001")
    declared.release("r-0001")
    (declared.root / SOURCES).unlink()
    assert (declared("replay", "r-0001").code, declared("audit", "r-0001").code) == (0, 0)


def test_an_edit_makes_the_run_stale_and_the_same_file_is_read_again(declared):
    declared.edit(SOURCES, "units: {amount: thousands}", "units: {amount: thousands}\n  nulls: [NULL]")
    assert "settings for 1998 have changed" in declared("approve", "r-0001", "--user", "checker").err
    alike = declared.run().json
    assert declared.cells(alike["run"]) == declared.cells("r-0001")
    assert alike["digest"] != declared.find("r-0001").digest
    declared.edit(SOURCES, "thousands", "x100")
    declared.run()
    assert declared.find("r-0003").snapshot.tables["loans"].parquet != (
        declared.find("r-0001").snapshot.tables["loans"].parquet
    )


def test_a_new_unit_is_shown_with_the_money_that_it_moves_and_takes_two(filed):
    declare(filed, "{}\nloans: {units: {amount: x10, payments: x10}}\n")
    answer = filed.run(period="1999")
    [query] = [one for one in answer.queries if one["rule"] == "policy-changed"]
    rows = {row["what"]: (row["old"], row["new"]) for row in query["rows"]}
    assert (rows["sources.loans.units.amount"], rows[TOTAL]) == (("–", "x10"), ("40218.00", "402180.00"))
    run = answer.json["run"]
    for one in answer.queries:
        filed("explain", run, one["id"], "--text", "The core system has changed.", "--user", "checker")
    assert "someone else must approve" in filed("approve", run, "--user", "checker").err


def test_the_declaration_of_a_table_that_no_edition_has_read_takes_two(filed):
    limits = "{table: limits, title: Limits, citation: None, key: [id], columns: {id: {type: id}, cap: {type: money}}}"
    (filed.root / "rulebook/tables/limits.yaml").write_text(limits)
    (filed.root / "data/limits.csv").write_text("id,cap\n1,1\n2,1\n3,1\n4,1\n")
    filed.edit("rulebook/tables/loans.yaml", "loan_id: {type: id", "loan_id: {references: limits, type: id")
    (filed.root / "rulebook/skills/L1.yaml").unlink()
    assert filed("skills", "bump").code == 0
    declare(filed, "limits: {controls: [rows], units: {cap: thousands}}")
    (filed.root / "data/controls.csv").write_text("table,measure,total\nlimits,rows,4\n")
    [query] = [one for one in filed.run(period="1999").queries if one["rule"] == "policy-changed"]
    assert query["rows"] == [{"what": "sources.limits.units.cap", "old": "–", "new": "thousands"}]


def test_the_signer_is_told_when_the_old_policy_cannot_read_the_delivery(filed):
    declare(filed, DECLARED)
    (filed.root / "data/loans.csv").write_text(IN_THOUSANDS)
    [query] = [one for one in filed.run(period="1999").queries if one["rule"] == "policy-changed"]
    assert "The old policy cannot read this delivery" in query["message"]["en"]


def correct(project, old, new):
    line = ("--table", "loans", "--key", "1", "--column", "amount", "--old", old, "--new", new)
    return project("correct", "r-0001", *line, "--reason", "Because.", "--user", "maker", "--json")


def test_a_correction_says_its_unit(declared):
    assert "“2.4 thousands” or “2.4 x1”" in correct(declared, "1200", "2.4").out
    assert "An old value is in full" in correct(declared, "1.2", "2400 x1").out
    for old, new in (("1200", "2.4 thousands"), ("1.2 thousands", "2,400 x1")):
        proposal = correct(declared, old, new).json["proposal"]
        shown = declared("status", proposal).out
        assert ("1200.00" in shown, "2400.00" in shown) == (True, True), shown
    assert declared("approve", proposal, "--user", "checker").code == 0
    declared.change(
        "correct", "r-0001", "--table", "loans", "--key", "1", "--column", "duration", "--old", 12, "--new", 24
    )
    assert declared.figure(TOTAL) == 41418


def test_control_totals_are_in_the_base_unit(declared):
    (declared.root / "data/controls.csv").write_text("table,measure,total\nloans,amount,40218\n")
    assert declared.run().code == 0
    (declared.root / "data/controls.csv").write_text("table,measure,total\nloans,amount,40.22\n")
    [line] = declared.run().red_lines
    assert (line["rule"], "in the base unit" in line["message"]["en"]) == ("loans.control.amount", True)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("loan: {nulls: NULL}", "registers loan, which is no table"),
        ("loans: {unit: {amount: thousands}}", "loans.unit: Extra inputs"),
        ("loans: {units: {granted_on: thousands}}", "loans.units.granted_on: granted_on is of the type date"),
        ("loans:\n  nulls: -\n", "in quotes"),
        ("loans: {units: {amount：thousands}}", "a plain colon and a space"),
        ("loans:\n  nulls:\n", "loans.nulls: it is blank"),
        ("controls: {units: {total: thousands}}", "control totals, which are in the base unit"),
    ],
)
def test_a_slip_is_refused_before_anything_is_read(tiny, text, says):
    declare(tiny, text)
    answer = tiny.run()
    assert (answer.code, says in answer.out) == (3, True), answer.out


def test_a_file_with_its_header_is_read_under_declared_columns(tiny):
    declare(tiny, "loans: {columns: [loan_id, date, amount, duration, payments, status]}")
    assert (tiny.root / "data/loans.csv").read_text() == LOANS
    assert tiny.figure(TOTAL) == 40218
