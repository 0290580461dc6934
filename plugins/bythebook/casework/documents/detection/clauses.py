"""Finds near-identical clauses that differ. Each is held against its best counterpart, and no other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from bythebook.casework.documents.detection.alignment import Alignment, WordRange, alignments
from bythebook.casework.documents.detection.candidates import Candidate, DropReason, Excerpt, differing, one_sided
from bythebook.casework.documents.detection.differences import WordingDifference, differences
from bythebook.casework.documents.reading.statements import ParsedText, Statement, are_apart, likeness
from bythebook.core import tr

_COPIES = 12
"""How many places of one wording are tried, in a family and in all, for one pair of wordings."""
_SURROUNDINGS = 30
"""What wholly alike surroundings are worth, in characters of the sentence itself."""
_DISTINCTIVE = 20
"""So much shared wording outweighs a label that an earlier sentence only mentioned."""
_COPY_GAPS, _COPY_AFFINITY, _COPY_MARGIN, _FAR = 3, 9, 8, 300
"""Where a document repeats a passage, that one copy agrees does not excuse the other, unless it fits much better."""


class ClauseComparison:
    def __init__(self, statements: Sequence[Statement], contrasts: Sequence[frozenset[str]]) -> None:
        wordings = list(dict.fromkeys(statement.wording for statement in statements))
        self._pairs = [(pair, differences(pair, contrasts)) for pair in alignments(wordings)]
        self._partners: dict[ParsedText, list[Alignment]] = defaultdict(list)
        for pair, _ in self._pairs:
            self._partners[pair.one].append(pair)
            self._partners[pair.other].append(pair.flipped())
        self._places: dict[ParsedText, dict[str, list[Statement]]] = defaultdict(lambda: defaultdict(list))
        for statement in statements:
            self._places[statement.wording][statement.family].append(statement)

    def candidates(self) -> Iterator[Candidate]:
        for pair, found in self._pairs:
            for left, right in self._statement_pairs(pair) if found else ():
                for difference in found:
                    yield self._candidate(pair, difference, left, right)

    def _statement_pairs(self, pair: Alignment) -> Iterator[tuple[Statement, Statement]]:
        """Each place of the rarer wording, with the likest place of the other in each family."""
        rarer, commoner = sorted((pair.one, pair.other), key=lambda wording: len(wording.statements))
        for one in rarer.statements[:_COPIES]:
            for family, places in islice(self._places[commoner].items(), _COPIES):
                if family != one.family:
                    other = max(places[:_COPIES], key=lambda place: _affinity(one, place))
                    yield (one, other) if rarer is pair.one else (other, one)

    def _candidate(self, pair: Alignment, difference: WordingDifference, one: Statement, other: Statement) -> Candidate:
        at, kind = difference.at, difference.kind
        left = Excerpt(one, *pair.one.stretch(at.start, at.end))
        right = Excerpt(other, *pair.other.stretch(at.other_start, at.other_end))
        if kind == "negation":
            reason = tr("They are worded alike, but one denies what the other states.")
        else:
            reason = differing(kind, left, right) if left.text and right.text else one_sided(left.text or right.text)
        return Candidate(kind, left, right, reason, self._review(pair, difference, left, right))

    def _review(
        self, pair: Alignment, difference: WordingDifference, left: Excerpt, right: Excerpt
    ) -> DropReason | None:
        if left.statement.is_illustration != right.statement.is_illustration:
            return DropReason.ILLUSTRATION
        at = difference.at
        support, affinity = pair.support(at.start, at.end), _affinity(left.statement, right.statement)
        is_distinctive = support >= _DISTINCTIVE
        if are_apart(*(excerpt.statement.labels(excerpt.start, is_strict=is_distinctive) for excerpt in (left, right))):
            return DropReason.APART
        is_copy = len(pair.gaps) <= _COPY_GAPS and affinity >= _COPY_AFFINITY
        rivals = [
            (strength - support - affinity, rival, other.statement)
            for excerpt, own, other in ((left, at, right), (right, at.flipped(), left))
            for strength, rival in self._rivals(excerpt, own, other.statement.family)
            if strength >= support + affinity
        ]
        is_rivalled = any(lead >= _COPY_MARGIN or not (is_copy and _are_far(one, other)) for lead, one, other in rivals)
        if len({other for _, _, other in rivals}) == 2 or (is_rivalled and difference.dropped):
            return DropReason.MATCHED
        return DropReason.RIVALLED if is_rivalled else difference.dropped

    def _rivals(self, excerpt: Excerpt, at: WordRange, family: str) -> Iterator[tuple[float, Statement]]:
        """The places in that family that agree with the excerpt, each with its strength."""
        for pair in self._partners[excerpt.statement.wording]:
            places = self._places[pair.other].get(family)
            if places and (index := _agreement(pair, at)) is not None:
                start, support = pair.other.stretch(index, index)[0], pair.support(at.start, at.end)
                is_strict = support >= _DISTINCTIVE
                labels = excerpt.statement.labels(excerpt.start, is_strict=is_strict)
                for one in places[: _COPIES * 4]:
                    if not are_apart(labels, one.labels(start, is_strict=is_strict)):
                        yield support + _affinity(excerpt.statement, one), one


def _are_far(one: Statement, other: Statement) -> bool:
    """Neighbours, such as a table's rows, have the same surroundings without being copies of one passage."""
    return one.source is not other.source or abs(one.span.start - other.span.start) > _FAR


def _agreement(pair: Alignment, at: WordRange) -> int | None:
    """Where the other wording has the same as this one has there."""
    if quantity := pair.one.quantities.get(at.start) if at.end == at.start + 1 else None:
        index = pair.opposite(at.start)
        return index if index is not None and quantity.agrees(pair.other.quantities[index]) else None
    start, end = max(0, at.start - 1), min(len(pair.one.words), at.end + 1)
    return next((s.other_start + at.start - s.start for s in pair.same if s.start <= start and end <= s.end), None)


def _affinity(one: Statement, other: Statement) -> float:
    return _SURROUNDINGS * likeness(one.surroundings, other.surroundings)
