"""Screens a period's transactions, drafts a report on each account, and exports those that a person signs."""

from pathlib import Path

from airflow.sdk import DAG, Param, chain

from bythebook.orchestration.operators import (
    RETRIES,
    DecideDraftsOperator,
    DraftOperator,
    ExportDraftsOperator,
    ScreenOperator,
    params,
)

PROJECT = Path(__file__).parents[1]

with DAG(
    "suspicious_activity",
    doc_md=__doc__,
    schedule=None,
    is_paused_upon_creation=False,
    default_args={"project": str(PROJECT), **RETRIES},
    params=params(language=Param("zh", enum=["zh", "en"])),
    tags=["bythebook"],
):
    screening = ScreenOperator(task_id="screen", project=PROJECT).output
    chain(
        DraftOperator(task_id="draft", screening=screening),
        DecideDraftsOperator(task_id="decide", screening=screening),
        ExportDraftsOperator(task_id="export", screening=screening, out="reports"),
    )
