"""A percentage stays a fraction for all that reads it, and is rounded once."""

from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

from bythebook.compute.figures import Figure, Origin, complete
from bythebook.core import Cell, Refused, half_up
from bythebook.filing.trace.drilldown import parts_of
from bythebook.rulebook import documents
from bythebook.rulebook.forms import Form

FORM = """
form: F
title: {zh: 表, en: Form}
frequency: year
due_days: 1
unit: {zh: 元, en: yuan, base: {zh: 元, en: yuan}, power: 0, places: 2}
fact: loans
definition: any
columns: [{id: A, zh: 甲, en: A, measure: sum(amount)}]
rows:
  - {id: 1, zh: 整体, en: Whole}
  - {id: 2, zh: 部分, en: Part}
  - {id: 3, zh: 其他, en: Other}
  - {id: 4, zh: 占比, en: Share, formula: "[2.A]/[1.A]", kind: percent}
  - {id: 5, zh: 还原, en: Part again, formula: "[4.A]*[1.A]"}
  - {id: 6, zh: 分摊, en: Share of the other, formula: "[4.A]*[3.A]"}
  - {id: 7, zh: 三倍, en: Thrice the share, formula: "[4.A]*3", kind: percent}
  - {id: 8, zh: 三倍分摊, en: Thrice that, formula: "[6.A]*3"}
"""
amounts = st.integers(-(10**14), 10**14).map(lambda fen: Decimal(fen).scaleb(-2))


def figures(whole, part, other, text=FORM, **more):
    given_ = zip("123", (whole, part, other), strict=True)
    measured = [Figure(cell=Cell("F", row, "A"), exact=Decimal(v), origin=Origin.ROWS) for row, v in given_]
    return {one.cell.row: one.exact for one in complete(documents.parse(text, Form, "F"), measured, **more)}


@given(amounts.filter(bool), amounts, amounts)
def test_each_formula_rounds_as_its_fraction_does(whole, part, other):
    found, share = figures(whole, part, other), Fraction(part) / Fraction(whole)
    assert (found["4"], found["5"], found["7"]) == (half_up(share * 100, 2), part, half_up(share * 300, 2))
    for row, exact in (("6", share * Fraction(other)), ("8", share * Fraction(other) * 3)):
        assert half_up(found[row], 2) == half_up(exact, 2)


def test_a_plan_of_an_earlier_release_gives_the_figure_that_it_gave():
    assert figures(40218, 36018, 0, keeps_quotients=False)["5"] == Decimal("36019.2408")


def test_an_amount_that_is_a_quotient_of_amounts_is_still_refused():
    with pytest.raises(Refused, match="Only a percent may be a quotient"):
        figures(3, 1, 1, FORM.replace("[4.A]*[3.A]", "[2.A]/[1.A]"))


def test_a_drill_down_through_a_percentage_lists_each_row_once():
    form = documents.parse(FORM, Form, "F")
    assert [set(parts_of(form, Cell("F", row, "A")).values()) for row in "578"] == [{1}, {1}, {1}]


def test_a_run_files_adjusts_and_checks_from_the_fraction(tiny):
    columns = (
        '  - {id: D, zh: 还原, en: Again, formula: "[C]*[1.B]"}\n'
        '  - {id: E, zh: 分摊, en: Of a thousand, formula: "[C]*1000"}\n'
        '  - {id: F, zh: 加百, en: And a hundred, formula: "[B]+100"}\n\nrows:'
    )
    tiny.edit("rulebook/forms/L1.yaml", "\nrows:", columns)
    tiny.edit("rulebook/forms/L1.yaml", "power: 0, places: 0", "power: 2, places: 4")
    tiny.edit("bythebook.yaml", "half_up", "balanced")
    # The share is 89.5569…%, which is filed as 89.56.
    checks = (
        '  - {id: sum, rule: "[1]=[2.1]+[2.2]+[2.3]+[2.4]，适用于C-E列"}\n'
        '  - {id: floor, rule: "[2.3.C]≥89.56%", severity: query}\n'
    )
    tiny.edit("expectations/checks/L1.yaml", "checks:\n", f"checks:\n{checks}")
    tiny.freeze("--replace")
    answer = tiny.run()
    assert (answer.code, [query["rule"] for query in answer.queries]) == (0, ["floor"]), answer.out
    cells = tiny.cells("r-0001")
    assert [cells[f"L1[2.3.{column}]"]["exact"] for column in "CD"] == ["89.56", "36018.00"]
    assert [cells[f"L1[2.3.{column}]"]["filed"] for column in "DF"] == ["360.1800", "361.1800"]

    (tiny.root / "by.csv").write_text("cell,by\nL1[2.3.B],50\nL1[3.6.B],50\n")
    tiny.change("adjust", "r-0001", "--file", "by.csv")
    assert tiny.figure("L1[2.3.D]") == 36068
