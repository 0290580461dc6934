"""The queries that name what a delivery holds and a run did not read: files, sheets and rows."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from bythebook.core.finding import MAX_ROWS, Finding, Severity
from bythebook.core.names import folded
from bythebook.core.record import Text
from bythebook.intake.files.listing import NAMED, some
from bythebook.intake.table import Unread
from bythebook.rulebook.project import Names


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
        yield Finding(
            severity=Severity.QUERY,
            rule="unread-file",
            place=file,
            message=Text(
                zh=f"{file} 未被读取，而它的名称像是 {table} 表",
                en=f"{file} was not read, and it is named like the table {table}",
            ),
            next_step=Text(
                zh=f"每张表只读一个文件。若有本期的行，并入 {table} 的文件后重新运行；否则移走，或说明原因。",
                en=f"A table is one file. If this has rows of the period, put them in the file of {table} "
                "and run again. Otherwise move it away, or explain.",
            ),
        )
    if rest := [file for file in files if file not in apart]:
        yield Finding(
            severity=Severity.QUERY,
            rule="unread-file",
            place="delivery",
            message=Text(zh=f"这些文件未被读取：{some(rest)}", en=f"these files were not read: {some(rest)}"),
            next_step=Text(
                zh="若其中有本期的行，把它们并入相应表的文件后重新运行；否则移走它们，或说明原因。",
                en="If any has rows of the period, put them in their table's file and run again. "
                "Otherwise move them away, or explain.",
            ),
            rows=tuple({"file": file} for file in rest[:MAX_ROWS]),
            count=len(rest),
        )


def unread_parts(file: str, unread: Unread) -> Iterator[Finding]:
    if sheets := ", ".join(unread.sheets):
        yield Finding(
            severity=Severity.QUERY,
            rule="unread-sheet",
            place=file,
            message=Text(zh=f"{file} 的工作表 {sheets} 未被读取", en=f"{file}: the sheet {sheets} was not read"),
            next_step=Text(
                zh="每个文件只读一个工作表。查看其余工作表（可能是隐藏的）：若有本表的行，并入后重新运行；否则删除，或说明原因。",
                en="One sheet of a file is read. Look at the others, which may be hidden. If they have rows of "
                "the table, join them and run again. Otherwise delete them, or explain.",
            ),
        )
    if unread.rows:
        rows = some([str(row) for row in unread.rows[:NAMED]]) + (" …" if unread.count > NAMED else "")
        yield Finding(
            severity=Severity.QUERY,
            rule="unread-rows",
            place=file,
            message=Text(
                zh=f"{file} 第 {rows} 行有内容未被读取：它在表头之上，或在本表各列之外",
                en=f"{file}: row {rows} holds something that was not read, "
                "above the header or outside the table's columns",
            ),
            next_step=Text(
                zh="若是数据，把它移到表头之下相应的列后重新运行；否则删除，或说明原因。",
                en="If it is data, move it under its header and run again. Otherwise delete it, or explain.",
            ),
            rows=tuple({"row": str(row)} for row in unread.rows),
            count=unread.count,
        )
