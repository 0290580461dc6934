"""Finds a form's cells on a sheet by their row and column labels, never by their position."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product

from bythebook.core import COLUMN, ROW, folded
from bythebook.core.cell import OPAQUE_COLUMN, OPAQUE_ROW
from bythebook.intake.files.grid import HEADER_ROWS
from bythebook.intake.files.row_shapes import ValueKind, kind_of
from bythebook.intake.values import label
from bythebook.intake.words import FileWords
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.headings import Row

# A label may have a few words and a colon before its number: "1.1 Cash", "of which: 2.21.1.1 DSR".
_NUMBERED = re.compile(rf"(?:[^0-9:]{{1,8}}:)?\s*((?>{ROW}))\s*\.?\s*([^.].*)", re.DOTALL)
_NUMBER = re.compile(rf"(?:[^0-9:]{{1,8}}:)?\s*({ROW})\.?")
_NOISE = re.compile(FileWords.known().label_noise)
_VERSION = re.compile(FileWords.known().form_version)
_DIGITS = re.compile(r"[0-9]+")
_CODE = re.compile(r"0[0-9]+")
_OPAQUE = re.compile(f"{OPAQUE_ROW}|{OPAQUE_COLUMN}", re.IGNORECASE)
_ALIKE = 0.7


@dataclass(frozen=True)
class LabelledLine:
    index: int
    number: str
    labels: tuple[str, ...]
    """A line of a list has none."""
    header: int
    """This is the row of the ids of its columns. A sheet may hold several blocks, each with columns of its own."""
    columns: Mapping[str, list[int]]

    def sole_columns(self) -> dict[str, int]:
        return {column: indexes[0] for column, indexes in self.columns.items() if len(indexes) == 1}


@dataclass(frozen=True)
class Layout:
    """Indexes count from zero."""

    titles: tuple[str, ...]
    columns: dict[str, list[int]]
    lines: tuple[LabelledLine, ...]
    header: int
    """`header` and `columns` are those of the first block."""

    def rows_by_number(self) -> dict[str, LabelledLine | None]:
        """Without a form to go by, a number that stands twice is not known to be either row."""
        times = Counter(line.number for line in self.lines)
        return {line.number: line if times[line.number] == 1 else None for line in self.lines}

    def rows_of(self, form: Form) -> dict[str, LabelledLine]:
        """The rows that have both the number and the name that the form gives them, and have them once.

        Where blocks repeat a number and a name, and the form has as many such rows, they are paired in their order.
        """
        numbered, rivals = defaultdict(list), defaultdict(list)
        for line in self.lines:
            numbered[line.number].append(line)
        for row in (row for row in form.printed_rows if row.id):
            near = [line for number in dict.fromkeys((row.id or "", row.number)) for line in numbered[number]]
            named = [line for line in near if _names(line.labels) & _names((row.zh, row.en))]
            named = named or [line for line in near if _is_named_alike(line, row)]
            # The line of a rank has no name, or that of whoever holds the rank.
            if row.rank and not named:
                named = [line for line in near if not line.labels] or near
            rivals[tuple(line.index for line in named)].append((row.id or "", named))
        return {
            id_: lines[place]
            for rows in rivals.values()
            for place, (id_, lines) in enumerate(rows)
            if len(rows) == len(lines) == len({line.header for line in lines})
        }


def locate(rows: Sequence[Sequence[object]]) -> Layout | None:
    texts = list(map(_texts, rows))
    lettered = list(map(_lettered, texts))
    is_list_of_cells = any({"row", "column"} <= {text.casefold() for text in row} for row in texts[:HEADER_ROWS])
    if is_list_of_cells or not any(lettered[:HEADER_ROWS]):
        return None
    first = header = max(range(len(lettered[:HEADER_ROWS])), key=lambda index: sum(map(len, lettered[index].values())))
    blocks: dict[int, list[int]] = {header: []}
    for index in range(first + 1, len(texts)):
        if _starts_a_block(texts[index], lettered[index], lettered[header]):
            blocks[header := index] = []
        else:
            blocks[header].append(index)
    lines: list[LabelledLine] = []
    for header, indexes in blocks.items():
        taken = {line.number for line in lines}
        lines += _lines({index: texts[index] for index in indexes}, header, lettered[header], taken)
    titles = tuple(text for row in texts[:first] for text in row if text)
    return Layout(titles, lettered[first], tuple(lines), first) if lines else None


def continues(layout: Layout, rows: Sequence[Sequence[object]]) -> bool:
    """Whether a sheet with no column letters goes on with that layout's row numbers, and has figures in its columns."""
    columns = [index for indexes in layout.columns.values() for index in indexes]
    numbers, has_figures = set(), False
    for texts in map(_texts, rows):
        if found := _by_label(texts[: min(columns)]) or _by_bare_number(texts, min(columns), ()):
            numbers.add(found[0])
            figures = (texts[at] for at in columns if at < len(texts))
            has_figures |= any(text.strip("0.") and kind_of(text) is ValueKind.NUMBER for text in figures)
    return has_figures and numbers.isdisjoint(line.number for line in layout.lines)


def _texts(row: Sequence[object]) -> list[str]:
    texts = ("" if value is None else unicodedata.normalize("NFKC", label(value)).strip() for value in row)
    return [text.lower() if text and _OPAQUE.fullmatch(text) else text for text in texts]


def _lettered(row: Sequence[str]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for index, text in enumerate(row):
        if text and re.fullmatch(COLUMN, text):
            columns.setdefault(text, []).append(index)
    return columns


def _starts_a_block(row: Sequence[str], letters: Mapping[str, list[int]], above: Mapping[str, list[int]]) -> bool:
    """A line of a list may hold a rating or a code that looks like a column's id, but it holds figures too."""
    if not (len(letters) > 3 or any(text == "A" or re.fullmatch(OPAQUE_COLUMN, text) for text in letters)):
        return False
    first = min(indexes[0] for indexes in letters.values())
    if any(kind_of(text) is ValueKind.NUMBER for text in row[first:] if text):
        return False
    return any(index not in above.get(text, ()) for text, indexes in letters.items() for index in indexes)


def _lines(
    rows: Mapping[int, list[str]], header: int, columns: Mapping[str, list[int]], taken: Collection[str]
) -> list[LabelledLine]:
    """Where labels carry the rows' numbers, a column of bare numbers beside them only counts the lines."""
    width = min(indexes[0] for indexes in columns.values())
    rows = _without_codes(rows, width)
    labelled = {index: found for index, row in rows.items() if (found := _by_label(row[:width]))}
    bare = {index: found for index, row in rows.items() if (found := _by_bare_number(row, width, taken))}
    chosen = labelled if 2 * len(labelled) > len(bare) else bare
    return [LabelledLine(index, number, labels, header, columns) for index, (number, labels) in chosen.items()]


def _without_codes(rows: Mapping[int, list[str]], width: int) -> Mapping[int, list[str]]:
    """After a row's number and name may stand a code, such as an industry's 011. Only codes begin with a zero."""
    stubs = [(at, text) for row in rows.values() for at, text in enumerate(row[:width])]
    numbered = {at for at, text in stubs if _DIGITS.fullmatch(text)}
    first = min(numbered, default=width)
    worded = {at for at, text in stubs if at > first and text.isalpha()}
    coded = {at for at, text in stubs if _CODE.fullmatch(text) and at > min(worded, default=width)}
    return {index: ["" if at in coded else text for at, text in enumerate(row)] for index, row in rows.items()}


def _by_label(stub: list[str]) -> tuple[str, tuple[str, ...]] | None:
    match = next((match for text in stub if (match := _NUMBERED.fullmatch(text))), None)
    return match and (match[1], (match[2],))


def _by_bare_number(row: list[str], width: int, taken: Collection[str]) -> tuple[str, tuple[str, ...]] | None:
    """A second list ranks from 1 again, so its lines go by their serial numbers. A label may stand in column A."""
    stub = row[:width]
    numbers = [match[1] for text in stub if (match := _NUMBER.fullmatch(text)) and not _VERSION.match(text)]
    if not numbers:
        return None
    words = tuple(text for text in stub if _names([text]) and not _NUMBER.fullmatch(text))
    if not words and len(numbers) == 1:
        words = tuple(text for text in row[width : width + 1] if text and kind_of(text) is not ValueKind.NUMBER)
    return numbers[0] if numbers[-1] in taken and not words else numbers[-1], words


def _names(texts: Iterable[str]) -> set[str]:
    return {_NOISE.sub("", folded(text)) for text in texts} - {""}


def _is_named_alike(line: LabelledLine, row: Row) -> bool:
    both = product(_names(line.labels), _names((row.zh, row.en)))
    pairs = ((a, b) for a, b in both if _DIGITS.findall(a) == _DIGITS.findall(b))
    return any(a in b or b in a or SequenceMatcher(None, a, b).ratio() >= _ALIKE for a, b in pairs)
