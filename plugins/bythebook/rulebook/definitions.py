"""Definitions of what figures mean, and the one that is in force for a period."""

from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints

from bythebook.core import Identifier, Period, Record, Refused, Text, Words, digest, listed
from bythebook.core.regime import scope_names
from bythebook.rulebook import documents

FOLDER = "rulebook/definitions"
SUPERSEDED = "rulebook/superseded.yaml"

DefinitionId = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_.]*$")]
RegulationRef = Annotated[str, StringConstraints(pattern=r"^[^@]+@[^@]+$")]
Day = Annotated[date, Field(strict=False)]


class Dates(Record):
    """Both days are included. A period is judged by its last day."""

    start: Day = Field(alias="from")
    until: Day | None = None

    def covers(self, period: Period) -> bool:
        return self.start <= period.end <= (self.until or date.max)

    def overlaps(self, other: "Dates") -> bool:
        return max(self.start, other.start) <= min(self.until or date.max, other.until or date.max)

    def __str__(self) -> str:
        return f"{self.start} – {self.until or ''}".strip()


class Confirmation(Record):
    by: Words
    on: Day


Confirmed = Confirmation | Literal["shipped"] | None
"""`shipped` marks what came with the rule pack: no person of this institution has confirmed it."""


def is_confirmed(confirmed: Confirmed, *, accept_shipped: bool) -> bool:
    return isinstance(confirmed, Confirmation) or (confirmed == "shipped" and accept_shipped)


class Definition(Record):
    id: DefinitionId
    version: int = Field(ge=1)
    name: Text
    meaning: Text
    citation: Words
    reading: Text | None = None
    """Where the provision leaves room, this is the reading that holds."""
    uses: tuple[DefinitionId, ...] = ()
    cites: dict[RegulationRef, tuple[Words, ...]] = Field(default_factory=dict)
    """It cites these provisions of each imported name@version. Reading it against a newer version is no edit."""
    scopes: tuple[Identifier, ...] = ()
    """It holds only in these scopes. If there are none, it holds in all."""
    in_force: Dates
    confirmed: Confirmed = None

    @property
    def ref(self) -> str:
        return f"{self.id}@{self.version}"

    @property
    def fingerprint(self) -> str:
        """A skill binds this. Confirming a definition, or ending it, does not change what it means."""
        reading = self.reading and [self.reading.zh, self.reading.en]
        return digest(
            [self.ref, self.meaning.zh, self.meaning.en, self.citation, reading, self.uses, *sorted(self.scopes)]
        )


class _FormWithDefinitions(Record):
    model_config = ConfigDict(extra="ignore")

    definitions: tuple[Definition, ...] = ()


def _in_forms(root: Path) -> Iterator[Definition]:
    """Most forms have none, and are not worth parsing."""
    for name in documents.names_in(root, "rulebook/forms"):
        if "definitions" in (text := documents.read_text(root, name)):
            yield from documents.parse(text, _FormWithDefinitions, name).definitions


class Unknown(Refused):
    """No single confirmed definition is in force."""


class Definitions:
    def __init__(self, definitions: Iterable[Definition], superseded: Iterable[Definition] = ()) -> None:
        self.by_ref: dict[str, Definition] = {}
        for definition in definitions:
            if self.by_ref.setdefault(definition.ref, definition) is not definition:
                raise Refused("Definition {ref} is written twice. Give one of them a new version.", ref=definition.ref)
        self.superseded = {one.ref: one for one in superseded if one.ref not in self.by_ref}
        """A newer pack has replaced these. Each still holds for the frozen skills that bind it, and no others."""

    @classmethod
    def load(cls, root: Path) -> "Definitions":
        names = documents.names_in(root, FOLDER)
        written = [definition for name in names for definition in documents.load(root, name, list[Definition])]
        in_forms = list(_in_forms(root))
        # A parcel brings a form's definitions as a file, and the form itself may follow.
        copied = {definition.fingerprint for definition in in_forms}
        current = [*(one for one in written if not copied or one.fingerprint not in copied), *in_forms]
        return cls(current, documents.load_or(root, SUPERSEDED, list[Definition], []))

    def holding(self, ref: str) -> "Definitions":
        """The definitions among which one is looked for, on behalf of a skill that binds that version."""
        return Definitions([self.superseded[ref]]) if ref in self.superseded else self

    def versions(self, id_: str) -> list[Definition]:
        found = sorted((one for one in self.by_ref.values() if one.id == id_), key=lambda one: one.version)
        if not found:
            raise Refused("There is no definition {id!r}. `bythebook rulebook search` finds them.", id=id_)
        return found

    def resting_on(self, ids: Iterable[str], among: Iterable[str] | None = None) -> set[str]:
        """Returns the ids, and the ids of all that use them. `among` limits the versions that are looked at."""
        every = self.by_ref | self.superseded
        known = [every[ref] for ref in (self.by_ref if among is None else among) if ref in every]
        resting = set(ids)
        while more := {one.id for one in known if one.id not in resting and resting.intersection(one.uses)}:
            resting |= more
        return resting

    def in_force(self, id_: str, period: Period, scope: str, *, accept_shipped: bool) -> Definition:
        """The one confirmed definition for the period. If there is none, or there are two, it is unknown."""
        dated = [d for d in self.by_ref.values() if d.id == id_ and d.in_force.covers(period)]
        confirmed = [d for d in dated if is_confirmed(d.confirmed, accept_shipped=accept_shipped)]
        if len(confirmed) == 1:
            [one] = confirmed
            if scope not in (one.scopes or [scope]):
                raise Unknown(
                    "{ref} holds only in the scope {scopes}", ref=one.ref, scopes=listed(scope_names(one.scopes))
                )
            return one
        refs = ", ".join(definition.ref for definition in confirmed or dated)
        if confirmed:
            raise Unknown("{refs} are in force together in {period}", refs=refs, period=period)
        if dated:
            raise Unknown("nobody here has confirmed {refs}", refs=refs)
        raise Unknown("no version of {id} is in force in {period}", id=id_, period=period)
