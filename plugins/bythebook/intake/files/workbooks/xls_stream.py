"""Takes the records of an .xls out of their container, and refuses what would keep xlrd going round for ever."""

import io
import struct
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from xlrd import compdoc

from bythebook.core import tr
from bythebook.intake.files.grid import BadFile, unreadable
from bythebook.intake.files.workbooks.kinds import locked

_END, _PASSWORD, _STRINGS = 0x0A, 0x2F, 0xFC
_ENTRY = struct.Struct("<66xBx3i48x")
"""An entry of the directory has its type, and the numbers of its two neighbours and its first child."""
_LEAST_STRING_BYTES = 3


class BookStream(NamedTuple):
    content: bytes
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
    _check_globals(content)
    return BookStream(content, "\x05SummaryInformation" in names)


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


def _check_globals(stream: bytes) -> None:
    for kind, data in records_from(stream, 0):
        if kind == _PASSWORD:
            raise locked()
        if kind == _STRINGS and (count := int.from_bytes(data[4:8], "little")) * _LEAST_STRING_BYTES > len(stream):
            raise unreadable("xls", tr("it claims {count:,} texts, which it has no room for", count=count))
