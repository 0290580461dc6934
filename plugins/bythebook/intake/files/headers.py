"""Finds a table's header among the first rows of a file. It may take several rows.

Groups may stand above the names, and beneath them the names in another language, units, or the columns' numbers.
Merged cells are told by the blanks that they leave, so a workbook and the CSV that is saved from it read alike.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bythebook.core import AnyOf
from bythebook.intake import units
from bythebook.intake.files.row_shapes import ValueKind, kind_of
from bythebook.intake.read_mode import ReadMode
from bythebook.intake.values import as_text
from bythebook.intake.words import FileWords

Score = Callable[[Sequence[str]], int]
"""A score says how much a row looks like the header. The first row with the highest score is it."""
_Row = Mapping[int, str]
"""These are the filled cells of a row, by column."""

_MOST_ROWS = 5
_SAMPLE_ROWS = 10
_NO_NAME = "\N{REPLACEMENT CHARACTER}"
_MEASURE = re.compile(FileWords.known().measure, re.IGNORECASE)
_BLANK = re.compile(AnyOf(r"\\N|[(<]?null[)>]?", FileWords.known().blank_marks), re.IGNORECASE)
_SERIAL = re.compile(r"[-(]?([0-9]{1,4})\)?(?:\s*=.+)?")
"""A spreadsheet turns (1) into -1, and a column's number may come with its formula, as in 5=3+4."""
_FIGURES = (ValueKind.DATE, ValueKind.NUMBER)
_VALUES = (*_FIGURES, ValueKind.KEY)


@dataclass(frozen=True)
class Header:
    score: int
    names: Sequence[str]
    start: int
    end: int
    """The title is `rows[:start]`, and the data `rows[end:]`."""
    captions: Mapping[int, str] = field(default_factory=dict)
    """This joins all that several rows say of a column: its group, its names and its unit."""


def find_header(rows: Sequence[Sequence[str]], score: Score, manner: ReadMode) -> Header:
    scores = [score(row) for row in rows] or [0]
    best = scores.index(max(scores))
    if manner.is_lenient or not scores[best]:
        return Header(scores[best], rows[best] if rows else [], best, best + 1)
    search = _Search(rows[: best + _MOST_ROWS + _SAMPLE_ROWS], score)
    starts = [at for at in range(max(0, best - _MOST_ROWS + 1), best) if search.may_start_at(at)]
    return max(map(search.header_at, [*starts, best]), key=search.merit)


class _Search:
    def __init__(self, rows: Sequence[Sequence[str]], score: Score) -> None:
        self._given, self._score = rows, score
        self._rows = [{index: text for index, text in enumerate(map(as_text, row)) if text} for row in rows]
        self._unknown = score([_NO_NAME])

    def may_start_at(self, at: int) -> bool:
        return len(self._rows[at]) > 1 and self._is_words(self._rows[at])

    def merit(self, header: Header) -> tuple[int, bool, int, int]:
        """The row above a header belongs to it only if it adds a name."""
        named = sum(bool(name.strip()) and bool(self._below(header.end, at)) for at, name in enumerate(header.names))
        return header.score, self._is_words(self._rows[header.start]), named, header.start

    def header_at(self, start: int) -> Header:
        levels, captions, end = [self._rows[start]], list[_Row](), start + 1
        while end < min(len(self._rows), start + _MOST_ROWS) and (row := self._rows[end]):
            if self._is_units(row, end):
                captions.append({at: text if "(" in _plain(text) else f"({text})" for at, text in row.items()})
            elif self._is_names(row, levels, end):
                levels.append(row)
            elif not self._numbers_the_columns(row, end):
                break
            end += 1
        names = list(self._given[start])
        if len(levels) > 1:
            names = [self._name(levels, at) for at in range(max(map(len, self._given[start:end])))]
        return Header(self._score(names), names, start, end, self._captions(names, levels, captions))

    def _is_units(self, row: _Row, at: int) -> bool:
        """A row of data may hold such words too, but not in a column of figures, and not as a note on them all."""
        if not all(map(_may_be_unit, row.values())):
            return False
        is_note = len(row) == 1 and any(_is_note(text) for text in row.values())
        return is_note or any(_is_unit(text) and self._has_figures(at + 1, index) for index, text in row.items())

    def _is_names(self, row: _Row, levels: Sequence[_Row], at: int) -> bool:
        if not self._is_words(row):
            return False
        repeated = sum(self._is_known(text) or text == levels[-1].get(index) for index, text in row.items())
        is_repeat = repeated > max(1, len(row) / 2)
        return is_repeat or self._is_under_groups(row, levels[-1]) or self._translates(row, levels, at)

    def _is_under_groups(self, row: _Row, above: _Row) -> bool:
        """A group leaves blanks to its right, or is repeated there. A name that is merged down has a blank beneath."""
        names = [at for at, text in row.items() if not _is_unit(text)]
        heads = {at for at in names if at in above and above[at] not in (row[at], above.get(at - 1))}
        groups = {at for at in heads if at + 1 in row and above.get(at + 1, above[at]) == above[at]}
        fills_a_column = any(self._is_known(above[at]) and not self._is_known(row[at]) for at in heads - groups)
        has_values = any(kind_of(text) in _VALUES for text in row.values())
        return len(groups) > len(heads) / 2 and not (fills_a_column or has_values)

    def _translates(self, row: _Row, levels: Sequence[_Row], at: int) -> bool:
        """It names each column in another script, with words where the rows beneath have figures.

        Ids may be figures in most rows and words in one, so there must be a column of dates or of fractions too.
        """
        above = {index: text for level in levels for index, text in level.items()}
        if row.keys() != above.keys() or len(set(row.values())) < len(row) or any(map(_BLANK.fullmatch, row.values())):
            return False
        is_other = all(text == above[i] or text.isascii() != above[i].isascii() for i, text in row.items())
        below = {index: self._below(at + 1, index) for index in row}
        is_new = not any(text in below[index] for index, text in row.items())
        of_figures = [index for index in row if self._has_figures(at + 1, index)]
        of_values = [row[i] for i, texts in below.items() if any(kind_of(text) in _VALUES for text in texts)]
        is_worded = all(kind_of(text) not in _VALUES and sum(map(str.isalpha, text)) > 1 for text in of_values)
        is_measured = any(kind_of(text) in _FIGURES and not text.isdigit() for i in of_figures for text in below[i])
        return is_other and is_new and is_worded and is_measured and len(of_figures) > 1

    def _numbers_the_columns(self, row: _Row, at: int) -> bool:
        """A row of figures can be 1, 2, 3 too, but not in columns that hold dates or words."""
        serials = {index: int(found[1]) for index, text in row.items() if (found := _SERIAL.fullmatch(_plain(text)))}
        if list(serials.values()) != list(range(1, max(len(serials), 3) + 1)):
            return False
        lead = [text for index, text in row.items() if index not in serials]
        if max(row) - min(serials) >= len(serials) or any(kind_of(text) in _VALUES for text in lead):
            return False
        kinds = [set(map(kind_of, self._below(at + 1, index))) for index in serials]
        return {ValueKind.DATE} in kinds or sum(bool(found) and found.isdisjoint(_VALUES) for found in kinds) > 1

    def _name(self, levels: Sequence[_Row], at: int) -> str:
        """A name may be split over the rows. A group's name alone is not that of any column in it."""
        own = [level[at] for level in levels if at in level]
        parts = list(dict.fromkeys(_over(levels, at)))
        alone = (level[at] for depth, level in enumerate(levels) if at in level and self._may_name(levels, depth, at))
        tried = (*map("".join, (parts, parts[-2:], reversed(parts[-2:]))), *alone)
        return next(filter(self._is_known, tried), own[-1]) if own else ""

    def _may_name(self, levels: Sequence[_Row], depth: int, at: int) -> bool:
        level, lower = levels[depth], levels[depth + 1 :]
        if not any(at in row for row in lower):
            return True
        is_group = level.get(at - 1) == level[at] or (level.get(at + 1, level[at]) == level[at] and at + 1 in lower[0])
        return not is_group and len(level) >= len(lower[0]) / 2

    def _captions(self, names: Sequence[str], levels: Sequence[_Row], rows: Sequence[_Row]) -> dict[int, str]:
        if len(levels) + len(rows) == 1:
            return {}
        of_all = [text for row in (*levels, *rows) for text in self._of_all_columns(row, names)]
        said = ((*_over(levels, at), *(row[at] for row in rows if at in row), *of_all) for at in range(len(names)))
        # A name such as `balance_k` states its unit only at the end of a text.
        ordered = (sorted(dict.fromkeys(texts), key=lambda text: bool(units.of_column(text))) for texts in said)
        return dict(enumerate(map(" ".join, ordered)))

    def _of_all_columns(self, row: _Row, names: Sequence[str]) -> list[str]:
        """A row's only unit is the whole table's if it is labelled "Unit:", or has the row to itself."""
        stated = [(at, text) for at, text in row.items() if units.announced(text)]
        if len(stated) != 1:
            return []
        [(at, text)] = stated
        is_anothers = at < len(names) and names[at].strip() and not self._is_known(names[at])
        is_labelled = re.search(units.WORDS.label, _plain(text).lower())
        return [text] if is_labelled or (len(row) == 1 and not is_anothers) else []

    def _is_words(self, row: _Row) -> bool:
        return all(kind_of(text) not in _FIGURES or self._is_known(text) for text in row.values())

    def _is_known(self, text: str) -> bool:
        return self._score([text]) > self._unknown

    def _has_figures(self, first: int, at: int) -> bool:
        below = self._below(first, at)
        return 2 * sum(kind_of(text) in _FIGURES for text in below) >= len(below) > 0

    def _below(self, first: int, at: int) -> list[str]:
        texts = (row[at] for row in self._rows[first : first + _SAMPLE_ROWS] if at in row)
        return [text for text in texts if not _BLANK.fullmatch(text)]


def _over(levels: Sequence[_Row], at: int) -> Iterator[str]:
    """The texts over a column, from the top. A group reaches to the right as far as there are names beneath it."""
    for level, lower in zip(levels, [*levels[1:], {}], strict=True):
        head = at
        while head not in level and head in lower:
            head -= 1
        if head in level:
            yield level[head]


def _is_unit(text: str) -> bool:
    """A currency or a dash could be what is left of a row of data."""
    is_scale = any(not units.is_currency(unit) for unit in _of_money(text))
    return is_scale or bool(_MEASURE.fullmatch(_bare(text)) and _bare(text).strip("-—/"))


def _is_note(text: str) -> bool:
    """It is labelled "Unit:", or states a scale in more than a letter or two that could be a code."""
    is_scale = any(unit.power for unit in _of_money(text)) and not re.fullmatch("[A-Za-z]{,3}|.", text)
    return is_scale or bool(_of_money(text) and re.search(units.WORDS.label, _plain(text).lower()))


def _may_be_unit(text: str) -> bool:
    return bool(_of_money(text) or _MEASURE.fullmatch(_bare(text)))


def _of_money(text: str) -> tuple[units.MoneyUnit, ...]:
    return () if kind_of(_bare(text)) in _FIGURES else units.alone(f"({_bare(text)})")


def _bare(text: str) -> str:
    return _plain(text).strip("()[] ")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:100])
