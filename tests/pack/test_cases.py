"""The pack's own cases pass, reach every rule, and can fail; and so can each of its checks."""

from decimal import Decimal

import pytest

from bythebook.checks.book import FigureBook
from bythebook.checks.cells import Checks, checks_path, verdicts
from bythebook.checks.inputs import InputCheck
from bythebook.core import Cell
from bythebook.harness.skills.cases import load_cases
from bythebook.notation.syntax import Relation, references
from bythebook.notation.verdicts import CheckStatus, FilerProfile
from bythebook.rulebook import documents
from bythebook.rulebook.forms import Form
from tests.support import ROOT
from tests.support.tables import read_rows, write_rows

FORMS = {f.form: f for f in (documents.load(ROOT, n, Form) for n in documents.names_in(ROOT, "rulebook/forms"))}


def test_the_cases_pass(bank):
    answer = bank("skills", "test", "--json")
    assert [case for case in answer.json["cases"] if case["failures"]] == []
    assert (answer.code, answer.json["passed"]) == (0, len(load_cases(ROOT)))


def test_a_case_can_fail(bank):
    (bank.root / "rulebook/cases/mine.yaml").write_text(
        """
        - {name: a figure, loans: [{balance: 5}], expect: {"G01_II[1.A]": 5.01, "G01_II[9.A]": 0}}
        - {name: a check, loans: [{balance: 5}], stops: {loans.balance.not_negative: [1]}}
        - {name: a contract, loans: [{currency: EUR}], expect: {"G01_II[1.A]": 0}}
        - {name: a slip, loans: [{blance: 5}], expect: {"G01_II[1.A]": 0}}
        """
    )
    answer = bank("skills", "test", "mine", "--json")
    figure, check, contract, slip = (case["failures"] for case in answer.json["cases"])
    assert answer.code == 3
    assert figure == ["G01_II[1.A] is 5.00, and not 5.01", "there is no cell G01_II[9.A] in 2026-09"]
    assert check == ["loans.balance.not_negative finds [], and not [1]"]
    assert "NOT NULL" in contract[0]
    assert slip == ["loans has no column blance"]


def test_every_definition_that_computes_and_every_written_input_check_has_a_case():
    cases = [case for _, case in load_cases(ROOT)]
    cells = [Cell.parse(address) for case in cases for address in case.expect]
    rules = [rule for form in FORMS.values() for rule in form.cells.values() if not rule.unsourced]
    assert {rule.definition for rule in rules} == {FORMS[cell.form].cells[cell].definition for cell in cells}

    suites = (documents.load(ROOT, n, list[InputCheck]) for n in documents.names_in(ROOT, "expectations/inputs"))
    assert {check.id for suite in suites for check in suite} == {id_ for case in cases for id_ in case.stops}


@pytest.mark.parametrize("form", FORMS)
def test_each_check_holds_on_its_boundary_and_fails_one_step_past_it(form):
    checks = documents.load(ROOT, checks_path(form), Checks)
    zeros = {cell: Decimal(0) for layout in FORMS.values() for cell in layout.cells}

    def statuses(check, values):
        alone = checks.model_copy(update={"checks": (check,)})
        book = FigureBook(FORMS, values, "exact", {}, is_exact=True)
        return [verdict for _, verdict in verdicts(alone, book, FilerProfile(("domestic", "legal_entity")))]

    for check in checks.checks:
        first = statuses(check, zeros)[0]
        if first.status is CheckStatus.NOT_EVALUATED:
            needs_history = any(reference.when for reference in references(check.parsed))
            assert needs_history or "not in the pack" in first.obstacle.text.en or "divisor" in first.obstacle.text.en
            continue
        if isinstance(first.statement, Relation) and first.statement.operators == ("<",):
            # A strict bound fails on its boundary, and holds one step inside it.
            inside = statuses(check, zeros | {first.cells[-1]: Decimal("0.01")})[0]
            assert (first.status, inside.status) == (CheckStatus.FAILED, CheckStatus.PASSED)
            continue
        assert first.status is CheckStatus.PASSED
        # A check that is conditional on a flag can fail only once the flag is set, or the rate is 100%.
        hundreds = dict.fromkeys(first.cells, Decimal(100))
        steps = [
            *({cell: Decimal("0.01")} for cell in first.cells),
            dict.fromkeys(FORMS[form].cells, Decimal(1)),
            *(hundreds | {cell: Decimal("100.01")} for cell in first.cells),
        ]
        nudged = (statuses(check, zeros | step)[0] for step in steps)
        assert any(verdict.status is CheckStatus.FAILED for verdict in nudged), check.id


def test_the_input_check_and_the_size_standard_ask_for_the_same_figures(bank):
    standard = read_rows(ROOT / "dbt_project/seeds/size_standard.csv")
    template = read_rows(bank.root / "data/customers.csv")[0] | {
        "kind": "enterprise",
        "tags": "",
        "declared_size": "",
    }
    codes = sorted(
        {
            f"{n:04}"
            for row in standard
            for n in (int(row["first_code"]), int(row["last_code"]), int(row["last_code"]) + 1)
        }
    )
    customers, lacking, uncovered = [], set(), set()
    for code in codes:
        sector = next((row for row in standard if row["first_code"] <= code <= row["last_code"]), None)
        for blank in ("staff", "revenue", "assets"):
            id_ = f"{code}-{blank}"
            customers.append(
                template | {"customer_id": id_, "industry": code, "staff": 1, "revenue": 1, "assets": 1, blank: ""}
            )
            if not sector or sector[f"{blank}_small"]:
                (lacking if sector else uncovered).add(id_)
    write_rows(bank.root / "data/customers.csv", customers)
    found = {f["rule"]: {row.get("customer_id") for row in f["rows"]} for f in bank.run().red_lines}
    assert (found["customers.size.figures"], found["customers.size.declared"]) == (lacking, uncovered)
