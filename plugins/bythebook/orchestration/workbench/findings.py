"""Answering a run's queries."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from bythebook.app import signing
from bythebook.orchestration.workbench.visits import Acting, FormText

router = APIRouter()


@router.post("/runs/{run}/explain")
def explain(visit: Acting, run: str, finding: Annotated[list[str], Form()], text: FormText) -> Response:
    signing.explain(visit.actor, visit.id_of("filing", run), finding, text)
    return visit.back_to(f"/runs/{run}#findings")


@router.post("/runs/{run}/accept")
def accept(visit: Acting, run: str, finding: FormText, shown: FormText) -> Response:
    signing.accept_narrative(visit.actor, run, finding, shown)
    return visit.back_to(f"/runs/{run}#findings")
