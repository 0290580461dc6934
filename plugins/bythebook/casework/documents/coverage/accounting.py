"""Accounts for every statement that may bear on a topic: it was compared, or it is left for a person to read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property

from bythebook.casework.documents.catalogue import Topic
from bythebook.casework.documents.coverage.agreement import Agreement
from bythebook.casework.documents.coverage.outline import Outline
from bythebook.casework.documents.detection.attributes import StatedValues
from bythebook.casework.documents.detection.candidates import Candidate, Excerpt
from bythebook.casework.documents.packs import Document
from bythebook.casework.documents.reading.passages import Anchors
from bythebook.casework.documents.reading.statements import Statement, likeness
from bythebook.casework.documents.results import Quote, Uncompared
from bythebook.core import digest, tr

_RESEMBLES = 0.25
_TOO_COMMON = 60
_TRIED = 5


class WhyUncompared(Enum):
    """Why something was not compared, in the order in which a reviewer should read."""

    UNREAD = tr("The file has no text, or holds pictures, and that part was not read.")
    UNMATCHED = tr("No other document says all the same.")
    MISPLACED = tr(
        "Another document has the same words, but under another heading, in another list or for another case."
    )
    APART = tr("Some documents repeat it, but others say other things of the topic, and the two were not compared.")
    UNPLACED = tr("It names no topic, so it may bear on this one, and no other document says the same.")


@dataclass(frozen=True)
class TopicCoverage:
    """What became of one topic's statements."""

    compared: int
    left: Mapping[Statement, WhyUncompared]


class Coverage:
    def __init__(
        self,
        documents: list[list[Statement]],
        anchors: Anchors,
        attributes: list[StatedValues],
        candidates: list[Candidate],
    ) -> None:
        valued = {fact.excerpt.statement for facts in attributes for fact in facts.all()}
        self._outline = Outline(documents, anchors, valued)
        self._agreement = Agreement(self._outline, attributes, candidates)
        self._statements = [one for one in self._outline.statements if one not in self._outline.names]
        self._agreeing = {one: self._agreement.families(one) for one in self._statements}
        # That a third document repeats a statement does not settle its conflict with the second.
        self._agreeing |= dict.fromkeys(quoted(one for one in candidates if not one.dropped), frozenset())
        self._named = {one: {*anchors.stated(one), *self._agreement.topics(one)} for one in self._statements}
        # A statement is placed by its words, its headings, its document's type or the words before it.
        self._placed = {
            one: {*named, *self._outline.headed(one), *anchors.owners(Excerpt.whole(one))}
            for one, named in self._named.items()
        }
        self._nearest_to = cache(self._find_nearest)

    @property
    def agreeing(self) -> int:
        """How many statements of the whole pack another document repeats."""
        return sum(map(bool, self._agreeing.values()))

    def of_topic(self, topic: Topic, marked: Collection[Statement], differing: Collection[Statement]) -> TopicCoverage:
        """`marked` are the statements of the topic's passages, and `differing` those that its conflicts quote."""
        own = [one for one in self._statements if self._bears_on(one, topic, is_marked=one in marked)]
        unplaced = [one for one in self._statements if not self._placed[one]]
        relevant = [one for one in dict.fromkeys((*own, *unplaced)) if one not in differing]
        left = {one: self._why(one) for one in relevant if not self._agreeing[one]}
        left |= dict.fromkeys(self._never_compared([one for one in relevant if one not in left]), WhyUncompared.APART)
        return TopicCoverage(len({*own, *differing} - left.keys()), left)

    def uncompared(self, accounts: Mapping[str, TopicCoverage]) -> list[Uncompared]:
        """Each statement once, with the topics that it leaves open."""
        found, seen = defaultdict(list), Counter[tuple[str, str]]()
        for statement in self._statements:
            place = statement.document.path, statement.wording.text
            seen[place] += 1
            if left := {topic: one.left[statement] for topic, one in accounts.items() if statement in one.left}:
                nearest, why = self._nearest_to(statement), next(iter(left.values()))
                quote, other = statement.quote(), nearest.quote() if nearest else None
                id_ = digest([*place, seen[place]])[:12]
                found[why].append(Uncompared(id=id_, topics=tuple(left), why=why.value, quote=quote, nearest=other))
        return [one for why in WhyUncompared for one in found[why]]

    def _bears_on(self, statement: Statement, topic: Topic, *, is_marked: bool) -> bool:
        """In one of the topic's passages, a statement is set aside only if its own words name another topic."""
        if topic.id in self._placed[statement] or topic.has_type(statement.document.type):
            return True
        if not is_marked or not self._named[statement]:
            return is_marked
        # Anchors misfile some statements, so one is kept if another document says something like it, but not the same.
        return not self._agreeing[statement] and self._nearest_to(statement) is not None

    def _why(self, statement: Statement) -> WhyUncompared:
        if self._agreement.is_repeated_elsewhere(statement):
            return WhyUncompared.MISPLACED
        return WhyUncompared.UNMATCHED if self._named[statement] else WhyUncompared.UNPLACED

    def _never_compared(self, agreed: Sequence[Statement]) -> Iterator[Statement]:
        """Two documents may agree on one thing and two others on its opposite. Each is taken to agree with itself."""
        groups: dict[tuple[frozenset[str], bool], list[Statement]] = defaultdict(list)
        for one in agreed:
            groups[self._agreeing[one] | {one.family}, self._agreement.is_only_values(one)].append(one)
        for (families, is_values), statements in groups.items():
            if any(families.isdisjoint(others) and not (is_values and are_values) for others, are_values in groups):
                yield from statements

    def _find_nearest(self, statement: Statement) -> Statement | None:
        """The likest statement of another family, if any resembles it."""
        own = statement.wording.word_pairs
        holders = (held for pair in sorted(own) if len(held := self._holders[pair]) <= _TOO_COMMON)
        shared = Counter(other for held in holders for other in held if other.family != statement.family)
        scores = {other: likeness(own, other.wording.word_pairs) for other, _ in shared.most_common(_TRIED)}
        return max((other for other in scores if scores[other] >= _RESEMBLES), key=scores.__getitem__, default=None)

    @cached_property
    def _holders(self) -> dict[str, list[Statement]]:
        holders = defaultdict(list)
        for statement in self._statements:
            for pair in statement.wording.word_pairs:
                holders[pair].append(statement)
        return holders


def quoted(candidates: Iterable[Candidate]) -> set[Statement]:
    """The statements that differ. A list that lacks an item is quoted at its neighbour, which does not differ."""
    return {side.statement for one in candidates for side in (one.left, one.right) if side.end or one.kind != "item"}


def unread(document: Document, topics: Sequence[str]) -> Uncompared:
    quote, why = Quote(file=document.path, line=1, text=""), WhyUncompared.UNREAD.value
    return Uncompared(id=digest([document.path])[:12], topics=tuple(topics), why=why, quote=quote)
