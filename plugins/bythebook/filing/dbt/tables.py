"""A copy of a run's tables that holds nothing which its reader may not see."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from bythebook.engine.engine import Source, identifier, literal
from bythebook.filing.masking import FindingsViewer
from bythebook.filing.tables.records import IntakeRecords
from bythebook.harness.access import MASK
from bythebook.harness.skills.skill import Allow
from bythebook.intake.columns import sql_type
from bythebook.intake.snapshot import SnapshotTable
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.tables import Column, ColumnType, Table

_MASKABLE = (ColumnType.TEXT, ColumnType.ID)


@dataclass(frozen=True)
class TableCopy:
    table: SnapshotTable
    source: Source
    columns: Mapping[str, Column]
    """Those that the run did not have are blank."""
    hidden: tuple[str, ...]
    """Of these, a text stands as the mask, and any other as a blank."""

    @property
    def query(self) -> str:
        fields = (f"{self._value(name)} as {identifier(name)}" for name in self.columns)
        return f"select {', '.join(fields)} from ({self.source.query()})"

    def _value(self, name: str) -> str:
        kind = self.columns[name].type
        if name in self.hidden and kind in _MASKABLE:
            return literal(MASK)
        if name in self.hidden or name not in self.source.columns:
            return f"cast(null as {sql_type(kind)})"
        return identifier(name)


def tables_of(run: IntakeRecords) -> dict[str, SnapshotTable]:
    """A run that stopped early has its earlier periods' tables in its plan alone."""
    return run.plan.earlier | run.snapshot.tables


def copies_for(
    viewer: FindingsViewer[Any], names: Collection[str], contracts: Mapping[str, Table]
) -> dict[str, TableCopy]:
    """Those of the named tables that the reader may see. `contracts` are today's, which the models are written for.

    A table is withheld if any figure may rest on a hidden column of it, since a mask there would give wrong figures.
    """
    return {
        name: _copy(viewer, name, table, contracts.get(own_name(name), table.contract))
        for name, table in tables_of(viewer.run).items()
        if name in names and not viewer.hides_rows([name, own_name(name)])
    }


def _copy(viewer: FindingsViewer[Any], name: str, table: SnapshotTable, today: Table) -> TableCopy:
    own = table.contract.columns
    closed = viewer.reader.hidden(table.contract) | viewer.columns.hidden[name] | viewer.columns.hidden[own_name(name)]
    whole = Allow(actions=(), tables=(name,), data_classes=tuple({column.data_class for column in own.values()}))
    snapshot = viewer.run.snapshot.model_copy(update={"tables": tables_of(viewer.run)})
    source = snapshot.sources(whole, viewer.run.files)[name]
    return TableCopy(table, source, today.columns | own, tuple(column for column in own if column in closed))
