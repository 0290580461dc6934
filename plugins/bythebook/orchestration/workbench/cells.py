"""A cell: its trend, and its source rows."""

from itertools import islice

from fastapi import APIRouter
from fastapi.responses import Response

from bythebook.app.filing import tracing
from bythebook.app.showing import as_csv
from bythebook.core import Cell, Refused
from bythebook.orchestration.workbench.visits import Reading, download

PERIODS = 12
ROWS = 30
MOST_ROWS = 1_000_000

router = APIRouter()


@router.get("/runs/{run}/cell")
def cell(visit: Reading, run: str, cell: str) -> Response:
    """The part of the side panel that the report itself does not hold."""
    address = Cell.parse(cell)
    trend = tracing.trend(visit.actor, run, address, PERIODS)
    refusal, rows = None, []
    try:
        with tracing.rows(visit.actor, run, address) as (header, lines):
            rows = [dict(zip(header, line, strict=True)) for line in islice(lines, ROWS + 1)]
    except Refused as refused:
        refusal = refused.text
    top = max((abs(value) for value in trend.values()), default=0) or 1
    bars = [(period, value, abs(value) * 100 // top) for period, value in trend.items()]
    listed = {"rows": rows[:ROWS], "more": len(rows) > ROWS, "mask": tracing.MASK}
    return visit.page("cell.html", run=run, cell=str(address), bars=bars, refusal=refusal, **listed)


@router.get("/runs/{run}/row")
def row(visit: Reading, run: str, cell: str, key: str) -> Response:
    """One source row in full, with its earlier self beside it."""
    address = Cell.parse(cell)
    groups = tracing.side_by_side(tracing.source_rows(visit.actor, run, address, key))
    return visit.page("row.html", run=run, cell=str(address), key=key, groups=groups)


@router.get("/runs/{run}/rows")
def rows(visit: Reading, run: str, cell: str) -> Response:
    address = Cell.parse(cell)
    with tracing.rows(visit.actor, run, address) as (header, lines):
        listed = list(islice(lines, MOST_ROWS + 1))
    if len(listed) > MOST_ROWS:
        raise Refused(
            "{address} has over {limit:,} rows. Use `bythebook trace --rows`.", address=address, limit=MOST_ROWS
        )
    return download(f"{run} {address}.csv", as_csv([header, *listed]).encode("utf-8-sig"))
