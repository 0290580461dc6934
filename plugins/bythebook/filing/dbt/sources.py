"""Describes and tests dbt's sources, from the tables' contracts and their owners."""

from collections.abc import Collection, Iterator
from typing import Any

from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.compute.dbt import unrendered
from bythebook.engine.engine import PERIOD_TABLE
from bythebook.engine.one_row import CELLS_TABLE, PARAMETERS_TABLE, cell_column
from bythebook.filing.dbt.markdown import paragraphs, words
from bythebook.filing.dbt.selection import DbtSelection
from bythebook.filing.dbt.tables import TableCopy, tables_of
from bythebook.filing.states import Step
from bythebook.intake.columns import sql_type
from bythebook.intake.units import MoneyUnit
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.parameters import Parameters
from bythebook.rulebook.sources import SOURCES, load_sources
from bythebook.rulebook.tables import Column, ColumnType, Table, table_path

Properties = dict[str, Any]

PRODUCT = "bythebook"


class SourceProperties:
    def __init__(self, selection: DbtSelection) -> None:
        self._selection, self._run = selection, selection.run
        self._caption = self._run.plan.entity.caption
        self._registered = load_sources(selection.root)
        self._amended = {c.table for _, c in self._run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS) if c.amended}

    def overrides(self) -> list[Properties]:
        """The files that declare the sources are frozen. An override adds to a source without touching its file."""
        graph = self._selection.project.graph
        return [
            {
                "name": source,
                "overrides": graph.name,
                "loader": PRODUCT,
                "description": "The period's tables as the models read them: typed, corrected and staged.",
                "tables": [{"name": name, **self._table(table, source, names)} for name, table in names.items()],
            }
            for source, names in graph.sources.items()
        ]

    def owner_of(self, table: str) -> str | None:
        """A staged table is of those who own what it is made from."""
        if table in (PERIOD_TABLE, PARAMETERS_TABLE, CELLS_TABLE):
            return PRODUCT
        if (registration := self._registered.get(own_name(table))) and registration.owner:
            return registration.owner
        own = tables_of(self._run).get(table)
        owners = dict.fromkeys(filter(None, map(self.owner_of, own.staged_from if own else ())))
        return ", ".join(owners) or None

    def _table(self, name: str, source: str, siblings: Collection[str]) -> Properties:
        owner, copy = self.owner_of(name), self._selection.tables.get(name)
        contract = copy.table.contract if copy else self._selection.contracts.get(own_name(name))
        meta = {"owner": unrendered(owner)} if owner else {}
        if (registration := self._registered.get(name)) and registration.dataset:
            meta["dataset"] = unrendered(registration.dataset)
        if name in self._selection.project.graph.described:
            return {"meta": meta}
        if contract is None:
            return {"meta": meta, **self._one_row(name)}
        found = {"meta": meta, "description": self._description(name, contract, owner)}
        return found | self._columns(name, copy, source, siblings) if copy else found

    def _columns(self, name: str, copy: TableCopy, source: str, siblings: Collection[str]) -> Properties:
        """With their tests. An earlier period's table has none, since it was checked in its own period."""
        contract, names = copy.table.contract, self._run.plan.names
        units = self._run.naming(name).meant.units if name in self._run.plan.declarations else {}
        columns = {
            one: _column(one, copy, names.of_column(own_name(name), one), units.get(one)) for one in contract.columns
        }
        found: Properties = {"columns": list(columns.values())}
        if copy.table.earlier:
            return found
        # The run has already reported what is wrong with a stopped run's rows, and an error would skip every model.
        severity = "warn" if self._run.is_stopped or name in self._amended else "error"
        for column, spec in contract.columns.items():
            if column not in copy.hidden:
                tests = self._tests(column, spec, contract, source, siblings)
                columns[column]["data_tests"] = [_test(f"{name}_{column}", *one, severity) for one in tests]
        if len(contract.key) > 1:
            key = {"column_name": f"concat_ws('|', {', '.join(contract.key)})"}
            found["data_tests"] = [_test(f"{name}_key", "unique", key, severity)]
        return found

    def _tests(
        self, name: str, column: Column, table: Table, source: str, siblings: Collection[str]
    ) -> Iterator[tuple[str, Properties]]:
        if table.key == (name,):
            yield "unique", {}
        if column.is_required:
            yield "not_null", {}
        if column.type is ColumnType.CODE:
            yield "accepted_values", {"values": [unrendered(code.replace("'", "''")) for code in column.codes]}
        if column.references in siblings and column.references in self._selection.tables:
            yield "relationships", {"to": f"source('{source}', '{column.references}')", "field": name}

    def _description(self, name: str, contract: Table, owner: str | None) -> str:
        return paragraphs(
            f"{words(self._caption(contract.title))}. It has one row for each `{', '.join(contract.key)}`.",
            f"Owner: {words(owner)}." if owner else f"No owner is named in `{SOURCES}`.",
            self._origin(name),
            f"Contract: `{table_path(own_name(name))}`. Citation: {words(contract.citation)}",
        )

    def _origin(self, name: str) -> str:
        if name not in self._selection.tables:
            return "It is not in this database, so the models that read it are disabled."
        table = self._selection.tables[name].table
        if table.earlier:
            origin = f"This is the table {words(table.earlier.text.en)}."
        elif table.staged_by:
            origin = f"`{table.staged_by}` staged it from {', '.join(table.staged_from)}."
        else:
            origin = f"It was delivered as {words(table.file)}."
        return f"{origin} It is corrected by {', '.join(table.fates)}." if table.fates else origin

    def _one_row(self, name: str) -> Properties:
        if name == PERIOD_TABLE:
            return {"description": "One row: the last day of the period, and the first of its fiscal year."}
        if name == PARAMETERS_TABLE:
            columns = [
                {"name": id_, "description": words(f"{self._caption(one.name)}. {one.citation}")}
                for id_, one in Parameters.load(self._selection.root).by_id.items()
            ]
            return {"description": "One row: the period's value of each parameter of the rules.", "columns": columns}
        if name == CELLS_TABLE:
            cells = dict.fromkeys(cell for one in self._selection.forms.values() for cell in one.cells_read)
            columns = [{"name": cell_column(cell), "description": words(cell)} for cell in cells]
            return {"description": "One row: other forms' cells, as the run's facts read them.", "columns": columns}
        return {}


def _column(name: str, copy: TableCopy, called: Collection[str], unit: MoneyUnit | None) -> Properties:
    table, column = copy.table.contract, copy.table.contract.columns[name]
    codes, others = ", ".join(map(words, column.codes)), ", ".join(words(one) for one in called if one != name)
    said = [
        (others, f"{others}."),
        (name in copy.hidden, "It is masked, since your roles do not cover its data class."),
        (name in table.key, "It is the key." if len(table.key) == 1 else "It is part of the key."),
        (name == table.branch, "It names the branch."),
        (column.references, f"It refers to `{column.references}`."),
        (column.type is ColumnType.CODE, f"It is one of {codes}."),
        (column.type is ColumnType.LIST, f"It holds any of {codes}, with a bar between them."),
        (column.type is ColumnType.MONEY, "It is an amount of money."),
        (unit and unit.power, f"It is delivered in {words(str(unit))}, and is already converted here."),
        (not column.is_required, "It may be blank."),
    ]
    return {
        "name": name,
        "data_type": sql_type(column.type),
        "description": " ".join(sentence for applies, sentence in said if applies),
        "config": {"meta": {"data_class": column.data_class}},
    }


def _test(subject: str, kind: str, arguments: Properties, severity: str) -> Properties:
    given = {"arguments": arguments} if arguments else {}
    return {kind: {"name": f"{subject}_{kind}", **given, "config": {"severity": severity}}}
