"""A model points at paraphrases that may disagree. Code finds its quotes in their passages, and decides if it can."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from bythebook.casework.documents.catalogue import Topic
from bythebook.casework.documents.detection.attributes import StatedValues
from bythebook.casework.documents.detection.candidates import Candidate, DropReason, Excerpt
from bythebook.casework.documents.reading.cleaning import normal
from bythebook.casework.documents.reading.passages import Passage
from bythebook.casework.documents.reading.statements import are_apart, likeness
from bythebook.core import Refused, Text, tr
from bythebook.intake.files.prose import cleaned, unspaced
from bythebook.llm.gateway import Gateway, ModelInput
from bythebook.llm.slots import NOT_FOUND, Slot

_SIDES = ("left", "right")
_PASSAGES = 60
_SHORTEST_QUOTE = 4
_PROPOSED = tr(
    "The model holds that they conflict. The quotes are verified, but code cannot confirm it: a person decides."
)


class ParaphraseFinder:
    def __init__(self, gateway: Gateway | None, data_class: str, calls: int) -> None:
        self._gateway, self._data_class, self._calls = gateway, data_class, calls
        self.notes: list[Text] = []

    def candidates(self, topic: Topic, passages: Sequence[Passage], facts: list[StatedValues]) -> Iterator[Candidate]:
        """`passages` are the topic's, the most relevant first. After a refusal the model is asked nothing more."""
        if self._gateway is None:
            return
        try:
            for pair in _pairs(passages, self._calls):
                if excerpts := self._ask(self._gateway, topic, pair):
                    yield _judged(*excerpts, facts)
        except Refused as refusal:
            self._gateway = None
            self.notes.append(tr("The model's part ended at {topic}: {refusal}", topic=topic.name, refusal=refusal))

    def _ask(self, gateway: Gateway, topic: Topic, pair: tuple[Passage, Passage]) -> tuple[Excerpt, Excerpt] | None:
        source = ModelInput(dict(zip(_SIDES, map(_shown, pair), strict=True)), self._data_class)
        filling = gateway.fill(source, _slots(topic))
        fault: Text | str | None = next((why for why in filling.unknown.values() if why != NOT_FOUND), None)
        if not filling.unknown:
            left, right = (_found(filling.values[side].quote, one) for side, one in zip(_SIDES, pair, strict=True))
            if left and right:
                return left, right
            fault = tr("a quote is not a statement of its own passage")
        if fault:
            self.notes.append(tr("{topic}: a model's reply was not used: {why}", topic=topic.name, why=fault))
        return None


def _pairs(passages: Sequence[Passage], most: int) -> list[tuple[Passage, Passage]]:
    """The likest pairs from different families. Passages that are the same hold no paraphrase."""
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
    right = "The sentence of `right` that contradicts it. `value` repeats the quote."
    return {"left": Slot(left), "right": Slot(right)}


def _found(quote: str, passage: Passage) -> Excerpt | None:
    """The quote's place. If it runs over several sentences, that is the one that holds most of it."""
    wanted = normal(quote)
    if len(wanted) < _SHORTEST_QUOTE or (at := passage.text.find(wanted)) < 0:
        return None
    start = passage.statements[0].span.start + at
    excerpts = (
        Excerpt(one, max(0, start - one.span.start), min(one.span.end, start + len(wanted)) - one.span.start)
        for one in passage.statements
    )
    excerpt = max(excerpts, key=lambda one: one.end - one.start)
    return excerpt if excerpt.start < excerpt.end else None


def _judged(left: Excerpt, right: Excerpt, attributes: Sequence[StatedValues]) -> Candidate:
    proposed = Candidate("wording", left, right, _PROPOSED, found_by="model", is_confirmed=False)
    for facts in attributes:
        one, other = facts.quoted(left), facts.quoted(right)
        if one and other and one.contradicts(other):
            judged = facts.candidate(one, other)
            if not (judged.dropped and judged.dropped.leaves_doubt):
                return replace(judged, found_by="model")
    if are_apart(*(excerpt.statement.labels(excerpt.end - 1) for excerpt in (left, right))):
        return replace(proposed, dropped=DropReason.APART)
    return replace(proposed, dropped=DropReason.SAME if _are_the_same(left, right) else None)


def _are_the_same(left: Excerpt, right: Excerpt) -> bool:
    one, other = left.statement.wording, right.statement.wording
    values = zip(one.quantities.values(), other.quantities.values(), strict=False)
    return one.words == other.words and all(a.agrees(b) for a, b in values)
