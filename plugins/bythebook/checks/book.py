"""The figures that a run's checks read: its own, those of earlier periods, and forms prepared elsewhere."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Literal

from pydantic import Field

from bythebook.core import Cell, Exact, Number, Period, Sha256, Text, last_place, plain, tr
from bythebook.harness.proposals import Change
from bythebook.notation.arithmetic import ZERO, Approximation, NoValue
from bythebook.notation.sheets import Sheet, natural_order
from bythebook.notation.syntax import When
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellKind

Values = Mapping[Cell, Number | None]


class OutsideForms(Change):
    kind = "outside_form"
    title = tr("Forms prepared elsewhere, with no row trace")

    file: Sha256
    values: tuple[tuple[Cell, Exact], ...] = Field(min_length=1)
    """The figures as they were filed."""

    @property
    def subjects(self) -> set[str]:
        return {cell.form for cell, _ in self.values}

    def lines(self) -> list[dict[str, str]]:
        return [{"cell": str(cell), "filed": plain(value)} for cell, value in self.values]


def not_in_pack(form: str) -> Text:
    return tr("{form} is not in the pack", form=form)


@dataclass(frozen=True)
class FigureBook:
    """A run's figures as rules read them: amounts in the filed unit, and percentages as fractions."""

    forms: Mapping[str, Form]
    values: Values
    figures: Literal["exact", "filed"]
    absent: Mapping[str, Text]
    """Why a form of the pack is not in the run."""
    periods: Mapping[str, Period] = field(default_factory=dict)
    history: Mapping[Cell, Mapping[Period, Decimal]] = field(default_factory=dict)
    outside: Mapping[Cell, Decimal] = field(default_factory=dict)
    is_exact: bool = False
    """Whether the run keeps its quotients as fractions. Those of the first release do not."""

    _sheets: dict[tuple[str, When | None], Sheet] = field(default_factory=dict, init=False)

    @classmethod
    def of_ones(cls, forms: Mapping[str, Form]) -> "FigureBook":
        """A book in which every cell is 1 serves to find out which cells a rule reads."""
        return cls(forms, {cell: Decimal(1) for form in forms.values() for cell in form.cells}, "exact", {})

    @cached_property
    def entered(self) -> set[str]:
        return {cell.form for cell in self.outside}

    def is_empty(self, cell: Cell) -> bool:
        """Whether the cell is zero, or is a formula over nothing but such cells."""
        if cell.form not in self.forms:
            return self.outside.get(cell) == 0
        rule = self.forms[cell.form].cells[cell]
        return all(map(self.is_empty, rule.operands)) if rule.operands else not self.values[cell]

    def __call__(self, form: str, when: When | None) -> Sheet:
        if (sheet := self._sheets.get((form, when))) is None:
            own = self.forms.get(form)
            sheet = self._sheets[form, when] = self._own(own, when) if own else self._other(form, when)
        return sheet

    def _own(self, form: Form, when: When | None) -> Sheet:
        values = self._earlier(form, when) if when else self.values
        numbers = [cell for cell, rule in form.cells.items() if rule.kind.is_number]
        readings = {(cell.row, cell.column): self._reading(form, cell, values[cell], when) for cell in numbers}
        readings |= {(cell.row, cell.column): Approximation(ZERO) for cell in form.unused(values).intersection(numbers)}
        return Sheet([row.id for row in form.printed_rows if row.id], form.column_ids, readings)

    def _other(self, form: str, when: When | None) -> Sheet:
        values = {(cell.row, cell.column): value for cell, value in self.outside.items() if cell.form == form}
        if when or not values:
            raise NoValue(self.absent.get(form) or not_in_pack(form))
        # Known only as filed, and so perhaps rounded either way. Rounding then meets the figure itself.
        places = max(own.unit.places for own in self.forms.values())
        slack = Fraction(1, 10**places) if self.figures == "exact" else Fraction(0)
        rows, columns = (sorted(set(names), key=natural_order) for names in zip(*values, strict=True))
        return Sheet(rows, columns, {at: Approximation(Fraction(v), slack) for at, v in values.items()}, complete=False)

    def _earlier(self, form: Form, when: When) -> Values:
        now = self.periods.get(form.form)
        if now is None:
            return dict.fromkeys(form.cells)
        period = when.before(now)
        values = {cell: self.history.get(cell, {}).get(period) if period else None for cell in form.cells}
        if all(value is None for value in values.values()):
            name = f"{form.form} {period or when.lower()}"
            raise NoValue(tr("there is no history of {name}", name=name))
        return values

    def _reading(self, form: Form, cell: Cell, value: Number | None, when: When | None) -> Approximation | None:
        if value is None:
            return None
        kind = form.cells[cell].kind
        if kind is CellKind.AMOUNT and not when:
            return Approximation(Fraction(value) if self.figures == "filed" else form.in_filed_unit(cell, value))
        unit = last_place(form.places(cell))
        is_unrounded = self.is_exact and self.figures == "exact" and not when
        if kind is CellKind.PERCENT and (is_unrounded or form.cells[cell].is_constant):
            return Approximation(Fraction(value) / 100)
        if kind is CellKind.PERCENT:
            # One that was filed or entered stands for what rounds to it.
            return Approximation(Fraction(value) / 100, unit / 200)
        if self.figures == "filed" or kind is CellKind.COUNT:
            return Approximation(Fraction(value))
        # An earlier amount is known only as filed, which may have been rounded either way.
        return Approximation(Fraction(value), unit)
