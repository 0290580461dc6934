"""Answering a run's queries, and assigning its findings."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from bythebook.app import query_sheets, signing
from bythebook.app.languages import Language
from bythebook.app.showing import as_workbook
from bythebook.core import Refused
from bythebook.orchestration.workbench.visits import Acting, Files, FormText, Reading, download

router = APIRouter()


@router.post("/runs/{run}/explain")
def explain(
    visit: Acting, run: str, finding: Annotated[list[str], Form(default_factory=list)], text: FormText
) -> Response:
    """One field may hold the ids of several queries that have one cause."""
    if not (ids := " ".join(finding).split()):
        raise Refused("Tick the queries that this explains.")
    signing.explain(visit.actor, visit.id_of("filing", run), ids, text)
    return visit.back_to(f"/runs/{run}#{ids[0] if len(finding) == 1 else 'findings'}")


@router.get("/runs/{run}/queries")
def open_queries(visit: Reading, run: str) -> Response:
    found = query_sheets.open_queries(visit.actor, visit.id_of("filing", run))
    return download(f"{run} queries.xlsx", as_workbook(query_sheets.sheet(found, Language(visit.language))))


@router.post("/runs/{run}/explanations")
def explain_from_a_file(visit: Acting, run: str, files: Files) -> Response:
    with visit.received(files) as paths:
        if len(paths) != 1:
            raise Refused("Choose one file.")
        query_sheets.explain_from(visit.actor, visit.id_of("filing", run), paths[0])
    return visit.back_to(f"/runs/{run}#findings")


@router.post("/runs/{run}/assign")
def assign(visit: Acting, run: str, finding: FormText, to: FormText, comment: FormText = "") -> Response:
    signing.assign(visit.actor, run, finding, to, comment)
    return visit.back_to(f"/runs/{run}#{finding}")


@router.post("/runs/{run}/accept")
def accept(visit: Acting, run: str, finding: FormText, shown: FormText) -> Response:
    signing.accept_narrative(visit.actor, run, finding, shown)
    return visit.back_to(f"/runs/{run}#findings")
