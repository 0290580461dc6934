"""Workbooks in the old .xls format, in which many of the regulator's forms are still issued."""

import io
import struct
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import xlrd

from bythebook.intake.damage import ERROR_VALUE, Damaged
from bythebook.intake.files.grid import Formats, unreadable
from bythebook.intake.files.size_limits import check_span

_NOT_XLS = (xlrd.XLRDError, xlrd.compdoc.CompDocError, struct.error, AssertionError, LookupError, TypeError, ValueError)


class SheetTop(NamedTuple):
    """The top of a sheet, which is all that a form takes."""

    rows: list[list[object]]
    formats: Formats


def is_xls(path: Path) -> bool:
    """Judges by its content, since the store keeps no suffix and people rename files."""
    with path.open("rb") as file:
        return file.read(len(xlrd.compdoc.SIGNATURE)) == bytes(xlrd.compdoc.SIGNATURE)


def read_xls(path: Path, most_rows: int) -> dict[str, SheetTop]:
    sheets, cells = {}, 0
    with opened_xls(path) as book:
        for index in range(book.nsheets):
            sheet = book.sheet_by_index(index)
            rows = [sheet.row_slice(at, 0, filled_width(sheet, at)) for at in range(min(sheet.nrows, most_rows))]
            check_span(cells := cells + sum(map(len, rows)))
            sheets[sheet.name] = SheetTop([[_value(cell, book) for cell in row] for row in rows], _formats(rows, book))
            book.unload_sheet(index)
    return sheets


def filled_width(sheet: Any, row: int) -> int:
    """A stray format can stretch a row to the sheet's last column."""
    return len(bytes(sheet.row_types(row)).rstrip(bytes([xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK])))


@contextmanager
def opened_xls(path: Path) -> Iterator[Any]:
    try:
        yield xlrd.open_workbook(
            file_contents=path.read_bytes(),
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,  # reporting tools write streams that overlap, and Excel opens them
        )
    except _NOT_XLS as error:
        raise unreadable("xls", error) from None


def _value(cell: Any, book: Any) -> object:
    match cell.ctype:
        case xlrd.XL_CELL_ERROR:
            return Damaged(ERROR_VALUE, xlrd.error_text_from_code.get(cell.value, "#N/A"))
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_DATE:
            try:
                return xlrd.xldate_as_datetime(cell.value, book.datemode)
            except OverflowError:
                return Damaged(ERROR_VALUE, "#VALUE!")
    return cell.value


def _formats(rows: list[list[Any]], book: Any) -> Formats:
    formats: Formats = defaultdict(set)
    for index, cell in (pair for row in rows for pair in enumerate(row)):
        if cell.ctype == xlrd.XL_CELL_NUMBER and cell.value:
            formats[index].add(book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "")
    return formats
