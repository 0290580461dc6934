"""The first rows of a table's files, read before anything is known of their header."""

import re
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bythebook.core import Refused
from bythebook.intake.files.grid import BadFile, Grid, Score, as_list
from bythebook.intake.files.row_shapes import SAMPLE_ROWS, RowShape, ValueKind, kind_of
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.reading import grids
from bythebook.intake.parts.table_files import TableFiles
from bythebook.intake.profiling.markers import is_marker
from bythebook.intake.values import NULL, label

_ROWS = 2000
_MOST = 0.75
_NAME = re.compile(r"[^\W\d][^,;|@^~\t\0-\x08]*")


@dataclass(frozen=True)
class FileSample:
    header: Sequence[str]
    """This is empty if the file has none."""
    columns: Sequence[Sequence[str]]
    """Each has its values as text, without the blanks and whatever looks like a null marker."""
    rows: int
    from_folders: Sequence[str] = ()
    """The folders of a file with no header give these columns, as `branch=0001` does."""
    has_header_like_rows: bool = False


def sample_of(found: TableFiles, naming: TableNames, known: Score, scratch: Path) -> FileSample:
    """`known` counts the names in a row that are those of columns. It refuses a file that cannot be opened."""

    def score(row: Sequence[str]) -> int:
        """Where no name is known, the header is the first of the fullest rows of names, or else the first filled."""
        return max(known(row) - _figures(row), 0) * 1000 + max(_names(row), any(map(str.strip, row)))

    if odd := next((name for name, file in found.files.items() if not file.is_file), None):
        raise Refused("{name} is a pipe, a device or a broken link, and no file.", name=odd)
    with closing(grids(found, naming, scratch, score)) as opened:
        part, grid = next(opened)
        rows = _first_rows(grid) if any(grid.header) else []
    header = [text.strip() for text in grid.header]
    given = [name for name in header if name in part.partition]
    width = len(header) - len(given)
    if not naming.declared.columns and _is_a_row(header[:width], rows, known):
        return FileSample((), _columns([header, *rows], width), len(rows) + 1, given)
    is_alike = RowShape(header, rows[:SAMPLE_ROWS]).fits(header) and not known(header)
    return FileSample(header, _columns(rows, len(header)), len(rows), has_header_like_rows=is_alike)


def _first_rows(grid: Grid) -> list[Sequence[str]]:
    """What is wrong with them is told when the whole table is read."""
    with suppress(BadFile):
        for batch in islice(grid.batches, 1):
            columns = [map(label, as_list(column[:_ROWS])) for column in batch.columns]
            return [row for row in zip(*columns, strict=True) if any(row)]
    return []


def _is_a_row(header: Sequence[str], rows: Sequence[Sequence[str]], known: Score) -> bool:
    """A header holds no dates or amounts, and its names do not come again among the values below them."""
    repeated = sum(any(row[index] == text for row in rows) for index, text in enumerate(header) if text)
    return _figures(header) > known(header) or (not known(header) and 0 < repeated < len(header))


def _names(row: Sequence[str]) -> int:
    """A row of data that is split at the wrong sign has no bare figures either, but still holds its delimiter."""
    filled = [text for text in row if text.strip()]
    names = sum(bool(_NAME.fullmatch(text.strip())) for text in filled)
    return names if names > max(1, _MOST * len(filled)) and not _figures(row) else 0


def _figures(row: Sequence[str]) -> int:
    return sum(kind_of(text) in (ValueKind.DATE, ValueKind.NUMBER) for text in row if text.strip())


def _columns(rows: Sequence[Sequence[str]], width: int) -> list[list[str]]:
    columns = ([row[index] for row in rows] for index in range(width))
    blank = {"", NULL, *filter(is_marker, {text for row in rows for text in row})}
    return [[text for text in column if text not in blank] for column in columns]
