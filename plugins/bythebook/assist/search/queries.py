"""Reads a question as the things that it asks about, in Chinese or English."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby, pairwise
from typing import NamedTuple

import rjieba
import snowballstemmer

from bythebook.core.cell import ROW
from bythebook.intake.returns.figures import spelled_out
from bythebook.rulebook.terms import Terms

_HAN = "\u4e00-\u9fff"
_ASKING = frozenset(files(__package__).joinpath("asking.txt").read_text("utf-8").split())
"""Words that are only a way of asking."""
_FUNCTION_TAGS = tuple("rpcuyedxmqfo")
"""jieba's pronouns, prepositions, conjunctions, particles, adverbs, numerals and the like."""
_NOUN_TAGS = ("n", "vn", "l", "j", "b", "eng")
_LOOSE = "?"
_ADDRESS = re.compile(
    rf"(?<![A-Za-z0-9])(?P<form>[A-Z]{{1,2}}[0-9][0-9A-Z]{{1,2}}(?:_[IVX]+)?|[A-Z]+_[A-Z]+)(?![A-Z0-9])"
    rf"(?:\W{{0,2}}(?:的|表|里|中|ROW|LINE|第|\[|\s){{0,6}}(?P<row>(?i:{ROW}))(?![0-9天万年个%]))?"
)
_COLUMN = re.compile(r"(?<![A-Z0-9])([A-Z][0-9]?)\s*列|COLUMN ([A-Z][0-9]?)\b")


class Weights(NamedTuple):
    if_found: float
    if_absent: float


TERM = Weights(1, 4)
"""Of the project's glossary."""
NOUN = Weights(0.9, 1.2)
VERB = Weights(0.6, 0.7)
NUMBER = Weights(0.6, 0.1)


@dataclass(frozen=True)
class SearchTerm:
    words: tuple[str, ...]
    """As asked, then its synonyms, each as `searchable` writes it."""
    kind: Weights


@dataclass(frozen=True)
class SearchQuery:
    topics: tuple[SearchTerm, ...]
    forms: tuple[str, ...]
    rows: tuple[str, ...]
    columns: tuple[str, ...]


@lru_cache(maxsize=1 << 16)
def searchable(text: str) -> str:
    """Chinese as it is, and each other word as its stem between spaces, so that all matching is by substring."""
    parts = re.findall(rf"[{_HAN}]+|[a-z]+|[0-9]+", unicodedata.normalize("NFKC", text).casefold())
    return re.sub("  +", " ", "".join(f" {_stem(part)} " if part.isascii() else f"{part}|" for part in parts)).rstrip(
        "|"
    )


class Glossary:
    def __init__(self, terms: Terms, forms: Sequence[str]) -> None:
        self._forms = forms
        self._synonyms: dict[str, tuple[str, ...]] = {
            searchable(term): () for apart in terms.apart for term in apart.terms
        }
        self._synonyms |= dict.fromkeys(map(searchable, terms.vocabulary.split()), ())
        for line in terms.synonyms:
            words = tuple(map(searchable, line))
            self._synonyms |= {word: (*self._synonyms.get(word, ()), *words) for word in words}
        # A space between two words ends the one and begins the other, so it is looked at and not taken.
        longest = sorted(self._synonyms, key=len, reverse=True)
        self._term = re.compile("|".join(re.escape(w.rstrip()) + "(?= )" * w.endswith(" ") for w in longest) or "(?!)")

    def alternatives(self, term: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys((searchable(term), *self._synonyms.get(searchable(term), ()))))

    def read(self, text: str) -> SearchQuery:
        text = spelled_out(text)
        addresses = [m for m in _ADDRESS.finditer(text) if m["form"] in self._forms or re.search("[0-9]", m["form"])]
        for match in addresses:
            text = text.replace(match[0], " ")
        columns = tuple(before or after for before, after in _COLUMN.findall(text))
        text = _COLUMN.sub(" ", text)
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
    for match in re.finditer(rf"[{_HAN}]+|[a-z0-9]+", text):
        if not match[0].isascii():
            yield from _chinese_topics(match[0], is_before_term=is_before_term and match.end() == len(text))
        elif match[0] not in _asking_stems() and (len(match[0]) > 1 or match[0].isdigit()):
            yield SearchTerm((f" {match[0]} ",), NUMBER if match[0].isdigit() else NOUN)


def _chinese_topics(text: str, *, is_before_term: bool) -> Iterator[SearchTerm]:
    """Whatever stands directly before a noun narrows it, as 委托 does 贷款, and so counts as one."""
    tagged = [*_words(text), ("", "n" if is_before_term else "x")]
    for (word, tag), (following, next_tag) in pairwise(tagged):
        if len(word) > 1 and word not in _ASKING and not tag.startswith(_FUNCTION_TAGS):
            narrows = following in ("率", "比", "金", "额", "费") or (
                next_tag.startswith(_NOUN_TAGS) and len(following) != 1
            )
            yield SearchTerm((word,), NOUN if tag != _LOOSE and (tag.startswith(_NOUN_TAGS) or narrows) else VERB)


def _words(text: str) -> Iterator[tuple[str, str]]:
    """A word that the dictionary lacks, such as 保函, comes as loose characters. So does much that is no word."""
    tagged = rjieba.tag(text, False)
    for is_loose, run in groupby(tagged, lambda one: len(one[0]) == 1 and not one[1].startswith(_FUNCTION_TAGS)):
        own = list(run)
        if is_loose and len(own) > 1:
            yield "".join(word for word, _ in own), _LOOSE
        else:
            yield from own


@cache
def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))


@cache
def _asking_stems() -> frozenset[str]:
    return frozenset(_stem(word) for word in _ASKING if word.isascii())
