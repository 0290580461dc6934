"""Checks a delivery's control totals: those in its own file of them, and those inside or beside each table's files."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

from bythebook.checks.controls import CONTROLS, Control, Stated, check_controls, of_no_table, unusable
from bythebook.core import Finding, folded, plain
from bythebook.filing.context import IntakeContext
from bythebook.intake.naming import TableNames, is_called
from bythebook.intake.snapshot import Snapshot, SnapshotTable
from bythebook.intake.totals.statements import StatedFigure, StatedTotals
from bythebook.intake.totals.verdicts import TotalsChecked, check_totals
from bythebook.intake.totals.words import WORDS
from bythebook.rulebook.sources import ROWS


class ControlLine(NamedTuple):
    table: str | None
    measure: str | None
    total: Decimal | None


def check_control_totals(context: IntakeContext, snapshot: Snapshot) -> Iterator[tuple[str, TotalsChecked]]:
    """The verdicts by table. Totals are of the whole file, whatever branches the entity is made of."""
    run = context.run
    tables = {name: table for name, table in snapshot.own.items() if name != CONTROLS.table}
    namings = {name: TableNames(table.contract, run.plan.names) for name, table in tables.items()}
    stated: dict[str, list[tuple[str, Decimal]]] = defaultdict(list)
    blank, unknown = [], []
    for called, measure, total in (lines := _lines(context, snapshot)):
        if called is None or measure is None or total is None:
            blank.append(called or "")
        elif name := next((name for name, naming in namings.items() if naming.is_called(called)), None):
            stated[name].append((_measure(measure, namings[name]), total))
        elif not _part_called(called, snapshot):
            unknown.append(called)
    for name, table in snapshot.own.items():
        checked = _of_its_own_files(context, table, [*_of_parts(context, table, lines)])
        listed = _listed(context, table, stated[name], checked.given) if name in tables else ()
        for control in listed:
            checked.add(*control)
        yield name, checked
    of_lines = TotalsChecked()
    for control in unusable(blank, unknown):
        of_lines.add(*control)
    yield CONTROLS.table, of_lines


def unknown_controls(context: IntakeContext, snapshot: Snapshot) -> Iterator[Finding]:
    """Control totals under a mistyped name would check nothing."""
    if snapshot.delivery is None:
        return
    run, known = context.run, (*snapshot.own, *snapshot.delivery.spare)
    named = sorted(
        {line.table for line in _lines(context, snapshot) if line.table and not _part_called(line.table, snapshot)}
    )
    if unknown := [name for name in named if not any(is_called(table, name, run.plan.names) for table in known)]:
        yield of_no_table(snapshot.tables[CONTROLS.table].file, unknown)


def _measure(said: str, naming: TableNames) -> str:
    return ROWS if folded(said) in WORDS.row_counts else naming.column(said) or said


def _part_called(name: str, snapshot: Snapshot) -> str | None:
    """The part of that name, by its path."""
    parts = (part.name for table in snapshot.own.values() if len(table.parts) > 1 for part in table.parts)
    return next((part for part in parts if folded(part) == folded(name)), None)


def _of_parts(context: IntakeContext, table: SnapshotTable, lines: Sequence[ControlLine]) -> Iterator[StatedTotals]:
    """The lines of the file of control totals that name one of the table's parts."""
    ends = zip(table.parts, accumulate(part.rows for part in table.parts), strict=True)
    spans = {folded(part.name): (end - part.rows, end) for part, end in ends if len(table.parts) > 1}
    naming = TableNames(table.contract, context.run.plan.names)
    for called, said, total in lines:
        if called and said and total is not None and (span := spans.get(folded(called))):
            name = _measure(said, naming)
            figure = StatedFigure(said=plain(total), measure=name, readings={name: total})
            yield StatedTotals(file=called, row=0, figures=(figure,), spans=(span,), is_flag=True)


def _of_its_own_files(context: IntakeContext, table: SnapshotTable, of_parts: list[StatedTotals]) -> TotalsChecked:
    if not (lines := (*table.totals, *table.flags, *of_parts)):
        return TotalsChecked()
    run = context.run
    return check_totals(table.contract, table.source(run.files, ()), table.rows, lines, run.request.period.end)


def _listed(context: IntakeContext, table: SnapshotTable, stated: Stated, given: Collection[str]) -> list[Control]:
    """Checks the table's lines in the file of control totals. Its own files have `given` some measures already."""
    registration = context.run.plan.sources.get(table.contract.table)
    if not stated and not (registration and registration.controls):
        return []
    corrected = table.source(context.run.files, list(table.contract.columns))
    views = {"delivered": replace(corrected, patch=None), "corrected": corrected}
    with context.reading(views) as engine:
        return list(check_controls(table.contract, stated, registration, engine, list(views), given))


def _lines(context: IntakeContext, snapshot: Snapshot) -> list[ControlLine]:
    if CONTROLS.table not in snapshot.tables:
        return []
    source = snapshot.tables[CONTROLS.table].source(context.run.files, list(CONTROLS.columns))
    with context.session(locally=True) as session:
        return [ControlLine(*row) for row in session.rows(f"select * from {session.view_of(source)} order by all")]
