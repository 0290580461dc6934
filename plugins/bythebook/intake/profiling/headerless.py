"""Guesses columns from their values, where a file has no header."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from bythebook.intake.damage import AMBIGUOUS_NUMBER, TOO_FINE, Damaged
from bythebook.intake.files.row_shapes import ValueKind, kind_of
from bythebook.intake.naming import TableNames
from bythebook.intake.profiling.likeness import share_of_codes
from bythebook.intake.profiling.sample import FileSample
from bythebook.rulebook.sources import SKIPPED
from bythebook.rulebook.tables import ColumnType

_MOST = 0.8
_VALUES = 100
_TRIED = 20
_FEW_CODES = 30
_NEEDED = 10
"""Any place for a column that the table must have is worth more than the best for one that may be absent."""
_NUDGE = 0.4
"""All that the order of the contract can add is less than one step of evidence."""


class Evidence(IntEnum):
    """How strongly some values speak for being a column's."""

    NONE = 0
    NOT_AGAINST = 1
    POSSIBLE = 2
    LIKELY = 4
    TELLING = 6


@dataclass(frozen=True)
class Placed:
    position: int
    evidence: Evidence
    rivals: tuple[str, ...]
    """Only the order of the contract has decided against these columns. `_` stands for any that is not read."""


def guess_columns(sample: FileSample, naming: TableNames) -> dict[str, Placed]:
    """The placing with the most evidence in all. Columns that look alike are taken in the order of the contract."""
    from scipy.optimize import linear_sum_assignment

    table, width = naming.table, len(sample.columns)
    names = [name for name in table.columns if name not in map(naming.column, sample.from_folders)]
    evidence = {name: [_evidence(values, sample.rows, name, naming) for values in sample.columns] for name in names}
    if not names or not width:
        return {}

    def worth(rank: int, position: int) -> float:
        own, is_needed = evidence[names[rank]][position], not table.columns[names[rank]].may_be_absent
        if own < (Evidence.NOT_AGAINST if is_needed else Evidence.LIKELY):
            return 0
        return own + (_NEEDED if is_needed else 0) - _NUDGE * ((rank - position) / max(len(names), width)) ** 2

    worths = [[worth(rank, position) for position in range(width)] for rank in range(len(names))]
    pairs = zip(*linear_sum_assignment(worths, maximize=True), strict=True)
    places = {names[rank]: int(position) for rank, position in pairs if worths[rank][position]}

    def rivals(name: str) -> tuple[str, ...]:
        """Two columns are rivals if they could change places with no loss of evidence."""
        own, at = evidence[name], places[name]
        others = (other for other in (names if table.columns[name].may_be_absent else places) if other != name)
        fitting = (other for other in others if evidence[other][at])
        found = tuple(other for other in fitting if _after_swap(own, evidence[other], at, places.get(other)) >= 0)
        unread = (position for position in range(width) if position not in places.values())
        return (*found, SKIPPED) if any(own[position] >= own[at] for position in unread) else found

    return {name: Placed(at, evidence[name][at], rivals(name)) for name, at in places.items()}


def _after_swap(own: Sequence[int], other: Sequence[int], at: int, other_at: int | None) -> int:
    if other_at is None:
        return other[at] - own[at]
    return own[other_at] + other[at] - own[at] - other[other_at] if own[other_at] else -1


def _evidence(filled: Sequence[str], rows: int, name: str, naming: TableNames) -> Evidence:
    column, values = naming.table.columns[name], filled[:_VALUES]
    if not values:
        return Evidence.NOT_AGAINST if column.optional else Evidence.NONE
    if column.codes:
        found = _of_codes(values, name, naming)
    elif _share(values[:_TRIED], lambda text: _is_readable(text, name, naming)) < _MOST:
        return Evidence.NONE
    elif column.type is ColumnType.ID:
        found = _of_id(filled, name, naming)
    else:
        found = _of_type(values, column.type)
    is_too_blank = not column.optional and len(filled) < _MOST * rows
    return min(found, Evidence.NOT_AGAINST) if is_too_blank else found


def _of_codes(values: Sequence[str], name: str, naming: TableNames) -> Evidence:
    """A few short values may be the team's own codes, which are not mapped yet."""
    if share := share_of_codes(values, name, naming):
        return Evidence.TELLING if share >= _MOST else Evidence.LIKELY
    are_few = len(set(values)) <= _FEW_CODES and not any("." in text or _is(text, ValueKind.DATE) for text in values)
    return Evidence.NOT_AGAINST if are_few else Evidence.NONE


def _of_id(values: Sequence[str], name: str, naming: TableNames) -> Evidence:
    table, distinct = naming.table, len(set(values))
    if any(re.fullmatch(r"-?[0-9,]*\.[0-9]+", text) or _is(text, ValueKind.DATE) for text in values[:_VALUES]):
        return Evidence.NOT_AGAINST if name in table.key else Evidence.NONE
    if (table.key == (name,) and distinct < _MOST * len(values)) or (
        name == table.branch and distinct > max(_VALUES, len(values) / 2)
    ):
        return Evidence.NOT_AGAINST
    if digits := table.columns[name].digits:
        return Evidence.LIKELY if _share(values, lambda text: len(text) == digits) >= _MOST else Evidence.NONE
    is_one_width = len(set(map(len, values))) == 1 and len(values[0]) > len("100")
    if any(map(_is_padded, values)) or _share(values, lambda text: _is(text, ValueKind.KEY)) >= _MOST:
        return Evidence.LIKELY
    if _share(values, lambda text: _is(text, ValueKind.PROSE)) >= _MOST:
        return Evidence.NOT_AGAINST
    return Evidence.LIKELY if is_one_width and values[0].isdigit() else Evidence.POSSIBLE


def _of_type(values: Sequence[str], kind: ColumnType) -> Evidence:
    if kind is ColumnType.DATE:
        return Evidence.TELLING
    if kind is ColumnType.TEXT:
        are_words = _share(values, lambda text: any(map(str.isalpha, text))) >= _MOST
        return Evidence.POSSIBLE if are_words else Evidence.NOT_AGAINST
    if any(map(_is_padded, values)) and not any("." in text for text in values):
        return Evidence.NOT_AGAINST
    places = max(len(text.partition(".")[2]) for text in values)
    if kind is ColumnType.INTEGER:
        return Evidence.POSSIBLE if places else Evidence.LIKELY
    is_rate = places > len("00") or any(text.endswith("%") for text in values)
    return Evidence.LIKELY if (is_rate if kind is ColumnType.RATE else places) else Evidence.POSSIBLE


def _is_readable(text: str, name: str, naming: TableNames) -> bool:
    """Money with too many decimals may be in a unit that is not declared yet."""
    try:
        naming.parsers[name](text)
    except Damaged as error:
        return naming.table.columns[name].type is ColumnType.MONEY and error.damage in (TOO_FINE, AMBIGUOUS_NUMBER)
    return True


def _is_padded(text: str) -> bool:
    return bool(re.fullmatch("0[0-9]+", text))


@lru_cache(maxsize=50_000)
def _is(text: str, kind: ValueKind) -> bool:
    return kind_of(text) is kind


def _share(values: Sequence[str], holds: Callable[[str], bool]) -> float:
    return sum(map(holds, values[:_VALUES])) / len(values[:_VALUES])
