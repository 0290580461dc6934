"""Scores the index's entries against a question, and says whether any of them answers it."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from bythebook.assist.search.index import EntryKind, IndexEntry, SearchIndex
from bythebook.assist.search.queries import TERM, Glossary, SearchQuery, SearchTerm, searchable
from bythebook.core import folded
from bythebook.rulebook.terms import DistinctTerms

_ENOUGH = 0.4
"""The share of a question that the best few entries must cover, for the rulebook to have an answer."""
_FEW = 5
_IN_TEXT, _IN_CONTEXT, _IN_PART = 0.75, 0.45, 0.6
_FROM_NEIGHBOUR = 0.75
_CONFUSED = 0.6
_LONG_TEXT = 600
_PRIOR = {EntryKind.DEFINITION: 1.1, EntryKind.PROVISION: 0.8}


@dataclass(frozen=True)
class ScoredEntry:
    entry: IndexEntry
    score: float
    matches: tuple[float, ...]
    """How well the entry matches each topic."""
    by: str
    """What found the entry: its `name`, its `words`, or a neighbour's id."""


class Ranker:
    def __init__(self, index: SearchIndex) -> None:
        self._index = index
        self._entries = index.entries
        self._glossary = Glossary(index.terms, list(index.forms))
        self._words = [(searchable(one.title), searchable(one.text), searchable(one.context)) for one in self._entries]
        self._names = [(folded(one.id), folded(one.citation)) for one in self._entries]

    def rank(self, text: str) -> list[ScoredEntry]:
        """The entries, best first. There are none if the rulebook has no answer."""
        question = self._glossary.read(text)
        matches = [self._matches(topic) for topic in question.topics]
        weights = [_weight(topic, own) for topic, own in zip(question.topics, matches, strict=True)]
        found = {id(one.entry): one for one in self._by_words(question, matches, weights)}
        self._spread(found, question)
        named = {id(entry): ScoredEntry(entry, 10.0, (), "name") for entry in self._named(text, question)}
        ranked = sorted((found | named).values(), key=lambda one: -one.score)
        best = [one.matches for one in varied(ranked, _FEW)[:_FEW] if one.matches]
        covered = sum(weight * min(1, max(own) / _IN_PART) for weight, *own in zip(weights, *best, strict=True) if own)
        return ranked if named or (best and covered >= _ENOUGH * sum(weights)) else []

    def cautions(self, text: str) -> list[DistinctTerms]:
        asked = {topic.words[0] for topic in self._glossary.read(text).topics}
        apart, alternatives = self._index.terms.apart, self._glossary.alternatives
        return [one for one in apart if any(asked.intersection(alternatives(term)) for term in one.terms)]

    def _named(self, text: str, question: SearchQuery) -> Iterator[IndexEntry]:
        whole, parts = folded(text), set(map(folded, text.replace("，", " ").split()))
        names = re.findall(r"[a-z0-9_]+", text.casefold())
        of_columns = {
            rule.definition
            for name, form in self._index.forms.items()
            for cell, rule in form.cells.items()
            if cell.column in question.columns and name.startswith(question.forms) and not question.topics
        }
        is_bare_form = bool(question.forms) and not (question.topics or question.rows)
        for entry, (id_, citation) in zip(self._entries, self._names, strict=True):
            if entry.kind is EntryKind.ROW:
                is_named = entry.id.partition("[")[2][:-1] in question.rows and _is_of(entry, question)
            elif entry.kind is EntryKind.FORM:
                is_named = is_bare_form and _is_of(entry, question)
            else:
                column = entry.id.partition(".")[2] if entry.kind is EntryKind.COLUMN else ""
                is_named = ("_" in column and column in names) or ("." in entry.id and id_ in parts)
            if is_named or whole in (id_, citation) or entry.id in of_columns:
                yield entry

    def _by_words(
        self, question: SearchQuery, matches: Sequence[Sequence[float]], weights: Sequence[float]
    ) -> Iterator[ScoredEntry]:
        asked = {word for topic in question.topics for word in topic.words}
        confusable = {word for topic in question.topics for word in self._rivals(topic)} - asked
        for entry, (title, _, _), *own in zip(self._entries, self._words, *matches, strict=True):
            if any(own) and _is_of(entry, question):
                score = sum(weight * match for weight, match in zip(weights, own, strict=True)) / sum(weights)
                score *= (1 + 0.5 * _explained(title, asked)) * _PRIOR.get(entry.kind, 1)
                score *= _CONFUSED if any(word in title for word in confusable) else 1
                yield ScoredEntry(entry, score, tuple(own), "words")

    def _matches(self, topic: SearchTerm) -> list[float]:
        longer = [rival for rival in self._rivals(topic) if any(word in rival for word in topic.words)]
        share = cache(lambda text: _share(topic, longer, text))
        return [
            max(share(title), share(text) * _IN_TEXT * _dilution(text), share(context) * _IN_CONTEXT)
            for title, text, context in self._words
        ]

    def _rivals(self, topic: SearchTerm) -> list[str]:
        lists = ([self._glossary.alternatives(term) for term in apart.terms] for apart in self._index.terms.apart)
        own = (terms for terms in lists if any(topic.words[0] in words for words in terms))
        return [word for terms in own for words in terms if topic.words[0] not in words for word in words]

    def _spread(self, found: dict[int, ScoredEntry], question: SearchQuery) -> None:
        """A row brings its definition, a column the definitions that it feeds, and a definition its provisions."""
        by_id = {entry.id: entry for entry in self._entries}
        for one in sorted(found.values(), key=lambda one: -one.score)[:3]:
            share = _FROM_NEIGHBOUR / (2 if one.entry.kind is EntryKind.DEFINITION else 1)
            neighbours = [by_id[id_] for id_ in one.entry.neighbours if id_ in by_id and _is_of(by_id[id_], question)]
            for entry in neighbours:
                score, own = one.score * share / math.sqrt(len(neighbours)), found.get(id(entry))
                if own is None or own.score < score:
                    found[id(entry)] = ScoredEntry(entry, score, own.matches if own else (), one.entry.id)


def varied(ranked: Sequence[ScoredEntry], limit: int) -> list[ScoredEntry]:
    """No kind of entry fills the slice while another has something to add."""
    seen, first, later = Counter[EntryKind](), list[ScoredEntry](), list[ScoredEntry]()
    for one in ranked:
        seen[one.entry.kind] += 1
        (first if seen[one.entry.kind] <= max(1, limit - 2) else later).append(one)
    return first + later


def _is_of(entry: IndexEntry, question: SearchQuery) -> bool:
    """A question that names a form is about that form, or its parts."""
    return not question.forms or any(
        own == form or own.startswith(f"{form}_") or (entry.kind is EntryKind.PROVISION and form.startswith(f"{own}_"))
        for form in question.forms
        for own in entry.forms
    )


def _weight(topic: SearchTerm, matches: Sequence[float]) -> float:
    """A rare topic says more. One that is nowhere counts against an answer, by how surely it is the subject."""
    found = sum(match > _IN_CONTEXT for match in matches)
    return math.log(1 + len(matches) / (found + 2)) * (topic.kind.if_found if found else topic.kind.if_absent)


def _share(topic: SearchTerm, longer: Sequence[str], text: str) -> float:
    """`longer` are terms that hold this one and mean something else, as rediscount does discount."""
    for rival in longer:
        text = text.replace(rival, "|")
    if any(word in text for word in topic.words):
        return 1
    word = topic.words[0]
    if len(word) <= 2 or word.isascii() or topic.kind is TERM:
        return 0
    return _IN_PART * sum(a + b in text for a, b in pairwise(word)) / (len(word) - 1)


def _dilution(text: str) -> float:
    return math.sqrt(_LONG_TEXT / max(len(text), _LONG_TEXT))


def _explained(title: str, asked: set[str]) -> float:
    """How much of a title the question accounts for."""
    rest = title
    for word in sorted(asked, key=len, reverse=True):
        rest = rest.replace(word, " " if word.isascii() else "")
    size, left = (len(text.replace(" ", "").replace("|", "")) for text in (title, rest))
    return 1 - left / size if size else 0
