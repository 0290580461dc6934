"""Starting a filing, and running it again."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from bythebook.app import projects
from bythebook.app.filing import runs
from bythebook.orchestration.asking import Ask, Choice
from bythebook.orchestration.workbench.triggering import just_started, trigger, upload_of
from bythebook.orchestration.workbench.visits import (
    Files,
    FormText,
    Preparing,
    Visit,
    period_of,
)

router = APIRouter()


@router.post("/runs")
def start(
    visit: Preparing,
    entity: FormText,
    period: FormText,
    files: Files,
    due: Annotated[date | None, Form()] = None,
    shown_at: FormText = "",
) -> Response:
    """Starts a filing on the uploaded files. With none, the DAG waits for the entity's own delivery."""
    data = upload_of(visit, files)
    request = runs.request(visit.actor, period_of(period), entity=entity, data=data, due=due)
    params = request.model_dump(mode="json", include={"entity", "period", "due"})
    return trigger(visit, params | {"data": data}, shown_at, then=_calendar_of(visit, request.entity))


@router.post("/runs/{run}/again")
def again(visit: Preparing, run: str, files: Files, shown_at: FormText = "") -> Response:
    """A DAG that waits for this very delivery to be completed goes on. With other files it gives way to a new one."""
    repeated, data = runs.repetition(visit.actor, run), upload_of(visit, files)
    request, pages = repeated.request, [f"/runs/{id_}" for id_ in repeated.alike]
    subject = Ask.COMPLETE.subject(request.entity, request.period)
    if visit.wake(subject, Choice.NO if data else Choice.YES, pages) and not data:
        return just_started(visit, _calendar_of(visit, request.entity))
    params = request.model_dump(mode="json", include={"entity", "period", "forms", "due"})
    return trigger(
        visit, params | {"data": data or request.data}, shown_at, repeated.dag, _calendar_of(visit, request.entity)
    )


def _calendar_of(visit: Visit, entity: str) -> str:
    return "/" if entity in projects.head_offices(visit.actor) else f"/?entity={entity}"
