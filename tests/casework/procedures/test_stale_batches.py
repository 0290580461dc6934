"""A repeated batch is the earlier one, and one that events have overtaken is neither signed nor given out."""

import shutil
from pathlib import Path

import pytest

from bythebook.app.actors import Actor
from bythebook.casework.procedures.batches import Batch
from bythebook.casework.procedures.workflow import BATCHES
from bythebook.casework.rulings import ReviewerVerdict
from bythebook.core import Refused
from bythebook.harness.workflows import lifecycle
from bythebook.rulebook import template
from tests.casework.procedures.test_procedures import ruled, run, sees
from tests.support.project import ProjectDriver
from tests.support.tables import read_rows, write_rows

FILE = "data/not_new.csv"
ROLES = """access: {roles: {
  makers: {people: [maker], duties: [prepare]},
  ledger: {people: [li], forms: [G01]},
  cases: {people: [checker], forms: [CASES]}}}
entities:"""


@pytest.fixture
def shop(tmp_path):
    """With b-0001, whose every referred case has a ruling."""
    template.init(tmp_path / "shop", template.Pack.MERCHANTS)
    project = ProjectDriver(tmp_path / "shop", "")
    ruled(project, run(project, "not_new")[0], N5="liable", N6="liable", N7="liable", N8="not_liable")
    return project


def approve(project, user="checker"):
    return project("case", "approve", "b-0001", "--user", user)


def test_a_repeated_request_or_ruling_adds_nothing(shop):
    digest = shop("case", "show", "b-0001", "--json").json["digest"]
    assert run(shop, "not_new")[0] == "b-0001"
    ruled(shop, "b-0001", N5="liable", N6="liable", N7="liable", N8="not_liable")
    assert shop("case", "approve", "b-0001", "--digest", digest, "--user", "checker").code == 0
    assert run(shop, "not_new")[0] == "b-0002", "signed rulings stand, so to rule afresh takes a new batch"
    assert run(shop, "not_new", "--budget", "1")[0] == "b-0003"
    assert shop("case", "export", "b-0001").code == 0, "the same material supersedes nothing"


def test_a_rejected_batch_is_never_signed_or_given_out(shop):
    assert shop("case", "reject", "b-0001", "--comment", "The wrong file.", "--user", "checker").code == 0
    for refused in (approve(shop, "other"), shop("case", "export", "b-0001")):
        assert "checker has rejected b-0001" in refused.err
    assert [one["rule"] for one in shop("case", "show", "b-0001", "--json").json["obstacles"]] == ["rejected"]
    assert shop("audit", "b-0001").code == 0
    assert run(shop, "not_new")[0] != "b-0001"


def test_a_batch_is_sealed_when_its_decisions_are_given_out(shop):
    backup = shutil.copytree(shop.root / ".bythebook", shop.root / "backup")
    approve(shop)
    assert shop("case", "export", "b-0001", "--out", "decisions.csv").code == 0
    folder = shop("release", "b-0001", "--out", "out", "--json").json["folder"]
    assert Path(folder, "decisions.csv").read_bytes() == (shop.root / "decisions.csv").read_bytes()
    audited = shop("audit", "b-0001", "--edition", folder)
    assert (audited.code, "sealed on" in audited.out) == (0, True)

    shutil.rmtree(shop.root / ".bythebook")
    backup.rename(shop.root / ".bythebook")
    assert shop("audit", "b-0001", "--json").json["problems"]["seals"] != []
    approve(shop)
    assert "bythebook lost b-0001" in shop("case", "export", "b-0001").err
    assert shop("lost", "b-0001", "--reason", "Restored.", "--user", "checker").code == 0
    assert shop("case", "export", "b-0001").code == 0


def test_a_change_of_approvers_spares_a_signed_batch_and_holds_a_waiting_one(shop):
    approve(shop)
    shop.edit("bythebook.yaml", "    scope:", "    signoff: {CASES: {owner: maker, approvers: [wang]}}\n    scope:")
    assert (shop("case", "export", "b-0001").code, shop("audit", "b-0001").code) == (0, 0)
    ruled(shop, later := run(shop, "not_new")[0], N5="liable", N6="liable", N7="liable", N8="not_liable")
    shop.edit("bythebook.yaml", "[wang]", "[checker]")
    assert "The approvers have changed" in shop("approve", later, "--user", "checker").err


def test_a_batch_whose_model_failed_is_decided_afresh_once_there_is_one(shop, model):
    model.serve(shop, data_classes=["photos"])
    model.script = sees("worn")
    batch, answers = run(shop, "not_new")
    assert (batch, answers["N5"] != "service_failed") == ("b-0002", True)
    assert (run(shop, "not_new")[0], len(model.requests)) == (batch, 1)


@pytest.mark.parametrize(
    ("file", "old", "new", "case"),
    [(FILE, "N4,499", "N4,4990", "N4"), ("data/files/n3-report.md", "shows prior use", "shows no use", "N3")],
)
def test_a_case_whose_material_was_mended_holds_the_batch_after_the_project_moves(shop, tmp_path, file, old, new, case):
    moved = ProjectDriver(shutil.move(shop.root, tmp_path / "moved"), "")
    moved.edit(file, old, new)
    assert f"{case} in not_new.csv has changed" in approve(moved).err
    [obstacle] = moved("case", "show", "b-0001", "--json", "--page", "page.html").json["obstacles"]
    assert obstacle["message"]["zh"] in (moved.root / "page.html").read_text("utf-8")


def test_the_next_days_cases_under_the_same_name_leave_a_batch_current(shop):
    write_rows(shop.root / FILE, [row | {"case_id": f"X{row['case_id']}"} for row in read_rows(shop.root / FILE)])
    assert run(shop, "not_new")[0] == "b-0002"
    assert (approve(shop).code, shop("case", "export", "b-0001").code) == (0, 0)


def test_a_signed_batch_is_not_given_out_once_a_later_one_has_other_material(shop):
    assert approve(shop).code == 0
    write_rows(shop.root / "data/mended.csv", [read_rows(shop.root / FILE)[1] | {"merchant_said": ""}])
    run(shop, "not_new", file="data/mended.csv")
    assert "b-0002 has since decided N2" in shop("case", "export", "b-0001").err
    assert shop("case", "show", "b-0002", "--json").json["obstacles"] == []


def test_a_new_version_of_the_procedure_holds_an_unsigned_batch_and_undoes_no_signature(shop, tmp_path):
    signed = shop.copy(tmp_path / "signed")
    assert approve(signed).code == 0
    for project in (shop, signed):
        project.edit("rulebook/procedures/not_new.yaml", "mode:", "# Reworded.\nmode:")
        project.freeze("--replace")
    assert "The procedure has changed since b-0001" in approve(shop).err
    assert signed("case", "export", "b-0001").code == 0


def test_a_role_limited_to_other_forms_reads_casework_and_does_nothing_to_it(shop):
    shop.edit("bythebook.yaml", "entities:", ROLES)
    assert shop("case", "show", "b-0001", "--user", "li").code == 0
    for act in (
        ("run", "not_new", FILE),
        ("rule", "b-0001", "N5", "not_liable", "--comment", "No."),
        ("shadow", "b-0001", "not_new.procedure@1.0.0"),
        ("approve", "b-0001"),
    ):
        assert "No role of li covers CASES" in shop("case", *act, "--user", "li").err
    assert "No role of li covers CASES" in shop("docs", "check", "data", "--user", "li").err
    assert approve(shop).code == 0


def test_checking_documents_takes_their_class_and_in_production_a_proved_name(shop):
    shop.edit("bythebook.yaml", "mode: test", "mode: production")
    assert "unverified name" in shop("docs", "check", "data/files").err
    shop.edit("bythebook.yaml", "mode: production", "mode: test")
    shop.edit("bythebook.yaml", "entities:", ROLES)
    refused = shop("docs", "check", "data/files", "--data-class", "personal", "--user", "maker")
    assert "covers the data class personal" in refused.err


def test_in_production_a_ruling_that_another_has_replaced_is_signed_only_by_its_digest(shop):
    batch = Batch.find(Actor.at(shop.root).project, "b-0001")
    batch.request = batch.request.model_copy(update={"is_test": False})
    batch.put_rulings({"N5": ReviewerVerdict(outcome="not_liable")}, "On second thoughts.", "li")
    with pytest.raises(Refused, match="has been changed"):
        lifecycle.approve(BATCHES, batch, "checker", "", None)
    assert lifecycle.approve(BATCHES, batch, "checker", "", batch.digest).actor == "checker"


def test_a_key_of_a_hidden_class_is_refused_since_no_trace_masks_it(shop):
    shop.edit("rulebook/procedures/not_new.yaml", "key: case_id", "key: complaint")
    shop.freeze("--replace")
    assert "complaint is of the class personal" in shop("case", "run", "not_new", FILE, "--user", "maker").err
