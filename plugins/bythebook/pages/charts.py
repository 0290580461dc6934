"""Lays out a trend for `chart.html`, which draws it as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from bythebook.core import Period


@dataclass(frozen=True)
class TrendPoint:
    period: Period
    value: Decimal | None
    """A period with no figure is a gap."""
    is_signed: bool = True
    limit: Decimal | None = None
    is_breach: bool = False


@dataclass(frozen=True)
class Trend:
    """One point for each period, oldest first."""

    points: Sequence[TrendPoint]

    @property
    def known(self) -> list[TrendPoint]:
        return [point for point in self.points if point.value is not None]

    def x(self, point: TrendPoint, left: int, right: int) -> int:
        """Each point stands in the middle of an equal share of the width."""
        return left + (right - left) * (2 * self.points.index(point) + 1) // (2 * len(self.points))

    def y(self, value: Decimal, top: int, bottom: int) -> int:
        low, high = self._range
        return round(bottom - (bottom - top) * (value - low) / (high - low)) if high > low else (top + bottom) // 2

    def labelled(self, room: int) -> list[TrendPoint]:
        """The points that have their period and value written, where there is room for so many. The last always has."""
        step, found = -(-len(self.points) // room), [self.points[-1]]
        for point in reversed(self.known):
            if self.points.index(found[0]) - self.points.index(point) >= step:
                found.insert(0, point)
        return found

    @cached_property
    def _range(self) -> tuple[Decimal, Decimal]:
        """It spans at least half the limit, so that a figure near its limit is drawn near it."""
        figures = [figure for point in self.points for figure in (point.value, point.limit) if figure is not None]
        low, high = min(figures), max(figures)
        margin = max(abs(self.points[-1].limit or Decimal(0)) / 2 - (high - low), Decimal(0)) / 2
        return low - margin, high + margin
