"""What is wrong with a delivery once it is read: damaged values, lapsed corrections, and what was left unread."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath

from bythebook.core import MAX_ROWS, Finding, Period, Severity, folded, tr
from bythebook.engine.engine import ROW, Engine
from bythebook.intake.columns import DAMAGED
from bythebook.intake.damage import DAMAGES, Damaged
from bythebook.intake.files.listing import NAMED, some
from bythebook.intake.overlay import Corrections, Fate
from bythebook.intake.parts.rows import Part, located, row_name
from bythebook.intake.snapshot import SnapshotTable
from bythebook.intake.table import UnreadParts
from bythebook.intake.totals.flag_files import is_like_a_flag, undated
from bythebook.rulebook.project import Names
from bythebook.rulebook.sources import SOURCES
from bythebook.store.files import Files

_query = partial(Finding, severity=Severity.QUERY)
_DAMAGES = f"""
select damage."column", damage.rule, count(*), min(({ROW}, damage.value), {MAX_ROWS})
from (select {ROW}, unnest({DAMAGED}) as damage from damaged)
group by all
order by all
"""


def unread_files(files: Sequence[str], tables: Iterable[str], names: Names) -> Iterator[Finding]:
    """A file that is named like a table has a query of its own, so that explaining a README does not pass it too."""
    if flags := [file for file in files if is_like_a_flag(file)]:
        files = [file for file in files if not is_like_a_flag(file)]
        yield _undeclared_flags(flags)
    called = {folded(name): table for table in tables for name in (table, *names.files.get(table, ()))}
    longest_first = sorted(called, key=len, reverse=True)
    alike = {
        file: called[name]
        for file in files
        if (name := next((name for name in longest_first if name in folded(PurePosixPath(file).name)), None))
    }
    apart = dict(list(alike.items())[:NAMED])
    for file, table in apart.items():
        message = tr("{file} was not read, and it is named like the table {table}", file=file, table=table)
        next_step = tr(
            "If it has rows of the period, number it as a part of {table}, or put them in its file, and run again. "
            "Otherwise move it away, or explain.",
            table=table,
        )
        yield _query(rule="unread-file", place=file, message=message, next_step=next_step)
    if rest := [file for file in files if file not in apart]:
        yield _query(
            rule="unread-file",
            place="delivery",
            message=tr("these files were not read: {some}", some=some(rest)),
            next_step=tr(
                "If any has rows of the period, put them in their table's file and run again. Otherwise move them "
                "away, or explain."
            ),
            rows=tuple({"file": file} for file in rest[:MAX_ROWS]),
            count=len(rest),
        )


def _undeclared_flags(flags: Sequence[str]) -> Finding:
    return _query(
        rule="unread-file",
        place=flags[0],
        message=tr("{files} looks like a flag, but was not read, so its totals were not checked", files=some(flags)),
        next_step=tr(
            "Declare it for its table in {sources}, as `flag: {suffix}` if it is named after the table's file, or else "
            "as `flag: {name}`. Otherwise move it away, or explain.",
            sources=SOURCES,
            suffix=PurePosixPath(flags[0]).suffix,
            name=undated(PurePosixPath(flags[0]).name),
        ),
        rows=tuple({"file": file} for file in flags[:MAX_ROWS]),
        count=len(flags),
    )


def unread_parts(file: str, unread: UnreadParts, parts: Sequence[Part] = ()) -> Iterator[Finding]:
    if sheets := ", ".join(unread.sheets):
        message = tr("{file}: the sheet {sheets} was not read", file=file, sheets=sheets)
        next_step = tr(
            "One sheet of a file is read. Look at the others, which may be hidden. If they have rows of the "
            "table, join them and run again. Otherwise delete them, or explain."
        )
        yield _query(rule="unread-sheet", place=file, message=message, next_step=next_step)
    if unread.rows:
        rows = some([row_name(row, parts) for row in unread.rows[:NAMED]]) + (" …" if unread.count > NAMED else "")
        yield _query(
            rule="unread-rows",
            place=file,
            message=tr(
                "{file}: row {rows} holds something that was not read, above the header or outside the table's columns",
                file=file,
                rows=rows,
            ),
            next_step=tr("If it is data, move it under its header and run again. Otherwise delete it, or explain."),
            rows=tuple({"row": row_name(row, parts)} for row in unread.rows),
            count=unread.count,
        )


def doubts(table: SnapshotTable, corrections: Mapping[str, Corrections], period: Period, files: Files) -> list[Finding]:
    findings = [*_lapses(table, corrections), *table.queries]
    if table.damaged_rows:
        with files.scratch() as scratch:
            engine = Engine(scratch, period, {"damaged": table.source(files, [ROW, DAMAGED])})
            findings += [_damage(table, *found) for found in engine.rows(_DAMAGES)]
    if table.open_end:
        findings.append(_open_end(table))
    return [*findings, *unread_parts(table.file, table.unread, table.parts)] if table.unread else findings


def _damage(table: SnapshotTable, column: str, rule: str, count: int, first: list[tuple[int, str]]) -> Finding:
    damage, header, (number, value) = DAMAGES[rule], table.headers[column], first[0]
    (part, row), said = located(number, table.parts), Damaged(damage, value)
    file = part.name if part else table.parts[0].name if table.parts else table.file
    return Finding(
        rule=rule,
        place=f"{table.file}, {header}",
        message=tr("{file}, row {row}, column {header}: {damage}", file=file, row=row, header=header, damage=said),
        next_step=damage.next_step,
        rows=tuple({"row": table.row_name(row), "value": value} for row, value in first),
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
    file, column = some([part.name for part in table.parts if part.open_end]) or table.file, table.open_end
    return Finding(
        severity=Severity.QUERY,
        rule="open-end",
        place=table.file,
        message=tr("{file} has no line end after its last {column}, which may be cut off", file=file, column=column),
        next_step=tr("Compare the last value with its source, and explain."),
    )
