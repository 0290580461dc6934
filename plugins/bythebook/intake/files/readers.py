"""Opens a file of any supported kind as a grid."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from bythebook.core import tr
from bythebook.intake.files.delimited import read_delimited
from bythebook.intake.files.grid import BadFile, Grid, RowBatch, Score, Values, unreadable
from bythebook.intake.files.workbook import read_workbook
from bythebook.intake.values import CAREFUL, IMPRECISE, Damaged, ReadMode

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".parquet")
BATCH_ROWS = 250_000


def read_grid(path: Path, suffix: str, score: Score, manner: ReadMode = CAREFUL) -> Grid:
    """`suffix` is the delivered name's, since a stored file has none."""
    match suffix.lower():
        case ".xlsx" | ".xlsm":
            grid = read_workbook(path, score, manner)
        case ".parquet":
            with _reading_parquet():
                grid = Grid(pq.read_schema(path).names, _batches(path, manner))
        case ".xls":
            raise BadFile(tr("it is a workbook in the old .xls format"), "unreadable-file", tr("Save it as .xlsx."))
        case _:
            grid = read_delimited(path, score, manner.encodings)
    return replace(grid, manner=manner)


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
