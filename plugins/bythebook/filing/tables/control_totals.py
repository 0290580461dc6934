"""Checks a delivery's control totals: those in its own file of them, and those inside or beside each table's files."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from bythebook.checks.controls import CONTROLS, Control, Stated, check_controls, of_no_table, unusable
from bythebook.core import Finding, folded
from bythebook.filing.context import IntakeContext
from bythebook.intake.naming import TableNames, is_called
from bythebook.intake.snapshot import Snapshot, SnapshotTable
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
    for called, measure, total in _lines(context, snapshot):
        if called is None or measure is None or total is None:
            blank.append(called or "")
        elif name := next((name for name, naming in namings.items() if naming.is_called(called)), None):
            stated[name].append((_measure(measure, namings[name]), total))
        else:
            unknown.append(called)
    for name, table in snapshot.own.items():
        checked = _of_its_own_files(context, table)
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
    named = sorted({line.table for line in _lines(context, snapshot) if line.table})
    if unknown := [name for name in named if not any(is_called(table, name, run.plan.names) for table in known)]:
        yield of_no_table(snapshot.tables[CONTROLS.table].file, unknown)


def _measure(said: str, naming: TableNames) -> str:
    return ROWS if folded(said) in WORDS.row_counts else naming.column(said) or said


def _of_its_own_files(context: IntakeContext, table: SnapshotTable) -> TotalsChecked:
    if not (lines := (*table.totals, *table.flags)):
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
