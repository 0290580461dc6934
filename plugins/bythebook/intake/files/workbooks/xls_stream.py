"""Takes the records of an .xls out of their container, and keeps from xlrd what it would never be done with.

No other module uses what is private to xlrd.
"""

import io
import struct
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from xlrd import compdoc
from xlrd.book import unpack_SST_table

from bythebook.core import tr
from bythebook.intake.files.grid import BadFile, unreadable
from bythebook.intake.files.workbooks.kinds import SAVE_AS, locked

_END, _NAME, _PASSWORD, _CONTINUED, _SHEET, _STRINGS, _NO_KIND = 0x0A, 0x18, 0x2F, 0x3C, 0x85, 0xFC, 0xFFFF
_NESTED_BOOK = b"\x00\x01"
"""Excel 4 says so in its first record, and puts its sheets among the book's own records."""
_ENTRY = struct.Struct("<66xBx3i48x")
"""An entry of the directory has its type, and the numbers of its two neighbours and its first child."""


class BookStream(NamedTuple):
    content: bytes
    sheet_starts: list[int]
    has_summary: bool
    """Excel, WPS and LibreOffice write one, and the libraries that make reports do not."""


def book_stream(content: bytes) -> BookStream:
    names: set[str] = set()
    if content.startswith(compdoc.SIGNATURE):
        # Reporting tools write streams that overlap, and Excel opens them.
        container = _Container(content, io.StringIO(), ignore_workbook_corruption=True)
        names = {entry.name for entry in container.dirlist}
        if "EncryptedPackage" in names:
            raise locked()
        content = _workbook_in(container)
    if content[6:8] == _NESTED_BOOK:
        raise BadFile(tr("it is a workbook of Excel 4"), "unreadable-file", SAVE_AS)
    records = list(records_from(content, 0))
    _check_globals(records)
    starts = [int.from_bytes(data[:4], "little") for kind, data in records if kind == _SHEET and data[5:6] == b"\0"]
    return BookStream(_without_names(content, records), starts, "\x05SummaryInformation" in names)


def records_from(stream: bytes, position: int) -> Iterator[tuple[int, bytes]]:
    """The type and the data of each record, to the end of its sheet."""
    kind = None
    while kind != _END and position + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, position)
        yield kind, stream[position + 4 : position + 4 + size]
        position += 4 + size


class _Container(compdoc.CompDoc):  # type: ignore[misc]
    def _get_stream(self, mem: bytes, base: int, chain: Sequence[int], size: int, *at: Any, **named: Any) -> bytes:
        sector, steps = at[0], 0
        while 0 <= sector < len(chain):
            sector, steps = chain[sector], steps + 1
            if steps > len(chain):
                raise unreadable("xls", tr("its sectors form a loop"))
        stream: bytes = super()._get_stream(mem, base, chain, size, *at, **named)
        if named.get("name") == "directory":
            links = [link for kind, *own in _ENTRY.iter_unpack(stream) if kind for link in own if link > 0]
            if len(set(links)) < len(links):
                raise unreadable("xls", tr("its directory forms a loop"))
        return stream


def _workbook_in(container: _Container) -> bytes:
    for name in ("Workbook", "Book"):
        content, start, size = container.locate_named_stream(name)
        if content and not content.startswith(compdoc.SIGNATURE, start):
            return bytes(content[start : start + size])
    what = tr("it is an Office file of another kind, or is under rights management, and holds no workbook")
    raise BadFile(what, "unreadable-file")


def _without_names(content: bytes, records: Sequence[tuple[int, bytes]]) -> bytes:
    """xlrd works out every defined name, which may fail or never end, and no value depends on one."""
    kept, position = bytearray(content), 0
    for kind, data in records:
        if kind == _NAME:
            struct.pack_into("<H", kept, position, _NO_KIND)
        position += 4 + len(data)
    return bytes(kept)


def _check_globals(records: Sequence[tuple[int, bytes]]) -> None:
    kinds = [kind for kind, _ in records]
    if _PASSWORD in kinds:
        raise locked()
    for at in (at for at, kind in enumerate(kinds) if kind == _STRINGS):
        more = takewhile(lambda later: kinds[later] == _CONTINUED, range(at + 1, len(kinds)))
        parts = [_OnceThrough(records[one][1]) for one in (at, *more)]
        unpack_SST_table(parts, *struct.unpack_from("<i", parts[0], 4))


class _OnceThrough(bytes):
    """A text may give its phonetic guide a negative size. xlrd then steps back, and decodes the same texts again."""

    _reached = 0

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            if at.start < self._reached:
                raise unreadable("xls", tr("its texts form a loop"))
            self._reached = at.stop
        return super().__getitem__(at)
