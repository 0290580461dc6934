from decimal import Decimal

import pytest
from hypothesis import given, strategies as st

from bythebook.checks.variance import VarianceArguments, variances
from bythebook.compute.periods import movement
from bythebook.core import Cell, Frequency, Period
from bythebook.rulebook import documents
from bythebook.rulebook.forms import Form
from bythebook.rulebook.project import Bands

FORM = documents.parse(
    """
    {form: F, title: {zh: 表, en: Form}, frequency: month, due_days: 1, definition: d, fact: f, measure: sum(x),
     unit: {zh: 万元, en: "10,000", base: {zh: 元, en: yuan}, power: 4, places: 2},
     columns: [{id: A, zh: 甲, en: A}],
     rows: [{id: 1, zh: 余额, en: Balance}, {id: 2, zh: 累计, en: So far, accrues: year},
            {id: 3, zh: 当期, en: Flow, accrues: period}]}
    """,
    Form,
    "form",
)
BALANCE, SO_FAR, FLOW = (Cell("F", row, "A") for row in "123")
NOW = Period.parse("2026-09")


def series(text):
    return {Period.parse(period): Decimal(value) for period, value in (pair.split("=") for pair in text.split())}


def moved(cell, period, closing, history):
    found = movement(FORM, cell, Period.parse(period), Decimal(closing), series(history))
    return {name: str(value) for name, value in found if value is not None and name not in ("cell", "closing")}


def test_a_balance():
    assert moved(BALANCE, "2026-09", "120", "2026-08=100 2025-09=-80 2025-12=90") == {
        "opening": "100",
        "previous": "100",
        "change": "20.00",
        "change_percent": "20.00",
        "last_year": "-80",
        "year_on_year": "200.00",
        "year_on_year_percent": "250.00",
        "year_start": "90",
        "year_to_date": "30.00",
    }


def test_nothing_is_made_of_a_missing_period_or_a_zero_base():
    assert moved(BALANCE, "2026-09", "120", "2026-07=100") == {}
    assert "change_percent" not in moved(BALANCE, "2026-09", "120", "2026-08=0")


@pytest.mark.parametrize(
    ("first", "before"),
    [
        ("2026-W01", "2025-W52"),
        ("2026-01-T1", "2025-12-T3"),
        ("2026-01", "2025-12"),
        ("2026-Q1", "2025-Q4"),
        ("2026-H1", "2025-H2"),
        ("2026", "2025"),
    ],
)
def test_a_figure_for_the_year_so_far_opens_each_year_at_zero(first, before):
    found = moved(SO_FAR, first, "7", f"{before}=90")
    assert (found["opening"], found["previous"], found["change"], found["year_to_date"]) == (
        "0.00",
        "90",
        "7.00",
        "7.00",
    )


@given(st.dates(Period.parse("2020").start, Period.parse("2030").end), st.sampled_from(Frequency))
def test_a_flow_adds_up_over_the_year_only_when_no_period_is_missing(day, frequency):
    period = earlier = Period.containing(day, frequency)
    history = {(earlier := earlier.previous()): Decimal(1) for _ in range(60)}
    assert movement(FORM, FLOW, period, Decimal(1), history).year_to_date == period.number
    del history[period.previous()]
    assert movement(FORM, FLOW, period, Decimal(1), history).year_to_date == (1 if period.number == 1 else None)


def queries(now, history, cell=BALANCE, period=NOW, largest="0"):
    exact = dict.fromkeys(FORM.cells, Decimal(largest)) | {cell: Decimal(now) * 10_000}
    found = variances(FORM, VarianceArguments(form="F", period=period, bands=Bands()), exact, {cell: history})
    return [outlier.oddity for outlier in found["outliers"]]


def months(*values):
    period = NOW
    return {(period := period.previous()): Decimal(value) for value in reversed(values)}


STEADY = months(100, 102, 103, 105, 108, 109, 111)


@pytest.mark.parametrize(
    ("now", "history", "expected"),
    [
        ("120", STEADY, []),
        ("130", STEADY, ["variance-band"]),
        ("0", STEADY, ["variance-zero"]),
        ("500", months("0.01", 0), ["variance-band"]),
        ("130", months(100, 140, 90, 150, 95, 135, 111), []),
        ("130", months(100, 102, 1030000, 105, 108, 109, 110, 111), ["variance-band"]),
        ("149", months(100), []),
        ("151", months(100), ["variance-band"]),
        ("151", {}, []),
    ],
)
def test_the_band_follows_the_cells_own_history(now, history, expected):
    assert queries(now, history) == expected


@pytest.mark.parametrize(
    ("now", "after_a_month", "after_six"),
    [("200", True, False), ("230", True, True), ("30", True, False), ("15", True, True)],
)
def test_a_band_widens_with_the_time_since_the_last_figure(now, after_a_month, after_six):
    june = Period.parse("2026-06")
    assert bool(queries(now, series("2026-05=100"), period=june)) is after_a_month
    assert bool(queries(now, series("2025-12=100"), period=june)) is after_six


def test_a_figure_for_the_year_so_far_is_judged_by_its_pace():
    assert queries("90", series("2026-01=10"), SO_FAR) == []
    assert queries("10", series("2025-12=120"), SO_FAR, Period.parse("2026-01")) == []
    assert queries("100000", series("2025-12=120"), SO_FAR, Period.parse("2026-01")) == ["variance-jump"]


@given(
    st.lists(st.decimals("0.01", "1E9", places=2), min_size=1, max_size=20),
    st.sampled_from(["-1", "10000", "0.0001"]),
)
def test_a_sign_flip_or_a_slip_of_unit_is_remarked_however_wild_the_history_or_small_the_cell(values, factor):
    expected = "variance-sign" if factor == "-1" else "variance-jump"
    assert queries(values[-1] * Decimal(factor), months(*values), largest="1E20") == [expected]
