"""Tells a row of data from a title or a note, by how like it is to the rows below the header."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto

from bythebook.intake.words import FileWords

SAMPLE_ROWS = 50
_ALIKE = 0.75
_FIGURES = 3
"""This many bare values make a row more than a title, which may give a date and a branch."""


class ValueKind(Enum):
    DATE = auto()
    NUMBER = auto()
    KEY = auto()
    WORD = auto()
    PROSE = auto()


_VALUES = (ValueKind.DATE, ValueKind.NUMBER, ValueKind.KEY)
_WORDS = FileWords.known()
_DATE = f"[0-9]{{4}}{_WORDS.after_year}[0-9]{{1,2}}{_WORDS.after_month}[0-9]{{1,2}}{_WORDS.after_day}?"
_SPELLINGS = {
    ValueKind.DATE: re.compile(f"{_DATE}(?:[ T][0-9:.+Z-]+)?"),
    ValueKind.NUMBER: re.compile(r"[-+(]?[0-9.][0-9,. ]*[%)]?"),
    ValueKind.KEY: re.compile(r"(?=.*[0-9])[!-~]+"),
    ValueKind.WORD: re.compile(r"[!-~]+"),
}


def kind_of(text: str) -> ValueKind:
    plain = unicodedata.normalize("NFKC", text[:100]).strip(" \t'\"`")
    return next((kind for kind, spelling in _SPELLINGS.items() if spelling.fullmatch(plain)), ValueKind.PROSE)


def has_figures(row: Sequence[str]) -> bool:
    """A row that only numbers the columns has none."""
    values = [text for text in map(str.strip, row) if text and kind_of(text) in _VALUES]
    return len(values) >= _FIGURES and values != [str(number) for number in range(1, len(values) + 1)]


class RowShape:
    """The kinds of value that each column holds, in the first rows of a table."""

    def __init__(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        filled = [kinds for row in rows if (kinds := _kinds(row))]
        self._kinds = {index: {row[index] for row in filled if index in row} for index in range(len(header))}
        self._has_rows = bool(filled)
        self._has_values = any(kind in _VALUES for row in filled for kind in row.values())
        self._least = max(2, (max(map(len, filled), default=len(_kinds(header))) + 1) // 2)

    def fits(self, row: Sequence[str]) -> bool:
        kinds = _kinds(row)
        if not self._has_rows:
            return len(kinds) >= self._least and any(kind in _VALUES for kind in kinds.values())
        known = {index: kind for index, kind in kinds.items() if self._kinds.get(index, True)}
        alike = [kind for index, kind in known.items() if kind in self._kinds.get(index, ())]
        if self._has_values and not any(kind in _VALUES for kind in alike):
            return False
        return len(alike) >= max(self._least, _ALIKE * len(known))


def _kinds(row: Sequence[str]) -> dict[int, ValueKind]:
    return {index: kind_of(text) for index, text in enumerate(row) if text.strip()}
