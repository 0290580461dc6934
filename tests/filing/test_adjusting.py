"""An amount means what its unit says, and a preview shows what one proposal alone would change."""

from decimal import Decimal

import pytest
from hypothesis import given, strategies as st

from bythebook.app.filing import changes
from bythebook.app.filing.changes import CellAdjustment, TypedIn
from bythebook.app.proposals import Justification
from bythebook.core import Refused, Text
from bythebook.filing.changes.proposals import typed_amount
from bythebook.intake.damage import Damaged
from bythebook.intake.files.short_lists import ListRow
from bythebook.rulebook.forms import Unit
from bythebook.rulebook.grid.cell_rules import CellKind

RUN = "r-0001"
WAN = Unit(zh="万元", en="10,000 yuan", base=Text(zh="元", en="yuan"), power=4, places=2)
FULL_WIDTH = {ord(char): ord(char) + 0xFEE0 for char in "0123456789,.-"}


def amount(text, unit=TypedIn.FILED, kind=CellKind.AMOUNT):
    return typed_amount(ListRow("", {"by": text, "unit": unit}), "by", WAN, kind)


@pytest.mark.parametrize(
    "text", ["45", "45万", "45 万元", "４５萬", "450,000元", "４５０，０００元", "0.0045亿", "450000 yuan"]
)
def test_each_way_to_write_an_amount_means_the_same(text):
    assert amount(text) == Decimal("450000.00")


def test_a_bare_number_is_in_the_unit_that_its_line_names_and_a_count_has_none():
    assert (amount("45", TypedIn.BASE), amount("45万", TypedIn.BASE), amount("−1,703")) == (45, 450_000, -17_030_000)
    assert amount("45", kind=CellKind.COUNT) == 45


@pytest.mark.parametrize("text", ["45万美元", "45 USD", "45万5", "45%", "4,5", "0.0000001", "万", "1e3", "9" * 30])
def test_an_amount_that_is_not_certain_is_refused(text):
    with pytest.raises(Damaged):
        amount(text)


@given(st.integers(-(10**15), 10**15))
def test_no_fen_is_lost_in_either_unit(fen):
    yuan, wan = Decimal(fen).scaleb(-2), Decimal(fen).scaleb(-6)
    assert amount(f"{wan:,f}") == amount(f"{wan:,f}万".translate(FULL_WIDTH)) == amount(f"{yuan:,f}元") == yuan


def test_a_correction_of_money_may_name_its_unit(ran):
    given = changes.RowCorrection("loans", "1", "amount", "1200", "0.15万")
    made, _ = changes.correct(ran.actor("maker"), RUN, given, Justification("As on the contract."))
    assert ran("status", made.id, "--json").json["lines"][0]["new"] == "1500.00"


def test_a_preview_leaves_out_old_queries_and_approved_moves(queried):
    def preview(*moves):
        found = changes.try_adjusting(queried.actor("maker"), RUN, [CellAdjustment(cell, by) for cell, by in moves])
        moved = {str(one.cell): one.adjustment for one in found.moves if one.cell.column == "B"}
        return moved, [one.rule for one in found.findings], [one.rule for one in found.cleared]

    (queried.root / "first.csv").write_text("cell,by\nL1[3.1.B],-10\nL1[3.2.B],10\n")
    queried.change("adjust", RUN, "--file", "first.csv")
    assert preview(("L1[3.1.B]", "-5"), ("L1[3.3.B]", "5")) == ({"L1[3.1.B]": -5, "L1[3.3.B]": 5}, [], [])
    assert "L1-001" in preview(("L1[3.3.B]", "5"))[1]
    assert preview(("L1[2.4.B]", "-36000"), ("L1[2.3.B]", "36000"))[1:] == ([], ["L1-003"])
    with pytest.raises(Refused, match="Give a cell"):
        preview()
