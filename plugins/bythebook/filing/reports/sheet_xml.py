"""Sets cells in a workbook's XML. A library that rewrote the file would drop what it does not model, and
leave formulas with no value for the regulator's system to read."""

import posixpath
import zipfile
from collections.abc import Mapping
from decimal import Decimal
from io import BytesIO
from typing import Any, NamedTuple

from lxml import etree
from openpyxl.utils import coordinate_to_tuple, get_column_letter

from bythebook.core.spreadsheets import storable

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_BOOK, _RELATIONS, _TYPES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "[Content_Types].xml"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_DEFAULT_WIDTH = "8.43"
_CHAIN = "calcChain.xml"
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)


class SheetCell(NamedTuple):
    value: Decimal | str | None
    formula: str | None = None
    width: float = 0
    """Its column is widened to this, if it is narrower."""


def with_entries(
    blank: bytes, entries: Mapping[str, Mapping[str, SheetCell]], formulas: Mapping[str, str], *, opens_there: bool
) -> bytes:
    """`entries` are given by sheet, with the form's own first. The same arguments always give the same bytes.

    `formulas` are that sheet's other formulas, written out in full in case they share one that is replaced.
    """
    with zipfile.ZipFile(BytesIO(blank)) as source:
        contents = {member: source.read(member) for member in source.namelist()}
    parts: dict[str, Any] = {name: etree.fromstring(contents[name], _PARSER) for name in (_BOOK, _RELATIONS, _TYPES)}
    relations = {sheet.get("name"): sheet.get(_RELATION) for sheet in parts[_BOOK].iter(f"{_MAIN}sheet")}
    own = next(iter(entries))
    if opens_there:
        for view in parts[_BOOK].iter(f"{_MAIN}workbookView"):
            view.set("activeTab", str(list(relations).index(own)))
    for sheet, cells in entries.items():
        path = next(r.get("Target") for r in parts[_RELATIONS] if r.get("Id") == relations[sheet])
        name = posixpath.normpath(posixpath.join("/xl", path)).lstrip("/")
        parts[name] = etree.fromstring(contents[name], _PARSER)
        _set_cells(parts[name].find(f"{_MAIN}sheetData"), cells, formulas if sheet == own else {})
        _widen(parts[name], cells)
    # The chain lists the cells that have formulas. Excel rebuilds a missing one, but calls a stale one damage.
    for listing in (parts[_RELATIONS], parts[_TYPES]):
        for item in [i for i in listing if (i.get("Target") or i.get("PartName") or "").endswith(_CHAIN)]:
            listing.remove(item)
    contents |= {name: etree.tostring(part, encoding="UTF-8", standalone=True) for name, part in parts.items()}
    with zipfile.ZipFile(filled := BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name in (name for name in contents if not name.endswith(_CHAIN)):
            target.writestr(zipfile.ZipInfo(name), contents[name], zipfile.ZIP_DEFLATED)
    return filled.getvalue()


def _set_cells(data: Any, entries: Mapping[str, SheetCell], formulas: Mapping[str, str]) -> None:
    rows = _addressed(data)
    for shared in data.iterfind(f".//{_MAIN}f[@t='shared']"):
        if formula := formulas.get(shared.getparent().get("r")):
            shared.attrib.clear()
            shared.text = formula.removeprefix("=")
    for address, entry in entries.items():
        cell = _cell(rows[coordinate_to_tuple(address)[0]], address)
        cell[:] = []
        cell.attrib.pop("t", None)
        if entry.formula:
            etree.SubElement(cell, f"{_MAIN}f").text = entry.formula.removeprefix("=")
        if isinstance(entry.value, str) and entry.formula:
            cell.set("t", "str")
            etree.SubElement(cell, f"{_MAIN}v").text = storable(entry.value)
        elif isinstance(entry.value, str):
            cell.set("t", "inlineStr")
            text = etree.SubElement(etree.SubElement(cell, f"{_MAIN}is"), f"{_MAIN}t", {_SPACE: "preserve"})
            text.text = storable(entry.value)
        elif entry.value is not None:
            etree.SubElement(cell, f"{_MAIN}v").text = f"{entry.value:f}"


def _addressed(data: Any) -> dict[int, Any]:
    """The rows by number. Some libraries give no address to a row or a cell that follows the one before."""
    rows, number = {}, 0
    for row in data.iterfind(f"{_MAIN}row"):
        number, column = int(float(row.get("r", number + 1))), 0
        row.set("r", str(number))
        for cell in row.iterfind(f"{_MAIN}c"):
            cell.set("r", cell.get("r") or f"{get_column_letter(column + 1)}{number}")
            column = coordinate_to_tuple(cell.get("r"))[1]
        rows[number] = row
    return rows


def _widen(sheet: Any, entries: Mapping[str, SheetCell]) -> None:
    """A spreadsheet rounds a figure that its column cannot hold, or shows only hashes."""
    needed: dict[int, float] = {}
    for address, entry in entries.items():
        column = coordinate_to_tuple(address)[1]
        needed[column] = max(needed.get(column, 0), entry.width)
    defaults = sheet.find(f"{_MAIN}sheetFormatPr")
    default = _DEFAULT_WIDTH if defaults is None else defaults.get("defaultColWidth", _DEFAULT_WIDTH)
    for column, width in needed.items():
        spans = (one for one in sheet.iter(f"{_MAIN}col") if int(one.get("min")) <= column <= int(one.get("max")))
        span = next(spans, None)
        if width > float(default if span is None else span.get("width", default)):
            own = _new_span(sheet, column) if span is None else _split_off(span, column)
            own.attrib.update({"width": f"{width:g}", "customWidth": "1"})


def _new_span(sheet: Any, column: int) -> Any:
    if (spans := sheet.find(f"{_MAIN}cols")) is None:
        sheet.find(f"{_MAIN}sheetData").addprevious(spans := etree.Element(f"{_MAIN}cols"))
    span = etree.Element(f"{_MAIN}col", min=str(column), max=str(column))
    spans.insert(sum(int(one.get("max")) < column for one in spans), span)
    return span


def _split_off(span: Any, column: int) -> Any:
    if int(span.get("min")) < column:
        span.addprevious(etree.Element(span.tag, dict(span.attrib), max=str(column - 1)))
    if int(span.get("max")) > column:
        span.addnext(etree.Element(span.tag, dict(span.attrib), min=str(column + 1)))
    span.attrib.update({"min": str(column), "max": str(column)})
    return span


def _cell(row: Any, address: str) -> Any:
    wanted = coordinate_to_tuple(address)
    before = [cell for cell in row.iterfind(f"{_MAIN}c") if coordinate_to_tuple(cell.get("r")) <= wanted]
    if before and before[-1].get("r") == address:
        return before[-1]
    cell = etree.Element(f"{_MAIN}c", r=address)
    row.insert(len(before), cell)
    return cell
