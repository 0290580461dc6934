"""One term as each department defines it, with the money between them."""

from decimal import Decimal
from fractions import Fraction
from itertools import combinations

from bythebook.core import Cell, Exact, Period, Record, Refused, Text, folded, shortest, tr_as
from bythebook.filing.masking import Viewer
from bythebook.filing.run import Run
from bythebook.filing.trace.drilldown import Drill, drilling, rule_of
from bythebook.harness.access import Clearance
from bythebook.harness.confirmations import confirmed_definitions
from bythebook.lineage.models import models_of
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.filters import conditions
from bythebook.rulebook.grid.cell_rules import CellKind, CellRule, Measure
from bythebook.rulebook.project import Project
from bythebook.rulebook.terms import TERMS, Terms, View, Views


class DepartmentFigure(Record):
    view: str
    definition: str
    meaning: Text
    citation: str
    made_by: str
    amount: Exact | None = None


class DepartmentGap(Record):
    first: str
    second: str
    difference: Exact
    """The second's amount, less the first's."""


class TermComparison(Record):
    term: Text
    period: Period
    run: str | None
    sides: tuple[DepartmentFigure, ...]
    between: tuple[DepartmentGap, ...]


def views_of(project: Project, term: str) -> Views:
    known = Terms.load(project.root).views
    for views in known:
        if folded(term) in (folded(views.term.zh), folded(views.term.en)):
            return views
    names = ", ".join(str(one.term) for one in known) or tr_as("an empty list", "none")
    raise Refused("{terms} gives no views of {term!r}. It has: {known}.", terms=TERMS, term=term, known=names)


def forms_of(views: Views) -> list[str]:
    return [view.form or Cell.parse(view.cell or "").form for view in views.by.values()]


def side_by_side(reader: Clearance, views: Views, entity: Entity, period: Period, run: Run | None) -> TermComparison:
    project, sides = reader.project, []
    rulebook = confirmed_definitions(project)
    reader.require_forms(forms_of(views) if run else (), f"rulebook term {views.term.en}")
    with drilling(project) as drill:
        for (name, view), form in zip(views.by.items(), forms_of(views), strict=True):
            if entity.has_retired(form, period.end):
                continue
            one = rulebook.in_force(view.definition, period, entity.scope, accept_shipped=project.is_test)
            made_by, amount = _amount(drill, Viewer(run, reader), view) if run else (view.cell or view.measure, None)
            said = {"definition": one.ref, "meaning": one.meaning, "citation": one.citation}
            sides.append(DepartmentFigure(view=name, made_by=made_by or "", amount=amount, **said))
    amounts = {side.view: Fraction(side.amount) for side in sides if side.amount is not None}
    pairs = combinations(amounts, 2)
    gaps = tuple(DepartmentGap(first=a, second=b, difference=shortest(amounts[b] - amounts[a], 2)) for a, b in pairs)
    return TermComparison(term=views.term, period=period, run=run.id if run else None, sides=tuple(sides), between=gaps)


def _amount(drill: Drill, viewer: Viewer, view: View) -> tuple[str, Decimal | None]:
    run = viewer.run
    if view.cell:
        cell = rule_of(run, Cell.parse(view.cell)).cell
        return str(cell), run.figures.decimals()[str(cell)]
    assert view.form
    assert view.measure
    if view.form not in run.forms:
        raise Refused("{run} did not compute {form}.", run=run.id, form=view.form)
    viewer.require_rows(view.form, f"rulebook term {view.definition}")
    models = models_of(run.computes[view.form])
    fact, tests = view.fact or run.forms[view.form].fact or "", conditions(view.where)
    measure = Measure(fact, "sum", view.measure.removeprefix("sum(").removesuffix(")"))
    types = models.models[models.facts[fact].relation].types if fact in models.facts else {}
    if unknown := sorted({measure.column, *(test.column for test in tests)} - types.keys()):
        raise Refused(
            "In {terms}, {definition} reads {unknown}, which is no column of a fact of {form}.",
            terms=TERMS,
            definition=view.definition,
            unknown=", ".join(unknown),
            form=view.form,
        )
    rule = CellRule(Cell(view.form, "", ""), view.definition, CellKind.AMOUNT, None, measure, tests)
    try:
        [amount] = drill.facts(run, view.form).values([rule])
    except ArithmeticError:
        raise Refused(
            "In {terms}, {view} tests a number against something that is none.", terms=TERMS, view=view.definition
        ) from None
    return str(rule), shortest(amount or Decimal(0), 2)
