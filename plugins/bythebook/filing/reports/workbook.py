"""A form as a workbook of plain values, laid out as the regulator prints it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import Any

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from bythebook.core import Cell, Regime, tr, tr_as
from bythebook.core.spreadsheets import storable
from bythebook.filing.reports.form_review import FormReview
from bythebook.filing.reports.heading import FormHeading, HeadingField
from bythebook.filing.reports.printing import TYPEFACE, WIDEST_CELL, PrintPlan, height_of, new_workbook, width_of
from bythebook.filing.reports.review import Review
from bythebook.harness.workflows.releasing import DoNotSend
from bythebook.intake.values import SPREADSHEET_DIGITS
from bythebook.pages.tables import saved
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellKind

_TEST_PROJECT = tr("Test project")
TEST_PROJECT = str(_TEST_PROJECT)
_DRAFT = tr("DRAFT: not released, and not to be filed")
_LINE = Side(style="thin", color="000000")
_BOX = Border(left=_LINE, right=_LINE, top=_LINE, bottom=_LINE)
_HEAD, _GREY = "EDF1F7", "C0C0C0"
_PLAIN, _BOLD = Font(TYPEFACE, 10), Font(TYPEFACE, 10, bold=True)
_CENTRED = Alignment("center", "center", wrap_text=True)
_GROUPED = re.compile(r"(.+?)(?:\N{FULLWIDTH COLON}|: )(.+)")
HEADER_ROW = 5
"""This row holds the columns' ids."""


@dataclass(frozen=True)
class SheetCaptions:
    """The words around a form's grid."""

    languages: Sequence[str]
    """The sheet is in the first. The rows' names in the others stand in hidden columns."""
    left: tuple[str, str]
    """These two lines stand beneath the title."""
    right: str
    """This stands opposite them, above the unit."""
    warning: str = ""
    signatories: Sequence[str] = ()
    footnote: str = ""


@dataclass(frozen=True)
class _GridStyle:
    number_format: str = "General"
    shade: str = ""
    is_bold: bool = False
    indent: int = 0
    wraps: bool = False

    def apply(self, cell: Any, known: dict["_GridStyle", Any]) -> None:
        """openpyxl takes a millisecond to look a style up, so the workbook's `known` ones are copied."""
        if self not in known:
            cell.font, cell.border, cell.number_format = _BOLD if self.is_bold else _PLAIN, _BOX, self.number_format
            across = "left" if self.indent else None
            cell.alignment = Alignment(across, "center", indent=self.indent, wrap_text=self.wraps)
            if self.shade:
                cell.fill = PatternFill("solid", fgColor=self.shade)
            known[self] = cell._style
        cell._style = copy(known[self])


def form_workbook(
    review: Review, page: FormReview, heading: FormHeading, values: Mapping[Cell, Decimal | str | None]
) -> bytes:
    """`values` hold the texts whole, which the review does not."""
    book, form = new_workbook(), page.form
    book.worksheets[0].title = form.form
    warnings = [*filter(None, [form.notice]), *([_TEST_PROJECT, DoNotSend.TEST.text] if review.is_test else [])]
    signatories = (HeadingField.PREPARER, HeadingField.REVIEWER, HeadingField.IN_CHARGE)
    captions = SheetCaptions(
        Regime.named(review.entity.regime).languages,
        left=(heading.line(HeadingField.INSTITUTION), heading.line(HeadingField.SCOPE)),
        right=heading.line(HeadingField.DATE),
        warning=" · ".join(map(review.entity.caption, warnings)),
        signatories=list(map(heading.line, signatories)),
        footnote=f"{heading.words(tr('edition {number}', number=page.edition))} · {review.run} · {review.digest}",
    )
    form_sheet(book.worksheets[0], form, captions, values)
    return saved(book)


def draft_workbook(review: Review) -> bytes:
    """Each of the reader's forms gets a sheet, which names no signer and is never the regulator's own."""
    book, caption = new_workbook(), review.entity.caption
    book.remove(book.worksheets[0])
    values = {cell: figure.text or review.figure_of(cell) for cell, figure in review.figures.items()}
    languages = Regime.named(review.entity.regime).languages
    for page in review.forms:
        left = caption(review.entity.name), review.run
        captions = SheetCaptions(languages, left, str(page.period), warning=caption(_DRAFT))
        form_sheet(book.create_sheet(page.form.form), page.form, captions, values)
    return saved(book)


def is_draft(titles: Iterable[str]) -> bool:
    """Whether a sheet with those lines above its grid is one of our drafts."""
    return any(mark in title for title in titles for _, mark in _DRAFT)


def form_sheet(
    sheet: Any, form: Form, captions: SheetCaptions, values: Mapping[Cell, Decimal | str | None]
) -> dict[Cell, Any]:
    """Lays the form out for the screen and for paper. Returns the cells of figures."""
    language, labels = captions.languages[0], 1 + len(captions.languages)
    headings = list(_split_headings([getattr(column, language) for column in form.columns]))
    top = HEADER_ROW + (3 if any(group for group, _ in headings) else 2)
    cells, widths = _body(sheet, form, captions.languages, values, top)
    widths[labels:] = (
        max(width, min(width_of(own) / 3, 20)) for width, (_, own) in zip(widths[labels:], headings, strict=True)
    )
    plan = PrintPlan.of(widths, labels, [group for group, _ in headings])
    _header(sheet, form, language, headings, plan, top)
    for line, (row, in_line) in enumerate(zip(form.printed_rows, sheet.iter_rows(top), strict=True), top):
        shown = (cell for cell in in_line[1:] if plan.widths[cell.column - 1])
        texts = ((cell.value, plan.widths[cell.column - 1]) for cell in shown if cell.data_type == "s")
        sheet.row_dimensions[line].height = max((height_of(" " * 2 * row.depth + t, w) for t, w in texts), default=None)
    title = f"{form.form} {getattr(form.title, language)}"
    _heading(
        sheet, title, getattr(tr_as("a workbook's heading", "Unit: {unit}", unit=form.unit), language), captions, plan
    )
    _foot(sheet, captions, plan, top + len(form.printed_rows))
    plan.apply(sheet, range(HEADER_ROW, top), [title, captions.left[0], captions.right], captions.warning)
    return cells


def _split_headings(headings: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Neighbours whose headings start alike, up to a colon, stand under that start as their group."""
    matches = [(_GROUPED.fullmatch(heading), heading) for heading in headings]
    for group, members in groupby(matches, lambda pair: pair[0] and pair[0][1]):
        alike = list(members)
        yield from ((group, match[2]) if group and match and len(alike) > 1 else ("", own) for match, own in alike)


def _body(
    sheet: Any, form: Form, languages: Sequence[str], values: Mapping[Cell, Decimal | str | None], top: int
) -> tuple[dict[Cell, Any], list[float]]:
    """Returns the cells of figures, and the width that each column needs."""
    cells: dict[Cell, Any] = {}
    widths: list[float] = [6, 24, *[0] * (len(languages) - 1), *[9] * len(form.columns)]
    styles: dict[_GridStyle, Any] = {}
    for line, row in enumerate(form.printed_rows, top):
        names = [getattr(row, language) for language in languages]
        for index, text in enumerate((row.id or "", *names), 1):
            style = _GridStyle(is_bold=row.depth == 0, indent=row.depth if index > 1 else 0, wraps=index == 2)
            style.apply(_write(sheet.cell(line, index), text), styles)
        widths[0] = max(widths[0], width_of(row.id or ""))
        widths[1] = max(widths[1], min(width_of(names[0]) + 2 * row.depth, 44))
        for index, column in enumerate(form.columns, len(names) + 2):
            address, cell = Cell(form.form, row.id or "", column.id), sheet.cell(line, index)
            if address in form.cells:
                cells[address] = cell
                shown, style = _enter(cell, form, address, values.get(address))
                widths[index - 1] = max(widths[index - 1], min(width_of(shown), WIDEST_CELL))
            else:
                style = _GridStyle(shade=_GREY if row.id else _HEAD)
            style.apply(cell, styles)
    return cells, widths


def _enter(cell: Any, form: Form, address: Cell, value: Decimal | str | None) -> tuple[str, _GridStyle]:
    """Returns what the cell shows, and how. A figure becomes text where a spreadsheet would drop a digit of it."""
    if isinstance(value, Decimal) and len(value.as_tuple().digits) <= SPREADSHEET_DIGITS:
        cell.value, digits = value, "#,##0" + ("." + "0" * form.places(address)).rstrip(".")
        if form.cells[address].kind is CellKind.PERCENT:
            return f"{value:,f}%", _GridStyle(f'{digits}"%"')
        return f"{value:,f}", _GridStyle(digits)
    text = f"{value:f}" if isinstance(value, Decimal) else value or ""
    _write(cell, text)
    return text, _GridStyle("@", wraps=True) if text else _GridStyle()


def _header(
    sheet: Any, form: Form, language: str, headings: Sequence[tuple[str, str]], plan: PrintPlan, top: int
) -> None:
    last, styles = top - 1, dict[_GridStyle, Any]()
    for row in sheet.iter_rows(HEADER_ROW, last, 1, len(plan.widths)):
        for cell in row:
            _GridStyle(shade=_HEAD).apply(cell, styles)
    stubs = tr_as("a workbook's caption", "Row"), tr_as("a workbook's caption", "Item")
    for index, stub in enumerate(stubs, 1):
        _span(sheet, (HEADER_ROW, last), (index, index), getattr(stub, language), _BOLD, _CENTRED)
    by_index = dict(enumerate(headings, plan.labels + 1))
    for (index, (group, own)), id_ in zip(by_index.items(), form.column_ids, strict=True):
        _span(sheet, (HEADER_ROW, HEADER_ROW), (index, index), id_, _BOLD, _CENTRED)
        _span(sheet, (last if group else HEADER_ROW + 1, last), (index, index), own, _BOLD, _CENTRED)
    sheet.row_dimensions[last].height = max(height_of(own, plan.widths[i - 1]) for i, (_, own) in by_index.items())
    for group, members in (pair for page in plan.pages for pair in groupby(page, lambda index: by_index[index][0])):
        if group:
            indexes, line = list(members), sheet.row_dimensions[HEADER_ROW + 1]
            _span(sheet, (HEADER_ROW + 1, HEADER_ROW + 1), (indexes[0], indexes[-1]), group, _BOLD, _CENTRED)
            line.height = max(line.height or 0, height_of(group, sum(plan.widths[i - 1] for i in indexes)))


def _heading(sheet: Any, title: str, unit: str, captions: SheetCaptions, plan: PrintPlan) -> None:
    """All of it stands on the first page. Every page repeats the labels' columns, so a title keeps clear of them."""
    figures = (plan.pages[0][0], plan.pages[0][-1])
    across = (1 if len(plan.pages) == 1 else figures[0], figures[1])
    width = sum(plan.widths[across[0] - 1 : across[1]])
    _span(sheet, (1, 1), across, title, Font(TYPEFACE, 15, bold=True), _CENTRED)
    sheet.row_dimensions[1].height = 1.5 * height_of(title, width / 1.5) + 6
    for line, left, right in zip((2, 3), captions.left, (captions.right, unit), strict=True):
        _span(sheet, (line, line), (1, plan.labels), left, _PLAIN, Alignment("left", "center", wrap_text=True))
        _span(sheet, (line, line), figures, right, _PLAIN, Alignment("right", "center"))
        sheet.row_dimensions[line].height = height_of(left, sum(plan.widths[: plan.labels]))
    _span(sheet, (4, 4), across, captions.warning, Font(TYPEFACE, 10, color="B42318"), _CENTRED)
    sheet.row_dimensions[4].height = height_of(captions.warning, width) if captions.warning else 4


def _foot(sheet: Any, captions: SheetCaptions, plan: PrintPlan, line: int) -> None:
    first, last = plan.pages[0][0], plan.pages[0][-1]
    if captions.signatories:
        *others, in_charge = captions.signatories
        middle = (first + last + 1) // 2
        spans = (
            [(1, plan.labels), (first, middle - 1), (middle, last)]
            if last > first
            else [(1, plan.labels), (last, last)]
        )
        texts = captions.signatories if last > first else [(" " * 8).join(others), in_charge]
        for span, text in zip(spans, texts, strict=True):
            _span(sheet, (line, line), span, text, _PLAIN, Alignment("left", "center", wrap_text=True))
        widths = (sum(plan.widths[start - 1 : end]) for start, end in spans)
        sheet.row_dimensions[line].height = max(map(height_of, texts, widths)) + 10
    across = (1 if len(plan.pages) == 1 else first, last)
    _span(sheet, (line + 1, line + 1), across, captions.footnote, Font(TYPEFACE, 8, color="667085"), Alignment("left"))


def _span(
    sheet: Any, rows: tuple[int, int], columns: tuple[int, int], text: str, font: Font, alignment: Alignment
) -> None:
    cell = _write(sheet.cell(rows[0], columns[0]), text)
    cell.font, cell.alignment = font, alignment
    if rows[0] < rows[1] or columns[0] < columns[1]:
        sheet.merge_cells(start_row=rows[0], end_row=rows[1], start_column=columns[0], end_column=columns[1])


def _write(cell: Any, text: str) -> Any:
    if text:
        cell.value = storable(text)
        cell.data_type = "s"  # or a name that begins with = would be a formula
    return cell
