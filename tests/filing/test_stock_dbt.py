"""`bythebook dbt`, and then dbt's own commands, on small projects."""

import random
import shutil
import stat
import subprocess
from html import unescape

import jinja2
import pytest
import yaml

from bythebook.compute.dbt import unrendered
from bythebook.core import Refused
from bythebook.filing.dbt.folder import DbtFolder
from bythebook.filing.dbt.markdown import words
from bythebook.harness.skills.freezing import make_bundles
from bythebook.harness.skills.registry import Registry
from bythebook.rulebook.project import Project
from tests.support import ROOT
from tests.support.project import ProjectDriver
from tests.support.stock_dbt import dbt, figures, manifest, measured, rows

ROLES = """
access:
  roles:
    all: {people: [maker, checker], data_classes: [personal]}
    engineers: {people: [engineer]}
    lists: {people: [lister], forms: [L2], data_classes: [personal]}
"""
OWN_PROFILES = "# Mine.\nbythebook: {target: dev, outputs: {dev: {type: duckdb, path: dev.duckdb}}}\n"


def prepared(project, *arguments):
    answer = project("dbt", *arguments, "--json")
    assert answer.code == 0, answer.err
    assert answer.json["failed"] == {}
    return answer.json


def with_roles(project):
    with (project.root / "bythebook.yaml").open("a") as settings:
        settings.write(ROLES)
    return project


def files_of(project):
    """All that the command and dbt may have written to."""
    folders = (project.root / "dbt_project", project.root / ".bythebook/dbt")
    return {path: path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()}


def git(project, *arguments):
    return subprocess.run(["git", *arguments], cwd=project.root, check=True, capture_output=True, text=True).stdout


def test_a_list_with_its_parameters_and_cells_is_built_and_nothing_is_left_open(shapes):
    (shapes.root / ".gitignore").write_text(".bythebook/")
    git(shapes, "init"), git(shapes, "add", ".")
    before, frozen = files_of(shapes), Registry(shapes.root).named("l2.cells@1.0.0")

    assert prepared(shapes, "r-0001")["forms"] == ["L1", "L2", "L3"]
    shown = dbt(shapes.root / "dbt_project", "show", "--select", "l2_texts", "--limit", "-1")
    assert {"adam", "Zdena", "=Vera"} < {row["figure"] for row in shown.rows}
    assert measured(shapes, "r-0001").items() <= figures(shapes, ["L1", "L2"]).items()

    assert git(shapes, "status", "--short", "--untracked-files=all").count("??") == 0
    for path in files_of(shapes).keys() - before.keys():
        within = (one for one in (path, *path.parents) if shapes.root in one.parents)
        assert any(not one.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) for one in within), path
    settings = Project.find(shapes.root).settings
    assert make_bundles(shapes.root, settings, [frozen.manifest]) == [frozen.bundle]

    assert shapes("dbt", "--remove").code == 0
    assert files_of(shapes) == before


def test_a_hidden_name_is_in_no_file_though_a_wider_role_came_first(shapes):
    prepared(with_roles(shapes), "r-0001", "--user", "maker")
    (shapes.root / "dbt_project/logs/dbt.log").write_text("| Zdena |")
    assert shapes("dbt", "r-0001").code == 3

    assert prepared(shapes, "r-0001", "--user", "engineer")["masked"] == ["loans.borrower"]
    assert [path for path, content in files_of(shapes).items() if b"Zdena" in content] == []
    assert rows(shapes, "select distinct borrower from loans") == [("***",)]


def test_a_table_is_withheld_where_figures_rest_on_a_hidden_column(shapes):
    with_roles(shapes).edit(
        "rulebook/tables/loans.yaml", "amount: {type: money", "amount: {data_class: pay, type: money"
    )
    answer = shapes("dbt", "r-0001", "--user", "maker")
    assert (answer.code, "L1: it reads loans, which holds data that is not yours" in answer.err) == (3, True)
    assert not (shapes.root / ".bythebook/dbt").exists()


def test_a_role_gets_no_figure_of_another_form(shapes):
    answer = with_roles(shapes)("dbt", "r-0001", "--user", "lister")
    assert (answer.code, "L2: it reads L1[1.B], which is not yours to see" in answer.err) == (3, True)


def test_a_stopped_run_builds_and_its_tests_show_what_is_wrong(shapes):
    shapes.edit("data/loans.csv", "4;980101", "3;980101")
    assert shapes.run().rules == {"loans.unique"}
    assert prepared(shapes, "r-0002")["forms"] == ["L1", "L2", "L3"]
    built = dbt(shapes.root / "dbt_project", "build")
    assert (built.succeeded, built.having("warn")) == (True, {"loans_loan_id_unique"})


def test_a_delivery_is_corrected_and_needs_no_run_and_no_freezing(ran):
    correction = ["--table", "loans", "--key", "2", "--column", "amount", "--old", "2400", "--new", "2500"]
    ran.change("correct", "r-0001", *correction)
    ran.edit("dbt_project/models/fct_granted_v1.sql", "'loans') }}", "'loans') }} where loan_id <> '1'")
    runs = ran("runs", "--json").json

    assert prepared(ran, "--period", "1998", "--data", "data")["run"] is None
    assert rows(ran, "select figure, run_figure from l1_figures where cell = 'L1[1.B]'") == [(39118, 40318)]
    assert ran("runs", "--json").json == runs

    stopped = ran.run()
    assert stopped.rules == {"skill-edited"}
    answer = ran("dbt", stopped.json["run"])
    assert (answer.code, "`bythebook dbt --period 1998" in answer.err) == (3, True)
    assert "has no file for the table loans" in ran("dbt", "--period", "1998", "--data", "rulebook").err


def test_an_old_project_whose_frozen_settings_leave_telemetry_on(tmp_path):
    shutil.unpack_archive(ROOT / "tests/formats/1.zip", tmp_path)
    project = ProjectDriver(tmp_path, "1998")
    run = project("runs", "--json").json["runs"][-1]["run"]
    prepared(project, run)
    built = dbt(tmp_path / "dbt_project", "build")
    assert (built.succeeded, built.warnings) == (True, [])
    assert figures(project, ["L1"]) == measured(project, run)
    assert manifest(project)["metadata"]["send_anonymous_usage_stats"] is False
    assert manifest(project)["sources"]["source.berka.snapshot.loans"]["meta"]["owner"]


@pytest.mark.parametrize(
    "words", ["", "r-0001 --period 1998", "r-0001 --data data", "r-0001 --remove", "--entity berka"]
)
def test_an_option_is_obeyed_or_refused(tiny, words):
    assert tiny("dbt", *words.split()).code == 2


def set_up(project, disabled=()):
    folder = DbtFolder(project.root)
    profiles = folder.profile_for({"type": "duckdb", "path": "ours.duckdb"})
    folder.begin()
    return folder.write({}, disabled, profiles)


def test_a_persons_own_files_are_kept_and_given_back(tiny):
    own = {"profiles.yml": OWN_PROFILES, ".gitignore": "notes/", ".dbtignore": "\ufeffold/\r\n"}
    for name, text in own.items():
        (tiny.root / "dbt_project" / name).write_text(text)
    before = files_of(tiny)

    assert set_up(tiny, ["models/a.sql"]).read_text() == OWN_PROFILES
    assert set_up(tiny, ["models/b.sql"]) is None
    profile = yaml.safe_load((tiny.root / "dbt_project/profiles.yml").read_text())["bythebook"]
    assert (profile["target"], list(profile["outputs"])) == ("bythebook", ["dev", "bythebook"])
    ignored = (tiny.root / "dbt_project/.dbtignore").read_text("utf-8-sig").splitlines()
    assert [line for line in ignored if line and not line.startswith("#")] == ["old/", "/models/b.sql"]

    DbtFolder(tiny.root).remove()
    assert files_of(tiny) == before


def test_an_edit_to_the_written_profile_is_kept_too(tiny):
    set_up(tiny)
    tiny.edit("dbt_project/profiles.yml", "ours.duckdb", "mine.duckdb")
    assert "mine.duckdb" in set_up(tiny).read_text()


def test_flags_that_leave_telemetry_on_are_refused(tiny):
    tiny.edit("dbt_project/dbt_project.yml", "profile:", "flags: {use_colors: false}\nprofile:")
    with pytest.raises(Refused, match="send_anonymous_usage_stats: false"):
        set_up(tiny)


def test_a_folder_of_the_same_name_is_not_deleted(tiny):
    (mine := tiny.root / "dbt_project/models/bythebook").mkdir()
    assert (tiny("dbt", "--remove").code, mine.exists()) == (3, True)


def test_words_stay_words():
    chance = random.Random(18)
    for _ in range(300):
        text = "".join(chance.choices(["{{", "}}", "{%", "{#", "<b>", "[a](b)", "*", "_", "|", "&lt;", "贷", "x"], k=6))
        assert jinja2.Template(unrendered(text)).render() == text
        assert unescape(words(text)) == text
        assert not set(words(text)) & set("{<[*|")
