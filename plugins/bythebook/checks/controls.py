"""Control totals: what a table's owner says that it holds, against what it does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from bythebook.core.amount import shortest
from bythebook.core.finding import Finding, Severity
from bythebook.core.messages import tr
from bythebook.core.record import Text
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


@dataclass(frozen=True)
class Control:
    id: str
    finding: Finding | None


def check_controls(
    table: Table, stated: Stated, registration: Registration | None, engine: Engine, views: Sequence[str]
) -> Iterator[Control]:
    """`views` are the table as delivered and as corrected. The owner may have counted either, but not a mixture."""
    summable = [ROWS, *(name for name, column in table.columns.items() if column.type in DECIMALS)]
    given = [measure for measure, _ in stated]
    for measure in dict.fromkeys((*(registration.controls if registration else ()), *given)):
        if measure not in summable:
            yield _broken(table, measure, tr("is no column that can be summed"))
        elif measure not in given:
            yield _broken(table, measure, tr("is registered, but not in controls"))
    stated = [(measure, total) for measure, total in stated if measure in summable]
    if not stated:
        return
    sums = ", ".join("count(*)" if name == ROWS else f"coalesce(sum({identifier(name)}), 0)" for name, _ in stated)
    found = [engine.rows(f"select {sums} from {identifier(view)}")[0] for view in views]
    totals = tuple(total for _, total in stated)
    for (measure, total), actual in zip(stated, totals if totals in found else found[-1], strict=True):
        yield _compared(table, measure, total, actual, registration)


def unusable(blank: Sequence[str], strange: Sequence[str]) -> Iterator[Control]:
    """Lines of the controls file, by the table that they name: with a blank, or of a table that the run lacks."""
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
    listed = ", ".join(names)
    return Finding(
        severity=Severity.QUERY,
        rule="unread-controls",
        place=file,
        message=tr(
            "{file} has totals for {listed}, which is the name of no table, so they were not checked",
            file=file,
            listed=listed,
        ),
        next_step=tr("Correct the name and run again, or explain."),
    )


def _compared(
    table: Table, measure: str, total: Decimal, actual: Decimal, registration: Registration | None
) -> Control:
    if actual == total:
        return Control(f"{table.table}.control.{measure}", None)
    places = 0 if measure == ROWS else 2
    figures = {
        "expected": Fraction(total),
        "actual": Fraction(actual),
        "difference": Fraction(actual) - Fraction(total),
    }
    owner = f" ({registration.owner})" if registration else ""
    says = tr("is not what the table's owner{owner} stated", owner=owner)
    return _broken(table, measure, says, {name: shortest(value, places) for name, value in figures.items()})


def _broken(table: Table, measure: str, says: Text, figures: Mapping[str, Decimal] | None = None) -> Control:
    id_ = f"{table.table}.control.{measure}"
    finding = Finding.model_validate(
        {
            "rule": id_,
            "place": table.table,
            "message": tr("the control total {measure} {says}", measure=measure, says=says),
            "next_step": tr("The file may be incomplete. Have its owner deliver it again, with its control totals."),
            **(figures or {}),
        }
    )
    return Control(id_, finding)
