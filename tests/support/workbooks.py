"""Workbooks that no spreadsheet program would save: an .xlsx with its XML edited, and an .xls record by record."""

import struct
import zipfile
from io import BytesIO

import openpyxl

SHEET, STYLES, BOOK = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"
_END_OF_CHAIN, _FREE, _OF_THE_CHAIN = -2, -1, -3


def xlsx(rows, *edits, change=lambda sheet: None):
    """Each edit is a part's name, a text that it holds, and what replaces the first of those."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(plain := BytesIO())
    with zipfile.ZipFile(plain) as source:
        parts = {name: source.read(name).decode() for name in source.namelist()}
    for name, old, new in edits:
        assert old in parts.get(name, ""), (name, old)
        parts[name] = parts.get(name, "").replace(old, new, 1)
    with zipfile.ZipFile(edited := BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name, text in parts.items():
            target.writestr(name, text)
    return edited.getvalue()


def more_rows(xml, after=""):
    return SHEET, "</sheetData>", f"{xml}</sheetData>{after}"


def record(kind, layout="", *values):
    data = struct.pack(f"<{layout}", *values)
    return struct.pack("<HH", kind, len(data)) + data


def cell(row, column, value):
    """They count from zero. A pair is a number and the id of its built-in format."""
    if isinstance(value, str):
        text = value.encode("utf_16_le")
        return record(0x204, f"4HB{len(text)}s", row, column, 0, len(value), 1, text)
    number, style = value if isinstance(value, tuple) else (value, 0)
    return record(0x203, "3Hd", row, column, style, number)


def cells(rows):
    return b"".join(cell(r, c, one) for r, row in enumerate(rows) for c, one in enumerate(row) if one is not None)


def records(*sheets, among_globals=b""):
    """A book of those sheets' records, in which the style of each number has the format of that id."""
    font = record(0x31, "5H4B2B5s", 200, 0, 0x7FFF, 400, 0, 0, 0, 0, 0, 5, 0, b"Arial")
    styles = b"".join(record(0xE0, "3H14x", 0, code, 0xFFF5 if code == 1 else 0x11) for code in range(59))
    head = record(0x809, "2H12x", 0x600, 5) + font + styles + among_globals
    bodies = [record(0x809, "2H12x", 0x600, 0x10) + sheet + record(0x0A) for sheet in sheets]
    start = len(head) + 16 * len(sheets) + 4
    for number, body in enumerate(bodies):
        head += record(0x85, "I4B4s", start, 0, 0, 4, 0, b"s%03d" % number)
        start += len(body)
    return head + record(0x0A) + b"".join(bodies)


def entry(name, kind=2, left=_FREE, right=_FREE, child=_FREE, start=_END_OF_CHAIN, size=0):
    return struct.pack(
        "<64sHBx3i36x2i4x", name.encode("utf_16_le"), 2 * len(name) + 2, kind, left, right, child, start, size
    )


def container(entries, *, loops=False):
    """A compound file with 512 bytes of small streams, whose chain may lead back to itself."""
    directory = entry("Root Entry", 5, child=1, start=2, size=512) + b"".join(entries)
    directory += bytes(-len(directory) % 512)
    last = 2 + len(directory) // 512
    chain = [_OF_THE_CHAIN, _END_OF_CHAIN, _END_OF_CHAIN, *range(4, last + 1), _END_OF_CHAIN]
    numbers = struct.pack("<5H10x8i", 0x3E, 3, 0xFFFE, 9, 6, 1, 3, 0, 4096, 1, 1, _END_OF_CHAIN, 0)
    head = bytes.fromhex("D0CF11E0A1B11AE1") + bytes(16) + numbers + bytes(4)
    sectors = (struct.pack(f"<{len(chain)}i", *chain), struct.pack("<i", 0 if loops else _END_OF_CHAIN), b"")
    return b"".join(sector.ljust(512, b"\xff") for sector in (head, *sectors)) + directory
