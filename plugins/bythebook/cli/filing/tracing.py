"""Commands that follow figures to their sources, and sources to their figures."""

import sys
from dataclasses import asdict
from itertools import chain, takewhile
from pathlib import Path
from typing import Annotated

import typer

from bythebook.app.actors import Actor
from bythebook.app.filing import tracing
from bythebook.app.showing import csv_lines, printable
from bythebook.cli.common import (
    EntityOption,
    MaybePeriod,
    MaybeUser,
    Out,
    RunId,
    User,
    actor,
    answer,
    give_table,
    note,
    this_month,
    wants_json,
)
from bythebook.cli.ending import is_heard
from bythebook.core import Cell


def trace(
    run_id: RunId,
    cell: Annotated[str, typer.Argument(metavar="CELL", help="Such as 'G01[62.C]'.")],
    rows: Annotated[bool, typer.Option("--rows", help="CSV of its source rows, which add up to it.")] = False,
    by: Annotated[list[str] | None, typer.Option("--by", metavar="COLUMN", help="Group the rows.")] = None,
    since: Annotated[str | None, typer.Option("--since", metavar="RUN|previous", help="Split its movement.")] = None,
    key: Annotated[str | None, typer.Option("--key", help="Show this row in full, at each date.")] = None,
    user: MaybeUser = None,
) -> None:
    """Show a cell's chain from its provision to its source files; or its rows, or one of them; or its movement."""
    if sum(map(bool, (rows or by, since, key))) > 1:
        raise typer.BadParameter("give only one of --rows or --by, --since and --key")
    reader, address = actor(user), Cell.parse(cell)
    if tracing.is_trial(reader, run_id, address):
        note(f"Trial figures of {run_id}, which is stopped. They must not be filed.")
    if since:
        _tell_split(tracing.split(reader, run_id, address, since))
    elif key:
        _tell_row(tracing.source_rows(reader, run_id, address, key.strip()))
    elif rows or by:
        _tell_rows(reader, run_id, address, list(dict.fromkeys(by or ())))
    else:
        answer(*tracing.chain(reader, run_id, address))


def impact(
    target: Annotated[
        str, typer.Argument(metavar="TARGET", help="table, table.column, a model, definition or parameter.")
    ],
    period: MaybePeriod = None,
    entity: EntityOption = None,
) -> None:
    """List the cells, checks and editions that a column, a model or a definition reaches."""
    found = tracing.impact(actor(), target, period or this_month(), entity)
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
    answer({"cells": list(map(str, found.cells)), "checks": found.checks, "editions": editions}, "\n".join(lines))


def holds(
    column: Annotated[str, typer.Argument(metavar="COLUMN", help="Such as loan_id, or customer_id.")],
    value: Annotated[str, typer.Argument(metavar="VALUE")],
    entity: EntityOption = None,
    out: Out = None,
    user: MaybeUser = None,
) -> None:
    """List every cell of every edition that holds one loan, or any rows with that value."""
    found = tracing.holdings(actor(user), column.strip(), value.strip(), entity)
    answer({"cells": found.lines}, give_table(found.rows, out))


def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE…", help="OpenLineage events, or dbt manifests.")],
    user: User,
) -> None:
    """Take in the lineage of the systems above the delivered files."""
    engineer = actor(user)
    id_, found = tracing.import_lineage(engineer, files)
    feeds = tracing.feeds(engineer)
    lines = [printable(f"{name}  {'by column' if by_column else 'by table only'}") for name, by_column in found.items()]
    for table, (dataset, is_imported) in feeds.items():
        joint = f"is joined to {dataset}" if is_imported else f"is not joined: no import tells of {dataset}"
        lines.append(printable(f"{table} {joint}"))
    joined = {table: dataset if is_imported else None for table, (dataset, is_imported) in feeds.items()}
    answer({"run": id_, "by_column": found, "joined": joined}, "\n".join(lines))


def _tell_rows(reader: Actor, run: str, cell: Cell, by: list[str]) -> None:
    with tracing.rows(reader, run, cell, by) as (header, lines):
        if wants_json():
            rows = [dict(zip(header, line, strict=True)) for line in lines]
            answer({"run": run, "cell": str(cell), "rows": rows}, "")
        else:
            sys.stdout.writelines(takewhile(lambda _: is_heard(), csv_lines(chain([header], lines))))


def _tell_row(rows: list[tracing.SourceRow]) -> None:
    blocks = []
    for group in tracing.side_by_side(rows):
        names = dict.fromkeys(name for row in group for name in row.values)
        table = [[group[-1].table, *(row.period for row in group)]]
        table += [[f"  {name}", *(row.values.get(name, "") for row in group)] for name in names]
        if any(row.delivered for row in group):
            table.append(["  (delivered in)", *(row.delivered for row in group)])
        widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]
        blocks.append("\n".join(printable("".join(map(str.ljust, line, widths)).rstrip()) for line in table))
    answer({"rows": list(map(asdict, rows))}, "\n\n".join(blocks))


def _tell_split(split: tracing.CellMovement) -> None:
    figures = {"opening": split.opening, **split.parts, "closing": split.closing}
    lines = [f"{name:14}{amount:>28}" for name, amount in figures.items()]
    lines += [printable("  ".join(f"{k}={v}" for k, v in row.items())) for row in (*split.slices, *split.rows)]
    answer(asdict(split), "\n".join(lines))
