"""Finds a form's cells on a sheet by their row and column labels, never by their position."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product

from bythebook.core import COLUMN, ROW, Refused, folded
from bythebook.core.cell import OPAQUE_COLUMN, OPAQUE_ROW
from bythebook.intake.files.grid import HEADER_ROWS
from bythebook.intake.files.row_shapes import ValueKind, kind_of
from bythebook.intake.values import label
from bythebook.intake.words import FileWords
from bythebook.rulebook.forms import Form, Row

# A label may have a few words and a colon before its number: "1.1 Cash", "of which: 2.21.1.1 DSR".
_NUMBERED = re.compile(rf"(?:[^0-9:]{{1,8}}:)?\s*((?>{ROW}))\s*\.?\s*([^.].*)", re.DOTALL)
_NUMBER = re.compile(rf"(?:[^0-9:]{{1,8}}:)?\s*({ROW})\.?")
_NOISE = re.compile(FileWords.known().label_noise)
_DIGITS = re.compile(r"[0-9]+")
_OPAQUE = re.compile(f"{OPAQUE_ROW}|{OPAQUE_COLUMN}", re.IGNORECASE)
_ALIKE = 0.7


@dataclass(frozen=True)
class LabelledLine:
    index: int
    number: str
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    """Indexes count from zero."""

    titles: tuple[str, ...]
    columns: dict[str, list[int]]
    lines: tuple[LabelledLine, ...]
    header: int
    """This is the row of the columns' ids."""

    def rows_by_number(self) -> dict[str, int | None]:
        """Without a form to go by, a number that stands twice is not known to be either row."""
        times = Counter(line.number for line in self.lines)
        return {line.number: line.index if times[line.number] == 1 else None for line in self.lines}

    def rows_of(self, form: Form) -> dict[str, int]:
        """The rows that have both the number and the name that the form gives them, and have them once."""
        found = {}
        for row in form.rows:
            lines = [line for line in self.lines if line.number in (row.id, row.number) and _is_named(line, row)]
            if row.id and len(lines) == 1:
                found[row.id] = lines[0].index
        return found

    def sole_columns(self) -> dict[str, int]:
        return {column: indexes[0] for column, indexes in self.columns.items() if len(indexes) == 1}


def locate(rows: Sequence[Sequence[object]]) -> Layout | None:
    texts = list(map(_texts, rows))
    lettered = [[i for i, text in enumerate(row) if re.fullmatch(COLUMN, text)] for row in texts]
    is_list_of_cells = any({"row", "column"} <= {text.casefold() for text in row} for row in texts[:HEADER_ROWS])
    if is_list_of_cells or not any(lettered[:HEADER_ROWS]):
        return None
    header = max(range(len(lettered[:HEADER_ROWS])), key=lambda index: len(lettered[index]))
    columns: dict[str, list[int]] = {}
    for index in lettered[header]:
        columns.setdefault(texts[header][index], []).append(index)
    stubs = {index: row[: lettered[header][0]] for index, row in enumerate(texts) if index > header}
    for index in stubs:
        letters = {i: texts[index][i] for i in lettered[index]}
        is_header = any(text == "A" or re.fullmatch(OPAQUE_COLUMN, text) for text in letters.values())
        if is_header and any(i not in columns.get(text, ()) for i, text in letters.items()):
            raise Refused("row {row} starts a block with columns of its own; put that on another sheet", row=index + 1)
    # Where labels carry the rows' numbers, a column of bare numbers beside them only counts the lines.
    labelled = [line for index, stub in stubs.items() if (line := _by_label(index, stub))]
    bare = [line for index, stub in stubs.items() if (line := _by_bare_number(index, stub))]
    lines = labelled if 2 * len(labelled) > len(bare) else bare
    titles = tuple(text for row in texts[:header] for text in row if text)
    return Layout(titles, columns, tuple(lines), header) if lines else None


def continues(layout: Layout, rows: Sequence[Sequence[object]]) -> bool:
    """Whether a sheet with no column letters goes on with that layout's row numbers, and has figures in its columns."""
    columns = [index for indexes in layout.columns.values() for index in indexes]
    numbers, has_figures = set(), False
    for index, row in enumerate(rows):
        texts = _texts(row)
        if line := _by_label(index, texts[: min(columns)]) or _by_bare_number(index, texts[: min(columns)]):
            numbers.add(line.number)
            figures = (texts[at] for at in columns if at < len(texts))
            has_figures |= any(text.strip("0.") and kind_of(text) is ValueKind.NUMBER for text in figures)
    return has_figures and numbers.isdisjoint(line.number for line in layout.lines)


def _texts(row: Sequence[object]) -> list[str]:
    texts = (unicodedata.normalize("NFKC", label(value)).strip() for value in row)
    return [text.lower() if _OPAQUE.fullmatch(text) else text for text in texts]


def _by_label(index: int, stub: list[str]) -> LabelledLine | None:
    match = next((match for text in stub if (match := _NUMBERED.fullmatch(text))), None)
    return match and LabelledLine(index, match[1], (match[2],))


def _by_bare_number(index: int, stub: list[str]) -> LabelledLine | None:
    numbers = [match[1] for text in stub if (match := _NUMBER.fullmatch(text))]
    return LabelledLine(index, numbers[-1], tuple(stub)) if numbers else None


def _is_named(line: LabelledLine, row: Row) -> bool:
    bare = [{_NOISE.sub("", folded(text)) for text in texts} - {""} for texts in (line.labels, (row.zh, row.en))]
    pairs = ((a, b) for a, b in product(*bare) if _DIGITS.findall(a) == _DIGITS.findall(b))
    return any(a in b or b in a or SequenceMatcher(None, a, b).ratio() >= _ALIKE for a, b in pairs)
