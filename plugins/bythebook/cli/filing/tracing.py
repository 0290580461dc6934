"""Commands that follow figures to their sources, and sources to their figures."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from fractions import Fraction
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
from bythebook.core import Cell, Refused, exactly, grouped, half_up, plain


def trace(
    run_id: RunId,
    cell: Annotated[str, typer.Argument(metavar="CELL", help="Such as 'G01[62.C]', or an indicator's id.")],
    rows: Annotated[bool, typer.Option("--rows", help="CSV of its source rows, which add up to it.")] = False,
    by: Annotated[
        list[str] | None, typer.Option("--by", metavar="COLUMN", help="Group the rows, or slice the movement.")
    ] = None,
    since: Annotated[str | None, typer.Option("--since", metavar="RUN|previous", help="Split its movement.")] = None,
    where: Annotated[
        list[str] | None, typer.Option("--where", metavar="COLUMN=VALUE", help="Keep to one slice of the movement.")
    ] = None,
    key: Annotated[str | None, typer.Option("--key", help="Show this row in full, at each date.")] = None,
    user: MaybeUser = None,
) -> None:
    """Show a cell's chain from its provision to its source files; or its rows, or one of them; or its movement."""
    if key is not None and (rows or by or where):
        raise typer.BadParameter("--key shows one row, so it cannot go with --rows, --by or --where")
    if rows and since is not None:
        raise typer.BadParameter("--rows lists the rows of one run, so it cannot go with --since")
    if where and since is None:
        raise typer.BadParameter("--where keeps to one slice of a movement, so it needs --since")
    reader, target, slicing = actor(user), tracing.target_of(cell), tracing.Slicing.typed(by or (), where or ())
    if tracing.is_trial(reader, run_id, target):
        note(f"Trial figures of {run_id}, which is stopped. They must not be filed.")
    if key is not None:
        _tell_row(tracing.source_rows(reader, run_id, target, key.strip(), since).rows)
    elif since is not None:
        _tell_movement(reader, run_id, target, since, slicing)
    elif rows or by:
        _tell_rows(reader, run_id, target, slicing.by)
    elif isinstance(target, Cell):
        answer(*tracing.chain(reader, run_id, target))
    else:
        raise typer.BadParameter("an indicator has no chain of its own. Give --rows, --by, --since or --key")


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


def _tell_rows(reader: Actor, run: str, target: tracing.Target, by: Sequence[str]) -> None:
    figure = tracing.figure(reader, run, target)
    totals = [
        {"side": one.side, "adds_to": str(one.expression), "name": one.name.en, "total": _exact(one.amount(figure.run))}
        for one in figure.sums
        if one.caption.kind.is_number
    ]
    with tracing.rows(reader, run, target, by) as (header, lines):
        if wants_json():
            rows = [dict(zip(header, line, strict=True)) for line in lines]
            answer({"run": run, "cell": str(target), "rows": rows, "totals": totals}, "")
            return
        sys.stdout.writelines(takewhile(lambda _: is_heard(), csv_lines(chain([header], lines))))
    for one in () if figure.is_sum else totals:
        note(printable("{side} {adds_to} ({name}) adds up to {total}".format(**one).strip()))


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


def _tell_movement(reader: Actor, run: str, target: tracing.Target, since: str, slicing: tracing.Slicing) -> None:
    """A whole sum's movement has its kinds too, where its weights are the same in both runs."""
    parts: Mapping[str, str] = {}
    if isinstance(target, Cell) and not slicing.where and not tracing.figure(reader, run, target).is_ratio:
        if not slicing.by:
            _tell_split(tracing.split(reader, run, target, since))
            return
        with suppress(Refused):
            parts = tracing.split(reader, run, target, since).parts if wants_json() else {}
    _tell_slices(tracing.movement(reader, run, target, since, slicing), parts)


def _tell_split(split: tracing.CellMovement) -> None:
    figures = {"opening": split.opening, **split.parts, "closing": split.closing}
    lines = [f"{name:14}{amount:>28}" for name, amount in figures.items()]
    lines += [printable("  ".join(f"{k}={v}" for k, v in row.items())) for row in (*split.slices, *split.rows)]
    answer(asdict(split), "\n".join(lines))


def _tell_slices(moved: tracing.SlicedFigure, parts: Mapping[str, str]) -> None:
    (then, now), found, by = moved.figures, moved.breakdown, moved.slicing.by
    names = [f"{side.side}_{when}".lstrip("_") for side in now.sides for when in ("opening", "closing")]

    def exact(share: tracing.Share, keys: Sequence[str], last: str) -> dict[str, str]:
        figures = map(_exact, (*share.amounts, found.effect(share)))
        return dict(zip((*keys, *names, last), (*share.key, *figures), strict=True))

    def shown(share: tracing.Share, label: str) -> list[str]:
        effect = now.share(found.effect(share), in_base_unit=True)
        return [label, *(grouped(half_up(amount, 2)) for amount in share.amounts), f"{effect:+,f}"]

    data = {
        "since": then.run.id,
        "opening": plain(then.exact),
        "parts": parts,
        "closing": plain(now.exact),
        "total": exact(found.total, (), "difference"),
        "slices": [exact(share, by, "difference") for share in found.slices],
        "rows": [exact(share, ("table", "key"), "amount") for share in found.rows],
    }
    table = [[" ".join(by), *names, "difference"], *(shown(one, " ".join(one.key)) for one in found.slices)]
    table += [shown(found.total, "total"), [""] * len(table[0]), ["rows that moved it most", *table[0][1:]]]
    table += [shown(one, " ".join(one.key).strip()) for one in found.rows]
    first, *widths = (max(map(len, column)) + 2 for column in zip(*table, strict=True))
    lines = [f"{one.period}  {one.run.id}  {one.written(one.exact).en}" for one in moved.figures]
    lines += [(label.ljust(first) + "".join(map(str.rjust, rest, widths))).rstrip() for label, *rest in table]
    answer(data, "\n".join(map(printable, lines)))


def _exact(amount: Fraction) -> str:
    return plain(exactly(amount, 2))
