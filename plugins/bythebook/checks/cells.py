"""Validation skills on cells: the regulator's checks, in the regulator's notation.

They are evaluated here, as exact fractions. Great Expectations checks only rows, since it computes in floating point.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import product
from operator import not_
from typing import Literal, Self

from pydantic import Field, model_validator

from bythebook.checks.amendments import AmendedRule
from bythebook.checks.book import FigureBook
from bythebook.core import (
    MAX_ROWS,
    Cell,
    Finding,
    Invalid,
    Record,
    Refused,
    Severity,
    Stored,
    Text,
    Words,
    half_up,
    listed,
    shortest,
    tr,
)
from bythebook.harness.skills.skill import Action, Arguments, Contract, Skill
from bythebook.notation.arithmetic import NoValue
from bythebook.notation.parser import parse_rule
from bythebook.notation.sheets import Sheets, form_of, places
from bythebook.notation.syntax import Ref, Relation, Rule, references
from bythebook.notation.text import Unreadable
from bythebook.notation.verdicts import CheckStatus, FilerProfile, Verdict, apply
from bythebook.rulebook.forms import Form, FormId
from bythebook.rulebook.grid.cell_rules import CellKind

_parsed_as_new = lru_cache(maxsize=4096)(parse_rule)  # every plan reads the same rules


class Check(Record):
    id: Words
    rule: str
    severity: Severity = Severity.RED_LINE
    citation: Words | None = None
    note: Text | None = None
    """Why the rule differs from the regulator's text."""
    next_step: Text | None = None

    @model_validator(mode="after")
    def _is_understood(self) -> Self:
        try:
            self.parsed  # noqa: B018
        except Unreadable as error:
            raise Invalid("{id}, {error}", id=self.id, error=error) from None
        return self

    @cached_property
    def parsed(self) -> Rule:
        return parse_rule(self.rule, is_frozen=True)

    @property
    def wording(self) -> AmendedRule:
        return AmendedRule(rule=self.rule, severity=self.severity)

    def may_bind(self, filer: FilerProfile) -> bool:
        return filer.exemption(self.parsed) is None

    def named_forms(self, own: str) -> set[str]:
        return {form_of(ref, own) for ref in references(self.parsed)}

    def reworded(self, wording: AmendedRule) -> "Check":
        return Check.model_validate(self.model_dump() | wording.model_dump())


class Checks(Record):
    form: FormId
    citation: Words
    checks: tuple[Check, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        if len({check.id for check in self.checks}) < len(self.checks):
            raise Invalid("two checks have the same id")
        return self

    @cached_property
    def looks_back(self) -> bool:
        return any(ref.when for check in self.checks for ref in references(check.parsed))

    def require_understood(self) -> None:
        """A bundle may hold a rule that an earlier release misread."""
        for check in self.checks:
            try:
                _parsed_as_new(check.rule)
            except Unreadable as error:
                raise Refused("{id}, {why}. Reword it, and freeze a new version.", id=check.id, why=error) from None

    def named_forms(self) -> set[str]:
        """The forms that the checks read, in this period or in an earlier one."""
        return {form for check in self.checks for form in check.named_forms(self.form)}

    def linked_forms(self) -> set[str]:
        refs = (ref for check in self.checks for ref in references(check.parsed) if not ref.when)
        return {form_of(ref, self.form) for ref in refs}


class CheckArguments(Arguments):
    form: FormId
    figures: Literal["exact", "filed"]
    scope: str
    also: tuple[str, ...] = Field(default=(), exclude_if=lambda scopes: not scopes)
    """The entity's further scopes, whose checks apply too."""
    kinds: dict[str, bool] = Field(default_factory=dict, exclude_if=not_)
    amended: dict[str, AmendedRule] = Field(default_factory=dict)
    queries_idle: bool = False
    """Whether any check that cannot be evaluated is a query, and not only one that was amended."""

    @property
    def filer(self) -> FilerProfile:
        return FilerProfile((self.scope, *self.also), self.kinds)

    def check(self, skill: Skill) -> None:
        if self.form != skill.manifest.subject:
            raise Invalid("it checks {subject}", subject=skill.manifest.subject)


class CheckResult(Record):
    """One check in one place."""

    check: str
    place: str
    status: CheckStatus
    cells: tuple[Cell, ...]
    reason: Text | None = None


class FormResults(Record):
    results: tuple[CheckResult, ...] = Field(min_length=1)
    findings: tuple[Finding, ...]


class CellResults(Stored):
    results: tuple[CheckResult, ...]


CHECK_CELLS = Contract("check_cells", CheckArguments, FormResults, frozenset({Action.READ_CELLS}))


def checks_path(form: str) -> str:
    return f"expectations/checks/{form}.yaml"


def checks_of(skill: Skill, amended: Mapping[str, AmendedRule] | None = None) -> Checks:
    frozen = skill.document(checks_path(skill.manifest.subject), Checks)
    if not amended:
        return frozen
    checks = (check.reworded(amended[check.id]) if check.id in amended else check for check in frozen.checks)
    return Checks(form=frozen.form, citation=frozen.citation, checks=tuple(checks))


def require_runnable(checks: Checks, forms: Mapping[str, Form]) -> None:
    """`forms` are those of the project. No check may name a cell that one of these lacks."""
    checks.require_understood()
    tied = {name: forms[name] for name in {checks.form, *checks.named_forms()} if name in forms}
    if len({form.unit.power for form in tied.values()}) > 1:
        raise Refused("it ties forms that are filed in different units.")
    book = FigureBook.of_ones(tied)
    for check in checks.checks:
        for obstacle in _obstacles(check.parsed, checks.form, book):
            if obstacle.fault:
                raise Refused("in {check}, {obstacle}.", check=check.id, obstacle=obstacle)


def require_known_forms(checks: Checks, known: Collection[str]) -> None:
    """`known` are the project's forms, and those that an entity has declared absent."""
    readers = {form: check.id for check in reversed(checks.checks) for form in check.named_forms(checks.form)}
    if unknown := sorted(readers.keys() - set(known)):
        likely = [near for form in unknown for near in get_close_matches(form, known, n=1)]
        named = listed(tr("{check} reads {form}", check=readers[form], form=form) for form in unknown)
        hint = tr(" Did you mean {form}?", form=likely[0]) if likely else ""
        raise Refused(
            "{named}, which is neither a form of the project nor declared absent.{likely} If a form is prepared "
            "elsewhere, list it under the entity's `absent` in bythebook.yaml.",
            named=named,
            likely=hint,
        )


def _obstacles(rule: Rule, own: str, book: FigureBook) -> Iterator[NoValue]:
    """Every reference is read, since evaluating stops at the first obstacle and takes just one branch."""
    for statement in rule.statements:
        refs = list(references(statement))
        for ref in refs:
            if form := book.forms.get(form_of(ref, own)):
                if ref.row and not ref.column and ref.row not in form.row_ids:
                    yield NoValue(tr("{form} has no row {row}", form=form.form, row=ref.row), fault=True)
                if ref.column and not ref.row and ref.column not in form.column_ids:
                    yield NoValue(tr("{form} has no column {column}", form=form.form, column=ref.column), fault=True)
        try:
            covered = places(statement, rule.scopes, own, book)
        except NoValue as obstacle:
            yield obstacle
            continue
        for place, ref in product(covered, refs):
            try:
                place.read(ref, book)
            except NoValue as obstacle:
                yield obstacle


def verdicts(checks: Checks, sheets: Sheets, filer: FilerProfile) -> Iterator[tuple[Check, Verdict]]:
    for check in checks.checks:
        for verdict in apply(check.parsed, checks.form, sheets, filer):
            yield check, verdict


def check_form(skill: Skill, arguments: CheckArguments, book: FigureBook) -> FormResults:
    checks = checks_of(skill, arguments.amended)
    results, findings, unexcused = [], [], []
    for check, found in verdicts(checks, book, arguments.filer):
        verdict = replace(found, status=CheckStatus.PASSED) if _holds_to_its_last_place(found, book) else found
        place = place_of(check, verdict)
        reason = verdict.obstacle.text if verdict.obstacle else None
        result = CheckResult(check=check.id, place=place, status=verdict.status, cells=verdict.cells, reason=reason)
        results.append(result)
        if verdict.status is CheckStatus.FAILED:
            findings.append(_broken(check, verdict, place, check.citation or checks.citation, book))
        elif verdict.obstacle and verdict.obstacle.fault:
            findings.append(_unrunnable(check, place, verdict.obstacle.text))
        elif verdict.obstacle and arguments.queries_idle and not _is_excused(check, verdict, arguments.filer, book):
            unexcused.append(result)
    never_ran = arguments.amended.keys() - {one.check for one in results if one.status is not CheckStatus.NOT_EVALUATED}
    if idle := [one for one in results if one.check in never_ran or _lacks_entry(one, book) or one in unexcused]:
        findings.append(_idle(arguments.form, idle))
    return CHECK_CELLS.accept(skill, arguments, {"results": results, "findings": findings})


def _holds_to_its_last_place(verdict: Verdict, book: FigureBook) -> bool:
    """A filed amount meets [C]=[A]×35% if it is that product of the filed figures, rounded."""
    statement, left, right = verdict.statement, verdict.left, verdict.right
    if book.figures != "filed" or not book.is_exact or left is None or right is None:
        return False
    if not isinstance(statement, Relation) or statement.operators != ("=",) or not isinstance(statement.sides[0], Ref):
        return False
    cell = verdict.place.cell(statement.sides[0])
    form = book.forms.get(cell.form)
    return bool(form and form.cells[cell].kind is CellKind.AMOUNT and half_up(right, form.places(cell)) == left)


def _is_excused(check: Check, verdict: Verdict, filer: FilerProfile, book: FigureBook) -> bool:
    """A check may go unevaluated where its own words say so, or where the plan has answered for an absent form.

    So may a ratio of nothing to nothing, in which no figure can be wrong.
    """
    if check.severity is Severity.NOTE or not check.may_bind(filer):
        return True
    refs = list(references(verdict.statement))
    if any(form_of(ref, verdict.place.form) not in {*book.forms, *book.entered} for ref in refs):
        return True
    return bool(verdict.cells) and not any(ref.when for ref in refs) and all(map(book.is_empty, verdict.cells))


def _lacks_entry(result: CheckResult, book: FigureBook) -> bool:
    missing = (cell for cell in result.cells if cell.form in book.entered and cell not in book.outside)
    return result.status is CheckStatus.NOT_EVALUATED and any(missing)


def _idle(form: str, results: Sequence[CheckResult]) -> Finding:
    """Without this query, missing history, a blank or a slip in an amendment or entry would switch a check off."""
    ids = list(dict.fromkeys(result.check for result in results))
    named, reason = ", ".join(ids[:5]) + (", …" if ids[5:] else ""), results[0].reason or Text.same("")
    return Finding(
        severity=Severity.QUERY,
        rule="check-not-evaluated",
        place=form,
        message=tr("{named} could not be evaluated, and so did not pass: {reason}", named=named, reason=reason),
        next_step=tr(
            "Supply what is lacking: bring in earlier returns with `bythebook history import`, enter the whole form "
            "again, or mend the amendment. Otherwise explain."
        ),
        rows=tuple({"check": r.check, "place": r.place, "reason": str(r.reason)} for r in results[:MAX_ROWS]),
        count=len(results),
    )


def place_of(check: Check, verdict: Verdict) -> str:
    form, row, column = verdict.place
    place = f"{form}[{row or column}]" if row or column else form
    statements = check.parsed.statements
    return place if len(statements) == 1 else f"{place} {verdict.statement}"


def _broken(check: Check, verdict: Verdict, place: str, citation: str, book: FigureBook) -> Finding:
    assert verdict.left is not None
    assert verdict.right is not None
    form = book.forms[verdict.place.form]
    amounts = all(book.forms[c.form].cells[c].kind is CellKind.AMOUNT for c in verdict.cells if c.form in book.forms)
    exact = book.figures == "exact"
    scale, least_places = 10**form.unit.power if amounts and exact else 1, 2 if amounts else 0
    actual, expected = verdict.left * scale, verdict.right * scale
    rule, severity = str(verdict.statement), check.severity if exact else Severity.NOTE
    return Finding(
        severity=severity,
        rule=check.id,
        place=place,
        message=tr("{rule} does not hold", rule=rule) if exact else tr("{rule} does not hold once rounded", rule=rule),
        next_step=check.next_step if exact and check.next_step else _NEXT[severity],
        citation=citation,
        expected=shortest(expected, least_places, 12),
        actual=shortest(actual, least_places, 12),
        difference=shortest(actual - expected, least_places, 12),
        unit=(form.unit.base if exact else Text(zh=form.unit.zh, en=form.unit.en)) if amounts else None,
        cells=tuple(map(str, verdict.cells)),
    )


def _unrunnable(check: Check, place: str, reason: Text) -> Finding:
    return Finding(
        rule=check.id,
        place=place,
        message=tr("the check could not run: {reason}", reason=reason),
        next_step=tr("Mend the check, and freeze a new version."),
    )


_NEXT = {
    Severity.RED_LINE: tr("Correct the source, then run again."),
    Severity.QUERY: tr("Give the reason with `bythebook explain` before sign-off."),
    Severity.NOTE: tr("This is a rounding difference, not a fault in the data."),
}
