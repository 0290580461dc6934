"""Files for a head office and all its branches, from one delivery. Trigger it with the period.

Each entity has a run of its own. Once the branches add up to the head office, one approval signs them all.
"""

from pathlib import Path

from airflow.sdk import DAG

from bythebook.orchestration.branch_filing import BranchFiling
from bythebook.orchestration.operators import RETRIES, params

with DAG(
    "branch_filing",
    doc_md=__doc__,
    schedule=None,
    is_paused_upon_creation=False,
    params=params(),
    default_args=RETRIES,
    tags=["bythebook"],
):
    BranchFiling(Path(__file__).parents[1], release={"out": "editions"})
