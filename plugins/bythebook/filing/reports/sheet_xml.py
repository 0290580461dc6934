"""Sets cells in a workbook's XML. A library that rewrote the file would drop what it does not model, and
leave formulas with no value for the regulator's system to read."""

import posixpath
import zipfile
from collections.abc import Mapping
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree
from openpyxl.utils import coordinate_to_tuple

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_BOOK, _RELATIONS, _TYPES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "[Content_Types].xml"
_CHAIN = "calcChain.xml"
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)


class SheetCell(NamedTuple):
    value: Decimal | str | None
    formula: str | None = None


def with_entries(
    blank: Path, sheet: str, entries: Mapping[str, SheetCell], formulas: Mapping[str, str], *, opens_there: bool
) -> bytes:
    """`formulas` are the sheet's other formulas, written out in full in case they share one that is replaced."""
    with zipfile.ZipFile(blank) as source:
        members = source.infolist()
        contents = {member.filename: source.read(member) for member in members}
    parts: dict[str, Any] = {name: etree.fromstring(contents[name], _PARSER) for name in (_BOOK, _RELATIONS, _TYPES)}
    tab, listed = next((i, s) for i, s in enumerate(parts[_BOOK].iter(f"{_MAIN}sheet")) if s.get("name") == sheet)
    if opens_there:
        for view in parts[_BOOK].iter(f"{_MAIN}workbookView"):
            view.set("activeTab", str(tab))
    relation = listed.get(_RELATION)
    path = next(r.get("Target") for r in parts[_RELATIONS] if r.get("Id") == relation)
    name = posixpath.normpath(posixpath.join("/xl", path)).lstrip("/")
    parts[name] = etree.fromstring(contents[name], _PARSER)
    _set_cells(parts[name].find(f"{_MAIN}sheetData"), entries, formulas)
    # The chain lists the cells that have formulas. Excel rebuilds a missing one, but calls a stale one damage.
    for listing in (parts[_RELATIONS], parts[_TYPES]):
        for item in [i for i in listing if (i.get("Target") or i.get("PartName") or "").endswith(_CHAIN)]:
            listing.remove(item)
    contents |= {name: etree.tostring(part, encoding="UTF-8", standalone=True) for name, part in parts.items()}
    with zipfile.ZipFile(filled := BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for member in (member for member in members if not member.filename.endswith(_CHAIN)):
            target.writestr(member, contents[member.filename])
    return filled.getvalue()


def _set_cells(data: Any, entries: Mapping[str, SheetCell], formulas: Mapping[str, str]) -> None:
    rows = {int(row.get("r")): row for row in data}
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
        if isinstance(entry.value, str):
            cell.set("t", "inlineStr")
            etree.SubElement(etree.SubElement(cell, f"{_MAIN}is"), f"{_MAIN}t").text = entry.value
        elif entry.value is not None:
            etree.SubElement(cell, f"{_MAIN}v").text = f"{entry.value:f}"


def _cell(row: Any, address: str) -> Any:
    wanted = coordinate_to_tuple(address)
    before = [cell for cell in row.iterfind(f"{_MAIN}c") if coordinate_to_tuple(cell.get("r")) <= wanted]
    if before and before[-1].get("r") == address:
        return before[-1]
    cell = etree.Element(f"{_MAIN}c", r=address)
    row.insert(len(before), cell)
    return cell
