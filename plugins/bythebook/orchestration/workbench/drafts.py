"""Screening transactions, and reading, signing and exporting suspicious-activity reports."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse, Response

from bythebook.app import projects, workflows
from bythebook.app.casework import sar
from bythebook.app.filing import runs
from bythebook.app.languages import Language
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.workbench.triggering import trigger, upload_of
from bythebook.orchestration.workbench.visits import (
    Acting,
    Approving,
    Files,
    FormText,
    Preparing,
    Reading,
    Visit,
    download,
    period_of,
    zipped,
)

DAG = "suspicious_activity"
LISTED = 30

router = APIRouter()


@router.get("/drafts")
def drafts(visit: Reading, started: bool = False) -> Response:
    latest = sar.listed(visit.actor, LISTED)[::-1]
    return visit.page("drafts.html", screenings=latest, entities=projects.entities(visit.actor), started=started)


@router.post("/drafts")
def screen(
    visit: Preparing,
    entity: FormText,
    period: FormText,
    language: Annotated[Language, Form()],
    files: Files,
    shown_at: FormText = "",
) -> Response:
    sar.maker(visit.actor)
    data = upload_of(visit, files)
    request = runs.request(visit.actor, period_of(period), entity=entity, data=data)
    params = {"entity": request.entity, "period": str(request.period), "data": data, "language": language.value}
    return trigger(visit, params, shown_at, DAG, "/drafts")


@router.get("/drafts/{draft}")
def read(visit: Reading, draft: str) -> Response:
    return HTMLResponse(sar.page(visit.actor, draft, visit.host()))


@router.post("/drafts/{draft}/accept")
def accept(visit: Acting, draft: str, digest: FormText) -> Response:
    sar.accept(visit.actor, draft, digest)
    return visit.back_to(f"/drafts/{draft}")


@router.post("/drafts/{draft}/approve")
def approve(visit: Approving, draft: str, digest: FormText, comment: FormText = "") -> Response:
    return _decided(visit, workflows.approve(visit.actor, visit.id_of("draft", draft), digest, comment))


@router.post("/drafts/{draft}/reject")
def reject(visit: Approving, draft: str, comment: FormText) -> Response:
    return _decided(visit, workflows.reject(visit.actor, visit.id_of("draft", draft), comment))


@router.post("/drafts/{draft}/export")
def export(visit: Acting, draft: str) -> Response:
    """A signed report need not wait for the others."""
    workflows.release(visit.actor, visit.id_of("draft", draft))
    return visit.back_to(f"/drafts/{draft}")


@router.get("/drafts/{draft}/all.zip")
def files(visit: Reading, draft: str) -> Response:
    return download(f"{draft}.zip", zipped(workflows.released_folder(visit.actor, visit.id_of("draft", draft))[1]))


def _decided(visit: Visit, done: workflows.Decision) -> Response:
    if sar.is_last_decided(visit.actor, done.id):
        case = sar.summary(visit.actor, done.id).case
        visit.answer(Ask.DECIDE, case.entity.id, case.period)
    return visit.back_to(f"/drafts/{done.id}")
