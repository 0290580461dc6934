"""One cell as we filed it and as people worked it out, and what may have made them differ."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from bythebook.core import Cell, Exact, Record, Text, tr


class Cause(StrEnum):
    ROUNDING = "rounding"
    UNIT = "unit"
    SIGN = "sign"
    TRANSPOSED_DIGITS = "transposed_digits"
    SWAPPED_CELLS = "swapped_cells"
    STALE = "stale"
    SOURCE_ROW = "source_row"
    DEFINITION_VERSION = "definition_version"
    FOLLOWS = "follows"
    UNEXPLAINED = "unexplained"


CAUSE_NAMES = {
    Cause.ROUNDING: tr("rounding"),
    Cause.UNIT: tr("unit"),
    Cause.SIGN: tr("sign"),
    Cause.TRANSPOSED_DIGITS: tr("transposed digits"),
    Cause.SWAPPED_CELLS: tr("swapped cells"),
    Cause.STALE: tr("last period's figure"),
    Cause.SOURCE_ROW: tr("source row"),
    Cause.DEFINITION_VERSION: tr("definition version"),
    Cause.FOLLOWS: tr("follows its parts"),
    Cause.UNEXPLAINED: tr("unexplained"),
}


class ManualDifference(Record):
    """In the filed unit. None is a blank."""

    cell: Cell
    system: Exact | None
    manual: Exact | None
    cause: Cause
    detail: Text | None = None
    candidates: tuple[Cause, ...] = ()
    """Causes that fit, where none is proved."""


@dataclass(frozen=True)
class ComparedCell:
    """In the filed unit."""

    cell: Cell
    exact: Fraction
    system: Decimal
    manual: Decimal
    places: int
    is_count: bool

    @property
    def unit(self) -> Fraction:
        return Fraction(1, 10**self.places)

    @property
    def error(self) -> Fraction:
        return Fraction(self.manual) - self.exact

    @property
    def is_rounding(self) -> bool:
        """No more than the last place."""
        return self.manual == self.system or (
            not self.is_count and self.exact != 0 and abs(Fraction(self.manual - self.system)) <= self.unit
        )

    def shows(self, exact: Fraction | Decimal) -> bool:
        """Whether the manual figure is that value, rounded one way or the other."""
        return abs(Fraction(self.manual) - Fraction(exact)) < self.unit


@dataclass(frozen=True)
class Fit:
    cause: Cause
    detail: Text | None = None
    is_proof: bool = True
