"""Copies of an .xlsx what it takes to draft or fill a blank form: formulas, shading, number formats and merges."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl import Workbook
from openpyxl.styles import Alignment, Color, PatternFill
from openpyxl.utils import get_column_letter

from bythebook.intake.files.workbooks.blank import BlankCopy, merge
from bythebook.intake.files.workbooks.xlsx import Package, XlsxSheet, opened_xlsx

_OF_COLOURS = ("rgb", "indexed", "theme", "tint")


def copied_xlsx(path: Path) -> Workbook:
    with opened_xlsx(path, is_table=False) as package:
        styles, fills = (dict(enumerate(package.styles.iterfind(f"{{*}}{name}/*"))) for name in ("cellXfs", "fills"))
        blank = BlankCopy(partial(_restyle, package, styles, fills))
        for name, source in package.sheets.items():
            _copy_sheet(source, blank, blank.book.create_sheet(name))
    return blank.book


def _copy_sheet(source: XlsxSheet, blank: BlankCopy, sheet: Any) -> None:
    filled, merges = [(number, max(cells) + 1) for number, cells in source], source.merges()
    written = list(source.as_written())
    height, width = blank.extent([(one.row, one.column) for one in written], filled, merges)
    for one in written:
        if one.row <= height and one.column <= width:
            cell = sheet.cell(one.row, one.column, one.value)
            cell.data_type = one.data_type
            blank.style(cell, one.style_id or 0)
    merge(sheet, merges)
    for number in source.hidden_rows:
        sheet.row_dimensions[number].hidden = True
    for number in source.hidden_columns:
        sheet.column_dimensions[get_column_letter(number)].hidden = True


def _restyle(package: Package, styles: dict[int, Element], fills: dict[int, Element], cell: Any, number: int) -> None:
    """A part of a style that is missing, or breaks the standard, is passed over."""
    cell.number_format = package.formats.get(number, "General")
    with suppress(LookupError, TypeError, ValueError):
        aligned: Any = styles[number].findall("{*}alignment")[0]
        cell.alignment = Alignment(aligned.get("horizontal"))
    with suppress(LookupError, TypeError, ValueError):
        fill = fills[int(styles[number].attrib["fillId"])]
        colour: Any = fill.findall("{*}patternFill[@patternType='solid']/{*}fgColor")[0]
        cell.fill = PatternFill("solid", Color(**{key: value for key, value in colour.items() if key in _OF_COLOURS}))
