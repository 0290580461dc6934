"""What a workbook or a document may expand to. A few kilobytes of either can stand for more than any memory holds."""

import re
import zipfile
import zlib
from contextlib import suppress

from openpyxl.utils import range_boundaries

from bythebook.core import Text, tr
from bythebook.intake.files.grid import BadFile

MAX_TABLE_BYTES = 2 << 30
MAX_WHOLE_BYTES = 128 << 20
"""This limits a form's workbook or a document, which is held in memory."""
MAX_RATIO = 200
_SMALL_BYTES = 8 << 20
"""Up to this size, any ratio will do."""
MAX_SHEETS = 500
MAX_ROWS = 1 << 20
MAX_COLUMNS = 2_000
MAX_FORM_CELLS = 5_000_000
MAX_MERGED_CELLS = 200_000

_AS_CSV = tr("Deliver the table as CSV or Parquet.")
_TRIM = tr("Delete what does not belong in it, and save it again.")
_SHEET = re.compile(rb"<(?:\w+:)?sheet\s")
_IMAGE = re.compile(rb"/Subtype\s*/Image")
_MERGED = re.compile(rb"""mergeCell\s+ref\s*=\s*["']([A-Z]{1,3}[0-9]{1,10}:[A-Z]{1,3}[0-9]{1,10})""")


def check_size(archive: zipfile.ZipFile, *, is_table: bool = False) -> None:
    """Judges by the sizes that the archive states, past which zipfile reads nothing."""
    members = archive.infolist()
    size = sum(member.file_size for member in members)
    if size > (MAX_TABLE_BYTES if is_table else MAX_WHOLE_BYTES):
        most = f"{MAX_TABLE_BYTES >> 30} GiB" if is_table else f"{MAX_WHOLE_BYTES >> 20} MiB"
        raise too_large(tr("it expands to more than {most}", most=most), _AS_CSV if is_table else _TRIM)
    if size > max(_SMALL_BYTES, MAX_RATIO * sum(member.compress_size for member in members)):
        raise too_large(tr("it expands to more than {most} times its size", most=MAX_RATIO))


def check_sheets(archive: zipfile.ZipFile) -> None:
    books = (archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml"))
    if sum(len(_SHEET.findall(book)) for book in books) > MAX_SHEETS:
        raise too_large(tr("it has over {most} sheets", most=MAX_SHEETS))


def check_streams(pdf: bytes) -> None:
    """A PDF states no sizes, and pdfminer inflates each stream whole. It leaves images alone."""
    room = MAX_WHOLE_BYTES
    for piece in pdf.split(b"endstream"):
        head, _, stream = piece.partition(b"stream")
        inflater, rest = zlib.decompressobj(), b"" if _IMAGE.search(head) else stream.lstrip(b"\r\n")
        with suppress(zlib.error):
            while rest and room >= 0 and not inflater.eof:
                room -= len(inflater.decompress(rest, _SMALL_BYTES))
                rest = inflater.unconsumed_tail
    if room < 0:
        raise too_large(tr("it expands to more than {most} MiB", most=MAX_WHOLE_BYTES >> 20))


def check_merges(archive: zipfile.ZipFile) -> None:
    """openpyxl makes an object for each cell of a merged range, as it opens the book."""
    cells = 0
    for name in archive.namelist():
        for merged in _MERGED.findall(archive.read(name)):
            left, top, right, bottom = (end or 0 for end in range_boundaries(merged.decode()))
            cells += (abs(right - left) + 1) * (abs(bottom - top) + 1)
    if cells > MAX_MERGED_CELLS:
        raise too_large(tr("it merges over {most:,} cells", most=MAX_MERGED_CELLS))


def check_span(cells: int) -> None:
    """Limits the cells of a form's workbook, blanks included."""
    if cells > MAX_FORM_CELLS:
        raise too_large(tr("it spans over {most:,} cells", most=MAX_FORM_CELLS))


def too_large(what: Text, next_step: Text = _TRIM) -> BadFile:
    return BadFile(what, "workbook-too-large", next_step)
