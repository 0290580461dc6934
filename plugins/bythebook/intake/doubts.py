"""What is wrong with a table once it is read and corrected: damaged values, lapsed corrections, a doubtful end."""

from collections.abc import Iterator, Mapping

from bythebook.core.finding import MAX_ROWS, Finding, Severity
from bythebook.core.messages import tr
from bythebook.core.period import Period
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
    damage, file, header, (row, value) = DAMAGES[rule], table.file, table.headers[column], first[0]
    said = Damaged(damage, value)
    return Finding(
        rule=rule,
        place=f"{file}, {header}",
        message=tr("{file}, row {row}, column {header}: {damage}", file=file, row=row, header=header, damage=said),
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
    Fate.FIXED: (Severity.NOTE, tr("the source has been fixed, so these corrections have lapsed"), tr("Nothing.")),
}


def _open_end(table: SnapshotTable) -> Finding:
    """A number cut short is still a number. Many a whole file ends so too, so this is only a query."""
    file, column = table.file, table.open_end
    return Finding(
        severity=Severity.QUERY,
        rule="open-end",
        place=file,
        message=tr("{file} has no line end after its last {column}, which may be cut off", file=file, column=column),
        next_step=tr("Compare the last value with its source, and explain."),
    )
