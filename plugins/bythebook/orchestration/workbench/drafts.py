"""Screening transactions, and reading, signing and exporting suspicious-activity reports."""

from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query
from fastapi.responses import HTMLResponse, Response

from bythebook.app import projects, workflows
from bythebook.app.casework import sar, screenings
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
Ticked = Annotated[list[str], Form(default_factory=list)]
LISTED = 30

router = APIRouter()


def casework_page(visit: Visit, template: str, **context: Any) -> HTMLResponse:
    """A page that shares macros with casework's own reports."""
    return HTMLResponse(visit.host().render("bythebook.casework", template, **context))


@router.get("/drafts")
def drafts(visit: Reading, entity: str = "", period: str = "", started: bool = False) -> Response:
    periods, work = screenings.overview(visit.actor, entity, period)
    entities = projects.entities(visit.actor)
    return casework_page(visit, "drafts/list.html", periods=periods, work=work, entities=entities, started=started)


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
    request = runs.request(visit.actor, period_of(period), entity=entity, data=data, spans_period=True)
    params = {"entity": request.entity, "period": str(request.period), "data": data, "language": language.value}
    return trigger(visit, params, shown_at, DAG, "/drafts")


@router.get("/drafts/fincen.xml")
def batch(visit: Reading, draft: Annotated[list[str], Query(default_factory=list)]) -> Response:
    return download("fincen.xml", sar.fincen_batch(visit.actor, draft))


@router.post("/drafts/{screening}/draft")
def write(visit: Preparing, screening: str, language: Annotated[Language, Form()], account: Ticked) -> Response:
    written = sar.draft(visit.actor, screening, language, account)
    if account:
        return visit.back_to(f"/drafts/{written[0].id}")
    period = {"entity": written[0].case.entity.id, "period": str(written[0].case.period)} if written else {}
    return visit.back_to(f"/drafts?{urlencode(period)}")


@router.get("/drafts/{draft}")
def read(visit: Reading, draft: str) -> Response:
    found = sar.detail(visit.actor, draft)
    return casework_page(visit, "drafts/draft.html", draft=found, zone=found.summary.case.entity.timezone)


@router.post("/drafts/{draft}/explain")
def explain(visit: Acting, draft: str, report: Ticked, comment: FormText) -> Response:
    sar.explain(visit.actor, draft, comment, report)
    return visit.back_to(f"/drafts/{draft}")


@router.post("/drafts/{draft}/accept")
def accept(visit: Acting, draft: str, digest: FormText) -> Response:
    sar.accept(visit.actor, draft, digest)
    return visit.back_to(f"/drafts/{draft}")


@router.post("/drafts/{draft}/approve")
def approve(visit: Approving, draft: str, digest: FormText, comment: FormText = "") -> Response:
    return _decided(visit, workflows.approve(visit.actor, _own(visit, draft), digest, comment))


@router.post("/drafts/{draft}/reject")
def reject(visit: Approving, draft: str, comment: FormText) -> Response:
    return _decided(visit, workflows.reject(visit.actor, _own(visit, draft), comment))


@router.post("/drafts/{draft}/export")
def export(visit: Acting, draft: str) -> Response:
    """A signed report need not wait for the others."""
    workflows.release(visit.actor, _own(visit, draft))
    return visit.back_to(f"/drafts/{draft}")


@router.get("/drafts/{draft}/all.zip")
def files(visit: Reading, draft: str) -> Response:
    return download(f"{draft}.zip", zipped(workflows.released_folder(visit.actor, _own(visit, draft))[1]))


def _own(visit: Visit, draft: str) -> str:
    """Somebody who is not cleared gets one refusal, whether or not there is such a draft."""
    sar.clear(visit.actor, draft)
    return visit.id_of("draft", draft)


def _decided(visit: Visit, done: workflows.Decision) -> Response:
    if sar.is_last_decided(visit.actor, done.id):
        case = sar.summary(visit.actor, done.id).case
        visit.answer(Ask.DECIDE, case.entity.id, case.period)
    return visit.back_to(f"/drafts/{done.id}")
