"""Delimited text, whatever its encoding, delimiter and title rows."""

import codecs
import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import charset_normalizer
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from bythebook.core import listed, tr
from bythebook.intake.files.grid import HEADER_ROWS, BadFile, Grid, RowBatch, Score, best_header, unreadable
from bythebook.intake.values import as_text
from bythebook.intake.words import FileWords

DELIMITERS = ",;\t|"
ENCODINGS = list(FileWords.known().encodings)
BLOCK_BYTES = 16 << 20


@dataclass(frozen=True)
class _Layout:
    score: int
    delimiter: str
    top: list[list[str]]
    """These are the rows down to the header."""
    lines: int
    width: int


def encoding_of(path: Path, encodings: Sequence[str] = ENCODINGS) -> str:
    # No threshold: a table of ids is nothing like prose, and all that matters is that it decodes.
    matches = charset_normalizer.from_bytes(_telling_part(path), cp_isolation=list(encodings), threshold=100)
    if not matches:
        *others, last = (name.upper().replace("_", "-") for name in encodings)
        what = tr("it is not whole {others} or {last} text", others=listed(others), last=last)
        raise BadFile(what, "unknown-encoding", tr("Save it as CSV UTF-8."))
    return min((match.encoding for match in matches), key=encodings.index)


def _telling_part(path: Path) -> bytes:
    """A large file's first block of whole lines that is not plain ASCII. Arrow refuses the rest if it differs."""
    with path.open("rb") as file:
        while (block := file.read(BLOCK_BYTES) + file.readline(BLOCK_BYTES)).isascii() and file.peek(1):
            pass
        # In little-endian UTF-16, a line's end has a second byte.
        return block + file.read(len(block) % 2 if block.startswith(codecs.BOM_UTF16_LE) else 0)


def read_delimited(path: Path, score: Score, encodings: Sequence[str]) -> Grid:
    encoding = encoding_of(path, encodings)
    with path.open(encoding=encoding, newline="") as file:
        head = list(islice(iter(lambda: file.readline(BLOCK_BYTES), ""), 4 * HEADER_ROWS)) or [""]
    head[0] = head[0].removeprefix("\ufeff")
    try:
        layout = max((_layout(head, delimiter, score) for delimiter in DELIMITERS), key=lambda found: found.score)
    except csv.Error as error:
        raise unreadable("CSV", error) from None
    batches = _batches(path, encoding, layout) if len(head) > layout.lines else iter(())
    with path.open("rb") as raw:
        raw.seek(max(0, path.stat().st_size - 4))
        ends_open = raw.read().rstrip(b"\0\x1a")[-1:].isdigit()
    return Grid(layout.top[-1], batches, layout.top[:-1], ends_open, layout.delimiter == ";")


def _layout(head: list[str], delimiter: str, score: Score) -> _Layout:
    reader = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
    numbered = [(row, reader.line_num) for row in islice(reader, HEADER_ROWS + 1)] or [([], 0)]
    rows = [row for row, _ in numbered]
    points, index = best_header(rows, score)
    first = next((row for row in rows[index + 1 :] if any(map(as_text, row))), [])
    # Some programs end every row but the header with a delimiter.
    trailing = len(first) == len(rows[index]) + 1 and not first[-1]
    return _Layout(points, delimiter, rows[: index + 1], numbered[index][1], len(rows[index]) + trailing)


def _batches(path: Path, encoding: str, layout: _Layout) -> Iterator[RowBatch]:
    names = [str(index) for index in range(layout.width)]
    blank: set[int] = set()
    ragged: list[tuple[int, int]] = []

    def misfit(row: pyarrow.csv.InvalidRow) -> str:
        number = row.number - layout.lines + len(layout.top)
        if as_text(row.text.replace(layout.delimiter, "").replace('"', "")):
            ragged.append((number, row.actual_columns))
            return "error"
        blank.add(number)
        return "skip"

    try:
        with pyarrow.csv.open_csv(
            path,
            pyarrow.csv.ReadOptions(
                column_names=names,
                skip_rows=layout.lines,
                encoding="utf8" if encoding == "utf_8" else encoding,
                block_size=BLOCK_BYTES,
                use_threads=False,  # or a misfit's row is not known
            ),
            pyarrow.csv.ParseOptions(
                delimiter=layout.delimiter,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=misfit,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        ) as reader:
            last = len(layout.top)
            for batch in reader:
                rows = _numbers(last + 1, batch.num_rows, blank)
                last = rows[-1] if rows else last
                _check_shape(rows, batch.columns, layout)
                yield RowBatch(rows, batch.columns[: len(layout.top[-1])])
    except (pa.ArrowInvalid, UnicodeError) as error:
        raise _ragged(*ragged[0], layout) if ragged else unreadable("CSV", str(error)[:120]) from None


def _numbers(first: int, count: int, skipped: set[int]) -> Sequence[int]:
    numbers = range(first, first + count + len(skipped))
    return [number for number in numbers if number not in skipped][:count] if skipped else numbers


def _check_shape(rows: Sequence[int], columns: list[pa.Array], layout: _Layout) -> None:
    """Refuse what would lose data without a trace: a field past the header, or a quote that swallows rows."""
    for column in columns[len(layout.top[-1]) :]:
        if (index := pc.index(pc.not_equal(column, ""), True).as_py()) >= 0:
            raise _ragged(rows[index], layout.width, layout)
    for column in columns:
        data = column.buffers()[2]
        text = data.to_pybytes() if data else b""
        if b"\n" not in text and b"\r" not in text:
            continue
        for row, value in zip(rows, column.to_pylist(), strict=True):
            if sum(line.count(layout.delimiter) for line in value.splitlines()[1:]) >= max(1, layout.width - 1):
                what = tr("a quote in row {row} is not closed, and swallows the rows after it", row=row)
                raise BadFile(what, "open-quote")


def _ragged(row: int, fields: int, layout: _Layout) -> BadFile:
    expected = len(layout.top[-1])
    cause = tr("the file may be cut off") if fields < expected else tr("a value may hold a delimiter without quotes")
    counts = {"row": row, "fields": fields, "expected": expected}
    what = tr("row {row} has {fields} fields where the header has {expected}; {cause}", cause=cause, **counts)
    return BadFile(what, "ragged-row")
