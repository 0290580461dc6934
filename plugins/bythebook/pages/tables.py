"""Tables of users' text, for a spreadsheet to open without running or retyping any of it."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from bythebook.core.spreadsheets import guarded, storable

TEST_COLUMN = "test_edition"


def marked_as_test(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """Adds a last column, so that every row says so wherever it is pasted, and the other columns stay in place."""
    header, *body = rows
    return [(*header, TEST_COLUMN), *((*row, "TEST - not to be filed") for row in body)]


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    return "".join(csv_lines(rows))


def csv_lines(rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """csv quotes a carriage return only if its own line end has one. Bare, it would start a row that has no guard."""
    writer = csv.writer(SimpleNamespace(write=str), lineterminator="\r\n")
    return (writer.writerow(map(guarded, row)).removesuffix("\r\n") + "\n" for row in rows)


def as_workbook(rows: Sequence[Sequence[str]]) -> bytes:
    book = Workbook()
    fill_sheet(book.active, rows)
    return saved(book)


def saved(book: Workbook) -> bytes:
    book.save(content := io.BytesIO())
    return content.getvalue()


def fill_sheet(sheet: Any, rows: Sequence[Sequence[str]]) -> None:
    """Every cell is formatted as text, so that what is typed into it keeps its leading zeros."""
    for line, row in enumerate(rows, 1):
        for index, text in enumerate(row, 1):
            cell = sheet.cell(line, index, storable(text))
            cell.data_type, cell.number_format = "s", "@"
    for index, column in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, index).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(index)].width = min(90, max(10, *map(len, column)) + 4)
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions
