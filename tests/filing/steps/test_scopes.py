"""What an entity files goes by its scopes, and no form waits for one that is due later."""

from datetime import date

import pytest

from bythebook.compute.rounding import Filed
from bythebook.core import Refused
from bythebook.filing.calendar import agenda
from bythebook.filing.states import Step
from bythebook.rulebook.project import Project
from tests.filing.steps.test_unevaluated import add_check, planned, stopped

FIRST = "2026-10-06"


def in_scope(bank, scope):
    bank.edit("bythebook.yaml", "scope: domestic ", f"scope: {scope} ")
    bank.edit("bythebook.yaml", "also: [legal_entity]", "also: []")


def leave_out(bank, form):
    bank.edit("bythebook.yaml", "forms: [G01_III,", f"forms: [{form}, G01_III,")


def owed(bank, period="2026-09"):
    plan = planned(bank, period).record
    return {form: f"{plan.periods[form]} {plan.deadlines[form]:%m-%d}" for form in plan.filed}


def test_one_entity_files_two_scopes_and_the_earliest_deadline_counts(bank):
    monthly = dict.fromkeys(("G01", "G01_II", "S63_I", "S71_I"), "2026-09 10-06")
    assert owed(bank) == monthly | dict.fromkeys(("G11_I", "S63_II"), "2026-Q3 10-13")


def test_a_consolidated_entity_files_by_the_quarter_and_no_domestic_form(bank):
    in_scope(bank, "consolidated")
    assert owed(bank) == {"G01": "2026-Q3 11-09", "G01_II": "2026-Q3 11-09"}
    with pytest.raises(Refused, match="Nothing is due in 2026-08"):
        planned(bank, "2026-08")
    with pytest.raises(Refused, match=r"S71_I is filed in the scope domestic, .* has the scope consolidated"):
        planned(bank, forms=("S71_I",))
    project = Project.find(bank.root)
    dues = agenda(project, project.entity(None), date(2026, 10, 2))
    assert {(due.form, str(due.period), due.days_left) for due in dues if due.status != "open"} == {
        ("G01", "2026-Q3", 38),
        ("G01_II", "2026-Q3", 38),
    }


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("scopes:", "due_days: 6\nscopes:", "not beside them"),
        ("  domestic:", "  domestc:", "S71_I names the scope domestc"),
    ],
)
def test_a_slip_in_a_forms_scopes_is_refused(bank, old, new, cause):
    bank.edit("rulebook/forms/S71_I.yaml", old, new)
    frozen = bank("skills", "freeze", "--replace")
    assert cause in frozen.err + frozen.out + bank.run().out


def test_a_check_that_is_limited_to_the_further_scope_applies(tiny):
    assert add_check(tiny, "[1.B]=[1.B]+1，仅适用于法人口径").code == 0
    tiny.edit("bythebook.yaml", "scope: legal_entity", "scope: domestic")
    assert tiny.run().code == 0
    tiny.edit("bythebook.yaml", "scope: domestic", "scope: domestic\n    also: [legal_entity]")
    assert tiny.run().rules == {"NEW"}


def test_a_form_that_is_left_out_is_not_computed_and_its_tables_are_not_asked_for(bank):
    leave_out(bank, "G01")
    plan, _, notes = planned(bank)
    assert ("G01" in plan.periods, notes) == (False, [])
    assert "ledger" not in {call.arguments.get("table") for call in plan.plan.calls}
    with pytest.raises(Refused, match="G01 is left out by an `absent` declaration"):
        planned(bank, forms=("G01",))


def test_leaving_out_a_form_that_no_check_reads_must_be_confirmed_too(bank):
    declared = "    absent:\n      - {forms: [S71_I], left_out: true, reason: {zh: 另编。, en: Elsewhere.}}\n"
    bank.edit("bythebook.yaml", "    absent:\n", declared)
    assert stopped(bank) == [("absent-form-unconfirmed", "S71_I")]


def test_a_form_that_a_formula_reads_is_computed_though_it_is_neither_filed_nor_due(shapes):
    shapes.edit("bythebook.yaml", "    nil:", "    forms: [L3]\n    nil:")
    assert list(planned(shapes).record.periods) == ["L1", "L2", "L3"]
    shapes.edit("rulebook/forms/L3.yaml", "frequency: year", "frequency: month")
    shapes.freeze("--replace")
    plan = planned(shapes, "1998-05").record
    assert (plan.filed, {str(period) for period in plan.periods.values()}) == (("L3",), {"1998-05"})


def test_a_form_that_a_formula_reads_cannot_be_left_out(shapes):
    declared = "    absent: [{forms: [L2], left_out: true, reason: Elsewhere., confirmed: shipped}]\n    nil:"
    shapes.edit("bythebook.yaml", "    nil:", declared)
    assert stopped(shapes) == [("needed-form-absent", "L2")]


def test_the_first_deadline_needs_nothing_of_the_later_forms(bank):
    assert add_check(bank, "[62.C]=G11_I_[1.A]", "G01").code == 0
    plan, _, [note] = planned(bank, due=date.fromisoformat(FIRST))
    assert list(plan.periods) == ["G01", "G01_II", "S63_I", "S71_I"]
    assert (note.rule, note.place, note.rows[0]["checks"]) == ("checks-deferred", "G11_I", "NEW")
    assert "G01" in planned(bank, forms=("G11_I",)).record.periods


def test_a_broken_tie_holds_up_the_later_form_and_not_the_earlier(bank):
    assert add_check(bank, "[1.A]=G01_[62.C]+1", "G11_I").code == 0
    together = bank.run()
    assert together.rules == {"NEW"}
    assert f"--due {FIRST}" in bank("status", together.json["run"]).out

    first = bank.find(bank.file("--due", FIRST))
    assert first.issuing == ("G01", "G01_II", "S63_I", "S71_I")
    assert bank.run("--form", "G11_I").rules == {"NEW"}

    bank.edit("expectations/checks/G11_I.yaml", "[62.C]+1", "[62.C]")
    assert bank("skills", "freeze", "--replace").code == 0
    rest = bank.find(bank.run().json["run"])
    assert (rest.issuing, rest.record(Step.ROUND, Filed).held) == (("G11_I", "S63_II"), first.issuing)
    assert first.filed.items() <= rest.filed.items()


def test_a_later_form_that_has_been_released_is_checked_against(filed_bank, tmp_path):
    bank = filed_bank.copy(tmp_path / "bank")
    assert "G11_I" in planned(bank, forms=("G01",)).record.periods
