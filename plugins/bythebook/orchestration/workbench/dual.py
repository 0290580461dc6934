"""Comparing with the manual return, and ruling on the differences."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse, Response

from bythebook.app.filing import dual
from bythebook.app.filing.dual import Ruling
from bythebook.core import Cell, Refused
from bythebook.orchestration.workbench.visits import Acting, Files, FormText, Reading

router = APIRouter()


@router.post("/runs/{run}/compare")
def compare(visit: Acting, run: str, files: Files) -> Response:
    with visit.received(files) as paths:
        if len(paths) != 1:
            raise Refused("Choose the manual return's one file.")
        made = dual.compare(visit.actor, run, paths[0])
    return visit.back_to(f"/comparisons/{made.comparison}")


@router.get("/comparisons/{id_}")
def comparison(visit: Reading, id_: str) -> Response:
    return HTMLResponse(dual.page(visit.actor, id_, visit.host(), f"{visit.base}/runs"))


@router.post("/comparisons/{id_}/rule")
def rule(
    visit: Acting, id_: str, cell: Annotated[list[str], Form()], ruling: Annotated[Ruling, Form()], comment: FormText
) -> Response:
    dual.rule(visit.actor, id_, ruling, comment, cells=list(map(Cell.parse, cell)))
    return visit.back_to(f"/comparisons/{id_}#differences")
