"""Which cells are totals of which. Adjustments follow these, and rounding keeps them true."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from bythebook.checks.book import FigureBook, Values
from bythebook.checks.cells import Checks, verdicts
from bythebook.core import MAX_ROWS, Cell, Finding, Refused, exactly, listed, plain, tr, weighted_sum
from bythebook.harness.skills.skill import Skill
from bythebook.notation.arithmetic import ZERO, linear
from bythebook.notation.sheets import Place
from bythebook.notation.syntax import Expression, Ref, Relation
from bythebook.notation.verdicts import CheckStatus, FilerProfile, Verdict
from bythebook.rulebook.forms import Form, form_path

DECLARES_TOTALS = {"totals.txt": "The form declares its totals.\n"}
"""Every bundle of a form holds this, but those of the first release. Their totals are read from their checks."""

Split = dict[Cell, Fraction]


def totals_of(skill: Skill, checks: Checks, scope: str) -> dict[Cell, list[Split]]:
    """The totals of the form that the skill computes, each after those that it is made of."""
    if DECLARES_TOTALS.keys() <= skill.bundle.generated.keys():
        return dict(_declared_by(skill))
    return _in_order(_stated_in_checks(skill.document(form_path(skill.manifest.subject), Form), checks, scope))


@lru_cache(maxsize=64)
def _declared_by(skill: Skill) -> Mapping[Cell, list[Split]]:
    return declared_totals(skill.document(form_path(skill.manifest.subject), Form))


def declared_totals(form: Form) -> dict[Cell, list[Split]]:
    rules = (rule for rule in form.cells.values() if rule.totals)
    return _in_order({rule.cell: [_parts(form, rule.cell, rule.cell, one) for one in rule.totals] for rule in rules})


def broken_totals(form: Form, values: Values, checked: Collection[frozenset[Cell]]) -> Iterator[Finding]:
    """`checked` has the cells of each check that failed or was amended. A total over those cells is left to it."""
    rows = []
    for cell, rule in form.cells.items():
        for total in rule.totals:
            terms = linear(total)
            assert terms
            parts = {Place(*cell).cell(ref): weight for ref, weight in terms.weights.items()}
            expected = weighted_sum((weight, values[part] or ZERO) for part, weight in parts.items())
            if expected != Fraction(values[cell] or 0) and frozenset({cell, *parts}) not in checked:
                found = {"figure": plain(values[cell]), "parts": plain(exactly(expected, 2))}
                rows.append({"cell": str(cell), "total": str(total), **found})
    if rows:
        yield Finding(
            rule="total-broken",
            place=form.form,
            message=tr("{count} totals are not the sums of their parts", count=len(rows)),
            next_step=tr("Find the rows that are in a total and in none of its parts, or in two, and correct them."),
            cells=tuple(dict.fromkeys(row["cell"] for row in rows)),
            rows=tuple(rows[:MAX_ROWS]),
            count=len(rows),
        )


def _parts(form: Form, total: Cell, place: Cell, expression: Expression) -> Split:
    """A part that is itself a sum stands for its own parts."""
    terms, split = linear(expression), defaultdict[Cell, Fraction](Fraction)
    if terms is None or terms.constant:
        raise Refused("the total of {cell} rests on {sum}, which is no plain sum of cells.", cell=total, sum=expression)
    for ref, weight in terms.weights.items():
        part = Place(*place).cell(ref)
        if ref.when or part not in form.cells or form.cells[part].kind is not form.cells[total].kind:
            raise Refused(
                "the total of {cell} rests on {part}, which is no like cell of the form.", cell=total, part=ref
            )
        formula = form.cells[part].formula
        for own, share in (_parts(form, total, part, formula) if formula else {part: Fraction(1)}).items():
            split[own] += weight * share
    return dict(split)


def _in_order(splits: Mapping[Cell, list[Split]]) -> dict[Cell, list[Split]]:
    needs = {total: [part for split in ways for part in split] for total, ways in splits.items()}
    try:
        return {cell: splits[cell] for cell in TopologicalSorter(needs).static_order() if cell in splits}
    except CycleError as error:
        raise Refused("totals go round in a circle: {cells}.", cells=listed(error.args[1])) from None


def _stated_in_checks(form: Form, checks: Checks, scope: str) -> dict[Cell, list[Split]]:
    """Of checks that go round in a circle, the first ones count."""
    splits: dict[Cell, list[Split]] = defaultdict(list)
    for _, verdict in verdicts(checks, FigureBook.of_ones({form.form: form}), FilerProfile((scope,))):
        for total, split in _splits(verdict):
            rules = (form.cells[cell] for cell in (total, *split))
            if not any(rule.formula for rule in rules) and not any(_rests_on(part, total, splits) for part in split):
                splits[total].append(split)
    return splits


def _splits(verdict: Verdict) -> Iterator[tuple[Cell, Split]]:
    """`[1]=[1.1]+[1.2]` names parts. `[25]=[60]` does not: it is there to fail when only one side has moved."""
    statement, place = verdict.statement, verdict.place
    if verdict.status is CheckStatus.NOT_EVALUATED or not isinstance(statement, Relation):
        return
    left, sign, right = next(statement.links())
    parts = linear(right)
    if sign != "=" or not isinstance(left, Ref) or parts is None or any(ref.when for ref in (left, *parts.weights)):
        return
    total, split = place.cell(left), {place.cell(ref): weight for ref, weight in parts.weights.items()}
    is_own = all(cell.form == place.form for cell in (total, *split))
    if is_own and (len(split) > 1 or any(part.row.startswith(f"{total.row}.") for part in split)):
        yield total, split


def _rests_on(cell: Cell, other: Cell, splits: dict[Cell, list[Split]]) -> bool:
    return cell == other or any(_rests_on(part, other, splits) for split in splits.get(cell, ()) for part in split)
