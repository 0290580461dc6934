"""A run: its forms, its cells and its findings, and what people say of it."""

from decimal import Decimal
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import HTMLResponse, Response

from bythebook.casework.procedures.triage import advice
from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.core.period import Period
from bythebook.filing import narrating, signoff
from bythebook.filing.course import Step
from bythebook.filing.drilling import drilling, rule_of
from bythebook.filing.dual.comparison import Comparison
from bythebook.filing.review import review_for, write_report
from bythebook.filing.run import Run
from bythebook.harness.approval import shown_explanations
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.workbench.visits import Acting, Approving, Reading, Text, download
from bythebook.reports.page import render
from bythebook.reports.tables import as_csv

PERIODS = 12
ROWS = 30
MOST_ROWS = 1_000_000

router = APIRouter()


@router.get("/runs/{run}")
def review(visit: Reading, run: str) -> Response:
    viewer = visit.viewer(run)
    found = viewer.run
    if Step.REVIEW not in found.steps:
        return visit.page("running.html", run=found, steps=list(Step))
    comparisons = [one.id for one in Comparison.all(visit.project, found.request.entity) if one.record.run == found.id]
    later = [one.id for one in found.later_runs()]
    return HTMLResponse(
        render(
            review_for(viewer),
            visit.host(
                comparisons=comparisons,
                later=later,
                triaged=advice(found),
                explanations=shown_explanations(found.journal),
            ),
        )
    )


@router.get("/runs/{run}/cell")
def cell(visit: Reading, run: str, cell: str) -> Response:
    """The part of the side panel that the report itself does not hold."""
    viewer, address = visit.viewer(run), Cell.parse(cell)
    visit.reader.require_forms([address.form], f"trace {run} {address}")
    rule_of(viewer.run, address)
    refusal, rows = None, []
    with drilling(viewer.run.project) as drill:
        try:
            rows = list(islice(viewer.rows(drill, address, ())[1], ROWS + 1))
        except Refused as refused:
            refusal = str(refused)
    trend = _trend(viewer.run, address)
    top = max((abs(value) for value in trend.values()), default=0) or 1
    bars = [(period, value, abs(value) * 100 // top) for period, value in trend.items()]
    return visit.page(
        "cell.html",
        run=viewer.run.id,
        cell=str(address),
        bars=bars,
        rows=rows[:ROWS],
        more=len(rows) > ROWS,
        refusal=refusal,
    )


@router.get("/runs/{run}/rows")
def rows(visit: Reading, run: str, cell: str) -> Response:
    viewer, address = visit.viewer(run), Cell.parse(cell)
    with drilling(viewer.run.project) as drill:
        header, lines = viewer.rows(drill, address, ())
        listed = list(islice(lines, MOST_ROWS + 1))
    if len(listed) > MOST_ROWS:
        raise Refused(f"{address} has over {MOST_ROWS:,} rows. Use `bythebook trace --rows`.")
    return download(f"{viewer.run.id} {address}.csv", as_csv([header, *listed]).encode("utf-8-sig"))


@router.post("/runs/{run}/explain")
def explain(visit: Acting, run: str, finding: Annotated[list[str], Form()], text: Text) -> Response:
    found = Run.find(visit.project, run)
    for id_ in finding:
        signoff.explain(found, id_, text, visit.name)
    return visit.back_to(f"/runs/{found.id}#findings")


@router.post("/runs/{run}/accept")
def accept(visit: Acting, run: str, finding: Text, shown: Text) -> Response:
    found = Run.find(visit.project, run)
    narrating.accept(found, finding, visit.name, shown)
    write_report(found)
    return visit.back_to(f"/runs/{found.id}#findings")


@router.post("/runs/{run}/approve")
def approve(visit: Approving, run: str, digest: Text, explanations: Text, comment: Text = "") -> Response:
    """Both are as the page showed them."""
    found = Run.find(visit.project, run)
    signoff.approve(found, visit.name, comment, digest, explanations=explanations)
    visit.answer(Ask.SIGN, found.request.entity, found.request.period)
    return visit.back_to(f"/runs/{found.id}")


@router.post("/runs/{run}/reject")
def reject(visit: Approving, run: str, comment: Text) -> Response:
    found = Run.find(visit.project, run)
    signoff.reject(found, visit.name, comment)
    visit.answer(Ask.SIGN, found.request.entity, found.request.period)
    return visit.back_to(f"/runs/{found.id}")


def _trend(run: Run, cell: Cell) -> dict[Period, Decimal]:
    """As filed, ending with this run's own figure."""
    earlier = sorted(run.series.get(cell, {}).items(), key=lambda item: item[0].end)[1 - PERIODS :]
    own = run.filed[cell]
    return dict(earlier) | ({} if own is None else {run.plan.periods[cell.form]: own})
