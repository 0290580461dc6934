"""Only what was frozen runs, and only within its contract and allow-list."""

import re
import shutil

import pytest

from bythebook.compute.forms import COMPUTE
from bythebook.core import Period, Refused
from bythebook.engine.guard import objections
from bythebook.filing.builtin_skills import CONTRACTS, python_skills
from bythebook.filing.opening.planning import make_plan
from bythebook.filing.records import Request
from bythebook.harness.skills.freezing import bundles_of, freezing_in, manifests_of
from bythebook.harness.skills.kinds import declared_skills
from bythebook.harness.skills.plan import Plan
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.skill import Skill
from bythebook.rulebook.definitions import Definitions
from bythebook.rulebook.project import Project
from tests.support import ROOT

MODEL = "dbt_project/models/fct_granted_v1.sql"
CONTRACT = "dbt_project/models/fct_granted.yml"
FORM = "rulebook/forms/L1.yaml"
SKILLS = "rulebook/skills/L1.yaml"
SUITE = "expectations/inputs/loans.yaml"
CHECKS = "expectations/checks/L1.yaml"
CELLS_SKILL = "name: l1.cells\n  version: 1.0.1\n  kind: compute\n  subject: L1\n  in_force: {from: 1993-01-01}"


def as_sets(manifest):
    """A manifest that a person once wrote lists the same things in their own order."""
    lists = manifest.model_dump(include={"definitions", "lookups"}) | manifest.allow.model_dump()
    return manifest.model_dump(exclude={*lists, "allow"}) | {key: set(value) for key, value in lists.items()}


@pytest.mark.parametrize("folder", [".", "examples/berka", "examples/building_society"])
def test_the_shipped_bundles_are_what_the_sources_freeze_to(folder):
    project = Project.find(ROOT / folder)
    declared, definitions = declared_skills(project, Registry(project.root)), Definitions.load(project.root)
    with freezing_in(project.root, project.settings) as context:
        manifests = [manifest for one in declared for manifest in manifests_of(context, one, definitions)]
        bundles = bundles_of(context, manifests)
    assert bundles
    for one, bundle in zip(declared, bundles, strict=True):
        assert as_sets(bundle.manifest) == as_sets(one.frozen.manifest)
        assert Skill.of(bundle.model_copy(update={"manifest": one.frozen.manifest})).hash == one.frozen.hash, one.label


@pytest.mark.parametrize(
    ("name", "skill"),
    [
        ("dbt_project/models/facts/fct_loans_v2.sql", "g01_ii.cells"),
        ("dbt_project/models/staging/stg_ledger_v2.sql", "g01.cells"),
        ("dbt_project/macros/in_yuan.sql", "g11_i.cells"),
        ("dbt_project/seeds/g01_items.csv", "g01.cells"),
        ("dbt_project/dbt_project.yml", "g01.cells"),
        ("rulebook/forms/G01.yaml", "g01.cells"),
        ("rulebook/tables/loans.yaml", "loans.inputs"),
        ("expectations/inputs/loans.yaml", "loans.inputs"),
        ("expectations/checks/G01.yaml", "g01.checks"),
    ],
)
def test_an_edit_anywhere_in_a_closure_is_refused(bank, name, skill):
    with (bank.root / name).open("a") as file:
        file.write("\n")
    answer = bank.run()
    assert answer.rules == {"skill-edited"}
    assert any(f["place"].startswith(f"{skill}@") and name in f["message"]["en"] for f in answer.red_lines)
    assert "Raise their versions" in bank("skills", "freeze").err


def test_windows_line_ends_are_no_edit(tiny):
    for path in tiny.root.rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert tiny.run().code == 0


def test_unregistered_skills_and_forms_are_refused(tiny):
    tiny.edit(SKILLS, "version: 1.0.1\n  kind: compute", "version: 1.1.0\n  kind: compute")
    for name in ("L2.yaml", "L3.yml"):
        shutil.copy(tiny.root / FORM, tiny.root / "rulebook/forms" / name)
    places = [f["place"] for f in tiny.run().red_lines]
    assert places == ["l1.cells@1.1.0", "l2.cells", "l2.checks", "rulebook/forms/L3.yml"]


def test_a_changed_bundle_is_refused(tiny):
    for path in tiny.root.glob("rulebook/bundles/*"):
        path.write_text(path.read_text("utf-8").replace("    amount", "    0 as amount"), "utf-8")
    assert "is not the bundle that was frozen" in tiny.run().red_lines[0]["message"]["en"]


def test_a_period_gets_its_own_version(tiny):
    tiny.edit(MODEL, "    amount", "    cast(amount * 2 as decimal(18, 2)) as amount")
    tiny.edit(SKILLS, CELLS_SKILL, CELLS_SKILL.replace("1.0.1", "2.0.0").replace("1993", "1999"))
    assert list(tiny("skills", "freeze", "--json").json["frozen"]) == ["l1.cells@2.0.0"]
    totals = [tiny.cells(tiny.run(period=year).json["run"])["L1[1.B]"]["filed"] for year in ("1998", "1999")]
    assert totals == ["40218", "80436"]


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"skill": "l1.cells@9.9.9"}, "not a registered skill"),
        ({"hash": "0" * 64}, "not a registered skill"),
        ({"arguments": {"form": "L2"}}, "it computes L1"),
        ({"arguments": {"cells": [["L1", "1", "A"]]}}, "those of L1"),
        ({"arguments": {"nil": [["L1", "1", "A"]]}}, "have no source"),
        ({"arguments": {"sql": "select 1"}}, "sql: Extra inputs"),
    ],
)
def test_a_plan_outside_the_registry_or_a_contract_is_refused(tiny, change, says):
    record = make_plan(Project.find(tiny.root), Request(entity="berka", period=Period.parse("1998"), data=".")).record
    call = next(call for call in record.plan.calls if call.step == "compute")
    changed = call.model_copy(update=change | {"arguments": call.arguments | change.get("arguments", {})})
    with pytest.raises(Refused, match=says):
        Plan(calls=(changed,)).verify(Registry(tiny.root, python_skills()).skills, CONTRACTS, 10)


def test_a_result_outside_the_contract_is_refused(tiny):
    planned = make_plan(Project.find(tiny.root), Request(entity="berka", period=Period.parse("1998"), data="."))
    record, skills = planned.record, planned.skills
    skill = next(skill for skill in skills if skill.manifest.kind == "compute")
    arguments = COMPUTE.admit(skill, next(call.arguments for call in record.plan.calls if call.step == "compute"))
    with pytest.raises(Refused, match="not one for each cell"):
        COMPUTE.accept(skill, arguments, {"figures": []})


def test_the_budget_bounds_a_plan(tiny):
    tiny.edit("bythebook.yaml", "entities:", "budget: {calls: 3}\nentities:")
    assert "the budget is 3" in tiny.run().red_lines[0]["message"]["en"]


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        (MODEL, "    amount", "    cast(amount / 3 as decimal(18, 2)) as amount", "floating point"),
        (MODEL, "    amount", "    cast(amount as double) as amount", "contract"),
        (MODEL, "    status,", "    '{{ env_var(\"HOME\") }}' as status,", "environment variables"),
        (MODEL, "select", "{{ config(post_hook='delete from {{ this }}') }} select", "hook"),
        (
            MODEL,
            "{{ source('snapshot', 'loans') }}",
            "{{ source('snapshot', 'loans') }}, range(1)",
            "has not declared",
        ),
        (CONTRACT, "data_type: integer, constraints: *required", "data_type: integer", "needs a not_null"),
        (CONTRACT, "enforced: true", "enforced: false", "enforced contract"),
        (
            "rulebook/tables/loans.yaml",
            "amount: {type: money}",
            "amount: {type: money, data_class: secret}",
            "allow-list",
        ),
        (FORM, "status: D", "status: E", "is never “E”"),
        (FORM, "granted_in: 1998", "granted_in: 1998 or true", "cannot be compared"),
        (FORM, "id: 3.6", "id: 3.5", "given twice"),
        (FORM, "[B]/[1.B]", "[C]/[1.B]", "in a circle"),
        (SKILLS, "[granted@1, status@1]", "[granted@1]", "does not bind: status"),
        (SKILLS, "actions: [read_cells]", "actions: []", "lacks the actions read_cells"),
        (SUITE, "min_value: 0,", "min_value: 0.01,", "whole min_value"),
        (SUITE, "min_value: 0,", "min_value: 0, mostly: 0.9,", "mostly"),
        (SUITE, "duration * payments", "duration * paymnts", "does not run"),
        (CHECKS, "[2.4.B]", "[2.5.B]", "no cell L1[2.5.B]"),
        (CHECKS, "*20%", "*20% or so", "L1-003, at character"),
    ],
)
def test_what_cannot_be_frozen(tiny, name, old, new, says):
    lock = (tiny.root / "rulebook/skills.lock").read_text()
    tiny.edit(name, old, new)
    answer = tiny("skills", "freeze", "--replace")
    assert answer.code == 3
    assert says in answer.err
    assert (tiny.root / "rulebook/skills.lock").read_text() == lock


@pytest.mark.parametrize(
    "sql",
    [
        "select avg(a) from t",
        "select a * 1e2 from t",
        "select cast(a as float) from t",
        "select round(a, 2) from t",
        "select power(a, 2) from t",
        "select current_date from t",
        "select random() from t",
        "select * from t",
        "select a from other",
        "select a from read_csv('file.csv')",
        "select a from 'file.csv'",
        "select a from t; drop table t",
        "delete from t",
    ],
)
def test_sql_that_is_inexact_unrepeatable_or_reaches_too_far(sql):
    assert objections(sql, {"t"})


def test_a_model_that_fails_is_pinned_to_its_cells(ledger_bank):
    ledger_bank.edit(
        "dbt_project/models/facts/fct_ledger_items_v2.sql",
        "        account_items.item,",
        "        nullif(account_items.item, '1') as item,",
    )
    assert ledger_bank("skills", "freeze", "--replace").code == 0
    [finding] = ledger_bank.run().red_lines
    assert (finding["rule"], finding["place"]) == ("model-failed", "fct_ledger_items")
    assert {cell.partition("[")[0] for cell in finding["cells"]} == {"G01"}
    assert "G01[1.A]" in finding["cells"]
    assert "G01[25a.A]" not in finding["cells"]


def test_passes_over_the_loan_book_do_not_grow_with_the_cells():
    skills = Registry(ROOT).in_force("compute", Period.parse("2026-09"))

    def passes(form):
        return sum(len(re.findall(r"ref\('fct_", text)) for text in skills[form].bundle.generated.values())

    assert passes("G01_II") == passes("G11_I") == 1  # 11 cells, and over a thousand
    assert passes("S71_I") == 5  # loans and drawdowns, each summed once, and three kinds of count
