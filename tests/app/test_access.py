"""What a reader may not see stands in nothing that they are given."""

import pytest

from bythebook.filing.masking import Viewer
from bythebook.harness.access import Clearance
from tests.support.project import LOANS, tiny_project
from tests.support.tables import read_rows, write_rows

SECRET = "TOPSECRET"
ROLES = """access:
  roles:
    reporting: {people: [maker, checker], data_classes: [personal]}
    review: {people: [clerk]}
    ledger: {people: [accountant], forms: [G01]}
entities:"""


def with_holders(project, *holders):
    lines = zip(LOANS.splitlines(), ("holder", *holders), strict=True)
    (project.root / "data/loans.csv").write_text("".join(f"{line};{holder}\n" for line, holder in lines))


@pytest.fixture(scope="module")
def classed(tmp_path_factory):
    """Each loan has a holder, whose name is personal and reaches the fact under another."""
    project = tiny_project(tmp_path_factory.mktemp("classed") / "tiny")
    project.edit("bythebook.yaml", "entities:", ROLES)
    project.edit("rulebook/tables/loans.yaml", "  duration:", "  holder: {type: id, data_class: personal}\n  duration:")
    project.edit("rulebook/skills/L1.yaml", "[internal]", "[internal, personal]")
    project.edit("dbt_project/models/fct_granted_v1.sql", "    status,", "    status,\n    upper(holder) as who,")
    project.edit(
        "dbt_project/models/fct_granted.yml",
        "      - {name: status",
        "      - {name: who, data_type: string}\n      - {name: status",
    )
    project.edit(
        "expectations/inputs/loans.yaml",
        "- id: loans.amount.positive",
        """- id: loans.holder.short
  says: {zh: 太长, en: too long}
  unexpected_rows: select loan_id, holder as status from {batch} where length(holder) > 11
- id: loans.amount.positive""",
    )
    project.freeze("--replace")
    with_holders(project, *(f"{SECRET}{n}" for n in range(4)))
    return project


@pytest.fixture
def project(classed, tmp_path):
    return classed.copy(tmp_path / "tiny")


def told(project, user, *arguments):
    answers = [project(*arguments, "--user", user, *more) for more in ((), ("--json",))]
    return "".join(answer.out + answer.err for answer in answers)


def shared(project, run):
    """All that has no named reader."""
    found = project.find(run)
    logged = Viewer(found, Clearance.anyone(found.project)).findings
    files = (found.report_path, project.root / ".bythebook/lineage.jsonl")
    return "".join(
        [repr(logged), *(path.read_text("utf-8") for path in files), project("journal", run, "--user", "clerk").out]
    )


@pytest.mark.parametrize("holder", [f"{SECRET}-TOO-LONG", "1.23457E+17"], ids=["a check", "damage"])
def test_findings_and_corrections_mask_a_class(project, holder):
    with_holders(project, holder, "b", "c", "d")
    run = project.run().json["run"]
    assert project("approve", run, "--user", "checker").code == 3
    one = ("correct", run, "--table", "loans", "--key", "1", "--column", "holder", "--new", "a")
    assert holder not in told(project, "clerk", *one, "--old", "guess", "--reason", "Prying.")
    proposal = project.change(*one, "--old", holder)
    again = project.run().json["run"]
    for command in (
        ("status", run),
        ("offenders", run),
        ("advice", run),
        ("cells", run),
        ("status", proposal),
        ("fixes",),
    ):
        assert holder not in told(project, "clerk", *command), command
    for command in (("status", run), ("offenders", run), ("status", proposal), ("fixes",)):
        assert holder in told(project, "maker", *command), command
    assert holder not in shared(project, run) + shared(project, again)
    for user in ("maker", "clerk"):
        project("report", again, "--out", f"{user}.html", "--user", user)
        assert (holder in (project.root / f"{user}.html").read_text("utf-8")) == (user == "maker")


def test_a_drill_down_follows_a_class_through_the_models_and_refusals_are_journalled(project):
    run = project.run().json["run"]
    project.sign(run)
    assert project("release", run, "--out", "out", "--user", "checker").code == 0
    rows = ("trace", run, "L1[1.B]")
    assert "3,36018.00" in project(*rows, "--rows", "--user", "clerk").out
    for command in (
        (*rows, "--by", "who"),
        (*rows, "--by", "loans.holder"),
        ("holds", "who", f"{SECRET}1"),
        ("skills", "call", "replay_rows", "--with", f'{{"run": "{run}", "cell": "L1[1.B]", "by": ["who"]}}'),
        ("evidence", run, "--out", "e.zip"),
    ):
        assert project(*command, "--user", "clerk").code == 3, command
        assert project(*command, "--user", "maker").code == 0, command
    assert "--user" in project(*rows).err
    assert "stranger has no role" in project(*rows, "--user", "stranger").err
    refusals = project("logbook", "refusals", "--json").json["entries"]
    assert [entry["actor"] for entry in refusals] == [*["clerk"] * 5, "(unnamed)", "stranger"]

    project.edit("rulebook/tables/loans.yaml", "loan_id: {type: id}", "loan_id: {type: id, data_class: personal}")
    assert "***,36018.00" in project(*rows, "--rows", "--user", "clerk").out, (
        "a class given since holds for old runs too"
    )


def test_a_role_sees_only_its_forms(ledger_bank):
    ledger_bank.edit("bythebook.yaml", "entities:", ROLES)
    loans = read_rows(ledger_bank.root / "data/loans.csv")
    loans.remove(max(loans, key=lambda one: float(one["balance"])))
    write_rows(ledger_bank.root / "data/loans.csv", loans)
    answer = ledger_bank.run()
    run, [line] = answer.json["run"], [one for one in answer.red_lines if one["rule"] == "G01_II-004"]
    theirs = ledger_bank("status", run, "--user", "accountant", "--json").json
    assert line["actual"] not in str(theirs)
    assert (theirs["report"], theirs["diagnoses"]) == (None, [])
    assert {cell[:4] for cell in ledger_bank.cells(run, "--trial", "--user", "accountant")} == {"G01["}
    assert ledger_bank("report", run, "--out", "own.html", "--user", "accountant").code == 0
    page = (ledger_bank.root / "own.html").read_text("utf-8")
    assert 'id="form-G01"' in page
    assert 'id="form-G01_II"' not in page
    assert f"{float(line['actual']):,.0f}"[:9] not in page
    for command in (
        ("trace", run, "G01_II[1.A]"),
        ("journal", run),
        ("adjust", run, "G01_II[1.A]", "--by", "1", "--reason", "x"),
    ):
        assert ledger_bank(*command, "--user", "accountant").code == 3
    assert ledger_bank("trace", run, "G01[62.C]", "--user", "accountant").code == 0


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("macros/w.sql", "{% macro w() %}{% do run_query('drop view loans') %}{% endmacro %}", "run_query"),
        ("macros/w.sql", "{% macro w() %}{{ adapter.execute('select 1') }}{% endmacro %}", "adapter.execute"),
        ("macros/w.sql", "{% macro w() %}{% call statement('x') %}select 1{% endcall %}{% endmacro %}", "statement"),
        ("macros/t.sql", "{% test peeks(model) %}select 1 as x from glob('*.none'){% endtest %}", "has not declared"),
    ],
)
def test_sql_that_goes_round_the_allow_list_is_not_frozen(tiny, path, text, cause):
    (tiny.root / "dbt_project/macros").mkdir()
    (tiny.root / "dbt_project" / path).write_text(text)
    tests = "    data_tests: [peeks]\n" * ("peeks" in text)
    tiny.edit("dbt_project/models/fct_granted.yml", "    versions:", f"{tests}    # edited\n    versions:")
    assert cause in tiny("skills", "freeze", "--replace").err
    assert cause in tiny("logbook", "refusals").out
