"""Names for people of the tables, columns and codes of source rows, and the columns that are worth slicing by."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from bythebook.core import Text, grouped, joined, tr
from bythebook.filing.editions.edition import editions_of
from bythebook.filing.records import DefinitionsInForce
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.trace.cell_rows import ACROSS, ADJUSTMENT, CONSTANT, EARLIER, FORMULA, LACKING, PartRows
from bythebook.harness.access import Clearance
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.captions import CellCaption
from bythebook.rulebook.grid.cell_rules import CellRule
from bythebook.rulebook.grid.headings import RANK
from bythebook.rulebook.project import Project
from bythebook.rulebook.tables import ColumnType, Table, load_tables

_FEW = 3
"""A form that lists no more of a column's values than these is no classification of it."""
_SHORT_LIST = 5000
_MARKS = {
    "": tr("left blank"),
    ADJUSTMENT: tr("adjusted or entered by hand"),
    FORMULA: tr("worked out by a formula"),
    EARLIER: tr("filed for an earlier period"),
    CONSTANT: tr("a constant in the formula"),
    ACROSS: tr("netted across branches"),
}


@dataclass(frozen=True)
class Classification:
    """A fact's column whose values a form lists row by row, as a return by industry does."""

    name: Text
    headings: dict[str, Text]


class SourceNames:
    """What the institution calls things today. Where it has no word in a language, the id is written out."""

    def __init__(self, project: Project, run: FilingRecords, facts: Collection[str] = ()) -> None:
        self._project, self._run, self._facts, self._names = project, run, facts, project.settings.names
        self._tables = {name: table.contract for name, table in run.snapshot.tables.items()}
        self._listed: dict[tuple[str, str], str] = {}

    def is_table(self, name: str) -> bool:
        return name in self._tables

    def key_of(self, table: str, row: Mapping[str, str]) -> dict[str, str]:
        return {name: row.get(name, "") for name in self._tables[table].key}

    def table(self, name: str) -> Text:
        """A fact is named by its id. So is a table that the run has not read."""
        known = self._tables.get(name) or next(
            (one for own, one in self._tables.items() if own_name(own) == name), None
        )
        return known.title if known else Text.same(name)

    def column(self, column: str, table: str = "") -> Text:
        """A column may name its table, as `customers.kind` does."""
        owner, _, name = column.rpartition(".")
        found = _capitalised(self._names.column_title(own_name(owner or table), name))
        if column in self.classifications and not self._owners(name):
            return self.classifications[column].name
        return joined([self.table(owner), found], " · ") if owner else found

    def value(self, column: str, value: str, table: str = "") -> Text:
        """A code's label, a branch's name, or an amount with its separators. Anything else stands as it is."""
        if mark := self.mark(value):
            return mark
        owner, _, name = column.rpartition(".")
        spec = self._tables[table].columns.get(name) if table else None
        values = [value] if spec and spec.type is not ColumnType.LIST else value.split("|")
        return joined((self._one_value(name, one, owner or table) for one in values), " / ")

    def mark(self, value: str) -> Text | None:
        """The words for what stands in place of a value or a key."""
        if lacking := re.fullmatch(re.escape(LACKING.format("@")).replace("@", r"(\w+)"), value):
            return tr("{table}, which has no such column", table=self.table(lacking[1]))
        return _MARKS.get(value)

    def dimensions(self, parts: PartRows) -> list[str]:
        """The columns that sort those rows into slices. The branch, then the largest table's, come first."""
        owners = {parts.facts(own).table_of(own).table: own for own in parts.by_table(parts.filled)}
        found: dict[str, int] = {}
        for name in sorted(owners, key=lambda name: -self._run.snapshot.tables[name].rows):
            own = self._sorting(name, "")
            own |= dict.fromkeys((one for one in self.classifications if not self._owners(one)), 1)
            for other in (one.references for one in self._tables[name].columns.values()):
                own |= self._sorting(other, f"{other}.") if other and other in self._tables else {}
            found = {one: rank for one, rank in own.items() if parts.has(owners[name], one)} | found
        return sorted(found, key=found.__getitem__)

    @cached_property
    def classifications(self) -> dict[str, Classification]:
        """A form that this period lacks still lends its headings, from its latest edition."""
        runs = {edition.form: edition.run for edition in editions_of(self._project, self._run.request.entity)}
        found: dict[str, Classification] = {}
        for name, run in (runs | dict.fromkeys(self._run.forms, self._run)).items() if self._facts else ():
            for column, rules in _listed_by_row(run.forms[name], self._facts).items():
                definition = run.record(Step.DEFINITIONS, DefinitionsInForce).definitions.get(
                    run.forms[name].definition or ""
                )
                headings = {value: CellCaption(run.forms[name], rule.cell).row for value, rule in rules.items()}
                if len(headings) > (len(found[column].headings) if column in found else _FEW):
                    found[column] = Classification(definition.name if definition else run.forms[name].title, headings)
        return found

    def _sorting(self, name: str, prefix: str) -> dict[str, int]:
        """A table's branch and codes, each with its rank. One that the project names table by table says its table."""
        table, found = self._tables[name], {}
        for column, spec in table.columns.items():
            own = f"{name}.{column}" if f"{name}.{column}" in self._names.columns else prefix + column
            if column == table.branch and not prefix:
                found[column] = 0
            elif self._is_short_list(table, column) and not prefix:
                found[column] = 1
            elif (spec.codes or spec.digits) and not (prefix and column in table.key):
                found[own] = 1 if own == column and len(found) < 2 else 2 if len(spec.codes) > 2 else 3
        return found

    def _is_short_list(self, table: Table, column: str) -> bool:
        """Whether it is a part of the key that refers to a small table, as a ledger's account does."""
        other = self._run.snapshot.tables.get(table.columns[column].references or "")
        return other is not None and column in table.key and len(table.key) > 1 and other.rows <= _SHORT_LIST

    def look_up(self, parts: PartRows, column: str, values: Iterable[str], hidden: Mapping[str, set[str]]) -> None:
        """Learns the names that such a list gives those values, unless the reader may not see all of the list."""
        for own in parts.by_table(parts.filled) if self._owners(column) else ():
            table = parts.facts(own).table_of(own)
            if column in table.key and self._is_short_list(table, column):
                if not hidden.get(table.columns[column].references or ""):
                    self._listed |= {(column, one): parts.facts(own).label(own, column, one) for one in set(values)}
                return

    def _owners(self, column: str) -> list[str]:
        return [name for name, table in self._tables.items() if column in table.columns]

    def _one_value(self, column: str, value: str, table: str) -> Text:
        for name in [table] if table in self._owners(column) else self._owners(column):
            spec = self._tables[name].columns[column]
            if value in spec.codes and len(self._names.of_code(own_name(name), column, value)) > 1:
                return _capitalised(self._names.code_title(own_name(name), column, value))
            if spec.type is ColumnType.MONEY and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value):
                return Text.same(grouped(Decimal(value)))
            for entity in self._project.settings.entities if column == self._tables[name].branch else ():
                if entity.branches == (value,):
                    return joined([value, entity.name], " ")
        headings = self.classifications[column].headings if column in self.classifications else {}
        return headings.get(value) or Text.same(self._listed.get((column, value), value))


def keys_of(project: Project, reader: Clearance) -> dict[str, Text]:
    """The name of each id that is a table's key and is not hidden. The fullest table's comes first."""
    tables = sorted(load_tables(project.root).values(), key=lambda table: -len(table.columns))
    keys = ((table, table.key[0]) for table in tables if len(table.key) == 1)
    return {
        key: joined([_capitalised(project.settings.names.column_title(table.table, key)), table.title], " · ")
        for table, key in keys
        if table.columns[key].type is ColumnType.ID and key not in reader.hidden(table)
    }


def _listed_by_row(form: Form, facts: Collection[str]) -> dict[str, dict[str, CellRule]]:
    """By column and value, the first cell of the row that holds just that value."""
    found: dict[str, dict[str, CellRule]] = {}
    for rule in form.cells.values():
        if rule.measure and rule.measure.fact in facts and len(rule.row_filter) == 1:
            test = rule.row_filter[0]
            if test.operator == "in" and len(test.values) == 1 and test.column != RANK:
                found.setdefault(test.column, {}).setdefault(test.values[0], rule)
    return found


def _capitalised(name: Text) -> Text:
    return Text(zh=name.zh, en=name.en[:1].upper() + name.en[1:])
