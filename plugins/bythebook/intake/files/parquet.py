"""Reads a Parquet file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from bythebook.intake.damage import IMPRECISE, Damaged
from bythebook.intake.files.grid import Grid, RowBatch, Values, unreadable
from bythebook.intake.read_mode import ReadMode

BATCH_ROWS = 250_000


def read_parquet(path: Path, manner: ReadMode) -> Grid:
    with _reading_parquet():
        return Grid(pq.read_schema(path).names, _batches(path, manner))


@contextmanager
def _reading_parquet() -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        raise unreadable("Parquet", type(error).__name__) from None


def _batches(path: Path, manner: ReadMode) -> Iterator[RowBatch]:
    # Spark's timestamps are INT96, in UTC. Counted in nanoseconds, the year 9999 would wrap round to 1816.
    first, unit = 1, None if manner.is_lenient else "us"
    with _reading_parquet(), pq.ParquetFile(path, coerce_int96_timestamp_unit=unit) as file:
        instants = [c.path for c in file.schema if c.physical_type == "INT96" and not manner.is_lenient]
        for batch in file.iter_batches(BATCH_ROWS):
            columns = [
                column.cast(pa.timestamp("us", "UTC")) if name in instants else _plain(column)
                for name, column in zip(batch.schema.names, batch.columns, strict=True)
            ]
            yield RowBatch(range(first, first + batch.num_rows), columns)
            first += batch.num_rows


def _plain(column: pa.Array) -> Values:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if pa.types.is_large_string(column.type) or pa.types.is_string_view(column.type):
        return column.cast(pa.string())
    if pa.types.is_float32(column.type) or pa.types.is_float16(column.type):
        return [value if value is None else Damaged(IMPRECISE, str(value)) for value in column.to_pylist()]
    if pa.types.is_nested(column.type):
        return ["|".join(map(str, value)) if isinstance(value, list) else value for value in column.to_pylist()]
    return column
