"""What a resubmission changes, why, and what else it touches."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from bythebook.core import Cell, Period, Text, plain, shortest
from bythebook.harness.events import Marked, QueryExplained
from bythebook.pages.tables import as_csv, marked_as_test

HEADER = ("form", "row", "column", "released", "resubmitted", "difference", "cause")


@dataclass(frozen=True)
class ResubmittedCell:
    """As filed."""

    cell: Cell
    released: Decimal | None
    resubmitted: Decimal | None
    causes: Sequence[Text]

    @property
    def change(self) -> Decimal | None:
        if self.released is None or self.resubmitted is None:
            return None
        places = -int(self.resubmitted.as_tuple().exponent)
        return shortest(Fraction(self.resubmitted) - Fraction(self.released), places)


@dataclass(frozen=True)
class ReplacedEdition:
    form: str
    number: int
    run: str
    returned: Marked | None
    differences: Sequence[ResubmittedCell]


@dataclass(frozen=True)
class Resubmission:
    reason: QueryExplained | None
    replaced: Sequence[ReplacedEdition]
    siblings: Sequence[tuple[str, int]]
    """The period's other editions, which were checked against the new figures and stand."""
    outstanding: Sequence[tuple[str, int]]
    """Those that have been returned too, and that this run does not replace."""
    later: Sequence[tuple[str, Period, int]]
    """Editions that took the replaced figures as history."""


def differences_csv(resubmission: Resubmission, *, is_test: bool) -> str:
    rows = (
        (*one.cell, plain(one.released), plain(one.resubmitted), plain(one.change), "; ".join(c.en for c in one.causes))
        for form in resubmission.replaced
        for one in form.differences
    )
    table = [HEADER, *rows]
    return as_csv(marked_as_test(table) if is_test else table)
