"""Finds lists that are the same but for an item."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bythebook.casework.documents.detection.candidates import Candidate, DropReason, Excerpt, differing, one_sided
from bythebook.casework.documents.reading.statements import Statement, are_apart, grams, likeness
from bythebook.casework.documents.vocabulary import DocumentWords
from bythebook.core import FULL_STOP

_WORDS = DocumentWords.known()
_FEWEST = 2
_LONGEST_ITEM = 6
"""An item of more sentences than this is a section."""
_PRESENT = 0.5
_MOST_ODD = 2
_TOO_COMMON = 40
_RIVALS = 4


@dataclass(eq=False)
class ItemList:
    lead: Statement | None
    items: list[list[Statement]] = field(default_factory=list)

    @property
    def first(self) -> Statement:
        return self.items[0][0]

    @cached_property
    def heads(self) -> list[frozenset[str]]:
        return [_grams(item[:1]) for item in self.items]

    @cached_property
    def whole(self) -> frozenset[str]:
        return _grams([statement for item in self.items for statement in item])

    @property
    def is_enumeration(self) -> bool:
        """Whether the items are one set's members. A document may have one more note without denying anything."""
        is_announced = self.lead and re.search(_WORDS.list_lead, self.lead.wording.text[-80:])
        return bool(is_announced) or 4 * sum(len(item) > 1 for item in self.items) < len(self.items)

    @property
    def is_open_ended(self) -> bool:
        return bool(self.lead and re.search(_WORDS.partial_list_lead, self.lead.wording.text[-40:]))

    def missing_from(self, other: "ItemList") -> list[int]:
        absent = [at for at, head in enumerate(self.heads) if len(head & other.whole) < _PRESENT * len(head)]
        # An item of two characters is shorter than any gram of the whole.
        return [at for at in absent if self.heads[at] not in other.heads]


def listings(statements: Sequence[Statement]) -> list[ItemList]:
    """The lists of one document. This also tells each item's statements what introduces them."""
    found: list[ItemList] = []
    open_: dict[str, tuple[ItemList, int]] = {}
    for at, statement in enumerate(statements):
        style, number = statement.span.style, statement.span.number
        if not style:
            continue
        listing, last = open_.get(style, (None, 0))
        is_next = at == last + 1 if style == "-" else 0 < number - statements[last].span.number <= 2
        if listing and is_next and at - last <= _LONGEST_ITEM:
            listing.items[-1] = list(statements[last:at])
        else:
            found.append(listing := ItemList(statements[at - 1] if at else None))
        listing.items.append([statement])
        open_[style] = listing, at
    for listing in found:
        for statement in (one for item in listing.items for one in item):
            statement.lead = listing.lead
    return [listing for listing in found if len(listing.items) >= _FEWEST]


def candidates(lists: Sequence[ItemList]) -> Iterator[Candidate]:
    best = _counterparts(lists)
    for index, one in enumerate(lists):
        for family, other in best[index].items():
            if index < other and best[other].get(one.first.family) == index and family != one.first.family:
                yield from _compared(one, lists[other])


def _counterparts(lists: Sequence[ItemList]) -> list[dict[str, int]]:
    """For each list, the likest one in each family."""
    holders = defaultdict(list)
    for index, listing in enumerate(lists):
        for gram in listing.whole:
            holders[gram].append(index)
    best = []
    for listing in lists:
        shared = Counter(i for gram in listing.whole if len(holders[gram]) <= _TOO_COMMON for i in holders[gram])
        near = [index for index, count in shared.items() if count * _RIVALS >= len(listing.whole)]
        ranked = sorted((_closeness(listing, lists[index]), -index) for index in near)
        best.append({lists[-index].first.family: -index for _, index in ranked})
    return best


def _closeness(one: ItemList, other: ItemList) -> float:
    return likeness(one.whole, other.whole) + likeness(one.first.surroundings, other.first.surroundings) / 10


def _compared(one: ItemList, other: ItemList) -> Iterator[Candidate]:
    odd, other_odd = one.missing_from(other), other.missing_from(one)
    shared = min(len(one.items) - len(odd), len(other.items) - len(other_odd))
    most = max(len(odd), len(other_odd))
    if not 0 < most <= _MOST_ODD or shared < max(_FEWEST, 2 * most):
        return
    if odd == other_odd:
        for at in odd:
            left, right = Excerpt.whole(one.items[at][0]), Excerpt.whole(other.items[at][0])
            dropped = _review(one, at, other) or _review(other, at, one)
            yield Candidate("item", left, right, differing("item", left, right), dropped)
        return
    for longer, own, shorter in ((one, odd, other), (other, other_odd, one)):
        for at in own:
            left = Excerpt.whole(longer.items[at][0])
            beside = shorter.items[min(max(at - 1, 0), len(shorter.items) - 1)][0]
            is_open = shorter.is_open_ended or not (longer.is_enumeration or shorter.is_enumeration)
            dropped = DropReason.LESS_COMPLETE if is_open else _review(longer, at, shorter)
            yield Candidate("item", left, Excerpt(beside, 0, 0), one_sided(left.text.rstrip(f"{FULL_STOP};")), dropped)


def _review(listing: ItemList, at: int, other: ItemList) -> DropReason | None:
    if are_apart(listing.first.inherited, other.first.inherited):
        return DropReason.APART
    head, source = listing.heads[at], other.first.source
    # A page break or a footnote cuts a list short, and its other items then stand further on.
    start, end = other.first.span.start, other.items[-1][-1].span.end
    is_edge = not 0 < at < len(listing.items) - 1 or other.items[-1][0].span.number > len(other.items)
    margin = 1500 if is_edge else 0
    around = source.text[max(0, start - margin) : end + margin]
    if len(grams(listing.items[at][0].wording.text) & grams(around)) >= 0.8 * len(head):
        return DropReason.SAME
    leads = [grams(one.lead.wording.text[-40:]) if one.lead else frozenset() for one in (listing, other)]
    return DropReason.OTHER_CASE if likeness(*leads) < _PRESENT else None


def _grams(statements: Sequence[Statement]) -> frozenset[str]:
    return grams("".join(word for statement in statements for word in statement.wording.words))
