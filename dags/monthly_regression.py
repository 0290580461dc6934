"""Runs production on its cases and on the latest periods' own files, then audits those periods' runs.

It fails if a figure is no longer what the period was made with, unless a promotion accepted that change.
"""

from datetime import UTC, datetime
from pathlib import Path

from airflow.sdk import DAG

from bythebook.orchestration.operators import RETRIES, AuditRunsOperator, RegressOperator

PROJECT = Path(__file__).parents[1]

with DAG(
    "monthly_regression",
    doc_md=__doc__,
    # After the month's filings, and well before the next.
    schedule="0 18 20 * *",
    start_date=datetime(2026, 1, 1, tzinfo=UTC),
    catchup=False,
    default_args=RETRIES,
    tags=["bythebook"],
):
    regress = RegressOperator(task_id="regress", project=PROJECT)
    AuditRunsOperator(task_id="audit", project=PROJECT, runs=regress.output)
