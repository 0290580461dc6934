from datetime import date
from decimal import Decimal

import cn2an
import pytest
from hypothesis import given, strategies as st

from bythebook.core import Frequency, Period
from bythebook.notation.spoken import amounts_in, periods_in, plainly

TODAY = date(2026, 1, 15)


def read(text):
    return [str(said.period) for said in periods_in(plainly(text), TODAY)]


@pytest.mark.parametrize(
    ("texts", "period"),
    [
        ("2026年三季度|２０２６ Ｑ３|二〇二六年第3季度末|26q3|the third quarter of 2026|Q3'26", "2026-Q3"),
        (
            "上个月|上月底|去年十二月份|2025年末|last month|Dec. 2025|31 December 2025|12/2025|20251231|202512",
            "2025-12",
        ),
        ("上上个月|2025.11|November last year", "2025-11"),
        ("本月上旬|上一旬|2026-01-10|2026-01-t1|early January 2026|first ten days of this month", "2026-01-T1"),
        ("上月下旬|late December 2025", "2025-12-T3"),
        ("去年下半年|H2 2025", "2025-H2"),
        ("FYE2027-03-Q1|for fye2027-03-q1, please", "FYE2027-03-Q1"),
        ("上周|2026年第2周|2026-W02", "2026-W02"),
        ("9月|Q3|上旬|2026年13月|2026 Q5|2026-02-30|2026年9月15日|2026-W54", "None"),
    ],
)
def test_a_period_is_read_as_it_is_said(texts, period):
    assert {text: read(text) for text in texts.split("|")} == {text: [period] for text in texts.split("|")}


@given(st.dates(date(2000, 1, 1), date(2099, 12, 1)), st.sampled_from(Frequency))
def test_every_period_reads_back_from_its_name(day, frequency):
    period = Period.containing(day, frequency)
    assert read(f"for {period}, please") == [str(period)]
    assert read(f"{day.year}年{cn2an.an2cn(day.month)}月的") == [f"{day:%Y-%m}"]


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("1,200.50 yuan, -3 and 2.5万元", ["1200.5", "-3", "25000"]),
        ("叁仟贰佰元, 3 million", ["3200", "3000000"]),
        ("RMB1,500, USD12.50, -$500, 负500元", ["1500", "12.5", "-500", "-500"]),
        ("五十十五", [None]),
        ("1.234,56 or 12% or 3万5 or 三元五角 or 1,23 or .75", [None] * 7),
        ("500多万, 5 trillion, (1,200.00), 12-, T15, 1 200, 1亿 2000万, 2026-09", [None] * 11),
    ],
)
def test_an_amount_is_exact_or_is_not_read(text, amounts):
    assert [value for _, _, value in amounts_in(plainly(text))] == [one and Decimal(one) for one in amounts]
