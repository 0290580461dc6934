"""What people call things: synonyms, terms not to be confused, and each department's view of a term."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from bythebook.core import Identifier, Invalid, Record, Text, Words
from bythebook.rulebook import documents
from bythebook.rulebook.definitions import DefinitionId
from bythebook.rulebook.filters import Filter
from bythebook.rulebook.forms import FormId

TERMS = "rulebook/terms.yaml"


class View(Record):
    """A department's view of a term. Its amount is a cell, or a sum over the fact of a form."""

    definition: DefinitionId
    cell: str | None = None
    form: FormId | None = None
    fact: Identifier | None = None
    measure: Annotated[str, StringConstraints(pattern=r"^sum\([a-z][a-z0-9_]*\)$")] | None = None
    where: Filter = Field(default_factory=dict)

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        if bool(self.cell) == bool(self.form) or bool(self.form) != bool(self.measure):
            raise Invalid("give `cell`; or `form` and `measure`")
        return self


class Views(Record):
    term: Text
    by: dict[Identifier, View] = Field(min_length=2)


class DistinctTerms(Record):
    terms: tuple[Words, ...] = Field(min_length=2)
    why: Text


class Terms(Record):
    forms: dict[FormId, tuple[Words, ...]] = Field(default_factory=dict)
    """A request may call each form these too, beside its id and its title."""
    views: tuple[Views, ...] = ()
    apart: tuple[DistinctTerms, ...] = ()
    synonyms: tuple[Annotated[tuple[Words, ...], Field(min_length=2)], ...] = ()
    vocabulary: str = ""
    """These are other terms, between spaces. A hyphen joins the words of one."""

    @classmethod
    def load(cls, root: Path) -> "Terms":
        return documents.load_or(root, TERMS, cls, cls())
