"""A tiny pack's second release, taken by projects that have edited its first."""

import codecs
import shutil

import pytest

from bythebook.harness.packs import writing
from bythebook.harness.skills.registry import Lock, Registry
from tests.support.tiny_pack import (
    DEFINITIONS,
    FORM,
    NEW_MODEL,
    OLD_MODEL,
    announce,
    files_of,
    first_pack,
    second_release,
    started,
    upgrade,
)

OWN_ROW = "  - {id: 4, zh: 大额, en: Large, where: {amount: {over: 2000}}}\n"
OWN_MANIFEST = """\
# Ours.
- name: l2.cells
  version: 1.0.0
  kind: compute
  subject: L2
  in_force: {from: 1993-01-01}
  models: {fct_granted: 1}
  definitions: [granted@1, status@1]
  allow: {actions: [read_snapshot, run_sql], tables: [loans], data_classes: [internal]}
"""
LEAST = "- {id: least_loan, name: The least loan, citation: Made up, values: [{from: 1993-01-01, value: 100}]}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The project took the pack from a folder, which has moved on since."""
    folder = tmp_path_factory.mktemp("packs")
    pack = first_pack(folder / "pack")
    project = started(folder / "project", pack.root)
    return second_release(pack), project


@pytest.fixture
def pack(site):
    return site[0]


@pytest.fixture
def project(site, tmp_path):
    return site[1].copy(tmp_path / "project")


def test_in_production_the_old_versions_run_until_the_new_are_promoted(project, pack):
    project.edit("bythebook.yaml", "entities:", "promotion: {required: true, audits: 1}\nentities:")
    project.change("skills", "promote", "--to", "staging")
    assert project("skills", "rehearse", "--period", "1998", "--data", "data", "--user", "maker").code == 0
    project.change("skills", "promote", "--to", "production")
    run = project.file()

    answer = upgrade(project)

    [past] = answer.json["periods"]
    moved = {cell["cell"]: (cell["before"], cell["after"], cell["difference"]) for cell in past["moved"][0]["cells"]}
    assert (answer.code, past["run"], past["red_lines"]) == (0, run, [])
    assert (moved["L1[2.3.B]"], moved["L1[2.4.B]"]) == (("36018", "36618", "600"), ("600", "0", "-600"))
    assert Lock.load(project.root).skills == Lock.load(pack.root).skills
    assert "tiny@2.0.0" in project("logbook", "skills").out
    assert project("audit", run).code == 0
    assert project.figure("L1[2.4.B]", "--period", "1999") == 600
    assert project.propose("skills", "promote", "--to", "staging", "--accept", "L1")


def test_edits_survive_a_renamed_model_windows_line_ends_and_a_version_that_both_sides_used(project, pack):
    project.edit(OLD_MODEL, "select\n", "-- Checked by Risk.\nselect\n")
    project.edit(DEFINITIONS, "confirmed: shipped", "confirmed: {by: checker, on: 1998-01-01}")
    form = (project.root / FORM).read_text("utf-8").replace("zh: 存续且正常", "zh: 正常") + OWN_ROW
    (project.root / FORM).write_bytes(codecs.BOM_UTF8 + form.replace("\n", "\r\n").encode())
    assert project("skills", "bump").code == 0
    own, shipped = Lock.load(project.root).skills, Lock.load(pack.root).skills
    [clash] = (ref for ref in own if shipped[ref] != own[ref])

    answer = upgrade(project)

    [raised] = answer.json["raised"]
    assert Lock.load(project.root).skills.items() > own.items()
    assert raised.startswith(clash.partition("@")[0])
    assert raised not in shipped
    merged = form.replace("Running and up to date", "Running and sound")
    assert (project.root / FORM).read_bytes() == codecs.BOM_UTF8 + merged.replace("\n", "\r\n").encode()
    assert (project.root / NEW_MODEL).read_text() == "-- Checked by Risk.\n" + (pack.root / NEW_MODEL).read_text()
    assert not (project.root / OLD_MODEL).exists()
    assert (project.root / DEFINITIONS).read_text("utf-8").count("by: checker") == 1
    cells = project.cells(project.run().json["run"])
    assert (cells["L1[4.B]"]["exact"], cells["L1[2.3.B]"]["exact"]) == ("38418.00", "36618.00")


def test_a_conflict_leaves_the_project_alone_until_it_is_mended_in_the_merged_copy(project):
    project.edit(FORM, "Running and up to date", "Running well")
    before, copy = files_of(project), project.root / "pack-upgrade" / FORM
    assert (upgrade(project, "--dry-run").json["conflicts"], copy.exists()) == ([FORM], False)

    for _ in range(2):
        answer = upgrade(project)
        assert (answer.code, answer.json["conflicts"], files_of(project)) == (3, [FORM], before)
    assert "Running well" in copy.read_text("utf-8").partition("=======")[0]
    assert "one folder up" in upgrade(type(project)(project.root / "pack-upgrade", "1998")).err

    copy.write_text("form: L1\nrows: [", "utf-8")
    assert (FORM in upgrade(project).json["problem"]["en"], files_of(project)) == (True, before)

    copy.write_bytes(before[FORM].replace(b"Running well", b"Running and well"))
    project.edit(FORM, "due_days: 30", "due_days: 31")
    assert "since you edited it" in upgrade(project).err

    project.edit(FORM, "due_days: 31", "due_days: 30")
    assert upgrade(project).json["state"] == "upgraded"
    assert "Running and well" in (project.root / FORM).read_text("utf-8")
    assert not copy.exists()


def test_status_shows_what_is_newer_and_a_dry_run_or_a_second_upgrade_writes_nothing(project):
    project.edit("bythebook.yaml", "Czech bank", "bank")
    status, before = project("pack", "status", "--json").json, files_of(project)
    change = status["newer"][0]["changes"][0]
    assert (status["version"], status["available"], status["edits"]["changed"]) == (
        "1.0.0",
        "2.0.0",
        ["bythebook.yaml"],
    )
    assert (change["forms"], change["periods"]["from"]) == (["L1"], "1993-01-01")
    assert (upgrade(project, "--dry-run").json["state"], files_of(project)) == ("ready", before)

    assert upgrade(project).json["state"] == "upgraded"
    after = files_of(project)
    assert (upgrade(project).json["state"], files_of(project)) == ("up_to_date", after)
    assert "nothing newer" in project("pack", "status").out


@pytest.mark.parametrize("written", [0, 3, 100])
def test_an_upgrade_that_is_killed_stops_every_run_and_is_finished_by_the_next(project, tmp_path, monkeypatch, written):
    whole = project.copy(tmp_path / "whole")
    upgrade(whole)
    replace = writing._replace

    def killed(root, files, _removed):
        replace(root, dict(list(files.items())[:written]), ())
        raise SystemExit(137)

    with monkeypatch.context() as patch:
        patch.setattr(writing, "_replace", killed)
        assert upgrade(project).code == 137
    stopped = project.run()
    assert (stopped.code, "was interrupted" in stopped.out) == (3, True)
    assert upgrade(project).json["state"] == "upgraded"
    assert files_of(project) == files_of(whole)
    assert project("logbook", "skills").out.count("tiny@2.0.0") == 1


def test_a_change_from_a_later_day_begins_then_although_the_bank_has_used_a_higher_version(tmp_path):
    pack = first_pack(tmp_path / "pack")
    project = started(tmp_path / "project", pack.root)
    checks = "expectations/checks/L1.yaml"
    pack.edit(checks, "20%", "10%")
    assert pack("skills", "bump", "--from", "2000-01").code == 0
    announce(pack, "The limit is lower.", start="2000-01-01")
    for start in ("1995-01", "1996-01"):
        project.edit(checks, "checks:\n", f"checks:\n  # From {start}.\n")
        assert project("skills", "bump", "--from", start).code == 0

    [raised] = upgrade(project).json["raised"]

    skill = Registry(project.root).named(raised)
    assert str(skill.manifest.in_force.start) == "2000-01-01"
    assert ["10%" in skill.bundle.files[checks], "From 1996" in skill.bundle.files[checks]] == [True, True]


def test_an_older_release_another_pack_and_a_changed_bundle_are_refused(project, pack, tmp_path):
    other = pack.copy(tmp_path / "other")
    lock = Lock.load(other.root).skills
    other.edit("rulebook/skills.lock", lock["l1.checks@1.0.0"], "0" * 64)
    assert "always means the same bundle" in upgrade(project, "--pack", other.root).err
    assert "another pack" in upgrade(project, "--pack", "merchants").err

    assert upgrade(project).code == 0
    before = files_of(project)
    assert "the older tiny@1.0.0" in upgrade(project, "--pack", first_pack(tmp_path / "first").root).err
    assert files_of(project) == before


def test_a_source_that_changes_without_a_new_version_is_refused(tmp_path):
    pack = first_pack(tmp_path / "pack")
    project = started(tmp_path / "project", pack.root)
    pack.edit(FORM, "due_days: 30", "due_days: 3")
    assert "without a new version" in upgrade(project).err
    shutil.rmtree(pack.root)
    assert (upgrade(project).code, project("pack", "status").code) == (3, 3)


def test_only_somebody_who_prepares_every_form_may_upgrade(project):
    roles = "{a: {people: [maker], duties: [prepare], forms: [L1]}, b: {people: [checker], duties: [approve]}}"
    project.edit("bythebook.yaml", "entities:", f"access: {{roles: {roles}}}\nentities:")
    before = files_of(project)
    assert [project("pack", "upgrade", "--user", name).code for name in ("maker", "checker", "nobody")] == [3, 3, 3]
    assert files_of(project) == before
    assert "pack upgrade" in project("logbook", "refusals").out


def test_a_form_of_the_banks_own_follows_its_fact_to_a_new_version_that_reads_a_parameter(tmp_path):
    pack = first_pack(tmp_path / "pack")
    project = started(tmp_path / "project", pack.root)
    for name in (FORM, "expectations/checks/L1.yaml"):
        text = (pack.root / name).read_text("utf-8")
        (project.root / name.replace("L1", "L2")).write_text(text.replace("L1", "L2"), "utf-8")
    (project.root / "rulebook/skills").mkdir()
    (project.root / "rulebook/skills/L2.yaml").write_text(OWN_MANIFEST)
    (pack.root / "rulebook/parameters").mkdir()
    (pack.root / "rulebook/parameters/least.yaml").write_text(LEAST)
    pack.edit("dbt_project/models/fct_granted.yml", "{name: loans}", "{name: loans}, {name: rule_parameters}")
    pack.edit(
        OLD_MODEL,
        "'loans') }}",
        "'loans') }}, {{ source('snapshot', 'rule_parameters') }} as p where amount > p.least_loan",
    )
    second_release(pack)

    answer = upgrade(project)

    assert answer.code == 0, answer.out
    own = Registry(project.root).named("l2.cells@1.0.0").manifest
    assert (own.models, own.allow.parameters, "status@2" in own.definitions) == (
        {"fct_granted": 2},
        ("least_loan",),
        True,
    )
    assert "# Ours." in (project.root / "rulebook/skills/L2.yaml").read_text()
