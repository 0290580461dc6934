"""Control totals: what a table's owner says that it holds, against what it does."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from bythebook.core import Finding, Severity, Text, shortest, tr
from bythebook.engine.engine import Engine, identifier
from bythebook.rulebook.sources import ROWS, Registration
from bythebook.rulebook.tables import DECIMALS, Column, ColumnType, Table

CONTROLS = Table(
    table="controls",
    title=tr("Control totals"),
    citation="rulebook/sources.yaml",
    key=("table", "measure"),
    columns={
        "table": Column(type=ColumnType.TEXT),
        "measure": Column(type=ColumnType.TEXT),
        "total": Column(type=ColumnType.MONEY),
    },
)

Stated = Sequence[tuple[str, Decimal]]
"""Each total by its measure: `rows`, or a column."""


class Control(NamedTuple):
    id: str
    finding: Finding | None


def check_controls(
    table: Table,
    stated: Stated,
    registration: Registration | None,
    engine: Engine,
    views: Sequence[str],
    elsewhere: Collection[str] = (),
) -> Iterator[Control]:
    """`views` are the table as delivered and as corrected. The owner may have counted either, but not a mixture.

    The measures that are stated `elsewhere`, in the table's own files or its flag, need not be among these.
    """
    summable = [ROWS, *(name for name, column in table.columns.items() if column.type in DECIMALS)]
    given = [measure for measure, _ in stated]
    for measure in dict.fromkeys((*(registration.controls if registration else ()), *given)):
        if measure not in summable:
            yield _broken(table, measure, tr("is no column that can be summed"))
        elif measure not in given and measure not in elsewhere:
            yield _broken(table, measure, tr("is registered, but is not in controls, in a total row or in a flag"))
    stated = [(measure, total) for measure, total in stated if measure in summable]
    if not stated:
        return
    sums = ", ".join("count(*)" if name == ROWS else f"coalesce(sum({identifier(name)}), 0)" for name, _ in stated)
    found = [engine.rows(f"select {sums} from {identifier(view)}")[0] for view in views]
    totals = tuple(total for _, total in stated)
    for (measure, total), actual in zip(stated, totals if totals in found else found[-1], strict=True):
        if actual == total:
            yield Control(f"{table.table}.control.{measure}", None)
            continue
        owner, places = (
            f" ({registration.owner})" if registration and registration.owner else "",
            0 if measure == ROWS else 2,
        )
        says = tr("is not what the table's owner{owner} stated", owner=owner)
        if registration and registration.units and measure != ROWS:
            says = tr(
                "{says}. A total in controls is in the base unit, whatever unit the table is delivered in", says=says
            )
        figures = {"expected": total, "actual": actual, "difference": Fraction(actual) - Fraction(total)}
        yield _broken(table, measure, says, **{name: shortest(value, places) for name, value in figures.items()})


def unusable(blank: Sequence[str], strange: Sequence[str]) -> Iterator[Control]:
    """Reports the lines of the controls file that have a blank, or that name a table which the run lacks."""
    if blank:
        yield _broken(CONTROLS, "line", tr("lacks its table, measure or total"))
    if names := ", ".join(dict.fromkeys(strange)):
        finding = Finding(
            severity=Severity.NOTE,
            rule="controls.unread",
            place=CONTROLS.table,
            message=tr("this run reads no table {names}, so those control totals were not checked", names=names),
            next_step=tr("If a name is mistyped, correct it."),
        )
        yield Control(finding.rule, finding)


def of_no_table(file: str, names: Sequence[str]) -> Finding:
    return Finding(
        severity=Severity.QUERY,
        rule="unread-controls",
        place=file,
        message=tr(
            "{file} has totals for {listed}, which is the name of no table, so they were not checked",
            file=file,
            listed=", ".join(names),
        ),
        next_step=tr("Correct the name and run again, or explain."),
    )


def _broken(table: Table, measure: str, says: Text, **figures: Any) -> Control:
    id_ = f"{table.table}.control.{measure}"
    message = tr("the control total {measure} {says}", measure=measure, says=says)
    next_step = tr("The file may be incomplete. Have its owner deliver it again, with its control totals.")
    return Control(id_, Finding(rule=id_, place=table.table, message=message, next_step=next_step, **figures))
