"""The rows behind a cell, as one reader may see them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bythebook.filing.masking import Viewer
from bythebook.filing.trace.cell_rows import NO_ROW, PartRows, Rows
from bythebook.filing.trace.drilldown import Drill
from bythebook.filing.trace.figures import Target, forms_of, traced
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
    def __init__(self, viewer: Viewer, target: Target) -> None:
        self._viewer, self._run = viewer, viewer.run
        self._what = f"trace {self._run.id} {target}"
        viewer.reader.require_forms(forms_of(self._run, target), self._what)
        self.figure = traced(self._run, target)
        viewer.reader.require_forms(self.figure.forms, self._what)
        self._rules = self.figure.measured

    def lines(
        self, drill: Drill, by: Sequence[str], only: int | None = None
    ) -> tuple[Sequence[str], Iterator[Sequence[str]]]:
        """The header and the lines of a drill-down. `only` is the place of one among the figure's sums."""
        masks_keys, rows = self.masks_keys(by) and not by, Rows(drill, self.figure, by)
        lines = rows if only is None else rows.of_sum(self.figure.sum_at(only))
        return rows.header, ((MASK if masks_keys and key not in NO_ROW else key, *rest) for key, *rest in lines)

    def rows_of(self, drill: Drill, key: str) -> list[SourceRow]:
        """One of the figure's rows in full: in each table and at each date that it was read from, and in the facts."""
        of_tables, of_facts = [], []
        for (form, fact), rules in self._by_fact().items():
            facts = drill.facts(self._run, form)
            for row in facts.rows_with(rules, key):
                of_facts.append(self._of_fact(fact, rules[0], row))
                of_tables += [self._of_table(table, source) for table, source in facts.sources_of(fact, row)]
        of_tables.sort(key=lambda one: (own_name(one.table), one.table == own_name(one.table)))
        return [*_distinct(of_tables), *of_facts]

    def outside(self, drill: Drill, key: str, tables: Collection[str]) -> list[SourceRow]:
        """A row of those tables that the figure does not hold, such as a loan before it was downgraded."""
        parts = PartRows(drill, self._run, [rules[0] for rules in self._by_fact().values()])
        owners = {parts.facts(own).table_of(own).table: parts.facts(own) for own in parts.by_table(parts.rules)}
        found = (row for table, facts in owners.items() if table in tables for row in facts.rows_in(table, [key]))
        return _distinct([self._of_table(*row) for row in found])

    def hides(self, column: str) -> bool:
        return bool(self._viewer.columns.names) and any(self._viewer.hides_column(one, column) for one in self._rules)

    def _by_fact(self) -> dict[tuple[str, str], list[CellRule]]:
        """The rules whose rows are sought by a key, which is refused where keys are masked."""
        if self.masks_keys(()):
            self._viewer.refuse_data(self._what, str(self.figure.target))
        found: dict[tuple[str, str], list[CellRule]] = {}
        for rule in self._rules:
            assert rule.measure
            found.setdefault((rule.cell.form, rule.measure.fact), []).append(rule)
        return found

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

    def masks_keys(self, by: Sequence[str]) -> bool:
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
        return keys


def side_by_side(rows: Sequence[SourceRow]) -> list[list[SourceRow]]:
    """Groups the rows of one table, whatever their dates."""
    groups: dict[str, list[SourceRow]] = {}
    for row in rows:
        groups.setdefault(own_name(row.table), []).append(row)
    return list(groups.values())


def _distinct(rows: Sequence[SourceRow]) -> list[SourceRow]:
    return [one for place, one in enumerate(rows) if one not in rows[:place]]
