"""Workbooks in the old .xls format, in which many of the regulator's forms are still issued."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import xlrd

from bythebook.core import tr
from bythebook.intake.damage import ERROR_VALUE, NO_VALUE, Damaged
from bythebook.intake.files import size_limits as limits
from bythebook.intake.files.grid import BadFile, unreadable
from bythebook.intake.files.workbooks.kinds import SAVE_AS
from bythebook.intake.files.workbooks.sheet import EPOCHS, Merge, SheetRow, SparseSheet, TextBudget, as_date
from bythebook.intake.files.workbooks.xls_formulas import FORMULA, Position, formulas_of
from bythebook.intake.files.workbooks.xls_stream import BookStream, book_stream, records_from

_BIFF8 = 80
_UNCALCULATED = 0x5E
_NO_RESULT = re.compile(rb"\x00{8}|\x03.{5}\xff\xff", re.DOTALL)
"""A library that calculates nothing gives each formula zero, or the empty text."""
_FILLED = re.compile(b"[^%c%c]" % (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK))


@contextmanager
def opened_xls(path: Path) -> Iterator[dict[str, "XlsSheet"]]:
    limits.check_xls_size(path.stat().st_size)
    with _parsing():
        stream = book_stream(path.read_bytes())
        options = {"formatting_info": True, "on_demand": True, "ragged_rows": True}
        book = xlrd.open_workbook(file_contents=stream.content, logfile=io.StringIO(), **options)
    limits.check_sheets(book.nsheets)
    if not book.nsheets:
        raise BadFile(tr("it has no sheet of cells"), "unreadable-file", SAVE_AS)
    budget, heights = TextBudget(path), dict[int, int]()
    try:
        yield {name: XlsSheet(book, at, stream, budget, heights) for at, name in enumerate(book.sheet_names())}
    except (struct.error, LookupError, ValueError, TypeError) as error:
        raise unreadable("xls", error) from None


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except (BadFile, OSError):
        raise
    except Exception as error:  # noqa: BLE001 - xlrd checks little, and fails on a damaged file with any error at all
        raise unreadable("xls", str(error)[:120] or type(error).__name__) from None


class XlsSheet(SparseSheet):
    last_row = 1 << 16

    def __init__(self, book: Any, index: int, stream: BookStream, budget: TextBudget, heights: dict[int, int]) -> None:
        """`heights` are those of the book's sheets that have been loaded."""
        super().__init__(budget)
        self.book, self._index, self._stream, self._heights = book, index, stream, heights

    def load(self) -> Any:
        """xlrd holds a sheet whole, with a list for each row down to the last, so one is loaded at a time."""
        for other in self._heights.keys() - {self._index} if self.book.on_demand else ():
            self.book.unload_sheet(other)
        with _parsing():
            source = self.book.sheet_by_index(self._index)
        self._heights[self._index] = source.nrows
        limits.check_height(sum(self._heights.values()))
        return source

    def records(self) -> Iterator[tuple[int, bytes]]:
        """xlrd passes over some of them."""
        if self.book.biff_version >= _BIFF8:
            yield from records_from(self._stream.content, self._stream.sheet_starts[self._index])

    def merges(self) -> set[Merge]:
        ranges = self.load().merged_cells
        limits.check_merges(len(ranges))
        return {Merge(left + 1, top + 1, past, end) for top, end, left, past in ranges}

    def _rows(self) -> Iterator[SheetRow]:
        source, uncalculated = self.load(), self._uncalculated()
        for at in filter(source.row_len, range(source.nrows)):
            indexes = (found.start() for found in _FILLED.finditer(bytes(source.row_types(at))))
            cells = {i: uncalculated.get((at, i)) or self._value(source.cell(at, i), i) for i in indexes}
            yield SheetRow(at + 1, cells)

    def _value(self, cell: Any, index: int) -> object:
        match cell.ctype:
            case xlrd.XL_CELL_ERROR:
                return Damaged(ERROR_VALUE, xlrd.error_text_from_code.get(cell.value, "#N/A"))
            case xlrd.XL_CELL_BOOLEAN:
                return bool(cell.value)
            case xlrd.XL_CELL_DATE:
                return as_date(cell.value, EPOCHS[bool(self.book.datemode)])
            case xlrd.XL_CELL_NUMBER if cell.value:
                code = self.book.format_map[self.book.xf_list[cell.xf_index].format_key].format_str or ""
                self.formats[index].add(code[: limits.MAX_FORMAT_TEXT])
            case xlrd.XL_CELL_TEXT if not cell.value.isascii() and self.book.biff_version < _BIFF8:
                self._require_encoding()
        return cell.value

    def _require_encoding(self) -> None:
        if self.book.codepage is None:
            what = tr("it is in a format older than Excel 97, and does not say how its text is encoded")
            raise BadFile(what, "unknown-encoding", SAVE_AS)

    def _uncalculated(self) -> dict[Position, object]:
        """Every formula of an .xls has a result, so one that was never calculated is told by its company.

        No formula on its sheet has any other result, and no spreadsheet program saved the sheet as calculated.
        """
        is_suspect, has_formulas = not self._stream.has_summary, False
        for kind, data in self.records():
            if kind == FORMULA and not _NO_RESULT.match(data, 6):
                return {}
            is_suspect |= kind == _UNCALCULATED
            has_formulas |= kind == FORMULA
        formulas = formulas_of(self.book, self.records()) if is_suspect and has_formulas else ()
        return {at: Damaged(NO_VALUE, text or "=…") for at, text in formulas}
