"""Turns a request in words into a plan, and carries that out once a person has confirmed it."""

from pathlib import Path

from airflow.providers.standard.operators.python import ShortCircuitOperator
from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator
from airflow.sdk import DAG, Param, chain

from bythebook.orchestration.operators import RETRIES, RequestOperator

with DAG(
    "request",
    doc_md=__doc__,
    schedule=None,
    params={"request": Param(type="string", maxLength=500, description="Such as 报一下2026年三季度的G11")},
    default_args=RETRIES,
    tags=["bythebook"],
):
    plan = RequestOperator(task_id="plan", project=Path(__file__).parents[1])
    chain(
        ShortCircuitOperator(
            task_id="is_a_filing", python_callable=lambda conf: conf is not None, op_args=[plan.output]
        ),
        TriggerDagRunOperator(task_id="file", trigger_dag_id="periodic_filing", conf=plan.output),  # type: ignore[arg-type]
    )
