"""What a name outside square brackets stands for: a column, an item's code, or a cell as a spreadsheet names it.

A1 is a column in some forms, and row 1 of column A in the checks of others. Only the rest of its line can tell which.
"""

import re
from collections.abc import Sequence

from bythebook.core import COLUMN, ROW, Text, TranslatedError, tr
from bythebook.core.cell import opaque_in_lower_case
from bythebook.notation.syntax import Ref

_CELL = re.compile(r"([A-Z]{1,2})([1-9][0-9]{0,3})")
_LETTERS = re.compile(r"[A-Z]{1,2}")


class UnclearName(TranslatedError):
    """The line does not settle what a name stands for."""


class BareNames:
    def __init__(self, names: Sequence[str], range_ends: Sequence[str], bracketed: Sequence[Ref]) -> None:
        self._stand_alone = not bracketed and not range_ends
        self._are_item_codes = not all(name.isupper() and re.fullmatch(COLUMN, name) for name in names)
        self._has_a_cell = any(ref.row and ref.column for ref in bracketed)
        self._among_cells = self._has_a_cell and all(ref.row and ref.column for ref in bracketed)
        ranged = [cell.column for end in range_ends if (cell := _as_cell(end))]
        self._columns = {*ranged, *(ref.column for ref in bracketed)}
        fits_no_column = any(_CELL.fullmatch(name) and not re.fullmatch(COLUMN, name) for name in names)
        self._are_cells = self._among_cells and bool(ranged or fits_no_column)
        self._are_columns = any(map(_LETTERS.fullmatch, range_ends)) and all(ref.column for ref in bracketed)

    def name(self, name: str) -> Ref:
        if self._stand_alone:
            return Ref(column=name, bare=self._are_item_codes)
        if self._are_columns and _LETTERS.fullmatch(name):
            return Ref(column=name)
        if not (self._are_cells and (cell := _as_cell(name))):
            raise UnclearName(tr("“{name}” stands bare among bracketed references, so it is unclear", name=name))
        if cell.column not in self._columns:
            raise UnclearName(_strays(name, cell))
        return cell

    def in_example(self, name: str) -> Ref:
        """An example is held against its rule, which shows whether its names were rightly read."""
        return (self._has_a_cell and _as_cell(name)) or self.name(name)

    def doubt_of_series(self, first: Ref, last: Ref) -> Text | None:
        """A1+…+A9 is as likely to run down a column as along nine of them."""
        cell = _as_cell(first.column or "")
        if self._stand_alone and cell and _LETTERS.findall(last.column or "") == [cell.column]:
            return column_or_cell(cell)
        return None

    def range_end(self, end: str) -> Ref:
        if cell := _as_cell(end):
            if self._among_cells:
                return cell
            raise UnclearName(column_or_cell(cell))
        id_ = opaque_in_lower_case(end).rstrip(".")
        if re.fullmatch(ROW, id_):
            return Ref(row=id_)
        if re.fullmatch(COLUMN, id_):
            return Ref(column=id_)
        raise UnclearName(tr("“{text}” is not a row, a column or a cell", text=end))


def column_or_cell(cell: Ref) -> Text:
    name, address = f"{cell.column}{cell.row}", Ref(cell.row, cell.column)
    return tr("{name} may be a column or a cell; write [{name}] or {cell}", name=name, cell=address)


def _as_cell(name: str) -> Ref | None:
    match = _CELL.fullmatch(name)
    return match and Ref(match[2], match[1], is_lettered=True)


def _strays(name: str, cell: Ref) -> Text:
    return tr(
        "“{name}” is not in the column of the line's other cells; if it is meant, write {cell}", name=name, cell=cell
    )
