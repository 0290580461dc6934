"""Reads a question as the things that it asks about."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import snowballstemmer

from bythebook.assist.search.vocabulary import SearchWords
from bythebook.core import ROW, AnyOf
from bythebook.intake.returns.figures import spelled_out
from bythebook.rulebook.terms import Terms

_WORDS = SearchWords.known()
_ADDRESS = re.compile(
    r"(?<![A-Za-z0-9])(?P<form>[A-Z]{1,2}[0-9][0-9A-Z]{1,2}(?:_[IVX]+)?|[A-Z]+_[A-Z]+)(?![A-Z0-9])"
    rf"(?:\W{{0,2}}{_WORDS.before_row}{{0,6}}(?P<row>(?i:{ROW}))(?![{_WORDS.not_after_row}]))?"
)


class Weights(NamedTuple):
    if_found: float
    if_absent: float


TERM = Weights(1, 4)
"""These are the weights of a term in the project's glossary."""
NOUN = Weights(0.9, 1.2)
VERB = Weights(0.6, 0.7)
NUMBER = Weights(0.6, 0.1)


@dataclass(frozen=True)
class SearchTerm:
    words: tuple[str, ...]
    """The word as it was asked comes first, and then its synonyms, each as `searchable` writes it."""
    kind: Weights


@dataclass(frozen=True)
class SearchQuery:
    topics: tuple[SearchTerm, ...]
    forms: tuple[str, ...]
    rows: tuple[str, ...]
    columns: tuple[str, ...]


@lru_cache(maxsize=1 << 16)
def searchable(text: str) -> str:
    """Unspaced text stays as it is, and each other word is its stem between spaces, so all matching is by substring."""
    parts = re.findall(f"{_WORDS.unspaced}|[a-z]+|[0-9]+", unicodedata.normalize("NFKC", text).casefold())
    joined = "".join(f" {_stem(part)} " if part.isascii() else f"{part}|" for part in parts)
    return re.sub("  +", " ", joined).rstrip("|")


class Glossary:
    def __init__(self, terms: Terms, forms: Sequence[str]) -> None:
        self._forms = forms
        alone = (*(term for apart in terms.apart for term in apart.terms), *terms.vocabulary.split())
        self._synonyms: dict[str, tuple[str, ...]] = dict.fromkeys(map(searchable, alone), ())
        for line in terms.synonyms:
            words = tuple(map(searchable, line))
            self._synonyms |= {word: (*self._synonyms.get(word, ()), *words) for word in words}
        # A space between two words ends the one and begins the other, so it is looked at and not taken.
        longest = sorted(self._synonyms, key=len, reverse=True)
        self._term = re.compile(
            AnyOf(*(f"{re.escape(w[:-1])}(?= )" if w.endswith(" ") else re.escape(w) for w in longest))
        )

    def alternatives(self, term: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys((searchable(term), *self._synonyms.get(searchable(term), ()))))

    def read(self, text: str) -> SearchQuery:
        text = spelled_out(text)
        addresses = [m for m in _ADDRESS.finditer(text) if m["form"] in self._forms or re.search("[0-9]", m["form"])]
        for match in addresses:
            text = text.replace(match[0], " ")
        columns = tuple("".join(match.groups("")) for match in re.finditer(_WORDS.column, text))
        text = re.sub(_WORDS.column, " ", text)
        topics = {topic.words[0]: topic for topic in self._topics(searchable(text))}
        rows = tuple(match["row"].lower() for match in addresses if match["row"])
        return SearchQuery(tuple(topics.values()), tuple(match["form"] for match in addresses), rows, columns)

    def _topics(self, text: str) -> Iterator[SearchTerm]:
        at = 0
        for match in self._term.finditer(text):
            yield from _plain_topics(text[at : match.start()], is_before_term=True)
            word = match[0] if match[0] in self._synonyms else match[0] + " "
            yield SearchTerm(tuple(dict.fromkeys((word, *self._synonyms[word]))), TERM)
            at = match.end()
        yield from _plain_topics(text[at:], is_before_term=False)


def _plain_topics(text: str, *, is_before_term: bool) -> Iterator[SearchTerm]:
    for match in re.finditer(f"{_WORDS.unspaced}|[a-z0-9]+", text):
        if not match[0].isascii():
            is_last = is_before_term and match.end() == len(text)
            for word, is_noun in (one for segment in _WORDS.segmenters for one in segment(match[0], is_last)):
                if word not in _asking():
                    yield SearchTerm((word,), NOUN if is_noun else VERB)
        elif match[0] not in _asking() and (len(match[0]) > 1 or match[0].isdigit()):
            yield SearchTerm((f" {match[0]} ",), NUMBER if match[0].isdigit() else NOUN)


@cache
def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))


@cache
def _asking() -> frozenset[str]:
    return frozenset(_stem(word) if word.isascii() else word for word in _WORDS.asking.split())
