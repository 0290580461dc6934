"""Groups the odd cells whose rows tell nothing, as where the past is an imported return, by their figures alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction

from bythebook.checks.variance import Oddity, Outlier
from bythebook.core import Cell
from bythebook.filing.causes.drivers import Driver, DriverKind
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.trace.drilldown import rule_of
from bythebook.rulebook.grid.cell_rules import CellKind

MAX_QUERIES = 10
"""Where more rows of a form than this are odd in one telling way, the cause is shared, and so is the query."""


def by_row(outliers: Sequence[Outlier], may_share: Callable[[Outlier], bool]) -> dict[Cell, Driver]:
    """A driver for each row and oddity, or one for the form's many rows that may share it."""
    rows = defaultdict(set)
    for one in filter(may_share, outliers):
        rows[one.cell.form, one.oddity].add(one.cell.row)
    found = {}
    for one in outliers:
        form, row = one.cell.form, one.cell.row
        is_shared = may_share(one) and len(rows[form, one.oddity]) > MAX_QUERIES
        found[one.cell] = Driver(DriverKind.UNTRACED, form if is_shared else f"{form}[{row}]", one.oddity)
    return found


class Untraced:
    """A total follows its parts, and a figure that stands in several cells has one cause in them all."""

    def __init__(
        self, run: FilingRecords, outliers: Sequence[Outlier], traced: Mapping[Cell, Sequence[Driver]]
    ) -> None:
        self._run, self._odd = run, {one.cell: one for one in outliers}
        self._drivers = dict(traced)
        self._by_row = by_row([one for one in outliers if one.cell not in traced], self._may_share)
        self._twins = {self._figure(self._odd[cell]): drivers for cell, drivers in traced.items()}

    def drivers_of(self, cell: Cell) -> Sequence[Driver]:
        if cell not in self._drivers:
            own = self._by_row[cell]
            followed = [driver for part in self._parts(cell) for driver in self.drivers_of(part)]
            found = [own] if own.subject == cell.form else list(dict.fromkeys(followed)) or [own]
            self._drivers[cell] = self._twins.setdefault(self._figure(self._odd[cell]), found)
        return self._drivers[cell]

    def _parts(self, cell: Cell) -> list[Cell]:
        """The odd cells that its formula reads, or that make up most of what is odd about a total."""
        if rule_of(self._run, cell).formula:
            return list(self._odd_operands(cell))
        for split in self._run.totals(cell.form).get(cell, ()):
            odd = {part: weight * self._odd[part].excess for part, weight in split.items() if part in self._odd}
            if odd and self._odd[cell].is_explained_by(sum(odd.values(), Fraction(0))):
                return [part for part, by in odd.items() if by * self._odd[cell].excess > 0]
        return []

    def _odd_operands(self, cell: Cell) -> Iterator[Cell]:
        for operand in rule_of(self._run, cell).operands:
            if operand in self._odd and (self._odd[cell].is_slight or not self._odd[operand].is_slight):
                yield operand

    def _may_share(self, one: Outlier) -> bool:
        """Many slips of unit or sign are one slip. Many ordinary movements may each have a reason of their own."""
        is_flow = rule_of(self._run, one.cell).accrues is not None
        return one.oddity in (Oddity.SIGN, Oddity.JUMP) or one.is_slight or is_flow

    def _figure(self, one: Outlier) -> object:
        """Counts are often alike by chance. Forms may have rounded one amount differently."""
        is_amount = rule_of(self._run, one.cell).kind is CellKind.AMOUNT
        return (one.now, round(one.earlier, 1), one.against.end) if is_amount else one.cell
