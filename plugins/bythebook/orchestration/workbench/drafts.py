"""Screening transactions, and reading, signing and exporting suspicious-activity reports."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse, Response

from bythebook.app import projects
from bythebook.app.casework import drafts as reports
from bythebook.app.casework import screenings
from bythebook.app.filing import runs
from bythebook.app.languages import Language
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.workbench.filings import LISTED
from bythebook.orchestration.workbench.triggering import trigger, upload_of
from bythebook.orchestration.workbench.visits import (
    Acting,
    Approving,
    Files,
    Preparing,
    Reading,
    Text,
    Visit,
    download,
    period_of,
    zipped,
)

DAG = "suspicious_activity"

router = APIRouter()


@router.get("/drafts")
def drafts(visit: Reading, started: bool = False) -> Response:
    latest = reports.listed(visit.actor, LISTED)[::-1]
    return visit.page("drafts.html", screenings=latest, entities=projects.entities(visit.actor), started=started)


@router.post("/drafts")
def screen(
    visit: Preparing,
    entity: Text,
    period: Text,
    language: Annotated[Language, Form()],
    files: Files,
    shown_at: Text = "",
) -> Response:
    screenings.maker(visit.actor)
    data = upload_of(visit, files)
    request = runs.request(visit.actor, period_of(period), entity=entity, data=data)
    params = {"entity": request.entity, "period": str(request.period), "data": data, "language": language.value}
    return trigger(visit, params, shown_at, DAG, "/drafts")


@router.get("/drafts/{draft}")
def read(visit: Reading, draft: str) -> Response:
    return HTMLResponse(reports.page(visit.actor, draft, visit.host()))


@router.post("/drafts/{draft}/accept")
def accept(visit: Acting, draft: str, digest: Text) -> Response:
    return visit.back_to(f"/drafts/{reports.accept(visit.actor, draft, digest).summary.id}")


@router.post("/drafts/{draft}/approve")
def approve(visit: Approving, draft: str, digest: Text, comment: Text = "") -> Response:
    return _decided(visit, reports.approve(visit.actor, draft, digest, comment))


@router.post("/drafts/{draft}/reject")
def reject(visit: Approving, draft: str, comment: Text) -> Response:
    return _decided(visit, reports.reject(visit.actor, draft, comment))


@router.post("/drafts/{draft}/export")
def export(visit: Acting, draft: str) -> Response:
    """A signed report need not wait for the others."""
    reports.release(visit.actor, draft)
    return visit.back_to(f"/drafts/{draft}")


@router.get("/drafts/{draft}/all.zip")
def files(visit: Reading, draft: str) -> Response:
    return download(f"{draft}.zip", zipped(reports.files(visit.actor, draft)))


def _decided(visit: Visit, done: reports.DraftDecision) -> Response:
    if done.is_last:
        visit.answer(Ask.DECIDE, done.summary.case.entity.id, done.summary.case.period)
    return visit.back_to(f"/drafts/{done.summary.id}")
