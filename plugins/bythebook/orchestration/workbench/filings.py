"""The calendar, starting a filing, and its editions."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from bythebook.app import projects, workflows
from bythebook.app.filing import editions as kept, runs
from bythebook.app.filing.calendar import dues
from bythebook.core import Refused
from bythebook.orchestration.asking import Ask, Choice
from bythebook.orchestration.workbench.triggering import just_started, trigger, upload_of, wake_sign_off
from bythebook.orchestration.workbench.visits import (
    Acting,
    Files,
    FormText,
    Preparing,
    Reading,
    Visit,
    download,
    period_of,
    zipped,
)

LISTED = 30

router = APIRouter()


@router.get("/")
def calendar(visit: Reading, started: bool = False, entity: str = "") -> Response:
    """A branch has a page of its own, since each run that is listed is looked over for obstacles."""
    actor = visit.actor
    if actor.is_for_reports:
        return visit.back_to("/drafts")
    entities, heads = projects.entities(actor), projects.head_offices(actor)
    shown, branches = [entity] if entity else heads, [id_ for id_ in entities if id_ not in heads]
    agenda, latest = dues(actor, *shown), runs.listed(actor, LISTED, without=entities.keys() - set(shown))[::-1]
    return visit.page(
        "calendar.html",
        agenda=agenda,
        runs=latest,
        entities=entities,
        branches=branches,
        chosen=entity,
        started=started,
    )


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


@router.post("/runs/{run}/release")
def release_now(visit: Acting, run: str) -> Response:
    """Releases an approved run whose DAG is no longer waiting."""
    workflows.release(visit.actor, visit.id_of("filing", run))
    wake_sign_off(visit, run)
    return visit.back_to("/editions")


@router.get("/editions")
def editions(visit: Reading) -> Response:
    found = (edition for entity in projects.entities(visit.actor) for edition in kept.listed(visit.actor, entity))
    by_run: dict[str, list[kept.Edition]] = {}
    for edition in sorted(found, key=lambda one: (one.period.end, one.run.id), reverse=True):
        by_run.setdefault(edition.run.id, []).append(edition)
    return visit.page("editions.html", by_run=by_run, marks=list(kept.Mark))


@router.get("/editions/{run}/{name}")
def edition_file(visit: Reading, run: str, name: str) -> Response:
    """A form's own file; or `all.zip`, the whole folder with its report, manifest and seal."""
    if name == "all.zip":
        folder, files = workflows.released_folder(visit.actor, visit.id_of("filing", run))
        return download(f"{folder}.zip", zipped(files))
    return download(*kept.file(visit.actor, run, name))


@router.post("/editions/{run}/mark")
def mark(
    visit: Acting,
    run: str,
    to: Annotated[kept.Mark, Form()],
    form: Annotated[list[str], Form(default_factory=list)],
    files: Files,
    comment: FormText = "",
) -> Response:
    if not form:
        raise Refused("Tick each form that the regulator's answer is about.")
    with visit.received(files) as receipts:
        kept.mark(visit.actor, run, to, form, receipts, comment)
    return visit.back_to("/editions")


def _calendar_of(visit: Visit, entity: str) -> str:
    return "/" if entity in projects.head_offices(visit.actor) else f"/?entity={entity}"
