"""Home: what a person must do, and how the filings stand."""

from fastapi import APIRouter
from fastapi.responses import Response

from bythebook.app import projects
from bythebook.app.filing import runs
from bythebook.app.filing.calendar import dues
from bythebook.orchestration.workbench.visits import (
    Reading,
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
