"""What a model's wording must pass.

A list of forbidden words has no end: "halved" and "went south" both state a figure or a direction. So the gates list
what is allowed. Between facts stand only connectives, and a reading uses only a neutral vocabulary.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from bythebook.core import FULL_STOP, LIST_COMMA, Record
from bythebook.llm.briefs import Brief, BriefSection, Connective, Narrative, paragraphs
from bythebook.llm.vocabulary import ModelWords
from bythebook.notation.spoken import plainly

MAX_READING = 400
_PUNCTUATION = f",.;: {LIST_COMMA}{FULL_STOP}"


class UnusableReply(ValueError):
    """The message names the gate, and repeats none of the model's words. It is stored as it stands, in English."""


class ModelWording(Record):
    sections: dict[str, str]
    reading: str = ""
    cites: tuple[str, ...] = ()


def admit(brief: Brief, wording: ModelWording, model: str) -> Narrative:
    words = ModelWords.of(brief.language)
    if wording.sections.keys() != {section.slot for section in brief.sections}:
        raise UnusableReply("its sections are not the slots")
    order = {section.slot: _order(section, wording.sections[section.slot], words) for section in brief.sections}
    reading, facts, cited = " ".join(wording.reading.split()), brief.facts, [c.strip("{} ") for c in wording.cites]
    if not facts.keys() >= set(cited):
        raise UnusableReply("it cites something that is not among the evidence")
    if reading:
        _require_neutral(plainly(reading), words)
        if not cited or not reading.isprintable():
            raise UnusableReply("its reading holds hidden characters" if cited else "its reading cites no fact")
    evidence = dict.fromkeys(id_ for name in cited if reading for id_ in facts[name].cites)
    return Narrative(written_by=model, paragraphs=paragraphs(brief, order), reading=reading, reading_cites=(*evidence,))


def _order(section: BriefSection, text: str, words: ModelWords) -> list[tuple[Connective, str]]:
    pieces = re.split(r"\{\s*(\w+)\s*\}", text)
    names = pieces[1::2]
    *links, tail = (_connective(between, words, is_first=not at) for at, between in enumerate(pieces[::2]))
    if tail.word:
        raise UnusableReply("it has words of its own among the facts")
    if not section.facts.keys() >= set(names):
        raise UnusableReply(f"{section.slot} has a fact that is not its own")
    if sorted(names) != sorted(section.facts):
        raise UnusableReply(f"{section.slot} does not tell each of its facts once")
    if [name for name in names if section.facts[name].on] != [name for name, fact in section.facts.items() if fact.on]:
        raise UnusableReply(f"{section.slot} is not in time order")
    for link, (before, day) in zip(links, pairwise([None, *(section.facts[name].on for name in names)]), strict=True):
        is_later = before and day and before < day
        if (link.word in words.in_time and not is_later) or (link.word == words.simultaneous and before != day):
            raise UnusableReply(f"{section.slot} claims an order in time that the dates do not show")
    return list(zip(links, names, strict=True))


def _connective(between: str, words: ModelWords, *, is_first: bool) -> Connective:
    text = plainly(between)
    mark, word = text[:1], text.strip(_PUNCTUATION)
    if word and word not in words.connectives + words.in_time:
        _require_no_number(word)
        raise UnusableReply("it has words of its own among the facts")
    return Connective(is_first or mark in (".", FULL_STOP), word, "," if word and mark != ";" else ";")


def _require_neutral(reading: str, words: ModelWords) -> None:
    if len(reading) > MAX_READING:
        raise UnusableReply("its reading is too long")
    if rest := _beyond(reading, [*map(plainly, words.neutral_phrases)]):
        _require_no_number(rest)
        raise UnusableReply("its reading has a word from outside the vocabulary")
    sentences = filter(str.strip, re.split(f"[.;{FULL_STOP}]", reading))
    if not all(any(hedge in sentence for hedge in words.hedges) for sentence in sentences):
        raise UnusableReply("its reading is stated as a fact")


def _beyond(text: str, vocabulary: Sequence[str]) -> str:
    """What is left of the text from the furthest place that the vocabulary's words can reach."""
    reached = {0}
    for at in range(len(text)):
        if at in reached:
            fitting = (at + len(word) for word in (*vocabulary, *_PUNCTUATION) if text.startswith(word, at))
            reached |= {end for end in fitting if not re.fullmatch("[a-z]{2}", text[end - 1 : end + 1])}
    return text[max(reached) :]


def _require_no_number(text: str) -> None:
    if re.search(ModelWords.known().numeral, text) or any(unicodedata.numeric(char, None) is not None for char in text):
        raise UnusableReply("it has a number, a date or an id of its own")
