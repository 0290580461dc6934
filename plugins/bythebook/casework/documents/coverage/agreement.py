"""Finds the statements that another document repeats in full, in the same words or as an attribute's value.

Detection may call two sentences alike when most of their words are. Agreement may not, since the conflict can be in
the few words that are left. Every word, sign and value of a statement must be accounted for here.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from bythebook.casework.documents.coverage.outline import Outline
from bythebook.casework.documents.detection.attributes import StatedValue, StatedValues
from bythebook.casework.documents.detection.candidates import Candidate, DropReason
from bythebook.casework.documents.quantities import RANGE
from bythebook.casework.documents.reading.statements import FIGURE, ParsedText, Statement, are_apart
from bythebook.casework.documents.vocabulary import DocumentWords

_WORDS = DocumentWords.known()
_FRAGMENT = 8
"""A statement of fewer characters, such as the answer "yes", may take its meaning from the one before it."""
_FAMILIES, _PLACES = 12, 100
"""How many families are tried for a statement, and how many places in each. Giving up leaves it uncompared."""
_MARKS = "/%‰-?"

Stated = Sequence[tuple[StatedValues, StatedValue]]


class Agreement:
    def __init__(self, outline: Outline, attributes: Sequence[StatedValues], candidates: Sequence[Candidate]) -> None:
        self._outline = outline
        self._facts: dict[Statement, list[tuple[StatedValues, StatedValue]]] = defaultdict(list)
        self._givers: dict[StatedValues, dict[str, list[StatedValue]]] = defaultdict(lambda: defaultdict(list))
        for facts in attributes:
            for fact in facts.all():
                self._facts[fact.excerpt.statement].append((facts, fact))
        for statement, stated in self._facts.items():
            for facts, fact in stated:
                self._givers[facts][statement.family].append(fact)
        self._sense = _senses(outline)
        # Where each document gives both of two values, only what precedes them can tell which is for which case.
        pairs = (one for one in candidates if one.dropped is DropReason.MATCHED)
        self._ambiguous = {self._sense[excerpt.statement] for one in pairs for excerpt in (one.left, one.right)}
        self._context = self._contexts()
        self._alike: dict[int, dict[str, list[Statement]]] = defaultdict(lambda: defaultdict(list))
        for statement in outline.statements:
            self._alike[self._sense[statement]][statement.family].append(statement)
        self._rest = {one: _rest(one, stated, outline.starts.get(one, 0)) for one, stated in self._facts.items()}

    def families(self, statement: Statement) -> frozenset[str]:
        """The other families that say all that the statement says. There are none if it was not compared."""
        repeating = set()
        for family, places in islice(self._alike[self._sense[statement]].items(), _FAMILIES):
            in_context = (one for one in places if self._context[one] == self._context[statement])
            if family != statement.family and any(self._fit(statement, one) for one in islice(in_context, _PLACES)):
                repeating.add(family)
        giving = [set(self._giving(facts, fact)) for facts, fact in self._facts.get(statement, ())]
        return frozenset(repeating.union(*giving) if all(giving) else repeating)

    def is_repeated_elsewhere(self, statement: Statement) -> bool:
        """Whether another family has its words at all, under whatever heading or for whatever case."""
        return len(self._alike[self._sense[statement]]) > 1

    def is_only_values(self, statement: Statement) -> bool:
        """Whether it says nothing but attributes' values, which detection holds against every other document's."""
        return self._rest.get(statement) == ()

    def topics(self, statement: Statement) -> set[str]:
        """The topics of the attributes to which it gives a value."""
        return {facts.topic for facts, _ in self._facts.get(statement, ())}

    def _giving(self, facts: StatedValues, fact: StatedValue) -> Iterator[str]:
        own = fact.excerpt.statement
        for family, others in islice(self._givers[facts].items(), _FAMILIES):
            if family != own.family and any(self._is_paraphrase(fact, other) for other in others[:_PLACES]):
                yield family

    def _is_paraphrase(self, fact: StatedValue, other: StatedValue) -> bool:
        one, two = fact.excerpt.statement, other.excerpt.statement
        if len(fact.value) != len(other.value) or not fact.agrees(other) or are_apart(fact.labels, other.labels):
            return False
        rests = self._rest[one], self._rest[two]
        if all(rests):
            # Further words may qualify any of a sentence's values, so each sentence must hold just this one.
            is_alone = len(self._facts[one]) == len(self._facts[two]) == 1
            is_same = is_alone and rests[0] == rests[1] and FIGURE not in rests[0]
        else:
            is_same = not any(rests) or _only_narrows(one if rests[0] else two, rests[0] or rests[1])
        return is_same and self._context[one] == self._context[two] and self._outline.are_placed_alike(one, two)

    def _fit(self, one: Statement, other: Statement) -> bool:
        if are_apart(*(own.labels(len(own.wording.text) - 1) for own in (one, other))):
            return False
        needs_heading = not (self._context[one] or self._outline.named(one))
        return self._outline.are_placed_alike(one, other, needs_heading=needs_heading)

    def _contexts(self) -> dict[Statement, int]:
        """A number for the chain of statements that each depends on, or 0 if it stands alone."""
        numbers: dict[tuple[int, int], int] = {}
        contexts: dict[Statement, int] = {}
        for statement in self._outline.statements:
            above = self._depends_on(statement)
            chain = (self._sense[above], contexts[above]) if above else None
            contexts[statement] = numbers.setdefault(chain, len(numbers) + 1) if chain else 0
        return contexts

    def _depends_on(self, statement: Statement) -> Statement | None:
        before = self._outline.before.get(statement)
        is_short = len(statement.wording.text) < _FRAGMENT
        is_fragment = is_short and not self._outline.named(statement) and statement not in self._facts
        if statement.header or (statement.span.style and statement.lead):
            above = statement.header or statement.lead
        elif is_fragment or self._sense[statement] in self._ambiguous or (before and before.wording.text[-1] in "?:"):
            above = before
        else:
            above = statement.lead
        return None if above is None or above in self._outline.names else above


def _senses(outline: Outline) -> Mapping[Statement, int]:
    """The same number for statements that have the same words and signs, and whose values agree."""
    senses: dict[Statement, int] = {}
    exact: dict[object, int] = {}
    by_words: dict[tuple[str, ...], list[Statement]] = defaultdict(list)
    for statement in outline.statements:
        wording = statement.wording
        words = tuple(word for word, _ in _tokens(wording, outline.starts.get(statement, 0)))
        key = words, *(one.readings for one in wording.quantities.values())
        if key not in exact:
            # A year and 12 months agree, though their readings are not the same.
            agreeing = (one for one in by_words[words][:_PLACES] if _have_same_values(wording, one.wording))
            exact[key] = senses[first] if (first := next(agreeing, None)) else len(senses)
            if first is None:
                by_words[words].append(statement)
        senses[statement] = exact[key]
    return senses


def _have_same_values(one: ParsedText, other: ParsedText) -> bool:
    pairs = zip(one.quantities.values(), other.quantities.values(), strict=True)
    return all(a.readings == b.readings if a.kind == "code" else a.agrees(b) for a, b in pairs)


def _tokens(wording: ParsedText, start: int) -> Iterator[tuple[str, int]]:
    """Each word, and each sign between the words, with its place. A table's √ and × are such signs."""
    at = start
    for word, (first, last) in (*zip(wording.words, wording.spans, strict=True), ("", (len(wording.text), 0))):
        if first < start:
            continue
        yield from ((char, place) for place, char in enumerate(wording.text[at:first], at) if _is_sign(char))
        if word and word not in _WORDS.particles:
            yield "-" if word != FIGURE and RANGE.fullmatch(word) else word, first
        at = last


def _is_sign(char: str) -> bool:
    return char in _MARKS or unicodedata.category(char).startswith("S")


def _rest(statement: Statement, stated: Stated, start: int) -> tuple[str, ...]:
    """What a statement says besides its attributes' names and values, and that it speaks of this product."""
    text = statement.wording.text
    spans = [(fact.excerpt.start, fact.excerpt.end) for _, fact in stated]
    spans += [match.span() for facts, _ in stated for match in facts.phrases.finditer(text)]
    if subject := re.compile(_WORDS.this_product).match(text, start):
        spans.append(subject.span())
    outside = (word for word, at in _tokens(statement.wording, start) if not any(a <= at < b for a, b in spans))
    return tuple(word for word in outside if word not in _WORDS.links)


def _only_narrows(statement: Statement, rest: Sequence[str]) -> bool:
    """Whether the further words only say from when the value counts, which the bare value cannot contradict."""
    words = "".join(rest)
    is_plain = {FIGURE, *_WORDS.negations}.isdisjoint(rest)
    return is_plain and bool(re.fullmatch(_WORDS.after_phrase, words)) and words in statement.wording.text
