"""Whether numbered parts are all there, and each of them once."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from bythebook.core import Stop, Text, listed, tr
from bythebook.intake.files.listing import NAMED, some
from bythebook.intake.parts.names import FileName
from bythebook.intake.parts.table_files import red_line

DELIVER_ALL = tr("Wait until every part has come, then run again.")
_LATEST_ONLY = tr("Keep only the parts of the latest export.")


class Numbered(NamedTuple):
    name: str
    said: FileName

    @property
    def position(self) -> int:
        """A first part may have no number."""
        return 1 if self.said.number is None else self.said.number


def require_once(parts: Sequence[Numbered], table: str) -> None:
    """A file with no number is the whole table, unless the others are called its parts, and begin after 1."""
    whole = [part for part in parts if part.said.number is None]
    further = [part for part in parts if part.said.is_a_part and part.position > 1]
    if (whole and len(further) < len(parts) - 1) or len({(one.said.called, one.said.version) for one in parts}) > 1:
        raise several_files(table, [part.name for part in parts])
    for one, other in pairwise(sorted(parts, key=lambda part: part.position)):
        if (number := one.position) == other.position:
            message = tr("{one} and {other} are both part {number}", one=one.name, other=other.name, number=number)
            raise repeated_part(other.name, message)


def require_all(parts: Sequence[Numbered], table: str, start: int = 1) -> None:
    """Numbering begins at 0 or at `start`, and has no gap."""
    require_once(parts, table)
    first, totals, files = parts[0].name, {part.said.total for part in parts}, some([part.name for part in parts])
    if len(totals) > 1:
        message = tr("these parts disagree on how many there are: {files}", files=files)
        raise red_line("several-files", first, message, _LATEST_ONLY)
    if lacking := gaps(parts, start):
        message = tr("part {numbers} is missing, beside {files}", numbers=lacking, files=files)
        next_step = tr(
            "Wait until every part has come, then run again. If the number is a date, write it as 20260930. If it "
            "is a code, such as a branch's, put the files in a folder named for the table, under their codes alone."
        )
        raise red_line("missing-part", first, message, next_step)
    if (total := totals.pop()) and len(parts) > total:
        message = tr("{first} is one of {total} parts, but {count} came", first=first, total=total, count=len(parts))
        raise red_line("several-files", first, message, _LATEST_ONLY)


def gaps(parts: Sequence[Numbered], first: int = 1) -> Text | None:
    """The first of the numbers that are missing, counted from `first` or from any lower one."""
    numbers = {part.position for part in parts}
    start = min(first, *numbers)
    end = max(*numbers, start + (parts[0].said.total or 0) - 1)
    lacking = [str(n) for n in islice((n for n in range(start, end + 1) if n not in numbers), NAMED + 1)]
    if len(lacking) > NAMED:
        lacking[NAMED] = "…"
    return listed(lacking) if lacking else None


def several_files(table: str, files: Sequence[str]) -> Stop:
    message = tr("the table {table} has several files: {files}", table=table, files=some(files))
    next_step = tr("Keep one whole file, or else only its parts, numbered from 1 under one name.")
    return red_line("several-files", table, message, next_step)


def repeated_part(place: str, message: Text) -> Stop:
    return red_line("repeated-part", place, message, tr("Keep one of them, and see that no other part is missing."))
