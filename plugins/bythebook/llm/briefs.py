"""The facts that a text must tell, and the text that a template makes of them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bythebook.core import FULL_STOP, LIST_COMMA, Record, Stored, Text
from bythebook.harness.access import MASK, Clearance

TEMPLATE = "template"


class Language(StrEnum):
    ZH = "zh"
    EN = "en"

    def of(self, text: Text) -> str:
        return text.zh if self is Language.ZH else text.en

    def listed(self, items: Iterable[str]) -> str:
        return (LIST_COMMA if self is Language.ZH else ", ").join(items)


class BriefFact(Record):
    clause: str
    """The clause is whole, with its label, value and direction, and has no full stop."""
    masked: str
    """The clause as a model is shown it."""
    cites: tuple[str, ...] = ()
    """The ids of its evidence."""
    on: date | None = None


class BriefSection(Record):
    slot: str
    title: str
    facts: dict[str, BriefFact]
    """Each fact, by the name of its placeholder."""


class Brief(Record):
    language: Language
    sections: tuple[BriefSection, ...]

    @property
    def facts(self) -> dict[str, BriefFact]:
        return {name: fact for section in self.sections for name, fact in section.facts.items()}


class Paragraph(Record):
    slot: str
    title: str
    text: str


class Narrative(Record):
    written_by: str
    """The template, or a model's name."""
    paragraphs: tuple[Paragraph, ...]
    reading: str = ""
    """The model's own reading of the pattern, which is no fact."""
    reading_cites: tuple[str, ...] = ()


class Narration(Stored):
    brief: Brief
    template: Narrative
    worded: Narrative | None = None
    """A model's text that passed the gates. It stands in for the template's only once a person accepts it."""
    fallback: str | None = None
    """Why there is no model's text."""


class Connective(NamedTuple):
    """What stands before a fact."""

    opens_sentence: bool
    word: str = ""
    mark: str = ","


@dataclass(frozen=True)
class MaskedFigure:
    """An amount, a count or a date, which a model sees if it may see that class. Nobody's own words are one."""

    text: str
    data_classes: Iterable[str] = ()


class BriefBuilder:
    """Gathers a brief. Only a `MaskedFigure` ever reaches a prompt, so nothing written in another value is obeyed."""

    def __init__(self, language: Language, model: Clearance) -> None:
        self.language = language
        self._model = model
        self._sections: list[tuple[str, str, dict[str, BriefFact]]] = []

    def section(self, slot: str, title: Text) -> None:
        self._sections.append((slot, self.language.of(title), {}))

    def fact(
        self, words: Text, cites: Iterable[str] = (), on: date | None = None, **values: str | MaskedFigure
    ) -> None:
        clause = self.language.of(words).rstrip(f".{FULL_STOP}")
        whole = {name: " ".join((v.text if isinstance(v, MaskedFigure) else v).split()) for name, v in values.items()}
        shown = {name: whole[name] if self._shows(value) else MASK for name, value in values.items()}
        number = sum(len(facts) for _, _, facts in self._sections) + 1
        clause = re.sub(r" \{(\w+)\}", lambda slot: slot[0] if whole[slot[1]] else "", clause)
        fact = BriefFact(clause=clause.format_map(whole), masked=clause.format_map(shown), cites=tuple(cites), on=on)
        self._sections[-1][2][f"F{number}"] = fact

    @property
    def brief(self) -> Brief:
        sections = (BriefSection(slot=slot, title=title, facts=facts) for slot, title, facts in self._sections if facts)
        return Brief(language=self.language, sections=tuple(sections))

    def _shows(self, value: str | MaskedFigure) -> bool:
        return isinstance(value, MaskedFigure) and all(map(self._model.sees_class, value.data_classes))


def by_template(brief: Brief) -> Narrative:
    order = {
        section.slot: [(Connective(opens_sentence=True), name) for name in section.facts] for section in brief.sections
    }
    return Narrative(written_by=TEMPLATE, paragraphs=paragraphs(brief, order))


def paragraphs(brief: Brief, order: Mapping[str, Sequence[tuple[Connective, str]]]) -> tuple[Paragraph, ...]:
    """Every character is the brief's or this function's, whoever chose the order."""
    write, facts = _chinese if brief.language is Language.ZH else _english, brief.facts
    texts = {slot: [(link, facts[name].clause) for link, name in own] for slot, own in order.items()}
    return tuple(Paragraph(slot=one.slot, title=one.title, text=write(texts[one.slot])) for one in brief.sections)


def _chinese(linked: Sequence[tuple[Connective, str]]) -> str:
    text = ""
    for link, clause in linked:
        mark = FULL_STOP if link.opens_sentence else "；" if link.mark == ";" else "，"
        text += f"{mark}{link.word}，{clause}" if len(link.word) > 1 else f"{mark}{link.word}{clause}"
    return text[1:] + FULL_STOP


def _english(linked: Sequence[tuple[Connective, str]]) -> str:
    """No clause begins with a value, so raising its first letter alters none."""
    text = ""
    for link, clause in linked:
        comma = "" if link.word in ("and", "but", "then", "while") else ","
        words = f"{link.word}{comma} {clause}" if link.word else clause
        text += f". {words[0].upper()}{words[1:]}" if link.opens_sentence else f"{link.mark} {words}"
    return text[2:] + "."
