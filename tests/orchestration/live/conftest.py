"""One real Airflow serves every test of this folder. Each test has periods of its own."""

import json
import shutil

import pytest

from tests.support import ROOT
from tests.support.lineage import collecting
from tests.support.project import tiny_project

ACCESS = """
access:
  roles:
    maker: {people: [maker], duties: [prepare]}
    checker: {people: [checker], duties: [approve]}
    lead: {people: [lead]}
    examiner: {people: [examiner], duties: []}
    ledger: {people: [accountant], forms: [G01]}
    leaver: {people: [leaver]}
"""
SHORT_DAGS = """
from datetime import timedelta
from pathlib import Path
from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, chain
from bythebook.orchestration.operators import *

PROJECT = Path(__file__).parents[1]
for name, patience in {"signing": timedelta(days=1), "impatient": timedelta(seconds=6)}.items():
    with DAG(name, params={"run": ""}, default_args={"project": str(PROJECT), "run": "{{ params.run }}"}):
        chain(
            SignOffOperator(task_id="sign_off", patience=patience, retries=1),
            ReleaseOperator(task_id="release", out="editions"),
            AuditOperator(task_id="audit"),
        )
with DAG("confirming", params=params()):
    ConfirmOperator(task_id="confirm", project=PROJECT) >> OpenRunOperator(task_id="open", project=PROJECT)
with DAG("rechecking", params={"run": ""}):
    SignOffOperator(task_id="sign_off", project=PROJECT, run="{{ params.run }}", recheck=timedelta(seconds=5))
with DAG("not_ours"):
    EmptyOperator(task_id="nothing")
"""


@pytest.fixture(scope="package")
def collector():
    with collecting() as found:
        yield found


@pytest.fixture(scope="package")
def live(tmp_path_factory, airflow_server, collector):
    project = tiny_project(tmp_path_factory.mktemp("live") / "project")
    shutil.copytree(project.root / "data", project.root / "at_hand")
    transport = json.dumps({"type": "http", "url": collector.url})
    project.edit("bythebook.yaml", "legal_entity", "legal_entity\n    data: data/{period}")
    project.edit("bythebook.yaml", "names:", f"{ACCESS}lineage: {transport}\nnames:")
    (dags := project.root / "dags").mkdir()
    for name in ("periodic_filing", "request"):
        shutil.copy(ROOT / f"dags/{name}.py", dags)
    shutil.copy(ROOT / "examples/team/dags/ten_lines.py", dags)
    project.edit("dags/ten_lines.py", "release=", 'wait_for_data={"poke_interval": 6}, release=')
    (dags / "short.py").write_text(SHORT_DAGS)
    settings = {
        "AIRFLOW__OPENLINEAGE__TRANSPORT": transport,
        "AIRFLOW__SCHEDULER__TRIGGER_TIMEOUT_CHECK_INTERVAL": "2",
        "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "3600",
        "AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT": "60",
    }
    with airflow_server(project, settings) as live:
        project.edit("bythebook.yaml", "    leaver: {people: [leaver]}\n", "")
        yield live
