"""Each morning, warns of returns that are nearly due and not released, and of a calendar that is running out.

Give it your notifiers, such as SmtpNotifier(to=…, html_content="{{ warnings }}"). With none, a warning fails the task.
"""

from datetime import UTC, datetime
from pathlib import Path

from airflow.sdk import DAG

from bythebook.orchestration.operators import RETRIES, DeadlineOperator

with DAG(
    "deadlines",
    doc_md=__doc__,
    schedule="0 0 * * *",
    start_date=datetime(2026, 1, 1, tzinfo=UTC),
    catchup=False,
    default_args=RETRIES,
    tags=["bythebook"],
):
    DeadlineOperator(task_id="warn", project=Path(__file__).parents[1], days=2, notifiers=[])
