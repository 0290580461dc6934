"""Whether numbered parts are all there, and each of them once."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from bythebook.core import Stop, Text, listed, tr
from bythebook.intake.files.listing import NAMED, some
from bythebook.intake.parts.table_files import red_line

DELIVER_ALL = tr("Wait until every part has come, then run again.")


class Numbered(NamedTuple):
    name: str
    number: int
    total: int | None = None


def require_once(parts: Sequence[Numbered]) -> None:
    for one, other in pairwise(sorted(parts, key=lambda part: part.number)):
        if one.number == other.number:
            message = tr("{one} and {other} are both part {number}", one=one.name, other=other.name, number=one.number)
            raise repeated_part(other.name, message)


def require_all(parts: Sequence[Numbered]) -> None:
    """Numbering begins at 0 or at 1, and has no gap."""
    require_once(parts)
    first, totals = parts[0].name, {part.total for part in parts}
    if len(totals) > 1:
        message = tr("these parts disagree on how many there are: {files}", files=some([p.name for p in parts]))
        raise red_line("several-files", first, message, tr("Keep only the parts of the latest export."))
    if lacking := gaps(parts):
        message = tr("part {numbers} is missing, beside {files}", numbers=lacking, files=some([p.name for p in parts]))
        next_step = tr(
            "Wait until every part has come, then run again. If the number is a date, write it as 20260930. If it "
            "is a code, such as a branch's, put the files in a folder named for the table, under their codes alone."
        )
        raise red_line("missing-part", first, message, next_step)
    if (total := totals.pop()) and len(parts) > total:
        message = tr("{first} is one of {total} parts, but {count} came", first=first, total=total, count=len(parts))
        raise red_line("several-files", first, message, tr("Keep only the parts of the latest export."))


def gaps(parts: Sequence[Numbered], first: int = 1) -> Text | None:
    """The first of the numbers that are missing."""
    numbers = {part.number for part in parts}
    start = min(first, *numbers)
    end = max(*numbers, start + (parts[0].total or 0) - 1)
    lacking = [str(n) for n in islice((n for n in range(start, end + 1) if n not in numbers), NAMED + 1)]
    return listed([*lacking[:NAMED], *["…"] * (len(lacking) > NAMED)]) if lacking else None


def repeated_part(place: str, message: Text) -> Stop:
    return red_line("repeated-part", place, message, tr("Keep one of them, and see that no other part is missing."))
