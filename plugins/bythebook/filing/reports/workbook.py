"""A form as a workbook of plain values."""

import re
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from bythebook.checks.book import Values
from bythebook.core import Cell, Regime, tr, tr_as
from bythebook.filing.reports.review import FormReview, Review
from bythebook.harness.workflows.releasing import DoNotSend
from bythebook.intake.values import SPREADSHEET_DIGITS
from bythebook.pages.tables import saved
from bythebook.rulebook.forms import Form

_TEST_PROJECT, _UNIT = tr("Test project"), tr_as("a workbook's caption", "unit")
TEST_PROJECT = str(_TEST_PROJECT)
OWN_TITLE = re.compile(rf" · (?:{_UNIT.zh} )?{_UNIT.en}: ")
"""Our own workbook is known by this, in the line beneath its title."""
_LINE = Side(style="thin", color="A0A6AD")
_BOX = Border(left=_LINE, right=_LINE, top=_LINE, bottom=_LINE)
_HEAD = PatternFill("solid", fgColor="DDE6F0")
_GREY = PatternFill("solid", fgColor="D0D0D0")
_HEADER_ROW = 5
_LABEL_WIDTHS = {"zh": 40, "en": 48}


def form_workbook(review: Review, page: FormReview) -> bytes:
    form, entity, caption = page.form, review.entity, review.entity.caption
    book, regime = Workbook(), Regime.named(entity.regime)
    sheet = book.worksheets[0]
    sheet.title = form.form
    scope = getattr(tr("{scope} scope", scope=entity.scope_title), regime.languages[0])
    edition, unit = tr("edition {number}", number=page.edition), f"{caption(_UNIT)}: {caption(form.unit)}"
    about = [caption(entity.name), scope, str(page.period), caption(edition), unit]
    warnings = [*filter(None, [form.notice]), *([_TEST_PROJECT, DoNotSend.TEST.text] if review.is_test else [])]
    form_sheet(sheet, form, " · ".join(about), " · ".join(map(caption, warnings)), review.filed, regime)
    foot, signers = sheet.max_row + 2, ", ".join(entry.actor for entry in review.signers[form.form].signed)
    maker, approver = tr_as("a workbook's caption", "Maker"), tr_as("a workbook's caption", "Approver")
    _text(sheet, foot, 1, f"{caption(maker)}: {review.maker}    {caption(approver)}: {signers}")
    _text(sheet, foot + 1, 1, f"{review.run} · {review.digest}").font = Font(color="667085", size=9)
    return saved(book)


def form_sheet(sheet: Any, form: Form, about: str, warning: str, values: Values, regime: Regime) -> dict[Cell, Any]:
    """Lays the form out with a column of labels in each of the regime's languages. Returns the cells of figures."""
    languages = regime.languages
    _text(sheet, 1, 1, f"{form.form} {regime.caption(form.title)}").font = Font(bold=True, size=14)
    _text(sheet, 2, 1, about)
    _text(sheet, 3, 1, warning).font = Font(color="B42318")
    _header(sheet, form, regime)
    cells: dict[Cell, Any] = {}
    for line, row in enumerate(form.rows, _HEADER_ROW + 2):
        labels = [row.id or "", *(getattr(row, language) for language in languages)]
        for index, text in enumerate(labels, 1):
            cell = _text(sheet, line, index, text)
            cell.font, cell.border = Font(bold=row.depth == 0), _BOX
            cell.alignment = Alignment("left", "center", indent=row.depth if index > 1 else 0, wrap_text=True)
        for index, column in enumerate(form.columns, len(labels) + 1):
            address, cell = Cell(form.form, row.id or "", column.id), sheet.cell(line, index)
            cell.border = _BOX
            if address in form.cells:
                cells[address] = cell
            else:
                cell.fill = _GREY if row.id else _HEAD
    for address, cell in cells.items():
        if (filed := values.get(address)) is not None:
            # The figure becomes text where a spreadsheet would drop a digit.
            cell.value = filed if len(filed.as_tuple().digits) <= SPREADSHEET_DIGITS else f"{filed:f}"
            cell.number_format = "#,##0" + ("." + "0" * form.places(address)).rstrip(".")
    _lay_out(sheet, [10, *(_LABEL_WIDTHS[language] for language in languages)], len(form.columns))
    return cells


def _header(sheet: Any, form: Form, regime: Regime) -> None:
    items = [getattr(tr_as("a workbook's caption", "Item"), language) for language in regime.languages]
    lines = (
        [regime.caption(tr_as("a workbook's caption", "Row")), *items, *form.column_ids],
        ["", *[""] * len(items), *(regime.caption(column, "\n") for column in form.columns)],
    )
    for line, texts in enumerate(lines, _HEADER_ROW):
        for index, text in enumerate(texts, 1):
            cell = _text(sheet, line, index, text)
            cell.font, cell.fill, cell.border = Font(bold=True), _HEAD, _BOX
            cell.alignment = Alignment(horizontal="center", vertical="center", wrap_text=True)
    sheet.row_dimensions[_HEADER_ROW + 1].height = 64


def _lay_out(sheet: Any, label_widths: Sequence[int], columns: int) -> None:
    for index, width in enumerate([*label_widths, *[17] * columns], 1):
        sheet.column_dimensions[get_column_letter(index)].width = width
    sheet.freeze_panes = sheet.cell(_HEADER_ROW + 2, 3).coordinate
    sheet.print_title_rows = f"{_HEADER_ROW}:{_HEADER_ROW + 1}"
    sheet.sheet_view.showGridLines = False
    sheet.page_setup.orientation = "landscape" if columns > 3 else "portrait"
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True


def _text(sheet: Any, row: int, column: int, text: str) -> Any:
    cell = sheet.cell(row, column)
    if text:
        cell.value = ILLEGAL_CHARACTERS_RE.sub("", text)
        cell.data_type = "s"  # or a name that begins with = would be a formula
    return cell
