"""Numbers the rows of a table in parts, so that one number gives both the part and the row within it."""

from collections.abc import Sequence

from bythebook.core import Record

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


def row_numbers(parts: Sequence[Part]) -> dict[str, int]:
    """What the rows of each part are numbered from."""
    return {part.name: index * PART_ROWS for index, part in enumerate(parts)}
