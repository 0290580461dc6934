"""Filings that share a DAG, and the rerun of one whose inputs stopped it."""

from bythebook.app.filing.states import INTAKE
from bythebook.core import Period
from bythebook.filing.run import Run
from bythebook.harness.workflows.states import State
from bythebook.orchestration.asking import Ask, Choice
from bythebook.rulebook.project import Project
from tests.support.live_airflow import until
from tests.support.project import LOANS

PERIOD = Period.parse("1998")
ENTITIES = """    data: data
  - {id: other, name: Another bank, scope: legal_entity, data: other}
"""
TWO_BANKS = """
from datetime import timedelta
from pathlib import Path
from airflow.sdk import DAG
from bythebook.orchestration.filing import FilingGroup
from bythebook.orchestration.operators import GateOperator, params

PROJECT, AT_ONCE = Path(__file__).parents[1], {"quiet": timedelta(0)}

with DAG("two_banks", params=params()):
    berka = FilingGroup("berka", PROJECT, entity="berka", wait_for_data=AT_ONCE)
    with berka:
        berka.after("adjust", GateOperator(task_id="gate", check=lambda cells: None, **berka.on_run))
    berka >> FilingGroup("other", PROJECT, entity="other", wait_for_data=AT_ONCE)
"""
ONE_BANK = """
from pathlib import Path
from airflow.sdk import DAG
from bythebook.orchestration.filing import Filing
from bythebook.orchestration.operators import params

with DAG("one_bank", params=params()):
    Filing(Path(__file__).parents[1])
"""


def runs(project, entity):
    return Run.closing(Project.find(project.root), entity, PERIOD)


def stopped(project, entity, count):
    def is_so():
        return [run.is_stopped and run.is_finished for run in runs(project, entity)] == [True] * count

    until(is_so, f"{count} stopped runs", seconds=600)


def test_two_filings_share_a_dag_and_a_rerun_is_tasks(tiny, shared_airflow):
    tiny.edit("bythebook.yaml", "scope: legal_entity\n", f"scope: legal_entity\n{ENTITIES}")
    for folder in ("dags", "other"):
        (tiny.root / folder).mkdir()
    (tiny.root / "dags/two_banks.py").write_text(TWO_BANKS)
    (loans := tiny.root / "other/loans.csv").write_text(LOANS.replace(";A", ";X"))
    with shared_airflow(tiny) as airflow:
        airflow.trigger("two_banks", {"period": "1998", "user": "maker"})
        airflow.answer(Ask.SIGN.subject("berka", PERIOD), Choice.YES, "checker")
        stopped(tiny, "other", 1)
        loans.write_text(LOANS)
        airflow.answer(Ask.COMPLETE.subject("other", PERIOD), Choice.YES, "analyst")
        airflow.answer(Ask.SIGN.subject("other", PERIOD), Choice.YES, "checker")
        assert airflow.outcome(wait=600) == "success", airflow.log.read_text()[-5000:]
    states = shared_airflow.task_states("two_banks")
    assert {states[f"berka.rerun.{step}"] for step in INTAKE} == {"skipped"}
    assert {states[f"other.rerun.{step}"] for step in INTAKE} == {"success"}
    assert states["other.check_inputs"] == "failed"
    [berka], [_, other] = runs(tiny, "berka"), runs(tiny, "other")
    assert (berka.state, berka.request.gates) == (State.RELEASED, ("two_banks/berka.gate",))
    assert (other.state, other.request.gates, other.maker) == (State.RELEASED, (), "analyst")


def test_a_rerun_that_stops_is_waited_for_and_one_that_is_given_up_is_not(tiny, shared_airflow):
    (tiny.root / "dags").mkdir()
    (tiny.root / "dags/one_bank.py").write_text(ONE_BANK)
    (loans := tiny.root / "data/loans.csv").write_text(LOANS.replace(";A", ";X"))
    params, subject = {"period": "1998", "data": "data", "user": "maker"}, Ask.COMPLETE.subject("berka", PERIOD)
    with shared_airflow(tiny) as airflow:
        airflow.trigger("one_bank", params)
        airflow.answer(subject, Choice.NO, "maker")
        assert airflow.outcome(wait=600) == "failed"
        assert "The data of r-0001 was not completed" in airflow.log.read_text("utf-8")

        airflow.trigger("one_bank", params)
        until(lambda: shared_airflow.task_states("one_bank").get("complete_data") == "awaiting_input", "the wait", 600)
        for count, text in enumerate((LOANS.replace(";B", ";Y"), LOANS), start=1):
            stopped(tiny, "berka", count)
            loans.write_text(text)
            airflow.answer(subject, Choice.YES, "maker")
        airflow.answer(Ask.SIGN.subject("berka", PERIOD), Choice.YES, "checker")
        assert airflow.outcome(wait=600) == "success", airflow.log.read_text()[-5000:]
    assert shared_airflow.task_states("one_bank")["rerun.check_inputs"] == "failed"
    assert [run.state for run in runs(tiny, "berka")] == [State.STOPPED, State.STOPPED, State.RELEASED]
