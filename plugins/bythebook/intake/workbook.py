"""Workbooks. They are read twice, for values and for formulas, or a formula with no value would pass for a blank."""

import warnings
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import openpyxl
from python_calamine import CalamineError, CalamineWorkbook

from bythebook.core.record import Text
from bythebook.intake.expansion import (
    MAX_COLUMNS,
    MAX_ROWS,
    check_merges,
    check_sheets,
    check_size,
    check_span,
    too_large,
)
from bythebook.intake.grid import HEADER_ROWS, BadFile, Batch, Grid, Score, best_header, unreadable
from bythebook.intake.values import ERROR_VALUE, NO_VALUE, Damaged, as_text

BATCH_ROWS = 50_000
MAX_FORM_ROWS = 20_000


def read_workbook(path: Path, score: Score) -> Grid:
    with _sheets(path) as unread:
        tops = {
            name: [[label(value) for value in row] for row in islice(rows, HEADER_ROWS)] or [[]]
            for name, rows in unread.items()
        }
    found = {name: best_header(rows, score) for name, rows in tops.items()}
    best = max(points for points, _ in found.values())
    name, *rivals = [name for name, (points, _) in found.items() if points == best]
    if rivals and best:
        sheets = ", ".join([name, *rivals])
        raise BadFile(
            "several-sheets",
            Text(
                zh=f"多个工作表都有这张表的表头：{sheets}",
                en=f"several sheets have this table's header: {sheets}",
            ),
            Text(zh="只保留一个工作表，或改用 CSV。", en="Keep one sheet, or deliver the table as CSV."),
        )
    index = found[name][1]
    header = tops[name][index]
    return Grid(header, _batches(path, name, index + 1, len(header)), tops[name][:index])


def all_sheets(path: Path, suffix: str) -> dict[str, list[list[object]]]:
    """The top of each sheet, which is all that a form takes. The old .xls format is read for its values alone."""
    if suffix.lower() != ".xls" or _is_zip(path):
        return _tops(path)
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        sheets = {name: book.get_sheet_by_name(name).to_python(False, MAX_FORM_ROWS) for name in book.sheet_names}
    except CalamineError as error:
        raise unreadable("xls", error) from None
    return {name: [[*row] for row in rows] for name, rows in sheets.items()}


@contextmanager
def styled(path: Path) -> Iterator[Any]:
    """The whole book in memory, with its shading and merged cells."""
    with _opened(path, values=False, whole=True) as book:
        check_span(sum(sheet.max_row * sheet.max_column for sheet in book.worksheets))
        yield book


def label(value: object) -> str:
    return "" if isinstance(value, Damaged) else as_text(value)


def _is_zip(path: Path) -> bool:
    """calamine would open it whatever its name, and allot memory for every blank between its cells."""
    with path.open("rb") as file:
        return file.read(2) == b"PK"


@contextmanager
def _sheets(path: Path, *, is_table: bool = True) -> Iterator[dict[str, Iterator[list[object]]]]:
    """Each sheet's rows, still unread. Opening a book looks into every sheet, so it is not done once for each."""
    with _opened(path, values=True, is_table=is_table) as values, _opened(path, values=False) as formulas:
        if not values.worksheets:
            raise unreadable("xlsx", "no sheet can be read; save it as an ordinary Excel workbook")
        yield {one.title: _rows(one, same) for one, same in zip(values.worksheets, formulas.worksheets, strict=True)}


def _rows(values: Any, formulas: Any) -> Iterator[list[object]]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs state too small a size, which would drop rows
    for number, (row, sources) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True)):
        if number == MAX_ROWS:
            raise too_large(f"超过 {MAX_ROWS:,} 行", f"it has over {MAX_ROWS:,} rows")
        width = _filled_width(sources) if len(row) > MAX_COLUMNS else len(row)
        yield [_value(cell, source) for cell, source in zip(row[:width], sources[:width], strict=True)] if row else []


def _tops(path: Path) -> dict[str, list[list[object]]]:
    with _sheets(path, is_table=False) as unread:
        tops, cells = {name: list[list[object]]() for name in unread}, 0
        for name, rows in unread.items():
            for row in islice(rows, MAX_FORM_ROWS):
                check_span(cells := cells + len(row))
                tops[name].append(row)
    return tops


def _filled_width(row: Sequence[Any]) -> int:
    """A stray format can stretch a row to the sheet's last column."""
    width = next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.value is not None), 0)
    if width > MAX_COLUMNS:
        raise too_large(f"超过 {MAX_COLUMNS:,} 列", f"it has over {MAX_COLUMNS:,} columns")
    return width


def _value(cell: Any, source: Any) -> object:
    if cell.data_type == "e":
        return Damaged(ERROR_VALUE, str(cell.value))
    # A formula whose result is the empty text has the type "str".
    if source.data_type == "f" and cell.value is None and cell.data_type != "str":
        return Damaged(NO_VALUE, str(source.value))
    return cell.value


def _batches(path: Path, name: str, above: int, width: int) -> Iterator[Batch]:
    with _sheets(path) as unread:
        rows = islice(unread[name], above, None)
        first = above + 1
        while chunk := [row[:width] for row in islice(rows, BATCH_ROWS)]:
            columns = [list(column[1:]) for column in islice(zip_longest([None] * width, *chunk), width)]
            yield Batch(range(first, first + len(chunk)), columns)
            first += len(chunk)


@contextmanager
def _opened(path: Path, *, values: bool, whole: bool = False, is_table: bool = True) -> Iterator[Any]:
    try:
        with path.open("rb") as file:
            check_size(archive := zipfile.ZipFile(file), is_table=is_table and not whole)
            check_sheets(archive)
            if whole:
                check_merges(archive)
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(file, read_only=not whole, data_only=values)
            yield book
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        SyntaxError,
        ValueError,
        TypeError,
        IndexError,
        EOFError,
    ) as error:
        raise unreadable("xlsx", error) from None
