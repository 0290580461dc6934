"""Commands that follow figures to their sources, and sources to their figures."""

import sys
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from bythebook.cli.common import (
    AsJson,
    EntityOption,
    MaybePeriod,
    MaybeUser,
    Out,
    RunId,
    User,
    acting,
    answer,
    give_table,
    note,
    project,
    this_month,
)
from bythebook.core.amount import plain, shortest
from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.filing import impact as reaching
from bythebook.filing import tracing
from bythebook.filing.drilling import drilling, rule_of
from bythebook.filing.movement import as_numbered_in, movement_of, run_for
from bythebook.filing.rules import Rules
from bythebook.filing.run import Run
from bythebook.filing.viewing import Viewer
from bythebook.harness.access import Reader
from bythebook.intake.returns import reading
from bythebook.lineage import upstream
from bythebook.lineage.graph import Dataset
from bythebook.reports.chain import trace_text
from bythebook.reports.tables import csv_lines
from bythebook.reports.text import printable
from bythebook.store.files import hash_of


def trace(
    run_id: RunId,
    cell: Annotated[str, typer.Argument(metavar="CELL", help="Such as 'G01[62.C]'.")],
    rows: Annotated[bool, typer.Option("--rows", help="CSV of its source rows, which add up to it.")] = False,
    by: Annotated[list[str] | None, typer.Option("--by", metavar="COLUMN", help="Group the rows.")] = None,
    since: Annotated[str | None, typer.Option("--since", metavar="RUN|previous", help="Split its movement.")] = None,
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """Show a cell's chain from its provision to its source files; or its rows; or its movement."""
    run, address = Run.find(project(), run_id), Cell.parse(cell)
    viewer, what = Viewer.of(run, user), f"trace {run.id} {address}"
    viewer.reader.require_forms([address.form], what)
    if run.is_stopped:
        note(f"Trial figures of {run.id}, which is stopped. They must not be filed.")
    if since:
        viewer.require_rows(address.form, what)
        _movement(run, address, since, as_json)
    elif rows or by:
        _rows(viewer, address, list(dict.fromkeys(by or ())), as_json)
    else:
        found = tracing.trace(run, address)
        answer(as_json, {"run": run.id, **asdict(found)}, trace_text(found))


def impact(
    target: Annotated[str, typer.Argument(metavar="TARGET", help="table, table.column, a model or a definition.")],
    period: MaybePeriod = None,
    entity: EntityOption = None,
    as_json: AsJson = False,
) -> None:
    """List the cells, checks and editions that a column, a model or a definition reaches."""
    here = project()
    found = reaching.impact(Rules(here, here.entity(entity), period or this_month()), target)
    by_form: dict[str, list[str]] = {}
    for cell in found.cells:
        by_form.setdefault(cell.form, []).append(f"{cell.row}.{cell.column}")
    editions = [
        {"form": e.form, "period": str(e.period), "number": e.number, "run": e.run.id, "cells": list(map(str, cells))}
        for e, cells in found.editions
    ]
    lines = [f"{form}, {len(cells):,} cells: {' '.join(cells)}" for form, cells in by_form.items()]
    lines += [f"{len(found.checks):,} checks: {' '.join(found.checks)}"]
    lines += [f"{edition} ({edition.run.id}): {len(cells):,} cells" for edition, cells in found.editions]
    answer(
        as_json, {"cells": list(map(str, found.cells)), "checks": found.checks, "editions": editions}, "\n".join(lines)
    )


def holds(
    column: Annotated[str, typer.Argument(metavar="COLUMN", help="Such as loan_id, or customer_id.")],
    value: Annotated[str, typer.Argument(metavar="VALUE")],
    entity: EntityOption = None,
    out: Out = None,
    user: MaybeUser = None,
    as_json: AsJson = False,
) -> None:
    """List every cell of every edition that holds one loan, or any rows with that value."""
    here, header = project(), ("form", "period", "edition", "run", "cell", "contribution", "filed")
    found = list(reaching.holding(Reader.named(here, user), here.entity(entity).id, column.strip(), value.strip()))
    if not found:
        raise Refused(f"No edition holds a row whose {column} is {value}.")
    answer(as_json, {"cells": found}, give_table([header, *([line[name] for name in header] for line in found)], out))


def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE…", help="OpenLineage events, or dbt manifests.")],
    user: User,
    as_json: AsJson = False,
) -> None:
    """Take in the lineage of the systems above the delivered files."""
    here = project()
    actor, stored, datasets = acting(user), dict[str, str](), dict[str, Dataset]()
    for path in files:
        with reading(path):
            datasets |= upstream.read_lineage(path)
            stored[f"{len(stored) + 1}/{path.name}"] = hash_of(path)
    journal = upstream.keep(here.store, upstream.Imported(files=stored, datasets=datasets), actor)
    found = {name.removeprefix(upstream.PREFIX): bool(one.columns) for name, one in datasets.items()}
    lines = [printable(f"{name}  {'by column' if by_column else 'by table only'}") for name, by_column in found.items()]
    answer(as_json, {"run": journal.run, "by_column": found}, "\n".join(lines))


def _rows(viewer: Viewer, cell: Cell, by: list[str], as_json: bool) -> None:
    with drilling(viewer.run.project) as drill:
        header, lines = viewer.rows(drill, cell, by)
        if as_json:
            rows = [dict(zip(header, line, strict=True)) for line in lines]
            answer(True, {"run": viewer.run.id, "cell": str(cell), "rows": rows}, "")
        else:
            sys.stdout.writelines(csv_lines(chain([header], lines)))


def _movement(run: Run, cell: Cell, since: str, as_json: bool) -> None:
    rule_of(run, cell)
    previous = run.plan.periods[cell.form].previous()
    earlier = run_for(run, cell.form, previous) if since == "previous" else Run.find(run.project, since)
    if earlier is None:
        raise Refused(f"No run has computed {cell.form} for {previous}.")
    with drilling(run.project) as drill:
        moved = movement_of(drill, run, earlier, cell)
    parts = {part.value: plain(shortest(amount, 2)) for part, amount in moved.parts.items()}
    opening = plain(earlier.figures.exact()[as_numbered_in(earlier, run, cell)])
    closing = plain(run.figures.exact()[cell])
    figures = {"opening": opening, **parts, "closing": closing}
    lines = [f"{name:14}{amount:>28}" for name, amount in figures.items()]
    lines += [printable("  ".join(f"{k}={v}" for k, v in row.items())) for row in (*moved.slices, *moved.rows)]
    data = {"since": earlier.id, "opening": opening, "parts": parts, "closing": closing}
    answer(as_json, data | {"slices": moved.slices, "rows": moved.rows}, "\n".join(lines))
