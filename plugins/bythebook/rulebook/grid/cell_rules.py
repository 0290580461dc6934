"""How one cell is made: measured from a fact, worked out by a formula, printed as a constant, or left to people."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from bythebook.core import Cell
from bythebook.notation.sheets import Place
from bythebook.notation.syntax import Expression, When, references
from bythebook.rulebook.filters import Condition


class CellKind(StrEnum):
    AMOUNT = "amount"
    COUNT = "count"
    PERCENT = "percent"
    TEXT = "text"
    DATE = "date"
    CODE = "code"

    @property
    def is_number(self) -> bool:
        return self in (CellKind.AMOUNT, CellKind.COUNT, CellKind.PERCENT)


class Accrual(StrEnum):
    """The time over which a figure builds up. A balance has none."""

    YEAR = "year"
    PERIOD = "period"


@dataclass(frozen=True)
class Measure:
    """A sum of a fact's column, a count of its distinct values, or its one value."""

    fact: str
    function: str
    column: str


class EarlierCell(NamedTuple):
    when: When
    cell: Cell

    def __str__(self) -> str:
        return f"{self.when}({self.cell})"


@dataclass(frozen=True)
class CellRule:
    """A cell has a measure, a formula or a text. With none of them, it has no source."""

    cell: Cell
    definition: str
    kind: CellKind
    accrues: Accrual | None
    measure: Measure | None = None
    row_filter: tuple[Condition, ...] = ()
    column_filter: tuple[Condition, ...] = ()
    formula: Expression | None = None
    text: str | None = None
    totals: tuple[Expression, ...] = ()
    """It is declared to equal each of these sums."""

    @property
    def unsourced(self) -> bool:
        return self.measure is None and self.formula is None and self.text is None

    @property
    def is_constant(self) -> bool:
        """Whether the layout alone gives it, with the rulebook's parameters."""
        return self.text is not None or (self.formula is not None and not any(references(self.formula)))

    @cached_property
    def operands(self) -> tuple[Cell, ...]:
        """This period's cells that its formula reads, of any form."""
        refs = references(self.formula) if self.formula else ()
        return tuple(Place(*self.cell).cell(ref) for ref in refs if not ref.when)

    @cached_property
    def earlier_operands(self) -> tuple[EarlierCell, ...]:
        refs = references(self.formula) if self.formula else ()
        return tuple(EarlierCell(ref.when, Place(*self.cell).cell(ref)) for ref in refs if ref.when)

    def __str__(self) -> str:
        return self._written

    @cached_property
    def _written(self) -> str:
        if self.measure is None:
            return f"= {self.formula or self.text}" if not self.unsourced else ""
        where = " and ".join(map(str, self.row_filter + self.column_filter))
        measure = f"{self.measure.function}({self.measure.column}) of {self.measure.fact}"
        return f"{measure} where {where}" if where else measure
