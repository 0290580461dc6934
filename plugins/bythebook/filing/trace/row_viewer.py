"""The rows behind a cell, as one reader may see them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bythebook.core import Cell, Refused
from bythebook.filing.masking import Viewer
from bythebook.filing.trace.addends import Addends, Sums
from bythebook.filing.trace.cell_rows import NO_ROW, Rows, measured_parts
from bythebook.filing.trace.drilldown import Drill, rule_of
from bythebook.harness.access import MASK
from bythebook.intake.overlay import Corrections, Overlay
from bythebook.intake.values import as_text
from bythebook.lineage.models import models_of
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.grid.cell_rules import CellRule


@dataclass(frozen=True)
class SourceRow:
    """One row of an input table, or of a fact that was made from it."""

    table: str
    period: str
    values: dict[str, str]
    delivered: str = ""
    """In a table of several parts, this is the part and the row within it."""


class RowViewer:
    def __init__(self, viewer: Viewer, cell: Cell) -> None:
        self._viewer, self._run, self._cell = viewer, viewer.run, cell
        self._what = f"trace {self._run.id} {cell}"
        viewer.reader.require_forms([cell.form], self._what)
        rule_of(self._run, cell)
        self._sums = Sums.of(self._run).behind(cell)
        viewer.reader.require_forms(sorted(_forms_in(self._sums)), self._what)
        self._rules = measured_parts(self._run, self._sums)

    def lines(self, drill: Drill, by: Sequence[str]) -> tuple[Sequence[str], Iterator[Sequence[str]]]:
        """The header and the lines of a drill-down."""
        masks_keys, rows = self._masks_keys(by), Rows(drill, self._run, self._cell, self._sums, by)
        return rows.header, ((MASK if masks_keys and key not in NO_ROW else key, *rest) for key, *rest in rows)

    def rows_of(self, drill: Drill, key: str) -> list[SourceRow]:
        """One of the cell's rows in full: in each table and at each date that it was read from, and in the facts."""
        if self._masks_keys(()):
            self._viewer.refuse_data(self._what, str(self._cell))
        by_fact: dict[tuple[str, str], list[CellRule]] = {}
        for rule in self._rules:
            assert rule.measure
            by_fact.setdefault((rule.cell.form, rule.measure.fact), []).append(rule)
        of_tables, of_facts = [], []
        for (form, fact), rules in by_fact.items():
            facts = drill.facts(self._run, form)
            for row in facts.rows_with(rules, key):
                of_facts.append(self._of_fact(fact, rules[0], row))
                of_tables += [self._of_table(table, source) for table, source in facts.sources_of(fact, row)]
        if not of_facts:
            raise Refused("{cell} has no row {key}. `--rows` lists those that it has.", cell=self._cell, key=key)
        of_tables.sort(key=lambda one: (own_name(one.table), one.table == own_name(one.table)))
        found = [*of_tables, *of_facts]
        return [one for place, one in enumerate(found) if one not in found[:place] or place >= len(of_tables)]

    def _of_table(self, table: str, row: Mapping[str, object]) -> SourceRow:
        hidden, earlier = self._viewer.columns.hidden[table], self._run.snapshot.tables[table].earlier
        values = {name: MASK if name in hidden else as_text(value) for name, value in row.items()}
        return SourceRow(
            table, str(earlier.period if earlier else self._run.request.period), values, self._place(table, row)
        )

    def _place(self, name: str, row: Mapping[str, object]) -> str:
        table = self._run.snapshot.tables[name]
        if len(table.parts) < 2:
            return ""
        key = tuple(as_text(row.get(column)) for column in table.as_delivered.key)
        corrections = {} if table.earlier else self._run.changes(Corrections)
        rows = Overlay(table.as_delivered, self._run.files.path(table.parquet), corrections, [key]).by_key()[key]
        return ", ".join(table.row_name(one.number) for one in rows.rows if one.number > 0)

    def _of_fact(self, fact: str, rule: CellRule, row: Mapping[str, object]) -> SourceRow:
        values = {name: MASK if self._viewer.hides_column(rule, name) else as_text(row[name]) for name in row}
        return SourceRow(fact, str(self._run.request.period), values)

    def _masks_keys(self, by: Sequence[str]) -> bool:
        """Refuses a drill-down whose amounts, choice of rows or groups would give a hidden column away."""
        viewer, keys = self._viewer, False
        for rule in self._rules if viewer.columns.names else ():
            assert rule.measure
            measured, function = rule.measure.column, rule.measure.function
            shown = [*by, *(test.column for test in rule.row_filter + rule.column_filter)]
            shown += [measured] if function == "sum" else []
            if closed := [name for name in shown if viewer.hides_column(rule, name)]:
                viewer.refuse_data(self._what, closed[0])
            grain = models_of(self._run.computes[rule.cell.form]).facts[rule.measure.fact]
            keys |= function == "count" and viewer.hides_column(rule, measured)
            keys |= viewer.hides_column(rule, grain.key[0]) if grain.is_union else viewer.columns.hides_key(grain.table)
        return keys and not by


def side_by_side(rows: Sequence[SourceRow]) -> list[list[SourceRow]]:
    """Groups the rows of one table, whatever their dates."""
    groups: dict[str, list[SourceRow]] = {}
    for row in rows:
        groups.setdefault(own_name(row.table), []).append(row)
    return list(groups.values())


def _forms_in(sums: Mapping[Cell, Addends]) -> set[str]:
    parts = (part for addends in sums.values() for part in (*addends.cells, *(one.cell for one in addends.earlier)))
    return {cell.form for cell in (*sums, *parts)}
