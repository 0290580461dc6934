"""More awkward values, and signals at any moment. Run it with `pytest tests/boundary/long.py`."""

import random
import signal
import time

import pytest

from bythebook.orchestration.local import local_airflow
from tests.boundary import slips
from tests.boundary.terminal import assert_interrupted, at_a_terminal, ended, press, until_main
from tests.faults.harness import RUN
from tests.support import ROOT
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
