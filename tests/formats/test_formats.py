"""Each archive holds projects as a release stored them. Never make one again; add the next."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from bythebook.core import Refused, red_lines
from bythebook.filing import workflow
from bythebook.filing.run import Run
from bythebook.filing.workflow import FILING
from bythebook.rulebook.packs.release import PackRelease
from tests.app.test_workflows import site as site
from tests.support.project import ProjectDriver, tiny_project

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    """Each test has one of its projects to itself. None has a model, or the private key that sealed it."""
    shutil.unpack_archive(HERE / "2.zip", root := tmp_path_factory.mktemp("2"))
    return root


def succeed(project, *commands):
    for command in commands:
        answer = project(*command.split())
        assert answer.code == 0, f"{command}: {answer.out}{answer.err}"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_stored_project_opens_whole(tmp_path):
    shutil.unpack_archive(HERE / "1.zip", tmp_path)
    project, [folder] = ProjectDriver(tmp_path, "1998"), (tmp_path / "out").iterdir()
    manifest = json.loads((folder / "manifest.json").read_text("utf-8"))
    run = manifest["run"]

    assert project("replay", run, "--json").json["digest"] == manifest["digest"]
    assert project("release", run, "--out", "again").code == 0
    for file in folder.iterdir():
        assert (tmp_path / "again" / folder.name / file.name).read_bytes() == file.read_bytes()
    assert [one["state"] for one in project("editions", "--json").json["editions"]] == ["submitted"]
    proposals = [one["proposal"] for one in project("proposals", "--json").json["proposals"]]
    assert [project("status", id_).code for id_ in proposals] == [0, 0, 0]
    assert "1997" in project("history", "list").out
    assert "core.contracts" in project("trace", run, "L1[1.B]").out
    assert "L1[2.2.B]" in project("badcases").out
    assert "L1" in project("gray", "status").out
    assert project.figure("L1[2.3.B]") == 36618
    # This archive is older than any release, and was never sealed.
    problems = project("audit", run, "--json").json["problems"]
    assert [check for check in problems if problems[check]] == ["seals"]


def test_a_production_project_with_its_evidence_and_its_skills(second, tmp_path):
    project = ProjectDriver(second / "production", "1998")
    [key] = (path.read_text().strip() for path in project.root.glob("seals/*.pub"))
    audited = project("audit", "r-0004", "--edition", "out/berka_1998_r-0004", "--json").json
    assert (audited["clean"], audited["problems"]["identities"]) == (True, [])
    assert project("verify", "evidence.zip", "--key", key, "--json").json["problems"]["replay"] == []
    assert project("skills", "show", "l1.cells@1.0.0").json["stage"] == "production"
    assert "regressed" in project("logbook", "skills").out

    other = tiny_project(tmp_path / "other")
    shutil.copytree(project.root / "rulebook", other.root / "rulebook", dirs_exist_ok=True)
    received = other("skills", "import", project.root / "skills.zip", "--user", "maker", "--json").json
    assert (received["key"], [one["to"] for one in received["promotions"]]) == (key, ["production"])


def test_changes_requests_narratives_and_a_regulation(second):
    project = ProjectDriver(second / "changes", "1998")
    proposals = project("proposals", "--json").json["proposals"]
    assert [(one["kind"], one["state"]) for one in proposals] == [
        ("graduation", "approved"),
        ("outside_form", "approved"),
        ("adjustment", "withdrawn"),
        ("withdrawal", "approved"),
        ("erratum", "approved"),
    ]
    succeed(
        project, *(f"status {one['proposal']}" for one in proposals), "audit r-0011", "audit r-0012", "replay q-0001"
    )
    assert project("gray", "status", "--json").json["forms"] == []
    [told, *_] = project("narrate", "r-0012", "--json").json["narratives"]
    assert (told["worded"]["written_by"], told["accepted_by"]) == ("openai/scripted", "maker")
    assert project("questions", "--json").json["questions"][0]["status"] == "confirmed"
    assert "金额以克朗为单位" in project("rulebook", "show", "notice@1993").out


def test_a_screening_and_its_report(second):
    project = ProjectDriver(second / "sar", "2026-09")
    succeed(project, "sar audit d-0002", "sar replay d-0002", "sar export d-0002 --out again --user maker")
    assert contents(project.root / "again") == contents(project.root / "out")
    assert "A1005  structuring" in project("sar", "show", "s-0001").out


def test_a_batch_of_cases(second):
    project = ProjectDriver(second / "cases", "")
    succeed(project, "case audit b-0001", "case replay b-0001", "case export b-0001 --out again.csv")
    assert (project.root / "again.csv").read_bytes() == (project.root / "decisions.csv").read_bytes()


def test_an_inspection(second):
    project = ProjectDriver(second / "documents", "")
    succeed(project, "docs audit i-0001", "docs replay i-0001")
    assert len(project("docs", "show", "i-0001", "--json").json["conflicts"]) == 3
    assert "Two plans." in project("docs", "badcases").out


@pytest.fixture(scope="module")
def third(tmp_path_factory):
    shutil.unpack_archive(HERE / "3.zip", root := tmp_path_factory.mktemp("3"))
    return root


def test_a_bank_that_the_first_release_filed_for_goes_on_filing(third):
    """With that release's own pack, readers and arithmetic. Its r-0001 is released, and its r-0002 was never signed."""
    project = ProjectDriver(third / "bank", "2026-09")
    succeed(project, "audit r-0001 --edition out/bank_2026-09_r-0001", "replay r-0001")
    assert "Run again" in project("approve", "r-0002", "--user", "checker").err
    again = project.run("--form", "S63_I")
    assert [query["rule"] for query in again.queries].count("absent-form-undeclared") == 1
    project.release(again.json["run"])


def test_a_changed_policy_and_a_gate(third):
    project = ProjectDriver(third / "policy", "1999")
    succeed(project, "audit r-0002 --edition out/berka_1999_r-0002_TEST", "replay r-0002")
    assert "names.codes.status.A: – → written off" in str(project("status", "r-0002", "--json").json["findings"])
    assert "gated/has_loans" in project("journal", "r-0002").out


@pytest.fixture(scope="module")
def fourth(tmp_path_factory):
    shutil.unpack_archive(HERE / "4.zip", root := tmp_path_factory.mktemp("4"))
    return root


def test_a_fiscal_year_and_a_teams_own_workflow(fourth, site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    project = ProjectDriver(fourth / "society", "FYE2027-03-Q1")
    succeed(project, "audit r-0001 --edition editions/wharfedale_FYE2026-03-Q4_r-0001_TEST", "replay r-0001")
    succeed(project, "audit k-0002 --edition editions/cash_count_k-0002_TEST", "replay k-0002")


def test_opening_tables_that_were_imported(tmp_path):
    shutil.unpack_archive(HERE / "5.zip", tmp_path)
    project = ProjectDriver(tmp_path / "opening", "1998")
    succeed(project, "audit r-0002 --edition out/berka_1998_r-0002_TEST", "replay r-0002", "status p-0001")
    assert "year_start__loans" in project("trace", "r-0002", "L2[4.B]", "--rows").out


def test_the_pack_that_a_project_took(tmp_path):
    shutil.unpack_archive(HERE / "6.zip", tmp_path)
    project = ProjectDriver(tmp_path / "insurance", "2026-09")
    assert PackRelease.taken_by(project.root).manifest.ref == "insurance@1.0.1"
    assert "insurance@1.0.1" in project("logbook", "skills").out


def test_a_head_office_that_was_released_with_its_tie(tmp_path):
    shutil.unpack_archive(HERE / "7.zip", tmp_path)
    project = ProjectDriver(tmp_path / "branches", "1998")
    assert project("audit", "r-0001", "--json").json["problems"]["tie"] == []
    succeed(project, "audit r-0001", "replay r-0002")
    assert "rows of the branch 09" in project("status", "r-0001").out


def test_a_declared_table_in_parts_with_its_totals_and_its_flag(tmp_path):
    shutil.unpack_archive(HERE / "8.zip", tmp_path)
    project = ProjectDriver(tmp_path / "parts", "1998")
    succeed(project, "audit r-0001 --edition out/berka_1998_r-0001_TEST", "replay r-0001")
    loans = project.find("r-0001").snapshot.tables["loans"]
    assert [part.rows for part in loans.parts] == [2, 2]
    assert [line.row for line in loans.totals] == [3, 3]
    assert {line.file for line in loans.flags} == {"loans_19981231.ok"}


def test_a_step_that_is_added_later_leaves_earlier_runs_as_they_were(filed, monkeypatch):
    def objects(context):
        raise Refused("A later release would have stopped this run.")

    steps = list(FILING.steps.items())
    later = dict([*steps[:-3], ("added", objects), *steps[-3:]])
    monkeypatch.setattr(workflow, "FILING", replace(FILING, steps=later))
    monkeypatch.setattr(Run, "steps_today", lambda: tuple(later))
    succeed(filed, "audit r-0001", "replay r-0001")
    run = Run.requested(filed.find("r-0001").project, filed.find("r-0001").request, "maker")
    assert [one.place for one in red_lines(workflow.FILING.finish(run).findings)] == ["added"]
