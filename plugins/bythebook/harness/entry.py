"""A journal's stored line, and the base of the typed events that are written as such lines.

Every act is stored in the same few columns, so that one hash chain and one kind of signature serve them all. Code
never reads those columns by name: it reads an `Event`, whose fields say what each column holds for that act.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainSerializer, PrivateAttr, ValidationError

from bythebook.core import Record, Refused, Sha256, Stored, canonical, describe


class Outcome(StrEnum):
    DONE = "done"
    STOPPED = "stopped"
    CRASHED = "crashed"


class Entry(Stored):
    run: str
    previous: Sha256
    at: datetime
    actor: str
    act: str
    subject: str = ""
    """The step, the finding or the digest that the act concerns."""
    outcome: Outcome = Outcome.DONE
    text: str = ""
    details: dict[str, str] = Field(default_factory=dict)
    record: Sha256 | None = None
    findings: Sha256 | None = None
    skills: dict[str, Sha256] = Field(default_factory=dict)
    definitions: tuple[str, ...] = ()
    inputs: dict[str, Sha256] = Field(default_factory=dict)
    outputs: dict[str, Sha256] = Field(default_factory=dict)
    milliseconds: int | None = None
    proof: dict[str, str] = Field(default_factory=dict)
    """How it is known that the actor made it."""

    @property
    def attested(self) -> bytes:
        """What a person's key signs. Defaults stay out, so that a field added later breaks no signature."""
        return canonical(self.model_dump(mode="json", exclude={"proof"}, exclude_defaults=True))


@dataclass(frozen=True)
class StoredIn:
    """Where in an `Entry` an event's field is stored: a column, or one key of a column that is a mapping."""

    column: str
    key: str | None = None


SUBJECT = StoredIn("subject")
TEXT = StoredIn("text")
RECORD = StoredIn("record")
INPUTS = StoredIn("inputs")
OUTPUTS = StoredIn("outputs")

SpaceSeparated = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda value: value.split() if isinstance(value, str) else value),
    PlainSerializer(lambda names: " ".join(names) or None),
]
"""Names that are stored as one text."""


def detail(key: str) -> StoredIn:
    return StoredIn("details", key)


class Event(Record):
    """One act. A subclass gives its `act`, and marks each field with where it is stored.

    A field with no mark is stored in the column of its own name. An event that was read from a journal, or that
    `Journal.append` returned, also knows who made it and when.
    """

    act: ClassVar[str]

    _entry: Entry = PrivateAttr()

    @classmethod
    def read(cls, entry: Entry) -> Self:
        columns = {name: dict(value) if isinstance(value, dict) else value for name, value in entry}
        fields = {}
        for name, place in _places(cls):
            if place.key is None:
                fields[name] = columns[place.column]
            elif place.key in columns[place.column]:
                fields[name] = columns[place.column].pop(place.key)
        try:
            event = cls.model_validate(fields)
        except ValidationError as error:
            raise Refused(
                "An entry `{act}` in the journal of {run} cannot be read: {problem}",
                act=entry.act,
                run=entry.run,
                problem=describe(error),
            ) from None
        event._entry = entry
        return event

    def columns(self) -> dict[str, Any]:
        """The event as the columns of an `Entry`. A field that is None is left out."""
        values = self.model_dump(mode="json")
        columns: dict[str, Any] = {"act": self.act}
        for name, place in _places(type(self)):
            value = values[name]
            if value is None:
                continue
            if place.key is not None:
                value = {place.key: str(value)}
            columns[place.column] = columns.get(place.column, {}) | value if isinstance(value, dict) else value
        return columns

    @property
    def entry(self) -> Entry:
        return self._entry

    @property
    def actor(self) -> str:
        return self._entry.actor

    @property
    def at(self) -> datetime:
        return self._entry.at

    @property
    def run(self) -> str:
        """The id of the journal that holds the event."""
        return self._entry.run


@cache
def _places(kind: type[Event]) -> list[tuple[str, StoredIn]]:
    """Fields that take one key come first, so that a field which takes a whole mapping gets the other keys."""
    places = [
        (name, next((mark for mark in field.metadata if isinstance(mark, StoredIn)), StoredIn(name)))
        for name, field in kind.model_fields.items()
    ]
    return sorted(places, key=lambda pair: pair[1].key is None)
