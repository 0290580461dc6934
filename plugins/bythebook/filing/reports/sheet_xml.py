"""Sets cells in a workbook's XML. A library that rewrote the file would drop what it does not model, and
leave formulas with no value for the regulator's system to read."""

import posixpath
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from lxml import etree
from openpyxl.utils import coordinate_to_tuple

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_BOOK, _RELATIONS, _TYPES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "[Content_Types].xml"
_CHAIN = "calcChain.xml"


@dataclass(frozen=True)
class SheetCell:
    value: Decimal | str | None
    formula: str | None


def with_entries(
    source: zipfile.ZipFile,
    target: zipfile.ZipFile,
    sheet: str,
    entries: Mapping[str, SheetCell],
    formulas: Mapping[str, str],
    *,
    opens_there: bool = False,
) -> None:
    """`formulas` are the sheet's other formulas, written out in full in case they share one that is replaced."""
    parts = {name: _parse(source, name) for name in (_BOOK, _RELATIONS, _TYPES)}
    tab, listed = next((i, s) for i, s in enumerate(parts[_BOOK].iter(f"{_MAIN}sheet")) if s.get("name") == sheet)
    if opens_there:
        for view in parts[_BOOK].iter(f"{_MAIN}workbookView"):
            view.set("activeTab", str(tab))
    relation = listed.get(_RELATION)
    path = next(r.get("Target") for r in parts[_RELATIONS] if r.get("Id") == relation)
    name = posixpath.normpath(posixpath.join("/xl", path)).lstrip("/")
    parts[name] = _parse(source, name)
    _set_cells(parts[name].find(f"{_MAIN}sheetData"), entries, formulas)
    # The chain lists the cells that have formulas. Excel rebuilds a missing one, but calls a stale one damage.
    for listing in (parts[_RELATIONS], parts[_TYPES]):
        for item in [i for i in listing if (i.get("Target") or i.get("PartName") or "").endswith(_CHAIN)]:
            listing.remove(item)
    for member in source.infolist():
        if member.filename in parts:
            target.writestr(member, etree.tostring(parts[member.filename], encoding="UTF-8", standalone=True))
        elif not member.filename.endswith(_CHAIN):
            target.writestr(member, source.read(member))


def _parse(archive: zipfile.ZipFile, name: str) -> Any:
    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False, no_network=True))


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
