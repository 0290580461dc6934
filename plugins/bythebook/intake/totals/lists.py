"""The total of a list that somebody keeps by hand: corrections, adjustments or cases. A wrong one refuses the list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from bythebook.core import Refused, grouped, shortest
from bythebook.intake.damage import Damaged
from bythebook.intake.files.delimited import OddLastLines
from bythebook.intake.files.grid import Grid, RowBatch, filled_rows
from bythebook.intake.totals.lines import shown
from bythebook.intake.totals.statements import TotalLevel, counts_in, exact_sum, label_in

_PLACES = 2
_NUMBER = re.compile(r"[-+(¥￥$€£]*[0-9][-+0-9,.eE]*[%)]?|=.*|#.*[!?A]")

ListLine = tuple[int, Sequence[object]]


class _ListTotal(NamedTuple):
    row: int
    position: int
    level: TotalLevel
    counts: list[int]
    figures: dict[int, object]
    """These go by their columns."""


def without_totals(grid: Grid, positions: Sequence[int], batches: Iterable[RowBatch]) -> Iterator[ListLine]:
    """As `filled_rows`. A figure in any other column is the writer's own."""
    rows, totals = list[Sequence[object]](), list[_ListTotal]()
    try:
        for number, cells in filled_rows(grid, range(len(grid.header)), batches):
            if not grid.manner.is_lenient and (total := _total(number, len(rows), cells, positions)):
                totals.append(total)
            else:
                rows.append(own := [cells[at] for at in positions])
                yield number, own
    except OddLastLines as last:
        trailers = [_total(number, len(rows), fields, range(len(fields))) for number, fields in last.lines]
        if not all(trailers):
            raise
        totals += [total._replace(level=TotalLevel.TRAILER) for total in trailers if total]
    headers = [grid.header[at].strip() for at in positions]
    for before, total in zip([None, *totals], totals, strict=False):
        is_part = total.level is TotalLevel.SUBTOTAL
        _require(total, rows[before.position if before else 0 : total.position] if is_part else rows, headers)


def _total(number: int, position: int, cells: Sequence[object], positions: Sequence[int]) -> _ListTotal | None:
    """A total begins with its label, and has nothing else but figures."""
    first = next(filter(None, map(shown, cells)), "")
    if not (label := label_in(first)) or label.is_of_group or label.rest.isdigit():
        return None
    texts = {at: text for at, cell in enumerate(cells) if (text := shown(cell)) and text != first}
    words = [text for text in texts.values() if not _NUMBER.fullmatch(text)]
    if not all(map(counts_in, words)):
        return None
    counts = [count for text in (label.rest, *words) for count in counts_in(text)]
    figures = {index: cells[at] for index, at in enumerate(positions) if _NUMBER.fullmatch(texts.get(at, ""))}
    return _ListTotal(number, position, label.level, counts, figures)


def _require(total: _ListTotal, rows: Sequence[Sequence[object]], headers: Sequence[str]) -> None:
    for count in total.counts:
        _require_count(total.row, count, len(rows))
    for index, figure in total.figures.items():
        try:
            stated = Fraction(exact_sum(figure, _PLACES))
        except Damaged as damaged:
            raise Refused("row {number}: {damaged}", number=total.row, damaged=damaged) from None
        columns = range(len(headers)) if total.level is TotalLevel.TRAILER else [index]
        sums = {headers[at]: _sum(row[at] for row in rows) for at in columns}
        column = min(sums, key=lambda name: abs(sums[name] - stated))
        if stated.denominator == 1 and abs(stated - len(rows)) < abs(stated - sums[column]):
            _require_count(total.row, int(stated), len(rows))
        elif stated != sums[column]:
            raise Refused(
                "row {row} is a total, and gives {stated} where {column} adds up to {actual}. Mend it, or take it out",
                row=total.row,
                stated=grouped(shortest(stated)),
                column=column,
                actual=grouped(shortest(sums[column])),
            )


def _require_count(row: int, stated: int, count: int) -> None:
    if stated != count:
        counts = {"row": row, "stated": stated, "count": count}
        raise Refused("row {row} is a total of {stated:,} rows, but there are {count:,}", **counts)


def _sum(values: Iterable[object]) -> Fraction:
    """What is no number adds nothing, as in a spreadsheet."""
    total = Fraction()
    for value in values:
        with suppress(Damaged):
            total += Fraction(exact_sum(value, _PLACES))
    return total
