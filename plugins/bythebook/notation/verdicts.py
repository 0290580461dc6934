"""Applies a rule to figures: one verdict for each statement in each place that it covers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import partial

from bythebook.core import Cell, Text, joined, tr, tr_as
from bythebook.core.regime import scope_names
from bythebook.notation.arithmetic import NoValue, Read, can_hold, is_met, value
from bythebook.notation.sheets import Place, Sheets, places
from bythebook.notation.syntax import Conditional, Relation, Rule, Statement


class CheckStatus(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_EVALUATED = "not_evaluated"


@dataclass(frozen=True)
class Verdict:
    statement: Statement
    place: Place
    status: CheckStatus
    left: Fraction | None = None
    right: Fraction | None = None
    """These are the two sides of the link that failed."""
    obstacle: NoValue | None = None

    @property
    def cells(self) -> tuple[Cell, ...]:
        """This period's cells that the statement reads here."""
        cells = (self.place.cell(ref) for ref in self.statement.refs if not ref.when)
        return tuple(dict.fromkeys(cell for cell in cells if cell.row and cell.column))


@dataclass(frozen=True)
class FilerProfile:
    """What decides whether a rule applies: the scopes in which one reports, and the kinds that it is or is not of."""

    scopes: tuple[str, ...] = ()
    kinds: Mapping[str, bool] = field(default_factory=dict)

    def exemption(self, rule: Rule) -> Text | None:
        """Why the rule is known not to apply."""
        if rule.bases and set(rule.bases).isdisjoint(self.scopes):
            scopes = joined(scope_names(rule.bases), tr_as("between alternatives", " or "))
            return tr("it applies only in the {scopes} scope", scopes=scopes)
        if any(self.kinds.get(kind.words) == kind.is_excluded for kind in rule.kinds):
            return tr("it does not apply to this kind of filer")
        return None

    def doubt(self, rule: Rule) -> Text | None:
        """Why it cannot be told whether the rule applies."""
        if unknown := next((kind for kind in rule.kinds if kind.words not in self.kinds), None):
            return tr(
                "it is not known whether the filer is “{kind}”; say so with --is or --is-not, or in its `kinds`",
                kind=unknown.words,
            )
        return None


def apply(rule: Rule, own: str, sheets: Sheets, filer: FilerProfile, *, is_strict: bool = False) -> Iterator[Verdict]:
    """If it `is_strict`, sides that are equal as stated never meet <, > or ≠, whatever their figures stand for."""
    hindrance = filer.exemption(rule) or filer.doubt(rule)
    for statement in rule.statements:
        try:
            if hindrance:
                raise NoValue(hindrance)
            covered = places(statement, rule.scopes, own, sheets)
        except NoValue as obstacle:
            yield Verdict(statement, Place(own), CheckStatus.NOT_EVALUATED, obstacle=obstacle)
        else:
            yield from (_verdict(statement, place, sheets, is_strict) for place in covered)


def required(statement: Statement, read: Read) -> tuple[Relation, ...]:
    """The comparisons that must hold, once any condition has chosen its branch."""
    if isinstance(statement, Conditional):
        return statement.then if is_met(statement.condition, read) else statement.otherwise
    return (statement,)


def _verdict(statement: Statement, place: Place, sheets: Sheets, is_strict: bool) -> Verdict:
    """One false link fails a chain, even where another link could not be read."""
    read = partial(place.read, sheets=sheets)
    obstacles = []
    try:
        links = [link for comparison in required(statement, read) for link in comparison.links()]
    except NoValue as obstacle:
        links, obstacles = [], [obstacle]
    for left, sign, right in links:
        try:
            is_a_tie = is_strict and sign in "<>≠" and value(left, read) == value(right, read)
            if is_a_tie or not can_hold(left, sign, right, read):
                return Verdict(statement, place, CheckStatus.FAILED, value(left, read), value(right, read))
        except NoValue as obstacle:
            obstacles.append(obstacle)
    if obstacles:
        return Verdict(statement, place, CheckStatus.NOT_EVALUATED, obstacle=max(obstacles, key=lambda o: o.fault))
    return Verdict(statement, place, CheckStatus.PASSED)
