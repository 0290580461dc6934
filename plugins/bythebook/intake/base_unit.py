"""Refuses a file that says, anywhere around its table, that its amounts are in another unit than ours."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import pyarrow as pa

from bythebook.core import Text, tr
from bythebook.intake import units
from bythebook.intake.files.grid import BadFile, Grid, RowBatch, Values, as_list
from bythebook.intake.files.row_shapes import SAMPLE_ROWS, ValueKind, kind_of
from bythebook.intake.units import MoneyUnit
from bythebook.intake.values import label, name_key

_UNIT_COLUMN = re.compile(units.WORDS.unit_header)


def in_base_unit(
    grid: Grid, batches: Iterable[RowBatch], amounts: Mapping[int, str], known: Collection[int], name: str = ""
) -> Iterator[RowBatch]:
    """The batches, unless something says that the amounts are in another unit than they are taken in.

    `amounts` are our names for the columns of money, by position. A name such as `balance_k` declares its unit.
    `known` are all the columns that are read, and `name` is the file's.
    """
    if not amounts:
        yield from batches
        return
    taken = {index: _declared(own) for index, own in amounts.items()}
    for where, found in _of_the_whole(grid, known, name):
        _require(found, taken.values(), where)
    for index, own in amounts.items():
        require_plain_header(grid.header[index], own)
    is_first, aside = True, {*known, *_units_of_others(grid.header, known)}
    for batch in batches:
        for index, power in taken.items():
            header = grid.header[index].strip()
            found = filter(None, map(units.of_format, sorted(batch.formats.get(index, ()))))
            _require(found, [power], tr("the number format of {header}", header=header))
        for index, column in enumerate((*batch.columns, *batch.margin)):
            if index not in aside:
                header = grid.header[index] if index < len(grid.header) else ""
                where = tr("column {index}", index=index + 1)
                _require(_in_column(header, column, is_first=is_first), taken.values(), where)
        is_first = False
        yield batch


def require_plain_header(header: str, name: str) -> None:
    """`name` is ours for that column of money."""
    _require(units.of_column(header), [_declared(name)], tr("the header {header}", header=header.strip()))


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
        distinct = column if isinstance(column, list) else column.unique()
        for text in sorted(set(map(label, as_list(distinct)))):
            yield from units.announced(f"(×{text})" if is_factor and text.isdigit() else f"({text})")
    elif is_first and (isinstance(column, list) or pa.types.is_string(column.type)):
        # A lone character that means a scale may be a surname too.
        texts = (text for value in as_list(column[:SAMPLE_ROWS]) if len(text := label(value)) > 1)
        yield from (unit for text in texts for unit in units.alone(text))


def require_no_unit(texts: Iterable[str], row: int, names: Iterable[str]) -> None:
    """Looks at a row that is not read, such as a note at the foot."""
    _require(units.announced(" ".join(texts)), list(map(_declared, names)), tr("row {row}", row=row))


def _declared(name: str) -> int:
    return next((unit.power for unit in units.of_column(name)), 0)


def _require(found: Iterable[MoneyUnit], powers: Collection[int], where: Text) -> None:
    """A statement of the base unit beside a column that declares another is no conflict."""
    for unit in found:
        if unit.power and any(power != unit.power for power in powers):
            raise wrong_unit(where, unit.said)


def wrong_unit(where: Text, unit: str) -> BadFile:
    what = tr("{where} says “{unit}”, and money must be in the base unit", where=where, unit=unit)
    return BadFile(what, "wrong-unit", tr("Export it again with the amounts in full."))
