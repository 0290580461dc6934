"""A run's indicators, from its records."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from bythebook.checks.indicators import IndicatorBook, IndicatorResult, indicator_findings
from bythebook.checks.variance import Oddity, Outlier, square_root
from bythebook.core import Cell, Finding, Period, exactly
from bythebook.filing.run_records import FilingRecords
from bythebook.rulebook.grid.cell_rules import Accrual, CellKind
from bythebook.rulebook.project import Bands

OF_THE_LIMIT = Fraction(1, 50)
"""An indicator's move is too small to ask about if it is under this share of the limit."""


def indicators_of(run: FilingRecords) -> tuple[tuple[IndicatorResult, ...], list[Finding]]:
    """The result of each indicator in the plan, and the queries that they raise."""
    in_force = run.plan.indicators
    book = IndicatorBook(run.forms, run.plan.periods, run.figures.exact(), run.series)
    results = tuple(map(book.result, in_force))
    return results, [query for pair in zip(in_force, results, strict=True) for query in indicator_findings(*pair)]


def behind_indicators(
    run: FilingRecords, results: Sequence[IndicatorResult], bands: Mapping[str, Bands]
) -> Iterator[Outlier]:
    """For each indicator that has moved, the cell that moved it most.

    A form's own bands are too wide for such a cell: what is nothing beside all loans may be much of those in default.
    """
    for result in results:
        if result.exact is None or result.exact_previous is None or result.previous_period is None:
            continue
        months = round((run.request.period.end - result.previous_period.end).days / 30)
        was, moved = abs(Fraction(result.exact_previous)), abs(Fraction(result.exact) - Fraction(result.exact_previous))
        found = []
        for cell in (cell for cell in result.cells if cell.form in bands):
            share = Fraction(bands[cell.form].least_change) / 2 * square_root(months)
            if moved > max(was * share, abs(Fraction(result.limit)) * OF_THE_LIMIT):
                found.append(_outlier(run, cell, result.previous_period, share))
        if odd := [one for one in found if one and not one.low <= one.now <= one.high]:
            yield max(odd, key=lambda one: abs(one.excess) / max(abs(Fraction(one.now)), abs(Fraction(one.expected))))


def _outlier(run: FilingRecords, cell: Cell, since: Period, share: Fraction) -> Outlier | None:
    form, period = run.forms[cell.form], run.plan.periods[cell.form]
    rule, against = form.cells[cell], since.containing_end(period.frequency)
    now, earlier = run.figures.exact()[cell], run.series.get(cell, {}).get(against)
    if now is None or earlier is None or cell.row in form.ranked_rows or rule.kind is CellKind.PERCENT:
        return None
    if rule.accrues is Accrual.YEAR and against.year_start() != period.year_start():
        return None
    expected = Fraction(earlier) * (Fraction(period.number, against.number) if rule.accrues is Accrual.YEAR else 1)
    return Outlier(
        cell=cell,
        oddity=Oddity.INDICATOR,
        against=against,
        earlier=earlier,
        now=exactly(form.in_filed_unit(cell, now)),
        expected=exactly(expected),
        low=exactly(expected - abs(expected) * share),
        high=exactly(expected + abs(expected) * share),
    )
