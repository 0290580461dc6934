"""Home: what a person must do, and how the filings stand. Also the list of runs."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import PlainTextResponse, Response

from bythebook.app import projects
from bythebook.app.casework.rooms import rooms
from bythebook.app.filing.indicators import standing
from bythebook.app.filing.runs import Request
from bythebook.app.home import run_lists
from bythebook.app.home.board import board, pulse
from bythebook.app.showing import one_reading
from bythebook.orchestration.started import Holdup, StartedFiling
from bythebook.orchestration.workbench.visits import Reading, Visit, period_of
from bythebook.orchestration.workbench.waiting import waiting_context

PATIENCE_SECONDS = 0.7
"""Home is sent after this long, with the branches that it has read. Its script then fetches the rest."""

router = APIRouter()


@router.get("/")
@one_reading()
def home(visit: Reading, entity: str = "") -> Response:
    if not (own := rooms(visit.actor)).returns:
        return visit.back_to("/drafts" if own.reports else "/cases" if own.cases else "/proposals")
    entity = visit.entity_of(entity)
    started = waiting_context(visit, entity)
    asked = _requests(visit, started["waiting"] or ())
    return visit.entity_page(
        "home/home.html",
        entity,
        board=board(visit.actor, entity, asked, None if visit.is_refresh else PATIENCE_SECONDS),
        indicators=standing(visit.actor, entity),
        has_branches=bool(projects.head_offices(visit.actor).get(entity)),
        **started,
    )


def _requests(visit: Visit, started: Sequence[StartedFiling]) -> list[Request]:
    """What has been asked for already, and so is nobody's to start."""
    alive = (one.progress for one in started if one.holdup is not Holdup.FAILED)
    return [
        Request(entity=visit.entity_of(one.entity or ""), period=one.period, data="", forms=one.forms, due=one.due)
        for one in alive
        if one.period
    ]


@router.get("/runs")
@one_reading()
def runs(
    visit: Reading, entity: str = "", period: str = "", state: str = "", page: Annotated[int, Query(ge=1, le=9999)] = 1
) -> Response:
    asked = period_of(period) if period else None
    found = run_lists.page(visit.actor, entity, asked, state, page)
    chosen = {"entity": entity, "period": period, "state": state}
    return visit.page("home/runs.html", found=found, chosen=chosen, page=page, entities=projects.entities(visit.actor))


@router.get("/pulse")
def changes(visit: Reading) -> Response:
    """A page that keeps itself current asks for this, and is made again only when the answer changes."""
    return PlainTextResponse(pulse(visit.actor))
