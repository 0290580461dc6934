"""Counts the blanks, damaged values, unmapped codes and likely null markers in a table as a run would store it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from bythebook.intake.columns import DAMAGED
from bythebook.intake.profiling.markers import BLANK_DAYS, MARKER, could_be_blank
from bythebook.intake.profiling.records import ColumnProfile
from bythebook.rulebook.tables import Column, ColumnType, Table


def counted(parquet: Path, table: Table, headers: Mapping[str, str]) -> dict[str, ColumnProfile]:
    """`headers` are those of the columns that the files have."""
    found = {name: ColumnProfile(headers.get(name)) for name in table.columns}
    with pq.ParquetFile(parquet) as file:
        for batch in file.iter_batches(columns=[*headers, DAMAGED]):
            for name in headers:
                _count(batch[name], table.columns[name], found[name])
            for damage, count in _distinct(batch[DAMAGED].flatten()):
                one, column = found[damage["column"]], table.columns[damage["column"]]
                one.blanks -= count
                one.damaged[damage["rule"]] += count
                if could_be_blank(damage["value"], column):
                    one.markers[damage["value"]] += count
    return found


def _count(values: pa.Array, column: Column, found: ColumnProfile) -> None:
    found.blanks += values.null_count
    if column.codes:
        unmapped = _unmapped(values, column)
        found.unmapped += unmapped
        found.markers += Counter({text: count for text, count in unmapped.items() if could_be_blank(text, column)})
    elif column.type is ColumnType.DATE:
        days = values.filter(pc.is_in(values, pa.array(BLANK_DAYS)))
        found.markers += Counter({day.isoformat(): count for day, count in _distinct(days)})
    elif pa.types.is_string(values.type):
        texts = values.filter(pc.match_substring_regex(values, f"^{MARKER}$", ignore_case=True))
        found.markers += Counter({text: count for text, count in _distinct(texts) if could_be_blank(text, column)})


def _unmapped(values: pa.Array, column: Column) -> Counter[str]:
    found = Counter[str]()
    for text, count in _distinct(values):
        for code in text.split("|") if column.type is ColumnType.LIST else [text]:
            if code not in column.codes:
                found[code] += count
    return found


def _distinct(values: pa.Array) -> Iterator[tuple[Any, int]]:
    """Each value that is not null, with its count."""
    if pa.types.is_struct(values.type):
        fields = pa.Table.from_struct_array(values)
        counts = fields.group_by(fields.column_names).aggregate([([], "count_all")]).to_pylist()
        return ((row, row["count_all"]) for row in counts)
    return ((one["values"], one["counts"]) for one in values.drop_null().value_counts().to_pylist())
