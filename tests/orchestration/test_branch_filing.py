"""The mapped DAG of a head office and its branches."""

import shutil

from bythebook.core import Period
from bythebook.filing.run import Run
from bythebook.harness.events import Approved
from bythebook.harness.workflows.states import State
from bythebook.orchestration.asking import Ask, Choice
from bythebook.rulebook.project import Project
from tests.support import ROOT
from tests.support.family import LOANS, family_project
from tests.support.live_airflow import until

PERIOD = Period.parse("1998")
PARAMS = {"period": "1998", "data": "data", "user": "maker"}


def test_one_dag_runs_ties_signs_and_releases_them_all_or_none(tmp_path, shared_airflow):
    project = family_project(tmp_path / "project")
    (project.root / "dags").mkdir()
    shutil.copy(ROOT / "dags/branch_filing.py", project.root / "dags")
    (project.root / "data/loans.csv").write_text(LOANS.replace(";C;02", ";X;02"))

    def is_waiting_for_explanations():
        return shared_airflow.task_states("branch_filing").get("explain_queries") == "awaiting_input"

    with shared_airflow(project) as airflow:
        airflow.trigger("branch_filing", PARAMS)
        assert airflow.outcome(wait=600) == "failed"
        states = shared_airflow.task_states("branch_filing")
        assert [states[f"run[{index}]"] for index in range(3)] == ["failed", "success", "failed"]
        assert states["sign_off"] == "upstream_failed"

        (project.root / "data/loans.csv").write_text(LOANS.replace("24;100.00;A", "24;100.00;B"))
        airflow.trigger("branch_filing", PARAMS)
        until(is_waiting_for_explanations, "north's query", seconds=900)
        [query] = project.queries("r-0005")
        assert project("explain", "r-0005", query, "--text", "One borrower.", "--user", "maker").code == 0
        airflow.answer(Ask.EXPLAIN.subject("berka", PERIOD), Choice.LOOK_AGAIN, "maker")
        for login in ("maker", "checker"):
            airflow.answer(Ask.SIGN_ALL.subject("berka", PERIOD), Choice.YES, login)
        assert airflow.outcome(wait=600) == "success", airflow.log.read_text()[-5000:]
    runs = Run.all(Project.find(project.root))[3:]
    assert [(run.request.entity, run.state) for run in runs] == [
        (id_, State.RELEASED) for id_ in ("berka", "north", "south")
    ]
    assert [[event.actor for event in run.journal.events(Approved)] for run in runs] == [["checker"]] * 3
    assert len(list(project.root.glob("editions/*/L1.xlsx"))) == 3
