"""For each entity, a filing for each deadline of a month, so that no form waits for a later one. Unpause them all.

The first starts on the first working day after the month, or at once if a holiday would take it to its deadline. Each
other starts when the deadline before it has passed. Add a line to SCHEDULES for weekly or ten-day forms.
A head office's DAGs file for its branches too.
"""

from datetime import UTC, datetime
from pathlib import Path

from airflow.sdk import DAG

from bythebook.orchestration.branch_filing import BranchFiling, head_offices
from bythebook.orchestration.filing import Filing
from bythebook.orchestration.operators import RETRIES, params
from bythebook.orchestration.timetable import FilingTimetable

PROJECT = Path(__file__).parents[1]
SCHEDULES = {"month": 1}
"""The working days after each period."""

for entity, branches in head_offices(PROJECT).items():
    filing = BranchFiling if branches else Filing
    for frequency, days in SCHEDULES.items():
        for timetable in FilingTimetable.of(PROJECT, frequency, entity=entity, after=days, working_days=True).batches():
            suffix = "" if timetable.batch == 1 else f"_batch_{timetable.batch}"
            with DAG(
                f"{entity}_each_{frequency}{suffix}",
                doc_md=__doc__,
                schedule=timetable,
                start_date=datetime(2024, 1, 1, tzinfo=UTC),
                catchup=False,
                params=params(),
                default_args=RETRIES,
                tags=["bythebook"],
            ):
                filing(PROJECT, entity=entity, release={"out": "editions"})
