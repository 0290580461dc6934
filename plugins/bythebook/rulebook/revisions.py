"""What changed between two versions of a regulation, and the definitions that this touches."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

from bythebook.core import FULL_STOP, LIST_COMMA, Period, Record, folded
from bythebook.rulebook.definitions import Definition
from bythebook.rulebook.regulations import Provision, Regulation, Regulations

_ALIKE = 0.5
_SAME_PLACE = 0.3
"""An equal citation adds this to the likeness of two texts."""
Pairs = list[tuple[Provision, Provision]]


class RevisionKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    RENUMBERED = "renumbered"


class Revision(Record):
    difference: RevisionKind
    old: str | None
    new: str | None
    """The old and the new are citations."""
    removed: tuple[str, ...]
    added: tuple[str, ...]
    """What was removed and what was added are sentences."""

    @property
    def reversed(self) -> "Revision":
        opposite = {RevisionKind.ADDED: RevisionKind.REMOVED, RevisionKind.REMOVED: RevisionKind.ADDED}
        difference = opposite.get(self.difference, self.difference)
        return Revision(difference=difference, old=self.new, new=self.old, removed=self.added, added=self.removed)

    def __str__(self) -> str:
        return f"{' → '.join(dict.fromkeys(filter(None, (self.old, self.new))))} is {self.difference}"


def revisions(old: Sequence[Provision], new: Sequence[Provision]) -> list[Revision]:
    """Provisions are paired by what they say, since an insertion shifts every number after it."""
    left, right = list(old), list(new)
    pairs = _paired(left, right, lambda one: (one.citation, _wording(one.text)))
    pairs += _paired(left, right, lambda one: (_scope(one), _wording(one.text)))
    pairs += _likest(left, right)
    pairs += _paired(left, right, _identity)
    changed = [(a, b) for a, b in pairs if (a.citation, _wording(a.text)) != (b.citation, _wording(b.text))]
    in_order = sorted([*changed, *((None, one) for one in right)], key=lambda pair: pair[1].line)
    return [_revision(a, b) for a, b in in_order] + [_revision(one, None) for one in left]


def touching(citations: Sequence[str], old: Regulation, new: Regulation) -> list[Revision]:
    """The revisions that alter the cited provisions, or add beneath a cited part. A new number alters nothing."""
    cited = old.under(citations)
    scopes, own = set(map(_scope, cited)), {one.citation for one in cited}
    beneath = {one.citation for one in new.under(citations)} - own
    found = revisions(*([one for one in version.provisions if _scope(one) in scopes] for version in (old, new)))
    altering = (one for one in found if one.difference is not RevisionKind.RENUMBERED)
    return [one for one in altering if (one.old in own if one.old else one.new in beneath)]


def overtaken(definition: Definition, regulations: Regulations, period: Period) -> Iterator[tuple[str, list[Revision]]]:
    """Yields each version in force with how it differs from the one that the definition was last read against."""
    in_force = regulations.in_force(period) if definition.cites else {}
    for name, now in in_force.items():
        read = [one for ref, one in regulations.by_ref.items() if one.name == name and ref in definition.cites]
        if read and now.ref not in definition.cites:
            then = next((one for one in reversed(read) if one.start < now.start), read[0])
            if found := touching(definition.cites[then.ref], then, now):
                yield now.ref, found


def edits(old: str, new: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The sentences that are gone, and those that are new."""
    before, after = _sentences(old), _sentences(new)
    matcher = SequenceMatcher(None, list(map(_wording, before)), list(map(_wording, after)), autojunk=False)
    spans = [span for tag, *span in matcher.get_opcodes() if tag != "equal"]
    return tuple(s for i, j, _, _ in spans for s in before[i:j]), tuple(s for _, _, i, j in spans for s in after[i:j])


def _revision(old: Provision | None, new: Provision | None) -> Revision:
    difference = RevisionKind.ADDED if old is None else RevisionKind.REMOVED if new is None else RevisionKind.CHANGED
    removed, added = edits(old.text if old else "", new.text if new else "")
    if old and new and _wording(old.text) == _wording(new.text):
        difference, removed, added = RevisionKind.RENUMBERED, (), ()
    before, after = (one.citation if one else None for one in (old, new))
    return Revision(difference=difference, old=before, new=after, removed=removed, added=added)


def _paired(left: list[Provision], right: list[Provision], key: Callable[[Provision], Hashable]) -> Pairs:
    waiting: dict[Hashable, list[Provision]] = defaultdict(list)
    for one in right:
        waiting[key(one)].append(one)
    return _taken([(one, waiting[key(one)].pop(0)) for one in left if waiting[key(one)]], left, right)


def _likest(left: list[Provision], right: list[Provision]) -> Pairs:
    by_scope: dict[str, list[Provision]] = defaultdict(list)
    for one in right:
        by_scope[_scope(one)].append(one)
    scored = ((_likeness(a, b), a, b) for a in left for b in by_scope[_scope(a)])
    pairs, used = [], set[int]()
    for _, a, b in sorted((one for one in scored if one[0] >= _ALIKE), key=lambda one: -one[0]):
        if used.isdisjoint((id(a), id(b))):
            used |= {id(a), id(b)}
            pairs.append((a, b))
    return _taken(pairs, left, right)


def _taken(pairs: Pairs, left: list[Provision], right: list[Provision]) -> Pairs:
    for side, own in ((left, {id(a) for a, _ in pairs}), (right, {id(b) for _, b in pairs})):
        side[:] = [one for one in side if id(one) not in own]
    return pairs


def _likeness(a: Provision, b: Provision) -> float:
    ours, theirs = _pairs_of_characters(a.text), _pairs_of_characters(b.text)
    shared = 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)
    return shared + _SAME_PLACE * (a.citation == b.citation)


def _identity(provision: Provision) -> Hashable:
    """A rewritten provision is known by the form's line that it explains, or else by the term that it opens with."""
    if provision.citation.endswith("]") or " row " in provision.citation:
        return provision.citation
    term = re.match(rf"([^:：{FULL_STOP}\n]{{2,20}})[:：]", provision.text)
    return (_scope(provision), _wording(term[1])) if term else id(provision)


def _scope(provision: Provision) -> str:
    """A provision can have moved only within its form, in a compilation, and otherwise within the whole text."""
    return provision.document if re.match(r"[A-Z]+[0-9]", provision.document) else ""


@lru_cache(maxsize=1 << 15)
def _pairs_of_characters(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(_wording(text)))


@lru_cache(maxsize=1 << 16)
def _wording(text: str) -> str:
    """Width, spacing and the marks between clauses are typesetting. A point inside a number is not."""
    return re.sub(rf"[,;:{FULL_STOP}{LIST_COMMA}|]|\.(?![0-9])", "", folded(text))


def _sentences(text: str) -> list[str]:
    return [part.strip() for part in re.split(rf"(?<=[{FULL_STOP}；;\n])|(?<=\. )", text) if _wording(part)]
