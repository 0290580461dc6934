"""A sheet's merged cells. A workbook keeps the value in the first alone, where a person sees it in them all."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries

from bythebook.core import tr
from bythebook.intake.damage import MERGED, Damaged
from bythebook.intake.files.row_shapes import ValueKind, kind_of
from bythebook.intake.files.size_limits import MAX_COLUMNS, MAX_MERGED_CELLS, too_large
from bythebook.intake.values import SharedNumber, label

_RANGE = re.compile(rb"""<(?:\w+:)?mergeCell\s[^>]*?ref\s*=\s*["']([$A-Za-z0-9]{2,14}:[$A-Za-z0-9]{2,14})["']""")
_BLOCK = 1 << 20
_OVERLAP = 500


class Merge(NamedTuple):
    """Rows and columns count from one."""

    left: int
    top: int
    right: int
    bottom: int


def merges_in(path: Path, sheet: str) -> set[Merge]:
    """Merges stand at the end of a sheet's XML, which openpyxl does not report when it reads row by row."""
    found: set[bytes] = set()
    with path.open("rb") as file:
        reader = ExcelReader(file, read_only=True, keep_links=False)
        reader.read_manifest()
        reader.read_workbook()
        part = next(relation.target for own, relation in reader.parser.find_sheets() if own.name == sheet)
        with reader.archive.open(part) as xml:
            text = b""
            while block := xml.read(_BLOCK):
                text = text[-_OVERLAP:] + block
                found.update(_RANGE.findall(text) if b"mergeCell" in text else ())
                if len(found) > MAX_MERGED_CELLS:
                    raise too_large(tr("it has over {most:,} merges", most=MAX_MERGED_CELLS))
    return {Merge(*(end or 1 for end in range_boundaries(one.decode()))) for one in found}


def unmerged(rows: Iterable[list[object]], first: int, merges: Iterable[Merge]) -> Iterator[list[object]]:
    """The rows from number `first` on, with a value in each cell that a merge covers.

    A row with no value of its own is the lower half of a tall record, and stays blank.
    """
    starting = defaultdict(list)
    for merge in merges:
        starting[merge.top].append(merge)
    covering: dict[int, tuple[Merge, object]] = {}
    for number, row in enumerate(rows, first):
        for merge in starting.get(number, ()):
            if merge.left <= len(row) and not _is_blank(value := row[merge.left - 1]):
                covering |= dict.fromkeys(range(merge.left - 1, min(merge.right, MAX_COLUMNS)), (merge, value))
        covering = {index: cover for index, cover in covering.items() if number <= cover[0].bottom}
        if covering and not all(map(_is_blank, row)):
            row.extend([None] * (max(covering) + 1 - len(row)))
            for index, (merge, value) in covering.items():
                row[index] = _covered(row[index], value, is_below=index == merge.left - 1)
        yield row


def _covered(own: object, shown: object, *, is_below: bool) -> object:
    """Some programs keep a value of its own under the merge, out of sight."""
    if own == shown or isinstance(shown, Damaged):
        return shown
    if not is_below or not _is_blank(own):
        return Damaged(MERGED, label(shown))
    return SharedNumber(shown) if kind_of(label(shown)) is ValueKind.NUMBER else shown


def _is_blank(value: object) -> bool:
    return not isinstance(value, Damaged) and not label(value)
