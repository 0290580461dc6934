"""Workbooks. They are read twice, for values and for formulas, or a formula with no value would pass for a blank."""

import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import openpyxl

from bythebook.core import tr
from bythebook.intake.damage import ERROR_VALUE, NO_VALUE, Damaged
from bythebook.intake.files import size_limits as limits
from bythebook.intake.files.grid import HEADER_ROWS, Grid, RowBatch, Score, best_header, several_sheets, unreadable
from bythebook.intake.files.merged_cells import merges_in, unmerged
from bythebook.intake.files.xls import SheetTop, is_xls, read_xls
from bythebook.intake.files.xls_copy import copied_xls
from bythebook.intake.read_mode import ReadMode
from bythebook.intake.values import label

BATCH_ROWS = 50_000
MAX_FORM_ROWS = 20_000


_NOT_A_WORKBOOK = (zipfile.BadZipFile, zlib.error, LookupError, SyntaxError, ValueError, TypeError, EOFError)


def read_workbook(path: Path, score: Score, manner: ReadMode) -> Grid:
    tops, filled = {}, {}
    with _sheets(path) as unread:
        for name, rows in unread.items():
            rest = iter(rows)
            top = list(islice(rest, HEADER_ROWS))
            tops[name] = [[label(value) for value in row] for row in top] or [[]]
            filled[name] = [*filter(any, map(_shown, top))] or [*islice(filter(any, map(_shown, rest)), HEADER_ROWS)]
    found = {name: best_header(rows, score) for name, rows in tops.items()}
    best = max(points for points, _ in found.values())
    name, *rivals = [name for name, (points, _) in found.items() if points == best]
    if rivals and best:
        raise several_sheets([name, *rivals])
    index = found[name][1]
    header, others = tops[name][index], {other: rows for other, rows in filled.items() if rows and other != name}
    batches = _batches(path, name, index + 1, len(header), manner)
    return Grid(header, batches, tops[name][:index], sheet=name, others=others)


def all_sheets(path: Path, suffix: str) -> dict[str, list[list[object]]]:
    return {name: top.rows for name, top in sheet_tops(path, suffix).items()}


def sheet_tops(path: Path, suffix: str) -> dict[str, SheetTop]:
    with path.open("rb") as file:
        if suffix.lower() == ".xls" and file.read(2) != b"PK":
            return read_xls(path, MAX_FORM_ROWS)
    with _sheets(path, is_table=False) as unread:
        tops, cells = {name: SheetTop([], rows.formats) for name, rows in unread.items()}, 0
        for name, rows in unread.items():
            for row in islice(rows, MAX_FORM_ROWS):
                limits.check_span(cells := cells + len(row))
                tops[name].rows.append(row)
    return tops


@contextmanager
def styled(path: Path) -> Iterator[Any]:
    """Opens the whole book in memory, with its shading and merged cells."""
    if is_xls(path):
        yield copied_xls(path)
        return
    with _opened(path, values=False, whole=True) as book:
        limits.check_span(sum(sheet.max_row * sheet.max_column for sheet in book.worksheets))
        yield book


@contextmanager
def _sheets(path: Path, *, is_table: bool = True) -> Iterator[dict[str, "_Rows"]]:
    """Gives each sheet's rows, still unread. Opening a book looks into every sheet, so it is done only once."""
    with _opened(path, values=True, is_table=is_table) as values, _opened(path, values=False) as formulas:
        if not values.worksheets:
            raise unreadable("xlsx", tr("no sheet can be read; save it as an ordinary Excel workbook"))
        yield {one.title: _Rows(one, same) for one, same in zip(values.worksheets, formulas.worksheets, strict=True)}


class _Rows:
    def __init__(self, values: Any, formulas: Any) -> None:
        self._values = values
        self._formulas = formulas
        self.formats: dict[int, set[str]] = defaultdict(set)
        """These are the formats of the numbers that have been read so far."""

    def __iter__(self) -> Iterator[list[object]]:
        for sheet in (self._values, self._formulas):
            sheet.reset_dimensions()  # some programs state too small a size, which would drop rows
        for number, (row, sources) in enumerate(zip(self._values.iter_rows(), self._formulas.iter_rows(), strict=True)):
            if number == limits.MAX_ROWS:
                raise limits.too_large(tr("it has over {most:,} rows", most=limits.MAX_ROWS))
            width = _filled_width(sources) if len(row) > limits.MAX_COLUMNS else len(row)
            for index, cell in enumerate(row[:width]):
                if cell.data_type == "n" and cell.value and cell.has_style:
                    with suppress(IndexError):  # some programs name a style that they never wrote
                        self.formats[index].add(cell.number_format)
            yield [_value(cell, source) for cell, source in zip(row[:width], sources[:width], strict=True)]


def _shown(row: Sequence[object]) -> list[str]:
    return [value.shown if isinstance(value, Damaged) else label(value) for value in row]


def _filled_width(row: Sequence[Any]) -> int:
    """A stray format can stretch a row to the sheet's last column."""
    width = next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.value is not None), 0)
    if width > limits.MAX_COLUMNS:
        raise limits.too_large(tr("it has over {most:,} columns", most=limits.MAX_COLUMNS))
    return width


def _value(cell: Any, source: Any) -> object:
    if cell.data_type == "e":
        return Damaged(ERROR_VALUE, str(cell.value))
    # A formula whose result is the empty text has the type "str".
    if source.data_type == "f" and cell.value is None and cell.data_type != "str":
        return Damaged(NO_VALUE, str(source.value))
    return cell.value


def _batches(path: Path, name: str, above: int, width: int, manner: ReadMode) -> Iterator[RowBatch]:
    with _sheets(path) as unread:
        first, sheet = above + 1, unread[name]
        rows = unmerged(islice(sheet, above, None), first, () if manner.is_lenient else merges_in(path, name))
        while chunk := [_trimmed(row, width) for row in islice(rows, BATCH_ROWS)]:
            columns = [list(column[1:]) for column in islice(zip_longest([None] * width, *chunk), width)]
            beyond = [row[width] if len(row) > width else None for row in chunk]
            yield RowBatch(range(first, first + len(chunk)), columns, [beyond] if any(beyond) else [], sheet.formats)
            first += len(chunk)


def _trimmed(row: list[object], width: int) -> list[object]:
    """All that stands to the right of the header becomes one text."""
    beyond = " ".join(filter(None, _shown(row[width:])))
    return [*row[:width], beyond] if beyond else row[:width]


@contextmanager
def _opened(path: Path, *, values: bool, whole: bool = False, is_table: bool = True) -> Iterator[Any]:
    try:
        with path.open("rb") as file:
            limits.check_size(archive := zipfile.ZipFile(file), is_table=is_table and not whole)
            limits.check_sheets(archive)
            if whole:
                limits.check_merges(archive)
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(file, read_only=not whole, data_only=values)
            yield book
    except _NOT_A_WORKBOOK as error:
        raise unreadable("xlsx", error) from None
