"""A table's files become one typed Parquet table, unless something is wrong with one of them as a whole."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import reduce
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from bythebook.core import MAX_ROWS, Finding, Record, Stop, listed, tr
from bythebook.engine.engine import ROW
from bythebook.intake.base_unit import UnitCheck, wrong_unit
from bythebook.intake.columns import DAMAGED, stored_schema, typed
from bythebook.intake.files.grid import BadFile, Grid, RowBatch, Values, as_list
from bythebook.intake.files.row_shapes import ValueKind, has_figures, kind_of
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.rows import PART_ROWS, Part
from bythebook.intake.parts.table_files import PartFile, bad_file, red_line
from bythebook.intake.totals.rows import TotalRows
from bythebook.intake.totals.statements import StatedTotals
from bythebook.intake.values import label, name_key
from bythebook.intake.words import UnitWords
from bythebook.rulebook.sources import SOURCES
from bythebook.rulebook.tables import DECIMALS, ColumnType, Table

_VARIED = (ColumnType.ID, ColumnType.TEXT, ColumnType.MONEY)


class UnreadParts(Record):
    """What a file holds besides its table, which may be data."""

    sheets: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()
    """These are the first of the `count` rows."""
    count: int = 0


class WrittenTable(NamedTuple):
    rows: int
    damaged_rows: int
    headers: dict[str, str]
    """This gives each column's name in the file."""
    open_end: str | None
    """The file ends in a number of this column with no line end after it, and so could be cut off unseen."""
    unread: UnreadParts | None = None
    parts: tuple[Part, ...] = ()
    """An empty part is left out."""
    totals: tuple[StatedTotals, ...] = ()


def write_table(grids: Iterable[tuple[PartFile, Grid]], naming: TableNames, target: Path) -> WrittenTable:
    written: list[tuple[PartFile, WrittenTable]] = []
    with _writing(target, naming.table) as write:
        for index, (part, grid) in enumerate(grids):
            try:
                written.append((part, _write_part(part, grid, naming, write, index * PART_ROWS)))
            except BadFile as bad:
                raise bad_file(part.name, bad) from bad
            _require_same_columns(written[0], written[-1])
    return _joined(written)


def _write_part(
    part: PartFile, grid: Grid, naming: TableNames, write: Callable[[pa.RecordBatch], None], start: int
) -> WrittenTable:
    """Its rows are numbered from `start` in the table."""
    table, count, damaged = naming.table, 0, 0
    positions = _positions(grid.header, naming, part.name)
    unread = [number for number, row in enumerate(grid.above, 1) if has_figures(row)]
    totals, units = TotalRows(part, grid.header, positions, naming), _unit_check(grid.headings, positions, naming)
    for batch in looked_around(totals.before_trailer(grid), positions, naming, part.title):
        rows = totals.without(batch, _typed_rows(batch, positions, naming))
        _require_as_its_folders(part, rows, naming)
        write(rows.set_column(rows.num_columns - 1, ROW, pc.add(rows[ROW], start)) if start else rows)
        count += rows.num_rows
        damaged += rows.num_rows - rows[DAMAGED].null_count
        if not naming.manner.is_lenient:
            unread += _passed_over(grid, batch, rows, units)
    for number, text in totals.remarks:
        units.require_note([text], number)
    unread = [number for number in unread if number not in totals.numbers]
    last = next((column for column, index in positions.items() if index == len(grid.header) - 1), None)
    is_open = grid.ends_open and not totals.has_trailer
    open_end = last if is_open and last and table.columns[last].type in DECIMALS else None
    headers = {column: grid.header[at].strip() for column, at in positions.items()}
    first = tuple(start + number for number in unread[:MAX_ROWS])
    rest = UnreadParts(sheets=tuple(grid.others), rows=first, count=len(unread))
    has_more = (unread or grid.others) and not naming.manner.is_lenient
    return WrittenTable(count, damaged, headers, open_end, rest if has_more else None, totals=totals.stated())


def _require_as_its_folders(part: PartFile, rows: pa.RecordBatch, naming: TableNames) -> None:
    """Spark and Hive would take the folder's value, and other programs the file's. A damaged row is named anyway."""
    for key, value in part.held.items():
        if column := naming.column(key):
            stated, _ = typed([value], naming.parsers[column])
            is_other = pc.and_(pc.invert(pc.is_in(rows[column], stated)), rows[DAMAGED].is_null())
            if is_other.true_count:
                [first] = rows.filter(is_other).slice(0, 1).to_pylist()
                said = {"row": first[ROW], "column": key, "own": label(first[column]), "stated": label(value)}
                what = tr("row {row} has {column} “{own}”, but its folder says “{stated}”", **said)
                raise BadFile(what, "wrong-partition", tr("Export the table again, into an empty place."))


def _require_same_columns(first: tuple[PartFile, WrittenTable], other: tuple[PartFile, WrittenTable]) -> None:
    """A column that a file may lack must be in every part or in none, or some rows would read as blank."""
    for (has, own), (lacks, theirs) in ((first, other), (other, first)):
        if columns := [name for name in own.headers if name not in theirs.headers]:
            said = {"file": lacks.name, "columns": listed(columns), "other": has.name}
            message = tr("{file} has no column {columns}, which {other} has", **said)
            raise red_line("missing-column", lacks.name, message, tr("Give every part the same columns."))


def _joined(written: Sequence[tuple[PartFile, WrittenTable]]) -> WrittenTable:
    parts = tuple(Part(name=part.name, rows=one.rows, open_end=one.open_end) for part, one in written)
    if len(written) == 1:
        return written[0][1]._replace(parts=parts)
    left = [(part.name, one.unread) for part, one in written if one.unread]
    unread = UnreadParts(
        sheets=tuple(f"{name}:{sheet}" for name, own in left for sheet in own.sheets),
        rows=tuple(row for _, own in left for row in own.rows)[:MAX_ROWS],
        count=sum(own.count for _, own in left),
    )
    rows, damaged = sum(part.rows for part in parts), sum(one.damaged_rows for _, one in written)
    open_end = next((part.open_end for part in parts if part.open_end), None)
    starts = accumulate((part.rows for part in parts), initial=0)
    totals = tuple(line.moved(start) for (_, one), start in zip(written, starts, strict=False) for line in one.totals)
    return WrittenTable(rows, damaged, written[0][1].headers, open_end, unread if left else None, parts, totals)


@contextmanager
def _writing(target: Path, table: Table) -> Iterator[Callable[[pa.RecordBatch], None]]:
    """Each batch is written while the next is read."""
    repeating = [name for name, column in table.columns.items() if column.type not in _VARIED or column.digits]
    repeating += filter(None, [table.branch])
    options = {"use_dictionary": repeating, "write_statistics": False, "store_decimal_as_integer": True}
    with pq.ParquetWriter(target, stored_schema(table), **options) as writer, ThreadPoolExecutor(1) as pool:
        last = pool.submit(lambda: None)

        def write(rows: pa.RecordBatch) -> None:
            nonlocal last
            last.result()
            last = pool.submit(writer.write_batch, rows)

        yield write
        last.result()


def _typed_rows(batch: RowBatch, positions: Mapping[str, int], naming: TableNames) -> pa.RecordBatch:
    """A damaged value is blank in its column, and kept beside the row so that a correction can name it."""
    columns, damages = [], defaultdict(list)
    for column, parser in naming.parsers.items():
        given = batch.columns[positions[column]] if column in positions else pa.nulls(len(batch.rows))
        values, damaged = typed(given, parser)
        columns.append(values)
        for index, error in damaged:
            damages[index].append({"column": column, "rule": error.damage.rule, "value": error.shown})
    schema, size = stored_schema(naming.table), len(batch.rows)
    kind = schema.field(DAMAGED).type
    columns.append(pa.array(map(damages.get, range(size)), kind) if damages else pa.nulls(size, kind))
    numbers = pa.arange(batch.rows.start, batch.rows.stop) if isinstance(batch.rows, range) else batch.rows
    rows, is_filled = pa.record_batch([*columns, numbers], schema), reduce(pc.or_, map(pc.is_valid, columns))
    return rows.filter(is_filled) if is_filled.false_count else rows


def looked_around(grid: Grid, positions: Mapping[str, int], naming: TableNames, name: str) -> Iterator[RowBatch]:
    """The batches, unless what stands around the table shows that they are only a part, or in another unit.

    `name` is the file's, without its suffix.
    """
    if grid.manner.is_lenient:
        _require_plain_title(grid, naming.table)
        return grid.batches
    return _unit_check(grid.headings, positions, naming).checked(grid, grid.whole(), positions.values(), name)


def _require_plain_title(grid: Grid, table: Table) -> None:
    """This is the first reader's one look at a title, without which a run that it stopped would replay otherwise."""
    unit = re.search(UnitWords.known().multiple, " ".join(text for row in grid.above for text in row), re.IGNORECASE)
    if unit and any(column.type is ColumnType.MONEY for column in table.columns.values()):
        raise wrong_unit(tr("its title"), unit[0])


def _unit_check(header: Sequence[str], positions: Mapping[str, int], naming: TableNames) -> UnitCheck:
    return UnitCheck(header, {index: name for name, index in positions.items()}, naming.meant)


def _passed_over(grid: Grid, batch: RowBatch, rows: pa.RecordBatch, units: UnitCheck) -> list[int]:
    """The rows that hold something only in columns that we do not read, or to the right of the header."""
    found = set()
    if rows.num_rows < len(batch.rows):
        left = pc.invert(pc.is_in(pa.array(batch.rows, pa.int64()), rows[ROW]))
        indexes = pc.indices_nonzero(left).to_pylist()
        columns = [_at(column, indexes) for column in (*batch.columns, *batch.margin)]
        for index, values in zip(indexes, zip(*columns, strict=True), strict=True):
            if texts := [text for value in values if (text := label(value))]:
                units.require_note(texts, batch.rows[index])
                # A serial number alone, or a signature, is no record.
                if len(texts) > 1 and any(kind_of(text) is not ValueKind.PROSE for text in texts):
                    found.add(batch.rows[index])
    named = max(index for index, text in enumerate(grid.header) if text.strip()) + 1
    for column in (*batch.columns[named:], *batch.margin):
        if isinstance(column, list) or any(map(label, column.unique().to_pylist())):
            found.update(row for row, value in zip(batch.rows, as_list(column), strict=True) if label(value))
    return sorted(found)


def _at(column: Values, indexes: Sequence[int]) -> list[object]:
    return [column[index] for index in indexes] if isinstance(column, list) else as_list(column.take(indexes))


def _positions(header: Sequence[str], naming: TableNames, file: str) -> dict[str, int]:
    table, found = naming.table, naming.positions(header)
    if not any(found[column] for column in table.columns):
        what = tr("it is empty, or has no header of {table}", table=table.table)
        next_step = tr(
            "The header names: {columns}. If the file has none, declare its `columns` in {sources}; "
            "`bythebook profile` drafts them.",
            columns=listed(table.columns),
            sources=SOURCES,
        )
        raise BadFile(what, "no-header", next_step)
    for column, spec in table.columns.items():
        if spec.type is ColumnType.MONEY and not found[column] and not naming.manner.is_lenient:
            names = tuple(map(name_key, naming.aliases[column]))
            for index in (index for index, text in enumerate(header) if name_key(text).startswith(names)):
                _unit_check(header, {column: index}, naming).require_header(header[index], column)
    findings = [
        _column_finding(file, column, naming, found[column])
        for column, spec in table.columns.items()
        if len(found[column]) != 1 and (found[column] or not spec.may_be_absent)
    ]
    if findings:
        raise Stop(findings)
    return {column: found[column][0] for column in table.columns if found[column]}


def _column_finding(file: str, column: str, naming: TableNames, positions: list[int]) -> Finding:
    if positions:
        at = listed(index + 1 for index in positions)
        message = tr("{file}: columns {at} are all {column}", file=file, at=at, column=column)
        rule, next_step = "repeated-column", tr("Keep one of them.")
    elif naming.declared.columns:
        message = tr("the columns that are declared for {file} lack {column}", file=file, column=column)
        rule, next_step = "missing-column", tr("Have it exported, and add it to the `columns` in {file}.", file=SOURCES)
    else:
        message = tr("{file} has no column {known}", file=file, known=" / ".join(naming.aliases[column]))
        rule, next_step = "missing-column", tr("Add the column, or give its name under `names` in bythebook.yaml.")
    return Finding(rule=rule, place=f"{file}, {column}", message=message, next_step=next_step)
