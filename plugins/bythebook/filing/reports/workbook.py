"""A form as a workbook of plain values."""

from collections.abc import Sequence
from decimal import Decimal
from io import BytesIO
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from bythebook.checks.book import Values
from bythebook.core.cell import Cell
from bythebook.filing.reports.review import FormReview, Review
from bythebook.harness.releasing import DoNotSend
from bythebook.intake.values import SPREADSHEET_DIGITS
from bythebook.notation.syntax import BASIS_NAMES
from bythebook.rulebook.forms import Form, FormColumn, Row

TEST_PROJECT = "测试项目 Test project"
UNIT = "单位 unit"
_LINE = Side(style="thin", color="A0A6AD")
_BOX = Border(left=_LINE, right=_LINE, top=_LINE, bottom=_LINE)
_HEAD = PatternFill("solid", fgColor="DDE6F0")
_GREY = PatternFill("solid", fgColor="D0D0D0")
_LABELS = 3
_HEADER_ROW = 5


def form_workbook(review: Review, page: FormReview) -> bytes:
    form, entity = page.form, review.entity
    book = Workbook()
    sheet: Any = book.active
    sheet.title = form.form
    edition = f"第 {page.edition} 版 edition {page.edition}"
    about = f"{entity.name} · {BASIS_NAMES[entity.scope]}口径 · {page.period} · {edition} · {UNIT}: {form.unit}"
    warnings = [str(form.notice)] * bool(form.notice) + (
        [f"{TEST_PROJECT} · {DoNotSend.TEST.text}"] if review.is_test else []
    )
    form_sheet(sheet, form, about, " · ".join(warnings), review.filed)
    foot, signers = sheet.max_row + 2, ", ".join(entry.actor for entry in review.signers[form.form].signed)
    _text(
        sheet,
        foot,
        1,
        f"填表人 Maker: {review.maker}    复核人 Approver: {signers}",
    )
    _text(sheet, foot + 1, 1, f"{review.run} · {review.digest}").font = Font(color="667085", size=9)
    content = BytesIO()
    book.save(content)
    return content.getvalue()


def form_sheet(sheet: Any, form: Form, about: str, warning: str, values: Values) -> dict[Cell, Any]:
    """Returns the sheet's cell for each of the form's."""
    _text(sheet, 1, 1, f"{form.form} {form.title}").font = Font(bold=True, size=14)
    _text(sheet, 2, 1, about)
    _text(sheet, 3, 1, warning).font = Font(color="B42318")
    _header(sheet, form.columns)
    cells: dict[Cell, Any] = {}
    for line, row in enumerate(form.rows, _HEADER_ROW + 2):
        cells |= _row(sheet, line, row, form, values)
    _lay_out(sheet, len(form.columns))
    return cells


def _header(sheet: Any, columns: Sequence[FormColumn]) -> None:
    lines = (
        ["行 Row", "项目", "Item", *(column.id for column in columns)],
        ["", "", "", *(f"{column.zh}\n{column.en}" for column in columns)],
    )
    for line, texts in enumerate(lines, _HEADER_ROW):
        for index, text in enumerate(texts, 1):
            cell = _text(sheet, line, index, text)
            cell.font, cell.fill, cell.border = Font(bold=True), _HEAD, _BOX
            cell.alignment = Alignment(horizontal="center", vertical="center", wrap_text=True)
    sheet.row_dimensions[_HEADER_ROW + 1].height = 64


def _row(sheet: Any, line: int, row: Row, form: Form, values: Values) -> dict[Cell, Any]:
    cells = {}
    for index, text in enumerate((row.id or "", row.zh, row.en), 1):
        cell = _text(sheet, line, index, text)
        cell.font, cell.border = Font(bold=row.depth == 0), _BOX
        cell.alignment = Alignment("left", "center", indent=row.depth if index > 1 else 0, wrap_text=True)
    for index, column in enumerate(form.columns, _LABELS + 1):
        address = Cell(form.form, row.id or "", column.id)
        cell = sheet.cell(line, index)
        cell.border = _BOX
        if address not in form.cells:
            cell.fill = _GREY if row.id else _HEAD
            continue
        cells[address] = cell
        if (filed := values.get(address)) is not None:
            cell.value = spreadsheet_number(filed)
            cell.number_format = "#,##0" + ("." + "0" * form.places(address)).rstrip(".")
    return cells


def spreadsheet_number(value: Decimal) -> Decimal | str:
    """Text, where a spreadsheet would drop a digit."""
    return value if len(value.as_tuple().digits) <= SPREADSHEET_DIGITS else f"{value:f}"


def _lay_out(sheet: Any, columns: int) -> None:
    for index, width in enumerate([10, 40, 48, *[17] * columns], 1):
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
