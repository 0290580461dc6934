"""Reads sentences in a catalogue's terms: their words, their quantities, and the case that they speak of."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bythebook.casework.documents.catalogue import CaseScope, Catalogue
from bythebook.casework.documents.packs import Document
from bythebook.casework.documents.quantities import Quantity, QuantityFinder, either, value_of
from bythebook.casework.documents.reading.cleaning import normal
from bythebook.casework.documents.reading.sentences import CleanedDocument, SentenceSpan
from bythebook.casework.documents.results import Quote
from bythebook.casework.documents.vocabulary import DocumentWords, QuantityWords

FIGURE = "#"
Labels = Mapping[str, frozenset[str]]
_WORDS = DocumentWords.known()
_HEAD = 24
_TITLE = 6
_INHERITED_FOR = 600
_ILLUSTRATED_FOR = 120
_NEIGHBOURS = 150


@dataclass(eq=False)
class ParsedText:
    """The parse that all the sentences with the same text share."""

    text: str
    words: tuple[str, ...]
    """The words have their synonyms made the same, no punctuation, and FIGURE for each quantity."""
    spans: tuple[tuple[int, int], ...]
    quantities: Mapping[int, Quantity]
    """Each quantity, by the index of its word."""
    mentions: tuple[tuple[int, str, str], ...]
    """Where a scope's label stands, the scope, and the label."""
    statements: list["Statement"] = field(default_factory=list)

    @cached_property
    def _commas(self) -> list[int]:
        inside = {at for one in self.quantities.values() for at in range(one.start, one.end)}
        return [-1, *(m.start() for m in re.finditer(",", self.text) if m.start() not in inside), len(self.text)]

    @cached_property
    def glossed(self) -> dict[int, Quantity]:
        """Where a bracket opens right after a value. A label that begins it is that value's alone."""
        return {one.end + 1: one for one in self.quantities.values() if self.text.startswith("(", one.end)}

    @cached_property
    def word_pairs(self) -> frozenset[str]:
        return frozenset(" ".join(self.words[at : at + 2]) for at in range(max(1, len(self.words) - 1)))

    def clause(self, at: int) -> tuple[int, int]:
        """The stretch between commas that holds a place in the text."""
        after = min(bisect_right(self._commas, at), len(self._commas) - 1)
        return self._commas[after - 1] + 1, self._commas[after]

    def stretch(self, first: int, last: int) -> tuple[int, int]:
        """Where those words stand in the text."""
        start = self.spans[first][0] if first < len(self.spans) else self.spans[-1][1]
        return start, self.spans[last - 1][1] if last > first else start


@dataclass(eq=False)
class Statement:
    source: CleanedDocument
    span: SentenceSpan
    wording: ParsedText
    family: str
    """Statements of one family are not compared: those of a document, or of one of the `separate_types`."""
    inherited: Labels
    titled: Labels
    """The inherited labels that stand in a title, and not in a sentence's first words by chance."""
    is_illustration: bool
    header: "Statement | None" = None
    """The first row of the table, if this is a later row."""
    lead: "Statement | None" = None
    """The statement that introduces the list, if this is an item."""

    @property
    def document(self) -> Document:
        return self.source.document

    def quote(self) -> Quote:
        return self.source.quote(self.span.start, self.span.end)

    def labels(self, at: int, *, is_strict: bool = False) -> Labels:
        """Each scope's labels: those of the nearest clause that has any, up to the place's own, or else inherited."""
        wording, found = self.wording, dict(self.titled if is_strict else self.inherited)
        if self.header:
            column, above = wording.text.count("|", 0, at), self.header.wording
            found |= _grouped(one for one in above.mentions if above.text.count("|", 0, one[0]) == column)
        nearest: dict[str, list[tuple[int, str, str]]] = {}
        bracketed = []
        for mention in wording.mentions:
            place, scope, _ = mention
            if value := wording.glossed.get(place):
                if value.start <= at < value.end:
                    bracketed.append(mention)
            elif place < at or (scope not in nearest and place < min(wording.clause(at)[1], at + _HEAD)):
                since = max([wording.clause(place)[0], *(q.end for q in wording.quantities.values() if q.end <= place)])
                nearest[scope] = [*(one for one in nearest.get(scope, ()) if one[0] >= since), mention]
        return found | _grouped(one for own in nearest.values() for one in own) | _grouped(bracketed)

    @cached_property
    def surroundings(self) -> frozenset[str]:
        text, span = self.source.text, self.span
        return grams(text[max(0, span.start - _NEIGHBOURS) : span.start] + text[span.end : span.end + _NEIGHBOURS // 2])


def grams(text: str) -> frozenset[str]:
    letters = re.sub(r"[\W0-9]", "", text)
    size = 6 if letters.isascii() else 3
    return frozenset(letters[at : at + size] for at in range(max(1, len(letters) - size + 1)))


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def are_apart(one: Labels, other: Labels) -> bool:
    return any(scope in other and labels.isdisjoint(other[scope]) for scope, labels in one.items())


class _HeldLabels(NamedTuple):
    labels: frozenset[str]
    end: int
    style: str
    """The style of the item that named the labels. The next such item is about something else."""
    is_title: bool


class _Inheritance:
    """What earlier statements of a document hand down to later ones."""

    def __init__(self, inheritable: set[str]) -> None:
        self._inheritable = inheritable
        self._held: dict[str, _HeldLabels] = {}
        self._illustrated_to = -1

    def enter(self, span: SentenceSpan, wording: ParsedText) -> tuple[Labels, Labels, bool]:
        """The labels that a sentence inherits, those of them from titles, and whether it is in an illustration."""
        if span.is_heading or span.opens_article:
            self._illustrated_to = -1
        if re.search(_WORDS.illustration, wording.text):
            is_brief = re.search(_WORDS.one_sentence_illustration, wording.text)
            self._illustrated_to = span.end + (0 if is_brief else _ILLUSTRATED_FOR)
        held = {
            scope: one
            for scope, one in self._held.items()
            if span.start < one.end and not (span.style and span.style == one.style)
        }
        heads = [one for one in wording.mentions if one[0] < _HEAD and one[1] in self._inheritable]
        self._held = dict(held)
        for scope, labels in _grouped(heads).items():
            first = min(place for place, own, _ in heads if own == scope)
            is_title = span.is_heading or (span.opens_paragraph and first <= _TITLE)
            self._held[scope] = _HeldLabels(labels, span.end + _INHERITED_FOR, span.style, is_title)
        return (
            {scope: one.labels for scope, one in held.items()},
            {scope: one.labels for scope, one in held.items() if one.is_title},
            span.start < self._illustrated_to,
        )


class StatementReader:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._quantities = QuantityFinder(map(normal, catalogue.units))
        self.contrasts = [
            frozenset(map(normal, own)) for own in (*map(str.split, _WORDS.opposites), *catalogue.contrasts)
        ]
        self._same = {word: word for group in self.contrasts for word in group}
        groups = (*map(str.split, _WORDS.synonyms), *catalogue.synonyms)
        self._same |= {normal(word): normal(group[0]) for group in groups for word in group}
        self._word = re.compile(rf"{either(self._same)}|[a-z]+|[0-9]+|[^\W_]|[<>≤≥]")
        self._scopes = [(scope.id, *_labelling(scope)) for scope in catalogue.scopes]
        self._wordings: dict[str, ParsedText] = {}

    def read(self, document: Document) -> list[Statement]:
        source, statements = CleanedDocument(document), list[Statement]()
        is_separate = document.type.casefold() in map(str.casefold, self._catalogue.separate_types)
        family = f"{document.type}/" if is_separate else document.path
        inheritance = _Inheritance({scope.id for scope in self._catalogue.scopes if scope.is_inherited})
        for span in source.sentences():
            wording = self.wording(source.text[span.start : span.end])
            if not wording.words:
                continue
            statement = Statement(source, span, wording, family, *inheritance.enter(span, wording))
            if statements and wording.text[0] == statements[-1].wording.text[0] == "|":
                statement.header = statements[-1].header or statements[-1]
            wording.statements.append(statement)
            statements.append(statement)
        return statements

    def wording(self, text: str) -> ParsedText:
        if text not in self._wordings:
            parts = list(self._parts(text))
            self._wordings[text] = ParsedText(
                text=text,
                words=tuple(word for word, _, _ in parts),
                spans=tuple(span for _, span, _ in parts),
                quantities={index: quantity for index, (_, _, quantity) in enumerate(parts) if quantity},
                mentions=tuple(sorted(self._mentions(text))),
            )
        return self._wordings[text]

    def _parts(self, text: str) -> Iterator[tuple[str, tuple[int, int], Quantity | None]]:
        at = 0
        for quantity in (*self._quantities.find(text), None):
            for word in self._word.finditer(text, at, quantity.start if quantity else len(text)):
                yield self._same.get(word[0], word[0]), word.span(), None
            if quantity:
                yield FIGURE, (quantity.start, quantity.end), quantity
                at = quantity.end

    def _mentions(self, text: str) -> Iterator[tuple[int, str, str]]:
        for scope, pattern, meant in self._scopes:
            for match in pattern.finditer(text):
                mark = match["mark"] or match["letter"]
                label = meant[match[0]] if not mark else mark if "a" <= mark <= "z" else str(value_of(mark))
                yield match.start(), scope, label


def _labelling(scope: CaseScope) -> tuple[re.Pattern[str], dict[str, str]]:
    meant = {normal(phrase): own[0] for own in scope.labels for phrase in own}
    word = either(map(normal, scope.numbered))
    mark = f"{_WORDS.digit_word}|[0-9a-z](?![0-9a-z.%{QuantityWords.known().money_marks}])"
    numbered = rf"(?:{word}) ?(?P<mark>{mark})|(?<![a-z])(?P<letter>[a-z])(?:{word})"
    return re.compile(f"{either(meant)}|{numbered}"), meant


def _grouped(mentions: Iterable[tuple[int, str, str]]) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for _, scope, label in mentions:
        found[scope] = found.get(scope, frozenset()) | {label}
    return found
