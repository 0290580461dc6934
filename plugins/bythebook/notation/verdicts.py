"""Applies a rule to figures: one verdict for each statement in each place that it covers."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import partial

from bythebook.core import Cell, joined, tr, tr_as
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


def apply(rule: Rule, own: str, sheets: Sheets, scope: str | None = None) -> Iterator[Verdict]:
    for statement in rule.statements:
        try:
            if rule.bases and scope not in rule.bases:
                scopes = joined(scope_names(rule.bases), tr_as("between alternatives", " or "))
                raise NoValue(tr("it applies only in the {scopes} scope", scopes=scopes))
            covered = places(statement, rule.scopes, own, sheets)
        except NoValue as obstacle:
            yield Verdict(statement, Place(own), CheckStatus.NOT_EVALUATED, obstacle=obstacle)
        else:
            yield from (_verdict(statement, place, sheets) for place in covered)


def required(statement: Statement, read: Read) -> tuple[Relation, ...]:
    """The comparisons that must hold, once any condition has chosen its branch."""
    if isinstance(statement, Conditional):
        return statement.then if is_met(statement.condition, read) else statement.otherwise
    return (statement,)


def _verdict(statement: Statement, place: Place, sheets: Sheets) -> Verdict:
    """One false link fails a chain, even where another link could not be read."""
    read = partial(place.read, sheets=sheets)
    obstacles = []
    try:
        links = [link for comparison in required(statement, read) for link in comparison.links()]
    except NoValue as obstacle:
        links, obstacles = [], [obstacle]
    for left, sign, right in links:
        try:
            if not can_hold(left, sign, right, read):
                return Verdict(statement, place, CheckStatus.FAILED, value(left, read), value(right, read))
        except NoValue as obstacle:
            obstacles.append(obstacle)
    if obstacles:
        return Verdict(statement, place, CheckStatus.NOT_EVALUATED, obstacle=max(obstacles, key=lambda o: o.fault))
    return Verdict(statement, place, CheckStatus.PASSED)
