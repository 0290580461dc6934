"""The queries that name what a delivery holds and a run did not read: files, sheets and rows."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath

from bythebook.core.finding import MAX_ROWS, Finding, Severity
from bythebook.core.messages import tr
from bythebook.core.names import folded
from bythebook.intake.files.listing import NAMED, some
from bythebook.intake.table import Unread
from bythebook.rulebook.project import Names

_query = partial(Finding, severity=Severity.QUERY)


def unread_files(files: Sequence[str], tables: Iterable[str], names: Names) -> Iterator[Finding]:
    """A file that is named like a table has a query of its own, so that explaining a README does not pass it too."""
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
            "A table is one file. If this has rows of the period, put them in the file of {table} and run again. "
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


def unread_parts(file: str, unread: Unread) -> Iterator[Finding]:
    if sheets := ", ".join(unread.sheets):
        message = tr("{file}: the sheet {sheets} was not read", file=file, sheets=sheets)
        next_step = tr(
            "One sheet of a file is read. Look at the others, which may be hidden. If they have rows of the "
            "table, join them and run again. Otherwise delete them, or explain."
        )
        yield _query(rule="unread-sheet", place=file, message=message, next_step=next_step)
    if unread.rows:
        rows = some([str(row) for row in unread.rows[:NAMED]]) + (" …" if unread.count > NAMED else "")
        yield _query(
            rule="unread-rows",
            place=file,
            message=tr(
                "{file}: row {rows} holds something that was not read, above the header or outside the table's columns",
                file=file,
                rows=rows,
            ),
            next_step=tr("If it is data, move it under its header and run again. Otherwise delete it, or explain."),
            rows=tuple({"row": str(row)} for row in unread.rows),
            count=unread.count,
        )
