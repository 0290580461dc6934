"""Numbers the rows of a table in parts, so that one number gives both the part and the row within it."""

import re
from collections.abc import Sequence

from bythebook.core import Record, Refused

PART_ROWS = 1 << 40
"""The rows of the second part are numbered from this, and so on. No file that may be delivered has so many."""


class Part(Record):
    name: str
    """This is its path within the delivery, through the archive that holds it."""
    rows: int
    open_end: str | None = None


def located(number: int, parts: Sequence[Part]) -> tuple[Part | None, int]:
    """The part and the row within it. A row that a correction added is in none, nor is a row of a single file."""
    if len(parts) < 2 or number < 0:
        return None, number
    index, row = divmod(number, PART_ROWS)
    return parts[index], row


def row_name(number: int, parts: Sequence[Part]) -> str:
    """`17` in a single file, and `loans_2.csv:17` in a part."""
    part, row = located(number, parts)
    return f"{part.name}:{row}" if part else str(row)


class RowNames:
    """Reads what `row_name` writes."""

    def __init__(self, parts: Sequence[Part] = ()) -> None:
        self._parts = parts
        self._starts = {part.name: index * PART_ROWS for index, part in enumerate(parts)}

    def name(self, number: int) -> str:
        return row_name(number, self._parts)

    def number(self, name: str, only: int | None) -> str:
        """The row's number in the table, or nothing. If its key has `only` one row, the part need not be named."""
        part, _, row = name.rpartition(":")
        if part:
            is_known = part in self._starts and re.fullmatch("[0-9]{1,12}", row)
            return str(self._starts[part] + int(row)) if is_known else ""
        if len(self._parts) < 2 or row.startswith("-"):
            return row
        if only is None:
            raise Refused("the table came in parts, so write the row as {example}", example=self.name(2))
        return str(only) if str(located(only, self._parts)[1]) == row else ""
