"""What a Parquet file may decode to. A few kilobytes can stand for a billion rows, or for one long value in each."""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from bythebook.core import tr
from bythebook.intake.files.grid import BadFile

BATCH_ROWS = 250_000
MAX_RATIO = 2_000
SMALL_BYTES = 128 << 20
"""Up to this size, any ratio will do."""
MAX_HELD_BYTES = 1 << 30
"""No more text than this is decoded at once."""
MAX_VALUE_BYTES = 32 << 20
_VALUE_BYTES = 16
"""Each value counts as this much beside its text, as an amount does in memory. A blank counts too."""
_DICTIONARIES = {"PLAIN_DICTIONARY", "RLE_DICTIONARY"}


@contextmanager
def opened(path: Path, **options: object) -> Iterator[pq.ParquetReader]:
    """pyarrow's ParquetFile cannot open a file in which a column's name is not UTF-8."""
    with pa.OSFile(str(path)) as source:
        file = pq.ParquetReader()
        file.open(source, **options)
        yield file


def _footer(path: Path) -> pq.FileMetaData:
    """Asked about a column with a damaged description, pyarrow aborts the process. A read of no rows raises instead."""
    with opened(path, pre_buffer=True) as file:
        if file.metadata.num_columns:
            next(file.iter_batches(0, range(file.num_row_groups)), None)
        return file.metadata


class DecodingLimit:
    """The footer gives the counts of values and the sizes of pages. Text that is repeated has to be measured."""

    def __init__(self, path: Path) -> None:
        self._path, self._metadata = path, _footer(path)
        self._most = max(SMALL_BYTES, MAX_RATIO * path.stat().st_size)
        self._held = min(self._most // 2, MAX_HELD_BYTES)
        self._groups = list(map(self._metadata.row_group, range(self._metadata.num_row_groups)))
        self._spent = 0
        self._stated = sum(map(self._stated_bytes, self._groups))
        self._require(self._stated)

    def batch_rows(self) -> int:
        """So many rows fit in memory, though each hold the longest value that is repeated in its columns."""
        leaves = range(self._metadata.num_columns)
        widest = max((self._repeated(number, leaves) for number in range(len(self._groups))), default=0)
        return max(1, min(BATCH_ROWS, self._held // max(1, widest)))

    def holds_groups(self, leaves: Collection[int]) -> bool:
        """Whether those columns are surely within the limits, when each row group is read whole."""
        sizes = [group.num_rows * self._repeated(number, leaves) for number, group in enumerate(self._groups)]
        return max(sizes, default=0) <= self._held and self._stated + sum(sizes) <= self._most

    def spend(self, columns: Collection[pa.Array]) -> None:
        """Counts a batch that has been decoded."""
        for column in columns:
            if pa.types.is_dictionary(column.type):
                self._spent += pc.sum(_lengths(column.dictionary).take(column.indices)).as_py() or 0
            else:
                self._spent += column.nbytes
                if column.nbytes > MAX_VALUE_BYTES and not pa.types.is_nested(column.type):
                    _longest(column)
        self._require(self._spent)

    def _stated_bytes(self, group: pq.RowGroupMetaData) -> int:
        size = 0
        for leaf in range(group.num_columns):
            chunk, width = group.column(leaf), max(_VALUE_BYTES, self._metadata.schema.column(leaf).length)
            size += max(chunk.total_uncompressed_size, width * max(chunk.num_values, group.num_rows))
        return size

    def _repeated(self, number: int, leaves: Collection[int]) -> int:
        """The most text that one row of that group can take from dictionaries, or from the rows before it."""
        group, size = self._groups[number], 0
        for leaf in leaves:
            chunk, column = group.column(leaf), self._metadata.schema.column(leaf)
            if column.physical_type != "BYTE_ARRAY":
                size += max(0, column.length)
                continue
            longest = self._longest_repeated(number, leaf)
            if column.max_repetition_level:
                # One row may hold all the members of a column of lists.
                self._require(longest * chunk.num_values)
            size += longest * math.ceil(chunk.num_values / max(1, group.num_rows))
        return size

    def _longest_repeated(self, number: int, leaf: int) -> int:
        chunk = self._groups[number].column(leaf)
        if "DELTA_BYTE_ARRAY" in chunk.encodings:
            # No value is longer than its chunk. A chunk that is large on the disk too is measured in longer steps.
            step = max(
                1, self._held // max(1, chunk.total_uncompressed_size), min(256, chunk.total_compressed_size >> 12)
            )
            longest = size = 0
            for texts in self._texts(number, leaf, min(step, BATCH_ROWS), read_dictionary=[]):
                longest, size = max(longest, _longest(texts)), size + texts.nbytes
                self._require(size)
            return longest
        if _DICTIONARIES.isdisjoint(chunk.encodings):
            return 0
        # The whole dictionary comes with the first value.
        dictionaries = (texts.dictionary for texts in self._texts(number, leaf, 4096, read_dictionary=[leaf]))
        return next((_longest(dictionary) for dictionary in dictionaries if len(dictionary)), 0)

    def _texts(self, number: int, leaf: int, rows: int, read_dictionary: list[int]) -> Iterator[pa.Array]:
        options = {"metadata": self._metadata, "pre_buffer": False, "buffer_size": 1 << 16}
        with opened(self._path, read_dictionary=read_dictionary, **options) as file:
            for batch in file.iter_batches(rows, [number], [leaf], use_threads=False):
                yield _leaf(batch.rename_columns(["leaf"])[0])

    def _require(self, size: int) -> None:
        if size > self._most:
            what = tr("it decodes to more than {most:,} times its size", most=MAX_RATIO)
            next_step = tr("Look for repeated rows or a runaway value. If all is well, deliver it as CSV.")
            raise BadFile(what, "parquet-too-large", next_step)


def _leaf(column: pa.Array) -> pa.Array:
    while pa.types.is_nested((column := getattr(column, "storage", column)).type):
        column = column.field(0) if pa.types.is_struct(column.type) else column.values
    return column


def _lengths(texts: pa.Array) -> pa.Array:
    return pc.binary_length(texts.cast(pa.large_binary()))


def _longest(texts: pa.Array) -> int:
    longest = int(pc.max(_lengths(texts)).as_py() or 0)
    if longest > MAX_VALUE_BYTES:
        what = tr("it has a value of more than {most} MiB", most=MAX_VALUE_BYTES >> 20)
        raise BadFile(what, "parquet-too-large", tr("Export it without that value."))
    return longest
