"""Refuses a file that says, anywhere around its table, that its numbers are in another unit than they are taken in."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import pyarrow as pa

from bythebook.core import Text, listed, tr
from bythebook.intake import units
from bythebook.intake.declared import Declared
from bythebook.intake.files.grid import BadFile, Grid, RowBatch, Values, as_list
from bythebook.intake.files.row_shapes import SAMPLE_ROWS, ValueKind, kind_of
from bythebook.intake.units import MoneyUnit
from bythebook.intake.values import label, name_key
from bythebook.rulebook.documents import in_one_line
from bythebook.rulebook.sources import SOURCES
from bythebook.rulebook.tables import ColumnType

_UNIT_COLUMN = re.compile(units.WORDS.unit_header)
_BARE_NUMBER = re.compile(r"[-+0.,]*[1-9][0-9.,]*")
_EXPORT_IN_FULL = tr("Export it again with the amounts in full.")


class WrongUnit(BadFile):
    def __init__(self, what: Text, next_step: Text, to_declare: Mapping[str, str] | None = None) -> None:
        super().__init__(what, "wrong-unit", next_step)
        self.to_declare = dict(to_declare or {})
        """These units, by column, would agree with what the file says there."""


class UnitCheck:
    """Holds what a file states against the unit in which each column is taken.

    That is the unit which its source declares, or else the one that our name for it ends in, as `balance_k` does, or
    else the base unit.
    """

    def __init__(self, header: Sequence[str], names: Mapping[int, str], meant: Declared | None = None) -> None:
        """`names` are ours for the columns that are read, by position. Where no table is `meant`, all are money."""
        self._header, self._meant = header, meant
        self._declared = meant.units if meant else {}
        kinds = {at: meant.table.columns[name].type if meant else ColumnType.MONEY for at, name in names.items()}
        self._amounts = {at: name for at, name in names.items() if kinds[at] is ColumnType.MONEY}
        self._rates = {at: name for at, name in names.items() if kinds[at] is ColumnType.RATE}
        self._counts = {at: n for at, n in names.items() if kinds[at] is ColumnType.INTEGER and n in self._declared}

    def checked(self, grid: Grid, batches: Iterable[RowBatch], known: Collection[int], name: str) -> Iterator[RowBatch]:
        """The batches, unless something states another unit. `known` are all the columns that are read."""
        for index, own in (self._amounts | self._counts).items():
            self.require_header(self._header[index], own)
        for where, found in _of_the_whole(grid, known, name) if self._amounts else ():
            self._require_of_all(found, where)
        self._require_rate_headers(grid)
        aside = {*known, *_units_of_others(self._header, known)}
        for number, batch in enumerate(batches):
            self._require_formats(batch)
            self._require_signs(batch)
            for index, column in enumerate((*batch.columns, *batch.margin)):
                if index not in aside:
                    self._require_column(index, column, is_first=number == 0)
            yield batch

    def require_header(self, header: str, name: str) -> None:
        """`name` is ours for that column."""
        self._require(units.of_column(header), [name], _the_header(header))

    def require_note(self, texts: Iterable[str], row: int) -> None:
        """Looks at a row that is not read, such as a note at the foot."""
        self._require_of_all(units.announced(" ".join(texts)), tr("row {row}", row=row))

    def _require_column(self, index: int, column: Values, *, is_first: bool) -> None:
        """A column that is not read may give each row's unit: that of the money, or else of the table's one rate."""
        header, where = self._header[index] if index < len(self._header) else "", tr("column {index}", index=index + 1)
        if self._amounts:
            for unit in _in_column(header, column, is_first=is_first):
                self._require_of_all([unit], where)
        elif len(self._rates) == 1 and is_unit_column(header):
            [name], quoted = self._rates.values(), _quoted_in(column)
            if len(quoted) > 1:
                about = {"where": where, "name": name, "units": listed(quoted)}
                what = tr("{where} quotes {name} in several units ({units}), and a column can have only one", **about)
                raise WrongUnit(what, tr("Export every row in one unit, or convert the rows in a stage model."))
            for unit in quoted:
                self._require_rate(unit, where, name)

    def _require_of_all(self, found: Iterable[MoneyUnit], where: Text) -> None:
        """What is said of the whole file gives way where a column's header and its declaration agree."""
        bound = [name for at, name in self._amounts.items() if not self._is_settled(name, self._header[at])]
        self._require(found, bound, where)

    def _is_settled(self, name: str, header: str) -> bool:
        return name in self._declared and self._declared[name] in _statements(units.of_column(header))

    def _require(self, found: Iterable[MoneyUnit], names: Collection[str], where: Text) -> None:
        """The base unit is no conflict with a name such as `balance_k`, since a title may speak of other columns."""
        stated = _statements(found)
        for name in names:
            if stated and name in self._declared and self._declared[name] not in stated:
                raise self._contradiction(where, stated[0], name)
        for unit in (unit for unit in stated if unit.power):
            if others := [name for name in names if name not in self._declared and _in_name(name) != unit.power]:
                raise self._undeclared(_must_be_base(where, unit.said), unit, others)

    def _require_formats(self, batch: RowBatch) -> None:
        for index, name in self._amounts.items():
            for unit in filter(None, map(units.of_format, sorted(batch.formats.get(index, ())))):
                self._require([unit], [name], _the_format(self._header[index]))
        for index, name in self._rates.items():
            # A cell that shows 4.35% holds 0.0435, which must not be divided again.
            if name in self._declared and self._declared[name].power and _shows_percent(batch, index):
                about = {"where": _the_format(self._header[index]), "unit": self._declared[name], "name": name}
                what = tr("{where} shows a fraction as a percentage, but {name} is declared in “{unit}”", **about)
                raise WrongUnit(what, self._mend_one(name))

    def _require_rate_headers(self, grid: Grid) -> None:
        """A title that says “per 100” can only speak of a table's one rate."""
        title = units.per_so_many(" ".join(text for row in grid.above for text in row))
        for index, name in self._rates.items():
            own = units.of_rate(self._header[index])
            if own and (name in self._declared or not units.is_percent(own)):
                self._require_rate(own, _the_header(self._header[index]), name)
            elif title and not own and len(self._rates) == 1:
                self._require_rate(title, tr("its title"), name)

    def _require_rate(self, unit: MoneyUnit, where: Text, name: str) -> None:
        if unit == self._declared.get(name, units.of_rate(name) or units.WHOLE):
            return
        if name in self._declared:
            raise self._contradiction(where, unit, name)
        what = tr("{where} says “{unit}”, and no unit is declared for {name}", where=where, unit=unit, name=name)
        raise self._undeclared(what, unit, [name])

    def _require_signs(self, batch: RowBatch) -> None:
        """Under a header that says percent, a rate whose unit is not declared must be written with its sign."""
        for index, name in self._rates.items():
            unit = units.of_rate(self._header[index])
            if not unit or not units.is_percent(unit) or name in self._declared or units.of_rate(name):
                continue
            if not _shows_percent(batch, index) and any(map(_BARE_NUMBER.fullmatch, _distinct(batch.columns[index]))):
                self._require_rate(unit, _the_header(self._header[index]), name)

    def _undeclared(self, what: Text, unit: MoneyUnit, names: Sequence[str]) -> WrongUnit:
        if self._meant is None or any(map(_in_name, names)):
            return WrongUnit(what, _EXPORT_IN_FULL)
        headers = {name: self._header[at] for at, name in self._amounts.items()}
        own = {name: _statements(units.of_column(headers.get(name, ""))) for name in names}
        words = {name: units.words_for(next(iter(own[name]), unit), is_rate=name not in headers) for name in names}
        declaration = f"{self._meant.table.table}: {in_one_line({'units': words})}"
        advice = tr(
            "If that is so, declare it in {file}, as `{declaration}`. Otherwise export the numbers in full.",
            file=SOURCES,
            declaration=declaration,
        )
        return WrongUnit(what, advice, words)

    def _contradiction(self, where: Text, unit: MoneyUnit, name: str) -> WrongUnit:
        about = {"where": where, "unit": unit, "name": name, "declared": self._declared[name]}
        return WrongUnit(
            tr("{where} says “{unit}”, but {name} is declared in “{declared}”", **about), self._mend_one(name)
        )

    def _mend_one(self, name: str) -> Text:
        return tr(
            "Find out which is true. Then have the file exported again, or change the unit of {name} in {file}.",
            name=name,
            file=SOURCES,
        )


def in_base_unit(
    grid: Grid, batches: Iterable[RowBatch], amounts: Mapping[int, str], known: Collection[int], name: str = ""
) -> Iterator[RowBatch]:
    """The batches of a list that no source declares. `amounts` are its columns of money, and `name` is the file's."""
    return UnitCheck(grid.headings, amounts).checked(grid, batches, known, name)


def wrong_unit(where: Text, unit: str) -> BadFile:
    return WrongUnit(_must_be_base(where, unit), _EXPORT_IN_FULL)


def _must_be_base(where: Text, unit: str) -> Text:
    return tr("{where} says “{unit}”, and money must be in the base unit", where=where, unit=unit)


def _the_header(header: str) -> Text:
    return tr("the header {header}", header=header.strip())


def _the_format(header: str) -> Text:
    return tr("the number format of {header}", header=header.strip())


def _statements(found: Iterable[MoneyUnit]) -> list[MoneyUnit]:
    return [unit for unit in found if unit.power or not units.is_currency(unit)]


def _in_name(name: str) -> int:
    return next((unit.power for unit in units.of_column(name)), 0)


def _shows_percent(batch: RowBatch, index: int) -> bool:
    """A sign in quotes or after a backslash is only printed, and multiplies nothing."""
    return any("%" in re.sub(r'"[^"]*"|[\\!_].', "", code) for code in batch.formats.get(index, ()))


def is_unit_column(header: str) -> bool:
    return bool(_UNIT_COLUMN.search(name_key(header)))


def _of_the_whole(grid: Grid, known: Collection[int], name: str) -> Iterator[tuple[Text, Iterable[MoneyUnit]]]:
    yield tr("its name"), units.of_column(name)
    yield tr("the name of its sheet {sheet}", sheet=grid.sheet), units.of_column(grid.sheet)
    title = [unit for row in grid.above for unit in _in_row(row)]
    yield tr("its title"), title
    beside = [text for index, text in enumerate(grid.header) if index not in known]
    yield tr("a cell beside its header"), [unit for text in beside for unit in units.announced(text)]
    for sheet, rows in grid.others.items():
        # A cover speaks for the workbook. A sheet of figures speaks for itself.
        if not title and not any(kind_of(text) is ValueKind.NUMBER for row in rows for text in row):
            found = [unit for row in rows for unit in units.announced(" ".join(row))]
            yield tr("its sheet {sheet}", sheet=sheet), found


def _units_of_others(header: Sequence[str], known: Collection[int]) -> Iterator[int]:
    """Finds the columns, such as `capital_unit`, that give the unit of another column that is not read."""
    unread = {index: name_key(text) for index, text in enumerate(header) if index not in known}
    for index, name in unread.items():
        if (stem := _UNIT_COLUMN.sub("", name)) and stem != name and stem in unread.values():
            yield index


def _in_row(row: Sequence[str]) -> list[MoneyUnit]:
    """The label and its unit may stand in two cells."""
    texts = [text for text in row if text.strip()]
    return [unit for text in (*texts, " ".join(texts)) for unit in units.stated(text)]


def _in_column(header: str, column: Values, *, is_first: bool) -> Iterator[MoneyUnit]:
    if is_unit_column(header):
        # "Unit" alone may head a branch's number, such as 1000.
        is_factor = re.search(units.WORDS.factor_header, name_key(header))
        for text in _distinct(column):
            yield from units.announced(f"(×{text})" if is_factor and text.isdigit() else f"({text})")
    elif is_first and (isinstance(column, list) or pa.types.is_string(column.type)):
        # A lone character that means a scale may be a surname too.
        texts = (text for value in as_list(column[:SAMPLE_ROWS]) if len(text := label(value)) > 1)
        # The base unit's name may be that of a currency.
        yield from (unit for text in texts for unit in units.alone(text) if unit.power)


def _quoted_in(column: Values) -> list[MoneyUnit]:
    """Each unit in a column of a rate's units, where a bare 100 means per 100."""
    texts = (re.sub(r"\.0*$", "", text) for text in _distinct(column))
    return list(dict.fromkeys(filter(None, (units.of_rate(f"per {text}") for text in texts))))


def _distinct(column: Values) -> list[str]:
    return sorted(set(map(label, as_list(column if isinstance(column, list) else column.unique()))))
