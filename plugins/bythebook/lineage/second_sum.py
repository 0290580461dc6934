"""Cells summed from their rows by another way than the dbt model that made them.

The engine only groups a fact by the values that the forms test. Python decides which cells hold each group, and adds.
So a form takes one pass over a fact, and one more for each column that it counts, however many cells it has.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from bythebook.core import Cell
from bythebook.engine.engine import Session, identifier
from bythebook.lineage.rows import literals
from bythebook.rulebook.filters import Condition
from bythebook.rulebook.grid.cell_rules import CellRule

_WORD = 62
"""The bits of a signed 64-bit integer that are used."""
Key = str | Condition
"""What rows are grouped by: whether a bound holds, or a column's value, with all that no cell names as one blank."""


class Totals:
    def __init__(self, session: Session, relation: str, types: Mapping[str, str], rules: Sequence[CellRule]) -> None:
        """`rules` are cells that measure the fact in `relation`, whose columns have those `types`."""
        self._session, self._relation, self._types, self._rules = session, relation, types, rules
        self._measures = [(rule.measure.function, rule.measure.column) for rule in rules if rule.measure]
        self._tests: dict[Key, dict[Condition, int]] = defaultdict(lambda: defaultdict(int))
        for number, rule in enumerate(rules):
            for test in rule.row_filter + rule.column_filter:
                self._tests[test if test.is_bound else test.column][test] |= 1 << number
        self._excluded: dict[tuple[Key, Any], int] = {}
        self._summed, self._counted, self._read = (
            list(dict.fromkeys(column for own, column in self._measures if own == function))
            for function in ("sum", "count", "value")
        )
        self._keys = [f"key_{number}" for number in range(len(self._tests))]
        fields = [f"{self._sql(key)} as {name}" for key, name in zip(self._tests, self._keys, strict=True)]
        fields += map(identifier, dict.fromkeys(self._summed + self._counted + self._read))
        self._rows = f"(select {', '.join(fields)} from {relation})"
        totals = ["count(*)", *(f"sum({identifier(column)})" for column in self._summed)]
        grouped = f" group by {', '.join(self._keys)}" if self._keys else ""
        groups = session.rows(f"select {', '.join(self._keys + totals)} from {self._rows} as fact{grouped}")
        width = len(self._keys)
        self._sums = {group[:width]: group[width + 1 :] for group in groups if group[width]}

    def cells(self) -> dict[Cell, Fraction]:
        holders = {values: self._holders(values) for values in self._sums}
        found = [Fraction(0)] * len(self._rules)
        for place, column in enumerate(self._summed):
            wanted, by_holders = self._measuring("sum", column), defaultdict[int, Fraction](Fraction)
            for values, sums in self._sums.items():
                by_holders[holders[values] & wanted] += Fraction(sums[place] or 0)
            for mask, amount in by_holders.items():
                for number in _bits(mask) if amount else ():
                    found[number] += amount
        for column in self._counted:
            for number, count in self._counts(column, holders).items():
                found[number] = Fraction(count)
        return {rule.cell: total for rule, total in zip(self._rules, found, strict=True) if rule.kind.is_number}

    def texts(self) -> dict[Cell, set[str]]:
        """The values that the rows of each cell of text have. Each column that is so read takes a pass of its own."""
        found: dict[Cell, set[str]] = {}
        for column in self._read:
            wanted = self._measuring("value", column)
            found |= {self._rules[number].cell: set() for number in _bits(wanted)}
            fields = ", ".join([*self._keys, f"cast({identifier(column)} as varchar)"])
            for *values, text in self._session.stream(f"select distinct {fields} from {self._rows} as fact"):
                for number in _bits(self._holders(values) & wanted):
                    found[self._rules[number].cell].add(text)
        return found

    def values(self, column: str) -> set[Any]:
        """Returns the tested values that the rows have, with None if they have any other."""
        if column not in self._tests:
            return set()
        place = list(self._tests).index(column)
        return {values[place] for values in self._sums}

    def keeps_to(self, column: str, values: Collection[str]) -> bool:
        """Whether the rows have no other value in that column. It takes a pass of its own."""
        others = f"{identifier(column)} not in ({literals(sorted(values), self._types[column])})"
        return not self._session.rows(f"select 1 from {self._relation} where {others} limit 1")

    def _counts(self, column: str, holders: Mapping[tuple[Any, ...], int]) -> Counter[int]:
        """Counts by the cell's number. Groups that the same cells hold are one kind, and a value may be of several."""
        wanted = self._measuring("count", column)
        kind_of = {values: mask & wanted for values, mask in holders.items() if mask & wanted}
        kinds = {mask: number for number, mask in enumerate(dict.fromkeys(kind_of.values()))}
        if not kinds:
            return Counter()
        numbers = list(_bits(wanted))
        words = [f"word_{start}" for start in range(0, len(numbers), _WORD)]
        packed = {mask: _packed(mask, numbers) for mask in kinds}
        lines = [(*values, *packed[mask]) for values, mask in kind_of.items()]
        table = self._session.listing("groups", self._keys + words, lines)
        joined = " and ".join(f"fact.{key} is not distinct from groups.{key}" for key in self._keys) or "true"
        merged = ", ".join(f"bit_or(cast({word} as bigint)) as {word}" for word in words)
        members = f"select {merged} from {self._rows} as fact inner join {table} on {joined}"
        members += f" group by fact.{identifier(column)}"
        listed = ", ".join(words)
        counts: Counter[int] = Counter()
        alike = self._session.rows(f"select {listed}, count(*) from ({members}) as members group by {listed}")
        for *own, count in alike:
            for place in _bits(sum(word << _WORD * index for index, word in enumerate(own))):
                counts[numbers[place]] += count
        return counts

    def _holders(self, values: Sequence[Any]) -> int:
        """A bit for each cell whose filter lets such rows in."""
        mask = (1 << len(self._rules)) - 1
        for (key, tests), value in zip(self._tests.items(), values, strict=True):
            if (key, value) not in self._excluded:
                self._excluded[key, value] = 0
                for test, cells in tests.items():
                    self._excluded[key, value] |= 0 if _holds(test, value) else cells
            mask &= ~self._excluded[key, value]
        return mask

    def _measuring(self, function: str, column: str) -> int:
        return sum(1 << number for number, measure in enumerate(self._measures) if measure == (function, column))

    def _sql(self, key: Key) -> str:
        if isinstance(key, Condition):
            return f"({identifier(key.column)} {key.operator} {literals(key.values, self._types[key.column])})"
        tested = sorted({value for test in self._tests[key] for value in test.values})
        return f"case when {identifier(key)} in ({literals(tested, self._types[key])}) then {identifier(key)} end"


def kept(session: Session, relation: str, rules: Sequence[CellRule]) -> str:
    """The fact as those cells read it. It is stored if they take several passes, since its models are costly to run."""
    measures = [rule.measure for rule in rules if rule.measure]
    if len({rule.cell.form for rule in rules}) == 1 and all(measure.function == "sum" for measure in measures):
        return relation
    columns = {test.column for rule in rules for test in rule.row_filter + rule.column_filter}
    columns |= {measure.column for measure in measures}
    return session.keep(f"select {', '.join(map(identifier, sorted(columns)))} from {relation}")


def _holds(test: Condition, value: Any) -> bool:
    """For a bound, `value` is the engine's answer."""
    if test.is_bound:
        return bool(value)
    if value is None:
        return test.operator == "not in"
    if isinstance(value, bool):
        is_among = str(value).lower() in test.values
    elif isinstance(value, int | Decimal):
        is_among = value in [Decimal(one) for one in test.values]
    else:
        is_among = str(value) in test.values
    return is_among == (test.operator == "in")


def _packed(mask: int, numbers: Sequence[int]) -> list[int]:
    """The bits with those numbers, side by side in words."""
    words = (numbers[start : start + _WORD] for start in range(0, len(numbers), _WORD))
    return [sum((mask >> number & 1) << place for place, number in enumerate(word)) for word in words]


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
