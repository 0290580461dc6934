"""Turns the lines of a corrections file into corrections, each held against the row that it names."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, partial
from pathlib import Path

from bythebook.core import Refused, Text, folded, listed, tr
from bythebook.core.spreadsheets import unguarded
from bythebook.intake import units
from bythebook.intake.damage import Damaged
from bythebook.intake.files.short_lists import ListRow, refuse_all
from bythebook.intake.naming import TableNames
from bythebook.intake.overlay import (
    KEY_JOIN,
    CorrectedRow,
    Correction,
    CorrectionKind,
    Corrections,
    Key,
    KeyRows,
    Overlay,
)
from bythebook.intake.parser import Parser
from bythebook.intake.parts.rows import RowNames
from bythebook.intake.values import as_text
from bythebook.intake.words import FileWords
from bythebook.rulebook.tables import ColumnType

COLUMNS = ("table", "key", "column", "old", "new", "action", "row", "reason", "evidence")
REQUIRED = ("table", "key", "column", "old", "new")
UNFILLED = "?"
_NAMED = 10

_ACTIONS = {"": "set"} | {kind.value: kind.value for kind in CorrectionKind} | FileWords.known().actions


@dataclass(frozen=True)
class CorrectableTable:
    naming: TableNames
    parquet: Path
    rows: RowNames = field(default_factory=RowNames)


def resolve(
    lines: Sequence[ListRow],
    targets: Sequence[CorrectableTable],
    standing: Mapping[str, Corrections],
    admit: Callable[[str, str], None],
) -> Corrections:
    """`standing` are the corrections already approved, over which these will lie. Every problem is told at once.

    `admit` sees each table and column before any row is read, since a problem may quote what the row holds.
    """
    problems: list[Text] = []
    asked: dict[CorrectableTable, list[_Line]] = defaultdict(list)
    target_of = cache(partial(_target, targets=targets))
    for line in lines:
        with line.noting(problems):
            target = target_of(line.text("table"))
            read = _Line(line, target.naming, target.rows)
            asked[target].append(read)
    corrections: list[Correction] = []
    for target, own in asked.items():
        for column in dict.fromkeys(one.column for one in own):
            admit(target.naming.table.table, column)
        rows = Overlay(target.naming.table, target.parquet, standing, {one.key for one in own}).by_key()
        corrections += _corrections(own, rows, problems)
    refuse_all(problems)
    return Corrections(corrections=tuple(corrections))


def _corrections(asked: Sequence["_Line"], rows: Mapping[Key, KeyRows], problems: list[Text]) -> list[Correction]:
    found: dict[tuple[Key, object], dict[str, Correction]] = defaultdict(dict)
    for one in asked:
        with one.line.noting(problems):
            correction = one.correction(rows[one.key])
            meant = None if one.action is CorrectionKind.ADD else (*correction.which.values(), correction.nth)
            others = found[one.key, meant]
            name = "" if one.action is CorrectionKind.EXCLUDE else one.column
            if name in others or (others and "" in (name, *others)):
                raise Refused("an earlier line changes that already")
            others[name] = correction
    merged: list[Correction] = []
    for (_, nth), by_column in found.items():
        first, *_ = by_column.values()
        whole = {name: value for one in by_column.values() for name, value in one.new.items()}
        merged += [first.model_copy(update={"new": whole})] if nth is None else by_column.values()
    table = asked[0].naming.table
    required = [name for name, column in table.columns.items() if column.is_required]
    for added in (one for one in merged if one.action is CorrectionKind.ADD):
        if missing := [name for name in required if not added.new.get(name)]:
            row = {"key": KEY_JOIN.join(added.key), "table": table.table}
            problems.append(tr("the new row {key} of {table} lacks {columns}", columns=listed(missing), **row))
    return merged


class _Line:
    def __init__(self, line: ListRow, naming: TableNames, row_names: RowNames) -> None:
        self.line = line
        self._row_names = row_names
        self.naming = naming
        table, action = naming.table, folded(line.text("action"))
        if UNFILLED in (action, folded(line.text("new"))):
            raise Refused("fill in the {unfilled}, or delete the line", unfilled=UNFILLED)
        if action not in _ACTIONS:
            raise Refused("the action must be one of {actions}", actions=listed(CorrectionKind))
        self.action = CorrectionKind(_ACTIONS[action])
        self.column = naming.column(line.text("column")) or ""
        if not self.column and (self.action is CorrectionKind.SET or line.text("column")):
            raise Refused("{table} has no column “{text}”", table=table.table, text=line.text("column"))
        parts = line.text("key").split(KEY_JOIN, len(table.key) - 1)
        if len(parts) != len(table.key):
            raise Refused("the key of {table} is written {key}", table=table.table, key=KEY_JOIN.join(table.key))
        self.key = tuple(self._as_held(name, part) for name, part in zip(table.key, parts, strict=True))

    def correction(self, rows: KeyRows) -> Correction:
        table, reason, evidence = self.naming.table, self.line.text("reason"), self.line.text("evidence")
        made = Correction(table=table.table, action=self.action, key=self.key, reason=reason, evidence=evidence)
        if self.action is CorrectionKind.ADD:
            if rows:
                raise Refused("{table} has a row {key} already", table=table.table, key=KEY_JOIN.join(self.key))
            key = {name: self._sound(name, part) for name, part in zip(table.key, self.key, strict=True)}
            return made.model_copy(update={"new": ({self.column: self._new()} if self.column else {}) | key})
        row = self._meant(rows)
        which = dict(row.values) if len(rows) > 1 else {}
        where = {"among": len(rows), "which": which, "alike": len(rows.holding(row.values)), "nth": rows.nth(row)}
        if self.action is CorrectionKind.EXCLUDE:
            return made.model_copy(update={**where, "old": dict(row.values)})
        old, new = row.values[self.column], self._new()
        if new == old and self.column not in row.damaged:
            raise Refused("{column} is “{old}” already", column=self.column, old=old)
        return made.model_copy(update={**where, "old": {self.column: old}, "new": {self.column: new}})

    def _meant(self, rows: KeyRows) -> CorrectedRow:
        key, number, column = KEY_JOIN.join(self.key) or tr("(blank)"), self.line.text("row"), self.column
        row_of = {"table": self.naming.table.table, "key": key}
        if number:
            own = self._row_names.number(number, rows.rows[0].number if len(rows) == 1 else None) if rows else ""
            if own not in rows.by_number:
                raise Refused("{table} has no row {number} with the key {key}", number=number, **row_of)
            rows = KeyRows([rows.by_number[own]])
        if not rows:
            raise Refused("{table} has no row {key}", **row_of)
        old = self.line.text("old")
        spellings = [{column: text} for text in dict.fromkeys((old, self._as_held(column, old)))] if column else [{}]
        fitting = [row for values in spellings for row in rows.holding(values)[:_NAMED]]
        if not fitting:
            held = rows.rows[0].values[column]
            problem = tr("{column} of {key} is “{held}”, and not “{old}”", column=column, key=key, held=held, old=old)
            if self.naming.meant.power(column):
                unit = self.naming.meant.units[column]
                problem = tr(
                    "{problem}. An old value is in full, unless “{unit}” follows it", problem=problem, unit=unit
                )
            raise Refused(problem)
        if len(fitting) > 1:
            numbers = listed(self._row_names.name(row.number) for row in fitting[:_NAMED])
            raise Refused("rows {rows} of {table} all have the key {key}; name one under `row`", rows=numbers, **row_of)
        return fitting[0]

    def _new(self) -> str:
        given = self.line.values.get("new")
        value = unguarded(given) if isinstance(given, str) else given
        new = self._sound(self.column, value)
        if self.naming.meant.power(self.column) and new and Decimal(new) and not self._unit_after(self.column, value):
            raise Refused(
                "{column} is delivered in “{unit}” and held in full, so write the new value with its unit: "
                "“{value} {unit}” or “{value} {whole}”",
                column=self.column,
                value=as_text(value),
                unit=self.naming.meant.units[self.column],
                whole=units.whole_beside(self.naming.meant.units[self.column]),
            )
        return new

    def _unit_after(self, name: str, value: object) -> tuple[str, units.MoneyUnit] | None:
        kind = self.naming.table.columns[name].type
        may_have_one = kind is ColumnType.MONEY or self.naming.meant.power(name)
        return units.split_off(as_text(value), is_rate=kind is ColumnType.RATE) if may_have_one else None

    def _parsed(self, name: str, value: object) -> str:
        """A number with no unit after it is in full, as the run holds and shows it, whatever its file's unit."""
        parser, meant = self.naming.parsers[name], self.naming.meant
        with_unit = self._unit_after(name, value)
        if not with_unit and not meant.power(name):
            return as_text(parser(value))
        number, unit = with_unit or (value, units.WHOLE)
        return as_text(Parser(parser.column, {}, parser.manner, meant.nulls[name], unit.power)(number))

    def _sound(self, name: str, value: object) -> str:
        column, text = self.naming.table.columns[name], self._parsed(name, value)
        if not text and column.is_required:
            raise Refused("{name} may not be blank", name=name)
        codes = text.split("|") if column.type is ColumnType.LIST else [text]
        if text and column.codes and not set(codes) <= set(column.codes):
            raise Refused("“{text}” is not among the codes of {name}", text=text, name=name)
        return text

    def _as_held(self, name: str, text: str) -> str:
        try:
            return self._parsed(name, text)
        except Damaged:
            return text


def _target(called: str, targets: Sequence[CorrectableTable]) -> CorrectableTable:
    for target in targets:
        if target.naming.is_called(called):
            return target
    names = listed([target.naming.table.table for target in targets] or [tr("none")])
    raise Refused("the run read no table “{called}”. It read: {names}", called=called, names=names)
