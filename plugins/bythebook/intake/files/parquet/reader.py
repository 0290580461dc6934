"""Reads a Parquet file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from bythebook.core import tr
from bythebook.intake.files.grid import BadFile, Grid, RowBatch, unreadable
from bythebook.intake.files.parquet.columns import first_plain, plain
from bythebook.intake.files.parquet.limits import DecodingLimit, opened
from bythebook.intake.files.parquet.strings import decoded_name
from bythebook.intake.read_mode import ReadMode


def read_parquet(path: Path, manner: ReadMode) -> Grid:
    with _reading_parquet(), opened(path) as file:
        return Grid([decoded_name(field, manner.encodings) for field in file.schema_arrow], _batches(path, manner))


@contextmanager
def _reading_parquet() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        next_step = tr("Free some memory, or write the file with smaller row groups and pages.")
        raise BadFile(tr("there is not enough memory to decode it"), "out-of-memory", next_step) from None
    except (pa.ArrowException, OSError) as error:
        raise unreadable("Parquet", type(error).__name__) from None


def _batches(path: Path, manner: ReadMode) -> Iterator[RowBatch]:
    # Spark's timestamps are INT96, in UTC. Counted in nanoseconds, the year 9999 would wrap round to 1816.
    first, unit = 1, None if manner.is_lenient else "us"
    with _reading_parquet(), opened(path, coerce_int96_timestamp_unit=unit, arrow_extensions_enabled=True) as file:
        limit, instants = DecodingLimit(path), _instants(file)
        for batch in file.iter_batches(limit.batch_rows(), range(file.num_row_groups)):
            # Arrow hands over no column whose name is not UTF-8.
            given = batch.rename_columns([str(index) for index in range(batch.num_columns)]).columns
            limit.spend(given)
            if manner.is_lenient:
                columns = [first_plain(column, manner.encodings) for column in given]
            else:
                columns = [
                    plain(column.view(pa.timestamp("us", "UTC")) if index in instants else column, manner.encodings)
                    for index, column in enumerate(given)
                ]
            yield RowBatch(range(first, first + batch.num_rows), columns)
            first += batch.num_rows


def _instants(file: pq.ParquetReader) -> set[int]:
    """The positions of the columns that are stored as INT96. A nested column is stored as one for each leaf."""
    if file.metadata.created_by.startswith("impala"):
        return set()  # Impala stores the time on the wall.
    found, leaf = set(), 0
    for index, kind in enumerate(file.schema_arrow.types):
        if pa.types.is_timestamp(kind) and file.metadata.schema.column(leaf).physical_type == "INT96":
            found.add(index)
        leaf += _leaves(kind)
    return found


def _leaves(kind: pa.DataType) -> int:
    stored = getattr(kind, "storage_type", kind)
    return sum(_leaves(stored.field(index).type) for index in range(stored.num_fields)) or 1
