"""Draws plausible mistakes from the tables' contracts, by seed. It knows nothing of the checks."""

import csv
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from bythebook.rulebook.tables import DECIMALS, ColumnType, Table

Rows = list[dict[str, str]]

KINDS = ("scaled", "swapped", "zeroed", "stale", "partly lost")
FACTORS = (10, 12, 100, 1000, 10000)
PERCENTS = (5, 20, 50)


@dataclass(frozen=True)
class Mistake:
    table: str
    column: str
    """Blank where it is of whole rows."""
    kind: str
    how: str
    rows: Rows
    """The table as it is delivered."""

    def __str__(self) -> str:
        return f"{self.table}{f'.{self.column}' if self.column else ''} {self.kind}: {self.how}"


def read(folder: Path, table: str) -> Rows:
    with (folder / f"{table}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write(folder: Path, table: str, header: Sequence[str], rows: Rows) -> None:
    with (folder / f"{table}.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, header)
        writer.writeheader()
        writer.writerows(rows)


def mistakes(
    seed: int, tables: Sequence[Table], now: Mapping[str, Rows], earlier: Mapping[str, Rows]
) -> Iterator[Mistake]:
    """Without end. Each kind is as likely as another, and so is each column that the kind can spoil. None repeats."""
    dice, seen = random.Random(seed), set[str]()
    places = [(table, name) for table in tables for name in ("", *table.columns) if name in ("", *now[table.table][0])]
    while True:
        kind = dice.choice(KINDS)
        # A kind whose mistakes have all been drawn gives way to another.
        for table, name in dice.sample(places, len(places)):
            sound = now[table.table]
            spoiled = _Spoiler(table, name, sound, earlier[table.table], dice).by(kind)
            if spoiled and spoiled[1] != sound:
                mistake = Mistake(table.table, name, kind, *spoiled)
                if str(mistake) not in seen:
                    seen.add(str(mistake))
                    yield mistake
                    break


@dataclass(frozen=True)
class _Spoiler:
    table: Table
    name: str
    rows: Rows
    earlier: Rows
    dice: random.Random

    def by(self, kind: str) -> tuple[str, Rows] | None:
        """How it was done, and the rows. A kind that does not apply gives nothing."""
        if not self.name:
            return {"stale": self._stale_table, "partly lost": self._lost_rows}.get(kind, lambda: None)()
        ways = (self._scaled, self._swapped, self._zeroed, self._stale, self._partly_lost)
        return ways[KINDS.index(kind)]()

    def _scaled(self) -> tuple[str, Rows] | None:
        kind = self.table.columns[self.name].type
        if kind not in DECIMALS:
            return None
        factor, is_up = self.dice.choice(FACTORS), self.dice.random() < 0.5

        def scaled(value: Decimal) -> str:
            return f"{round(value * factor if is_up else value / factor, DECIMALS[kind][1]):f}"

        values = [row[self.name] and scaled(Decimal(row[self.name])) for row in self.rows]
        return f"{'times' if is_up else 'divided by'} {factor}", self._with(values)

    def _swapped(self) -> tuple[str, Rows] | None:
        """Two codes of the column change places, or it does with another column of its type."""
        column, name = self.table.columns[self.name], self.name
        if column.codes:
            used = sorted({code for row in self.rows for code in row[name].split("|") if code})
            if len(used) < 2:
                return None
            one, other = sorted(self.dice.sample(used, 2))
            swap = {one: other, other: one}
            values = ["|".join(swap.get(code, code) for code in row[name].split("|")) for row in self.rows]
            return f"the codes {one} and {other}", self._with(values)
        alike = [n for n, c in self.table.columns.items() if c.type is column.type and n > name and n in self.rows[0]]
        if not alike:
            return None
        other = self.dice.choice(alike)
        return f"with {other}", [row | {name: row[other], other: row[name]} for row in self.rows]

    def _zeroed(self) -> tuple[str, Rows]:
        value = self._nothing()
        return f"all {value or 'blank'}", self._with([row[self.name] and value for row in self.rows])

    def _stale(self) -> tuple[str, Rows]:
        known = {self._key(row): row.get(self.name, "") for row in self.earlier}
        return "last period's values", self._with([known.get(self._key(row), row[self.name]) for row in self.rows])

    def _partly_lost(self) -> tuple[str, Rows]:
        percent, value = self.dice.choice(PERCENTS), self._nothing()
        values = [own and value if self._is_hit(percent) else own for own in (row[self.name] for row in self.rows)]
        return f"{value or 'blank'} in {percent}% of the rows", self._with(values)

    def _stale_table(self) -> tuple[str, Rows]:
        """Whoever delivers it brings up to date any date that is the same in every row."""
        columns = self.table.columns
        dates = (name for name in self.rows[0] if name in columns and columns[name].type is ColumnType.DATE)
        today = {name: self.rows[0][name] for name in dates if len({row[name] for row in self.rows}) == 1}
        return "last period's rows", [row | today for row in self.earlier]

    def _lost_rows(self) -> tuple[str, Rows]:
        percent = self.dice.choice(PERCENTS)
        return f"{percent}% of the rows", [row for row in self.rows if not self._is_hit(percent)]

    def _nothing(self) -> str:
        """What an export writes where it has no value: a zero, a blank, or the first code where it must write one."""
        column = self.table.columns[self.name]
        if column.type in DECIMALS:
            return "0"
        return column.codes[0] if column.codes and not column.optional else ""

    def _is_hit(self, percent: int) -> bool:
        return self.dice.randrange(100) < percent

    def _key(self, row: Mapping[str, str]) -> tuple[str, ...]:
        return tuple(row[name] for name in self.table.key)

    def _with(self, values: Sequence[str]) -> Rows:
        return [row | {self.name: value} for row, value in zip(self.rows, values, strict=True)]
