import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from bythebook.checks.team_checks import installed
from bythebook.core import Period
from bythebook.filing.signing.gates import Gated
from bythebook.harness.events import Rejected
from bythebook.harness.workflows.states import State
from bythebook.orchestration.asking import Ask, Choice
from bythebook.orchestration.local import environment, local_airflow
from tests.support import ROOT
from tests.support.project import LOANS

WARNED = """
from pathlib import Path
from airflow.sdk import DAG, BaseNotifier
from bythebook.orchestration.operators import DeadlineOperator

class ToFile(BaseNotifier):
    template_fields = ("text",)
    def __init__(self, text):
        super().__init__()
        self.text = text
    def notify(self, context):
        Path(__file__).with_name("told").write_text(self.text, "utf-8")

with DAG("warned"):
    DeadlineOperator(task_id="warn", project=Path(__file__).parents[1], days=31, notifiers=[ToFile("{{ warnings }}")])
"""
KILLED = """
import os, signal, sys, threading, time
from pathlib import Path
from airflow.sdk import DAG, chain
from bythebook.orchestration.operators import STEPS, OpenRunOperator, StepOperator, params

PROJECT = Path(__file__).parents[1]

def kill_once_started():
    while "great_expectations" not in sys.modules:
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGTERM)

with DAG("killed", params=params()):
    opened = OpenRunOperator(task_id="open_run", project=PROJECT)
    steps = {step: StepOperator(task_id=step, step=step, run=opened.output, project=PROJECT) for step in STEPS}
    steps["check_inputs"].on_execute_callback = [lambda _: threading.Thread(target=kill_once_started).start()]
    chain(opened, *steps.values())
"""


def with_dags(project, *paths):
    (project.root / "dags").mkdir()
    for path in paths:
        shutil.copy(ROOT / path, project.root / "dags")


def test_parsing_the_dags_loads_nothing_heavy_and_airflow_finds_the_provider(tmp_path):
    script = f"""
import json, pathlib, runpy, sys
from airflow import plugins_manager
plugins_manager.ensure_plugins_loaded()
root = pathlib.Path({str(ROOT)!r})
for path in (*root.glob("dags/*.py"), *root.glob("examples/[sim]*/dags/*.py")):
    runpy.run_path(str(path))
heavy = sorted({{"dbt", "great_expectations", "litellm", "duckdb", "openpyxl"}} & set(sys.modules))
from airflow.providers_manager import ProvidersManager
manager = ProvidersManager()
hooks = sorted(manager.hooks[name].connection_type for name in manager.hooks if "bythebook" in name)
print(json.dumps([heavy, "bythebook" in manager.providers, hooks]))
"""
    own = environment(tmp_path, tmp_path)
    printed = subprocess.run([sys.executable, "-c", script], env=own, capture_output=True, check=True).stdout
    hooks = ["bythebook_model", "bythebook_store", "bythebook_warehouse"]
    assert json.loads(printed.splitlines()[-1]) == [[], True, hooks]


def test_a_teams_own_gate_task_and_notifier(tiny, shared_airflow):
    params = {"period": "1998", "data": "data", "user": "maker"}
    with_dags(tiny, "examples/team/dags/own_tasks.py", "dags/deadlines.py")
    (tiny.root / "dags/warned.py").write_text(WARNED)
    with shared_airflow(tiny) as airflow:
        airflow.trigger("own_tasks", params)
        airflow.answer(Ask.SIGN.subject("berka", Period.parse("1998")), Choice.YES, "checker")
        assert airflow.outcome(wait=240) == "success"
        assert (tiny.root / "editions/berka_1998_r-0001_TEST.ready").exists()

        (tiny.root / "data/loans.csv").write_text(LOANS.replace(";C", ";A"))
        airflow.trigger("own_tasks", params | {"period": "1999"})
        assert airflow.outcome(wait=240) == "failed"
        assert tiny.find("r-0002").state is State.REJECTED
        assert "No loan is running" in tiny.find("r-0002").journal.events(Rejected)[0].comment
        assert (tiny("approve", "r-0002", "--user", "checker").code, tiny("audit", "r-0002").code) == (3, 0)

        (tiny.root / "data/loans.csv").write_text(LOANS)
        tiny.edit("dags/own_tasks.py", 'cells["L1[2.3.A]"]', 'cells["L1[2.3.Z]"]')
        airflow.trigger("own_tasks", params | {"period": "2000"})
        assert airflow.outcome(wait=240) == "failed"
        assert tiny.find("r-0003").request.gates == ("own_tasks/has_running_loans",)
        assert [event.verdict for event in tiny.find("r-0003").journal.events(Gated)] == ["asked"], "it crashed"

        airflow.trigger("own_tasks", {"data": "data"})
        assert airflow.outcome(wait=240) == "failed"
        assert "Give the period" in airflow.log.read_text("utf-8")
        airflow.trigger("warned", {})
        assert airflow.outcome(wait=240) == "success"
        assert "is due on" in (tiny.root / "dags/told").read_text("utf-8")
        airflow.trigger("deadlines", {})
        assert airflow.outcome(wait=240) == "failed", "it has nobody to tell"


@pytest.mark.services
def test_a_step_that_is_killed_is_journalled_as_crashed_and_leaves_no_scratch(tiny):
    with_dags(tiny)
    (tiny.root / "dags/killed.py").write_text(KILLED)
    # An Airflow of its own, which has yet to import GX.
    with local_airflow(tiny.root / "dags", tiny.root / "airflow") as airflow:
        airflow.trigger("killed", {"period": "1998", "data": "data"})
        assert airflow.outcome(wait=240) == "failed"
    last = tiny.find("r-0001").journal.entries()[-1]
    assert (last.subject, last.outcome, last.text) == ("check_inputs", "crashed", "AirflowTaskTerminated")
    assert not list(tiny.root.glob(".bythebook/scratch/*"))


def test_a_teams_own_package_registers_a_skill(tiny, tmp_path, monkeypatch, request):
    tiny.edit("bythebook.yaml", "names:", "own_checks: [team.average_loan@1.0.0]\nnames:")
    assert "no installed package registers" in tiny.run().out

    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT / "examples/team/skills", check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    monkeypatch.syspath_prepend(tmp_path / "site")
    installed.cache_clear()
    request.addfinalizer(installed.cache_clear)
    run = tiny.file()
    assert any("team.average_loan@1.0.0" in entry.skills for entry in tiny.find(run).journal.entries())
    assert (tiny("audit", run).code, tiny("replay", run).code) == (0, 0)
    (tiny.root / "data/loans.csv").write_text(LOANS.replace("36018;36;1000.50", "36018000;36;1000500"))
    assert tiny.run(period="1999").rules == {"team.average_loan"}


def test_the_gray_run_and_the_monthly_regression_end_with_an_audit(tiny, shared_airflow):
    (tiny.root / "manual.csv").write_text("form,row,column,value\nL1,2.2,B,-2400\n")
    params = {"period": "1998", "data": "data", "manual": "manual.csv", "user": "maker"}
    with_dags(tiny, "dags/gray_run.py", "dags/monthly_regression.py")
    with shared_airflow(tiny) as airflow:

        def outcome(dag, given):
            airflow.trigger(dag, given)
            return airflow.outcome(wait=600)

        assert outcome("gray_run", params) == "success"
        [comparison] = tiny("comparisons", "--json").json["comparisons"]
        assert (comparison["run"], comparison["differences"]) == ("r-0001", 1)
        assert tiny("editions", "--json").json["editions"] == []
        assert outcome("monthly_regression", {}) == "success"
        assert outcome("gray_run", params | {"manual": "none.csv"}) == "failed", "a clean audit does not hide that"
        audits = tiny("logbook", "audits", "--json").json["entries"]
        assert [(e["subject"], e["text"]) for e in audits] == [("r-0001", "clean")] * 3, (
            "the same request is the same run"
        )

        swapped = "    case status when 'B' then 'D' when 'D' then 'B' else status end as status,"
        tiny.edit("dbt_project/models/fct_granted_v1.sql", "    status,", swapped)
        tiny.freeze("--replace")
        assert outcome("monthly_regression", {}) == "failed"
