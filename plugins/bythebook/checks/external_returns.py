"""Applies pasted rules to figures that were made elsewhere."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Protocol

from bythebook.core import Record, Refused, Text, joined, shortest, tr
from bythebook.notation.arithmetic import ZERO, Approximation, NoValue
from bythebook.notation.parser import parse_rule
from bythebook.notation.sheets import Sheet, form_of, natural_order
from bythebook.notation.syntax import Rule, When, references
from bythebook.notation.text import Unreadable
from bythebook.notation.verdicts import CheckStatus, FilerProfile, Verdict, apply

MAX_DETAILS = 1000
_SPREADSHEET_DIGITS, _EXACT_PLACES = 15, 6
_MOST_PLACES = 8
"""A figure with more is a formula's unrounded result, and says nothing of how the form was rounded."""


class Tolerance(StrEnum):
    EXACT = "exact"
    ROUNDING = "rounding"


@dataclass(frozen=True)
class RuleLine:
    number: int
    text: str
    rule: Rule | Unreadable


def rule_lines(text: str) -> Iterator[RuleLine]:
    """Each line holds one rule. Blank lines, and those that begin with #, hold none."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                yield RuleLine(number, line.strip(), parse_rule(line))
            except Unreadable as refusal:
                yield RuleLine(number, line.strip(), refusal)


class RuleDetail(Record):
    status: CheckStatus
    place: str
    statement: str
    left: str | None = None
    right: str | None = None
    difference: str | None = None
    reason: Text | None = None


class RuleTally(Record):
    line: int
    rule: str
    canonical: str
    passed: int
    failed: int
    not_evaluated: int
    unreadable: int
    """Of those not evaluated, how many for a reason other than a blank or absent figure."""
    details: tuple[RuleDetail, ...]
    """The failures come first."""


class StatedUnit(Protocol):
    @property
    def power(self) -> int: ...

    @property
    def said(self) -> str: ...


def sheet_of(
    values: Mapping[tuple[str, str], object],
    tolerance: Tolerance,
    places: int | None,
    *,
    filers: bool,
    units: Sequence[StatedUnit] = (),
    column_order: Sequence[str] = (),
) -> Sheet:
    """Spreadsheets drop trailing zeros, so a figure's last unit is the finest on its form, or in its item's column."""
    if len(units) > 1:
        raise Refused("A form is said to be both in {one} and in {other}.", one=units[0].said, other=units[1].said)
    numbers = {address: value for address, value in values.items() if isinstance(value, Decimal)}
    finest: dict[str, int] = defaultdict(int)
    for (_, column), value in numbers.items():
        if (decimals := -int(value.as_tuple().exponent)) <= _MOST_PLACES or filers:
            finest[column if filers else ""] = max(finest[column if filers else ""], decimals)

    def slack(column: str) -> Fraction:
        last = finest[column if filers else ""] if places is None else places
        return Fraction(1, 2 * 10**last) if tolerance is Tolerance.ROUNDING else Fraction(0)

    # A form's headings are rows with nothing in them. A filer with nothing in its row is still a filer.
    used = [address for address, value in values.items() if filers or value is not None]
    columns = {column for _, column in values}
    shows_order = columns == set(column_order)
    return Sheet(
        rows=sorted({row for row, _ in used}, key=natural_order),
        columns=column_order if shows_order else sorted(columns, key=natural_order),
        readings={
            address: Approximation(Fraction(value), max(slack(address[1]), _floating_slack(value)))
            for address, value in numbers.items()
        },
        complete=False,
        unreadable={address: value for address, value in values.items() if isinstance(value, Exception)},
        unit=(units[0].power, units[0].said) if units else None,
        shows_order=shows_order,
    )


def _floating_slack(figure: Decimal) -> Fraction:
    """A quotient that a spreadsheet has left unrounded is true only to its last digit."""
    if -int(figure.as_tuple().exponent) <= _EXACT_PLACES:
        return ZERO
    return Fraction(10) ** (figure.adjusted() + 1 - _SPREADSHEET_DIGITS)


@dataclass(frozen=True)
class ExternalReturn:
    sheets: Mapping[When | None, Mapping[str, Sheet]]
    form: str | None = None
    filer: FilerProfile = field(default_factory=FilerProfile)
    tolerance: Tolerance = Tolerance.EXACT

    def __call__(self, form: str, when: When | None) -> Sheet:
        if sheet := self._given(form, when):
            return sheet
        raise NoValue(tr("no figures were given for {what}", what=_named(form, when)))

    def _given(self, form: str, when: When | None) -> Sheet | None:
        """A list of cells has the annex F1(a) in capitals."""
        sheets = self.sheets.get(when, {})
        return sheets.get(form) or sheets.get(form.upper())

    def tally(self, line: RuleLine) -> RuleTally:
        assert isinstance(line.rule, Rule)
        own = self._own_form(line.rule)
        self._require_one_unit(line.number, line.rule, own)
        verdicts = list(apply(line.rule, own, self, self.filer, is_strict=self.tolerance is Tolerance.EXACT))
        of = {status: [verdict for verdict in verdicts if verdict.status is status] for status in CheckStatus}
        return RuleTally(
            line=line.number,
            rule=line.text,
            canonical=str(line.rule),
            unreadable=sum(bool(verdict.obstacle and verdict.obstacle.fault) for verdict in verdicts),
            details=tuple(map(_detail, (of[CheckStatus.FAILED] + of[CheckStatus.NOT_EVALUATED])[:MAX_DETAILS])),
            **{status.value: len(found) for status, found in of.items()},
        )

    def _require_one_unit(self, number: int, rule: Rule, own: str) -> None:
        """A rule is written in the filed unit, so nothing is converted."""
        for statement in rule.statements:
            stated = {}
            for ref in references(statement):
                form = form_of(ref, own)
                if (sheet := self._given(form, ref.when)) and sheet.unit:
                    power, said = sheet.unit
                    stated[power] = tr("{figures} in {unit}", figures=_named(form, ref.when), unit=said)
            if len(stated) > 1:
                units = joined(stated.values(), tr(" against "))
                raise Refused("Line {number} sets {stated}. Give them in one unit.", number=number, stated=units)

    def _own_form(self, rule: Rule) -> str:
        """A bare reference is to the form given, the one that the line opens with, or the only one that fits."""
        sheets, refs = self.sheets[None], list(references(rule))
        if self.form is not None or len(sheets) == 1:
            return self.form if self.form is not None else next(iter(sheets))
        if refs[0].form:
            return refs[0].form
        named, bare = {ref.form for ref in refs}, [ref for ref in refs if not ref.form]

        def fits(sheet: Sheet) -> bool:
            return all(ref.row in (None, *sheet.rows) and ref.column in (None, *sheet.columns) for ref in bare)

        fitting = [name for name, sheet in sheets.items() if name not in named and fits(sheet)]
        return fitting[0] if len(fitting) == 1 else "the rule's own form (name it with --form)"


def item_codes(rules: Sequence[Rule]) -> set[str]:
    return {ref.column for rule in rules for ref in references(rule) if ref.column and not ref.row}


def _named(form: str, when: When | None) -> str:
    return f"{when.lower()} {form}".strip() if when else form


def _detail(verdict: Verdict) -> RuleDetail:
    sides = {}
    if verdict.left is not None and verdict.right is not None:
        figures = {"left": verdict.left, "right": verdict.right, "difference": verdict.left - verdict.right}
        # However small the difference that failed the rule, it must show.
        most = next((places for places in range(12, 60) if abs(figures["difference"]) * 10**places >= 1), 12)
        sides = {name: f"{shortest(value, most=most):f}" for name, value in figures.items()}
    return RuleDetail(
        status=verdict.status,
        place=verdict.place.row or verdict.place.column,
        statement=str(verdict.statement),
        reason=verdict.obstacle.text if verdict.obstacle else None,
        **sides,
    )
