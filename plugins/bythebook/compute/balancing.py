"""Chooses, for each amount, the unit just above or just below it, so that the checks still hold.

The solver works in floating point, so it never sees an amount. It sees each cell's move from where it starts,
in whole units, and what each check lacks there: all small integers.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.notation.constraints import Constraint

MAX_WIDER_UNITS = 1000
TIME_LIMIT_SECONDS = 300.0
_TIE_STEPS = 1000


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


def balance(
    free: Mapping[Cell, MovableCell], at_start: Mapping[Cell, Fraction], constraints: Iterable[Constraint]
) -> dict[Cell, int]:
    """Returns the fewest moves, by cell. Where neighbours are not enough, it makes the smallest wider moves."""
    rows = [_row(c, free, at_start) for c in constraints if any(w and cell in free for cell, w in c.weights.items())]
    if all((row.low or 0) <= 0 <= (row.high or 0) for row in rows):
        return {}
    cells = sorted({cell for row in rows for cell in row.weights})
    moves = _solve(_neighbours(cells, free), rows)
    if moves is None:
        moves = _solve(_wider(cells, free), rows)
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
    weights = {cell: weight * free[cell].unit for cell, weight in constraint.weights.items() if weight and cell in free}
    scale = math.lcm(*(weight.denominator for weight in weights.values()))
    lacking = -sum((w * at_start[cell] for cell, w in constraint.weights.items()), constraint.constant) * scale
    low, high = {
        "=": (math.ceil(lacking), math.floor(lacking)),
        "≥": (math.ceil(lacking), None),
        ">": (math.floor(lacking) + 1, None),
        "≤": (None, math.floor(lacking)),
        "<": (None, math.ceil(lacking) - 1),
    }[constraint.sign]
    return _Row({cell: int(weight * scale) for cell, weight in weights.items()}, low, high)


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
