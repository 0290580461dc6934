from decimal import Decimal

import pytest

from bythebook.core import Cell, Text
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.captions import CellCaption, caption_of

FORM = Form.model_validate(
    {
        "form": "F1",
        "title": {"zh": "贷款", "en": "Loans"},
        "scopes": {"domestic": {"frequency": "month", "due_days": 6}},
        "unit": {"zh": "万元", "en": "10,000 yuan", "base": {"zh": "元", "en": "yuan"}, "power": 4, "places": 2},
        "fact": "fct_loans",
        "definition": "loans.amount",
        "columns": [
            {"id": "A", "zh": "余额", "en": "Balance", "measure": "sum(amount)"},
            {"id": "B", "zh": "户数", "en": "Customers", "measure": "count(customer)"},
            {"id": "C", "zh": "占比", "en": "Share", "formula": "[A]/[A]*100", "kind": "percent"},
        ],
        "rows": [{"id": "1", "zh": "不良贷款", "en": "Non-performing"}],
    }
)
AMOUNT, COUNT, PERCENT = (CellCaption(FORM, Cell("F1", "1", column)) for column in "ABC")


def test_a_cell_is_named_by_its_row_and_its_column():
    assert AMOUNT.title == Text(zh="不良贷款 · 余额 F1[1.A]", en="Non-performing · Balance F1[1.A]")
    assert caption_of({"F1": FORM}, "F1[1.A]") == AMOUNT
    assert caption_of({"F1": FORM}, "F1[2.A]") is caption_of({"F1": FORM}, "F2[1.A]") is None


@pytest.mark.parametrize(
    ("written", "zh", "en"),
    [
        (AMOUNT.rounded(Decimal("17030513.83")), "1,703.05 万元", "1,703.05 × 10,000 yuan"),
        (AMOUNT.exact(Decimal("17030513.83")), "17,030,513.83 元", "17,030,513.83 yuan"),
        (AMOUNT.rounded(Decimal("45.00"), is_change=True), "+45.00 元", "+45.00 yuan"),
        (AMOUNT.filed(Decimal("-45.00"), is_change=True), "-45.00 万元", "-45.00 × 10,000 yuan"),
        (AMOUNT.filed(None), "–", "–"),
        (COUNT.rounded(Decimal(12000)), "12,000", "12,000"),
        (PERCENT.rounded(Decimal("1.565")), "1.57%", "1.57%"),
        (PERCENT.filed(Decimal("0.29"), is_change=True), "+0.29 个百分点", "+0.29 percentage points"),
    ],
)
def test_a_figure_is_written_with_its_unit(written, zh, en):
    assert written == Text(zh=zh, en=en)
