"""All 27 forms, from the outside whole bank's deliveries."""

from fractions import Fraction

from bythebook.checks.cells import CellResults
from bythebook.compute.rounding import Filed
from bythebook.core import Cell
from bythebook.filing.states import Step
from bythebook.notation.verdicts import CheckStatus
from tests.support.whole_bank import RUN, wrong_cells


def broken_once_rounded(run):
    assert not any(figure.is_wide for figure in run.record(Step.ROUND, Filed).figures)
    rules = {check.id: check.rule for checks in run.checks.values() for check in checks.checks}
    results = run.record(Step.CHECK_FILED, CellResults).results
    assert sum(result.status is CheckStatus.PASSED for result in results) > 3000
    return [rules[result.check] for result in results if result.status is CheckStatus.FAILED]


def test_september_has_the_expected_cells_from_imported_opening_tables(whole_bank, reference):
    assert wrong_cells(whole_bank, RUN, reference, "2026-09") == {}


def test_every_check_without_a_rate_holds_on_the_filed_figures(whole_bank):
    assert [rule for rule in broken_once_rounded(whole_bank.find(RUN)) if not set(rule) & set("×*/÷")] == []


def test_a_movement_keeps_the_tables_that_lack_the_column(whole_bank):
    found = whole_bank("trace", RUN, "leverage_ratio", "--since", RUN, "--by", "risk_class", "--json").json
    assert {"normal", "(not in ledger)"} <= {one["risk_class"] for one in found["slices"]}
    above, below = (
        sum(Fraction(one[f"{side}_closing"]) for one in found["slices"]) for side in ("numerator", "denominator")
    )
    assert 100 * above / below == Fraction(found["closing"])


def test_the_capital_ratio_leads_through_the_weighted_assets_to_single_loans(whole_bank):
    answer = whole_bank("trace", RUN, "G40[9.A]", "--rows", "--user", "maker")
    lines = [line.split(",") for line in answer.out.splitlines()[1:]]
    assert any(Cell.parse(line[2]).form == "G4B_I" and line[3] == "loans" for line in lines), answer.err
