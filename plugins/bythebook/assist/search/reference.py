"""The rulebook as a person reads it: a search's hits in either language, and a sheet for each definition and form."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from bythebook.assist.search.index import EntryKind, SearchIndex
from bythebook.assist.search.search import SearchHit, excerpt
from bythebook.checks.inputs import CHECK_INPUTS, suite_of, table_of
from bythebook.core import Refused, Text, joined, listed, tr
from bythebook.rulebook.definitions import Definition
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.cell_rules import CellRule
from bythebook.rulebook.grid.headings import Row
from bythebook.rulebook.regulations import Provision
from bythebook.rulebook.tables import Column, Table

_IMPLIED = ("blank", "codes")
"""A column's type and codes say as much as these checks do."""


@dataclass(frozen=True)
class ReadableHit:
    hit: SearchHit
    title: Text
    says: Text
    whole: str
    """The id of the definition, form, table or regulation in which it stands."""
    part: str = ""
    """Its row, column or citation there."""


@dataclass(frozen=True)
class RowRules:
    """Those of a row's cells that have one definition."""

    row: Row
    definition: Definition
    rules: list[CellRule]


@dataclass(frozen=True)
class DefinitionSheet:
    definition: Definition
    """The version in force, or else the newest."""
    is_in_force: bool
    versions: list[Definition]
    provisions: list[tuple[str, Provision]]
    """Each comes with its regulation."""
    uses: list[Definition]
    used_by: list[Definition]
    cells: list[tuple[Form, list[RowRules]]]
    """The cells that have this definition, or one that rests on it."""


@dataclass(frozen=True)
class ColumnSheet:
    name: str
    title: Text
    column: Column
    codes: list[Text]
    checks: list[Text]
    feeds: list[Definition]


class Reference:
    def __init__(self, index: SearchIndex) -> None:
        self._index = index
        self._names = index.project.settings.names

    @property
    def forms(self) -> dict[str, Form]:
        return {name: self._index.forms[name] for name in sorted(self._index.forms.keys() - self._index.left_out)}

    @property
    def tables(self) -> dict[str, Table]:
        suites = self._index.registry.in_force(CHECK_INPUTS.kind, self._index.period)
        return {name: table_of(skill) for name, skill in suites.items() if name not in self._index.unread_tables}

    @property
    def definitions(self) -> list[tuple[Definition, list[str]]]:
        """Those in force, each with the forms that bind it."""
        index = self._index
        entries = (entry for entry in index.entries if entry.kind is EntryKind.DEFINITION)
        return [(index.definitions.by_ref[one.version], sorted(one.forms - index.left_out)) for one in entries]

    def readable(self, hit: SearchHit, question: str) -> ReadableHit:
        index = self._index
        entry = next(one for one in index.entries if (one.id, one.version) == (hit.id, hit.version))
        match hit.kind:
            case EntryKind.DEFINITION:
                definition = index.definitions.by_ref[hit.version]
                return ReadableHit(hit, definition.name, definition.meaning, hit.id)
            case EntryKind.FORM:
                form = index.forms[hit.id]
                return ReadableHit(hit, form.title, tr("unit: {unit}", unit=form.unit), hit.id)
            case EntryKind.ROW:
                name, _, row_id = hit.id.removesuffix("]").partition("[")
                row = next(one for one in index.forms[name].rows if one.id == row_id)
                meaning = index.meaning_of(entry)
                says = index.forms[name].title
                if meaning:
                    says = tr("Defined by “{name}”: {meaning}", name=meaning.name, meaning=meaning.meaning)
                return ReadableHit(hit, Text(zh=row.zh, en=row.en), says, name, row_id)
            case EntryKind.TABLE:
                table = self.tables[hit.id]
                columns = listed(self._names.column_title(hit.id, column) for column in table.columns)
                return ReadableHit(hit, table.title, columns, hit.id)
            case EntryKind.COLUMN:
                name, _, column_name = hit.id.partition(".")
                column = next(one for one in self.columns(name) if one.name == column_name)
                title = joined([self.tables[name].title, column.title], " · ")
                return ReadableHit(
                    hit, title, listed(column.codes or (one.name for one in column.feeds)), name, column_name
                )
            case EntryKind.PROVISION:
                says, citation = Text.same(excerpt(entry.text, question)), hit.citation.removeprefix(hit.version)
                return ReadableHit(hit, Text.same(hit.title), says, hit.version, citation.strip())

    def definition(self, id_: str) -> DefinitionSheet:
        index = self._index
        versions = index.definitions.versions(id_)
        shown = index.definition(id_) or versions[-1]
        resting = index.definitions.resting_on([id_], (one.ref for one in index.in_force))
        cited = index.regulations.by_ref.items()
        rows = {name: [one for one in self.rows(name) if one.definition.id in resting] for name in self.forms}
        direct_first = sorted(rows, key=lambda name: all(one.definition.id != id_ for one in rows[name]))
        return DefinitionSheet(
            definition=shown,
            is_in_force=shown.in_force.covers(index.period),
            versions=versions[::-1],
            provisions=[(ref, one) for ref, own in cited for one in own.under(shown.cites.get(ref, ()))],
            uses=[one for one in index.in_force if one.id in shown.uses],
            used_by=[one for one in index.in_force if id_ in one.uses],
            cells=[(index.forms[name], rows[name]) for name in direct_first if rows[name]],
        )

    def form(self, name: str) -> Form:
        if name not in self._index.forms:
            raise Refused("No form {form} is in force in {period}.", form=name, period=self._index.period)
        return self._index.forms[name]

    def rows(self, name: str) -> Iterator[RowRules]:
        """Each definition is the version that the form's frozen skill binds."""
        form, rulebook = self.form(name), self._index.definitions
        every, refs = rulebook.by_ref | rulebook.superseded, self._index.computes[name].bundle.definitions
        bound = {every[ref].id: every[ref] for ref in refs if ref in every}
        rules: dict[str | None, dict[str, list[CellRule]]] = defaultdict(lambda: defaultdict(list))
        for cell, rule in form.cells.items():
            rules[cell.row][rule.definition].append(rule)
        for row in form.printed_rows:
            yield from (RowRules(row, bound[id_], own) for id_, own in rules[row.id].items() if id_ in bound)

    def table(self, name: str) -> Table:
        if name not in self.tables:
            raise Refused("No form of {period} reads a table {table}.", table=name, period=self._index.period)
        return self.tables[name]

    def columns(self, name: str) -> Iterator[ColumnSheet]:
        table, index = self.table(name), self._index
        suite = suite_of(index.registry.in_force(CHECK_INPUTS.kind, index.period)[name])
        for column, contract in table.columns.items():
            id_ = f"{name}.{column}"
            yield ColumnSheet(
                column,
                self._names.column_title(name, column),
                contract,
                codes=[self._names.code_title(name, column, code) for code in contract.codes],
                checks=[one.says for one in suite if one.id.startswith(f"{id_}.") and not one.id.endswith(_IMPLIED)],
                feeds=[one for one in index.in_force if one.id in index.fed_by.get(id_, ())],
            )
