"""Looks for the one row or slice that a manual figure left out, or counted twice.

Among thousands of loans, some are worth almost any amount to the hundred yuan. So a match is a proof only if it was
unlikely by chance, or if the manual form shows the same row missing in cells that no total ties together.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from bythebook.core.cell import Cell
from bythebook.core.messages import tr
from bythebook.core.record import Text
from bythebook.engine.engine import identifier
from bythebook.filing.diagnosis.differences import Cause, ComparedCell, Fit
from bythebook.filing.diagnosis.sides import exact
from bythebook.lineage.rows import FactRows
from bythebook.rulebook.forms import CellKind, CellRule, Form

MOST_CHANCE = Fraction(1, 50)
MAX_MATCHES = 8
MAX_SEARCHES = 200
_NEAR = Fraction(1, 4)


@dataclass(frozen=True)
class _Match:
    name: str
    where: Mapping[str, str]
    chance: Fraction


class Omissions:
    def __init__(self, form: Form, pairs: Mapping[Cell, ComparedCell], facts: FactRows, following: set[Cell]) -> None:
        """`following` are the cells that differ only as their parts do."""
        self._form, self._pairs, self._facts, self._following = form, pairs, facts, following
        self._scale = 10**form.unit.power
        self._proved: dict[Cell, Fit] = {}
        self._searched: dict[Cell, Fit | None] = {}

    def of(self, pair: ComparedCell) -> Fit | None:
        """A row that one cell proves also explains the others that hold it, counts included. So ask twice."""
        rule = self._form.cells[pair.cell]
        is_new = pair.cell not in self._proved and pair.cell not in self._searched
        if is_new and rule.kind is CellKind.AMOUNT and rule.measure and len(self._searched) < MAX_SEARCHES:
            self._searched[pair.cell] = self._search(pair, rule)
        return self._proved.get(pair.cell) or self._searched.get(pair.cell)

    def _search(self, pair: ComparedCell, rule: CellRule) -> Fit | None:
        matches = list(self._matches(pair, rule))
        twice = pair.error > 0 if pair.exact >= 0 else pair.error < 0
        whole = [(match, cells) for match in matches if (cells := self._throughout(rule, match, twice=twice))]
        if shown := [(match, cells) for match, cells in whole if len(set(cells) - self._following) > 1]:
            fit = _fit([match for match, _ in shown], twice=twice)
            self._proved |= dict.fromkeys(shown[0][1], fit)
            return fit
        if pair.manual == 0 or pair.shows(2 * pair.exact):
            # The whole cell is a slice of itself, which proves nothing.
            matches = [match for match, _ in whole]
        unlikely = [match for match in matches if match.chance <= MOST_CHANCE]
        return _fit(unlikely or matches, twice=twice, is_proof=bool(unlikely)) if matches else None

    def _matches(self, pair: ComparedCell, rule: CellRule) -> Iterator[_Match]:
        facts = self._facts
        amount = abs(pair.error) * self._scale * (1 if pair.exact >= 0 else -1)
        # The manual figure is rounded, and may have been made from a filed one.
        slack = (pair.unit / 2 + abs(Fraction(pair.system) - pair.exact)) * self._scale
        dimensions = facts.dimensions(rule)
        lines = facts.contributions(rule, dimensions)
        slices = " union all ".join(
            f"select '{name}', {identifier(name)}, sum(contribution) from lines group by 2" for name in dimensions
        )
        sums = "select '', source_key, contribution from lines" + f" union all {slices}" * bool(slices)
        rows = facts.session.rows(f"""
            with lines as materialized ({lines}),
            sums (name, value, amount) as ({sums}),
            near as (select *, abs(amount - {exact(amount)}) as gap from sums where value is not null)
            select name, value, others
            from (select *, count(*) over () as others from near where gap <= {exact(abs(amount) * _NEAR + slack)})
            where gap <= {exact(slack)}
            order by name, gap, value
            limit {MAX_MATCHES}
        """)
        for name, value, near in rows:
            chance = near * slack / (abs(amount) * _NEAR + slack)
            if name:
                yield _Match(f"{name} {facts.label(rule, name, value)}", {name: value}, chance)
            else:
                yield _Match(f"{facts.table_of(rule).table} {value}", facts.key_columns(rule, value), chance)

    def _throughout(self, rule: CellRule, match: _Match, *, twice: bool) -> list[Cell]:
        """The cells that hold those rows, if every one that was compared differs by just them."""
        rules = [
            own
            for cell, own in self._form.cells.items()
            if cell in self._pairs and own.measure and rule.measure and own.measure.fact == rule.measure.fact
        ]
        held = [
            (own, amount) for own, amount in zip(rules, self._facts.values(rules, match.where), strict=True) if amount
        ]
        cells = []
        for own, amount in (one for one in held if one[0].kind is CellKind.AMOUNT):
            pair, moved = self._pairs[own.cell], Fraction(amount) / self._scale * (1 if twice else -1)
            if not (pair.shows(pair.exact + moved) or pair.shows(Fraction(pair.system) + moved)):
                return []
            cells.append(own.cell)
        counts = [own for own, _ in held if own.kind is CellKind.COUNT and not twice]
        rest = self._facts.values(counts, match.where, rest=True) if counts else []
        pairs = ((self._pairs[own.cell], left or Decimal(0)) for own, left in zip(counts, rest, strict=True))
        return cells + [pair.cell for pair, left in pairs if pair.manual == left != pair.system]


def _fit(matches: Sequence[_Match], *, twice: bool, is_proof: bool = True) -> Fit:
    names = [match.name for match in matches]
    detail = Text(
        zh=f"{'重复计入' if twice else '漏计'}：{' 或 '.join(names)}",
        en=f"{'counted twice' if twice else 'left out'}: {' or '.join(names)}",
    )
    if not is_proof:
        detail = tr("perhaps only by chance, {detail}", detail=detail)
    return Fit(Cause.SOURCE_ROW, detail, is_proof)
