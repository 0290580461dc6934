"""More awkward values, paths and streams, and signals at any moment. Run it with `pytest tests/boundary/long.py`."""

import os
import random
import shutil
import signal
import tempfile
import time
from pathlib import Path

import pytest

from bythebook.core.process import use_plain_temporary_folder
from bythebook.orchestration.local import local_airflow
from tests.boundary import slips
from tests.boundary.slips import FOLDERS, GBK
from tests.boundary.terminal import assert_interrupted, at_a_terminal, ended, press, until_main
from tests.faults.harness import RUN
from tests.support import ROOT, stock_dbt
from tests.support.family import family_project
from tests.support.project import tiny_project


@pytest.mark.parametrize("name", slips.PROJECTS)
def test_many_awkward_values_in_each_argument(name, once, tmp_path):
    assert slips.tried(once(f"slips-{name}", slips.PROJECTS[name]), name, tmp_path, seed=2, each=12).faults == []


@pytest.mark.parametrize(
    ("make", "more"), [(tiny_project, ()), (family_project, ("--all-entities", "--processes", "2"))], ids=["one", "all"]
)
def test_a_signal_at_any_moment_of_a_run(make, more, tmp_path):
    new, draw = make(tmp_path / "new"), random.Random(1)
    began = time.monotonic()
    with at_a_terminal(new.copy(tmp_path / "whole").root, *RUN, *more) as process:
        whole = ended(process)
    seconds = time.monotonic() - began
    assert (whole.code, "Warning" in whole.err) == (0, False), whole.err
    for part in range(6):
        project, number = new.copy(tmp_path / str(part)), draw.choice([signal.SIGINT, signal.SIGTERM])
        with at_a_terminal(project.root, *RUN, *more) as process:
            until_main(process)
            time.sleep(seconds * (part + draw.random()) / 6)
            answer = press(process, number)
        if "digest" not in answer.json:
            assert_interrupted(answer, number)
        assert "stopped" not in {run["state"] for run in project("runs", "--json").json["runs"]}
        assert project.run(*more).json["digest"] == whole.json["digest"]


def test_airflow_runs_a_project_in_an_awkward_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("x", "elsewhere")
    project = tiny_project(tmp_path / slips.FOLDER)
    (dags := project.root / "dags").mkdir()
    (dags / "periodic_filing.py").write_bytes((ROOT / "dags/periodic_filing.py").read_bytes())
    with local_airflow(dags, project.root / "airflow") as airflow:
        airflow.trigger("periodic_filing", {"period": "1998", "data": str(project.root / "data"), "user": "maker"})
        while [run["state"] for run in project("runs", "--json").json["runs"]] != ["awaiting_signoff"]:
            assert airflow.outcome(wait=3) is None, airflow.log.read_text("utf-8")[-3000:]
    assert (project.root / "airflow/airflow.db").exists()
    assert [*tmp_path.iterdir()] == [project.root]


@pytest.mark.parametrize("name", FOLDERS.values(), ids=FOLDERS)
def test_a_filing_from_its_run_to_its_audit(name, ran, tmp_path, monkeypatch):
    folder = tmp_path / name
    (folder / "tmp").mkdir(parents=True)
    monkeypatch.setenv("TMPDIR", str(folder / "tmp"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    use_plain_temporary_folder()
    project = tiny_project(folder / "project")
    answer = project.run(data=shutil.move(project.root / "data", folder / "data"))
    assert answer.json["digest"] == ran.find("r-0001").digest, answer.out
    project.sign("r-0001")
    for words in (
        ("release", "r-0001", "--out", folder / "out"),
        ("audit", "r-0001", "--edition", folder / "out/berka_1998_r-0001_TEST"),
        ("replay", "r-0001"),
        ("gx", "r-0001", "--out", folder / "gx"),
        ("dbt", "r-0001"),
    ):
        assert (answer := project(*words)).code == 0, answer.out + answer.err
    assert stock_dbt.dbt(project.root / "dbt_project", "build").succeeded
    copy = (project.root / ".bythebook/dbt").resolve(strict=True)
    assert (project("dbt", "--remove").code, copy.exists()) == (0, False)
    assert [*tmp_path.iterdir()] == [folder]


@pytest.mark.parametrize("kind", ["gbk", "fifo", "loop", "folder"])
def test_a_stray_in_every_folder_that_is_read(once, kind):
    project = once("slips-filing", slips.PROJECTS["filing"])
    make = {
        "gbk": lambda path: path.with_stem(GBK).write_text("form,row,column,value\nL1,1,B,1\n"),
        "fifo": os.mkfifo,
        "loop": lambda path: path.symlink_to(path.name),
        "folder": Path.mkdir,
    }[kind]
    edition = "out/berka_1998_r-0001_TEST"
    for stray, line in [
        ("earlier/1997/a.csv", "history import earlier --user maker"),
        ("data/a.csv", "profile data --period 1998"),
        ("data/b.csv", "run --period 1998 --data data --user maker"),
        ("seals/a.pub", "verify evidence.zip --key 00"),
        (f"{edition}/a.csv", f"audit r-0001 --edition {edition}"),
        (f"{edition}/b.csv", "release r-0001 --out out"),
        ("dbt_project/models/a.sql", "pack status --pack empty"),
        ("rulebook/definitions/a.yaml", "rulebook health --period 1998"),
        ("rulebook/skills/a.yaml", "skills freeze"),
    ]:
        make(project.root / stray)
        answer = project(*line.split(), "--json")
        assert (answer.code in (0, 3), isinstance(answer.json, dict)) == (True, True), line


def test_a_reader_that_has_gone_changes_nothing(ran):
    reading, writing = os.pipe()
    os.close(reading)
    with at_a_terminal(ran.root, "approve", "r-0001", "--user", "checker", stdout=writing) as process:
        os.close(writing)
        answer = ended(process)
    assert (answer.code, answer.err, ran.find("r-0001").state) == (0, "", "approved")


def test_output_to_a_full_disk_is_refused(ran):
    with Path("/dev/full").open("w") as full, at_a_terminal(ran.root, "runs", "--json", stdout=full) as process:
        answer = ended(process)
    assert (answer.code, "No space left" in answer.err) == (3, True), answer.err
