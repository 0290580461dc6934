"""Fills the regulator's own workbook. Only the sheet's cells are edited, so all else in the file stays as it is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from openpyxl.utils import get_column_letter, rows_from_range

from bythebook.core import COLUMN, Cell, Refused, Text, folded, half_up, listed, tr, tr_as
from bythebook.filing.reports.sheet_xml import SheetCell, with_entries
from bythebook.intake.files.workbook import styled
from bythebook.intake.returns.figures import FormSheet, figure, pages, require_unit
from bythebook.intake.values import SPREADSHEET_DIGITS
from bythebook.notation.arithmetic import Approximation, NoValue, value
from bythebook.notation.parser import parse_expression
from bythebook.notation.syntax import references
from bythebook.notation.text import Unreadable
from bythebook.rulebook.forms import CellKind, Form
from bythebook.store.durable import reading


@dataclass(frozen=True)
class FilledWorkbook:
    content: bytes
    replaced: dict[Cell, str]
    """These formulas would not have shown the filed figure, and so gave way to it."""


@dataclass(frozen=True)
class BlankWorkbook:
    """A blank workbook in which every cell of a form has been found."""

    path: Path
    form: Form
    sheet: str
    addresses: Mapping[Cell, str]

    @classmethod
    def open(cls, path: Path, name: str, form: Form) -> "BlankWorkbook":
        with reading(name):
            found = [(page, _missing(page, form)) for page in pages(path, ".xlsx")]
            fitting = [page for page, missing in found if not missing]
            fitting = [page for page in fitting if page.name == form.form] or fitting
            if len(fitting) != 1:
                nearest = min((missing for _, missing in found), key=len, default=[tr("any row and column labels")])
                lacks = tr("its nearest sheet lacks {labels}", labels=listed(nearest[:8]))
                why = tr("several sheets fit") if fitting else lacks
                raise Refused("it is not the blank form of {form}: {why}", form=form.form, why=why)
            [page] = fitting
            require_unit(form, page)
            rows, columns = page.layout.rows_of(form), page.layout.sole_columns()
            _require_empty_greys(page, form, rows, columns)
        addresses = {cell: f"{get_column_letter(columns[cell.column] + 1)}{rows[cell.row] + 1}" for cell in form.cells}
        return cls(path, form, page.name, addresses)

    def fill(self, filed: Mapping[Cell, Decimal | None], notice: str = "") -> FilledWorkbook:
        """A `notice` goes at the head of the sheet, where whoever opens the file sees it first."""
        with reading(tr("The blank form of {form}", form=self.form.form)), styled(self.path) as book:
            sheet = book[self.sheet]
        numbers = {at: self._as_stored(cell, filed[cell], sheet[at]) for cell, at in self.addresses.items()}
        entries, replaced = {}, {}
        for cell, at in self.addresses.items():
            formula = str(getattr(sheet[at].value, "text", sheet[at].value)) if sheet[at].data_type == "f" else None
            if formula and not self._shows(cell, _result(formula, numbers, sheet), numbers[at]):
                replaced[cell], formula = formula, None
            entries[at] = SheetCell(numbers[at], formula)
        if notice:
            entries |= self._noticed(sheet, notice)
        formulas = (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f")
        others = {c.coordinate: c.value for c in formulas if isinstance(c.value, str) and c.coordinate not in entries}
        return FilledWorkbook(with_entries(self.path, self.sheet, entries, others, opens_there=bool(notice)), replaced)

    def _noticed(self, sheet: Any, notice: str) -> dict[str, SheetCell]:
        """Puts the notice before the first words above the figures; or, where there are none, beside the figures."""
        top = min(sheet[at].row for at in self.addresses.values())
        words = [cell for row in sheet.iter_rows() for cell in row if cell.row < top and _is_shown_text(sheet, cell)]
        # A title that is centred over a wide form lies beyond the edge of the screen.
        at_left = [cell for cell in words if cell.alignment.horizontal in (None, "general", "left")]
        marked = tr_as("a notice in the regulator's workbook", "[{notice}] ", notice=notice)
        notice = marked.en if notice.isascii() else marked.zh
        if words:
            return {cell.coordinate: SheetCell(notice + cell.value) for cell in (words[0], *at_left[:1])}
        return {f"{get_column_letter(sheet.max_column + 1)}{top}": SheetCell(notice)}

    def _as_stored(self, cell: Cell, filed: Decimal | None, target: Any) -> Decimal | None:
        if filed is not None and len(filed.as_tuple().digits) > SPREADSHEET_DIGITS:
            raise Refused("{cell} has more digits than a spreadsheet keeps.", cell=cell)
        shown_as_percent = self.form.cells[cell].kind is CellKind.PERCENT and "%" in target.number_format
        return filed.scaleb(-2) if filed is not None and shown_as_percent else filed

    def _shows(self, cell: Cell, result: Fraction | None, number: Decimal | None) -> bool:
        if result is None or number is None:
            return False
        if self.form.cells[cell].kind is not CellKind.PERCENT:
            return result == number
        # At a tie, a spreadsheet's floats could fall either way.
        places = -int(number.as_tuple().exponent)
        return half_up(result, places) == number and abs(result - Fraction(number)) * 2 * 10**places != 1


def _is_shown_text(sheet: Any, cell: Any) -> bool:
    """A column's letter is left out, because the figures are found by it."""
    if cell.data_type != "s" or re.fullmatch(COLUMN, folded(str(cell.value)), re.IGNORECASE):
        return False
    return not (sheet.row_dimensions[cell.row].hidden or sheet.column_dimensions[cell.column_letter].hidden)


def _missing(page: FormSheet, form: Form) -> list[Text]:
    rows, columns = page.layout.rows_of(form), page.layout.sole_columns()
    lost = {cell.row for cell in form.cells} - rows.keys()
    lacking = [tr("row {id} {name}", id=row.number, name=row.zh) for row in form.rows if row.id in lost]
    return lacking + [tr("column {index}", index=column) for column in form.column_ids if column not in columns]


def _require_empty_greys(page: FormSheet, form: Form, rows: Mapping[str, int], columns: Mapping[str, int]) -> None:
    """Whatever stood there would be filed with the rest, unproved."""
    ours = {(rows[cell.row], columns[cell.column]) for cell in form.cells}
    for line in page.layout.lines:
        for column, index in columns.items():
            left = figure(page.at(line.index, index))
            if (line.index, index) not in ours and isinstance(left, Decimal) and left:
                named = {"number": line.number, "column": column, "left": left}
                raise Refused("it is not blank: row {number}, column {column} holds {left}", **named)


def _result(formula: str, numbers: Mapping[str, Decimal | None], sheet: Any) -> Fraction | None:
    """The result of a formula of plain arithmetic and SUM. Any other formula, or an error, gives None."""

    def summed(match: re.Match[str]) -> str:
        return f"({'+'.join(at for part in match[1].split(',') for row in rows_from_range(part) for at in row)})"

    try:
        text = re.sub(r"SUM\(([A-Z0-9:,]+)\)", summed, formula.removeprefix("=").removeprefix("+").replace("$", ""))
        expression = parse_expression(text)
        names = {ref.column or "" for ref in references(expression)}
        if any(name not in numbers and sheet[name].value is not None for name in names):
            return None
        return value(expression, lambda ref: Approximation(Fraction(numbers.get(ref.column or "") or 0)))
    except (Unreadable, NoValue, ValueError, AttributeError, IndexError):
        return None
