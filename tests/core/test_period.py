from datetime import date, timedelta

import pytest
from hypothesis import given, strategies as st
from pydantic import TypeAdapter

from bythebook.core import Frequency, Period

days = st.dates(date(1990, 1, 1), date(2100, 1, 1))
frequencies = st.sampled_from(Frequency)
year_ends = st.integers(1, 12)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("2026-W39", "2026-09-21", "2026-09-27"),
        ("2026-W53", "2026-12-28", "2027-01-03"),
        ("2026-09-T1", "2026-09-01", "2026-09-10"),
        ("2024-02-T3", "2024-02-21", "2024-02-29"),
        ("2026-08-T3", "2026-08-21", "2026-08-31"),
        ("2026-09", "2026-09-01", "2026-09-30"),
        ("2026-Q3", "2026-07-01", "2026-09-30"),
        ("2026-H1", "2026-01-01", "2026-06-30"),
        ("2026", "2026-01-01", "2026-12-31"),
        ("FYE2027-03", "2026-04-01", "2027-03-31"),
        ("FYE2027-03-H2", "2026-10-01", "2027-03-31"),
        ("FYE2027-03-Q1", "2026-04-01", "2026-06-30"),
        ("FYE2024-02-Q4", "2023-12-01", "2024-02-29"),
    ],
)
def test_each_spelling(text, start, end):
    period = Period.parse(text)
    assert (str(period.start), str(period.end), str(period)) == (start, end, text)


@pytest.mark.parametrize("text", ["", "2026-13", "2026-9", "2025-W53", "2026-W00", "2026-Q5", "2026-09-T4", "26-09"])
def test_what_is_no_period(text):
    with pytest.raises(ValueError, match=r"period|week"):
        Period.parse(text)


@given(days, frequencies, year_ends)
def test_periods_tile_the_calendar(day, frequency, year_end):
    period = Period.containing(day, frequency, year_end)
    assert period.start <= day <= period.end
    assert Period.parse(str(period)) == period
    assert period.previous().end + timedelta(days=1) == period.start


@given(days, frequencies, year_ends)
def test_a_stored_period_keeps_its_fiscal_year(day, frequency, year_end):
    period, stored = Period.containing(day, frequency, year_end), TypeAdapter(Period)
    again = stored.validate_json(stored.dump_json(period))
    assert (again, again.year_end) == (period, year_end)
    assert year_end != 12 or stored.dump_python(period, mode="json") == str(period)


@pytest.mark.parametrize(
    ("text", "number", "opening"),
    [
        ("2026-04/FYE03", 1, "2026-03"),
        ("2027-01/FYE03", 10, "2026-03"),
        ("2026-04-T2/FYE03", 2, "2026-03-T3"),
        ("2026-W14/FYE03", 1, "2026-W13"),
        ("FYE2027-03-Q4", 4, "FYE2026-03-Q4"),
    ],
)
def test_a_fiscal_year_counts_from_its_own_start(text, number, opening):
    period = Period.parse(text)
    assert (period.number, str(period.year_start())) == (number, opening)


@given(days, frequencies)
def test_last_year_has_the_same_name_in_the_year_before(day, frequency):
    period = Period.containing(day, frequency)
    name = str(period)
    earlier = period.last_year()
    assert str(earlier) == f"{int(name[:4]) - 1}{name[4:]}" or (earlier is None and name.endswith("W53"))


@given(days, frequencies)
def test_the_year_starts_from_the_last_period_of_the_year_before(day, frequency):
    period = Period.containing(day, frequency)
    opening = period.year_start()
    following = Period.containing(opening.end + timedelta(days=1), frequency)
    assert int(str(opening)[:4]) + 1 == int(str(following)[:4]) == int(str(period)[:4])


@pytest.mark.parametrize(
    ("run", "due"),
    [
        ("2026-08", {"2026-08-T3", "2026-08"}),
        ("2026-05", {"2026-05-T3", "2026-05"}),  # ends on a Sunday
        ("2026-Q3", {"2026-09-T3", "2026-09", "2026-Q3"}),
        ("2026-12", {"2026-12-T3", "2026-12", "2026-Q4", "2026-H2", "2026"}),
        ("2026-09-T3", {"2026-09-T3"}),
        ("2026-03/FYE03", {"2026-03-T3", "2026-03", "FYE2026-03-Q4", "FYE2026-03-H2", "FYE2026-03"}),
        ("2026-12/FYE03", {"2026-12-T3", "2026-12", "FYE2027-03-Q3"}),
    ],
)
def test_a_run_takes_what_closes_with_it(run, due):
    assert {str(found) for frequency in Frequency if (found := Period.parse(run).due(frequency))} == due
