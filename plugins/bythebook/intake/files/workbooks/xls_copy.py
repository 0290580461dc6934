"""Copies an .xls into an .xlsx in memory, with the formulas, shading and page set-up that a blank form needs."""

import struct
from collections.abc import Collection
from pathlib import Path
from typing import Any

import xlrd
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Border, Font, PatternFill, Protection, Side
from openpyxl.utils import get_column_letter

from bythebook.intake.files.workbooks.blank import BlankCopy, Place, corner, merge
from bythebook.intake.files.workbooks.xls import XlsSheet, opened_xls
from bythebook.intake.files.workbooks.xls_formulas import formulas_of

# The types of the records that xlrd passes over.
_PAGE_SETUP, _SHEET_OPTIONS = 0xA1, 0x81
_ACROSS: tuple[Any, ...] = (None, "left", "center", "right", "fill", "justify", "centerContinuous", "distributed")
_DOWN: tuple[Any, ...] = ("top", "center", "bottom", "justify", "distributed")
_LINES: tuple[Any, ...] = (None, "thin", "medium", "dashed", "dotted", "thick", "double", "hair")


def copied_xls(path: Path) -> Workbook:
    """Pictures, comments, drop-down lists and macros are left behind."""
    with opened_xls(path) as sheets:
        book = next(iter(sheets.values())).book
        blank = BlankCopy(lambda cell, number: _restyle(book, book.xf_list[number], cell))
        for name, one in sheets.items():
            source, records, sheet = one.load(), list(one.records()), blank.book.create_sheet(name)
            sheet.sheet_state = "hidden" if source.visibility else "visible"
            formulas = {(row + 1, column + 1): formula for (row, column), formula in formulas_of(book, records)}
            _copy_cells(source, blank, sheet, *_extent(one, formulas, blank))
            _copy_shape(source, sheet)
            merge(sheet, one.merges())
            _copy_page_setup(dict(records), sheet)
            # A formula that cannot be written out leaves its cell empty, or its old result would pass for a figure.
            for place, formula in formulas.items():
                sheet.cell(*place).value = formula
    return blank.book


def _extent(sheet: XlsSheet, formulas: Collection[Place], blank: BlankCopy) -> Place:
    """A stray format can stretch a row to the sheet's last column."""
    source, empty = sheet.load(), bytes([xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK])
    widths = (len(bytes(source.row_types(at)).rstrip(empty)) for at in range(source.nrows))
    used = [(number, width) for number, width in enumerate(widths, 1) if width]
    filled = [*formulas, *((number, max(cells) + 1) for number, cells in sheet)]
    height, width = map(min, blank.extent(used, filled, sheet.merges()), corner(used))
    return height, width


def _copy_cells(source: Any, blank: BlankCopy, sheet: Any, height: int, width: int) -> None:
    for number in range(height):
        for index in range(min(width, source.row_len(number))):
            found, cell = source.cell(number, index), sheet.cell(number + 1, index + 1)
            if found.ctype == xlrd.XL_CELL_TEXT and found.value:
                cell.value, cell.data_type = ILLEGAL_CHARACTERS_RE.sub("", found.value), "s"
            elif found.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                cell.value = found.value
            blank.style(cell, found.xf_index)


def _restyle(book: Any, style: Any, cell: Any) -> None:
    def colour(index: int) -> str | None:
        channels = book.colour_map.get(index)
        return f"FF{bytes(channels).hex().upper()}" if channels else None

    def side(name: str) -> Side:
        line = getattr(style.border, f"{name}_line_style")
        return Side(_LINES[line] if line < len(_LINES) else "thin")

    font, aligned = book.font_list[style.font_index], style.alignment
    size, ink = font.height / 20, colour(font.colour_index)
    cell.font = Font(font.name, size, bold=font.weight > 400, italic=bool(font.italic), color=ink)
    if style.background.fill_pattern and (shade := colour(style.background.pattern_colour_index)):
        cell.fill = PatternFill("solid" if style.background.fill_pattern == 1 else "lightGray", fgColor=shade)
    cell.border = Border(side("left"), side("right"), side("top"), side("bottom"))
    cell.alignment = Alignment(
        _ACROSS[aligned.hor_align],
        _DOWN[aligned.vert_align],
        textRotation=aligned.rotation,
        wrap_text=bool(aligned.text_wrapped),
        shrink_to_fit=bool(aligned.shrink_to_fit),
        indent=aligned.indent_level,
    )
    cell.protection = Protection(locked=bool(style.protection.cell_locked))
    cell.number_format = book.format_map[style.format_key].format_str or "General"


def _copy_shape(source: Any, sheet: Any) -> None:
    for index in range(sheet.max_column):
        column = sheet.column_dimensions[get_column_letter(index + 1)]
        column.width = source.computed_column_width(index) / 256
        column.hidden = index in source.colinfo_map and bool(source.colinfo_map[index].hidden)
    for index, row in source.rowinfo_map.items():
        if index < sheet.max_row:
            line = sheet.row_dimensions[index + 1]
            line.height, line.hidden = row.height / 20, bool(row.hidden)
    if source.panes_are_frozen:
        sheet.freeze_panes = f"{get_column_letter(source.vert_split_pos + 1)}{source.horz_split_pos + 1}"
    sheet.sheet_view.showGridLines = bool(source.show_grid_lines)


def _copy_page_setup(records: dict[int, bytes], sheet: Any) -> None:
    if _PAGE_SETUP not in records:
        return
    setup = sheet.page_setup
    paper, scale, _, setup.fitToWidth, setup.fitToHeight, flags = struct.unpack_from("<6H", records[_PAGE_SETUP])
    is_portrait, was_never_set = flags & 2, flags & 4
    if not was_never_set:
        setup.paperSize, setup.scale, setup.orientation = paper, scale, "portrait" if is_portrait else "landscape"
    sheet.sheet_properties.pageSetUpPr.fitToPage = bool(records.get(_SHEET_OPTIONS, b"\0\0")[1] & 1)
