"""A head office with its branches: the tie, and answering, signing and releasing their runs together."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from bythebook.app import many, projects
from bythebook.app.filing import branches, runs, ties
from bythebook.app.showing import one_reading
from bythebook.core import Refused, joined
from bythebook.orchestration.workbench.triggering import wake_sign_off
from bythebook.orchestration.workbench.visits import Acting, Approving, FormText, Preparing, Reading, Visit, period_of

RunIds = Annotated[list[str], Form()]

router = APIRouter(prefix="/branches")


@router.get("")
@one_reading()
def overview(visit: Reading, entity: str = "", period: str = "") -> Response:
    heads = [
        head for head, parts in projects.head_offices(visit.actor).items() if parts and entity in ("", head, *parts)
    ]
    if not heads:
        raise Refused("There are no branches to show.")
    periods = branches.periods(visit.actor, heads[0])
    chosen = period_of(period) if period else next(iter(periods), None)
    family = branches.family(visit.actor, heads[0], chosen) if chosen else None
    return visit.entity_page("editions/branches.html", heads[0], periods=periods, period=chosen, family=family)


@router.post("/tie")
def tie(visit: Preparing, entity: FormText, period: FormText) -> Response:
    return _back(visit, ties.tie(visit.actor, period_of(period), entity)[-1].run)


@router.post("/explain")
def explain(
    visit: Acting, run: Annotated[list[str], Form(default_factory=list)], finding: FormText, text: FormText
) -> Response:
    if not run:
        raise Refused("Tick each entity that the answer is about.")
    many.explain(visit.actor, [visit.id_of("filing", id_) for id_ in run], [finding], text)
    return _back(visit, run[0])


@router.post("/approve")
def approve(visit: Approving, run: RunIds, digest: FormText, comment: FormText = "") -> Response:
    many.approve(visit.actor, [visit.id_of("filing", id_) for id_ in run], digest, comment)
    return _back(visit, run[0])


@router.post("/release")
def release(visit: Acting, run: RunIds) -> Response:
    if refused := many.release(visit.actor, [visit.id_of("filing", id_) for id_ in run]).refused:
        raise Refused(joined((joined(pair, ": ") for pair in refused.items()), "\n"))
    return _back(visit, run[0])


def _back(visit: Visit, run: str) -> Response:
    wake_sign_off(visit, run)
    request = runs.requested(visit.actor, run)
    return visit.back_to(f"/branches?entity={request.entity}&period={request.period}")
