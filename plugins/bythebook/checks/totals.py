"""Which cells are totals of which, as a form's own checks state it. Adjustments follow these."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from graphlib import TopologicalSorter

from bythebook.checks.book import FigureBook
from bythebook.checks.cells import Checks, verdicts
from bythebook.core import Cell
from bythebook.notation.arithmetic import linear
from bythebook.notation.syntax import Ref, Relation
from bythebook.notation.verdicts import CheckStatus, Verdict
from bythebook.rulebook.forms import Form

Split = dict[Cell, Fraction]


def totals_of(form: Form, checks: Checks, scope: str) -> dict[Cell, list[Split]]:
    """Each total after those that it is made of. Of checks that go round in a circle, the first ones count."""
    splits: dict[Cell, list[Split]] = defaultdict(list)
    for _, verdict in verdicts(checks, FigureBook.of_ones({form.form: form}), scope):
        for total, split in _splits(verdict):
            rules = (form.cells[cell] for cell in (total, *split))
            if not any(rule.formula for rule in rules) and not any(_rests_on(part, total, splits) for part in split):
                splits[total].append(split)
    needs = {total: [part for split in ways for part in split] for total, ways in splits.items()}
    return {cell: splits[cell] for cell in TopologicalSorter(needs).static_order() if cell in splits}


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
