"""A trailer does not say what it has summed. If that is no column that is read, it may be one of the file's others."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from bythebook.engine.engine import Source
from bythebook.intake.damage import Damaged
from bythebook.intake.files.delimited import OddLastLines
from bythebook.intake.files.grid import Grid, RowBatch, Values, as_list
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.table_files import PartFile
from bythebook.intake.totals.lines import shown
from bythebook.intake.totals.statements import StatedFigure, StatedTotals, exact_sum
from bythebook.intake.totals.verdicts import check_totals

_PLACES = 8


def with_other_sums(
    lines: Sequence[StatedTotals], typed: Path, count: int, naming: TableNames, again: Iterable[tuple[PartFile, Grid]]
) -> tuple[StatedTotals, ...]:
    """Names the column of each such figure. The files are read `again` only if a figure would otherwise be wrong."""
    unnamed = [line for line in lines if line.closes_file and any(map(_is_unnamed, line.figures))]
    if not unnamed or all(check_totals(naming.table, Source(typed, ()), count, unnamed, date.min).passed.values()):
        return tuple(lines)
    sums = {}
    for part, grid in again:
        if any(line.file == part.name for line in unnamed):
            taken = [line.row for line in lines if line.file == part.name and line.kept_at is None]
            sums[part.name] = _sums(grid, naming, taken)
    return tuple(_named(line, sums[line.file]) if line in unnamed else line for line in lines)


def _is_unnamed(figure: StatedFigure) -> bool:
    return bool(figure.readings) and not figure.measure and not figure.unread


def _named(line: StatedTotals, sums: dict[Fraction, str]) -> StatedTotals:
    def named(figure: StatedFigure) -> StatedFigure:
        header = _is_unnamed(figure) and sums.get(Fraction(exact_sum(figure.said, _PLACES)))
        return figure.model_copy(update={"unread": header}) if header else figure

    return line.model_copy(update={"figures": tuple(map(named, line.figures))})


def _sums(grid: Grid, naming: TableNames, taken: Collection[int]) -> dict[Fraction, str]:
    """The header of each other column that holds only numbers, by its sum. A sum of nothing proves nothing."""
    sums = {at: Fraction() for at, header in enumerate(grid.header) if not naming.column(header)}
    with suppress(OddLastLines):
        for batch in grid.batches if sums else ():
            for at in list(sums):
                try:
                    sums[at] += _sum(_of_records(batch, at, taken))
                except Damaged:
                    del sums[at]
    return {total: grid.header[at].strip() or str(at + 1) for at, total in sums.items() if total}


def _of_records(batch: RowBatch, at: int, taken: Collection[int]) -> Values:
    is_record, column = (
        pc.invert(pc.is_in(pa.array(batch.rows, pa.int64()), pa.array(taken, pa.int64()))),
        batch.columns[at],
    )
    if isinstance(column, list):
        return [value for value, keeps in zip(column, is_record.to_pylist(), strict=True) if keeps]
    return column.filter(is_record)


def _sum(values: Values) -> Fraction:
    if not isinstance(values, list) and pa.types.is_string(values.type):
        with suppress(pa.ArrowInvalid):
            numbers = values.filter(pc.not_equal(values, "")).cast(pa.decimal128(38, _PLACES))
            return Fraction(pc.sum(numbers).as_py() or Decimal(0))
    return sum((Fraction(exact_sum(value, _PLACES)) for value in as_list(values) if shown(value)), Fraction())
