"""Reads a table's columns and codes under the institution's own names for them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bythebook.core import Refused
from bythebook.intake.dates import holds_recent_days
from bythebook.intake.declared import DeclarationReader
from bythebook.intake.parser import Parser
from bythebook.intake.parts.names import parse
from bythebook.intake.read_mode import CAREFUL, ReadMode
from bythebook.intake.units import without_unit
from bythebook.intake.values import name_key
from bythebook.rulebook.project import Names
from bythebook.rulebook.sources import UNDECLARED, SourceDeclaration
from bythebook.rulebook.tables import ColumnType, Table


class TableNames:
    def __init__(
        self, table: Table, names: Names, manner: ReadMode = CAREFUL, declared: SourceDeclaration = UNDECLARED
    ) -> None:
        self.table = table
        self.declared = declared
        self.aliases = {column: names.of_column(table.table, column) for column in table.columns}
        self.code_names = {
            column: {code: names.of_code(table.table, column, code) for code in spec.codes}
            for column, spec in table.columns.items()
        }
        self._columns = _lookup(self.aliases)
        self.meant = DeclarationReader(table, self._named, self.code_names).read(declared)
        lists = [column for column, spec in table.columns.items() if spec.type is ColumnType.LIST]
        manner = replace(manner, lists=frozenset(key for key, column in self._columns.items() if column in lists))
        self.manner = replace(manner, columns=self.meant.columns) if declared.columns else manner
        self.parsers = {
            column: Parser(
                spec,
                _lookup(self.code_names[column]),
                self.manner,
                self.meant.nulls[column],
                self.meant.power(column),
                is_recent=holds_recent_days(column, table.columns),
            )
            for column, spec in table.columns.items()
        }
        self._names = names

    def is_called(self, name: str) -> bool:
        return is_called(self.table.table, name, self._names)

    def column(self, header: str) -> str | None:
        """The header of a column whose unit is declared may have a unit after its name, in brackets."""
        if (column := self._named(header)) or not self.meant.units:
            return column
        column = self._named(without_unit(header))
        return column if column in self.meant.units else None

    def _named(self, text: str) -> str | None:
        return self._columns.get(name_key(text))

    def score(self, row: Sequence[str]) -> int:
        return len(set(map(self.column, row)) - {None})

    def positions(self, header: Sequence[str]) -> dict[str, list[int]]:
        """The positions at which each column stands: one, if all is well."""
        found: dict[str | None, list[int]] = defaultdict(list)
        for index, text in enumerate(header):
            found[self.column(text)].append(index)
        return {column: found[column] for column in self.table.columns}


def is_called(table: str, name: str, names: Names) -> bool:
    """Whether that is a name of the table, or of a file that holds all of it."""
    said = parse(name, (table, *names.files.get(table, ())))
    return said is not None and said.number is None


def _lookup(aliases: Mapping[str, Sequence[str]]) -> dict[str, str]:
    lookup: dict[str, str] = {}
    for name, others in aliases.items():
        for other in others:
            if (first := lookup.setdefault(name_key(other), name)) != name:
                raise Refused("The settings' names give “{text}” to both {a} and {b}.", text=other, a=first, b=name)
    return lookup
