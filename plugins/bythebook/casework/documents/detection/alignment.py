"""Finds the sentences that are worded alike, and lays them side by side."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from bythebook.casework.documents.reading.statements import FIGURE, ParsedText

_GRAM = 3
_RAREST = 30
_TOO_COMMON = 120
_PARTNERS = 8
_BRIDGED, _INSERTED = 4, 14


class WordRange(NamedTuple):
    """Words `start` to `end` of one wording, against `other_start` to `other_end` of the other."""

    start: int
    end: int
    other_start: int
    other_end: int

    def flipped(self) -> "WordRange":
        return WordRange(self.other_start, self.other_end, self.start, self.end)


@dataclass(frozen=True)
class Alignment:
    one: ParsedText
    other: ParsedText
    same: tuple[WordRange, ...]

    def flipped(self) -> "Alignment":
        return Alignment(self.other, self.one, tuple(stretch.flipped() for stretch in self.same))

    @cached_property
    def gaps(self) -> list[WordRange]:
        last, other_last = len(self.one.words), len(self.other.words)
        edges = [WordRange(0, 0, 0, 0), *self.same, WordRange(last, last, other_last, other_last)]
        gaps = (WordRange(a.end, b.start, a.other_end, b.other_start) for a, b in pairwise(edges))
        return [gap for gap in gaps if gap.start < gap.end or gap.other_start < gap.other_end]

    @cached_property
    def runs(self) -> list[tuple[int, int, int]]:
        """The start, end and weight of each passage that is the same but for small gaps."""
        runs: list[tuple[int, int, int]] = []
        for before, stretch in zip((None, *self.same), self.same, strict=False):
            own = weight(self.one.words[stretch.start : stretch.end])
            if before and _is_small(stretch.start - before.end, stretch.other_start - before.other_end):
                start, _, held = runs.pop()
                runs.append((start, stretch.end, held + own if own > 1 else held))
            else:
                runs.append((stretch.start, stretch.end, own))
        return runs

    @cached_property
    def share(self) -> float:
        """How much of the shorter wording is in the other."""
        return sum(one.end - one.start for one in self.same) / min(len(self.one.words), len(self.other.words))

    def support(self, start: int, end: int) -> int:
        return max((own for first, last, own in self.runs if first <= end and start <= last), default=0)

    def opposite(self, index: int) -> int | None:
        return next((s.other_start + index - s.start for s in self.same if s.start <= index < s.end), None)

    def sides(self, gap: WordRange) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.one.words[gap.start : gap.end], self.other.words[gap.other_start : gap.other_end]


def weight(words: Sequence[str]) -> int:
    """The size of the words in Chinese characters, of which a longer word is worth two."""
    return sum(min(len(word), 2) for word in words if word != FIGURE)


def alignments(wordings: Sequence[ParsedText]) -> Iterator[Alignment]:
    """Each pair is aligned once. A wording that two families share is paired with itself."""
    families = [frozenset(statement.family for statement in wording.statements) for wording in wordings]
    for one, other in sorted(_pairs(wordings, families)):
        yield Alignment(wordings[one], wordings[other], _same(wordings[one].words, wordings[other].words))


def _pairs(wordings: Sequence[ParsedText], families: Sequence[frozenset[str]]) -> set[tuple[int, int]]:
    keys = [_keys(wording) for wording in wordings]
    holders = defaultdict(list)
    for index, own in enumerate(keys):
        for key in own:
            holders[key].append(index)
    pairs = {(index, index) for index, own in enumerate(families) if len(own) > 1}
    for index, own in enumerate(keys):
        shared = Counter[int]()
        for held in sorted((holders[key] for key in own if 1 < len(holders[key]) <= _TOO_COMMON), key=len)[:_RAREST]:
            shared.update(held)
        least = max(2, min(len(own), _RAREST) // 6)
        others = [
            other
            for other, count in shared.most_common()
            if count >= least and other != index and len(families[index] | families[other]) > 1
        ]
        pairs |= {(min(index, other), max(index, other)) for other in others[:_PARTNERS]}
    return pairs


def _keys(wording: ParsedText) -> list[tuple[str, ...]]:
    """Runs of words, with and without their values, so that a table's many like rows find their own twins."""
    valued = list(wording.words)
    for index, quantity in wording.quantities.items():
        valued[index] = str(min(quantity.readings))
    runs = (tuple(words[at : at + _GRAM]) for words in (wording.words, valued) for at in range(len(words) - _GRAM + 1))
    return list(dict.fromkeys((wording.words, *runs)))


@lru_cache(maxsize=4096)
def _same(one: tuple[str, ...], other: tuple[str, ...]) -> tuple[WordRange, ...]:
    if one == other:
        return (WordRange(0, len(one), 0, len(one)),)
    blocks = SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
    return tuple(WordRange(a, a + size, b, b + size) for a, b, size in blocks if size)


def _is_small(gap: int, other_gap: int) -> bool:
    return max(gap, other_gap) <= (_BRIDGED if gap and other_gap else _INSERTED)
