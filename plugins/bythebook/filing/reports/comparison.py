"""A comparison as a heat map, and as a marked-up workbook."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from io import BytesIO
from typing import Any

from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from bythebook.core import Cell, Period, Text, plain, shortest, tr
from bythebook.filing.diagnosis.differences import CAUSE_NAMES, Cause, ManualDifference
from bythebook.filing.dual.comparison import DifferencesRuled
from bythebook.filing.reports.workbook import form_sheet
from bythebook.pages.tables import fill_sheet
from bythebook.pages.terminal import printable
from bythebook.rulebook.forms import Form

MANUAL_FIGURES = "手工数 manual figures"
HEAT = ("FFF6E0", "FDDCAB", "FBB08A", "F08080")
"""From a rounding difference to a tenth of the figure or more."""
RULING_NAMES = {
    "system_wrong": tr("system wrong"),
    "manual_wrong": tr("manual wrong"),
    "definition_unclear": tr("definition unclear"),
}


@dataclass(frozen=True)
class ComparisonReview:
    id: str
    run: str
    entity: Text
    period: Period
    file: str
    is_trial: bool
    forms: Sequence[Form]
    manual: Mapping[Cell, Decimal | None]
    not_given: Sequence[Cell]
    differences: Mapping[Cell, ManualDifference]
    rulings: Mapping[Cell, DifferencesRuled]
    undecided: Collection[Cell]
    """The differences that have no ruling, or only the maker's."""
    skipped: Sequence[str]

    @cached_property
    def by_cause(self) -> list[tuple[Cause, int]]:
        return Counter(one.cause for one in self.differences.values()).most_common()

    @property
    def open(self) -> int:
        return len(self.undecided)

    def heat(self, cell: Cell) -> int:
        one = self.differences[cell]
        if one.cause is Cause.ROUNDING or not (one.system or one.manual):
            return 0
        share = abs(Fraction(gap(one) or 0)) / abs(Fraction(one.system)) if one.system and one.manual is not None else 1
        return 1 + (share >= Fraction(1, 1000)) + (share >= Fraction(1, 10))


def gap(one: ManualDifference) -> Decimal | None:
    if one.system is None or one.manual is None:
        return None
    return shortest(Fraction(one.manual) - Fraction(one.system), -int(one.system.as_tuple().exponent))


def marked_workbook(review: ComparisonReview) -> bytes:
    """The manual figures, each differing one coloured and with a note; and the differences as a list."""
    book = Workbook()
    header = (
        "单元格 Cell",
        "系统 System",
        "手工 Manual",
        "差额 Difference",
        "原因 Cause",
        "说明 Detail",
        "裁定 Ruling",
    )
    listed: Any = book.active
    listed.title = "差异 Differences"
    fill_sheet(listed, [header, *(_line(review, one) for one in review.differences.values())])
    warning = "试算数字，不得报送 Trial figures: not fileable" * review.is_trial
    for form in review.forms:
        about = f"{review.entity} · {review.period} · {MANUAL_FIGURES}, {review.file} · {review.run} · {form.unit}"
        cells = form_sheet(book.create_sheet(form.form), form, about, warning, review.manual)
        for address, one in review.differences.items():
            if address in cells:
                _, system, _, change, cause, detail, ruling = _line(review, one)
                lines = (
                    f"系统 System: {system or '(blank)'}",
                    change and f"差额 Difference: {change}",
                    cause,
                    detail,
                    ruling,
                )
                cells[address].fill = PatternFill("solid", fgColor=HEAT[review.heat(address)])
                cells[address].comment = Comment(_note(lines), "bythebook", height=160, width=360)
    content = BytesIO()
    book.save(content)
    return content.getvalue()


def _note(lines: Sequence[str]) -> str:
    return "\n".join(map(printable, filter(None, lines)))


def _line(review: ComparisonReview, one: ManualDifference) -> tuple[str, ...]:
    cause = " / ".join(str(CAUSE_NAMES[cause]) for cause in (one.cause, *one.candidates))
    entry = review.rulings.get(one.cell)
    ruling = f"{RULING_NAMES[entry.ruling]}: {entry.comment} ({entry.actor})" if entry else ""
    return str(one.cell), plain(one.system), plain(one.manual), plain(gap(one)), cause, str(one.detail or ""), ruling
