"""A run's report, and its sign-off."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from bythebook.app import workflows
from bythebook.app.filing import reports
from bythebook.orchestration.workbench.triggering import wake_sign_off
from bythebook.orchestration.workbench.visits import Approving, FormText, Reading

router = APIRouter()


@router.get("/runs/{run}")
def review(visit: Reading, run: str) -> Response:
    if unfinished := reports.unfinished(visit.actor, run):
        return visit.page("running.html", run=unfinished)
    return HTMLResponse(reports.page(visit.actor, run, visit.host()))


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
