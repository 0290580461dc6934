"""Rulings on differences. One against the system holds up every run with that figure, and becomes a bad case."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bythebook.compute.forms import upstream_of
from bythebook.core import Cell, Refused, listed, plain, tr
from bythebook.filing.diagnosis.differences import Cause, ManualDifference
from bythebook.filing.dual.comparison import (
    Comparison,
    DifferencesRuled,
    EntityRulings,
    RuledDifference,
    Ruling,
    is_maker,
)
from bythebook.filing.run import Run
from bythebook.filing.states import STEP_NAMES, Step
from bythebook.filing.trace.drilldown import move_of
from bythebook.harness.access import MASK
from bythebook.harness.badcases import BadCase
from bythebook.harness.journal import attempt, words
from bythebook.rulebook.project import Project

_FIXES = {
    Step.DEFINITIONS: tr("Look at which version of the definition is in force, and from when."),
    Step.SNAPSHOT: tr("Correct the source rows, and add an input check that would have caught them."),
    Step.STAGE: tr("Mend the model that stages the table."),
    Step.COMPUTE: tr("Look at the cell's filter in its form first, and then at the fact."),
    Step.ADJUST: tr("Withdraw the adjustment, or mend it."),
    Step.ROUND: tr("Add a check that ties the cell, so that rounding keeps it."),
}


def rule_on(
    comparison: Comparison, cells: Sequence[Cell], ruling: Ruling, comment: str, step: Step | None, actor: str
) -> None:
    with attempt(comparison.journal, actor, "rule"):
        differing = {one.cell for one in comparison.request.differences}
        if not cells:
            raise Refused("{comparison} has no such difference open.", comparison=comparison.id)
        if other := [cell for cell in cells if cell not in differing]:
            raise Refused("{comparison} has no difference in {cells}.", comparison=comparison.id, cells=listed(other))
        if step:
            _require_step_at_fault(comparison.run, cells, ruling, step)
        _require_free_to_replace(comparison, cells, actor)
        event = DifferencesRuled(ruling=ruling, cells=tuple(map(str, cells)), comment=words(comment), step=step)
        comparison.journal.append(actor, event)


def _require_step_at_fault(run: Run, cells: Sequence[Cell], ruling: Ruling, step: Step) -> None:
    for cell in cells:
        taken = _steps_taken(run, cell)
        if ruling is not Ruling.SYSTEM_WRONG or step not in taken:
            about = {"cell": cell, "taken": listed(STEP_NAMES[one] for one in taken)}
            raise Refused("Only a system error has a step, and only one that made {cell}: {taken}.", **about)


def _require_free_to_replace(comparison: Comparison, cells: Sequence[Cell], actor: str) -> None:
    standing = comparison.all_rulings.on(comparison)
    for one in (standing[cell] for cell in cells if cell in standing):
        made = [run.id for run in (one.source.run, comparison.run) if is_maker(actor, run)]
        if made and one.ruling is Ruling.SYSTEM_WRONG:
            raise Refused(
                "{who} has ruled that the system is wrong in {cell} ({comparison}). {actor} is the maker of {made}, "
                "so only somebody else can change that ruling. Or mend the figure, and run again.",
                who=one.who,
                cell=one.cell,
                comparison=one.comparison,
                actor=actor,
                made=made[0],
            )


def ruled_wrong(run: Run) -> list[RuledDifference]:
    """The standing rulings that say that a figure which the run would file is wrong."""
    if Step.ADJUST not in run.steps:
        return []
    forms = run.plan.official if run.is_stopped or Step.ROUND not in run.steps else run.issuing
    return still_wrong(run, forms, EntityRulings(run.project, run.request.entity))


def still_wrong(run: Run, forms: Sequence[str], all_rulings: EntityRulings) -> list[RuledDifference]:
    rulings = all_rulings.against(run, {form: run.plan.periods[form] for form in forms})
    return list({one.cell: one for one in rulings if _still_holds(run, one)}.values())


def _still_holds(run: Run, ruled: RuledDifference) -> bool:
    """A figure that is only rounded the other way is still that figure, unless rounding was the fault."""
    cell, difference = ruled.cell, ruled.difference
    if cell not in run.filed:
        return False
    if difference.is_of_text:
        return run.as_filed[cell] == difference.ours
    if run.filed[cell] == difference.system:
        return True
    if difference.cause is Cause.ROUNDING or run.filed[cell] == difference.manual:
        return False
    return _unrounded(run, cell) == _unrounded(ruled.source.run, cell)


def _unrounded(run: Run, cell: Cell) -> tuple[Fraction | None, int]:
    form, exact = run.forms[cell.form], run.figures.by_cell()[cell].exact
    return None if exact is None else form.in_filed_unit(cell, exact), form.places(cell)


def _steps_taken(run: Run, cell: Cell) -> list[Step]:
    """The steps that had a hand in this cell."""
    measure = run.forms[cell.form].cells[cell].measure
    tables = upstream_of(run.computes[cell.form])[measure.fact].tables if measure else ()
    took = {
        Step.DEFINITIONS: True,
        Step.SNAPSHOT: bool(tables),
        Step.STAGE: any(run.snapshot.tables[name].staged_by for name in tables),
        Step.COMPUTE: True,
        Step.ADJUST: move_of(run, cell) is not None,
        Step.ROUND: bool(run.hashes(Step.ROUND)),
    }
    return [step for step, is_taken in took.items() if is_taken]


def bad_cases(project: Project, entity: str) -> Iterator[BadCase]:
    """Each wrong figure is one case. A total that only follows its parts is no case of its own."""
    for ruled in EntityRulings(project, entity).wrong:
        run, one = ruled.source.run, ruled.difference
        if one.cause is not Cause.FOLLOWS:
            step = ruled.event.step or _blamed(run, one)
            yield BadCase(
                run=run.id,
                place=str(one.cell),
                step=step,
                rule=run.forms[one.cell.form].cells[one.cell].definition,
                kind=one.cause,
                actual=MASK if one.system_text else plain(one.system),
                expected=MASK if one.manual_text else plain(one.manual),
                confirmed_by=ruled.who,
                comment=ruled.comment,
                fix=_FIXES[step],
            )


def _blamed(run: Run, one: ManualDifference) -> Step:
    """An adjustment is at fault if the figure was right without it. Otherwise the cause points to the step."""
    form, move = run.forms[one.cell.form], move_of(run, one.cell)
    if move and move.computed is not None and one.manual is not None:
        gap = abs(form.in_filed_unit(one.cell, move.computed) - Fraction(one.manual))
        if gap * 10 ** form.places(one.cell) < 1:
            return Step.ADJUST
    steps = {Cause.ROUNDING: Step.ROUND, Cause.SOURCE_ROW: Step.SNAPSHOT, Cause.DEFINITION_VERSION: Step.DEFINITIONS}
    step = steps.get(one.cause, Step.COMPUTE)
    return step if step in _steps_taken(run, one.cell) else Step.COMPUTE
