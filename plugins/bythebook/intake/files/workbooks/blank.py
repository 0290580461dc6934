"""A blank form's workbook, copied into memory from either format."""

from collections.abc import Callable, Collection
from copy import copy
from typing import Any

from openpyxl import Workbook
from openpyxl.worksheet.cell_range import MultiCellRange

from bythebook.core import tr
from bythebook.intake.files import size_limits as limits
from bythebook.intake.files.workbooks.sheet import Merge

Place = tuple[int, int]
"""A place is a row and a column, counted from one."""
_ROOMY = 100_000


class BlankCopy:
    """Every cell of a blank is held with its style, be it empty or not, so their number is limited."""

    def __init__(self, restyle: Callable[[Any, int], None]) -> None:
        """`restyle` gives a cell the style of that number in the original."""
        self.book = Workbook()
        self.book.remove(self.book.worksheets[0])
        self._restyle, self._styles = restyle, dict[int, Any]()
        self._cells = self._merged = 0

    def extent(self, used: Collection[Place], filled: Collection[Place], merges: Collection[Merge]) -> Place:
        """The rows and columns of a sheet to keep. Spaces and formats are left out where they reach too far."""
        self._merged += sum((abs(one.right - one.left) + 1) * (abs(one.bottom - one.top) + 1) for one in merges)
        if self._merged > limits.MAX_MERGED_CELLS:
            raise limits.too_large(tr("it merges over {most:,} cells", most=limits.MAX_MERGED_CELLS))
        corners = [(one.bottom, one.right) for one in merges]
        height, width = corner([*used, *corners])
        if height * width > _ROOMY:
            # A caption's value may go in the cell to its right.
            height, width = corner([*((row, column + 1) for row, column in filled), *corners])
        self._cells += height * width
        limits.check_span(self._cells, limits.MAX_BLANK_CELLS)
        return height, width

    def style(self, cell: Any, number: int) -> None:
        """A style is made once and then shared, since openpyxl is slow to set its parts."""
        if number not in self._styles:
            self._restyle(cell, number)
            self._styles[number] = cell._style
        cell._style = copy(self._styles[number])


def merge(sheet: Any, merges: Collection[Merge]) -> None:
    """openpyxl compares a new range with all that the sheet has, so those are kept aside until the end."""
    ranges = set()
    for left, top, right, bottom in sorted(merges):
        sheet.merge_cells(start_row=top, end_row=bottom, start_column=left, end_column=right)
        ranges.add(sheet.merged_cells.ranges.pop())
    sheet.merged_cells = MultiCellRange(ranges)


def corner(places: Collection[Place]) -> Place:
    return max((row for row, _ in places), default=0), max((column for _, column in places), default=0)
