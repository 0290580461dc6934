"""Period arithmetic on filed figures. What rests on a period that is missing is None, and never zero."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from bythebook.core import Cell, Exact, Period, Record, half_up
from bythebook.harness.skills.registry import python_skill
from bythebook.harness.skills.skill import Action, Arguments, Contract
from bythebook.rulebook.forms import Form, FormId
from bythebook.rulebook.grid.cell_rules import Accrual

Series = Mapping[Period, Decimal]


class PeriodArguments(Arguments):
    form: FormId
    period: Period


class Movement(Record):
    cell: Cell
    closing: Exact
    opening: Exact | None = None
    """Where the figure stood as the period began. A figure for the period alone has none."""
    previous: Exact | None = None
    change: Exact | None = None
    change_percent: Exact | None = None
    last_year: Exact | None = None
    year_on_year: Exact | None = None
    year_on_year_percent: Exact | None = None
    year_start: Exact | None = None
    year_to_date: Exact | None = None
    """For a balance, its change since the year's start; otherwise, what has built up since then."""


class Movements(Record):
    movements: tuple[Movement, ...]


PERIODS = Contract("periods", PeriodArguments, Movements, frozenset({Action.READ_CELLS, Action.READ_HISTORY}))
PERIOD_ARITHMETIC = python_skill("period_arithmetic", "1.0.0", PERIODS.kind, *sorted(PERIODS.actions))


def movement(form: Form, cell: Cell, period: Period, closing: Decimal, series: Series) -> Movement:
    places, accrues = form.places(cell), form.cells[cell].accrues
    zero = half_up(Fraction(0), places)

    def less(earlier: Decimal | None) -> Decimal | None:
        return None if earlier is None else half_up(Fraction(closing) - Fraction(earlier), places)

    def percent(earlier: Decimal | None) -> Decimal | None:
        return half_up((Fraction(closing) - Fraction(earlier)) / abs(Fraction(earlier)) * 100, 2) if earlier else None

    before, year_ago, start = _earlier(period, period.year_end)
    previous = series.get(before)
    last_year = series.get(year_ago) if year_ago else None
    year_start = zero if accrues else series.get(start)
    opening = zero if accrues is Accrual.YEAR and period.number == 1 else previous
    base = opening if accrues is not Accrual.PERIOD else previous
    return Movement(
        cell=cell,
        closing=closing,
        opening=None if accrues is Accrual.PERIOD else opening,
        previous=previous,
        change=less(base),
        change_percent=percent(base),
        last_year=last_year,
        year_on_year=less(last_year),
        year_on_year_percent=percent(last_year),
        year_start=year_start,
        year_to_date=_summed(period, closing, series, places) if accrues is Accrual.PERIOD else less(year_start),
    )


@lru_cache(maxsize=16)
def _earlier(period: Period, _year_end: int) -> tuple[Period, Period | None, Period]:
    """Equal periods may lie in different fiscal years, so the year's end is part of the cache's key."""
    return period.previous(), period.last_year(), period.year_start()


def _summed(period: Period, closing: Decimal, series: Series, places: int) -> Decimal | None:
    total = Fraction(closing)
    while period.number > 1:
        period = period.previous()
        if period not in series:
            return None
        total += Fraction(series[period])
    return half_up(total, places)
