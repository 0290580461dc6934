"""Finds where two sentences that are worded alike differ in a number, a negation, a term or an item."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bythebook.casework.documents.detection.alignment import Alignment, WordRange, weight
from bythebook.casework.documents.detection.candidates import DropReason
from bythebook.casework.documents.quantities import Quantity
from bythebook.casework.documents.reading.statements import ParsedText
from bythebook.casework.documents.results import Kind
from bythebook.casework.documents.vocabulary import DocumentWords
from bythebook.core import LIST_COMMA

_WORDS = DocumentWords.known()
_ENOUGH = 12
_ENOUGH_IF_WHOLE = 4
_NEARLY_ALL = 0.85
_CONDITIONS_WITHIN = 25
_LONGEST_ITEM = 16


@dataclass(frozen=True)
class WordingDifference:
    kind: Kind
    at: WordRange
    dropped: DropReason | None


def differences(pair: Alignment, contrasts: Sequence[frozenset[str]]) -> list[WordingDifference]:
    found = [*_of_values(pair), *((kind, gap) for gap in pair.gaps if (kind := _kind(pair, gap, contrasts)))]
    supported = ((kind, at) for kind, at in found if _is_supported(pair, kind, at))
    return [WordingDifference(kind, at, _review(pair, kind, at, found)) for kind, at in supported]


def _of_values(pair: Alignment) -> Iterator[tuple[Kind, WordRange]]:
    for index, quantity in pair.one.quantities.items():
        other = pair.opposite(index)
        if other is None or not quantity.contradicts(pair.other.quantities[other]):
            continue
        if not _is_reordered(pair, index, other):
            yield quantity.kind, WordRange(index, index + 1, other, other + 1)


def _is_reordered(pair: Alignment, index: int, other: int) -> bool:
    """In a bare row of values, one more or fewer, or another order, shifts the rest."""
    fewer, more = sorted((_row(pair.one, index), _row(pair.other, other)), key=len)
    return len(more) > 1 and all(any(a.agrees(b) for b in more) for a in fewer) and "|" not in pair.one.text


def _row(wording: ParsedText, index: int) -> list[Quantity]:
    start = end = index
    while start - 1 in wording.quantities:
        start -= 1
    while end + 1 in wording.quantities:
        end += 1
    return [wording.quantities[at] for at in range(start, end + 1)]


def _kind(pair: Alignment, gap: WordRange, contrasts: Sequence[frozenset[str]]) -> Kind | None:
    one, other = pair.sides(gap)
    words = {*one, *other}
    rest = pair.one.text[pair.one.stretch(gap.start, gap.end)[1] :]
    if words.issubset(_WORDS.not_yet) and re.match(_WORDS.before_phrase, rest):
        return None
    if words.issubset(_WORDS.negations + _WORDS.fillers):
        return "negation" if sum(word in _WORDS.negations for word in one + other) % 2 else None
    if len(one) == len(other) == 1 and any(words <= group for group in contrasts):
        return "term"
    return "item" if _is_item(pair, gap) else None


def _is_item(pair: Alignment, gap: WordRange) -> bool:
    """Whether the gap is whole members of an enumeration, which the other sentence has nowhere."""
    sides = (pair.one, gap.start, gap.end, pair.other), (pair.other, gap.other_start, gap.other_end, pair.one)
    texts = []
    for wording, first, last, other in sides:
        if first == last:
            continue
        start, end = wording.stretch(first, last)
        text, before, after = wording.text[start:end], wording.text[start - 1 : start], wording.text[end:]
        is_member = (before == LIST_COMMA and re.match(_WORDS.item_end, after)) or (
            after.startswith(LIST_COMMA)
            and (first == 0 or not all(pair.sides(gap)))
            and (start == 0 or before in f",:({LIST_COMMA}" or LIST_COMMA in after[1:_LONGEST_ITEM])
        )
        is_short = 2 <= weight(_content(wording.words[first:last])) <= _LONGEST_ITEM
        if not (is_member and is_short) or text in other.text or re.search("[,:()]", text):
            return False
        texts.append(text)
    return len(texts) == 1 or set(texts[0]).isdisjoint(texts[1])


def _is_supported(pair: Alignment, kind: Kind, at: WordRange) -> bool:
    support = pair.support(at.start, at.end)
    if kind in ("item", "term", "negation"):
        is_inside = at.start > 0 and at.end < len(pair.one.words) and at.other_start > 0
        is_inside = is_inside and at.other_end < len(pair.other.words)
        is_alone = len(pair.gaps) == 1 and support >= _ENOUGH_IF_WHOLE + (2 if kind == "item" else 0)
        return is_alone or (is_inside and support >= _ENOUGH * (1 if pair.share >= _NEARLY_ALL else 2))
    return support >= _ENOUGH or (support >= _ENOUGH_IF_WHOLE and not any(_is_content(pair, g) for g in pair.gaps))


def _review(pair: Alignment, kind: Kind, at: WordRange, found: Sequence[tuple[Kind, WordRange]]) -> DropReason | None:
    turns = [other for own, other in found if own in ("negation", "term") and other != at]
    if turns or (kind in ("negation", "term") and len(found) > 1):
        return DropReason.CONVERSE
    if any(_bears_on(pair, gap, at) for gap in pair.gaps if gap != at) or _ends_otherwise(pair, at):
        return DropReason.OTHER_CASE
    if kind == "negation" and any(_adds_condition(pair, gap, at) for gap in pair.gaps):
        return DropReason.LESS_SPECIFIC
    if kind == "item" and not all(pair.sides(at)) and _is_open(pair, at):
        return DropReason.LESS_COMPLETE
    return None


def _bears_on(pair: Alignment, gap: WordRange, at: WordRange) -> bool:
    """Whether the gap has other words for the subject, the condition or what is measured."""
    _, clause_end = pair.one.clause(pair.one.stretch(at.start, at.end)[0])
    if gap.start >= at.end and gap.other_start >= at.other_end:
        is_near = gap.start - at.end < 4 and pair.one.stretch(gap.start, gap.end)[0] < clause_end
    else:
        is_near = at.start - gap.end < _CONDITIONS_WITHIN
    return is_near and _is_replacement(pair, gap)


def _ends_otherwise(pair: Alignment, at: WordRange) -> bool:
    """Whether the rest of the clause, which says what the value is for, shares only a chance word or two."""
    rests = []
    for wording, index in ((pair.one, at.end), (pair.other, at.other_end)):
        end = wording.clause(wording.stretch(index, index)[0])[1]
        words = [word for word, span in zip(wording.words[index:], wording.spans[index:], strict=True) if span[0] < end]
        rests.append(set(_content(words)))
    fewer = min(map(len, rests))
    return fewer >= 6 and 3 * len(rests[0] & rests[1]) < fewer


def _adds_condition(pair: Alignment, gap: WordRange, at: WordRange) -> bool:
    is_near = gap != at and 0 <= at.start - gap.end < _CONDITIONS_WITHIN
    return is_near and any(len(side) > 2 and side[-1] in _WORDS.conditions for side in pair.sides(gap))


def _is_open(pair: Alignment, at: WordRange) -> bool:
    """Whether the shorter enumeration says that it is not all."""
    wording, index = (pair.one, at.start) if at.start == at.end else (pair.other, at.other_start)
    place = wording.stretch(index, index)[0]
    start, end = wording.clause(max(0, place - 1))
    before, after = wording.text[start:place], wording.text[place:end]
    return bool(re.search(_WORDS.such_as, before) or re.search(_WORDS.and_so_on, after))


def _is_replacement(pair: Alignment, gap: WordRange) -> bool:
    one, other = pair.sides(gap)
    return bool(_content(one) and _content(other)) or all(side and side[-1].isdigit() for side in (one, other))


def _is_content(pair: Alignment, gap: WordRange) -> bool:
    return any(map(_content, pair.sides(gap)))


def _content(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in _WORDS.fillers and not word.isdigit()]
