"""Corrections lie over a table, which stays as it was delivered. Each holds only while its row is as it found it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pydantic import Field

from bythebook.core import Identifier, Record, digest, tr
from bythebook.engine.engine import EXCLUDED, ROW
from bythebook.harness.proposals import Change
from bythebook.intake.columns import DAMAGED, stored_schema
from bythebook.intake.values import as_text
from bythebook.rulebook.tables import Table

Key = tuple[str, ...]
KEY_JOIN = "|"


class CorrectionKind(StrEnum):
    SET = "set"
    ADD = "add"
    EXCLUDE = "exclude"


class Fate(StrEnum):
    APPLIED = "applied"
    FIXED = "fixed"  # the source now says so itself
    LAPSED = "lapsed"


class Correction(Record):
    """Values are text, in the one spelling of their type. A damaged one is as it was typed."""

    table: Identifier
    action: CorrectionKind
    key: Key
    among: int = 1
    """This many rows had the key."""
    which: dict[str, str] = Field(default_factory=dict)
    """Where several rows had it, these are all the values of the one that is meant."""
    alike: int = 1
    nth: int = 0
    """The row is this one among the `alike` rows that had just those values."""
    old: dict[str, str] = Field(default_factory=dict)
    new: dict[str, str] = Field(default_factory=dict)
    reason: str = ""
    evidence: str = ""

    @property
    def column(self) -> str:
        return next(iter(self.new)) if self.action is CorrectionKind.SET else ""

    def line(self) -> dict[str, str]:
        old, new = (values[self.column] if self.column else _written(values) for values in (self.old, self.new))
        key, which = KEY_JOIN.join(self.key), _written(self.which) if self.column else ""
        place = {"table": self.table, "key": key, "which": which, "action": self.action, "column": self.column}
        return place | {"old": old, "new": new, "reason": self.reason, "evidence": self.evidence}

    def fitting(self, rows: "KeyRows") -> Sequence["CorrectedRow"]:
        return rows.holding(self.which | self.old)


class Corrections(Change):
    kind = "correction"
    title = tr("Corrections")

    corrections: tuple[Correction, ...] = Field(min_length=1)

    @property
    def subjects(self) -> set[str]:
        return {correction.table for correction in self.corrections}

    def lines(self) -> list[dict[str, str]]:
        return [correction.line() for correction in self.corrections]

    def to(self, table: str) -> list[Correction]:
        return [correction for correction in self.corrections if correction.table == table]

    @property
    def fingerprint(self) -> str:
        return digest(
            [[c.table, c.action.value, c.key, c.among, c.which, c.nth, c.old, c.new] for c in self.corrections]
        )


@dataclass(frozen=True)
class CorrectedRow:
    number: int
    values: Mapping[str, str]
    damaged: Mapping[str, str] = field(default_factory=dict)
    """This gives the rule that each damaged value breaks, by column."""
    is_excluded: bool = False

    @classmethod
    def of(cls, stored: Mapping[str, Any], table: Table) -> "CorrectedRow":
        damages = stored[DAMAGED] or ()
        values = {name: as_text(stored[name]) for name in table.columns} | {d["column"]: d["value"] for d in damages}
        return cls(stored[ROW], values, {damage["column"]: damage["rule"] for damage in damages})

    def key(self, table: Table) -> Key:
        return tuple(self.values[name] for name in table.key)


class KeyRows:
    """The rows that share one key, in their order. They are indexed, since a spreadsheet can give every row one key."""

    def __init__(self, rows: Sequence[CorrectedRow] = ()) -> None:
        self.rows = rows
        self._indexes: dict[tuple[str, ...], dict[tuple[str | None, ...], list[CorrectedRow]]] = {}

    def __len__(self) -> int:
        return len(self.rows)

    def holding(self, values: Mapping[str, str]) -> Sequence[CorrectedRow]:
        """The rows that have those values in those columns."""
        names = tuple(values)
        if names not in self._indexes:
            index = self._indexes[names] = {}
            for row in self.rows:
                index.setdefault(tuple(map(row.values.get, names)), []).append(row)
        return self._indexes[names].get(tuple(values.values()), ())

    @cached_property
    def by_number(self) -> dict[str, CorrectedRow]:
        return {str(row.number): row for row in self.rows}

    def nth(self, row: CorrectedRow) -> int:
        """Its place among the rows that have just its values."""
        return self._places[row.number]

    @cached_property
    def _places(self) -> dict[int, int]:
        counts = defaultdict[tuple[str, ...], Iterator[int]](count)
        return {row.number: next(counts[tuple(row.values.values())]) for row in self.rows}


class Overlay:
    """The rows of a table that have certain keys, as corrected so far."""

    def __init__(
        self, table: Table, parquet: Path, proposals: Mapping[str, Corrections], keys: Collection[Key] = ()
    ) -> None:
        self._table = table
        corrections = {id_: ours for id_, change in proposals.items() if (ours := change.to(table.table))}
        wanted = {key[0] for key in keys}
        for correction in chain.from_iterable(corrections.values()):
            wanted |= {correction.key[0], correction.new.get(table.key[0], "")}
        self._untouched = {row.number: row for row in _rows_among(table, parquet, wanted)}
        self._rows = dict(self._untouched)
        self.instead: dict[str, dict[int, str]] = defaultdict(dict)
        """This says what the source holds where a correction has lapsed, by proposal and position."""
        self.fates = {id_: self._apply(id_, ours) for id_, ours in corrections.items()}

    def by_key(self) -> Mapping[Key, KeyRows]:
        """A key that no row has gives no rows."""
        found = defaultdict(list)
        for row in self._rows.values():
            if not row.is_excluded:
                found[row.key(self._table)].append(row)
        return defaultdict(KeyRows, {key: KeyRows(rows) for key, rows in found.items()})

    def changed(self) -> list[CorrectedRow]:
        return [row for number, row in self._rows.items() if row != self._untouched.get(number)]

    def _apply(self, id_: str, corrections: Sequence[Correction]) -> tuple[Fate, ...]:
        """All of one proposal's corrections see the table as it stood before that proposal."""
        by_key = self.by_key()
        excluded = _Exclusions(corrections)
        # A correction of a ledger that came without its branches fits no row of one that has them, nor the reverse.
        fates = tuple(
            _fate(c, by_key[c.key], excluded) if len(c.key) == len(self._table.key) else Fate.LAPSED
            for c in corrections
        )
        for index in (index for index, fate in enumerate(fates) if fate is Fate.LAPSED):
            self.instead[id_][index] = _held(corrections[index], by_key[corrections[index].key].rows)
        added = min([0, *self._rows])
        for correction in (c for c, fate in zip(corrections, fates, strict=True) if fate is Fate.APPLIED):
            if correction.action is CorrectionKind.ADD:
                added -= 1
                self._rows[added] = CorrectedRow(added, dict.fromkeys(self._table.columns, "") | correction.new)
                continue
            row = self._rows[correction.fitting(by_key[correction.key])[correction.nth].number]
            self._rows[row.number] = replace(
                row,
                values={**row.values, **correction.new},
                damaged={name: rule for name, rule in row.damaged.items() if name not in correction.new},
                is_excluded=row.is_excluded or correction.action is CorrectionKind.EXCLUDE,
            )
        return fates


def _rows_among(table: Table, parquet: Path, wanted: Collection[str]) -> Iterator[CorrectedRow]:
    """The rows whose key begins with a wanted value, or with a blank."""
    among, first = pa.array([*wanted, None], pa.string()), 1
    with pq.ParquetFile(parquet) as file:
        for group in range(file.num_row_groups):
            keys = file.read_row_group(group, [table.key[0]])[0]
            found = pc.indices_nonzero(pc.is_in(keys.cast(pa.string()), among))
            rows = file.read_row_group(group).take(found).to_pylist() if len(found) else []
            for index, row in zip(found.to_pylist(), rows, strict=True):
                yield CorrectedRow.of({ROW: first + index, DAMAGED: None} | row, table)
            first += len(keys)


def write_patch(table: Table, rows: Iterable[CorrectedRow], target: Path) -> None:
    rows, schema = list(rows), stored_schema(table)
    columns = [
        pa.array([None if name in row.damaged else row.values[name] or None for row in rows], pa.string())
        for name in table.columns
    ]
    damages = [
        [{"column": name, "rule": rule, "value": row.values[name]} for name, rule in row.damaged.items()] or None
        for row in rows
    ]
    patch = pa.table([*columns, damages, [row.number for row in rows]], schema)
    pq.write_table(patch.append_column(EXCLUDED, [[row.is_excluded for row in rows]]), target)


class _Exclusions:
    """The rows that one proposal leaves out."""

    def __init__(self, corrections: Iterable[Correction]) -> None:
        excluding = [correction for correction in corrections if correction.action is CorrectionKind.EXCLUDE]
        self._of_key = Counter(correction.key for correction in excluding)
        self._alike = Counter(frozenset(correction.old.items()) for correction in excluding)

    def left_by(self, correction: Correction) -> tuple[int, int]:
        """How many rows are then left with the key of the one that it excludes, and with just that one's values."""
        alike = self._alike[frozenset(correction.old.items())]
        return correction.among - self._of_key[correction.key], correction.alike - alike


def _fate(correction: Correction, rows: KeyRows, excluded: _Exclusions) -> Fate:
    fitting = len(correction.fitting(rows))
    expected = (0, 0) if correction.action is CorrectionKind.ADD else (correction.among, correction.alike)
    if (len(rows), fitting) == expected:
        return Fate.APPLIED
    if correction.action is CorrectionKind.EXCLUDE:
        return Fate.FIXED if (len(rows), fitting) == excluded.left_by(correction) else Fate.LAPSED
    is_so = len(rows) == 1 and rows.holding(correction.which | correction.new)
    return Fate.FIXED if is_so else Fate.LAPSED


def _held(correction: Correction, rows: Sequence[CorrectedRow]) -> str:
    if len(rows) == 1 and correction.column and not correction.which:
        return rows[0].values[correction.column]
    return " / ".join(_written(row.values) for row in rows[:5]) or "(no row)"


def _written(values: Mapping[str, str]) -> str:
    return "; ".join(f"{name}={value}" for name, value in values.items() if value)
