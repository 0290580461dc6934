"""Tells a line of totals from a record, and reads what it states."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bythebook.intake.damage import MERGED, Damaged
from bythebook.intake.naming import TableNames
from bythebook.intake.totals.statements import (
    LONGEST_LINE,
    FigureReader,
    StatedFigure,
    TotalLabel,
    TotalLevel,
    counts_in,
    is_only_a_note,
    label_in,
)
from bythebook.intake.values import label, unshared
from bythebook.rulebook.sources import ROWS
from bythebook.rulebook.tables import DECIMALS, ColumnType

_FILLER = re.compile(r"[-—–－_/\\*×xX.…\s]*|\\N|(?i:n/?a|null|nan|none)")
_BARE = re.compile(r"[-+]?[0-9][0-9,]*(?:\.[0-9]+)?%?")
_SO_MANY = re.compile(rf"{_BARE.pattern}(?: [a-z]+)?")
_NAMING = (ColumnType.ID, ColumnType.TEXT)
_WHOLE = re.compile("[0-9]+")


class FoundTotal(NamedTuple):
    level: TotalLevel
    figures: tuple[StatedFigure, ...]
    where: dict[str, str]
    is_labelled: bool = True
    is_record: bool = False
    """It has a total's label, but all that a record has too, so it stays a row."""
    remark: str = ""
    row: int = 0
    position: int = 0
    """So many rows of the table stand before it."""


def shown(cell: object) -> str:
    """A cell's text. It has none if it only fills a gap with a dash, or lies under a cell that is merged across."""
    cell = unshared(cell)
    if isinstance(cell, Damaged):
        return "" if cell.damage is MERGED else cell.shown
    return "" if _FILLER.fullmatch(text := label(cell)) else text


class LineReader:
    def __init__(self, header: Sequence[str], positions: Mapping[str, int], naming: TableNames) -> None:
        table = naming.table
        self._header, self._table, self._parsers = header, table, naming.parsers
        self._nulls = {index: naming.meant.nulls[name] for name, index in positions.items()}
        self._names = {index: name for name, index in positions.items()}
        self._figures = FigureReader(naming, positions)
        self._key = [positions[name] for name in table.key if name in positions]
        self.required = {
            at: name for at, name in self._names.items() if at in self._key or table.columns[name].is_required
        }
        self._traits = [
            index
            for name, index in positions.items()
            if not (column := table.columns[name]).optional
            and column.type not in (*DECIMALS, ColumnType.DATE)
            and name not in (*table.key, table.branch)
        ]
        """A record fills these columns, and a total has nothing to put in them."""

    def in_row(self, cells: Sequence[object]) -> FoundTotal | None:
        """Reads a row that has the header's width."""
        texts = self._texts(cells)
        if not (labels := self._labels(texts)):
            return None
        at = min(labels, key=lambda at: (labels[at].is_of_group, labels[at].level is TotalLevel.TRAILER, at))
        found, others = labels[at], {index: text for index, text in texts.items() if text != texts[at]}
        if self._is_record_despite(at, texts[at], found, others):
            return self._doubted(cells, others) if found.is_plain_total else None
        if found.level is TotalLevel.TRAILER:
            total = self.in_trailer(list(texts.values()))
        else:
            figures, where = self._read(cells, others, found.level, is_packed=_is_packed(texts, at))
            total = FoundTotal(found.level, (*self._figures.in_text(found.rest), *figures), where, remark=found.rest)
        # With no figure, nothing would show that a record had been taken for a total.
        is_in_doubt = found.is_of_group or self._could_be_record(at, texts[at], others)
        return total if total and (total.figures or not is_in_doubt) else None

    def in_trailer(self, fields: Sequence[str]) -> FoundTotal | None:
        """Reads a line whose fields do not stand under the header's."""
        texts = [text for text in map(shown, fields) if text and not is_only_a_note(text)]
        if not texts or sum(map(len, texts)) > LONGEST_LINE:
            return None
        # A lone T is the type of a trailer record.
        found = TotalLabel(TotalLevel.TRAILER) if texts[0] == "T" and texts[1:] else label_in(texts[0])
        if not found or (_WHOLE.fullmatch(found.rest) and texts[0].isascii() and not found.rest.startswith("0")):
            return None
        figures = tuple(self._figures.in_text(" | ".join([found.rest, *texts[1:]])))
        if not figures and (found.is_of_group or texts[0] == "T"):
            return None
        return FoundTotal(found.level, figures, {}, remark=found.rest)

    def lacks_key(self, cells: Sequence[object]) -> bool:
        return all(shown(cells[at]) in ("", *self._nulls[at]) for at in self._key if at < len(cells))

    def unlabelled(self, cells: Sequence[object]) -> FoundTotal | None:
        """Reads a last row that lacks its key, and so could never be a record, if it has amounts and nothing else."""
        texts = self._texts(cells)
        read = [self._table.columns[self._names[at]].type for at in texts if at in self._names]
        if ColumnType.MONEY not in read or not DECIMALS.keys() >= set(read):
            return None
        figures, _ = self._read(cells, texts, TotalLevel.GRAND)
        return FoundTotal(TotalLevel.GRAND, figures, {}, is_labelled=False)

    def is_record(self, cells: Sequence[object]) -> bool:
        return self._has_traits(self._texts(cells))

    def _labels(self, texts: Mapping[int, str]) -> dict[int, TotalLabel]:
        """A word such as END or `rows` is a trailer's only at the start of the line."""
        labels = {at: found for at, text in texts.items() if not self._is_code(at, text) and (found := label_in(text))}
        return {at: found for at, found in labels.items() if found.level is not TotalLevel.TRAILER or at == min(texts)}

    def _is_record_despite(self, at: int, text: str, found: TotalLabel, others: Mapping[int, str]) -> bool:
        """A name may be any word, and an id any in Latin letters. What else the row holds then decides."""
        kind = self._type(at) if at in self._names else None
        if found.level is TotalLevel.TRAILER and _WHOLE.fullmatch(found.rest):
            return bool(others) and at in self._key  # an id such as END001
        if kind not in (None, ColumnType.TEXT) and not text.isascii() and not found.is_of_group:
            return False
        if self._has_traits(others):
            return True
        # No record has a word for its date or its amount, or is of the type TRL.
        if kind not in _NAMING if kind else at == 0 and found.level is TotalLevel.TRAILER:
            return False
        # A name may be a part of the key, in a table that has nothing to sum.
        is_named_so = kind is ColumnType.TEXT and not self._figures.summable
        key = [index for index in self._key if index != at or not is_named_so]
        return bool(key) and all(index in others for index in key)

    def _could_be_record(self, at: int, text: str, others: Mapping[int, str]) -> bool:
        """Whether the row fills a column besides its label and a date, or is an id in a table that needs no more."""
        is_filled = any(self._type(index) is not ColumnType.DATE for index in others if index in self._names)
        return is_filled or (text.isascii() and self.required.keys() == {at})

    def _has_traits(self, texts: Mapping[int, str]) -> bool:
        filled = sum(self._value(at, texts[at]) is not None for at in self._traits if at in texts)
        return filled * 2 > len(self._traits)

    def _doubted(self, cells: Sequence[object], texts: Mapping[int, str]) -> FoundTotal | None:
        """A record that is named like a total, whose amounts must not turn out to be those of all the others."""
        money = {at: name for at in texts if (name := self._names.get(at)) and self._type(at) is ColumnType.MONEY}
        figures = tuple(self._figures.of(name, cells[at]) for at, name in money.items())
        return FoundTotal(TotalLevel.TOTAL, figures, {}, is_record=True) if figures else None

    def _read(
        self, cells: Sequence[object], texts: Mapping[int, str], level: TotalLevel, *, is_packed: bool = False
    ) -> tuple[tuple[StatedFigure, ...], dict[str, str]]:
        figures, where = list[StatedFigure](), {}
        for at, text in texts.items():
            if not is_packed and (value := self._group_in(at, text, level)) is not None:
                where[self._names[at]] = str(value)
            else:
                figures += self._figures_in(at, cells[at], text, is_packed=is_packed)
        return tuple(figures), where

    def _group_in(self, at: int, text: str, level: TotalLevel) -> object:
        """The value of a cell that says whose total it is, such as a currency or a branch."""
        if at not in self._names or self._type(at) in DECIMALS:
            return None
        if self._type(at) in _NAMING:
            is_branch = self._names[at] == self._table.branch or text.startswith("0")
            is_id = is_branch or (level is TotalLevel.SUBTOTAL and at not in self._key)
            if counts_in(text) or (_SO_MANY.fullmatch(text) and not is_id):
                return None
        return self._value(at, text)

    def _figures_in(self, at: int, cell: object, text: str, *, is_packed: bool) -> Iterator[StatedFigure]:
        name, figures = self._names.get(at), self._figures
        is_bare = bool(_BARE.fullmatch(text)) and not isinstance(cell, Damaged)
        if is_packed and is_bare:
            yield figures.unnamed(cell, name if name in figures.summable else None)
        elif name in figures.summable:
            counts = [figure for figure in figures.in_text(text) if figure.measure == ROWS]
            yield from counts or [figures.of(name, cell)]
        elif name:
            yield from figures.in_text(text)
        else:
            header = self._header[at].strip() if at < len(self._header) else ""
            for figure in figures.in_text(text):
                counted = {ROWS: figure.readings[ROWS]} if ROWS in figure.readings else {}
                unread = StatedFigure(said=figure.said, readings=counted, unread=header or str(at + 1))
                yield figure if figure.measure else unread

    def _texts(self, cells: Sequence[object]) -> dict[int, str]:
        """The cells that hold something, by position."""
        return {
            at: text for at, cell in enumerate(cells) if (text := shown(cell)) and text not in self._nulls.get(at, ())
        }

    def _type(self, at: int) -> ColumnType:
        return self._table.columns[self._names[at]].type

    def _is_code(self, at: int, text: str) -> bool:
        is_coded = at in self._names and self._type(at) in (ColumnType.CODE, ColumnType.LIST)
        return is_coded and self._value(at, text) is not None

    def _value(self, at: int, text: str) -> object:
        """What a record would have there, or None if the text is damaged or is no code of the column's."""
        parser = self._parsers[self._names[at]]
        with suppress(Damaged):
            value, codes = parser(text), parser.column.codes
            return value if not codes or set(str(value).split("|")) <= set(codes) else None
        return None


def _is_packed(texts: Mapping[int, str], at: int) -> bool:
    """A program's trailer, such as TOTAL|5000|123.45, has its figures in a row and not under their columns."""
    is_in_a_row = at == 0 and len(texts) > 1 and list(texts) == list(range(len(texts)))
    return is_in_a_row and texts[0].isascii() and bool(_WHOLE.fullmatch(texts[1]))
