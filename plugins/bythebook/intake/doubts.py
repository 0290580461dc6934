"""What is wrong with a table once it is read and corrected: damaged values, lapsed corrections, a doubtful end."""

from collections.abc import Iterator, Mapping

from bythebook.core.finding import MAX_ROWS, Finding, Severity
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
        Text(
            zh="源数据已不是更正时的原值，这些更正失效，未被采用",
            en="the source no longer has the old values, so these corrections have lapsed and were not applied",
        ),
        Text(
            zh="若新值仍有误，重新提出更正；否则说明原因。",
            en="If the new values are wrong too, correct them afresh. Otherwise explain.",
        ),
    ),
    Fate.FIXED: (
        Severity.NOTE,
        Text(zh="源系统已改正，这些更正不再需要", en="the source has been fixed, so these corrections have lapsed"),
        Text(zh="无需处理。", en="Nothing."),
    ),
}


def _open_end(table: SnapshotTable) -> Finding:
    """A number cut short is still a number. Many a whole file ends so too, so this is only a query."""
    return Finding(
        severity=Severity.QUERY,
        rule="open-end",
        place=table.file,
        message=Text(
            zh=f"{table.file} 末尾没有换行，最后一个 {table.open_end} 可能被截断",
            en=f"{table.file} has no line end after its last {table.open_end}, which may be cut off",
        ),
        next_step=Text(
            zh="对照来源核对最后一个数值，再说明。", en="Compare the last value with its source, and explain."
        ),
    )
