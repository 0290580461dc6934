"""What a model's wording must pass.

A list of forbidden words has no end: "halved", "went south" and "腰斩" all state a figure or a direction. So the gates
list what is allowed. Between facts stand only connectives, and a reading uses only a neutral vocabulary.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise

from bythebook.core.record import Record
from bythebook.llm.briefs import Brief, Language, Link, Narrative, Section, paragraphs
from bythebook.notation.spoken import plainly

MAX_READING = 400
CONNECTIVES = {
    Language.EN: ("and", "but", "while", "also", "in addition", "moreover", "notably", "specifically", "however"),
    Language.ZH: ("且", "并且", "而", "但", "此外", "另外", "同时", "值得注意的是", "具体而言", "不过"),
}
IN_TIME = {Language.EN: ("then", "next", "later"), Language.ZH: ("随后", "之后", "其后")}
"""These claim an order, which code verifies. None claims a cause, which it could not."""
HEDGES = {
    Language.EN: ("may", "might", "could", "appear", "seem", "suggest", "possibl", "merit", "warrant", "deserve"),
    Language.ZH: ("可能", "或许", "疑似", "似乎", "提示", "值得", "建议", "有待"),
}
"""Each sentence of a reading has one, so that it is never stated as a fact."""
_NUMERAL = re.compile("[〇零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟半倍]")
_PUNCTUATION = ",.;:、。 "


class Rejected(ValueError):
    """Its message names the gate, and repeats none of the model's words."""


class ModelWording(Record):
    sections: dict[str, str]
    reading: str = ""
    cites: tuple[str, ...] = ()


@cache
def neutral_words(language: Language) -> tuple[str, ...]:
    lines = files(__package__).joinpath(f"neutral.{language}.txt").read_text("utf-8").splitlines()
    return tuple(word.strip() for line in lines if not line.startswith("#") for word in line.split(",") if word.strip())


def admit(brief: Brief, wording: ModelWording, vocabulary: Collection[str], model: str) -> Narrative:
    if wording.sections.keys() != {section.slot for section in brief.sections}:
        raise Rejected("its sections are not the slots")
    order = {s.slot: _order(s, wording.sections[s.slot], brief.language) for s in brief.sections}
    reading, facts, cited = " ".join(wording.reading.split()), brief.facts, [c.strip("{} ") for c in wording.cites]
    if not facts.keys() >= set(cited):
        raise Rejected("it cites something that is not among the evidence")
    if reading:
        _require_neutral(plainly(reading), vocabulary)
        sentences = filter(str.strip, re.split("[.;。]", plainly(reading)))
        if not all(any(hedge in sentence for hedge in HEDGES[brief.language]) for sentence in sentences):
            raise Rejected("its reading is stated as a fact")
        if not cited or not reading.isprintable():
            raise Rejected("its reading cites no fact" if not cited else "its reading holds hidden characters")
    evidence = dict.fromkeys(id_ for name in cited if reading for id_ in facts[name].cites)
    return Narrative(written_by=model, paragraphs=paragraphs(brief, order), reading=reading, reading_cites=(*evidence,))


def _order(section: Section, text: str, language: Language) -> list[tuple[Link, str]]:
    *pieces, tail = re.split(r"\{\s*(\w+)\s*\}", text)
    names = pieces[1::2]
    links = [_link(between, language, is_first=not at) for at, between in enumerate(pieces[::2])]
    if _link(tail, language, is_first=False).word:
        raise Rejected("it has words of its own among the facts")
    if not section.facts.keys() >= set(names):
        raise Rejected(f"{section.slot} has a fact that is not its own")
    if sorted(names) != sorted(section.facts):
        raise Rejected(f"{section.slot} does not tell each of its facts once")
    days = [section.facts[name].on for name in names]
    if [name for name, day in zip(names, days, strict=True) if day] != [n for n, f in section.facts.items() if f.on]:
        raise Rejected(f"{section.slot} is not in time order")
    for link, (before, day) in zip(links, pairwise([None, *days]), strict=True):
        is_later = before and day and before < day
        if (link.word in IN_TIME[language] and not is_later) or (link.word in ("while", "同时") and before != day):
            raise Rejected(f"{section.slot} claims an order in time that the dates do not show")
    return list(zip(links, names, strict=True))


def _link(between: str, language: Language, *, is_first: bool) -> Link:
    text = plainly(between)
    word = text.strip(_PUNCTUATION)
    if word and word not in (*CONNECTIVES[language], *IN_TIME[language]):
        _require_no_number(word)
        raise Rejected("it has words of its own among the facts")
    mark = text[:1]
    return Link(is_first or mark in (".", "。"), word, "," if word and mark != ";" else ";")


def _require_neutral(reading: str, vocabulary: Collection[str]) -> None:
    if len(reading) > MAX_READING:
        raise Rejected("its reading is too long")
    if rest := "".join(_outside(reading, [*map(plainly, vocabulary)])):
        _require_no_number(rest)
        raise Rejected("its reading has a word from outside the vocabulary")


def _outside(text: str, vocabulary: Sequence[str]) -> Iterator[str]:
    """What is left of the text from the furthest place that the vocabulary's words can reach."""
    reached = {0}
    for at in range(len(text)):
        if at in reached:
            fitting = (at + len(word) for word in vocabulary if text.startswith(word, at))
            reached |= {end for end in fitting if not re.fullmatch("[a-z]{2}", text[end - 1 : end + 1])}
            reached |= {at + 1} if text[at] in _PUNCTUATION else set()
    yield from text[max(reached) :]


def _require_no_number(text: str) -> None:
    if _NUMERAL.search(text) or any(unicodedata.numeric(char, None) is not None for char in text):
        raise Rejected("it has a number, a date or an id of its own")
