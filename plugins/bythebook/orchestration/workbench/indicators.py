"""The indicators, against their limits."""

from fastapi import APIRouter
from fastapi.responses import Response

from bythebook.app.filing import indicators
from bythebook.orchestration.workbench.visits import Reading

router = APIRouter()


@router.get("/indicators")
def listed(visit: Reading, entity: str = "") -> Response:
    entity = visit.entity_of(entity)
    return visit.entity_page("indicators/list.html", entity, indicators=indicators.standing(visit.actor, entity))


@router.get("/indicators/{indicator}")
def one(visit: Reading, indicator: str, entity: str = "", run: str | None = None) -> Response:
    detail = indicators.detail(visit.actor, indicator, visit.entity_of(entity), run)
    return visit.entity_page("indicators/one.html", detail.entity, detail=detail)
