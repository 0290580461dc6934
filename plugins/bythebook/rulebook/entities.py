"""Who reports, for which branches, and who signs."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Annotated, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from bythebook.core.errors import Invalid
from bythebook.core.names import folded
from bythebook.core.record import Identifier, Record, Text, Words
from bythebook.notation.syntax import Basis
from bythebook.rulebook.definitions import Confirmed
from bythebook.rulebook.forms import FormId, RowId

CASES = "CASES"
"""What the list of approvers calls casework, in place of a form."""


class Nil(Record):
    """The institution's word that it has nothing to report in rows that no table fills."""

    form: FormId
    rows: tuple[RowId, ...]
    reason: Text
    confirmed: Confirmed = None


class Absent(Record):
    """The institution's word that a run may lack these forms, though the checks that read them then cannot run."""

    forms: tuple[FormId, ...] = Field(min_length=1)
    reason: Text
    confirmed: Confirmed = None


class Approver(Record):
    name: Words
    deputies: tuple[Words, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_a_name(cls, value: object) -> object:
        return {"name": value} if isinstance(value, str) else value

    def is_named(self, actor: str) -> bool:
        return folded(actor) == folded(self.name)

    def may_be(self, actor: str) -> bool:
        return folded(actor) in map(folded, (self.name, *self.deputies))

    def __str__(self) -> str:
        return " / ".join((self.name, *self.deputies))


class Signers(Record):
    owner: Words
    approvers: tuple[Approver, ...] = Field(min_length=1)
    """In the order that they sign."""

    @model_validator(mode="after")
    def _approvers_differ(self) -> Self:
        if len({folded(approver.name) for approver in self.approvers}) < len(self.approvers):
            raise Invalid("one person cannot sign in two places")
        return self


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Invalid("{name} is no time zone, such as Asia/Shanghai", name=name) from None


class Entity(Record):
    id: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=64)]
    name: Text
    scope: Basis
    timezone: Annotated[str, AfterValidator(_known_zone)] = "UTC"
    data: Words | None = None
    """Where its tables are delivered: `warehouse`, or a folder or URL in which {period} stands for the period."""
    forms: tuple[FormId, ...] | None = None
    """The forms that it files, where that is not all of them."""
    branches: tuple[Words, ...] = ()
    """The branches that it is made of, where the data holds others too."""
    own_tables: tuple[Identifier, ...] = ()
    """The tables that name no branch, and are delivered for these branches alone."""
    nil: tuple[Nil, ...] = ()
    absent: tuple[Absent, ...] = ()
    signoff: dict[FormId, Signers] = Field(default_factory=dict)
    """A form that is not listed needs any one person other than the maker."""

    @property
    def today(self) -> date:
        return datetime.now(ZoneInfo(self.timezone)).date()

    def files(self, form: str) -> bool:
        return self.forms is None or form in self.forms

    def approvers_of(self, form: str) -> tuple[Approver, ...]:
        return self.signoff[form].approvers if form in self.signoff else ()

    @property
    def approvers(self) -> list[Approver]:
        return [approver for signers in self.signoff.values() for approver in signers.approvers]


def declared_absent(entities: Iterable[Entity]) -> set[str]:
    return {form for entity in entities for absent in entity.absent for form in absent.forms}
