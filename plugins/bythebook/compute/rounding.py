"""Figures in the unit and to the places that are filed. Rounding happens here, once.

The solver works in floating point, so it never sees an amount. It sees each cell's move from where it starts,
in whole units, and what each check lacks there: all small integers.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Self

from pydantic import ValidationInfo, model_validator

from bythebook.compute.figures import Figures
from bythebook.core import Cell, Exact, Invalid, Record, Refused, Stored, Text, half_up, last_place, tr
from bythebook.harness.skills.registry import python_skill
from bythebook.harness.skills.skill import Action, Arguments, Contract
from bythebook.notation.constraints import Constraint
from bythebook.rulebook.forms import Form, FormId
from bythebook.rulebook.grid.cell_rules import CellKind

MAX_WIDER_UNITS = 1000
TIME_LIMIT_SECONDS = 300.0
_TIE_STEPS = 1000
_MOVES_FOR_A_RATE = 20
"""Keeping an equality with a rate in it is worth this many moves."""


@dataclass(frozen=True)
class MovableCell:
    """A cell that may move. `exact`, and the neighbour at which it starts, are in units of its last filed place."""

    unit: Fraction
    exact: Fraction
    start: int

    @property
    def other_way(self) -> int:
        """The move to its other neighbour; none where the exact value needs no rounding."""
        return (self.exact > self.start) - (self.exact < self.start)


@dataclass(frozen=True)
class _Row:
    weights: dict[Cell, int]
    low: int | None
    high: int | None
    may_break: bool = False


def balance(
    free: Mapping[Cell, MovableCell], at_start: Mapping[Cell, Fraction], constraints: Iterable[Constraint]
) -> dict[Cell, int]:
    """Returns the fewest moves, by cell. Where neighbours are not enough, it makes the smallest wider moves.

    An equality with a rate is kept to half a unit where neighbours allow, and is worth no wider move.
    """
    rows = [_row(c, free, at_start) for c in constraints if not free.keys().isdisjoint(c.cells)]
    if all((row.low or 0) <= 0 <= (row.high or 0) for row in rows):
        return {}
    cells = sorted({cell for row in rows for cell in row.weights})
    moves = _solve(_neighbours(cells, free), rows)
    if moves is None:
        moves = _solve(_wider(cells, free), [row for row in rows if not row.may_break])
    if moves is None:
        raise Refused(
            "No rounding keeps every check true together with the forms that are released, or prepared elsewhere."
        )
    return moves


@dataclass(frozen=True)
class _Choice:
    """Moving a cell `step` units, up to `most` times, at `cost` each time."""

    cell: Cell
    step: int
    most: int
    cost: int


def _neighbours(cells: Sequence[Cell], free: Mapping[Cell, MovableCell]) -> list[_Choice]:
    """Each move costs more than all the tie-breaks together. Among as few moves, those nearest a half win."""
    move, choices = _TIE_STEPS * len(cells) + 1, []
    for cell in cells:
        if way := free[cell].other_way:
            tie_break = int((1 - 2 * abs(free[cell].exact - free[cell].start)) * _TIE_STEPS)
            choices.append(_Choice(cell, way, 1, move + tie_break))
    return choices


def _wider(cells: Sequence[Cell], free: Mapping[Cell, MovableCell]) -> list[_Choice]:
    """A unit past a neighbour costs more than all other moves together. No amount crosses zero, and zero stays."""
    choices = []
    for cell in cells:
        exact, way = free[cell].exact, free[cell].other_way
        if way:
            choices.append(_Choice(cell, way, 1, 1))
        for step in (1, -1) if exact else ():
            most = MAX_WIDER_UNITS if step * exact > 0 else min(MAX_WIDER_UNITS, int(abs(exact)))
            choices.append(_Choice(cell, step, most, len(cells) + 1))
    return choices


def _row(constraint: Constraint, free: Mapping[Cell, MovableCell], at_start: Mapping[Cell, Fraction]) -> _Row:
    movable = [cell for cell in constraint.weights if cell in constraint.cells and cell in free]
    ratios = [(constraint.weights[cell].as_integer_ratio(), free[cell].unit.as_integer_ratio()) for cell in movable]
    scale, weights = _in_integers(tuple(ratios))
    whole, lacking = dict(zip(movable, weights, strict=True)), constraint.total(at_start) * -scale
    if constraint.has_a_rate:
        # A tie rounds away from zero, which a row cannot say, so it counts as broken.
        half = min(free[cell].unit for cell in movable) * scale / 2
        return _Row(whole, math.floor(lacking - half) + 1, math.ceil(lacking + half) - 1, may_break=True)
    up, down = math.ceil(lacking), math.floor(lacking)
    bounds = {"=": (up, down), "≥": (up, None), ">": (down + 1, None), "≤": (None, down), "<": (None, up - 1)}
    return _Row(whole, *bounds[constraint.sign])


@lru_cache(maxsize=1024)  # most rows are plain sums, and alike
def _in_integers(ratios: tuple[tuple[tuple[int, int], tuple[int, int]], ...]) -> tuple[int, list[int]]:
    """The least scale at which each weight times its unit is whole, and those products at that scale."""
    weights = [Fraction(*weight) * Fraction(*unit) for weight, unit in ratios]
    scale = math.lcm(*(weight.denominator for weight in weights))
    return scale, [int(weight * scale) for weight in weights]


def _solve(choices: Sequence[_Choice], rows: Sequence[_Row]) -> dict[Cell, int] | None:
    import highspy

    solver: Any = highspy.Highs()
    options = {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, "time_limit": TIME_LIMIT_SECONDS}
    for name, value in options.items():
        solver.setOptionValue(name, value)
    columns: dict[Cell, list[int]] = {}
    for index, choice in enumerate(choices):
        solver.addCol(choice.cost, 0, choice.most, 0, [], [])
        solver.changeColIntegrality(index, highspy.HighsVarType.kInteger)
        columns.setdefault(choice.cell, []).append(index)
    for row in rows:
        terms = {i: weight * choices[i].step for cell, weight in row.weights.items() for i in columns.get(cell, ())}
        low, high = (-math.inf if row.low is None else row.low), (math.inf if row.high is None else row.high)
        if row.may_break:
            _add_breakable(solver, terms, low, high, _MOVES_FOR_A_RATE * max((one.cost for one in choices), default=1))
            continue
        if low > high or (not terms and not low <= 0 <= high):
            return None
        solver.addRow(low, high, len(terms), list(terms), list(terms.values()))
    solver.run()
    status = solver.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        return None
    if status != highspy.HighsModelStatus.kOptimal:
        raise Refused("No balanced rounding was found: {status}.", status=solver.modelStatusToString(status))
    times = solver.getSolution().col_value
    moves = {cell: sum(round(times[i]) * choices[i].step for i in indexes) for cell, indexes in columns.items()}
    return {cell: move for cell, move in moves.items() if move}


def _add_breakable(solver: Any, terms: Mapping[int, int], low: float, high: float, cost: int) -> None:
    """Adds a row that holds unless a further choice, at that cost, switches it off."""
    import highspy

    switch, reach = solver.getNumCol(), sum(map(abs, terms.values())) + abs(low) + abs(high)
    solver.addCol(cost, 0, 1, 0, [], [])
    solver.changeColIntegrality(switch, highspy.HighsVarType.kInteger)
    solver.addRow(low, math.inf, len(terms) + 1, [*terms, switch], [*terms.values(), reach])
    solver.addRow(-math.inf, high, len(terms) + 1, [*terms, switch], [*terms.values(), -reach])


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
        for constraint in (one for one in self._binding if not one.has_a_rate):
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
        return self._half_up | kept | dict(self.held)

    @cached_property
    def _free(self) -> dict[Cell, MovableCell]:
        free = {}
        for cell, exact in self._exact.items():
            if exact is not None and cell not in self.held and self._kind(cell) is CellKind.AMOUNT:
                unit = last_place(self._places(cell))
                above, below = (self._start[cell] or 0).as_integer_ratio()
                free[cell] = MovableCell(unit, exact * unit.denominator, above * unit.denominator // below)
        return free

    @cached_property
    def _binding(self) -> list[Constraint]:
        """The constraints that this rounding can do something about."""
        percentages = {cell for cell in self._exact if self._kind(cell) is CellKind.PERCENT}
        return [
            constraint
            for constraint in self.constraints
            if not self._free.keys().isdisjoint(constraint.cells) and percentages.isdisjoint(constraint.weights)
        ]

    def _describe(self, cell: Cell, filed: Decimal | None) -> FiledFigure:
        exact, plain = self._exact[cell], self._half_up[cell]
        if filed is None or exact is None or filed == plain:
            return FiledFigure(cell=cell, filed=plain if filed == plain else None)
        is_wide = abs(Fraction(filed) - exact) * 10 ** self._places(cell) >= 1
        return FiledFigure(cell=cell, filed=half_up(filed, self._places(cell)), half_up=plain, is_wide=is_wide)

    @cached_property
    def _half_up(self) -> dict[Cell, Decimal | None]:
        return {c: None if exact is None else half_up(exact, self._places(c)) for c, exact in self._exact.items()}

    def _places(self, cell: Cell) -> int:
        return self.forms[cell.form].places(cell)

    def _kind(self, cell: Cell) -> CellKind:
        return self.forms[cell.form].cells[cell].kind
