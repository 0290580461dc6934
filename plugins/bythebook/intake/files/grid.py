"""What every kind of file is read into: a header, and batches of rows that keep their numbers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TypeAlias

import pyarrow as pa

from bythebook.core import Refused, Text, listed, tr
from bythebook.intake.damage import AMBIGUOUS_NUMBER, Damaged
from bythebook.intake.files.headers import Score as Score
from bythebook.intake.files.row_shapes import SAMPLE_ROWS, RowShape
from bythebook.intake.numbers import is_one_group
from bythebook.intake.read_mode import CAREFUL, ReadMode
from bythebook.intake.values import as_text, label, name_key

HEADER_ROWS = 50
"""A header is looked for in this many rows."""
_MOST = 0.75
_EXPORT_AGAIN = tr("Export the file again.")

Values: TypeAlias = pa.Array | list[object]
Formats: TypeAlias = dict[int, set[str]]
"""These are the number formats of a workbook's numbers, by column."""


@dataclass(frozen=True)
class RowBatch:
    rows: Sequence[int]
    """The rows are numbered as a spreadsheet numbers them."""
    columns: Sequence[Values]
    margin: Sequence[Values] = ()
    """This holds, as one column, what a workbook has to the right of its header."""
    formats: Formats = field(default_factory=dict)


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    batches: Iterator[RowBatch]
    above: Sequence[Sequence[str]] = ()
    """These are the title rows."""
    ends_open: bool = False
    """Text ends open if it ends in a digit, with no line end after it."""
    is_semicolons: bool = False
    """Spreadsheets save so where the comma marks decimals, and the point thousands."""
    sheet: str = ""
    others: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)
    """These are the first filled rows of each other sheet that has any."""
    manner: ReadMode = CAREFUL
    captions: Mapping[int, str] = field(default_factory=dict)
    """A header of several rows says more of a column than its name."""

    @property
    def headings(self) -> list[str]:
        """All that the header says of each column, in which to look for its unit."""
        return [self.captions.get(index, name) for index, name in enumerate(self.header)]

    def whole(self) -> Iterator[RowBatch]:
        """The batches, unless more of the table stands above its header or on another sheet."""
        first = list(islice(self.batches, 1))
        if not self.manner.is_lenient and (self.above or self.others):
            columns = [map(label, as_list(column[:SAMPLE_ROWS])) for batch in first for column in batch.columns]
            self._require_alone(RowShape(self.header, list(zip(*columns, strict=True))))
        return chain(first, self.batches)

    def _require_alone(self, shape: RowShape) -> None:
        if rows := ", ".join(str(number) for number, row in enumerate(self.above, 1) if shape.fits(row)):
            at = len(self.above) + 1
            what = tr("row {rows} looks like data, but stands above the header in row {at}", rows=rows, at=at)
            raise BadFile(what, "rows-above-header", tr("Move the header above all the data."))
        names = {name_key(text) for text in self.header} - {""}

        def is_of_the_table(row: Sequence[str]) -> bool:
            return shape.fits(row) or len(names.intersection(map(name_key, row))) >= max(2, _MOST * len(names))

        if more := [name for name, rows in self.others.items() if any(map(is_of_the_table, rows))]:
            raise several_sheets([self.sheet, *more])

    def require_plain_point(self, row: int, value: object) -> None:
        """Looks at a number that may have three decimals."""
        if self.is_semicolons and isinstance(value, str) and is_one_group(text := as_text(value)):
            why = Damaged(AMBIGUOUS_NUMBER, text)
            raise Refused("row {row}: {why}; save the file with commas between its fields", row=row, why=why)


class BadFile(Refused):
    """A file that is wrong as a whole. A run turns it into a finding under its `rule`."""

    def __init__(self, what: Text, rule: str, next_step: Text = _EXPORT_AGAIN) -> None:
        super().__init__(tr("{what}. {next_step}", what=what, next_step=next_step))
        self.what, self.rule, self.next_step = what, rule, next_step


def several_sheets(names: Sequence[str]) -> BadFile:
    what = tr("several sheets have this table's header or rows: {sheets}", sheets=listed(names))
    return BadFile(what, "several-sheets", tr("Put all its rows on one sheet, or deliver the table as CSV."))


def unreadable(kind: str, cause: object) -> BadFile:
    return BadFile(tr("it is cut off, or not a {kind} file ({cause})", kind=kind, cause=cause), "unreadable-file")


def as_list(values: Values) -> list[object]:
    return values if isinstance(values, list) else list(values.to_pylist())


def filled_rows(
    grid: Grid, positions: Sequence[int], batches: Iterable[RowBatch] | None = None
) -> Iterator[tuple[int, Sequence[object]]]:
    """Yields the number and the chosen columns of each row that is not wholly blank."""
    for batch in grid.whole() if batches is None else batches:
        columns = [as_list(column) for column in batch.columns]
        for index, number in enumerate(batch.rows):
            if any(isinstance(column[index], Damaged) or as_text(column[index]) for column in columns):
                yield number, [columns[position][index] for position in positions]
