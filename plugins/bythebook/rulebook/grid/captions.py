"""Describes a cell to a person: what it is called, and its figures with their unit."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from bythebook.core import Cell, Number, Text, grouped, half_up, joined, tr
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellKind

BLANK = Text.same("–")


@dataclass(frozen=True)
class CellCaption:
    """A figure is either `filed`, which is in the form's own unit, or `exact`, which is in the base unit."""

    form: Form
    cell: Cell

    @property
    def row(self) -> Text:
        return next(Text(zh=row.zh, en=row.en) for row in self.form.rows if row.id == self.cell.row)

    @property
    def column(self) -> Text:
        return next(Text(zh=one.zh, en=one.en) for one in self.form.columns if one.id == self.cell.column)

    @property
    def name(self) -> Text:
        """The row's name, with the column's if the form has several."""
        return joined([self.row, self.column], " · ") if len(self.form.columns) > 1 else self.row

    @property
    def title(self) -> Text:
        """The name with the address, for a sentence or a list of several forms' cells."""
        return joined([self.name, self.cell], " ")

    @property
    def kind(self) -> CellKind:
        return self.form.cells[self.cell].kind

    @property
    def unit(self) -> Text:
        """The unit of a filed figure. A count and a text have none."""
        if self.kind is CellKind.AMOUNT:
            return Text(zh=self.form.unit.zh, en=self.form.unit.en)
        return Text.same("%" if self.kind is CellKind.PERCENT else "")

    def filed(self, figure: Decimal | str | None, *, is_change: bool = False) -> Text:
        """Writes a figure that is already in the form's unit. A change has its sign."""
        return self._written(figure, self.unit, is_change)

    def rounded(self, exact: Number | None, *, is_change: bool = False) -> Text:
        """Writes an exact figure in the form's unit. One that would round to nothing is written exactly."""
        if exact is None:
            return BLANK
        figure = half_up(self.form.in_filed_unit(self.cell, exact), self.form.places(self.cell))
        return (
            self.filed(figure, is_change=is_change) if figure or not exact else self.exact(exact, is_change=is_change)
        )

    def exact(self, exact: Number | None, *, is_change: bool = False) -> Text:
        """Writes an exact figure in the base unit."""
        return self._written(exact, self.form.unit.base if self.kind is CellKind.AMOUNT else self.unit, is_change)

    def _written(self, figure: Number | str | None, unit: Text, is_change: bool) -> Text:
        if figure is None or isinstance(figure, str):
            return Text.same(figure) if figure else BLANK
        digits = f"+{grouped(figure)}" if is_change and figure > 0 else grouped(figure)
        if self.kind is CellKind.PERCENT:
            return tr("{points} percentage points", points=digits) if is_change else Text.same(f"{digits}%")
        return with_unit(digits, unit)


def with_unit(digits: str, unit: Text) -> Text:
    """A unit such as "10,000 yuan" follows a sign of multiplication, or the two numbers would read as one."""
    zh, en = (f"{digits} {'× ' if name[:1].isdigit() else ''}{name}".strip() for name in (unit.zh, unit.en))
    return Text(zh=zh, en=en)


def caption_of(forms: Mapping[str, Form], address: Cell | str) -> CellCaption | None:
    """There is none for a cell that those forms lack, such as one of a return that is made elsewhere."""
    cell = Cell.parse(address) if isinstance(address, str) else address
    form = forms.get(cell.form)
    return CellCaption(form, cell) if form and cell in form.cells else None
