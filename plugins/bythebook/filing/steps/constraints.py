"""What balanced rounding must keep true: each check that holds on the exact figures, each formula and each total."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial

from bythebook.checks.cells import verdicts
from bythebook.core import Cell
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.steps.figures import book_of
from bythebook.notation.arithmetic import NoValue, can_hold, linear
from bythebook.notation.constraints import Constraint, branch_taken, constraints
from bythebook.notation.sheets import Place
from bythebook.notation.syntax import Expression, Number, Product, Ref, Relation, Statement, rewritten
from bythebook.notation.verdicts import CheckStatus
from bythebook.rulebook.grid.cell_rules import CellKind


def constraints_of(run: FilingRecords) -> Iterator[Constraint]:
    equations = _Equations(run)
    unused = {cell: Decimal(0) for form in run.forms.values() for cell in form.unused(equations.book.values)}
    known = {**equations.book.outside, **unused}
    for constraint in (*equations.of_checks(), *equations.of_forms()):
        yield constraint.given(known)


class _Equations:
    def __init__(self, run: FilingRecords) -> None:
        self._run, self.book = run, book_of(run, run.figures.exact(), "exact")

    def of_checks(self) -> Iterator[Constraint]:
        for checks in self._run.checks.values():
            for check, verdict in verdicts(checks, self.book, self._run.plan.entity.filer):
                if verdict.status is CheckStatus.PASSED:
                    yield from self._of(check.id, verdict.statement, verdict.place)

    def of_forms(self) -> Iterator[Constraint]:
        for form in self._run.forms.values():
            for cell, rule in form.cells.items():
                if self.book.values[cell] is not None and rule.kind is not CellKind.PERCENT:
                    for equal in [self._run.formulas.bound(rule)] if rule.formula else rule.totals:
                        yield from self._of_equation(cell, equal)

    def _of_equation(self, cell: Cell, equal: Expression) -> Iterator[Constraint]:
        own, place = Ref(cell.row, cell.column), Place(*cell)
        # A formula is in the base unit, so one with a constant or a count in it is untrue in the filed one.
        with suppress(NoValue):
            if can_hold(own, "=", equal, partial(place.read, sheets=self.book)):
                for one in self._of(str(cell), Relation((own, equal), ("=",)), place):
                    # To keep an amount at just ten times another, rounding would have to move it by up to five units.
                    if not self._run.is_exact or one.has_a_rate or all(abs(w) <= 1 for w in one.weights.values()):
                        yield one

    def _of(self, name: str, statement: Statement, place: Place) -> list[Constraint]:
        """The plans of the first release keep only what is linear as it is written, and has no rate."""
        if not self._run.is_exact:
            return [one for one in constraints(name, statement, place, self.book) if not one.has_a_rate]
        return list(constraints(name, statement, place, self.book, self._simplified))

    def _simplified(self, expression: Expression, place: Place) -> Expression:
        """The expression as it comes out on these figures: each choice is made, and each printed weight is a number."""
        if linear(expression):
            return expression
        read = partial(place.read, sheets=self.book)

        def simplify(node: Expression) -> Expression:
            if isinstance(node, Product):
                factors = ((power, self._weight(one, place) if power > 0 else one) for power, one in node.factors)
                return Product(tuple(factors))
            with suppress(NoValue):
                return branch_taken(node, read)
            return node

        return rewritten(expression, simplify)

    def _weight(self, factor: Expression, place: Place) -> Expression:
        """A weight of 200% or 400% stays a cell, since keeping it exactly could take a wider move."""
        if not isinstance(factor, Ref) or factor.when or (cell := place.cell(factor)).form not in self._run.forms:
            return factor
        rule, percent = self._run.forms[cell.form].cells.get(cell), self.book.values.get(cell)
        is_printed = rule is not None and rule.is_constant and rule.kind is CellKind.PERCENT
        if is_printed and isinstance(percent, Decimal) and (percent <= 100 or percent % 100):
            return Number(percent, percent=True)
        return factor
