"""Which cells a head office must have as the sum of its branches'. It follows from how each cell is defined."""

from collections.abc import Mapping
from fractions import Fraction

from bythebook.core import Cell
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.ties.records import NotAdditive
from bythebook.filing.trace.addends import Sums
from bythebook.lineage.models import models_of
from bythebook.rulebook.grid.cell_rules import CellKind, CellRule
from bythebook.rulebook.tables import ByBranch

Weights = Mapping[Cell, Fraction]
"""An additive cell as a weighted sum of cells that have no formula."""


class Additivity:
    def __init__(self, run: FilingRecords) -> None:
        self._run, self._sums = run, Sums(run.formulas, {})

    def of_form(self, form: str) -> tuple[dict[Cell, Weights], dict[NotAdditive, tuple[Cell, ...]]]:
        """Its additive cells, and the others by their reason. What the layout prints is neither."""
        additive: dict[Cell, Weights] = {}
        others: dict[NotAdditive, list[Cell]] = {}
        for cell, rule in self._run.forms[form].cells.items():
            if rule.is_constant:
                continue
            if reason := self._why_not(rule):
                others.setdefault(reason, []).append(cell)
            else:
                additive[cell] = self._sums.addends(cell).cells
        return additive, {reason: tuple(cells) for reason, cells in others.items()}

    def _why_not(self, rule: CellRule) -> NotAdditive | None:
        if not rule.kind.is_number:
            return NotAdditive.TEXT
        if rule.kind is CellKind.PERCENT:
            return NotAdditive.FORMULA
        if rule.formula:
            return self._of_formula(rule)
        if rule.measure and rule.measure.fact in self._run.forms[rule.cell.form].list_models:
            return NotAdditive.RANKED
        if rule.measure and rule.measure.function != "sum" and not self._counts_own_rows(rule):
            return NotAdditive.DISTINCT
        # Nothing says what a count that is entered by hand counts.
        return NotAdditive.DISTINCT if rule.unsourced and rule.kind is CellKind.COUNT else None

    def _of_formula(self, rule: CellRule) -> NotAdditive | None:
        """An earlier period's figures were filed rounded, and a constant would count once for each branch."""
        addends = self._sums.addends(rule.cell)
        parts = [self._run.forms[cell.form].cells[cell] for cell in addends.cells]
        if addends.earlier or addends.constant or any(part.formula for part in parts):
            return NotAdditive.FORMULA
        return next(filter(None, map(self._why_not, parts)), None)

    def _counts_own_rows(self, rule: CellRule) -> bool:
        """A loan is at one branch, where a customer may be at several."""
        assert rule.measure
        grain = models_of(self._run.computes[rule.cell.form]).facts[rule.measure.fact]
        contract = self._run.snapshot.tables[grain.table].contract
        is_of_one_branch = contract.branch and contract.by_branch not in (ByBranch.SHARED, ByBranch.SUMMED)
        is_key = rule.measure.function == "count" and grain.key == (rule.measure.column,) and not grain.is_union
        return bool(is_of_one_branch and is_key)
