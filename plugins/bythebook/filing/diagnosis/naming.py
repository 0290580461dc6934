"""Puts the institution's names in place of the ids in a stored message, which has them in both its languages."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bythebook.core import Text, joined, tr, tr_as
from bythebook.filing.records import FilingPlan
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.rulebook.project import Names
from bythebook.rulebook.tables import Table

_ID = re.compile(r"(?<![\w.“`/|-])([a-z][a-z0-9_]*)(?:\.([a-z][a-z0-9_]*))?(?![\w”`/|-]|\.\w)", re.ASCII)
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\x00-\x7f→·]) (?=[^\x00-\x7f→·])")


@dataclass(frozen=True)
class Namer:
    """Whatever it has no name for stands as it was stored."""

    tables: Mapping[str, Table]
    names: Names

    @classmethod
    def of(cls, run: FilingRecords) -> "Namer":
        plan, tables = run.maybe(Step.PLAN, FilingPlan), run.snapshot.tables
        return cls({name: table.contract for name, table in tables.items()}, plan.names if plan else Names())

    def subject(self, name: str) -> Text:
        """A table by its title. A form is known by its id."""
        return self.tables[name].title if name in self.tables else Text.same(name)

    def has(self, table: str, column: str) -> bool:
        return table in self.tables and column in self.tables[table].columns

    def owners(self, column: str, likeliest: str) -> list[str]:
        """A check may show another table's column, and a slice does not say whose its column is."""
        return [likeliest] if self.has(likeliest, column) else [name for name in self.tables if self.has(name, column)]

    def column(self, table: str, column: str) -> Text:
        """One that may be of several tables has only the name that they share."""
        owners = self.owners(column, table)
        return self.names.column_title(owners[0] if len(owners) == 1 else "", column)

    def code(self, table: str, column: str, value: str) -> Text:
        owners = (name for name in self.owners(column, table) if value in self.tables[name].columns[column].codes)
        return next((self.names.code_title(name, column, value) for name in owners), Text.same(value))

    def in_own_words(self, message: Text, table: str = "", column: str = "") -> Text:
        """A code is that of the last column that the message named, or else of `column`."""

        def named(word: re.Match[str]) -> Text:
            nonlocal column
            first, second = word.groups()
            if second and self.has(first, second):
                return joined([self.subject(first), self.names.column_title(first, second)], " · ")
            if second:
                file = tr_as("a table's file", "{table} ({file})", table=self.subject(first), file=word[0])
                return file if first in self.tables else Text.same(word[0])
            if not (code := self.code(table, column, first)).zh.isascii():
                return Text(zh=tr("“{control}”", control=code).zh, en=code.en)
            if self.has(table, first) or (first not in self.tables and self.owners(first, table)):
                column = first
                return self.column(table, first)
            return self.subject(first)

        zh = _ID.sub(lambda word: word[0] if (name := named(word).zh).isascii() else name, message.zh)
        en = _ID.sub(lambda word: name if (name := named(word).en) and "_" in word[0] else word[0], message.en)
        return Text(zh=_SPACE_IN_CHINESE.sub("", zh), en=en)
