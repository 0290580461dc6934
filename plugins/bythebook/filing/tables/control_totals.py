"""Holds a delivery's tables to the control totals that came with them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from bythebook.checks.controls import CONTROLS, Control, check_controls, of_no_table, unusable
from bythebook.core.finding import Finding
from bythebook.core.names import folded
from bythebook.engine.engine import Engine
from bythebook.filing.context import IntakeContext
from bythebook.filing.tables.records import IntakeRecords
from bythebook.intake.naming import Naming, is_called
from bythebook.intake.snapshot import Snapshot
from bythebook.rulebook.sources import ROWS

_ROWS = (ROWS, "count", "行数", "笔数", "记录数")


def control_totals(context: IntakeContext, snapshot: Snapshot) -> Iterator[tuple[str, Control]]:
    """Each control with its table. Totals are of the whole file, whatever branches the entity is made of."""
    run = context.run
    tables = {name: table for name, table in snapshot.tables.items() if name != CONTROLS.table}
    namings = {name: Naming(table.contract, run.plan.names) for name, table in tables.items()}
    stated: dict[str, list[tuple[str, Decimal]]] = defaultdict(list)
    blank, strange = [], []
    for called, measure, total in _stated(run, snapshot):
        if called is None or measure is None or total is None:
            blank.append(called or "")
        elif name := next((name for name, naming in namings.items() if naming.is_called(called)), None):
            stated[name].append((ROWS if folded(measure) in _ROWS else namings[name].column(measure) or measure, total))
        else:
            strange.append(called)
    yield from ((CONTROLS.table, control) for control in unusable(blank, strange))
    for name, table in tables.items():
        registration = run.plan.sources.get(name)
        if stated[name] or (registration and registration.controls):
            corrected = table.source(run.files, list(table.contract.columns))
            views = {"delivered": replace(corrected, patch=None), "corrected": corrected}
            with context.querying(views) as engine:
                found = check_controls(table.contract, stated[name], registration, engine, list(views))
                yield from ((name, control) for control in found)


def unknown_controls(context: IntakeContext, snapshot: Snapshot) -> Iterator[Finding]:
    """Control totals under a mistyped name would check nothing."""
    if snapshot.delivery is None:
        return
    run, known = context.run, (*snapshot.tables, *snapshot.delivery.spare)
    named = sorted({called for called, _, _ in _stated(run, snapshot) if called})
    if unknown := [name for name in named if not any(is_called(table, name, run.plan.names) for table in known)]:
        yield of_no_table(snapshot.tables[CONTROLS.table].file, unknown)


def _stated(run: IntakeRecords, snapshot: Snapshot) -> list[tuple[str | None, str | None, Decimal | None]]:
    """The lines of the control file: a table, a measure and its total."""
    if CONTROLS.table not in snapshot.tables:
        return []
    source = snapshot.tables[CONTROLS.table].source(run.files, list(CONTROLS.columns))
    with run.files.scratch() as scratch:
        return Engine(scratch, run.request.period, {"stated": source}).rows("select * from stated order by all")
