"""Parses the rows with Arrow, a block of lines at a time, and refuses what would lose data without a trace."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from bythebook.core import tr
from bythebook.intake.files.grid import BadFile, RowBatch, unreadable
from bythebook.intake.files.text import misfits
from bythebook.intake.files.text.dialect import ESCAPE, STAND_IN
from bythebook.intake.files.text.encoding import MAX_LINE_BYTES, BadBytes, as_array
from bythebook.intake.files.text.layout import TextLayout
from bythebook.intake.files.text.misfits import Line, OddLastLines
from bythebook.intake.values import as_text

MAX_LAST_LINES = 5
_HIVE_MEMBERS = "\x02"
"""Hive joins the members of an array so."""


@dataclass
class RowReader:
    """Numbers the rows across blocks, and keeps those that do not fit until it is known whether they are the last."""

    layout: TextLayout
    count: int = 0
    """This many rows below the header have been parsed."""
    unfinished: bytes = b""
    """This row began in the last block, and has a line break inside a value."""
    odd: list[Line] = field(default_factory=list)

    @property
    def next_row(self) -> int:
        return len(self.layout.top) + self.count + 1

    def batches(self, body: Iterable[bytes]) -> Iterator[RowBatch]:
        layout, dialect = self.layout, self.layout.dialect
        try:
            for block in body:
                yield from self._batch(block)
                if len(self.unfinished) > MAX_LINE_BYTES:
                    raise misfits.open_quote(self.next_row)
        except BadBytes as bad:
            before = self.unfinished + dialect.plain(bad.before, is_continued=bool(self.unfinished))
            where = misfits.place(self.next_row, len(dialect.fields(before.decode())) - 1, layout)
            raise bad.refusal(where) from None
        if self.unfinished and layout.is_lenient:
            yield from self._batch(b'"\n')
        if len(self.unfinished.splitlines()) > 1:
            raise misfits.open_quote(self.next_row)
        if self.unfinished:
            what = tr("it ends inside a value of row {row}; the file may be cut off", row=self.next_row)
            raise BadFile(what, "open-quote")
        if self.odd:
            raise OddLastLines(self.odd, misfits.ragged(self.odd, layout, is_last=True))

    def _batch(self, block: bytes) -> Iterator[RowBatch]:
        layout, first = self.layout, self.next_row
        self._require_no_stand_in(block)
        plain = self.unfinished + layout.dialect.plain(block, is_continued=bool(self.unfinished))
        rows, columns = self._parsed(plain)
        columns = _restored(columns, plain, layout)
        if not layout.is_lenient:
            rows, columns = _without_furniture(rows, columns, layout)
        if has_quotes := layout.dialect.quote and layout.dialect.quote.encode() in plain:
            _require_closed_quotes(rows, columns, layout)
        self._require_shape(rows, columns)
        if not layout.dialect.quote:
            _require_clear_delimiters(rows, columns, plain, layout)
        elif has_quotes and not layout.is_lenient:
            _require_sound_quotes(plain.removesuffix(self.unfinished), columns, first, layout)
        if rows:
            yield RowBatch(rows, columns[: len(layout.header)])

    def _require_no_stand_in(self, block: bytes) -> None:
        dialect = self.layout.dialect
        for char, is_used in ((STAND_IN, dialect.mark != dialect.delimiter), (ESCAPE, dialect.has_escapes)):
            if is_used and (at := block.find(char.encode())) >= 0:
                row = self.next_row + block.count(b"\n", 0, at)
                what = tr("row {row} holds the control character {char}", row=row, char=ascii(char))
                raise BadFile(what, "unreadable-file")

    def _parsed(self, plain: bytes) -> tuple[Sequence[int], list[pa.Array]]:
        """A last line that is too wide follows the block. Arrow hands it back, with any row that is still open."""
        layout, dialect, first = self.layout, self.layout.dialect, self.next_row
        last_line = f"x{dialect.quote}{dialect.mark * (layout.width + 1)}x"
        skipped: set[int] = set()

        def misfit(row: pyarrow.csv.InvalidRow) -> str:
            if row.text.endswith(last_line):
                self.unfinished = row.text.removesuffix(last_line).encode()
                return "skip"
            skipped.add(number := first + row.number - 1)
            is_blank = not as_text(row.text.replace(dialect.mark, "").replace('"', ""))
            if not is_blank and not layout.is_furniture(fields := dialect.fields(row.text)):
                self.odd.append((number, fields))
            return "error" if len(self.odd) > MAX_LAST_LINES else "skip"

        try:
            table = _read(plain + last_line.encode(), layout, misfit)
        except pa.ArrowInvalid as error:
            raise misfits.ragged(self.odd, layout) if self.odd else unreadable("CSV", str(error)[:120]) from None
        self.count += table.num_rows + len(skipped)
        numbers = range(first, self.next_row)
        rows = [number for number in numbers if number not in skipped] if skipped else numbers
        return rows, [one.chunk(0) if one.num_chunks == 1 else one.combine_chunks() for one in table.columns]

    def _require_shape(self, rows: Sequence[int], columns: Sequence[pa.Array]) -> None:
        """Refuses a field past the header, and an odd line that has a row after it."""
        past = columns[len(self.layout.header) :]
        if past and (index := pc.index(_is_filled(past), True).as_py()) >= 0:
            line = (rows[index], [column[index].as_py() for column in columns])
            raise misfits.ragged(sorted([*self.odd, line]), self.layout)
        if self.odd and pc.any(_is_filled(columns)[bisect(rows, self.odd[0][0]) :]).as_py():
            raise misfits.ragged(self.odd, self.layout)


def _read(plain: bytes, layout: TextLayout, misfit: Callable[[pyarrow.csv.InvalidRow], str]) -> pa.Table:
    names, dialect = [str(index) for index in range(max(1, layout.width))], layout.dialect
    return pyarrow.csv.read_csv(
        pa.BufferReader(plain),
        # With threads, a misfit's row is not known.
        pyarrow.csv.ReadOptions(column_names=names, block_size=len(plain) + 1, use_threads=False),
        pyarrow.csv.ParseOptions(
            delimiter=dialect.mark,
            quote_char=dialect.quote or False,
            escape_char=dialect.has_escapes and ESCAPE,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=misfit,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )


def _is_filled(columns: Sequence[pa.Array]) -> pa.Array:
    return reduce(pc.or_, (pc.not_equal(pc.ascii_trim_whitespace(column), "") for column in columns))


def _holds(column: pa.Array, *chars: str) -> bool:
    text = data.to_pybytes() if (data := column.buffers()[2]) else b""
    return any(char.encode() in text for char in chars)


def _restored(columns: list[pa.Array], plain: bytes, layout: TextLayout) -> list[pa.Array]:
    """Gives a long delimiter back to the values that held it, and spells Hive's arrays as our lists."""
    dialect, meanings = layout.dialect, {}
    if dialect.mark != dialect.delimiter and (dialect.has_escapes or dialect.quote):
        meanings[STAND_IN] = dialect.delimiter
    if not layout.is_lenient and _HIVE_MEMBERS not in dialect.delimiter and _HIVE_MEMBERS.encode() in plain:
        meanings[_HIVE_MEMBERS] = "|"
    for char, meaning in meanings.items():
        columns = [pc.replace_substring(one, char, meaning) if _holds(one, char) else one for one in columns]
    return columns


def _without_furniture(
    rows: Sequence[int], columns: list[pa.Array], layout: TextLayout
) -> tuple[Sequence[int], list[pa.Array]]:
    """Takes out the header that begins each page of a spool, or each of the files that were joined, and its dashes."""
    names = [as_text(text) for row in layout.header_rows[:1] for text in row[: layout.width]]
    at, name = next(((at, name) for at, name in enumerate(names) if name), (0, ""))
    if not layout.is_spool and not (name and _holds(columns[at], name)):
        return rows, columns
    trimmed = pc.utf8_trim(columns[at], ' \t\f\ufeff"')
    suspects = pc.equal(trimmed, name or "-")
    if layout.is_spool:
        suspects = pc.or_(suspects, pc.starts_with(trimmed, "-"))
    indexes = pc.indices_nonzero(suspects)
    found = zip(indexes.to_pylist(), *(column.take(indexes).to_pylist() for column in columns), strict=True)
    if not (dropped := {index for index, *row in found if layout.is_furniture(row)}):
        return rows, columns
    kept = [index for index in range(len(rows)) if index not in dropped]
    indexes = pa.array(kept, pa.int64())
    return [rows[index] for index in kept], [column.take(indexes) for column in columns]


def _require_clear_delimiters(
    rows: Sequence[int], columns: Sequence[pa.Array], plain: bytes, layout: TextLayout
) -> None:
    """Between fields that `$$` parts, the third sign of `US$$$5` could belong to either."""
    delimiter = layout.dialect.delimiter
    tails = [delimiter[-size:] for size in range(1, len(delimiter)) if delimiter[size:] == delimiter[:-size]]
    for tail in (tail for tail in tails if (STAND_IN + tail).encode() in plain):
        for index, column in enumerate(columns[1:]):
            if (at := pc.index(pc.starts_with(column, tail), True).as_py()) >= 0:
                said = {"place": misfits.place(rows[at], index, layout), "tail": tail, "delimiter": delimiter}
                what = tr("{place} has a “{tail}” beside the delimiter {delimiter}, which either value may own", **said)
                raise BadFile(what, "ragged-row", misfits.ANOTHER_DELIMITER)


def _require_closed_quotes(rows: Sequence[int], columns: Sequence[pa.Array], layout: TextLayout) -> None:
    """A quote that is closed only by a later one would take the rows between them without a trace."""
    for index, column in enumerate(columns):
        if _holds(column, "\n", "\r"):
            for row, value in zip(rows, column.to_pylist(), strict=True):
                if layout.dialect.delimiter in value and misfits.swallows_rows(value, index, layout):
                    raise misfits.open_quote(row)


def _require_sound_quotes(plain: bytes, columns: Sequence[pa.Array], first: int, layout: TextLayout) -> None:
    """Arrow, like a spreadsheet, would read `"a"b"` as `ab"`."""
    dialect, whole = layout.dialect, as_array(plain)
    # The full test is slow, so it waits for one of two cheap signs.
    is_suspect = any(_holds(column, dialect.quote) for column in columns) or dialect.closes_early(plain)
    if is_suspect and not pc.match_substring_regex(whole, f"^{dialect.sound_fields}$")[0].as_py():
        sound = pc.extract_regex(whole, f"^(?P<sound>{dialect.sound_fields})")[0]["sound"].as_py()
        *before, (fields, _) = dialect.rows(sound.decode() + "x")
        where = misfits.place(first + len(before), len(fields) - 1, layout)
        what = tr("{place} goes on after its closing quote; a quote inside a value must be doubled", place=where)
        raise BadFile(what, "open-quote")
