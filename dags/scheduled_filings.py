"""For each entity, a filing for each deadline of a month, so that no form waits for a later one. Unpause them all.

The first starts on the first working day after the month, or at once if a holiday would take it to its deadline. Each
other starts when the deadline before it has passed. Add a line to SCHEDULES for weekly or ten-day forms.
"""

from datetime import UTC, datetime
from pathlib import Path

from airflow.sdk import DAG

from bythebook.orchestration.filing import Filing, entities
from bythebook.orchestration.operators import RETRIES, params
from bythebook.orchestration.timetable import FilingTimetable

PROJECT = Path(__file__).parents[1]
SCHEDULES = {"month": 1}
"""The working days after each period."""

for entity in entities(PROJECT):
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
                Filing(PROJECT, entity=entity, release={"out": "editions"})
