"""The unrounded figures of a run."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from bythebook.core import Cell, Exact, Record, Refused, Stored, from_units, half_up, shortest
from bythebook.notation.arithmetic import Approximation, NoValue, value
from bythebook.notation.sheets import Place
from bythebook.rulebook.forms import CellKind, CellRule, Form

_QUOTIENT_PLACES = 12


class Origin(StrEnum):
    ROWS = "rows"
    FORMULA = "formula"
    NIL = "nil"
    MANUAL = "manual"


class Figure(Record):
    cell: Cell
    exact: Exact | None
    """The figure in the base unit. None is a ratio whose divisor is zero, which is filed blank.

    A quotient has no last digit, so a percentage is recorded as it is filed, and an amount that rests on one to twelve
    places. Formulas and checks read neither: they work from the fraction.
    """
    origin: Origin
    source_rows: int | None = None


class Figures(Stored):
    figures: tuple[Figure, ...]

    def by_cell(self) -> dict[Cell, Figure]:
        return {figure.cell: figure for figure in self.figures}

    def exact(self) -> dict[Cell, Decimal | None]:
        return {figure.cell: figure.exact for figure in self.figures}


def written(form: Form, cell: Cell, exact: Fraction | Decimal) -> Decimal:
    """One spelling for each value, whatever scale the engine gave it."""
    return shortest(exact, least=0 if form.cells[cell].kind is CellKind.COUNT else 2)


def complete(
    form: Form, measured: Iterable[Figure], nil: Iterable[Cell] = (), *, keeps_quotients: bool = True
) -> list[Figure]:
    """All of a form's figures in its own order: the measured ones, those declared nil, and the formulas."""
    figures = {figure.cell: figure for figure in measured}
    figures |= {cell: Figure(cell=cell, exact=written(form, cell, Decimal(0)), origin=Origin.NIL) for cell in nil}
    values = {cell: figure.exact for cell, figure in figures.items()}
    for cell, result in formulas(form, values, keeps_quotients=keeps_quotients).items():
        exact = None if result is None else _recorded(form, cell, result)
        figures[cell] = Figure(cell=cell, exact=exact, origin=Origin.FORMULA)
    return [figures[cell] for cell in form.cells]


def formulas(
    form: Form, values: Mapping[Cell, Decimal | None], *, keeps_quotients: bool = True
) -> dict[Cell, Fraction | None]:
    """The value of each formula, from those of the other cells. A percentage is a fraction of one.

    A plan that does not keep quotients rounds each percentage before the next formula reads it.
    """
    known: dict[Cell, Fraction | None] = {}
    for rule in form.in_order_of_need():
        is_percent = rule.kind is CellKind.PERCENT
        if rule.formula is None:
            given = values[rule.cell]
            known[rule.cell] = None if given is None else Fraction(given) / (100 if is_percent else 1)
            continue
        result = _evaluate(rule, known)
        if result is not None and is_percent and not keeps_quotients:
            result = Fraction(half_up(result * 100, form.places(rule.cell))) / 100
        known[rule.cell] = result
    return {cell: result for cell, result in known.items() if form.cells[cell].formula}


def _evaluate(rule: CellRule, known: Mapping[Cell, Fraction | None]) -> Fraction | None:
    assert rule.formula
    readings = {cell: Approximation(own) for cell in rule.operands if (own := known[cell]) is not None}
    if readings.keys() != set(rule.operands):
        return None
    try:
        return value(rule.formula, lambda ref: readings[Place(*rule.cell).cell(ref)])
    except NoValue:
        return None


def _recorded(form: Form, cell: Cell, result: Fraction) -> Decimal:
    kind = form.cells[cell].kind
    if kind is CellKind.PERCENT:
        return half_up(result * 100, form.places(cell))
    exact = written(form, cell, result)
    if exact == result and (kind is CellKind.AMOUNT or result.denominator == 1):
        return exact
    if kind is CellKind.AMOUNT and _rests_on_a_percent(form, cell):
        # It is cut and not rounded, so that rounding what is left gives what rounding the fraction would.
        return from_units(int(result * 10**_QUOTIENT_PLACES), _QUOTIENT_PLACES)
    raise Refused("The formula of {cell} has no exact {kind}. Only a percent may be a quotient.", cell=cell, kind=kind)


def _rests_on_a_percent(form: Form, cell: Cell) -> bool:
    operands = form.cells[cell].operands
    return any(form.cells[one].kind is CellKind.PERCENT or _rests_on_a_percent(form, one) for one in operands)
