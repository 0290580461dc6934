"""A model points at paraphrases that may disagree. Code finds its quotes in their passages, and decides if it can."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from bythebook.casework.documents.catalogue import Topic
from bythebook.casework.documents.detection.attributes import StatedValues
from bythebook.casework.documents.detection.candidates import Candidate, DropReason, Site
from bythebook.casework.documents.reading.cleaning import normal
from bythebook.casework.documents.reading.passages import Passage
from bythebook.casework.documents.reading.statements import are_apart, likeness
from bythebook.core.errors import Refused
from bythebook.core.messages import tr
from bythebook.core.record import Text
from bythebook.intake.files.prose import cleaned, unspaced
from bythebook.llm.gateway import Gateway, ModelInput
from bythebook.llm.slots import Slot

_SIDES = ("left", "right")
_NOT_FOUND = "the model did not find it"
_PASSAGES = 60
_SHORTEST_QUOTE = 4
_PROPOSED = tr(
    "The model holds that they conflict. The quotes are verified, but code cannot confirm it: a person decides."
)


class Consultant:
    def __init__(self, gateway: Gateway | None, data_class: str, calls: int) -> None:
        self._gateway, self._data_class, self._calls = gateway, data_class, calls
        self.notes: list[Text] = []

    def candidates(
        self, topic: Topic, passages: Sequence[Passage], facts: Sequence[StatedValues]
    ) -> Iterator[Candidate]:
        """`passages` are the topic's, the most relevant first."""
        for pair in _pairs(passages, self._calls) if self._gateway else ():
            if sites := self._ask(topic, pair):
                yield _judged(*sites, facts)

    def _ask(self, topic: Topic, pair: tuple[Passage, Passage]) -> tuple[Site, Site] | None:
        if self._gateway is None:
            return None
        source = ModelInput(dict(zip(_SIDES, map(_shown, pair), strict=True)), self._data_class)
        try:
            filling = self._gateway.fill(source, _slots(topic))
        except Refused as refusal:
            self._gateway = None
            self._note(
                f"模型部分止于“{topic.name.zh}”：{refusal}", f"The model's part ended at {topic.name.en}: {refusal}"
            )
            return None
        faults = [why for why in filling.unknown.values() if why != _NOT_FOUND]
        if not filling.unknown:
            left, right = (_found(filling.values[side].quote, one) for side, one in zip(_SIDES, pair, strict=True))
            if left and right:
                return left, right
            faults = ["a quote is not a statement of its own passage"]
        for why in faults[:1]:
            self._note(
                f"“{topic.name.zh}”：模型的回答未被采用：{why}", f"{topic.name.en}: a model's reply was not used: {why}"
            )
        return None

    def _note(self, zh: str, en: str) -> None:
        if (note := Text(zh=zh, en=en)) not in self.notes:
            self.notes.append(note)


def _pairs(passages: Sequence[Passage], most: int) -> list[tuple[Passage, Passage]]:
    """The likest of different families. Passages that are the same hold no paraphrase."""
    pairs = [
        (one, other)
        for one, other in combinations(passages[:_PASSAGES], 2)
        if one.statements[0].family != other.statements[0].family and one.text != other.text
    ]
    return sorted(pairs, key=lambda pair: -likeness(pair[0].grams, pair[1].grams))[:most]


def _shown(passage: Passage) -> str:
    first, last = passage.statements[0], passage.statements[-1]
    return unspaced(cleaned(first.source.original(first.span.start, last.span.end)))


def _slots(topic: Topic) -> dict[str, Slot]:
    examples = " ".join(
        f"{'Conflict' if one.is_conflict else 'No conflict'}: “{one.left}” / “{one.right}”." for one in topic.examples
    )
    left = (
        f"One sentence of the text `left` that a sentence of the text `right` contradicts, on {topic.name}: "
        f"{topic.definition.en} Saying less, or speaking of another case, is no conflict. `value` repeats the quote. "
        f"Examples, never to be quoted: {examples or 'none'}"
    )
    return {
        "left": Slot(left),
        "right": Slot("The sentence of `right` that contradicts it. `value` repeats the quote."),
    }


def _found(quote: str, passage: Passage) -> Site | None:
    """Where a quote runs over several sentences, the one that holds most of it."""
    wanted = normal(quote)
    if len(wanted) < _SHORTEST_QUOTE or (at := passage.text.find(wanted)) < 0:
        return None
    start = passage.statements[0].span.start + at
    sites = (
        Site(one, max(0, start - one.span.start), min(one.span.end, start + len(wanted)) - one.span.start)
        for one in passage.statements
    )
    site = max(sites, key=lambda one: one.end - one.start)
    return site if site.start < site.end else None


def _judged(left: Site, right: Site, attributes: Sequence[StatedValues]) -> Candidate:
    proposed = Candidate("wording", left, right, _PROPOSED, found_by="model", is_confirmed=False)
    for facts in attributes:
        one, other = facts.quoted(left), facts.quoted(right)
        if one and other and one.contradicts(other):
            judged = facts.candidate(one, other)
            if not (judged.dropped and judged.dropped.leaves_doubt):
                return replace(judged, found_by="model")
    if are_apart(*(site.statement.labels(site.end - 1) for site in (left, right))):
        return replace(proposed, dropped=DropReason.APART)
    return replace(proposed, dropped=DropReason.SAME if _are_the_same(left, right) else None)


def _are_the_same(left: Site, right: Site) -> bool:
    one, other = left.statement.wording, right.statement.wording
    values = zip(one.quantities.values(), other.quantities.values(), strict=False)
    return one.words == other.words and all(a.agrees(b) for a, b in values)
