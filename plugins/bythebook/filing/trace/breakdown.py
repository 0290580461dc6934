"""Sets the rows of several sums side by side, by slice and by row, in one run or in two.

Weights are applied in Python, as fractions, so that the slices add up exactly. SQL only uses them to rank the rows.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, Self

from bythebook.core import Refused, weighted_sum
from bythebook.engine.engine import Session, identifier, literal
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.trace.cell_rows import PartRows, beside_rows
from bythebook.filing.trace.figures import RowSum


@dataclass(frozen=True)
class Slicing:
    """What is asked of a breakdown: the columns to slice by, the one slice to look within, and a page of rows."""

    by: Sequence[str] = ()
    where: Mapping[str, str] = field(default_factory=dict)
    page: int = 1
    size: int = 20

    @classmethod
    def typed(cls, by: Iterable[str], where: Iterable[str], page: int = 1, size: int = 20) -> Self:
        """Each of `where` is a column, an equals sign and a value."""
        tests: dict[str, str] = {}
        for test in where:
            column, sign, value = map(str.strip, test.partition("="))
            if not sign or tests.setdefault(column, value) != value:
                raise Refused("{test} names no one slice. Write COLUMN=VALUE, once for each column.", test=test)
        return cls(list(dict.fromkeys(name.strip() for name in by)), tests, page, size)

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys((*self.by, *self.where)))


class Counted(NamedTuple):
    """One sum of a breakdown. Each unit in it has that `effect` on the figure."""

    run: FilingRecords
    total: RowSum
    parts: PartRows
    effect: Fraction


class Share(NamedTuple):
    """What a slice or a row holds of each sum. A row's key is its table and its key there."""

    key: tuple[str, ...]
    amounts: tuple[Fraction, ...]


@dataclass(frozen=True)
class Breakdown:
    effects: tuple[Fraction, ...]
    total: Share
    slices: list[Share]
    """The greatest effect comes first, here and among the rows."""
    rows: list[Share]
    count: int
    """So many rows are on all the pages."""
    beside: list[Share]
    """These are no source rows. Each has its mark, its part and any proposals for a key."""

    @property
    def tables(self) -> set[str]:
        """Those of the rows on this page."""
        return {row.key[0] for row in self.rows}

    def effect(self, share: Share) -> Fraction:
        return weighted_sum(zip(self.effects, share.amounts, strict=True))

    def rest(self, listed: Iterable[Share]) -> Share:
        """What the total holds beyond those."""
        columns = zip(self.total.amounts, *(share.amounts for share in listed), strict=True)
        return Share((), tuple(whole - sum(parts) for whole, *parts in columns))


def break_down(session: Session, sums: Sequence[Counted], slicing: Slicing, *, only_moved: bool) -> Breakdown:
    lines = _Lines(session, sums, slicing)
    beside = list(_beside(sums, slicing.where))
    marked = [((key[0],) * len(slicing.by), place, amount) for key, place, amount in beside]
    slices = _shares([*lines.summed(slicing.by), *marked], len(sums))
    total = Share((), tuple(sum((one.amounts[n] for one in slices), Fraction(0)) for n in range(len(sums))))
    for one, amount in zip(sums, total.amounts, strict=True):
        if not slicing.where and one.total.caption.kind.is_number and amount != one.total.amount(one.run):
            raise Refused("The slices of {figure} do not add up to it.", figure=one.total.name)
    count, rows = lines.ranked(only_moved=only_moved)
    effects = tuple(one.effect for one in sums)
    found = Breakdown(effects, total, slices if slicing.by else [], rows, count, _shares(beside, len(sums)))
    found.slices.sort(key=lambda share: (-abs(found.effect(share)), share.key))
    return found


Entry = tuple[tuple[str, ...], int, Fraction]
"""A key, the place of a sum, and an amount that it has in that sum."""


class _Lines:
    """One table of all the rows. Each line names its `weight`, which stands for a sum and a cell's weight in it."""

    def __init__(self, session: Session, sums: Sequence[Counted], slicing: Slicing) -> None:
        self._session, self._sums, self._slicing = session, sums, slicing
        self._weights: dict[tuple[int, Fraction], int] = {}
        test = " and ".join(f"{identifier(name)} = {literal(value)}" for name, value in slicing.where.items())
        queries = []
        for place, one in enumerate(sums):
            cells = one.total.addends.cells
            if rules := [rule for rule in one.parts.filled if rule.cell in cells]:
                weights = [self._weights.setdefault((place, cells[rule.cell]), len(self._weights)) for rule in rules]
                weighed = f"(values {', '.join(map(str, enumerate(weights)))}) as weights (row_part, row_weight)"
                table = one.parts.verified_together(rules, slicing.columns)
                queries.append(f"select * from {table} join {weighed} using (row_part) where {test or 'true'}")
        self._table = session.keep(" union all ".join(queries)) if queries else None

    def summed(self, columns: Sequence[str], among: str = "") -> Iterator[Entry]:
        names, weights = "".join(f"{identifier(name)}, " for name in columns), list(self._weights)
        query = f"select {names}row_weight, sum(contribution) from {self._table} {among} group by {names}row_weight"
        for *key, at, amount in self._rows(query):
            yield tuple(key), weights[at][0], weights[at][1] * Fraction(amount)

    def ranked(self, *, only_moved: bool) -> tuple[int, list[Share]]:
        """The number of rows, and the page of them. Equal amounts cancel exactly, though their ranks are rough."""
        if self._table is None:
            return 0, []
        unit, size = max(abs(one.effect) for one in self._sums), self._slicing.size
        effects = (self._sums[place].effect / unit * weight for place, weight in self._weights)
        factor = " ".join(f"when {at} then {float(effect):.15e}" for at, effect in enumerate(effects))
        score = f"sum(cast(cast(contribution as double) * case row_weight {factor} end as decimal(38, 8)))"
        having = f"having {score} <> 0" if only_moved else ""
        scored = self._session.keep(
            f"select row_table, row_key, abs({score}) as score from {self._table} group by row_table, row_key {having}"
        )
        [(count,)] = self._rows(f"select count(*) from {scored}")
        order = "order by score desc, row_table, row_key"
        page = self._session.keep(
            f"select * from {scored} {order} limit {size} offset {(self._slicing.page - 1) * size}"
        )
        entries = self.summed(["row_table", "row_key"], f"join {page} using (row_table, row_key)")
        shares = {share.key: share for share in _shares(entries, len(self._sums))}
        return count, [shares[key] for key in self._rows(f"select row_table, row_key from {page} {order}")]

    def _rows(self, query: str) -> list[tuple[Any, ...]]:
        return self._session.rows(query) if self._table else []


def _beside(sums: Sequence[Counted], where: Mapping[str, str]) -> Iterator[Entry]:
    """What is no source row has its mark in every column, and so makes a slice of its own."""
    for place, one in enumerate(sums):
        for mark, amount, part, proposals in beside_rows(one.run, one.total):
            if amount and all(value == mark for value in where.values()):
                yield (mark, part, proposals), place, amount


def _shares(entries: Iterable[Entry], count: int) -> list[Share]:
    found = defaultdict[tuple[str, ...], list[Fraction]](lambda: [Fraction(0)] * count)
    for key, place, amount in entries:
        found[key][place] += amount
    return [Share(key, tuple(amounts)) for key, amounts in found.items()]
