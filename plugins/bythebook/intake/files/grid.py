"""What every kind of file is read into: a header, and batches of rows that keep their numbers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TypeAlias

import pyarrow as pa

from bythebook.core.errors import Refused
from bythebook.core.messages import tr
from bythebook.core.record import Text
from bythebook.intake.files.row_shapes import SAMPLE_ROWS, RowShape
from bythebook.intake.values import AMBIGUOUS_NUMBER, CAREFUL, Damaged, Manner, as_text, is_one_group, label, name_key

HEADER_ROWS = 50
"""How far down a header is looked for."""
_MOST = 0.75

Values: TypeAlias = pa.Array | list[object]
Formats: TypeAlias = dict[int, set[str]]
"""By column: the number formats of a workbook's numbers."""
Score = Callable[[Sequence[str]], int]
"""How much a row looks like the header. The first row with the highest score is it."""


@dataclass(frozen=True)
class RowBatch:
    rows: Sequence[int]
    """As a spreadsheet numbers them."""
    columns: Sequence[Values]
    margin: Sequence[Values] = ()
    """What a workbook holds to the right of its header, as one column."""
    formats: Formats = field(default_factory=dict)


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    batches: Iterator[RowBatch]
    above: Sequence[Sequence[str]] = ()
    """The title rows."""
    ends_open: bool = False
    """Whether it is text that ends in a digit, with no line end after it."""
    is_semicolons: bool = False
    """Spreadsheets save so where the comma marks decimals, and the point thousands."""
    sheet: str = ""
    others: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)
    """The first filled rows of each other sheet that has any."""
    manner: Manner = CAREFUL

    def whole(self) -> Iterator[RowBatch]:
        """The batches, unless more of the table stands above its header or on another sheet."""
        first = list(islice(self.batches, 1))
        if not self.manner.is_lenient and (self.above or self.others):
            columns = [column[:SAMPLE_ROWS] for batch in first for column in batch.columns]
            self._require_alone(
                RowShape(self.header, list(zip(*(map(label, as_list(c)) for c in columns), strict=True)))
            )
        return chain(first, self.batches)

    def _require_alone(self, shape: RowShape) -> None:
        if rows := ", ".join(str(number) for number, row in enumerate(self.above, 1) if shape.fits(row)):
            header = len(self.above) + 1
            raise BadFile(
                "rows-above-header",
                tr("row {rows} looks like data, but stands above the header in row {header}", rows=rows, header=header),
                tr("Move the header above all the data."),
            )
        names = {name_key(text) for text in self.header} - {""}

        def is_of_the_table(row: Sequence[str]) -> bool:
            return shape.fits(row) or len(names.intersection(map(name_key, row))) >= max(2, _MOST * len(names))

        if more := [name for name, rows in self.others.items() if any(map(is_of_the_table, rows))]:
            raise several_sheets([self.sheet, *more])

    def require_plain_point(self, row: int, value: object) -> None:
        """Of a number that may have three decimals."""
        if self.is_semicolons and isinstance(value, str) and is_one_group(text := as_text(value)):
            raise Refused(
                "row {row}: {damaged}; save the file with commas between its fields",
                row=row,
                damaged=Damaged(AMBIGUOUS_NUMBER, text),
            )


class BadFile(Refused):
    def __init__(self, rule: str, what: Text, next_step: Text) -> None:
        super().__init__(f"{what.en}. {next_step.en}")
        self.rule = rule
        self.what = what
        self.next_step = next_step


EXPORT_AGAIN = tr("Export the file again.")


def several_sheets(names: Sequence[str]) -> BadFile:
    sheets = ", ".join(names)
    return BadFile(
        "several-sheets",
        tr("several sheets have this table's header or rows: {sheets}", sheets=sheets),
        tr("Put all its rows on one sheet, or deliver the table as CSV."),
    )


def unreadable(kind: str, cause: object) -> BadFile:
    what = tr("it is cut off, or not a {kind} file ({cause})", kind=kind, cause=cause)
    return BadFile("unreadable-file", what, EXPORT_AGAIN)


def best_header(rows: Sequence[Sequence[str]], score: Score) -> tuple[int, int]:
    """The header's score and its index."""
    scores = [score(row) for row in rows] or [0]
    return max(scores), scores.index(max(scores))


def as_list(values: Values) -> list[object]:
    return values if isinstance(values, list) else list(values.to_pylist())


def filled_rows(
    grid: Grid, positions: Sequence[int], batches: Iterable[RowBatch] | None = None
) -> Iterator[tuple[int, Sequence[object]]]:
    """Those columns of each row that is not wholly blank."""
    for batch in grid.whole() if batches is None else batches:
        columns = [as_list(column) for column in batch.columns]
        for index, number in enumerate(batch.rows):
            if any(isinstance(column[index], Damaged) or as_text(column[index]) for column in columns):
                yield number, [columns[position][index] for position in positions]
