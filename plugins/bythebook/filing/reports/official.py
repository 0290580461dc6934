"""Fills the regulator's own workbook. Only the sheet's cells are edited, so all else in the file stays as it is."""

import re
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from typing import Any

from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from bythebook.core import COLUMN, Cell, Refused, Text, folded, half_up, listed, tr, tr_as
from bythebook.filing.reports.heading import FormHeading
from bythebook.filing.reports.printing import WIDEST_CELL, width_of
from bythebook.filing.reports.sheet_formulas import Content, Unverifiable, is_a_tie, result_of
from bythebook.filing.reports.sheet_xml import SheetCell, with_entries
from bythebook.intake.files.workbook import sheet_tops, styled
from bythebook.intake.files.workbooks.kinds import is_xls
from bythebook.intake.returns.figures import FormSheet, figure, pages, require_unit, sheet_as_named
from bythebook.intake.values import SPREADSHEET_DIGITS, as_text
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellKind
from bythebook.store.durable import reading

_QUOTED = re.compile(r'"[^"]*"|[\\_].|\[[^]]*]')
"""These parts of a number format say nothing of its digits."""


@dataclass(frozen=True)
class FilledWorkbook:
    content: bytes
    """This is an .xlsx, even where the blank is an .xls."""
    replaced: dict[Cell, str]
    """These formulas would not have shown the filed figure, and so gave way to it."""


@dataclass(frozen=True)
class BlankWorkbook:
    """A blank workbook in which every cell of a form has been found."""

    path: Path
    form: Form
    sheet: str
    addresses: Mapping[Cell, str]
    header: int
    """This is the number of the row that holds the columns' ids."""

    @classmethod
    def open(cls, path: Path, name: str, form: Form) -> "BlankWorkbook":
        with reading(name):
            found = [(page, _missing(page, form)) for page in pages(path, ".xlsx")]
            fitting = [page for page, missing in found if not missing]
            fitting = [page for page in fitting if sheet_as_named(page.name).upper() == form.form.upper()] or fitting
            if len(fitting) != 1:
                nearest = min((missing for _, missing in found), key=len, default=[tr("any row and column labels")])
                lacks = tr("its nearest sheet lacks {labels}", labels=listed(nearest[:8]))
                why = tr("several sheets fit") if fitting else lacks
                raise Refused("it is not the blank form of {form}: {why}", form=form.form, why=why)
            [page] = fitting
            require_unit(form, page)
            rows = page.layout.rows_of(form)
            places = {cell: (rows[cell.row].index, rows[cell.row].columns[cell.column][0]) for cell in form.filed_cells}
            _require_empty_greys(page, set(places.values()))
        addresses = {cell: f"{get_column_letter(column + 1)}{row + 1}" for cell, (row, column) in places.items()}
        return cls(path, form, page.name, addresses, page.layout.header + 1)

    def fill(
        self, filed: Mapping[Cell, Decimal | str | None], heading: FormHeading | None = None, notice: str = ""
    ) -> FilledWorkbook:
        """A `notice` goes at the head of the sheet, where whoever opens the file sees it first."""
        with reading(tr("The blank form of {form}", form=self.form.form)):
            book = styled(self.path)
            sheet = book[self.sheet]
            blank, kept = _as_xlsx(book, self.path) if is_xls(self.path) else (self.path.read_bytes(), {})
        stored = {at: self._as_stored(cell, filed[cell], sheet[at]) for cell, at in self.addresses.items()}
        percents = {at for cell, at in self.addresses.items() if self.form.cells[cell].kind is CellKind.PERCENT}
        calculation = _Recalculation(sheet, stored, percents)
        entries = calculation.entries()
        entries |= {at: entries[at]._replace(width=_width(filed[cell])) for cell, at in self.addresses.items()}
        texts = heading.entries(sheet, self.header, stored) if heading else {}
        texts |= self._noticed(sheet, notice, texts) if notice else {}
        entries |= {at: SheetCell(text) for at, text in texts.items()}
        formulas = calculation.formulas
        replaced = {
            cell: formulas[at] for cell, at in self.addresses.items() if at in formulas and not entries[at].formula
        }
        by_sheet = {self.sheet: kept.pop(self.sheet, {}) | entries} | kept
        return FilledWorkbook(with_entries(blank, by_sheet, formulas, opens_there=bool(notice)), replaced)

    def _noticed(self, sheet: Any, notice: str, texts: Mapping[str, str]) -> dict[str, str]:
        """Puts the notice before the first words above the figures; or, where there are none, beside the figures."""
        top = min(sheet[at].row for at in self.addresses.values())
        words = [cell for row in sheet.iter_rows() for cell in row if cell.row < top and _is_shown_text(sheet, cell)]
        # A title that is centred over a wide form lies beyond the edge of the screen.
        at_left = [cell for cell in words if cell.alignment.horizontal in (None, "general", "left")]
        marked = tr_as("a notice in the regulator's workbook", "[{notice}] ", notice=notice)
        notice = marked.en if notice.isascii() else marked.zh
        if words:
            return {one.coordinate: notice + texts.get(one.coordinate, one.value) for one in (words[0], *at_left[:1])}
        return {f"{get_column_letter(sheet.max_column + 1)}{top}": notice}

    def _as_stored(self, cell: Cell, filed: Decimal | str | None, target: Any) -> Decimal | str | None:
        if not isinstance(filed, Decimal):
            return filed
        if len(filed.as_tuple().digits) > SPREADSHEET_DIGITS:
            raise Refused("{cell} has more digits than a spreadsheet keeps.", cell=cell)
        if self.form.cells[cell].kind is not CellKind.PERCENT:
            return filed
        # A weight that the blank prints as 0.2 stays so, for the blank's formulas multiply by it.
        is_printed = target.data_type == "n" and figure(target.value) == filed.scaleb(-2)
        return filed.scaleb(-2) if is_printed or "%" in _QUOTED.sub("", target.number_format) else filed


class _Recalculation:
    """What a spreadsheet would show once the figures are in. A formula stays only where it gives the filed figure."""

    def __init__(self, sheet: Any, stored: Mapping[str, Decimal | str | None], percents: set[str]) -> None:
        self._stored, self._percents = stored, percents
        self._cells = {cell.coordinate: cell for row in sheet.iter_rows() for cell in row if cell.value is not None}
        self.formulas = {
            at: str(getattr(cell.value, "text", cell.value))
            for at, cell in self._cells.items()
            if cell.data_type == "f"
        }
        self._results: dict[str, Fraction | None] = {}
        self._open: set[str] = set()

    def entries(self) -> dict[str, SheetCell]:
        """A formula outside the form's cells gets its new result too, where that can be worked out."""
        entries = {at: SheetCell(value) for at, value in self._stored.items()}
        for at, formula in self.formulas.items():
            if (result := self._result(at)) is not None:
                entries[at] = SheetCell(self._stored.get(at, half_up(result, 10).normalize()), formula)
        return entries

    def _result(self, at: str) -> Fraction | None:
        if at in self._open:
            raise Unverifiable
        if at not in self._results:
            self._open.add(at)
            result = None
            with suppress(Unverifiable, ZeroDivisionError):
                result = result_of(self.formulas[at], self._content)
            self._open.discard(at)
            self._results[at] = result if at not in self._stored or self._shows(at, result) else None
        return self._results[at]

    def _content(self, at: str) -> Content:
        if at in self.formulas and (result := self._result(at)) is not None:
            return result
        if at in self._stored:
            value = self._stored[at]
            return Fraction(value) if isinstance(value, Decimal) else value
        if at not in self._cells:
            return None
        cell = self._cells[at]
        if cell.data_type not in ("n", "s"):
            raise Unverifiable
        return Fraction(as_text(cell.value)) if cell.data_type == "n" else str(cell.value)

    def _shows(self, at: str, result: Fraction | None) -> bool:
        number = self._stored[at]
        if result is None or not isinstance(number, Decimal):
            return False
        if at not in self._percents:
            return result == number
        if (shown := _places_shown(self._cells[at].number_format)) is None:
            return result == number
        places = max(shown, -int(number.as_tuple().exponent))
        return half_up(result, places) == number and not is_a_tie(result, places)


def _places_shown(number_format: str) -> int | None:
    """The decimals of the stored number that a format shows. General shows them all, and gives None."""
    code = _QUOTED.sub("", number_format).split(";")[0]
    if not (digits := re.search(r"[0#](?:\.([0#]+))?(?![0#,.])", code)):
        return None
    return len(digits[1] or "") + (2 if "%" in code else 0)


def _as_xlsx(book: Any, xls: Path) -> tuple[bytes, dict[str, dict[str, SheetCell]]]:
    """The copy's bytes, which no clock changes; and by sheet its formulas with their results, which those lack."""
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)  # noqa: DTZ001
    ExcelWriter(book, zipfile.ZipFile(content := BytesIO(), "w")).save()
    results: dict[str, dict[str, SheetCell]] = {}
    for name, top in sheet_tops(xls).items():
        shown = {(r, c): old for r, row in enumerate(top.rows, 1) for c, old in enumerate(row, 1) if old is not None}
        for cell in (cell for row in book[name].iter_rows() for cell in row if cell.data_type == "f"):
            old = shown.get((cell.row, cell.column), "")
            value = Decimal(as_text(old)) if isinstance(old, float) else old if isinstance(old, str) else None
            results.setdefault(name, {})[cell.coordinate] = SheetCell(value, cell.value)
    return content.getvalue(), results


def _width(filed: Decimal | str | None) -> float:
    return min(width_of(f"{filed:,f}" if isinstance(filed, Decimal) else filed or ""), WIDEST_CELL)


def _is_shown_text(sheet: Any, cell: Any) -> bool:
    """A column's letter is left out, because the figures are found by it."""
    if cell.data_type != "s" or re.fullmatch(COLUMN, folded(str(cell.value)), re.IGNORECASE):
        return False
    return not (sheet.row_dimensions[cell.row].hidden or sheet.column_dimensions[cell.column_letter].hidden)


def _missing(page: FormSheet, form: Form) -> list[Text]:
    rows = page.layout.rows_of(form)
    lost = {cell.row for cell in form.filed_cells} - rows.keys()
    columns = {id_: line.sole_columns() for id_, line in rows.items()}
    unlettered = {cell.column for cell in form.filed_cells if cell.row in rows and cell.column not in columns[cell.row]}
    lacking = [tr("row {id} {name}", id=row.number, name=row.zh) for row in form.rows if row.id in lost]
    return lacking + [tr("column {index}", index=column) for column in form.column_ids if column in unlettered]


def _require_empty_greys(page: FormSheet, ours: set[tuple[int, int]]) -> None:
    """Whatever stood there would be filed with the rest, unproved."""
    for line in page.layout.lines:
        for column, index in line.sole_columns().items():
            left = figure(page.at(line.index, index))
            if (line.index, index) not in ours and isinstance(left, Decimal) and left:
                named = {"number": line.number, "column": column, "left": left}
                raise Refused("it is not blank: row {number}, column {column} holds {left}", **named)
