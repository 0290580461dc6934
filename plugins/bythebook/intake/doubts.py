"""What is wrong with a table once it is read and corrected: damaged values, lapsed corrections, a doubtful end."""

from collections.abc import Iterator, Mapping

from bythebook.core.finding import MAX_ROWS, Finding, Severity
from bythebook.core.messages import tr
from bythebook.core.period import Period
from bythebook.core.record import Text
from bythebook.engine.engine import ROW, Engine
from bythebook.intake.columns import DAMAGED
from bythebook.intake.overlay import Corrections, Fate
from bythebook.intake.snapshot import SnapshotTable
from bythebook.intake.unread import unread_parts
from bythebook.intake.values import DAMAGES, Damaged
from bythebook.store.files import Files

_DAMAGES = f"""
select damage."column", damage.rule, count(*), min(({ROW}, damage.value), {MAX_ROWS})
from (select {ROW}, unnest({DAMAGED}) as damage from damaged)
group by all
order by all
"""


def doubts(table: SnapshotTable, corrections: Mapping[str, Corrections], period: Period, files: Files) -> list[Finding]:
    findings = list(_lapses(table, corrections))
    if table.damaged_rows:
        with files.scratch() as scratch:
            engine = Engine(scratch, period, {"damaged": table.source(files, [ROW, DAMAGED])})
            findings += [_damage(table, *found) for found in engine.rows(_DAMAGES)]
    if table.open_end:
        findings.append(_open_end(table))
    return [*findings, *unread_parts(table.file, table.unread)] if table.unread else findings


def _damage(table: SnapshotTable, column: str, rule: str, count: int, first: list[tuple[int, str]]) -> Finding:
    damage, header, (row, value) = DAMAGES[rule], table.headers[column], first[0]
    return Finding(
        rule=rule,
        place=f"{table.file}, {header}",
        message=Text(
            zh=f"{table.file} 第 {row} 行 {header} 列：“{value}”{damage.what.zh}",
            en=f"{table.file}, row {row}, column {header}: {Damaged(damage, value)}",
        ),
        next_step=damage.next_step,
        rows=tuple({"row": str(row), "value": value} for row, value in first),
        count=count,
    )


def _lapses(table: SnapshotTable, corrections: Mapping[str, Corrections]) -> Iterator[Finding]:
    name = table.contract.table
    for fate, (severity, message, next_step) in _LAPSES.items():
        lines = [
            {"proposal": id_, **correction.line(), "now": table.instead.get(id_, {}).get(index, "")}
            for id_, fates in table.fates.items()
            for index, (correction, own) in enumerate(zip(corrections[id_].to(name), fates, strict=True))
            if own is fate
        ]
        if lines:
            yield Finding(
                severity=severity,
                rule=f"correction-{fate}",
                place=name,
                message=message,
                next_step=next_step,
                rows=tuple(lines[:MAX_ROWS]),
                count=len(lines),
            )


_LAPSES = {
    Fate.LAPSED: (
        Severity.QUERY,
        tr("the source no longer has the old values, so these corrections have lapsed and were not applied"),
        tr("If the new values are wrong too, correct them afresh. Otherwise explain."),
    ),
    Fate.FIXED: (
        Severity.NOTE,
        tr("the source has been fixed, so these corrections have lapsed"),
        tr("Nothing."),
    ),
}


def _open_end(table: SnapshotTable) -> Finding:
    """A number cut short is still a number. Many a whole file ends so too, so this is only a query."""
    return Finding(
        severity=Severity.QUERY,
        rule="open-end",
        place=table.file,
        message=tr(
            "{file} has no line end after its last {open_end}, which may be cut off",
            file=table.file,
            open_end=table.open_end,
        ),
        next_step=tr("Compare the last value with its source, and explain."),
    )
