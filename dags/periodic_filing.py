"""Files the returns that fall due at a period's end. Trigger it with the period, or from the workbench.

It waits for people three times: to confirm definitions, to complete the data, and to sign.
"""

from pathlib import Path

from airflow.sdk import DAG

from bythebook.orchestration.filing import Filing
from bythebook.orchestration.operators import RETRIES, params

with DAG(
    "periodic_filing",
    doc_md=__doc__,
    schedule=None,
    is_paused_upon_creation=False,
    params=params(),
    default_args=RETRIES,
    tags=["bythebook"],
):
    Filing(Path(__file__).parents[1], release={"out": "editions"})
