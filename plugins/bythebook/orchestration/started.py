"""The filings that Airflow has been given and that have opened no run yet. No journal knows of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

from pydantic import ValidationError

from bythebook.orchestration.asking import PROGRESS, Progress
from bythebook.orchestration.rest_api import Json, RestApi

CANCELLED = "Cancelled in the workbench by"
"""A DAG run whose note begins so is listed no more."""

_WAITING, _CONFIRMING, _OPENING = "WaitForDataSensor", "ConfirmOperator", ("OpenRunOperator", "OpenRunsOperator")
_UNDER_WAY = ("running", "up_for_reschedule", "up_for_retry", "awaiting_input")
_UNFINISHED = ("none", "scheduled", "queued", *_UNDER_WAY, "failed", "upstream_failed")
_FAILURES_SHOWN_FOR = timedelta(days=14)


class Holdup(StrEnum):
    STARTING = "starting"
    PAUSED = "paused"
    QUEUED = "queued"
    DATA = "data"
    CONFIRMATION = "confirmation"
    FAILED = "failed"


@dataclass(frozen=True)
class StartedFiling:
    dag: str
    dag_run: str
    conf: Mapping[str, Any]
    since: datetime
    holdup: Holdup
    progress: Progress

    @property
    def until(self) -> datetime | None:
        """When it stops waiting for its data."""
        return self.since + self.progress.patience if self.progress.patience else None


def started_filings(airflow: RestApi) -> list[StartedFiling]:
    """The latest comes first. They are those that Airflow lets the person see."""
    tasks: dict[tuple[str, str], list[Json]] = {}
    for task in airflow.tasks([_WAITING, _CONFIRMING, *_OPENING], _UNFINISHED):
        tasks.setdefault((task["dag_id"], task["dag_run_id"]), []).append(task)
    unopened = {key: own for key, own in tasks.items() if any(map(_is_yet_to_open, own))}
    if not unopened:
        return []
    paused, earliest = airflow.paused(), min(own[0]["run_after"] for own in unopened.values())
    return [
        _filing(airflow, dag_run, own, paused)
        for dag_run in airflow.unsuccessful_runs(since=earliest)
        if (own := unopened.get((dag_run["dag_id"], dag_run["dag_run_id"])))
        and not (dag_run["note"] or "").startswith(CANCELLED)
    ]


def _is_yet_to_open(task: Json) -> bool:
    ended = task["end_date"] if task["state"] in ("failed", "upstream_failed") else None
    is_long_over = ended is not None and datetime.now(UTC) - datetime.fromisoformat(ended) > _FAILURES_SHOWN_FOR
    return task["operator"] in _OPENING and not is_long_over


def _filing(airflow: RestApi, dag_run: Json, tasks: Sequence[Json], paused: Collection[str]) -> StartedFiling:
    current = next((task for task in tasks if task["state"] in (*_UNDER_WAY, "failed")), None)
    conf, told = dag_run["conf"] or {}, current and airflow.xcom(current, PROGRESS)
    try:
        progress = Progress.model_validate(told or {name: conf[name] for name in Progress.ASKED if conf.get(name)})
    except ValidationError:
        progress = Progress()
    since = datetime.fromisoformat(dag_run["start_date"] or dag_run["queued_at"] or dag_run["run_after"])
    holdup = _holdup(dag_run, tasks, is_paused=dag_run["dag_id"] in paused)
    return StartedFiling(dag_run["dag_id"], dag_run["dag_run_id"], conf, since, holdup, progress)


def _holdup(dag_run: Json, tasks: Sequence[Json], *, is_paused: bool) -> Holdup:
    states = {task["operator"]: task["state"] for task in tasks}
    if {dag_run["state"], *states.values()} & {"failed", "upstream_failed"}:
        return Holdup.FAILED
    if is_paused:
        return Holdup.PAUSED
    if dag_run["state"] == "queued":
        return Holdup.QUEUED
    if states.get(_WAITING) == "up_for_reschedule":
        return Holdup.DATA
    return Holdup.CONFIRMATION if states.get(_CONFIRMING) == "awaiting_input" else Holdup.STARTING
