"""Gives each odd cell the drivers without which it would be within its band.

Each source row that moved is claimed by one driver, so cells share a query exactly where they share its rows.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from bythebook.checks.variance import Oddity, Outlier
from bythebook.core import Cell, digest
from bythebook.engine.engine import literal
from bythebook.filing.causes.drivers import MINOR, Driver, DriverKind
from bythebook.filing.causes.evidence import Dossier
from bythebook.filing.diagnosis.movements import few_holding
from bythebook.filing.diagnosis.sides import FEW
from bythebook.rulebook.grid.cell_rules import Accrual

APART = 3
"""A row that has moved this many times as far as the next of its kind is a cause by itself."""
LEAST = Fraction(1, 10)
"""Less than this share of what is still odd about a cell explains nothing."""

_TURNOVER = (DriverKind.NEW, DriverKind.GONE)
_ONE_CHANGE = (DriverKind.RECLASSIFIED, DriverKind.ENTERED, DriverKind.LEFT, DriverKind.REVALUED)
"""Rows that have undergone one of these alike have one cause, whichever cells they are in."""


class Claims:
    """The column `driver` of the dossier's moves is a position in `_drivers`."""

    def __init__(self, dossier: Dossier, material: Fraction) -> None:
        """An amount is `material` to the whole institution from that much, in the base unit."""
        self._dossier, self._session, self._moves = dossier, dossier.session, dossier.moves
        self._material = material
        self._drivers: list[Driver] = []
        found = self._session.rows(
            f"select kind, source, detail, direction from {self._moves} "
            "group by all order by sum(abs(moved)) desc, 1, 2, 3, 4"
        )
        events = [Driver(DriverKind(kind), *rest) for kind, *rest in found]
        # A downgrade goes with more days overdue, and is the better name for both.
        events.sort(key=lambda event: (event.subject, event.detail) not in dossier.events.coded)
        for event in events:
            for key in self._standing_apart(event) if event.kind is not DriverKind.REVALUED else ():
                self._claim_rows(event, [key])
            if event.kind in _ONE_CHANGE:
                self._claim(event, _is(event))

    def drivers_of(self, outlier: Outlier, others: Mapping[Driver, Fraction]) -> dict[Driver, Fraction]:
        """Each with what it moved the cell by, in the filed unit. `others` are the drivers that are no rows."""
        form = self._dossier.run.forms[outlier.cell.form]
        scale, accrues = form.in_filed_unit(outlier.cell, Fraction(1)), form.cells[outlier.cell].accrues is Accrual.YEAR
        chosen: dict[Driver, Fraction] = {}
        sign, held = 1 if outlier.excess > 0 else -1, Fraction(0)
        while not chosen or not outlier.is_explained_by(held):
            claimed, free = self._sums(outlier, scale)
            offered = {driver: by * scale for driver, by in others.items()} | claimed
            offered = {
                driver: by
                for driver, by in (offered | _net(outlier, free, sign, accrues)).items()
                if driver not in chosen
            }
            best = max(offered, key=lambda driver: offered[driver] * sign, default=None)
            if best is None or offered[best] * sign <= abs(outlier.excess - held) * LEAST:
                break
            driver = self._open(outlier, best, offered[best] / scale, scale) if best in free else best
            chosen[driver] = self._sums(outlier, scale)[0][driver] if best in free else offered[best]
            held += min(chosen[driver], offered[best], key=abs)
        return chosen

    def lines_of(self, driver: Driver, cells: Sequence[Cell]) -> str:
        """The driver's moves in those cells, for a query's `from`."""
        named = ", ".join(literal(str(cell)) for cell in cells)
        return f"(select * from {self._moves} where driver = {self._drivers.index(driver)} and cell in ({named}))"

    def _sums(self, outlier: Outlier, scale: Fraction) -> tuple[dict[Driver, Fraction], dict[Driver, Fraction]]:
        """What the cell's rows moved it by: under each driver, and under each kind of event that none has claimed."""
        claimed, free = defaultdict[Driver, Fraction](Fraction), dict[Driver, Fraction]()
        query = (
            f"select driver, kind, source, sum(moved) from {self._moves} where {_in(outlier)} group by all order by all"
        )
        for driver, kind, source, moved in self._session.rows(query):
            if driver is None:
                free[Driver(DriverKind(kind), source)] = Fraction(moved) * scale
            else:
                claimed[self._drivers[driver]] += Fraction(moved) * scale
        return claimed, free

    def _open(self, outlier: Outlier, event: Driver, amount: Fraction, scale: Fraction) -> Driver:
        """A new driver: the few rows that hold most of the amount, or else all the cell's rows of that event."""
        own = f"{_in(outlier)} and driver is null and {_is(event)}"
        found = self._session.rows(
            f"select source_key, sum(moved) from {self._moves} where {own} "
            f"group by 1 order by 2 {'desc' if amount > 0 else 'asc'}, 1 limit {FEW}"
        )
        top = [(key, Fraction(moved)) for key, moved in found]
        if not (keys := few_holding(top, amount)):
            return self._claim(event._replace(mark=str(outlier.cell)), own)
        if event.kind in _TURNOVER and outlier.oddity is not Oddity.INDICATOR and abs(amount) < self._material:
            return self._claim(event._replace(mark=MINOR), own)
        # Each row that would have raised the query alone may have a reason of its own.
        is_enough = not outlier.low <= Fraction(outlier.expected) + top[0][1] * scale <= outlier.high
        return self._claim_rows(event, keys[:1] if is_enough else keys)

    def _standing_apart(self, event: Driver) -> Iterator[str]:
        top = self._session.rows(
            f"select source_key, max(abs(moved)) from {self._moves} where driver is null and {_is(event)} "
            f"group by 1 order by 2 desc, 1 limit {FEW + 1}"
        )
        count = max((n for n in range(1, len(top)) if top[n - 1][1] >= top[n][1] * APART), default=0)
        return (key for key, moved in top[:count] if moved >= max(self._material, 2))

    def _claim_rows(self, event: Driver, keys: Sequence[str]) -> Driver:
        """A place is shown to every reader, so it holds no key."""
        rows = f"{_is(event)} and source_key in ({', '.join(map(literal, keys))})"
        return self._claim(event._replace(mark=digest(keys[0])[:6]), rows)

    def _claim(self, driver: Driver, rows: str) -> Driver:
        """Takes those rows in every cell, whichever of their columns has reclassified them there."""
        if driver not in self._drivers:
            self._drivers.append(driver)
        self._session.execute(
            f"update {self._moves} set driver = {self._drivers.index(driver)} "
            f"where driver is null and source = {literal(driver.subject)} and kind = '{driver.kind}' "
            f"and source_key in (select source_key from {self._moves} where {rows})"
        )
        return driver


def _net(outlier: Outlier, free: Mapping[Driver, Fraction], sign: int, accrues: bool) -> dict[Driver, Fraction]:
    """Rows come and go in any book, so the unclaimed count only by their net, beyond the growth that was expected."""
    ordinary = {event: by for event, by in free.items() if event.kind is not DriverKind.LEAPT}
    found = {event: by for event, by in free.items() if event not in ordinary}
    if onward := [event for event, by in ordinary.items() if by * sign > 0]:
        growth = Fraction(outlier.expected) - Fraction(outlier.earlier)
        main = max(onward, key=lambda event: abs(ordinary[event]))
        # Every account of the year's income rises, so that the largest has risen most says nothing.
        if not (accrues and main.kind is DriverKind.ROSE):
            found[main] = sum(ordinary.values()) - growth
    return found


def _is(event: Driver) -> str:
    values = ", ".join(map(literal, (event.kind, event.subject, event.detail, event.direction)))
    return f"(kind, source, detail, direction) = ({values})"


def _in(outlier: Outlier) -> str:
    return f"cell = {literal(str(outlier.cell))}"
