"""From a cell or an indicator to its movement and its source rows, and from a row back to the returns."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.responses import Response

from bythebook.app.filing import tracing
from bythebook.app.showing import as_csv
from bythebook.core import Cell, Refused
from bythebook.orchestration.workbench.visits import Reading, download

IN_PANEL = 5
ON_A_PAGE = 25
MOST_ROWS = 1_000_000
AT_ONCE = 3
"""If a figure reads more facts than this, its movement is sent without the slices, which the page then fetches."""

router = APIRouter()


def _slicing(
    where: Annotated[list[str], Query(default_factory=list)],
    by: str = "",
    page: Annotated[int, Query(ge=1, le=MOST_ROWS)] = 1,
) -> tracing.Slicing:
    return tracing.Slicing.typed([by] if by else [], where, page, ON_A_PAGE)


Sliced = Annotated[tracing.Slicing, Depends(_slicing)]


@router.get("/runs/{run}/cell")
def cell(visit: Reading, run: str, cell: str) -> Response:
    """The part of the side panel that the report itself does not hold."""
    address = Cell.parse(cell)
    caption, trend = tracing.trend(visit.actor, run, address)
    try:
        sums, refusal = tracing.largest_rows(visit.actor, run, address, IN_PANEL), None
    except Refused as refused:
        sums, refusal = [], refused.text
    return visit.page("cells/panel.html", run=run, cell=cell, caption=caption, trend=trend, sums=sums, refusal=refusal)


@router.get("/runs/{run}/movement")
def movement(visit: Reading, run: str, cell: str, slicing: Sliced, since: str = "") -> Response:
    target = tracing.target_of(cell)
    figure, earlier = tracing.figure(visit.actor, run, target), tracing.runs_before(visit.actor, run, target)
    since = since or next(iter(earlier.values()), "")
    then, sliced, refusal = tracing.figure_since(visit.actor, run, target, since) if since else None, None, None
    try:
        if then and (visit.is_refresh or len(figure.facts) <= AT_ONCE):
            sliced = tracing.movement(visit.actor, run, target, since, slicing)
    except Refused as refused:
        if not visit.is_refresh:
            raise
        refusal = refused.text
    about = {"figure": figure, "then": then, "sliced": sliced, "refusal": refusal, "earlier": earlier, "since": since}
    return visit.page("cells/movement.html", run=run, cell=cell, by=slicing.by, **about)


@router.get("/runs/{run}/sources")
def sources(visit: Reading, run: str, cell: str, slicing: Sliced, part: int = 0) -> Response:
    sliced = tracing.make_up(visit.actor, run, tracing.target_of(cell), part, slicing)
    return visit.page("cells/sources.html", run=run, cell=cell, figure=sliced.figures[-1], sliced=sliced, part=part)


@router.get("/runs/{run}/row")
def row(visit: Reading, run: str, cell: str, key: str, since: str = "") -> Response:
    """One source row in full, with its earlier self beside it."""
    found = tracing.source_rows(visit.actor, run, tracing.target_of(cell), key, since or None)
    about = {"figure": found.figure, "names": found.names, "groups": found.groups}
    return visit.page("cells/row.html", run=run, cell=cell, key=key, since=since, **about)


@router.get("/runs/{run}/rows")
def rows(visit: Reading, run: str, cell: str, part: int | None = None) -> Response:
    target = tracing.target_of(cell)
    with tracing.rows(visit.actor, run, target, only=part) as (header, lines):
        listed = list(islice(lines, MOST_ROWS + 1))
    if len(listed) > MOST_ROWS:
        raise Refused("A download holds at most {limit:,} rows. Look at them slice by slice.", limit=MOST_ROWS)
    side = "" if part is None else tracing.figure(visit.actor, run, target).sum_at(part).side
    return download(f"{run} {target} {side}".strip() + ".csv", as_csv([header, *listed]).encode("utf-8-sig"))


@router.get("/holds")
def holds(visit: Reading, column: str = "", value: str = "", entity: str = "") -> Response:
    entity, value = visit.entity_of(entity), value.strip()
    try:
        found, refusal = tracing.named_holdings(visit.actor, column, value, entity) if value else [], None
    except Refused as refused:
        found, refusal = [], refused.text
    about = {"columns": tracing.key_columns(visit.actor), "column": column, "value": value}
    return visit.entity_page("cells/holds.html", entity, found=found, refusal=refusal, **about)
