"""Reads a workbook of either format as a table, as the sheets of a form, or as a blank to be filled."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import dropwhile, islice, takewhile
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook

from bythebook.core import tr
from bythebook.intake.damage import Damaged
from bythebook.intake.files import size_limits as limits
from bythebook.intake.files.grid import HEADER_ROWS, BadFile, Formats, Grid, RowBatch, Score, several_sheets
from bythebook.intake.files.headers import Header, find_header
from bythebook.intake.files.row_shapes import has_figures
from bythebook.intake.files.workbooks.kinds import is_xls, is_xlsx, no_workbook
from bythebook.intake.files.workbooks.merged_cells import unmerged
from bythebook.intake.files.workbooks.sheet import Cells, SheetRow, SparseSheet
from bythebook.intake.files.workbooks.xls import opened_xls
from bythebook.intake.files.workbooks.xls_copy import copied_xls
from bythebook.intake.files.workbooks.xlsx import opened_xlsx
from bythebook.intake.files.workbooks.xlsx_copy import copied_xlsx
from bythebook.intake.read_mode import CAREFUL, ReadMode
from bythebook.intake.values import label

BATCH_CELLS = 1_000_000
_NARROW = 20
MAX_FORM_ROWS = 20_000


class SheetTop(NamedTuple):
    """The top of a sheet, which is all that a form takes."""

    rows: list[list[object]]
    formats: Formats


def read_workbook(path: Path, score: Score, manner: ReadMode) -> Grid:
    filled, cells = {}, 0
    with _sheets(path, manner) as sheets:
        for name, sheet in sheets.items():
            filled[name] = list(islice(sheet, HEADER_ROWS))
            cells += sum(max(row.cells) + 1 for row in filled[name])
            limits.check_span(cells, limits.MAX_SEARCHED_CELLS)
    tops = {name: [[*map(_label, row)] for row in _laid_out(rows, HEADER_ROWS)] for name, rows in filled.items()}
    found = {name: _header(rows, score, manner) for name, rows in tops.items()}
    best = max(header.score for header in found.values())
    name, *rivals = [name for name, header in found.items() if header.score == best]
    if rivals and best:
        raise several_sheets([name, *rivals])
    header = found[name]
    others = {other: _first_texts(rows) for other, rows in filled.items() if rows and other != name}
    batches = _batches(path, name, header, manner)
    return Grid(header.names, batches, tops[name][: header.start], sheet=name, others=others, captions=header.captions)


def sheet_tops(path: Path) -> dict[str, SheetTop]:
    tops, cells, height = {}, 0, 0
    with _sheets(path, is_table=False) as sheets:
        for name, sheet in sheets.items():
            rows = []
            for row in takewhile(lambda row: row.number <= MAX_FORM_ROWS, sheet):
                limits.check_span(cells := cells + max(row.cells) + 1)
                rows.append(row)
            tops[name] = SheetTop(_laid_out(rows, MAX_FORM_ROWS), sheet.formats)
            limits.check_height(height := height + len(tops[name].rows))
    return tops


def styled(path: Path) -> Workbook:
    """The whole book in memory, with its formulas, shading and merged cells."""
    return copied_xls(path) if is_xls(path) else copied_xlsx(path)


@contextmanager
def _sheets(path: Path, manner: ReadMode = CAREFUL, *, is_table: bool = True) -> Iterator[Mapping[str, SparseSheet]]:
    if is_xls(path):
        with opened_xls(path) as sheets:
            yield sheets
    elif is_xlsx(path):
        with opened_xlsx(path, is_table=is_table, is_lenient=manner.is_lenient) as package:
            yield package.sheets
    else:
        raise no_workbook(path)


def _header(rows: Sequence[Sequence[str]], score: Score, manner: ReadMode) -> Header:
    """A sheet that is declared to have no header may have one after all, and is then read by it."""
    header, columns = find_header(rows, score, manner), manner.columns
    if not columns:
        return header
    if header.score > score(columns) / 2 and not has_figures(header.names):
        return replace(header, score=len(columns))
    widest = max((sum(map(bool, row)) for row in rows), default=0)
    return Header(min(widest, len(columns)), columns, 0, 0)


def _laid_out(rows: Iterable[SheetRow], height: int) -> list[list[object]]:
    """The rows down to that height, with their blanks."""
    kept = {number: cells for number, cells in rows if number <= height}
    return [_spread(kept.get(number, {})) for number in range(1, max(kept, default=0) + 1)]


def _spread(cells: Cells) -> list[object]:
    return list(map(cells.get, range(max(cells, default=-1) + 1)))


def _first_texts(rows: Sequence[SheetRow]) -> list[list[str]]:
    """A sheet that is blank at the top may have rows further down."""
    first = [row for row in rows if row.number <= HEADER_ROWS] or rows
    return [[*map(_shown, _spread(cells))] for _, cells in first]


def _label(value: object) -> str:
    return "" if value is None else label(value)


def _shown(value: object) -> str:
    return value.shown if isinstance(value, Damaged) else _label(value)


def _batches(path: Path, name: str, header: Header, manner: ReadMode) -> Iterator[RowBatch]:
    width, cells, values = len(header.names), 0, 0
    with _sheets(path, manner) as sheets:
        sheet = sheets[name]
        rows: Iterator[SheetRow] = dropwhile(lambda row: row.number <= header.end, sheet)
        if not manner.is_lenient:
            rows = unmerged(rows if manner.is_continued else _unless_cut(rows, name, sheet.last_row), sheet.merges())
        if not header.end:
            rows = _unless_wider(rows, width)
        while chunk := list(islice(rows, BATCH_CELLS // max(width, _NARROW))):
            cells, values = cells + len(chunk) * width, values + sum(len(row.cells) for row in chunk)
            limits.check_filled(cells, values)
            yield _batch(chunk, width, sheet.formats)


def _batch(rows: Sequence[SheetRow], width: int, formats: Formats) -> RowBatch:
    """All that stands to the right of the header becomes one text."""
    columns = [[cells.get(index) for _, cells in rows] for index in range(width)]
    beyond: list[object] = [
        " ".join(_shown(value) for index, value in cells.items() if index >= width) or None for _, cells in rows
    ]
    return RowBatch([row.number for row in rows], columns, [beyond] if any(beyond) else [], formats)


def _unless_cut(rows: Iterable[SheetRow], name: str, last: int) -> Iterator[SheetRow]:
    """An export that outgrows its sheet stops at the last row, or one short of it, and says nothing."""
    before = 0
    for row in rows:
        if before + 1 == row.number >= last - 1:
            what = tr("sheet {sheet} is full at {most:,} rows, so rows may have been cut off", sheet=name, most=last)
            raise BadFile(what, "sheet-full", tr("Deliver the table as CSV or Parquet."))
        before = row.number
        yield row


def _unless_wider(rows: Iterable[SheetRow], width: int) -> Iterator[SheetRow]:
    for row in rows:
        if max(row.cells) >= width:
            counts = {"row": row.number, "found": max(row.cells) + 1, "width": width}
            what = tr("row {row} reaches column {found}, and only {width} columns are declared", **counts)
            raise BadFile(what, "ragged-row", tr("Declare every column of the file, in its order."))
        yield row
