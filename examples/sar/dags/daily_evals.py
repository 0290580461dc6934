"""Scores the template, and any configured model, on the labelled cases. It fails if either has got worse."""

from datetime import UTC, datetime
from pathlib import Path

from airflow.sdk import DAG

from bythebook.orchestration.operators import RETRIES, EvalsOperator

with DAG(
    "daily_evals",
    doc_md=__doc__,
    schedule="0 20 * * *",
    start_date=datetime(2026, 1, 1, tzinfo=UTC),
    catchup=False,
    default_args=RETRIES,
    tags=["bythebook"],
):
    EvalsOperator(task_id="evals", project=Path(__file__).parents[1])
