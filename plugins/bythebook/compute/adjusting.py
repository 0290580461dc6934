"""Approved changes to cells. The computed figure stays on the record, and totals and formulas follow."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Self

from pydantic import Field, model_validator

from bythebook.compute.figures import Figure, Figures, Origin, written
from bythebook.compute.formulas import Formulas
from bythebook.core import Cell, Exact, ExactNumber, Invalid, Number, Record, exactly, plain, tr
from bythebook.harness.proposals import Change
from bythebook.harness.skills.registry import python_skill
from bythebook.harness.skills.skill import Action, Arguments, Contract
from bythebook.rulebook.forms import Form, FormId

Totals = Mapping[Cell, Sequence[Mapping[Cell, Fraction]]]
"""Each total, after any that it is made of, with every way that it splits into weighted parts."""


class Adjustment(Record):
    """A change to one cell, in the base unit."""

    cell: Cell
    computed: Exact
    """The figure that it was proposed against. If that changes, its cause may be gone, so it lapses."""
    by: Exact | None = None
    to: Exact | None = None

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if (self.by is None) == (self.to is None):
            raise Invalid("an adjustment is by an amount, or to one")
        return self

    def delta(self, so_far: Fraction | None) -> Fraction:
        if self.to is None:
            return Fraction(self.by or 0)
        return Fraction(self.to) - Fraction(self.computed) - (so_far or 0)


class Adjustments(Change):
    """The adjustments of one proposal lapse together, since one is often the other side of another."""

    kind = "adjustment"
    title = tr("Adjustments and manual entries")

    adjustments: tuple[Adjustment, ...] = Field(min_length=1)

    @property
    def subjects(self) -> set[str]:
        return {one.cell.form for one in self.adjustments}

    def lines(self) -> list[dict[str, str]]:
        return [
            {"cell": str(one.cell), "computed": plain(one.computed), "by": plain(one.by), "to": plain(one.to)}
            for one in self.adjustments
        ]


class Move(Record):
    cell: Cell
    computed: ExactNumber | None
    adjustment: ExactNumber | None
    proposals: tuple[str, ...]
    """The proposals that name the cell. A total or a formula that only follows has none."""


class Adjusted(Figures):
    moves: tuple[Move, ...] = ()
    lapsed: tuple[str, ...] = ()


class AdjustArguments(Arguments):
    forms: tuple[FormId, ...]


ADJUST = Contract("adjust", AdjustArguments, Adjusted, frozenset({Action.READ_CELLS}))
ADJUST_CELLS = python_skill("adjust_cells", "1.0.0", ADJUST.kind, Action.READ_CELLS)


def adjust(
    figures: Sequence[Figure],
    formulas: Formulas,
    totals: Totals,
    proposals: Mapping[str, Adjustments],
    others: Sequence[Figure] = (),
) -> Adjusted:
    """`others` are the adjusted figures of the forms that these read. Proposals are judged by the forms at hand."""
    computed, forms = {figure.cell: figure for figure in figures}, formulas.forms
    names = list(dict.fromkeys(cell.form for cell in computed))
    whole = [
        name for name in names if all(cell in computed for cell, rule in forms[name].cells.items() if rule.measure)
    ]
    lapsed = [id_ for id_, change in proposals.items() if stale(change, computed, whole)]
    deltas: dict[Cell, Fraction] = {}
    named: dict[Cell, list[str]] = {}
    for id_, change in proposals.items():
        ours = [one for one in change.adjustments if one.cell.form in whole and id_ not in lapsed]
        for one in ours:
            named.setdefault(one.cell, []).append(id_)
        for cell, delta in _followed({one.cell: one.delta(deltas.get(one.cell)) for one in ours}, totals).items():
            deltas[cell] = deltas.get(cell, 0) + delta
    changed = computed | {cell: _moved(computed[cell], delta, forms[cell.form]) for cell, delta in deltas.items()}
    result = formulas.complete([*others, *changed.values()], names)
    moves = [
        _move(computed[figure.cell], figure, named.get(figure.cell, ()))
        for figure in result
        if figure != computed[figure.cell] or figure.cell in named
    ]
    return Adjusted(figures=tuple(result), moves=tuple(moves), lapsed=tuple(lapsed))


def _followed(deltas: dict[Cell, Fraction], totals: Totals) -> dict[Cell, Fraction]:
    for total, splits in totals.items():
        moved = [sum(w * deltas.get(part, 0) for part, w in split.items()) for split in splits if deltas.keys() & split]
        if moved and total not in deltas:
            # Where two splits disagree, the check that states the other one fails.
            deltas[total] = max(map(Fraction, moved), key=Fraction.__abs__)
    return deltas


def stale(change: Adjustments, computed: Mapping[Cell, Figure], forms: Collection[str]) -> list[Adjustment]:
    """Returns the adjustments whose cell is gone, has become a formula, or no longer computes to what it did."""
    now = {cell: figure.exact for cell, figure in computed.items() if figure.origin in (Origin.ROWS, Origin.NIL)}
    return [one for one in change.adjustments if one.cell.form in forms and now.get(one.cell) != one.computed]


def with_followers(cells: Iterable[Cell], totals: Totals) -> set[Cell]:
    reached = set(cells)
    for total, splits in totals.items():
        if any(reached & split.keys() for split in splits):
            reached.add(total)
    return reached


def _moved(figure: Figure, delta: Fraction, form: Form) -> Figure:
    exact = written(form, figure.cell, Fraction(figure.exact or 0) + delta)
    origin = Origin.MANUAL if figure.origin is Origin.NIL else figure.origin
    return figure.model_copy(update={"exact": exact, "origin": origin})


def _move(before: Figure, after: Figure, proposals: Iterable[str]) -> Move:
    delta = change_between(before.exact, after.exact)
    return Move(cell=after.cell, computed=before.exact, adjustment=delta, proposals=tuple(proposals))


def change_between(before: Number | None, after: Number | None) -> Number | None:
    if before is None or after is None:
        return None
    places = -int(after.as_tuple().exponent) if isinstance(after, Decimal) else 2
    return exactly(Fraction(after) - Fraction(before), min(2, places))
