"""Decides a file of cases by a procedure, waits for reviewers to rule and sign, and writes out the decisions."""

from pathlib import Path

from airflow.sdk import DAG, Param

from bythebook.orchestration.operators import RETRIES, DecideCasesOperator, SignCasesOperator

PROJECT = Path(__file__).parents[1]

with DAG(
    "decide_cases",
    doc_md=__doc__,
    schedule=None,
    params={
        "procedure": Param("not_new", type="string"),
        "file": Param("data/not_new.csv", type="string", description="The cases, by their path from the project."),
        "user": Param(None, type=["null", "string"], description="The maker, in a test project."),
    },
    default_args=RETRIES,
    tags=["bythebook"],
):
    batch = DecideCasesOperator(task_id="decide", project=PROJECT, out="reports").output
    SignCasesOperator(task_id="sign_off", project=PROJECT, batch=batch, out="reports")
