"""Words the rows of a finding, a diagnosis or a proposal, which are stored as plain text under English keys."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bythebook.checks.variance import ODDITY_NAMES, Oddity
from bythebook.core import FORM, Cell, Number, Severity, Text, exactly, grouped, half_up, joined, shortest, tr, tr_as
from bythebook.filing.diagnosis.movements import PART_NAMES
from bythebook.filing.diagnosis.naming import Namer
from bythebook.filing.diagnosis.records import NOT_IN_THE_CHECK
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.captions import CellCaption, caption_of, with_unit
from bythebook.rulebook.grid.cell_rules import CellKind
from bythebook.rulebook.tables import ColumnType

Line = Mapping[str, str]

SEVERITY_NAMES = {Severity.RED_LINE: tr("Red line"), Severity.QUERY: tr("Query"), Severity.NOTE: tr("Note")}
ACTION_NAMES = {"set": tr("Change a value"), "exclude": tr("Leave a row out"), "add": tr("Add a row")}
HEADINGS = {
    "table": tr("Table"), "key": tr("Key"), "which": tr("Which of several"), "action": tr("Action"),
    "column": tr("Column"), "old": tr("Old"), "new": tr("New"), "reason": tr_as("changes", "Reason"),
    "evidence": tr("Evidence"), "row": tr("Row number"), "file": tr("File"), "problem": tr("What was found"),
    "cell": tr("Cell"), "cells": tr("Cells"), "computed": tr("Computed"), "by": tr("By"), "to": tr("To"),
    "filed": tr("Filed"), "half_up": tr("Half-up"), "released": tr("As released"), "then": tr("Before"),
    "was": tr("Before"), "before": tr("Before"), "after": tr("After"), "now": tr("This run"),
    "earlier": tr("Earlier figure"), "in": tr("Earlier period"), "change": tr("Moved by"),
    "share": tr("Of which by this cause"), "band": tr("Usual range"), "why": tr("What stands out"),
    "amount": tr("Amount"), "money": tr("Amount"), "part": tr("Movement"), "difference": tr("difference"),
    "corrected by": tr("Corrected by"), "figure": tr("This run"), "parts": tr("Sum of the parts"),
    "total": tr("Rule"), "again": tr("Summed again"), "check": tr("Check"), "place": tr("Place"),
    "rule": tr_as("changes", "Rule"), "severity": tr("Severity"), "wording": tr("Wording"), "what": tr("Subject"),
    "subject": tr("Subject"), "faulty": tr("Faulty"), "mended": tr("Mended"), "form": tr("Form"),
    "checks": tr("Check"), "value": tr("Value"), "times": tr("Times"), "measure": tr("What was compared"),
    "stated": tr("Stated"), "found": tr("Found"), "rows": tr_as("record", "Rows"), "period": tr("Period"),
    "proposal": tr("Proposal"), "withdraws": tr("Proposal"), "comparison": tr("comparison"), "about": tr("Kind"),
    "note": tr("Note"), "periods_of_row": tr("Periods, this row"), "periods_of_column": tr("Periods, this column"),
    "owner": tr("Owners"), "bundle": Text.same("SHA-256"), "sha256": Text.same("SHA-256"),
    "unit": tr("Unit"), "column_name": tr("Column"), "out_of": tr("Rows examined"),
    "too_small": tr("Rows too small"), "too_large": tr("Rows too large"), "in_detail": tr("In the detail"),
    "in_ledger": tr("In the ledger"), "out_by": tr("difference"), "non_performing": tr("Of which non-performing"),
    "rows_affected": tr("Rows affected"),
}  # fmt: skip
_IN_BRIEF = {Oddity.BAND: tr("out of range"), Oddity.INDICATOR: tr("moves an indicator")}
_WORDS: Mapping[str, Mapping[str, Text]] = {
    "action": ACTION_NAMES,
    "part": {str(part): name for part, name in PART_NAMES.items()},
    "severity": {str(severity): name for severity, name in SEVERITY_NAMES.items()},
    "why": {str(oddity): name for oddity, name in (ODDITY_NAMES | _IN_BRIEF).items()},
    "wording": {"was": tr("Before"), "now": tr("After")},
}
_ALWAYS_FILED = {"filed", "half_up", "earlier", "band", "change", "share"}
_FIGURES = {*_ALWAYS_FILED, "computed", "by", "to", "released", "then", "now", "old", "new", "figure", "parts", "again"}
_CHANGES = {"by", "change", "share"}
_MONEY = {"amount", "money", "difference"}
_CHECKS_MONEY = {"amount", "in_detail", "in_ledger", "out_by", "non_performing"}
_NUMBER = re.compile(r"-?[0-9]{1,60}(?:\.[0-9]{1,60}|/[1-9][0-9]{0,60})?")
_BOTH_LANGUAGES = re.compile(r"(?P<zh>.*[^\x00-\x7f]) (?P<en>[ -~]+)")
_ADDRESS = re.compile(rf"{FORM}\[[^\[\]]+\]")


@dataclass(frozen=True)
class ListedValue:
    text: Text
    is_number: bool = False
    exact: Text | None = None
    """This is the same amount in the base unit."""
    cell: str | None = None
    """The value names this cell."""
    is_source_money: bool = False
    """It may be in its row's own currency, so it has no unit of its own."""


@dataclass(frozen=True)
class Listing:
    headings: Sequence[ListedValue]
    rows: Sequence[Sequence[ListedValue]]

    @property
    def has_source_money(self) -> bool:
        return any(value.is_source_money for row in self.rows for value in row)


@dataclass(frozen=True)
class Lister(Namer):
    """Whatever it has no unit for stands as it was stored."""

    forms: Mapping[str, Form]

    def caption(self, cell: Cell | str) -> CellCaption | None:
        return caption_of(self.forms, cell)

    def listing(self, lines: Sequence[Line], table: str = "", money: Text | None = None) -> Listing:
        """The lines may be rows of a `table`. `money` is the unit of their amounts. A blank column is left out."""
        keys = list(dict.fromkeys(key for line in lines for key in line))
        keys = sorted(
            (key for key in keys if any(line.get(key) for line in lines)), key=lambda key: key == "difference"
        )
        if "cell" in keys and "earlier" in keys:
            keys.insert(keys.index("cell") + 1, "unit")
        rows = [[self._value(key, line, table, money) for key in keys] for line in lines]
        numeric = [any(value.is_number for value in column) for column in zip(*rows, strict=True)]
        return Listing(
            [ListedValue(self._heading(key, table), is_n) for key, is_n in zip(keys, numeric, strict=True)], rows
        )

    def _heading(self, key: str, table: str) -> Text:
        if key in HEADINGS and not self.has(table, key):
            return HEADINGS[key]
        return self.column(table, key)

    def _value(self, key: str, line: Line, table: str, money: Text | None) -> ListedValue:
        value, own = line.get(key, ""), line.get("table", table)
        if table in self.tables and (owners := self.owners(key, table)) and (table in owners or key not in HEADINGS):
            return self._of_source(owners[0], key, value)
        if table in self.tables and key in _CHECKS_MONEY:
            return _source_money(value)
        if key in ("old", "new", "now") and "action" in line:
            return self._of_source(own, line["column"], value)
        if key in _FIGURES and (caption := self._caption(line)):
            return _of_cell(caption, key, line)
        if key in ("cell", "what") and (caption := self._caption(line)):
            return ListedValue(caption.name, cell=str(caption.cell))
        if key in _MONEY | {"filed"} and (number := _number(value.removesuffix(NOT_IN_THE_CHECK))) is not None:
            amount = with_unit(grouped(_to_the_cent(number)), money or Text.same(""))
            is_left_out = value.endswith(NOT_IN_THE_CHECK)
            return ListedValue(tr("{amount}, and not in the check", amount=amount) if is_left_out else amount, True)
        return ListedValue(self._words(key, line, own))

    def _words(self, key: str, line: Line, own: str) -> Text:
        value = line.get(key, "")
        if key in ("column", "column_name") and self.has(own, value):
            return self.names.column_title(own, value)
        if key == "measure" and (words := _BOTH_LANGUAGES.fullmatch(value)):
            return self.in_own_words(Text(**words.groupdict()), own, line.get("column", ""))
        if key == "unit" and (caption := self._caption(line)):
            return caption.unit
        if key == "table":
            return self.subject(value)
        return _WORDS.get(key, {}).get(value) or self.code(own, key, value)

    def _caption(self, line: Line) -> CellCaption | None:
        address = line.get("cell") or line.get("what", "")
        return self.caption(address) if _ADDRESS.fullmatch(address) else None

    def _of_source(self, table: str, column: str, value: str) -> ListedValue:
        is_money = self.has(table, column) and self.tables[table].columns[column].type is ColumnType.MONEY
        return _source_money(value) if is_money else ListedValue(self.code(table, column, value))


def _source_money(value: str) -> ListedValue:
    number = _number(value)
    return ListedValue(Text.same(value if number is None else grouped(number)), True, is_source_money=bool(value))


def _of_cell(caption: CellCaption, key: str, line: Line) -> ListedValue:
    """A line against an earlier period is in the form's unit, and says so once. Others are in the base unit."""
    value, is_change = line.get(key, ""), key in _CHANGES
    numbers = [number for part in value.split(" to ") if (number := _number(part)) is not None]
    if not numbers:
        return ListedValue(Text.same(value))
    if key in _ALWAYS_FILED or "earlier" in line:
        *lower, figure = (shortest(one, caption.form.places(caption.cell)) for one in numbers)
        bare = f"{'+' if is_change and figure > 0 else ''}{grouped(figure)}"
        last = (
            bare
            if "earlier" in line and caption.kind is not CellKind.PERCENT
            else caption.filed(figure, is_change=is_change)
        )
        return ListedValue(joined([*map(grouped, lower), last], " ~ "), True)
    rounded, exact = caption.rounded(numbers[0], is_change=is_change), caption.exact(numbers[0], is_change=is_change)
    return ListedValue(
        rounded, is_number=True, exact=exact if exact.en != rounded.en and caption.form.unit.power else None
    )


def _to_the_cent(amount: Number) -> Number:
    """A converted amount has many decimals. They are kept only where nothing else would be left."""
    cents = half_up(amount, 2)
    return cents if cents and cents != amount else amount


def _number(text: str) -> Number | None:
    return exactly(Fraction(text), len(text.partition(".")[2])) if _NUMBER.fullmatch(text) else None
