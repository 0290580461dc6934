"""Finds the smallest slice of rows that holds the difference between a check's two sides, and words it.

Sums are exact, so when two agree to the last digit, that is taken as no accident.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from bythebook.core import Cell, Finding, Period, Text, grouped, half_up, listed, tr
from bythebook.engine.engine import literal
from bythebook.filing.diagnosis.movements import PART_NAMES, MovementSplit
from bythebook.filing.diagnosis.records import MAX_LISTED, Slice, told
from bythebook.filing.diagnosis.sides import FEW, CheckSide, Term, Where, exact, money

MAX_SUBSET = 14
MAX_VALUES = 200

Sums = Mapping[str, Fraction]
Words = tuple[Text, Text, Text]

RECONCILE = tr("Have the owners of both tables reconcile that slice. If there is no time, use `bythebook correct`.")
REMAP = tr("Look at those columns of these rows, and correct them so that both sides agree.")
UNSPLIT: Words = (
    tr("among the cells"),
    tr("The check does not compare sums of rows alone, so no slice can be said to hold the difference."),
    tr("Look into its cells with `bythebook trace --rows --by`."),
)


@dataclass
class Located:
    tables: list[str]
    slices: list[Slice] = field(default_factory=list)
    rows: list[dict[str, str]] = field(default_factory=list)
    count: int = 0
    marks: set[tuple[str, str]] = field(default_factory=set)
    absent: Slice = field(default_factory=dict)
    """Values that the check read rows of in the earlier period, and reads none of now."""
    is_whole: bool = False
    """The first slice holds all the difference."""
    culprits: list[str] = field(default_factory=list)
    """Rows that are worth just the difference."""


def locate(terms: Sequence[Term], sign: str, earlier: Callable[[Term], Term | None]) -> Located:
    """`sign` is how the terms' sum should compare with zero. `earlier` gives a term as it was last period."""
    by_subject: dict[str, list[Term]] = {}
    for term in terms:
        by_subject.setdefault(term.subject, []).append(term)
    sides = [CheckSide(own) for own in by_subject.values()]
    located = Located(list(dict.fromkeys(side.table for side in sides)))
    offending = {"=": "<>", "≤": ">", "<": ">", "≥": "<", ">": "<"}[sign]
    if len(sides) == 1 and _one_sided(sides[0], f"net {offending} 0", located):
        return located
    _whole_slices(sides, located)
    for side, own in zip(sides, by_subject.values(), strict=True):
        if before := [term for term in map(earlier, own) if term]:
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
    """A slice that is there once too often, or twice."""
    difference = sum((side.sums([]).get((), Fraction(0)) for side in sides), Fraction(0))
    for side, times in product(sides, (1, 2)) if difference else ():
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
    wrong = {
        group: net for group, net in groups.items() if net and (offending == "<>" or (net > 0) == (offending == ">"))
    }
    pairing = _pairing(*sides, common=common) if len(sides) == 2 else None
    for group in sorted(wrong, key=lambda group: -abs(wrong[group]))[:MAX_LISTED]:
        where = {name: [value] for name, value in zip(common, group, strict=True)}
        wheres = pairing.unmatched(group, where) if pairing else [where] * len(sides)
        named = {name: value for name, (value,) in where.items()}
        for side, own in zip(sides, wheres, strict=True):
            named |= _examine(side, own, where, wrong[group], located)
        located.slices.append(named | {"difference": money(wrong[group])})
    located.marks.add(("|".join(located.tables), ""))
    located.count = len(located.rows)
    located.is_whole |= len(wrong) == 1


def _examine(side: CheckSide, own: Where | None, group: Where, difference: Fraction, located: Located) -> Slice:
    """`own` is the side's part that nothing cancels. Looks for one row that is worth the difference."""
    apart = {name: values for name, values in (own or {}).items() if name not in group and len(values) <= FEW}
    named = {name: side.named(name, values) for name, values in apart.items()}
    rows = side.rows(own, f"net = {exact(difference)}") if own is not None else []
    for key in side.left_out(difference, group):
        rows.append({"table": side.subject, "key": key, "amount": f"{money(abs(difference))}, and not in the check"})
        named |= side.of_key(key)
    if len(rows) in (1, 2):
        located.culprits += [f"{side.subject} {row['key']}" for row in rows]
        if own is not None:
            named = side.shared(f"source_key in ({', '.join(literal(row['key']) for row in rows)})") | named
    elif not rows and own is not None and len(unmatched := side.rows(own)) <= FEW:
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
        return [{**where, name: sorted(own)} if own else None for name, own in values]


def _pairing(*sides: CheckSide, common: Sequence[str]) -> _Pairing | None:
    def by_group(side: CheckSide) -> Iterator[tuple[str, dict[tuple[str, ...], dict[str, Fraction]]]]:
        for name in (name for name in side.dimensions if name not in common):
            groups: dict[tuple[str, ...], dict[str, Fraction]] = {}
            for (*group, value), net in side.sums([*common, name]).items():
                groups.setdefault(tuple(group), {}).update({value: net} if net else {})
            if all(len(sums) <= MAX_VALUES for sums in groups.values()):
                yield name, groups

    best = None
    for (name, ours), (other, theirs) in product(*map(by_group, sides)):
        cancelled = {
            group: _cancel(ours.get(group, {}), theirs.get(group, {})) for group in ours.keys() | theirs.keys()
        }
        pairing = _Pairing(
            (name, other), {g: one[:2] for g, one in cancelled.items()}, sum(c[2] for c in cancelled.values())
        )
        if pairing.matches > (best.matches if best else 0):
            best = pairing
    return best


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


def in_tables(files: Sequence[str]) -> Text:
    return tr("in the source, {files}", files=listed(files))


def between_tables(files: Sequence[str]) -> Text:
    return Text(zh=f"在源数据中：{' 与 '.join(files)} 不符", en=f"in the sources: {' and '.join(files)} disagree")


def in_models(models: Sequence[str], columns: Sequence[str]) -> Text:
    facts, by = ", ".join(models), ", ".join(columns)
    return Text(
        zh=f"在 {facts} 中：同一批行被两边区别对待" + f"，取决于 {by}" * bool(by),
        en=f"in {facts}, where the two sides take the same rows differently" + f", by {by}" * bool(by),
    )


def of_slices(located: Located) -> Text:
    sentences = []
    if gone := told(located.absent):
        zh, en = (
            f"上期该校验取到 {gone} 的记录，本期没有。",
            f"Last period the check read rows of {gone}; now it reads none.",
        )
        sentences.append(Text(zh=zh, en=en))
    first = next(filter(None, map(told, located.slices)), None)
    if first and located.is_whole:
        sentences.append(tr("All of it is in {first}.", first=first))
    elif first:
        sentences.append(tr("The largest part is in {first}.", first=first))
    if rows := ", ".join(located.culprits[:FEW]):
        sentences.append(tr("Rows that match the difference: {rows}.", rows=rows))
    sentences = sentences or [tr("The difference lies in no one slice.")]
    return Text(zh="".join(one.zh for one in sentences), en=" ".join(one.en for one in sentences))


def of_rows(located: Located, finding: Finding) -> Text:
    if len(located.tables) > 1:
        other, found = ", ".join(name for name in located.tables if name != finding.place), of_slices(located)
        return tr("On trial figures, against {other}: {found}", other=other, found=found)
    if located.slices:
        shared = told(located.slices[0])
        return tr("Every listed row is of {shared}.", shared=shared)
    return tr("What is listed lies in no one slice.")


def of_adjustments(proposals: Sequence[str]) -> Words:
    ids = ", ".join(proposals)
    return (
        tr("in the adjustments"),
        tr("It holds as computed, and not after {ids}.", ids=ids),
        tr("Adjust the other side too, or withdraw the adjustment."),
    )


def of_outside(forms: Sequence[str]) -> Words:
    names = ", ".join(forms)
    return (
        tr("between this run and {names}, prepared elsewhere", names=names),
        tr("{names} has no rows here, so it can be traced no further.", names=names),
        tr("Give whoever prepared it the output of `bythebook trace --rows`."),
    )


def unsplit(period: Period, reason: str) -> Words:
    return (
        tr("since {period}", period=period),
        Text(zh=f"变动无法分解：{reason}", en=f"The movement cannot be split: {reason.rstrip('.')}."),
        tr("A run on the data of {period} would let it be split.", period=period),
    )


def of_movement(cell: Cell, period: Period, moved: MovementSplit) -> Words:
    parts = [(PART_NAMES[part], grouped(half_up(amount, 2))) for part, amount in moved.parts.items() if amount]
    most = told(moved.slices[0]) if moved.slices else ""
    most = ", ".join(moved.culprits) or most
    return (
        tr("in {cell}, since {period}", cell=cell, period=period),
        Text(
            zh="；".join(f"{name.zh} {amount}" for name, amount in parts) + "。" + f"主要是 {most}。" * bool(most),
            en="; ".join(f"{name.en} {amount}" for name, amount in parts)
            + "."
            + f" Most of it is {most}." * bool(most),
        ),
        tr("Confirm these rows with their owner. Then explain, or correct."),
    )
