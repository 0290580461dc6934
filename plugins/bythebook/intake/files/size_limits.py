"""What a workbook or a document may expand to. A few kilobytes of either can stand for more than any memory holds."""

import re
import zipfile
import zlib
from contextlib import suppress

from bythebook.core import Text, tr
from bythebook.intake.files.grid import BadFile

MAX_TABLE_BYTES = 2 << 30
MAX_WHOLE_BYTES = 128 << 20
"""This limits a form's workbook or a document, which is held in memory."""
MAX_XLS_BYTES = 256 << 20
MAX_RATIO = 200
_SMALL_BYTES = 8 << 20
"""Up to this size, any ratio will do."""
MAX_SHEETS = 500
MAX_ROWS = 1 << 20
MAX_COLUMNS = 2_000
MAX_FORM_CELLS = 5_000_000
MAX_BLANK_CELLS = 1_000_000
MAX_SEARCHED_CELLS = 1_000_000
"""This limits the first rows of all sheets together, in which a header is looked for."""
MAX_MERGED_CELLS = 200_000
MAX_COVERED = 5
MAX_SPARSENESS = 50
MAX_CELL_TEXT = 32_767
MAX_FORMAT_TEXT = 1_000
MAX_TEXT_RATIO = 50
SMALL_TEXT = 16 << 20
"""Up to this many characters in all its cells, any ratio will do."""

_AS_CSV = tr("Deliver the table as CSV or Parquet.")
_TRIM = tr("Delete what does not belong in it, and save it again.")
_IMAGE = re.compile(rb"/Subtype\s*/Image")


def check_size(archive: zipfile.ZipFile, *, is_table: bool = False) -> None:
    """Judges by the sizes that the archive states, past which zipfile reads nothing."""
    members = archive.infolist()
    size = sum(member.file_size for member in members)
    if size > (MAX_TABLE_BYTES if is_table else MAX_WHOLE_BYTES):
        most = f"{MAX_TABLE_BYTES >> 30} GiB" if is_table else f"{MAX_WHOLE_BYTES >> 20} MiB"
        raise too_large(tr("it expands to more than {most}", most=most), _AS_CSV if is_table else _TRIM)
    if size > max(_SMALL_BYTES, MAX_RATIO * sum(member.compress_size for member in members)):
        raise too_large(tr("it expands to more than {most} times its size", most=MAX_RATIO))


def check_sheets(count: int) -> None:
    if count > MAX_SHEETS:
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


def check_xls_size(size: int) -> None:
    """An .xls is not compressed, and is read whole."""
    if size > MAX_XLS_BYTES:
        raise too_large(tr("it is an .xls of over {most} MiB", most=MAX_XLS_BYTES >> 20), _AS_CSV)


def check_height(rows: int) -> None:
    """Limits the rows of the sheets that are held with their blanks."""
    if rows > MAX_ROWS:
        raise too_large(tr("its sheets span over {most:,} rows", most=MAX_ROWS))


def check_merges(count: int) -> None:
    if count > MAX_MERGED_CELLS:
        raise too_large(tr("it has over {most:,} merges", most=MAX_MERGED_CELLS))


def check_covered(cells: int, values: int) -> None:
    """Limits the cells of a table that take their value from a merge, by those that have their own."""
    if cells > MAX_MERGED_CELLS + MAX_COVERED * values:
        raise too_large(tr("it merges over {most:,} cells", most=MAX_MERGED_CELLS))


def check_span(cells: int, most: int = MAX_FORM_CELLS) -> None:
    """Limits the cells that are held at once, blanks included."""
    if cells > most:
        raise too_large(tr("it spans over {most:,} cells", most=most))


def check_filled(cells: int, values: int) -> None:
    """Limits the cells of a table, blanks included, by how many of them hold anything."""
    if cells > max(MAX_FORM_CELLS, MAX_SPARSENESS * values):
        most = {"most": MAX_FORM_CELLS, "ratio": MAX_SPARSENESS}
        raise too_large(tr("its table spans over {most:,} cells, of which under one in {ratio} is filled", **most))


def too_large(what: Text, next_step: Text = _TRIM) -> BadFile:
    return BadFile(what, "workbook-too-large", next_step)
