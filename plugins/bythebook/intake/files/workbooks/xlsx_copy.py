"""Copies an .xlsx into memory with the formulas, shading and merges that a blank form needs, and nothing else."""

import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, parse, tostring

from openpyxl import Workbook
from openpyxl.styles import Border, Font
from openpyxl.styles.cell_style import CellStyle
from openpyxl.styles.colors import ColorList
from openpyxl.styles.fills import Fill
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet._reader import WorksheetReader
from openpyxl.worksheet.dimensions import ColumnDimension, RowDimension
from openpyxl.xml.constants import ARC_STYLE

from bythebook.intake.files.workbooks.sheet import BlankExtent
from bythebook.intake.files.workbooks.xlsx import RUN_FONT, Package, XlsxSheet, opened_xlsx

_STYLES: dict[str, Any] = {"fonts": Font, "fills": Fill, "borders": Border, "cellXfs": CellStyle}
_REFERENCES = {"fontId": "fonts", "fillId": "fills", "borderId": "borders"}
_OF_ROWS = ("r", *RowDimension.__fields__)
_OF_COLUMNS = ColumnDimension.__fields__


def copied_xlsx(path: Path) -> Workbook:
    book, extent = Workbook(), BlankExtent()
    book.remove(book.worksheets[0])
    with opened_xlsx(path, is_table=False) as package, warnings.catch_warnings(action="ignore"):
        book.epoch = package.epoch
        styles = _plain_styles(package.styles)
        with zipfile.ZipFile(BytesIO(), "w") as archive:
            archive.writestr(ARC_STYLE, tostring(styles))
            apply_stylesheet(archive, book)
        for name, sheet in package.sheets.items():
            xml = BytesIO(tostring(_plain_sheet(package, sheet, extent, len(styles.findall("cellXfs/*")))))
            target = book.create_sheet(name)
            WorksheetReader(target, xml, package.strings, False, False).bind_all()
    return book


def _plain_styles(given: Element) -> Element:
    """Cells' styles, less what openpyxl would refuse in them. Each keeps its place, by which cells refer to it."""
    styles = Element("styleSheet")
    styles.extend(given.iterfind("{*}numFmts"))
    for colours in given.iterfind("{*}colors"):
        _prune(colours, partial(_is_accepted, ColorList, colours))
        styles.append(colours)
    for name, kind in _STYLES.items():
        group = SubElement(styles, name)
        for one in given.iterfind(f"{{*}}{name}/{{*}}{'xf' if kind is CellStyle else name[:-1]}"):
            _prune(one, partial(_is_accepted, kind, one))
            if kind is Fill and not len(one):
                SubElement(one, "patternFill")
            group.append(one)
    counts = {reference: len(styles.findall(f"{name}/*")) for reference, name in _REFERENCES.items()}
    for style in styles.iterfind("cellXfs/*"):
        for reference, count in counts.items():
            if not 0 <= int(style.get(reference, 0)) < count:
                style.set(reference, "0")
    return styles


def _is_accepted(kind: Any, element: Element) -> bool:
    try:
        kind.from_tree(element)
    except (TypeError, ValueError, AttributeError):
        return False
    return True


def _prune(element: Element, is_accepted: Callable[[], bool]) -> None:
    """Empties the element, and puts back each attribute and child that leaves the whole acceptable."""
    if is_accepted():
        return
    attributes, children = dict(element.attrib), list(element)
    element.clear()
    for name, value in attributes.items():
        element.set(name, value)
        if not is_accepted():
            del element.attrib[name]
    for child in children:
        element.append(child)
        _prune(child, is_accepted)
        if not is_accepted():
            element.remove(child)


def _plain_sheet(package: Package, sheet: XlsxSheet, extent: BlankExtent, styles: int) -> Element:
    filled = [(number, max(cells) + 1) for number, cells in sheet]
    with package.open(sheet.part) as xml:
        given = parse(xml).getroot()
    for font in given.iter(RUN_FONT):
        font.clear()
    rows = given.findall("{*}sheetData/{*}row")
    places = dict(_places(rows))
    height, width = extent.take(places.values(), filled, sheet.merges())
    for row in rows:
        row.attrib = {name: value for name, value in row.items() if name in _OF_ROWS and name != "s"}
        row[:] = [cell for cell in row if cell in places and places[cell][0] <= height and places[cell][1] <= width]
        for cell in (cell for cell in row if int(cell.get("s") or 0) >= styles or not cell.get("s")):
            cell.set("s", "0")
    for column in given.iterfind("{*}cols/{*}col"):
        column.attrib = {name: value for name, value in column.items() if name in _OF_COLUMNS and name != "style"}
    plain = Element(given.tag)
    plain.extend(part for name in ("cols", "sheetData", "mergeCells") for part in given.iterfind(f"{{*}}{name}"))
    return plain


def _places(rows: Iterable[Element]) -> Iterator[tuple[Element, tuple[int, int]]]:
    """A row or a cell that does not say where it stands follows the one before."""
    number = 0
    for row in rows:
        number, column = int(float(row.get("r", number + 1))), 0
        for cell in row.iterfind("{*}c"):
            place = coordinate_to_tuple(address) if (address := cell.get("r")) else (number, column + 1)
            column = place[1]
            yield cell, place
