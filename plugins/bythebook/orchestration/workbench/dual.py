"""Comparing with the manual return, ruling on the differences, and gray forms."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse, Response

from bythebook.app import proposals
from bythebook.app.filing import dual, history, runs
from bythebook.app.filing.dual import Cause, Ruling
from bythebook.app.filing.states import Step
from bythebook.core import Cell, Refused
from bythebook.orchestration.workbench.visits import Acting, Files, FormText, Preparing, Reading, download, period_of

router = APIRouter()


@router.post("/runs/{run}/compare")
def compare(visit: Acting, run: str, files: Files) -> Response:
    with visit.received(files) as paths:
        if not paths:
            raise Refused("Choose the manual return's files.")
        first, *others = dual.compare_files(visit.actor, run, paths)
    listing = f"/comparisons?entity={runs.requested(visit.actor, run).entity}&period={first.period}"
    return visit.back_to(listing if others else f"/comparisons/{first.comparison}")


@router.get("/comparisons")
def comparisons(visit: Reading, entity: str = "", period: str = "") -> Response:
    actor, entity = visit.actor, visit.entity_of(entity)
    found = {"comparisons": dual.listed(actor, entity)[::-1], "streaks": dual.gray(actor, entity)}
    about = {"forms": history.own_forms(actor, entity), "proposals": proposals.listed(actor, entity)}
    return visit.entity_page("editions/comparisons.html", entity, period=period and period_of(period), **found, **about)


@router.post("/comparisons/gray")
def make_gray(visit: Acting, entity: FormText, form: FormText, reason: FormText) -> Response:
    dual.make_gray(visit.actor, form, reason, entity)
    return visit.back_to(f"/comparisons?entity={entity}")


@router.post("/comparisons/graduate")
def graduate(visit: Preparing, entity: FormText, form: FormText, reason: FormText) -> Response:
    return visit.back_to(f"/proposals/{dual.graduate(visit.actor, form, proposals.Justification(reason), entity).id}")


@router.get("/comparisons/{id_}")
def comparison(visit: Reading, id_: str, form: str = "") -> Response:
    """With a form, it shows that form's heat map and all its differences."""
    return HTMLResponse(dual.page(visit.actor, id_, visit.host(chosen=form), "editions/comparison.html"))


@router.get("/comparisons/{id_}/workbook")
def workbook(visit: Reading, id_: str) -> Response:
    return download(f"{id_}.xlsx", dual.workbook(visit.actor, id_))


@router.post("/comparisons/{id_}/rule")
def rule(
    visit: Acting,
    id_: str,
    cell: Annotated[list[str], Form(default_factory=list)],
    cause: Annotated[list[Cause], Form(default_factory=list)],
    ruling: Annotated[Ruling, Form()],
    comment: FormText,
    blanks: Annotated[bool, Form()] = False,
    step: Annotated[Step | None, Form()] = None,
    form: FormText = "",
) -> Response:
    """A request has at most a thousand fields, so one `cell` may name several."""
    if not (cell or cause or blanks):
        raise Refused("Tick the differences that the ruling is about.")
    cells = list(map(Cell.parse, " ".join(cell).split()))
    dual.rule(visit.actor, id_, ruling, comment, cells=cells, causes=cause, blanks=blanks, step=step)
    return visit.back_to(f"/comparisons/{id_}{f'?form={form}' if form else ''}#differences")
