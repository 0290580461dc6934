"""Takes the total rows and trailer lines out of a file's rows, and keeps what they state."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from bythebook.core import tr
from bythebook.engine.engine import ROW
from bythebook.intake.files.delimited import OddLastLines
from bythebook.intake.files.grid import BadFile, Grid, RowBatch, Values
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.table_files import PartFile
from bythebook.intake.totals.lines import FoundTotal, LineReader, shown
from bythebook.intake.totals.spans import spans_of
from bythebook.intake.totals.statements import StatedTotals, TotalLevel, is_only_a_note, label_in
from bythebook.intake.totals.words import WORDS
from bythebook.rulebook.tables import Table

MAX_TOTAL_ROWS = 5000
EDGE_ROWS = 10
"""So many rows at each end are read in full. Any other is looked at only if a column's scan points to it."""

_ANY_LABEL = f"(?i){WORDS.subtotal}|{WORDS.grand_total}|{WORDS.total}"


class TotalRows:
    """Follows one file, batch by batch."""

    def __init__(self, part: PartFile, header: Sequence[str], positions: Mapping[str, int], naming: TableNames) -> None:
        self._file, self._table, self._is_lenient = part.name, naming.table, naming.manner.is_lenient
        self._width = len(header) - sum(key in header for key in part.partition)
        """The columns after these are given by the part's folders."""
        self._lines = LineReader(header, positions, naming)
        self._found: list[FoundTotal] = []
        self._last_lines: list[tuple[FoundTotal, int]] = []
        self._count = 0
        self.numbers: set[int] = set()
        """These rows of the file have been taken out."""
        self.remarks: list[tuple[int, str]] = []
        """These words stand after a total's label, or on a line below the table. They may state a unit."""

    def without(self, batch: RowBatch, rows: pa.RecordBatch) -> pa.RecordBatch:
        """`rows` are the batch's, typed. They are returned without their totals, and the signatures below those."""
        if self._is_lenient:
            return rows
        numbers, taken = rows[ROW], list[int]()
        for index in _suspects(batch, rows, self._table.key, self._lines.required.values()):
            number, cells = batch.rows[index], self._cells(batch, index)
            at = bisect_left(numbers, number, key=lambda scalar: scalar.as_py())
            is_row = at < len(numbers) and numbers[at].as_py() == number
            found = self._lines.in_row(cells)
            is_keyless = not found and is_row and self._lines.lacks_key(cells)
            if is_keyless and self._is_last(batch, numbers, at) and self._count + at > len(taken):
                found = self._lines.unlabelled(cells)
            if found:
                self._keep(found, number, self._count + at - len(taken))
            if is_row and (not found.is_record if found else self._is_signature(cells, self._count + at - len(taken))):
                taken.append(number)
        self._count += rows.num_rows - len(taken)
        return rows.filter(pc.invert(pc.is_in(numbers, pa.array(taken, pa.int64())))) if taken else rows

    def before_trailer(self, grid: Grid) -> Grid:
        """The same grid, but one that keeps the lines after its last row, where it would have refused them."""
        return replace(grid, batches=self._until_trailer(grid.batches))

    @property
    def has_trailer(self) -> bool:
        """Whether something follows the last row, which therefore is not cut off."""
        return bool(self._last_lines) or any(found.position == self._count for found in self._found[-1:])

    def stated(self) -> tuple[StatedTotals, ...]:
        """What the file states, once all its rows have passed."""
        for found, number in self._last_lines:
            self._keep(found, number, self._count)
        for found in self._found:
            if found.level is TotalLevel.TRAILER and not found.figures and found.position < self._count:
                what = tr("row {row} marks the end of the file, but more rows follow it", row=found.row)
                raise BadFile(what, "rows-after-end")
        return tuple(
            StatedTotals(
                file=self._file,
                row=found.row,
                figures=found.figures,
                spans=spans,
                where=found.where,
                is_labelled=found.is_labelled,
                closes_file=found.position in (0, self._count),
                kept_at=found.position if found.is_record else None,
            )
            for found, spans in zip(self._found, spans_of(self._found, self._count), strict=True)
        )

    def _until_trailer(self, batches: Iterator[RowBatch]) -> Iterator[RowBatch]:
        try:
            yield from batches
        except OddLastLines as last:
            for number, fields in last.lines:
                self.remarks += [(number, field) for field in fields]
                if found := self._lines.in_trailer(fields):
                    self._last_lines.append((found, number))
                elif not is_only_a_note(" ".join(fields)):
                    raise

    def _cells(self, batch: RowBatch, index: int) -> list[object]:
        return [_cell(column, index) for column in (*batch.columns[: self._width], *batch.margin)]

    def _keep(self, found: FoundTotal, number: int, position: int) -> None:
        if len(self._found) == MAX_TOTAL_ROWS:
            what = tr("it has over {most:,} rows of totals", most=MAX_TOTAL_ROWS)
            raise BadFile(what, "too-many-totals", tr("Export it without its subtotals."))
        self._found.append(found._replace(row=number, position=position))
        if not found.is_record:
            self.numbers.add(number)
            self.remarks.append((number, found.remark))

    def _is_last(self, batch: RowBatch, numbers: pa.Array, at: int) -> bool:
        """Whether only trailers and signatures follow that row."""
        if len(numbers) - at > EDGE_ROWS:
            return False
        indexes = (bisect_left(batch.rows, number) for number in numbers[at + 1 :].to_pylist())
        later = ([*map(shown, self._cells(batch, index))] for index in indexes)
        return all(self._lines.in_trailer(cells) or is_only_a_note(" ".join(cells)) for cells in later)

    def _is_signature(self, cells: Sequence[object], position: int) -> bool:
        is_below_total = bool(self._found) and self._found[-1].position == position
        return is_below_total and is_only_a_note(" ".join(map(shown, cells))) and not self._lines.is_record(cells)


def may_hold_totals(rows: pa.Table, table: Table) -> bool:
    """Looks at typed rows, none of which lacks its key."""
    ends = pa.concat_tables([rows.slice(0, 1), rows.slice(max(0, len(rows) - EDGE_ROWS))])
    texts = (value for row in ends.to_pylist() for value in row.values() if isinstance(value, str))
    keys = (chunk for name in table.key for chunk in rows[name].chunks)
    return any(map(label_in, texts)) or any(len(_labelled_keys(chunk)) for chunk in keys)


def _suspects(batch: RowBatch, rows: pa.RecordBatch, key: Sequence[str], required: Iterable[str]) -> list[int]:
    """The indexes of the rows at the ends, of those with a label in their key, and of any with a label and a gap."""
    last = bisect_left(batch.rows, rows[ROW][-1].as_py()) if rows.num_rows else 0
    found = {*range(EDGE_ROWS), *range(max(0, last - EDGE_ROWS), last + EDGE_ROWS)}
    for name in key:
        found.update(_indexes(batch, rows[ROW].take(_labelled_keys(rows[name]))).to_pylist())
    if gaps := [rows[name].is_null() for name in required if rows[name].null_count]:
        indexes = _indexes(batch, rows[ROW].filter(reduce(pc.or_, gaps)))
        for column in batch.columns:
            found.update(_labelled(column, indexes))
    return sorted(index for index in found if index < len(batch.rows))


def _indexes(batch: RowBatch, numbers: pa.Array) -> pa.Array:
    return pc.index_in(numbers, pa.array(batch.rows, pa.int64())) if len(numbers) else numbers


def _labelled_keys(keys: pa.Array) -> pa.Array:
    """A search of the column's bytes spares nearly every batch the pattern, which is ten times as slow."""
    keys = keys.dictionary_decode() if pa.types.is_dictionary(keys.type) else keys
    with suppress(IndexError, AttributeError):
        data = keys.buffers()[2].to_pybytes()
        if not data.isascii() or b"otal" in data or b"OTAL" in data:
            return pc.indices_nonzero(pc.match_substring_regex(keys, _ANY_LABEL))
    return pa.array([], pa.int64())


def _labelled(column: Values, indexes: pa.Array) -> Iterator[int]:
    if isinstance(column, list):
        texts = ((index, column[index]) for index in indexes.to_pylist())
        yield from (index for index, text in texts if isinstance(text, str) and re.search(_ANY_LABEL, text))
    elif pa.types.is_string(column.type):
        yield from indexes.filter(pc.match_substring_regex(column.take(indexes), _ANY_LABEL)).to_pylist()


def _cell(column: Values, index: int) -> object:
    if isinstance(column, list):
        return column[index]
    with suppress(ValueError, OverflowError):
        return column[index].as_py()
    return None  # A date that Python cannot hold is no label and no figure.
