"""Checks a pack of documents against each other. It fails unless they are consistent, and always leaves a report."""

from pathlib import Path

from airflow.sdk import DAG, Param

from bythebook.orchestration.operators import RETRIES, CheckDocumentsOperator

with DAG(
    "check_documents",
    doc_md=__doc__,
    schedule=None,
    params={
        "folder": Param("pack", type="string", description="The pack, by its path from the project."),
        "rules": Param([], type="array", description="Topics, or questions that name one. None means all."),
    },
    default_args=RETRIES,
    tags=["bythebook"],
):
    CheckDocumentsOperator(task_id="check", project=Path(__file__).parents[1], out="reports")
