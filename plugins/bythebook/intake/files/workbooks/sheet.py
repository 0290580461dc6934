"""What both formats are read into. Only cells that hold something are kept, so a far corner costs nothing."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900, from_excel

from bythebook.core import tr
from bythebook.intake.damage import ERROR_VALUE, Damaged
from bythebook.intake.files import size_limits as limits
from bythebook.intake.files.grid import Formats

Cells = dict[int, object]
"""These are a row's values, by column from zero."""
EPOCHS = {False: CALENDAR_WINDOWS_1900, True: CALENDAR_MAC_1904}
"""A book says whether it counts its dates from 1904."""


class SheetRow(NamedTuple):
    number: int
    cells: Cells


class Merge(NamedTuple):
    """Rows and columns count from one."""

    left: int
    top: int
    right: int
    bottom: int


class TextBudget:
    """A workbook stores a text once, however many cells show it."""

    def __init__(self, path: Path) -> None:
        self._left = max(limits.SMALL_TEXT, limits.MAX_TEXT_RATIO * path.stat().st_size)

    def spend(self, text: str) -> None:
        self._left -= len(text)
        if len(text) > limits.MAX_CELL_TEXT:
            raise limits.too_large(tr("a cell holds over {most:,} characters", most=limits.MAX_CELL_TEXT))
        if self._left < 0:
            raise limits.too_large(tr("its cells' text is over {most} times its size", most=limits.MAX_TEXT_RATIO))


class SparseSheet:
    """Its rows are read once, in their order. Those that hold nothing, or only spaces, are left out."""

    last_row: int
    """The format has room for no more."""

    def __init__(self, budget: TextBudget) -> None:
        self._budget = budget
        self.formats: Formats = defaultdict(set)
        """These are the formats of the numbers that have been read so far."""

    def __iter__(self) -> Iterator[SheetRow]:
        for number, given in self._rows():
            if cells := {index: value for index, value in given.items() if self._is_filled(value)}:
                if number > limits.MAX_ROWS:
                    raise limits.too_large(tr("it has over {most:,} rows", most=limits.MAX_ROWS))
                if max(cells) >= limits.MAX_COLUMNS:
                    raise limits.too_large(tr("it has over {most:,} columns", most=limits.MAX_COLUMNS))
                yield SheetRow(number, cells)

    def merges(self) -> set[Merge]:
        raise NotImplementedError

    def _rows(self) -> Iterator[SheetRow]:
        raise NotImplementedError

    def _is_filled(self, value: object) -> bool:
        if not isinstance(value, str):
            return value is not None
        self._budget.spend(value)
        return bool(value.strip())


def as_date(serial: float, epoch: datetime, *, is_duration: bool = False) -> object:
    """A serial below one is a time of day, and no date."""
    try:
        return from_excel(serial, epoch, is_duration)
    except (OverflowError, ValueError):
        return Damaged(ERROR_VALUE, "#VALUE!")
