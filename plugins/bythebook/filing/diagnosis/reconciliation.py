"""Finds the smallest slice of rows that holds the difference between a check's two sides.

Sums are exact, so when two agree to the last digit, that is taken as no accident.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from bythebook.core import Text, sentences, tr
from bythebook.engine.engine import literal
from bythebook.filing.diagnosis.records import MAX_LISTED, NOT_IN_THE_CHECK, Slice, slice_text
from bythebook.filing.diagnosis.sides import FEW, CheckSide, Term, Where, exact, money

MAX_SUBSET = 14
MAX_VALUES = 200

Sums = Mapping[str, Fraction]


@dataclass
class Located:
    """Where a difference lies, as far as the search has found."""

    tables: list[str]
    slices: list[Slice] = field(default_factory=list)
    rows: list[dict[str, str]] = field(default_factory=list)
    count: int = 0
    marks: set[tuple[str, str]] = field(default_factory=set)
    absent: Slice = field(default_factory=dict)
    """The check read rows of these values in the earlier period, and reads none now."""
    is_whole: bool = False
    """The first slice holds all the difference."""
    culprits: list[str] = field(default_factory=list)
    """These rows are worth just the difference."""

    @property
    def summary(self) -> Text:
        said = []
        if gone := slice_text(self.absent):
            said.append(tr("Last period the check read rows of {gone}; now it reads none.", gone=gone))
        first = next(filter(None, map(slice_text, self.slices)), None)
        if first and self.is_whole:
            said.append(tr("All of it is in {first}.", first=first))
        elif first:
            said.append(tr("The largest part is in {first}.", first=first))
        if rows := ", ".join(self.culprits[:FEW]):
            said.append(tr("Rows that match the difference: {rows}.", rows=rows))
        return sentences(said) if said else tr("The difference lies in no one slice.")


def locate(terms: Sequence[Term], sign: str, earlier: Callable[[Term], Term | None]) -> Located:
    """`sign` is how the terms' sum should compare with zero. `earlier` gives a term as it was last period."""
    by_subject: dict[str, list[Term]] = {}
    for term in terms:
        by_subject.setdefault(term.subject, []).append(term)
    sides = list(map(CheckSide, by_subject.values()))
    located = Located(list(dict.fromkeys(side.table for side in sides)))
    offending = {"=": "<>", "≤": ">", "<": ">", "≥": "<", ">": "<"}[sign]
    if len(sides) == 1 and _one_sided(sides[0], f"net {offending} 0", located):
        return located
    _whole_slices(sides, located)
    for side in sides:
        if before := [term for term in map(earlier, by_subject[side.subject]) if term]:
            _vanished(side, CheckSide(before), located)
    _by_group(sides, offending, located)
    return located


def _one_sided(side: CheckSide, test: str, located: Located) -> bool:
    """Where both sides read one table, most rows cancel. Those that do not are the difference."""
    count = side.count(test)
    if not 0 < count <= max(FEW, side.count() // 2):
        return False
    located.rows, located.count = side.rows(test=test), count
    located.marks, located.is_whole = side.marks(test), True
    located.culprits = [f"{side.subject} {row['key']}" for row in located.rows if count <= FEW]
    located.slices = [side.shared(test) | {"difference": money(side.sums([], test=test)[()])}]
    return True


def _whole_slices(sides: Sequence[CheckSide], located: Located) -> None:
    """Looks for a slice that is there once too often, or twice."""
    difference = sum((side.sums([]).get((), Fraction(0)) for side in sides), Fraction(0))
    if not difference:
        return
    for side, times in product(sides, (1, 2)):
        for name, value in side.worth(difference * times):
            located.slices.append({name: side.named(name, [value]), "difference": money(difference)})
            located.is_whole = True


def _vanished(now: CheckSide, then: CheckSide, located: Located) -> None:
    for name in (name for name in now.dimensions if name in then.dimensions):
        present = now.sums([name])
        if gone := [value for (value,), net in then.sums([name]).items() if net and (value,) not in present]:
            located.absent[name] = now.named(name, gone[:MAX_LISTED])


def _by_group(sides: Sequence[CheckSide], offending: str, located: Located) -> None:
    """Splits by what the sides have in common, such as currency; then cancels the slices that agree."""
    common = [name for name in sides[0].dimensions if all(name in side.dimensions for side in sides)]
    if len(sides) == 1:
        common = [name for name in common if 0 in sides[0].sums([name]).values()]
    groups: dict[tuple[str, ...], Fraction] = {}
    for group, net in (item for side in sides for item in side.sums(common).items()):
        groups[group] = groups.get(group, 0) + net
    wrong = {group: net for group, net in groups.items() if net and offending in ("<>", ">" if net > 0 else "<")}
    pairing = _pairing(sides, common) if len(sides) == 2 else None
    for group in sorted(wrong, key=lambda group: -abs(wrong[group]))[:MAX_LISTED]:
        where = {name: [value] for name, value in zip(common, group, strict=True)}
        wheres = pairing.unmatched(group, where) if pairing else [where] * len(sides)
        named = {name: value for name, (value,) in where.items()}
        for side, rest in zip(sides, wheres, strict=True):
            named |= _examine(side, rest, where, wrong[group], located)
        located.slices.append(named | {"difference": money(wrong[group])})
    located.marks.add(("|".join(located.tables), ""))
    located.count = len(located.rows)
    located.is_whole |= len(wrong) == 1


def _examine(side: CheckSide, rest: Where | None, group: Where, difference: Fraction, located: Located) -> Slice:
    """Looks for one row that is worth the difference. `rest` is the side's part that nothing cancels."""
    apart = {name: values for name, values in (rest or {}).items() if name not in group and len(values) <= FEW}
    named = {name: side.named(name, values) for name, values in apart.items()}
    rows = side.rows(rest, f"net = {exact(difference)}") if rest is not None else []
    for key in side.left_out(difference, group):
        rows.append({"table": side.subject, "key": key, "amount": money(abs(difference)) + NOT_IN_THE_CHECK})
        named |= side.of_key(key)
    if len(rows) in (1, 2):
        located.culprits += [f"{side.subject} {row['key']}" for row in rows]
        if rest is not None:
            named = side.shared(f"source_key in ({', '.join(literal(row['key']) for row in rows)})") | named
    elif not rows and rest is not None and len(unmatched := side.rows(rest)) <= FEW:
        rows = unmatched
    located.rows += rows
    located.marks |= {(side.subject, row["key"]) for row in rows}
    return named


@dataclass(frozen=True)
class _Pairing:
    """A dimension of each side, such that a slice of one is the sum of some slices of the other."""

    names: tuple[str, str]
    left: Mapping[tuple[str, ...], tuple[set[str], set[str]]]
    matches: int

    def unmatched(self, group: tuple[str, ...], where: Where) -> list[Where | None]:
        values = zip(self.names, self.left[group], strict=True)
        return [{**where, name: sorted(left)} if left else None for name, left in values]


def _pairing(sides: Sequence[CheckSide], common: Sequence[str]) -> _Pairing | None:
    """The pair of dimensions in which most slices cancel, or None if none do."""
    best = None
    for (name, ours), (other, theirs) in product(*(_sums_by_dimension(side, common) for side in sides)):
        cancelled = {group: _cancel(ours.get(group, {}), theirs.get(group, {})) for group in {*ours, *theirs}}
        matches = sum(count for *_, count in cancelled.values())
        if matches > (best.matches if best else 0):
            best = _Pairing((name, other), {group: one[:2] for group, one in cancelled.items()}, matches)
    return best


def _sums_by_dimension(side: CheckSide, common: Sequence[str]) -> Iterator[tuple[str, Mapping[tuple[str, ...], Sums]]]:
    """Each other dimension that has few enough values, with their sums in each group of the common ones."""
    for name in (name for name in side.dimensions if name not in common):
        groups: dict[tuple[str, ...], dict[str, Fraction]] = {}
        for (*group, value), net in side.sums([*common, name]).items():
            groups.setdefault(tuple(group), {}).update({value: net} if net else {})
        if all(len(sums) <= MAX_VALUES for sums in groups.values()):
            yield name, groups


def _cancel(ours: Sums, theirs: Sums) -> tuple[set[str], set[str], int]:
    """What is left of each, and how many slices were matched by less than the whole of the other side."""
    scale = math.lcm(*(net.denominator for net in (*ours.values(), *theirs.values())))
    left = [{value: int(net * scale) for value, net in sums.items()} for sums in (ours, theirs)]
    matches = 0
    for most in (1, MAX_SUBSET):
        for one, other, whole in ((left[0], left[1], theirs), (left[1], left[0], ours)):
            subsets = _subsets(other, most)
            for value, net in list(one.items()):
                if (found := subsets.get(-net)) and found <= other.keys():
                    matches += len(found) < len(whole)
                    del one[value]
                    for used in found:
                        del other[used]
    return set(left[0]), set(left[1]), matches


def _subsets(sums: Mapping[str, int], most: int) -> dict[int, frozenset[str]]:
    if len(sums) > most:
        return {net: frozenset([value]) for value, net in sums.items()}
    found = {0: frozenset[str]()}
    for value, net in sums.items():
        found = {total + net: members | {value} for total, members in found.items()} | found
    return found
