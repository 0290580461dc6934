"""Holds what a team declares of a source against the table's contract, and works out what it means for each column."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from bythebook.core import Refused, Text, listed, tr
from bythebook.intake import units
from bythebook.intake.values import name_key
from bythebook.rulebook.sources import FLAG_FIELDS, SKIPPED, SOURCES, SourceDeclaration
from bythebook.rulebook.tables import DECIMALS, ColumnType, Table

_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?")


@dataclass(frozen=True)
class Declared:
    """A declaration under our own names for the columns."""

    table: Table
    columns: tuple[str, ...]
    nulls: Mapping[str, tuple[str, ...]]
    """This gives every column's null markers."""
    units: Mapping[str, units.MoneyUnit]
    flag_fields: tuple[str, ...] = ()

    @property
    def changes_values(self) -> bool:
        return bool(self.units) or any(self.nulls.values())

    def power(self, column: str) -> int:
        """The column's numbers are multiplied by 10 to this power."""
        return self.units[column].power if column in self.units else 0


class DeclarationReader:
    def __init__(
        self, table: Table, column: Callable[[str], str | None], code_names: Mapping[str, Mapping[str, Sequence[str]]]
    ) -> None:
        """`column` gives our name for a header, and `code_names` all that each column's codes are called."""
        self._table = table
        self._column = column
        self._code_names = code_names

    def read(self, declaration: SourceDeclaration) -> Declared:
        """Refuses a declaration that could not be what was meant."""
        of_column = self._by_our_name("column_nulls", declaration.column_nulls)
        nulls = dict.fromkeys(self._table.columns, declaration.nulls)
        nulls |= {ours: (*declaration.nulls, *declaration.column_nulls[given]) for ours, given in of_column.items()}
        self._require_no_number(declaration.nulls)
        self._require_apart("nulls", declaration.nulls)
        for name, markers in nulls.items():
            self._require_apart(f"column_nulls.{name}", markers)
            self._require_no_code(name, markers, is_own=name in of_column)
        with_unit = self._by_our_name("units", declaration.units)
        stated = {ours: self._unit(ours, declaration.units[given]) for ours, given in with_unit.items()}
        fields = tuple(map(self._flag_field, declaration.flag.fields if declaration.flag else ()))
        return Declared(self._table, self._columns(declaration.columns), nulls, stated, fields)

    def _flag_field(self, name: str) -> str:
        if name in (*FLAG_FIELDS, SKIPPED):
            return name
        if (ours := self._column(name)) and self._table.columns[ours].type in DECIMALS:
            return ours
        said = {"name": name, "fields": listed(FLAG_FIELDS), "skipped": SKIPPED}
        problem = tr("“{name}” is no column of numbers, and none of {fields}. Write {skipped} to skip a value", **said)
        raise self._slip("flag", problem)

    def _columns(self, given: Sequence[str]) -> tuple[str, ...]:
        self._require_apart("columns", (name for name in given if not self._column(name)))
        self._by_our_name("columns", [name for name in given if name != SKIPPED])
        return tuple(self._column(name) or SKIPPED for name in given)

    def _by_our_name(self, setting: str, given: Iterable[str]) -> dict[str, str]:
        pairs = [(self._ours(setting, name), name) for name in given]
        if twice := [name for name, count in Counter(ours for ours, _ in pairs).items() if count > 1]:
            raise self._slip(setting, tr("{twice} is given twice", twice=twice[0]))
        return dict(pairs)

    def _ours(self, setting: str, name: str) -> str:
        if ours := self._column(name):
            return ours
        about = {"table": self._table.table, "name": name}
        if near := get_close_matches(name.lower(), self._table.columns, n=1, cutoff=0.75):
            problem = tr("{table} has no column “{name}”; the nearest is {near}", near=near[0], **about)
        else:
            problem = tr("{table} has no column “{name}”; it has {all}", all=listed(self._table.columns), **about)
        if setting == "columns":
            problem = tr("{problem}. Write {skipped} for a column that is not read", problem=problem, skipped=SKIPPED)
        raise self._slip(setting, problem)

    def _require_apart(self, setting: str, values: Iterable[str]) -> None:
        """Without its brackets, or with a Chinese keyboard's commas, YAML takes a list for one value."""
        if joined := next((value for value in values if re.search("[,，、]", value)), None):
            problem = tr("“{value}” is one value. Write a list as [a, b], with plain commas", value=joined)
            raise self._slip(setting, problem)

    def _require_no_number(self, markers: Sequence[str]) -> None:
        for marker in markers:
            if _NUMBER.fullmatch(unicodedata.normalize("NFKC", marker)):
                problem = tr(
                    "{marker} could be an amount or an id. Give it under `column_nulls`, for the columns in which it "
                    "means a blank",
                    marker=marker,
                )
                raise self._slip("nulls", problem)

    def _require_no_code(self, column: str, markers: Sequence[str], *, is_own: bool) -> None:
        codes = {name_key(name): code for code, names in self._code_names[column].items() for name in names}
        for marker in markers:
            if code := codes.get(name_key(marker)):
                about = {"marker": marker, "code": code, "column": column}
                problem = tr("“{marker}” is the code {code} of {column}, so it cannot mean a blank there", **about)
                if is_own:
                    raise self._slip(f"column_nulls.{column}", problem)
                advice = tr("{problem}. Give it under `column_nulls`, for the other columns", problem=problem)
                raise self._slip("nulls", advice)

    def _unit(self, name: str, words: str) -> units.MoneyUnit:
        kind, setting = self._table.columns[name].type, f"units.{name}"
        if kind not in DECIMALS or name in self._table.key:
            problem = tr("{name} is of the type {type}, and only a quantity has a unit", name=name, type=kind)
            raise self._slip(setting, problem)
        own = (units.of_rate(name),) if kind is ColumnType.RATE else units.of_column(name)
        if any(unit and unit.power for unit in own):
            problem = tr("the name {name} says that it is kept in its unit, so it would be converted twice", name=name)
            raise self._slip(setting, problem)
        if unit := units.named(words, is_rate=kind is ColumnType.RATE):
            return unit
        examples = listed(units.WORDS.rate_examples if kind is ColumnType.RATE else units.WORDS.examples)
        about = {"words": words, "type": kind, "examples": examples}
        raise self._slip(setting, tr("“{words}” is no unit of a {type} column. Some are: {examples}", **about))

    def _slip(self, setting: str, problem: Text) -> Refused:
        place = f"{SOURCES}: {self._table.table}.{setting}"
        return Refused("{place}: {problem}.", place=place, problem=problem)
