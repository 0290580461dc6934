"""The contract of an input table."""

from collections.abc import Collection
from enum import StrEnum
from operator import not_
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from bythebook.core import Identifier, Invalid, Record, Text, Words
from bythebook.rulebook import documents
from bythebook.rulebook.filters import Values
from bythebook.rulebook.skill_options import SkillOptions


class ColumnType(StrEnum):
    ID = "id"  # text whose every character counts, leading zeros included
    TEXT = "text"
    CODE = "code"
    LIST = "list"  # codes, joined by |
    INTEGER = "integer"
    MONEY = "money"
    RATE = "rate"
    DATE = "date"


DECIMALS = {ColumnType.INTEGER: (18, 0), ColumnType.MONEY: (18, 2), ColumnType.RATE: (16, 8)}
"""Each type has so many digits in all, and after the point. Money times a rate stays within every engine's 38."""


class Column(Record):
    type: ColumnType
    optional: bool = False
    may_be_absent: bool | Literal["unless_read"] = False
    """A file that lacks it reads as if it were blank. Unless it is optional too, no form may read such a blank.

    With `unless_read`, an optional column must be in the file once a form reads it, so that its loss is noticed.
    """
    required_where: dict[Identifier, Values] = Field(default_factory=dict, exclude_if=not_)
    """Once a form reads an optional column, the rows that have these codes must fill it."""
    codes: tuple[str, ...] = ()
    digits: int | None = Field(default=None, ge=1, le=15)
    """An id may have this fixed width. A number of just that width has lost nothing, so it is accepted."""
    century: Literal["19", "20"] | None = None
    """This lets a date be written YYMMDD."""
    references: Identifier | None = None
    """The key of this table, which has the same name, must hold the value."""
    data_class: Identifier = "internal"
    moves: Literal["some", "most", "freely", "yearly"] | None = None
    """Some or most of its values change in any period, so a delivery in which none has changed is stale.

    With `freely`, any row's value may change or stay. With `yearly`, the column starts again with each fiscal year.
    """

    @model_validator(mode="after")
    def _codes_fit_the_type(self) -> Self:
        if bool(self.codes) != (self.type in (ColumnType.CODE, ColumnType.LIST)):
            raise Invalid("a column has `codes` exactly when its type is code or list")
        if self.required_where and not self.optional:
            raise Invalid("only an optional column has `required_where`")
        return self

    @property
    def is_required(self) -> bool:
        """Whether every row must fill it, whichever forms are filed."""
        return not self.optional and not self.may_be_absent


class Defines(Record):
    """The table is a definition too, such as a mapping of accounts to rows. A change to it takes two people."""

    columns: tuple[Identifier, ...] = Field(min_length=1)
    money: str
    """This query gives the table's key and, as `money`, the amount that each row places."""
    unit: Text


class ByBranch(StrEnum):
    SUMMED = "summed"
    """Each branch may have a row of the same key. Models and checks read one row, with the sums of their money."""
    TRANSFERABLE = "transferable"
    """A row may pass to another branch, and then takes its rows of earlier periods with it."""
    SHARED = "shared"
    """Every branch sees all the rows, since its own may refer to any of them."""


class Table(Record):
    table: Identifier
    title: Text
    citation: Words
    key: tuple[Identifier, ...] = Field(min_length=1)
    may_be_empty: bool = False
    columns: dict[Identifier, Column]
    branch: Identifier | None = None
    """This column says whose each row is."""
    by_branch: ByBranch | None = Field(default=None, exclude_if=not_)
    """Without this, a key is unique in the whole bank, and a branch sees just the rows that name it."""
    defines: Defines | None = None
    revalues: bool = False
    """It holds exchange rates, so what a change in it does to a figure is told apart."""
    accrues: Literal["year"] | None = None
    """It holds the year so far: rows are only added, and it starts again with each fiscal year."""
    lookup: bool = Field(default=False, exclude=True)
    """Other tables' rows only look things up in it, so that other branches' rows in it do no harm."""
    skill: SkillOptions = Field(default=SkillOptions(), exclude=True)

    @model_validator(mode="after")
    def _key_is_required(self) -> Self:
        for name in self.key:
            if name not in self.columns or not self.columns[name].is_required:
                raise Invalid("the key {name} must be a column that is not optional", name=name)
        if self.branch and getattr(self.columns.get(self.branch), "type", None) is not ColumnType.ID:
            raise Invalid("the branch {branch} must be a column of the type id", branch=self.branch)
        if unknown := set(self.defines.columns if self.defines else ()) - set(self.columns):
            raise Invalid("it defines {unknown}, which it lacks", unknown=", ".join(sorted(unknown)))
        return self

    @model_validator(mode="after")
    def _has_a_branch_beside_its_key(self) -> Self:
        if self.by_branch and (self.branch is None or self.branch in self.key):
            raise Invalid("`by_branch` needs a `branch` that is no part of the key")
        return self

    @model_validator(mode="after")
    def _conditions_name_codes(self) -> Self:
        """A mistyped code would match no row, and so require nothing."""
        for name, codes in (test for column in self.columns.values() for test in column.required_where.items()):
            tested = self.columns.get(name)
            if tested is None or tested.type is not ColumnType.CODE or not set(codes) <= set(tested.codes):
                raise Invalid("`required_where` must give codes of a code column, and {name} does not", name=name)
        return self

    @property
    def dimensions(self) -> list[str]:
        """The columns whose values sort rows into a few slices."""
        parts = self.key if len(self.key) > 1 else ()
        return [n for n, c in self.columns.items() if c.type is ColumnType.CODE or n == self.branch or n in parts]

    def as_delivered(self, columns: Collection[str]) -> "Table":
        """The contract of a file with those columns. Where branches are summed, it takes the branch to name a row."""
        if self.branch is None or self.branch not in columns:
            return self.model_copy(update={"branch": None, "by_branch": None}) if self.branch else self
        return self.model_copy(update={"key": (*self.key, self.branch)}) if self.by_branch is ByBranch.SUMMED else self

    def columns_of(self, data_classes: tuple[str, ...]) -> list[str]:
        return [name for name, column in self.columns.items() if column.data_class in data_classes]


def table_path(table: str) -> str:
    return f"rulebook/tables/{table}.yaml"


def table_names(root: Path) -> list[str]:
    return documents.stems_in(root, "rulebook/tables")


def load_tables(root: Path) -> dict[str, Table]:
    """Loads the tables as the project's files stand now, frozen or not."""
    tables = (documents.load(root, name, Table) for name in documents.names_in(root, "rulebook/tables"))
    return {table.table: table for table in tables}
