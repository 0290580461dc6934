"""Says why a row has another number of fields than its table has columns."""

import re
from collections.abc import Iterator, Sequence

from bythebook.core import Text, joined, tr
from bythebook.intake.files.grid import BadFile
from bythebook.intake.files.row_shapes import kind_of
from bythebook.intake.files.text.encoding import cut_character
from bythebook.intake.files.text.layout import TextLayout
from bythebook.rulebook.sources import SOURCES

Line = tuple[int, list[str]]
"""This is a row's number, and its fields."""
ANOTHER_DELIMITER = tr("Export it with quotes, or with a delimiter that no value holds.")
_MEND_COLUMNS = tr("Check the table's `columns` in {file}. Write _ for a column that is not read.", file=SOURCES)
_LINE_END = re.compile(r"\r\n?|\n")
_MOST_EXTRA = 20


class OddLastLines(BadFile):
    """The file ends in lines of another shape than its rows. It is raised after the last row.

    They are a sign that the file is cut off, unless the caller knows them all for a trailer.
    """

    def __init__(self, lines: list[Line], cause: BadFile) -> None:
        super().__init__(cause.what, cause.rule, cause.next_step)
        self.lines = lines


def place(row: int, index: int, layout: TextLayout) -> Text:
    if row <= len(layout.top) or index >= len(layout.header):
        return tr("row {row}", row=row)
    return tr("row {row} (column {column})", row=row, column=_name(index, layout))


def _name(index: int, layout: TextLayout) -> str:
    return layout.header[index].strip().strip("_") or str(index + 1)


def swallows_rows(value: str, index: int, layout: TextLayout) -> bool:
    """Whether a quoted value of that column holds a whole row, or the end of one and the start of the next."""
    first, *others = (line.count(layout.dialect.delimiter) for line in _LINE_END.split(value))
    if sum(others) >= max(1, layout.width - 1):
        return True
    return not layout.is_lenient and layout.width > 2 and (first, others) == (layout.width - 1 - index, [index])


def open_quote(row: int) -> BadFile:
    return BadFile(tr("a quote in row {row} is not closed, and swallows the rows after it", row=row), "open-quote")


def ragged(lines: Sequence[Line], layout: TextLayout, *, is_last: bool = False) -> BadFile:
    """Explains the first of the lines."""
    (row, fields), *later = lines
    if any(swallows_rows(value, index, layout) for index, value in enumerate(fields)):
        return open_quote(row)
    if len(fields) < layout.width and (index := layout.cut_field(fields)) is not None:
        return cut_character(place(row, index, layout))
    is_closed = layout.width > len(layout.header) or any(not text.strip() for text in layout.header[-1:])
    expected = layout.width - is_closed
    given = fields[:-1] if is_closed and not fields[-1].strip() else fields
    if len(given) == expected and not is_closed:
        what = tr("row {row} has a space before a quote, which then does not enclose its value", row=row)
        return BadFile(what, "ragged-row", tr("Export it with no space after the delimiter."))
    if len(given) == expected:
        what = tr("row {row} lacks the delimiter that closes the other rows, and may be cut off", row=row)
        return BadFile(what, "ragged-row")
    if len(given) > expected:
        cause, next_step = _too_many(given, expected, layout)
    else:
        cause, next_step = _too_few(lines[0], later, layout, is_last=is_last)
    counts = {"row": row, "fields": len(given), "expected": expected}
    if layout.top or layout.manner.has_earlier_header:
        what = tr("row {row} has {fields} fields where the header has {expected}; {cause}", cause=cause, **counts)
    else:
        what = tr("row {row} has {fields} fields where {expected} columns are declared; {cause}", cause=cause, **counts)
        if layout.width not in map(len, layout.sample):
            next_step = _MEND_COLUMNS
    return BadFile(what, "ragged-row", next_step)


def _too_few(line: Line, later: Sequence[Line], layout: TextLayout, *, is_last: bool) -> tuple[Text, Text]:
    row, fields = line
    if any(number == row + 1 and len(fields) + len(rest) - 1 == layout.width for number, rest in later):
        cause = tr("{column} seems to hold a line break without quotes", column=_name(len(fields) - 1, layout))
        return cause, tr("Take the line breaks out at the source, or export it with quotes.")
    cause = tr("the file may be cut off") if is_last else tr("the row is cut off, or is no row of the table")
    return _all_alike(fields, layout) or (cause, tr("Export the file again."))


def _too_many(fields: Sequence[str], expected: int, layout: TextLayout) -> tuple[Text, Text]:
    extra, next_step = len(fields) - expected, ANOTHER_DELIMITER
    likely = _likely_columns(fields, extra, layout) if extra <= _MOST_EXTRA else []
    if not 0 < len(likely) <= 2:
        return _all_alike(fields, layout) or (tr("a value may hold a delimiter without quotes"), next_step)
    guesses = [
        tr("{column} (“{value}”)", column=_name(at, layout), value=value[:60])
        for at in likely
        if (value := layout.dialect.delimiter.join(fields[at : at + extra + 1]))
    ]
    return tr("the delimiter seems to stand in a value of {columns}", columns=joined(guesses, tr(" or "))), next_step


def _all_alike(fields: Sequence[str], layout: TextLayout) -> tuple[Text, Text] | None:
    widths = [len(row) for row in layout.sample]
    alike = sum(width - len(fields) in (0, 1) for width in widths)
    if layout.width in widths or alike < max(2, len(widths) - 1):
        return None
    return tr("so have the rows after it"), tr("Give each field a name in the header.")


def _likely_columns(fields: Sequence[str], extra: int, layout: TextLayout) -> list[int]:
    """The columns which, if they take the extra fields, leave the row most like the rows that are whole."""
    whole = [[text.strip() for text in row] for row in layout.sample if len(row) == layout.width]
    if not whole:
        return [at for at in layout.lists if all(fields[at : at + extra + 1])]
    seen = [(set(column), {kind_of(text) for text in column if text}) for column in zip(*whole, strict=True)]

    def likeness(text: str, column: int) -> int:
        values, kinds = seen[column]
        return 2 if text.strip() in values else int(not text.strip() or kind_of(text) in kinds)

    def scores() -> Iterator[tuple[int, int]]:
        count = len(fields) - extra
        total = sum(likeness(fields[column + extra], column) for column in range(count))
        for at in range(count):
            # Moving on by a column, each field before it is compared with its own column, and no longer shifted.
            members = fields[at : at + extra + 1]
            rest = total - likeness(fields[at + extra], at)
            if all(text.strip() for text in members):
                yield at, rest + min(likeness(text, at) for text in members) + 2 * (at in layout.lists)
            total = rest + likeness(fields[at], at)

    found = dict(scores())
    return [at for at, score in found.items() if score == max(found.values())]
