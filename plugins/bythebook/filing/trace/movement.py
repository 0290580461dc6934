"""One cell's movement between two runs."""

from fractions import Fraction

from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.core.period import Period
from bythebook.filing.diagnosis.movements import MovementKind, MovementSplit, split
from bythebook.filing.diagnosis.sides import Term
from bythebook.filing.editions.edition import editions_of
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.trace.drilldown import Drill, rule_of
from bythebook.rulebook.project import Project


def run_for(run: Run, form: str, period: Period) -> Run | None:
    return latest_run(run.project, run.request.entity, form, period)


def latest_run(project: Project, entity: str, form: str, period: Period) -> Run | None:
    """The run of that period's latest edition; or else its latest run that computed the form and did not stop."""
    editions = (e.run for e in reversed(editions_of(project, entity)) if (e.form, e.period) == (form, period))
    others = reversed(Run.closing(project, entity, period))
    whole = (one for one in others if Step.PROVE in one.steps and not one.is_stopped and form in one.forms)
    return next(editions, None) or next((one for one in whole if project.is_test or not one.plan.is_test), None)


def as_numbered_in(earlier: Run, run: Run, cell: Cell) -> Cell:
    rule_of(run, cell)
    cells = run.forms[cell.form].earlier(cell, earlier.request.rules_of)
    if len(cells) != 1:
        raise Refused(
            "{cell} was {cells} in {period}.",
            cell=cell,
            cells=" + ".join(map(str, cells)) or "not in the form",
            period=earlier.request.period,
        )
    return cells[0]


def movement_of(drill: Drill, run: Run, earlier: Run, cell: Cell) -> MovementSplit:
    was = as_numbered_in(earlier, run, cell)
    now, then = rule_of(run, cell), rule_of(earlier, was)
    if now.measure is None or then.measure is None:
        raise Refused("{cell} is not made from rows. Ask for the cells that it is made from.", cell=cell)
    facts = drill.facts(run, cell.form), drill.facts(earlier, cell.form), drill.facts(earlier, cell.form, rates_of=run)
    found = split(*(Term(Fraction(1), own, rule) for own, rule in zip(facts, (now, then, then), strict=True)))
    found.parts[MovementKind.ADJUSTED] = _adjustment(run, cell) - _adjustment(earlier, was)
    moved = Fraction(run.figures.exact()[cell] or 0) - Fraction(earlier.figures.exact()[was] or 0)
    if sum(found.parts.values()) != moved:
        raise Refused("The parts of the movement in {cell} do not add up to it.", cell=cell)
    return found


def _adjustment(run: Run, cell: Cell) -> Fraction:
    return sum((Fraction(move.adjustment or 0) for move in run.figures.moves if move.cell == cell), Fraction(0))
