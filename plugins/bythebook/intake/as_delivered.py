"""A Parquet file that already is the typed table is read through once, and not written again."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from bythebook.intake.base_unit import is_unit_column
from bythebook.intake.columns import arrow_schema, typed
from bythebook.intake.files.grid import BadFile
from bythebook.intake.files.parquet.limits import DecodingLimit
from bythebook.intake.naming import TableNames
from bythebook.intake.parser import Parser
from bythebook.intake.table import WrittenTable
from bythebook.intake.totals.rows import may_hold_totals
from bythebook.intake.units import announced
from bythebook.rulebook.tables import ColumnType

LARGEST_GROUP = 2_000_000
"""A row group is read whole, so it may have at most this many rows."""


def as_delivered(path: Path, naming: TableNames) -> WrittenTable | None:
    """Returns None if reading the file would change a value or a name, or if anything is wrong with it."""
    if naming.meant.changes_values:
        return None
    table = naming.table
    few = [n for n, c in table.columns.items() if c.type in (ColumnType.CODE, ColumnType.LIST) or c.digits]
    with suppress(pa.ArrowException, OSError, ValueError, OverflowError, MemoryError, BadFile):
        if not _has_our_columns(pq.ParquetFile(path).schema.to_arrow_schema(), naming):
            return None
        metadata = pq.read_metadata(path)
        leaves = [index for index, leaf in enumerate(metadata.schema) if leaf.path in table.columns]
        if not DecodingLimit(path).holds_groups(leaves):
            return None

        def is_sound(group: int) -> bool:
            with pq.ParquetFile(path, metadata=metadata, read_dictionary=few) as file:
                return _is_sound(file, group, naming)

        with ThreadPoolExecutor(2) as pool:
            if all(pool.map(is_sound, range(metadata.num_row_groups))):
                return WrittenTable(metadata.num_rows, 0, {name: name for name in table.columns}, None)
            pool.shutdown(cancel_futures=True)
    return None


def _has_our_columns(schema: pa.Schema, naming: TableNames) -> bool:
    """Engines ignore a name's case, and keep some names for themselves."""
    names, positions = [name.lower() for name in schema.names], naming.positions(schema.names)
    if len(set(names)) < len(names) or any(name.startswith(("_", "file_")) for name in names):
        return False
    others = [name for name in schema.names if not naming.column(name)]
    if not naming.manner.is_lenient and any(is_unit_column(name) or announced(name) for name in others):
        return False
    return all(
        [(schema.names[at], _stored(schema.types[at])) for at in positions[field.name]] == [(field.name, field.type)]
        for field in arrow_schema(naming.table)
    )


def _stored(kind: pa.DataType) -> pa.DataType:
    """Parquet has one kind of text, however its writer held it."""
    if pa.types.is_dictionary(kind):
        return _stored(kind.value_type)
    return pa.string() if pa.types.is_large_string(kind) else kind


def _is_sound(file: pq.ParquetFile, number: int, naming: TableNames) -> bool:
    group = file.metadata.row_group(number)
    if group.num_rows > LARGEST_GROUP:
        return False
    rows = file.read_row_group(number, list(naming.parsers), use_threads=False)
    chunks = {leaf.path: (leaf, group.column(index)) for index, leaf in enumerate(file.schema)}
    # Asked for the statistics of a chunk that is not of its column's type, pyarrow aborts the process.
    if any(leaf.physical_type != chunk.physical_type for leaf, chunk in chunks.values()):
        return False
    stated = {name: chunks[name][1].statistics for name in naming.parsers}
    if not naming.manner.is_lenient and may_hold_totals(rows, naming.table):
        return False
    # A row with no key may be wholly blank, and is then no row.
    return rows[naming.table.key[0]].null_count == 0 and all(
        _is_typed(rows[name], parser, stated[name]) for name, parser in naming.parsers.items()
    )


def _is_typed(column: pa.ChunkedArray, parser: Parser, stated: pq.Statistics | None) -> bool:
    """An engine skips rows on the word of the file's statistics, so those must be true too."""
    if stated and stated.has_null_count and stated.null_count != column.null_count:
        return False
    for chunk in column.chunks:
        used = chunk.dictionary.take(chunk.indices.unique()) if pa.types.is_dictionary(chunk.type) else chunk
        given = used.cast(_stored(chunk.type))
        values, damaged = typed(given, parser)
        if damaged or not (values is given or values.equals(given)):
            return False
        least, most = pc.min_max(given).as_py().values()
        if stated and stated.has_min_max and least is not None and not stated.min <= least <= most <= stated.max:
            return False
    return True
