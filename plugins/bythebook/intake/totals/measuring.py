"""Counts and sums the rows that totals cover, in one pass over the stored table."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from bythebook.engine.engine import EXCLUDED, ROW, Source
from bythebook.intake.columns import DAMAGED
from bythebook.intake.totals.statements import Span
from bythebook.rulebook.sources import ROWS

_BATCH_ROWS = 250_000
_WIDE = pa.decimal128(38, 8)
"""No count of rows overflows a sum of these."""


class TableState(Enum):
    """The owner may have added up the rows in any one of these states."""

    DELIVERED = auto()
    REPAIRED = auto()
    """They are as delivered, except that each damaged value is as it was corrected."""
    CORRECTED = auto()


class TotalScope(NamedTuple):
    span: Span
    where: tuple[tuple[str, str], ...] = ()


@dataclass
class Measured:
    sums: dict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    """These go by column, and the count by `rows`."""
    ranges: dict[str, tuple[Fraction, Fraction]] = field(default_factory=dict)

    def add(self, rows: pa.Table, columns: Sequence[str]) -> None:
        self.sums[ROWS] += rows.num_rows
        for name in (name for name in columns if rows[name].null_count < rows.num_rows):
            values = rows[name] if pa.types.is_decimal(rows[name].type) else rows[name].cast(_WIDE)
            self.sums[name] += Fraction(pc.sum(values).as_py())
            ends = [*map(Fraction, pc.min_max(values).as_py().values()), *self.ranges.get(name, ())]
            self.ranges[name] = (min(ends), max(ends))


Measures = dict[TotalScope, dict[TableState, Measured]]


def measure(source: Source, count: int, scopes: Collection[TotalScope]) -> Measures:
    """Sums the source's columns. The table has `count` rows."""
    summed = list(source.columns)
    columns = list(dict.fromkeys([*summed, *(name for scope in scopes for name, _ in scope.where)]))
    patch = pq.read_table(source.patch, columns=[*columns, ROW, EXCLUDED]) if source.patch else None
    states = list(TableState) if patch is not None else [TableState.DELIVERED]
    found = {scope: {state: Measured() for state in states} for scope in scopes}
    for first, rows in _batches(source, columns):
        for scope in scopes:
            start, stop = max(scope.span[0] - first, 0), min(scope.span[1] - first, rows.num_rows)
            for state, measured in found[scope].items() if start < stop else ():
                measured.add(_narrowed(_in_state(rows[start:stop], patch, state, summed), scope), summed)
    if patch is not None:
        # A row that a correction adds is in no part of the file, but is in the table.
        added = patch.filter((pc.field(ROW) < 0) & ~pc.field(EXCLUDED))
        for scope in (scope for scope in scopes if scope.span == (0, count)):
            found[scope][TableState.CORRECTED].add(_narrowed(added, scope), summed)
    return found


def _batches(source: Source, columns: Sequence[str]) -> Iterator[tuple[int, pa.Table]]:
    """Each batch, after the position of its first row. Only a patch needs the rows' numbers."""
    own = [ROW, DAMAGED] if source.patch and source.is_numbered else []
    first = 0
    with pq.ParquetFile(source.path) as file:
        for batch in file.iter_batches(_BATCH_ROWS, columns=[*columns, *own] or file.schema_arrow.names[:1]):
            rows = pa.table(batch)
            if source.patch and not own:
                rows = rows.append_column(ROW, pa.arange(first + 1, first + 1 + rows.num_rows))
            yield first, rows
            first += rows.num_rows


def _in_state(rows: pa.Table, patch: pa.Table | None, state: TableState, summed: Sequence[str]) -> pa.Table:
    if patch is None or state is TableState.DELIVERED:
        return rows
    at = pc.index_in(rows[ROW], patch[ROW])
    if at.null_count == len(at):
        return rows
    new = patch.take(at)
    if state is TableState.CORRECTED:
        names = [name for name in rows.column_names if name not in (ROW, DAMAGED)]
        columns = {name: pc.if_else(at.is_valid(), new[name], rows[name].cast(new[name].type)) for name in names}
        return pa.table({**columns, ROW: rows[ROW]}).filter(pc.invert(new[EXCLUDED].fill_null(False)))
    for name in summed if DAMAGED in rows.column_names else ():
        repaired = pc.if_else(rows[DAMAGED].is_valid(), pc.coalesce(rows[name], new[name]), rows[name])
        rows = rows.set_column(rows.column_names.index(name), name, repaired)
    return rows


def _narrowed(rows: pa.Table, scope: TotalScope) -> pa.Table:
    tests = [pc.equal(rows[name].cast(pa.string()), value) for name, value in scope.where]
    return rows.filter(reduce(pc.and_, tests)) if tests else rows
