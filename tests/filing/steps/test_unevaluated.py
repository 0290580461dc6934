"""No check goes unevaluated unless somebody has said that it may."""

import re

import pytest

from bythebook.checks.amendments import AmendedRule
from bythebook.core import Period, Refused, Stop
from bythebook.filing.opening.planning import make_plan
from bythebook.filing.records import Request
from bythebook.filing.rules_in_force import Rules
from bythebook.rulebook.project import Project
from tests.support.project import LOANS
from tests.support.tables import read_rows, write_rows

DECLARED = "    absent: [{forms: [X9], reason: {zh: 另行编制。, en: Made elsewhere.}, confirmed: shipped}]\n    scope:"


def planned(project, period=None, **more):
    opened = Project.find(project.root)
    request = Request(entity=opened.entity(None).id, period=Period.parse(period or project.period), data="data", **more)
    return make_plan(opened, request)


def stopped(project, period=None):
    with pytest.raises(Stop) as stop:
        planned(project, period)
    return [(finding.rule, finding.place) for finding in stop.value.findings]


def add_check(project, rule, form="L1"):
    project.edit(f"expectations/checks/{form}.yaml", "checks:\n", f'checks:\n  - {{id: NEW, rule: "{rule}"}}\n')
    return project("skills", "freeze", "--replace")


def file_only(bank, forms):
    bank.edit("bythebook.yaml", "    nil:\n", f"    forms: [{forms}]\n    nil:\n")


def test_a_book_that_lacks_its_bad_loans_fails_the_ledger_tie_though_only_the_loan_form_is_filed(bank):
    file_only(bank, "G01_II")
    bank.edit("bythebook.yaml", "forms: [G01_I_1,", "forms: [G01, G01_I_1,")
    loans = read_rows(bank.root / "data/loans.csv")
    write_rows(bank.root / "data/loans.csv", [loan for loan in loans if loan["risk_class"] != "substandard"])
    answer = bank.run()
    plan = bank.find("r-0001").plan
    assert (plan.filed, list(plan.periods)) == (("G01_II",), ["G01", "G01_II"])
    assert "G01_II-004" in answer.rules


def test_a_form_is_computed_for_a_check_but_not_for_its_own_sake(bank):
    file_only(bank, "S63_II")
    assert list(planned(bank).record.periods) == ["G01", "G01_II", "S63_I", "S63_II"]
    with pytest.raises(Refused, match="G01 is not filed by bank"):
        planned(bank, forms=("G01",))
    bank.edit("bythebook.yaml", "forms: [S63_II]", "forms: [G01]")
    assert list(planned(bank).record.periods) == ["G01"]


def test_a_form_that_a_check_reads_only_in_an_earlier_period_is_computed_too(areas_bank):
    assert add_check(areas_bank, "[1.A]≥上期G01_II_[1.A]×0", "FIVE_AREAS").code == 0
    file_only(areas_bank, "FIVE_AREAS")
    assert "G01_II" in planned(areas_bank).record.periods


def test_a_form_that_is_not_due_is_a_query_until_it_is_declared(bank):
    assert add_check(bank, "[1.A]=G11_I_[1.A]", "G01_II").code == 0
    assert planned(bank).notes == []
    [query] = planned(bank, "2026-08").notes
    assert (query.severity, query.place, query.rows[0]["checks"]) == ("query", "G11_I", "NEW")
    assert "is not due in 2026-08" in query.rows[0]["reason"]
    bank.edit("bythebook.yaml", "forms: [G01_I_1,", "forms: [G11_I, G01_I_1,")
    assert planned(bank, "2026-08").notes == []


def test_a_form_that_cannot_be_computed_for_a_few_branches_is_a_query(bank):
    bank.edit("bythebook.yaml", "    nil:\n", "    forms: [G01_II]\n    branches: ['0101']\n    nil:\n")
    bank.edit("rulebook/tables/ledger.yaml", "branch: branch\nby_branch: summed\n", "")
    bank.freeze("--replace")
    [query] = planned(bank).notes
    assert (query.place, "ledger, which names no branch" in query.rows[0]["reason"]) == ("G01", True)


def test_a_new_project_declares_its_absent_forms(bank):
    assert planned(bank).notes == []
    bank.edit("bythebook.yaml", " G01_VII,", "")
    assert stopped(bank) == [("absent-form-undeclared", "G01_VII")]


def test_an_entity_with_no_declaration_at_all_gets_one_query(tiny):
    tiny.edit("bythebook.yaml", "    scope:", DECLARED)
    assert add_check(tiny, "[1.B]=X9_[1.A]").code == 0
    tiny.edit("bythebook.yaml", DECLARED, "    scope:")
    [query] = planned(tiny).notes
    assert (query.severity, query.place, query.rows[0]["checks"]) == ("query", "X9", "NEW")


def test_a_declaration_that_nobody_has_confirmed_stops_the_run(tiny):
    tiny.edit("bythebook.yaml", "    scope:", DECLARED)
    assert add_check(tiny, "[1.B]=X9_[1.A]").code == 0
    assert "Made elsewhere." in planned(tiny).record.absent["X9"].en
    tiny.edit("bythebook.yaml", ", confirmed: shipped", "")
    assert stopped(tiny) == [("absent-form-unconfirmed", "X9")]


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        (
            "[1.B]=L11_[1.B]",
            "NEW reads L11, which is neither a form of the project nor declared absent. Did you mean L1?",
        ),
        ("[1.B]≥上期X8_[1.B]", "NEW reads X8"),
        ("[1.B]=X8_[1.B]，仅适用于境内口径", "NEW reads X8"),
        ("[1.B]=[9.B]，仅适用于境内口径", "there is no cell L1[9.B]"),
        ("X9_[1.A]=[9.B]", "there is no cell L1[9.B]"),
        ("X9_[1]=[9]", "L1 has no row 9"),
        ("如果[1.B]<0，则[1.B]=[1.Z]", "there is no cell L1[1.Z]"),
        ("[1.B]=IF([1.A]>0,[1.B],[9.B])", "there is no cell L1[9.B]"),
        ("[2.1.B]<[1.B]<[9.B]", "there is no cell L1[9.B]"),
        ("[1]≥[2.1]，适用于A-Z列，仅适用于境内口径", "the form has no column Z"),
    ],
)
def test_a_mistyped_form_row_or_column_is_refused_when_frozen_and_in_an_amendment(tiny, rule, says):
    tiny.edit("bythebook.yaml", "    scope:", DECLARED)
    project = Project.find(tiny.root)
    rules = Rules(project, project.entity(None), Period.parse("1998"))
    with pytest.raises(Refused, match=re.escape(says.removeprefix("NEW"))):
        rules.require_runnable(
            rules.required("check_cells", "L1"), "L1-001", AmendedRule(rule=rule, severity="red_line")
        )
    refusal = add_check(tiny, rule)
    assert (refusal.code, says in " ".join(refusal.err.split())) == (3, True), refusal.err


@pytest.mark.parametrize("name", ["checks/L1_more.yaml", "checks/L1.yml", "inputs/loan.yaml"])
def test_a_file_of_checks_that_no_skill_runs_stops_the_run(tiny, name):
    (tiny.root / "expectations" / name).write_text("[]")
    assert stopped(tiny) == [("skill-unregistered", f"expectations/{name}")]


def test_missing_history_or_a_blank_is_a_query_but_another_scope_or_a_ratio_of_nothing_is_not(tiny):
    checks = {
        "past": "[1.B]≥上期[1.B]",
        "blank": "[1.B]/[3.2.B]≥1",
        "nothing": "[3.4.B]/[3.2.B]≤1",
        "elsewhere": "[1.B]≥上期[1.B]，仅适用于境内口径",
    }
    lines = "".join(f'  - {{id: {id_}, rule: "{rule}"}}\n' for id_, rule in checks.items())
    tiny.edit("expectations/checks/L1.yaml", "checks:\n", f"checks:\n{lines}")
    tiny.freeze("--replace")
    (tiny.root / "data/loans.csv").write_text(LOANS)
    [query] = tiny.run().queries
    assert (query["rule"], [row["check"] for row in query["rows"]]) == ("check-not-evaluated", ["past", "blank"])
    assert tiny("approve", "r-0001", "--user", "checker").code == 3


def test_an_amendment_to_a_mistyped_form_is_not_proposed(tiny):
    amend = ("amend", "L1-001", "--period", "1998", "--authority", "A notice", "--rule", "[1.B]=LI[2.1.B]")
    refusal = tiny(*amend, "--reason", "New.", "--user", "maker")
    assert (refusal.code, "neither a form of the project" in refusal.err) == (3, True), refusal.err
