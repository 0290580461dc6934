"""A run's report, and its sign-off."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from bythebook.app import workflows
from bythebook.app.filing import reports
from bythebook.orchestration.workbench.triggering import wake_sign_off
from bythebook.orchestration.workbench.visits import Approving, FormText, Reading, Visit, download

router = APIRouter()


@router.get("/runs/{run}")
def review(visit: Reading, run: str) -> Response:
    if unfinished := reports.unfinished(visit.actor, run):
        return visit.page("running.html", run=unfinished)
    return HTMLResponse(reports.overview(visit.actor, run, visit.host(), "run/overview.html"))


@router.get("/runs/{run}/forms")
def forms(visit: Reading, run: str) -> Response:
    return _part(visit, run, "forms")


@router.get("/runs/{run}/forms/{form}")
def one_form(visit: Reading, run: str, form: str) -> Response:
    return _part(visit, run, "form", form)


@router.get("/runs/{run}/changes")
def changes(visit: Reading, run: str) -> Response:
    return _part(visit, run, "changes")


@router.get("/runs/{run}/basis")
def basis(visit: Reading, run: str) -> Response:
    return _part(visit, run, "basis")


@router.get("/runs/{run}/record")
def record(visit: Reading, run: str) -> Response:
    return _part(visit, run, "record")


def _part(visit: Visit, run: str, name: str, form: str | None = None) -> Response:
    if reports.unfinished(visit.actor, run):
        return visit.back_to(f"/runs/{run}")
    return HTMLResponse(reports.part(visit.actor, run, visit.host(), f"run/{name}.html", form))


@router.get("/runs/{run}/report")
def report(visit: Reading, run: str) -> Response:
    if reports.unfinished(visit.actor, run):
        return visit.back_to(f"/runs/{run}")
    return download(f"{run} report.html", reports.report(visit.actor, run).encode())


@router.get("/runs/{run}/draft")
def draft(visit: Reading, run: str) -> Response:
    if reports.unfinished(visit.actor, run):
        return visit.back_to(f"/runs/{run}")
    return download(f"{run} DRAFT.xlsx", reports.draft(visit.actor, run))


@router.post("/runs/{run}/approve")
def approve(visit: Approving, run: str, digest: FormText, explanations: FormText, comment: FormText = "") -> Response:
    """The digest and the explanations are as the page showed them."""
    workflows.approve(visit.actor, visit.id_of("filing", run), shown=digest, comment=comment, seen=explanations)
    wake_sign_off(visit, run)
    return visit.back_to(f"/runs/{run}")


@router.post("/runs/{run}/reject")
def reject(visit: Approving, run: str, comment: FormText) -> Response:
    workflows.reject(visit.actor, visit.id_of("filing", run), comment)
    wake_sign_off(visit, run)
    return visit.back_to(f"/runs/{run}")
