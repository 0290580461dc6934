"""What a field's documents talk about, and in which words. The engine knows none of it."""

import re
from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from bythebook.casework.documents.reading.cleaning import normal
from bythebook.casework.documents.vocabulary import DocumentWords
from bythebook.core import Identifier, Invalid, Record, Refused, Text, Words

REST = "other"
VALUE, GAP = "{}", "..."


def _has_a_word(phrase: str) -> str:
    if not any(char.isalnum() for char in normal(phrase)):
        raise Invalid("{phrase} holds no word", phrase=phrase)
    return phrase


Phrase = Annotated[Words, AfterValidator(_has_a_word)]
Phrases = Annotated[tuple[Phrase, ...], Field(min_length=1)]


class Attribute(Record):
    """Something that has one value, however a document words it."""

    name: Text
    kind: Literal["period", "amount", "ratio", "age", "count", "start", "code", "choice"]
    says: tuple[Phrase, ...] = ()
    """Each wording has {} for the value, and may have ... for a few words."""
    choices: tuple[Phrases, ...] = ()
    """A choice lists the phrases of each answer. The longest phrase wins."""
    per: tuple[Identifier, ...] = ()
    """The scopes that it varies by. Two values are compared only where these are the same."""
    unless: tuple[Phrase, ...] = ()
    """A sentence with one of these is about something else."""

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        if self.kind == "choice" and (len(self.choices) < 2 or self.says):
            raise Invalid("a choice takes two or more `choices`, and no `says`")
        if self.kind != "choice" and (self.choices or {one.count(VALUE) for one in self.says} != {1}):
            raise Invalid("give `says`, each with one {} where the value stands, and no `choices`")
        return self


class ExamplePair(Record):
    left: Words
    right: Words
    is_conflict: bool


class Topic(Record):
    id: Identifier
    name: Text
    definition: Text
    aliases: tuple[Phrase, ...] = ()
    anchors: Phrases
    leads: tuple[Phrase, ...] = ()
    """A list that one of these introduces belongs to the topic."""
    types: tuple[Words, ...] = ()
    """The types of document that are about it."""
    attributes: tuple[Attribute, ...] = ()
    examples: tuple[ExamplePair, ...] = ()

    def has_type(self, document_type: str) -> bool:
        return document_type.casefold() in map(str.casefold, self.types)


class CaseScope(Record):
    """Cases that may rightly differ, such as plans."""

    id: Identifier
    labels: tuple[Phrases, ...] = ()
    numbered: tuple[Phrase, ...] = ()
    """Words that make a label with a number or a letter."""
    is_inherited: bool = False
    """Whether a label at the head of a statement also holds for those that follow."""


class Catalogue(Record):
    format: Literal["1"]
    topics: Annotated[tuple[Topic, ...], Field(min_length=1)]
    rest: Text | None = None
    """When every topic is checked, a conflict that belongs to none is reported under this name."""
    separate_types: tuple[Words, ...] = ()
    """Types whose documents each govern something of their own, and are not compared with each other."""
    scopes: tuple[CaseScope, ...] = ()
    synonyms: tuple[Phrases, ...] = ()
    contrasts: tuple[Phrases, ...] = ()
    """Terms of which one cannot stand for another."""
    units: tuple[Phrase, ...] = ()
    chunk_tokens: Annotated[int, Field(ge=50, le=20_000)] = 600
    model_calls: Annotated[int, Field(ge=1, le=100)] = 4
    """The most calls that are made for one topic."""

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        names = Counter(name for topic in self.topics for name in _names(topic))
        if twice := [name for name, times in names.items() if times > 1 or name == REST]:
            raise Invalid("{twice} is taken, and cannot name another topic", twice=twice[0])
        used = {scope for topic in self.topics for attribute in topic.attributes for scope in attribute.per}
        if unknown := used - {scope.id for scope in self.scopes}:
            raise Invalid("there is no scope {unknown}", unknown=min(unknown))
        return self

    def topic(self, text: str) -> Topic:
        """The topic that the text names, by its id or its name, alone or inside a question."""
        asked = _bare(text)
        named = {name: topic for topic in self.topics for name in _names(topic) if _is_in(name, asked)}
        found = {topic.id: topic for name, topic in named.items() if not any(name in o and name != o for o in named)}
        if len(found) == 1:
            return found.popitem()[1]
        choices = ", ".join(f"{topic.name.zh} ({topic.id})" for topic in found.values() or self.topics)
        if found:
            raise Refused("{text!r} names several topics. Name one of: {choices}.", text=text, choices=choices)
        raise Refused("{text!r} names no topic. Name one of: {choices}.", text=text, choices=choices)


def _names(topic: Topic) -> set[str]:
    return {_bare(name) for name in (topic.id, topic.name.zh, topic.name.en, *topic.aliases)}


def _bare(text: str) -> str:
    return re.sub(DocumentWords.known().name_joint, " ", normal(text.replace("_", " "))).replace("  ", " ")


def _is_in(name: str, asked: str) -> bool:
    if name.isascii():
        return bool(re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", asked))
    return name.replace(" ", "") in asked.replace(" ", "")
