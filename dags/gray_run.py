"""Runs a period beside the manual process, and compares the two. It releases nothing.

Trigger it each period, once the manual return is filed. Then rule on the differences with `bythebook gray rule`.
"""

from pathlib import Path

from airflow.sdk import DAG, Param, chain

from bythebook.orchestration.operators import (
    RETRIES,
    STEPS,
    AuditOperator,
    CompareOperator,
    OpenRunOperator,
    ReviewOperator,
    StepOperator,
    params,
)

PROJECT = Path(__file__).parents[1]

with DAG(
    "gray_run",
    doc_md=__doc__,
    schedule=None,
    default_args={"project": str(PROJECT), **RETRIES},
    params=params(manual=Param(type="string", description="The manual return: a workbook, or a CSV of cells.")),
    tags=["bythebook"],
):
    opened = OpenRunOperator(task_id="open_run", project=PROJECT)
    run = opened.output
    chain(
        opened,
        *(StepOperator(task_id=step, step=step, run=run) for step in STEPS),
        ReviewOperator(task_id="review", run=run),
        CompareOperator(task_id="compare_manual", run=run),
        AuditOperator(task_id="audit", run=run),
    )
