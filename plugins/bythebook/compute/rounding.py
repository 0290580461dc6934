"""Figures in the unit and to the places that are filed. Rounding happens here, once."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Self

from pydantic import ValidationInfo, model_validator

from bythebook.compute.balancing import MovableCell, balance
from bythebook.compute.figures import Figures
from bythebook.core.amount import Exact, half_up
from bythebook.core.cell import Cell
from bythebook.core.errors import Invalid
from bythebook.core.messages import tr
from bythebook.core.record import Record, Stored, Text
from bythebook.harness.skills.registry import python_skill
from bythebook.harness.skills.skill import Action, Arguments, Contract
from bythebook.notation.constraints import Constraint
from bythebook.rulebook.forms import CellKind, Form, FormId


class RoundArguments(Arguments):
    forms: tuple[FormId, ...]


class FiledFigure(Record):
    cell: Cell
    filed: Exact | None
    half_up: Exact | None = None
    """This is given only where the filed figure was moved from it."""
    is_wide: bool = False
    """Whether it went past the neighbours of its exact value."""


class Filed(Stored):
    figures: tuple[FiledFigure, ...]
    held: tuple[FormId, ...] = ()
    """The forms whose figures are those of an edition already released."""

    @model_validator(mode="after")
    def _cover_the_forms(self, info: ValidationInfo) -> Self:
        if info.context and {figure.cell.form for figure in self.figures} != set(info.context.forms):
            raise Invalid("the figures are not those of the forms asked for")
        return self

    def by_cell(self) -> dict[Cell, Decimal | None]:
        return {figure.cell: figure.filed for figure in self.figures}

    @property
    def moved(self) -> list[FiledFigure]:
        return [figure for figure in self.figures if figure.half_up is not None]


ROUND = Contract("round", RoundArguments, Filed, frozenset({Action.READ_CELLS}))
HALF_UP = python_skill("half_up", "1.0.0", ROUND.kind, Action.READ_CELLS)
BALANCED = python_skill("balanced", "1.0.0", ROUND.kind, Action.READ_CELLS)


@dataclass(frozen=True)
class Rounding:
    """With no constraints, every figure is rounded half-up."""

    figures: Figures
    forms: Mapping[str, Form]
    constraints: Sequence[Constraint] = ()
    held: Mapping[Cell, Decimal | None] = field(default_factory=dict)
    kept: Mapping[Cell, Decimal | None] = field(default_factory=dict)
    """Figures to start from in place of half-up, so that a resubmission does not differ where its data does not."""

    def choose(self) -> list[FiledFigure]:
        start = {cell: Fraction(value) for cell, value in self._start.items() if value is not None}
        moves = balance(self._free, start, self._binding)
        chosen = self._start | {
            cell: half_up(start[cell] + move * self._free[cell].unit, self._places(cell))
            for cell, move in moves.items()
        }
        return [self._describe(cell, filed) for cell, filed in chosen.items()]

    def objections(self, filed: Sequence[FiledFigure]) -> Iterator[Text]:
        """Verifies a stored choice exactly, without the solver."""
        if [figure.cell for figure in filed] != list(self._start):
            yield tr("the filed cells are not the computed ones")
            return
        for figure in filed:
            may_move = figure.cell in self._free and self.constraints and figure.filed is not None
            is_allowed = may_move or figure.filed == self._start[figure.cell]
            if not is_allowed or figure != self._describe(figure.cell, figure.filed):
                yield tr("{cell} is not a rounding of its exact value", cell=figure.cell)
        values = {figure.cell: Fraction(figure.filed) for figure in filed if figure.filed is not None}
        for constraint in self._binding:
            if constraint.weights.keys() <= values.keys() and not constraint.holds(values):
                yield tr("{check} does not hold on the filed figures", check=constraint.name)

    @cached_property
    def _exact(self) -> dict[Cell, Fraction | None]:
        return {
            f.cell: None if f.exact is None else self.forms[f.cell.form].in_filed_unit(f.cell, f.exact)
            for f in self.figures.figures
        }

    @cached_property
    def _start(self) -> dict[Cell, Decimal | None]:
        kept = {cell: filed for cell, filed in self.kept.items() if not self._describe(cell, filed).is_wide}
        return {cell: self._half_up(cell) for cell in self._exact} | kept | dict(self.held)

    @cached_property
    def _free(self) -> dict[Cell, MovableCell]:
        free = {}
        for cell, exact in self._exact.items():
            if exact is not None and cell not in self.held and self._kind(cell) is CellKind.AMOUNT:
                unit = Fraction(1, 10 ** self._places(cell))
                free[cell] = MovableCell(unit, exact / unit, int(Fraction(self._start[cell] or 0) / unit))
        return free

    @cached_property
    def _binding(self) -> list[Constraint]:
        """The constraints that this rounding can do something about."""
        return [
            constraint
            for constraint in self.constraints
            if any(weight and cell in self._free for cell, weight in constraint.weights.items())
            and all(self._kind(cell) is not CellKind.PERCENT for cell in constraint.weights)
        ]

    def _describe(self, cell: Cell, filed: Decimal | None) -> FiledFigure:
        exact, plain = self._exact[cell], self._half_up(cell)
        if filed is None or exact is None or filed == plain:
            return FiledFigure(cell=cell, filed=plain if filed == plain else None)
        is_wide = abs(Fraction(filed) - exact) * 10 ** self._places(cell) >= 1
        return FiledFigure(cell=cell, filed=half_up(filed, self._places(cell)), half_up=plain, is_wide=is_wide)

    def _half_up(self, cell: Cell) -> Decimal | None:
        exact = self._exact[cell]
        return None if exact is None else half_up(exact, self._places(cell))

    def _places(self, cell: Cell) -> int:
        return self.forms[cell.form].places(cell)

    def _kind(self, cell: Cell) -> CellKind:
        return self.forms[cell.form].cells[cell].kind
