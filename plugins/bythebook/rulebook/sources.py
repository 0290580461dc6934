"""Whose each delivered table is, how its files are read, and the control totals that must come with it.

These are not frozen. They are policy, so a change to one takes two people.
"""

import re
from collections.abc import Mapping
from operator import not_
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator, model_validator

from bythebook.core import Identifier, Invalid, Record, Words
from bythebook.rulebook import documents

SOURCES = "rulebook/sources.yaml"
ROWS = "rows"
SKIPPED = "_"
"""Among a file's declared columns, or a flag's fields, this stands for one that is not read."""
DATE = "{date}"
FLAG_FIELDS = ("name", "size", ROWS, "lines", "date", "checksum")
"""A flag may give these, and the sum of any column."""

_SUFFIX = re.compile(r"\.[A-Za-z0-9]+")


def _as_list(written: object) -> object:
    if written == "":
        raise Invalid("it is blank. Give a list, such as [a, b], or leave it out")
    if isinstance(written, dict):
        raise Invalid("it must be a list, such as [a, b]. One column's null markers go under `column_nulls`")
    if isinstance(written, list) and not all(isinstance(one, str) for one in written):
        raise Invalid('put each value that has a dash, a colon or brackets in quotes, as in ["-", "[null]"]')
    return [written] if isinstance(written, str) else written


def _by_column(written: object) -> object:
    if not isinstance(written, dict):
        raise Invalid("name each column that it is for, as in {example}", example="{balance: …}")
    if bare := [column for column, value in written.items() if value == ""]:
        raise Invalid("“{column}” has no value. Write a plain colon and a space after the column", column=bare[0])
    return written


Listed = Annotated[tuple[Words, ...], BeforeValidator(_as_list)]


class Flag(Record):
    """A small file, written last, which says that a delivery is whole and may give its totals."""

    file: Words
    """A suffix, such as `.ok`, for a flag that is named after the table's file; or else a name, with any `{date}`."""
    fields: Listed = Field(default=(), exclude_if=not_)
    """These say what the bare values of a line are, in their order. Without them, each is known by what it equals."""

    @model_validator(mode="before")
    @classmethod
    def _from_its_file(cls, value: object) -> object:
        return {"file": value} if isinstance(value, str) else value

    @field_validator("file")
    @classmethod
    def _is_a_name(cls, file: str) -> str:
        file = file.removeprefix("*") if _SUFFIX.fullmatch(file.removeprefix("*")) else file
        if PurePosixPath(file).name != file or re.search(r"[\\*?{}]", file.replace(DATE, "", 1)):
            raise Invalid("a flag's `file` is a suffix such as .ok, or a name such as all_{date}.flg", date=DATE)
        return file

    @field_validator("fields")
    @classmethod
    def _each_once(cls, fields: tuple[str, ...]) -> tuple[str, ...]:
        if twice := [name for name in fields if name != SKIPPED and fields.count(name) > 1]:
            raise Invalid("a flag's `fields` name {field} twice", field=twice[0])
        return fields

    @property
    def is_suffix(self) -> bool:
        return bool(_SUFFIX.fullmatch(self.file))

    def __str__(self) -> str:
        return f"{self.file} ({', '.join(self.fields)})" if self.fields else self.file


class SourceDeclaration(Record):
    """What a source's files cannot say for themselves. A column goes by our name or by one of the team's."""

    columns: Listed = Field(default=(), exclude_if=not_)
    """The files have no header, and hold these columns in this order."""
    nulls: Listed = Field(default=(), exclude_if=not_)
    """Each of these means a blank, in any column."""
    column_nulls: Annotated[dict[Words, Listed], BeforeValidator(_by_column)] = Field(
        default_factory=dict, exclude_if=not_
    )
    units: Annotated[dict[Words, Words], BeforeValidator(_by_column)] = Field(default_factory=dict, exclude_if=not_)
    """The numbers of each of these columns are in this unit, and are converted to the base unit as they are read."""
    flag: Flag | None = Field(default=None, exclude_if=not_)

    @property
    def settings(self) -> dict[str, str]:
        """Each value in words, by its path."""
        found = {"columns": ", ".join(self.columns), "nulls": ", ".join(sorted(self.nulls))}
        found["flag"] = str(self.flag or "")
        found |= {f"column_nulls.{column}": ", ".join(sorted(own)) for column, own in self.column_nulls.items()}
        found |= {f"units.{column}": unit for column, unit in self.units.items()}
        return {path: words for path, words in found.items() if words}


UNDECLARED = SourceDeclaration()


class Registration(SourceDeclaration):
    owner: Words | None = None
    controls: tuple[Identifier, ...] = ()
    """These are `rows`, and the columns that are summed."""
    dataset: Words | None = None
    """The table is unloaded from this dataset of the imported lineage."""
    query: Words | None = None
    """This reads the table from the warehouse. It may use :period_start, :period_end, :year_start and :entity."""

    @property
    def declaration(self) -> SourceDeclaration:
        return SourceDeclaration(**{name: getattr(self, name) for name in SourceDeclaration.model_fields})

    @property
    def from_warehouse(self) -> "Registration":
        """A query's rows have the same values as a file's, but always come whole and under a header."""
        return self.model_copy(update={"columns": (), "flag": None})

    def read_as(self, other: SourceDeclaration) -> "Registration":
        """The same source, with its rows read as the other declaration says."""
        fields = {name: getattr(other, name) for name in ("columns", "nulls", "column_nulls", "units")}
        return self.model_copy(update=fields)


def load_sources(root: Path) -> dict[str, Registration]:
    """A new project's file holds only `{}`, and people add their sources above or below that."""
    documents.require_not_misnamed(root, SOURCES)
    text = re.sub(r"(?m)^\{\}[ \t]*$", "", documents.read_text(root, SOURCES)) if (root / SOURCES).exists() else ""
    return documents.parse(text, dict[Identifier, Registration] | None, SOURCES) or {}  # type: ignore[arg-type]


def declarations_in(sources: Mapping[str, Registration]) -> dict[str, SourceDeclaration]:
    """A source that declares nothing is left out."""
    declared = {table: source.declaration for table, source in sources.items()}
    return {table: declaration for table, declaration in declared.items() if declaration.settings}


def owners_in(sources: Mapping[str, Registration]) -> dict[str, str]:
    return {table: source.owner for table, source in sources.items() if source.owner}
