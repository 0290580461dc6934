"""Counts from one row's or column's id to another, as `…` and `SUM` do."""

import re
from dataclasses import replace
from string import ascii_uppercase

from bythebook.core.cell import OPAQUE_COLUMN, OPAQUE_ROW
from bythebook.notation.syntax import Ref

MAX_REFERENCES = 5_000

_LETTERS = [first + second for first in ("", *ascii_uppercase) for second in ascii_uppercase]
_NUMBERED = re.compile(r"(.*?)(0|[1-9][0-9]{0,3})")
_LETTERED = re.compile(r"([A-Z]{1,2})([0-9]*)")


def is_opaque(*ids: str | None) -> bool:
    return any(re.fullmatch(f"{OPAQUE_ROW}|{OPAQUE_COLUMN}", id_ or "") for id_ in ids)


def ids_between(first: str, last: str) -> list[str] | None:
    """The ids strictly between two, or None where they are not in one ascending series."""
    start, end = _NUMBERED.fullmatch(first), _NUMBERED.fullmatch(last)
    if start and end and start[1] == end[1] and int(start[2]) < int(end[2]):
        return [f"{start[1]}{number}" for number in range(int(start[2]) + 1, int(end[2]))]
    start, end = _LETTERED.fullmatch(first), _LETTERED.fullmatch(last)
    if start and end and start[2] == end[2] and _LETTERS.index(start[1]) < _LETTERS.index(end[1]):
        return [letters + start[2] for letters in _LETTERS[_LETTERS.index(start[1]) + 1 : _LETTERS.index(end[1])]]
    return None


def refs_between(first: Ref, last: Ref) -> list[Ref] | None:
    """The references strictly between two that differ only in their row, or only in their column."""
    if first.row and last.row and replace(first, row=last.row) == last:
        rows = ids_between(first.row, last.row)
        return None if rows is None else [replace(first, row=row) for row in rows]
    if first.column and last.column and not first.bare and replace(first, column=last.column) == last:
        columns = ids_between(first.column, last.column)
        return None if columns is None else [replace(first, column=column) for column in columns]
    return None
