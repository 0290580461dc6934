"""Finds the cells that have moved oddly. A band comes from medians, which one odd period cannot bend."""

import math
from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise
from statistics import median_high, median_low

from bythebook.core import Cell, Exact, Number, Period, Record, exactly, tr
from bythebook.core.amount import ExactNumber
from bythebook.harness.skills.registry import python_skill
from bythebook.harness.skills.skill import Action, Arguments, Contract
from bythebook.rulebook.forms import Form, FormId
from bythebook.rulebook.grid.cell_rules import Accrual, CellKind
from bythebook.rulebook.project import Bands

JUMP = 1000
"""This is well under 10,000, so that a slip of unit is caught however the figure has moved besides."""
VANISHING = 100
"""A fall to zero is odd even from this many times below the materiality floor."""
LEAST_CHANGES = 5

Series = Mapping[Period, Decimal]


class Oddity(StrEnum):
    SIGN = "variance-sign"
    JUMP = "variance-jump"
    ZERO = "variance-zero"
    BAND = "variance-band"
    INDICATOR = "variance-indicator"


ODDITY_NAMES = {
    Oddity.SIGN: tr("the sign has flipped"),
    Oddity.JUMP: tr("a {jump:,}-fold change or more", jump=JUMP),
    Oddity.ZERO: tr("it has fallen to zero"),
    Oddity.BAND: tr("the change is outside the band of the cell's history"),
    Oddity.INDICATOR: tr("the change has moved an indicator"),
}
TRACED = "variance-cause"
"""This is the rule of a query whose cause is known. Any other is named after what is odd about its cells."""
VARIANCE_RULES = frozenset({TRACED, *Oddity})


class VarianceArguments(Arguments):
    form: FormId
    period: Period
    bands: Bands


class Outlier(Record):
    """The figures are in the filed unit."""

    cell: Cell
    oddity: Oddity
    against: Period
    earlier: Exact
    now: ExactNumber
    expected: ExactNumber
    low: ExactNumber
    high: ExactNumber

    @property
    def excess(self) -> Fraction:
        return Fraction(self.now) - Fraction(self.expected)

    @property
    def is_slight(self) -> bool:
        """Whether it has fallen to zero from too little to leave its band."""
        return self.oddity is Oddity.ZERO and self.low <= 0 <= self.high

    def is_explained_by(self, amount: Fraction) -> bool:
        """Whether the figure would be back at its band, had it not moved by that amount."""
        rest = Fraction(self.now) - amount
        return rest <= self.high if self.excess > 0 else rest >= self.low


class Variances(Record):
    compared: int
    """How many cells had any history."""
    outliers: tuple[Outlier, ...]


VARIANCE = Contract("variance", VarianceArguments, Variances, frozenset({Action.READ_CELLS, Action.READ_HISTORY}))
VARIANCE_BANDS = python_skill("variance_bands", "2.0.0", VARIANCE.kind, *sorted(VARIANCE.actions))
FIRST_VARIANCE_BANDS = python_skill("variance_bands", "1.0.0", VARIANCE.kind, *sorted(VARIANCE.actions))
"""The editions that were made with this one are replayed with it."""


def variances(
    form: Form,
    arguments: VarianceArguments,
    exact: Mapping[Cell, Number | None],
    history: Mapping[Cell, Series],
    *,
    is_first: bool = False,
) -> dict[str, object]:
    """Judges unrounded figures, since a 10,000-fold fall may round to nothing. `is_first` is the skill's version."""
    now = {
        cell: form.in_filed_unit(cell, value)
        for cell, rule in form.cells.items()
        if (value := exact[cell]) is not None and rule.kind is not CellKind.PERCENT
    }
    largest = {
        kind: max((abs(v) for c, v in now.items() if form.cells[c].kind is kind), default=0) for kind in CellKind
    }
    # A rank is another customer's from one period to the next, so a list is judged by its totals alone.
    steady = (cell for cell in form.filed_cells if cell.row not in form.ranked_rows)
    compared = [cell for cell in steady if cell in now and history.get(cell)]
    found = []
    for cell in compared:
        rule = form.cells[cell]
        trivial = Fraction(arguments.bands.materiality) * largest[rule.kind]
        floor = max(trivial, Fraction(2, 10 ** form.places(cell)))
        found.append(_judge(cell, now[cell], history[cell], rule.accrues is Accrual.YEAR, floor, arguments, is_first))
    return {"compared": len(compared), "outliers": list(filter(None, found))}


def _judge(
    cell: Cell,
    now: Fraction,
    series: Series,
    accrues: bool,
    floor: Fraction,
    arguments: VarianceArguments,
    is_first: bool,
) -> Outlier | None:
    def pace(period: Period) -> int:
        """A figure that builds up over the year is compared as its average for each period so far."""
        return period.number if accrues else 1

    def odd(oddity: Oddity, against: Period) -> Outlier:
        figures = {name: exactly(value * pace(period)) for name, value in band.items()}
        return Outlier(cell=cell, oddity=oddity, against=against, earlier=series[against], now=exactly(now), **figures)

    period = arguments.period
    ratios = ((past, *series[past].as_integer_ratio()) for past in sorted(series, key=lambda past: past.end))
    levels = [(past, Fraction(above, below * pace(past))) for past, above, below in ratios]
    level, (past, last) = now / pace(period), levels[-1]
    stretch = Fraction(1) if is_first else square_root(period.since(past))
    band = _band(levels, period, floor / pace(period), accrues, arguments.bands, stretch)
    if level and (nonzero := [(when, value) for when, value in levels if value]):
        when, value = nonzero[-1]
        if level * value < 0:
            return odd(Oddity.SIGN, when)
        # A rise from zero is no multiple of anything.
        if (last or is_first) and not Fraction(1, JUMP) < level / value < JUMP:
            return odd(Oddity.JUMP, when)
    if accrues and past.year_start() != period.year_start():
        return None
    # Small cells empty all the time, as their one loan is repaid.
    if not level and abs(last) * VANISHING > floor and abs(last) > 1:
        return odd(Oddity.JUMP if is_first else Oddity.ZERO, past)
    return None if band["low"] <= level <= band["high"] else odd(Oddity.BAND, past)


def square_root(periods: int) -> Fraction:
    """Chance movements partly cancel, so over four periods a figure strays twice as far as over one."""
    return Fraction(math.isqrt(max(periods, 1) * 10_000), 100)


def _band(
    levels: list[tuple[Period, Fraction]],
    period: Period,
    floor: Fraction,
    accrues: bool,
    bands: Bands,
    stretch: Fraction,
) -> dict[str, Fraction]:
    past, last = levels[-1]
    # In whole numbers of a unit so small that each change, median and spread is one. Fractions are ten times as slow.
    gaps = [later.since(earlier) for (earlier, _), (later, _) in pairwise(levels)]
    scale = 4 * math.lcm(*gaps) * math.lcm(*(level.denominator for _, level in levels))
    units = [(when, level.numerator * (scale // level.denominator)) for when, level in levels]
    changes = [
        (after - before) // gap
        for ((earlier, before), (later, after)), gap in zip(pairwise(units), gaps, strict=True)
        if not accrues or earlier.year_start() == later.year_start()
    ]
    if len(changes) < LEAST_CHANGES:
        share = Fraction(bands.short_history)
        # However long the time, a figure that has all but gone stays odd.
        shrunk, grown = abs(last) * max(share, 1 - (1 - share) / stretch), abs(last) * share * stretch
        below, above = (shrunk, grown) if last > 0 else (grown, shrunk)
        return {"expected": last, "low": last - max(below, floor), "high": last + max(above, floor)}
    middle, gap = _median(changes), period.since(past)
    usual, spread = Fraction(middle, scale), Fraction(_median([abs(one - middle) for one in changes]), scale)
    centre = last + usual * gap
    width = max(spread * Fraction(bands.spreads) * gap, abs(last) * Fraction(bands.least_change) * stretch, floor)
    return {"expected": centre, "low": centre - width, "high": centre + width}


def _median(even: list[int]) -> int:
    return (median_low(even) + median_high(even)) // 2
