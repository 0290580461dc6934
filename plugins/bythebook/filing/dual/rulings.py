"""Rulings on differences. One against the system holds up every run with that figure, and becomes a bad case."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bythebook.compute.skill import upstream_of
from bythebook.core.amount import plain
from bythebook.core.cell import Cell
from bythebook.core.errors import Refused
from bythebook.core.record import Text
from bythebook.filing.diagnosis.differences import Cause, Difference
from bythebook.filing.dual.comparison import Comparison, Docket, Ruled, Ruling, is_maker
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.badcases import BadCase
from bythebook.harness.journal import Act, Entry, attempt, words
from bythebook.rulebook.project import Project

_FIXES = {
    Step.DEFINITIONS: Text(
        zh="核对口径的版本和生效日期。", en="Look at which version of the definition is in force, and from when."
    ),
    Step.SNAPSHOT: Text(
        zh="更正源数据，并增加一条能发现此类问题的输入检查。",
        en="Correct the source rows, and add an input check that would have caught them.",
    ),
    Step.STAGE: Text(zh="修改加工该表的模型。", en="Mend the model that stages the table."),
    Step.COMPUTE: Text(
        zh="先看该单元格在报表中的筛选条件，再看事实模型。",
        en="Look at the cell's filter in its form first, and then at the fact.",
    ),
    Step.ADJUST: Text(zh="撤回或改正该调整。", en="Withdraw the adjustment, or mend it."),
    Step.ROUND: Text(
        zh="增加一条把该单元格与相关单元格联系起来的校验。",
        en="Add a check that ties the cell, so that rounding keeps it.",
    ),
}


def rule_on(
    comparison: Comparison, cells: Sequence[Cell], ruling: Ruling, comment: str, step: Step | None, actor: str
) -> Entry:
    with attempt(comparison.journal, actor, "rule"):
        differing = {one.cell for one in comparison.record.differences}
        if not cells or not differing >= set(cells):
            named = ", ".join(str(cell) for cell in cells if cell not in differing)
            raise Refused(f"{comparison.id} has no {f'difference in {named}' if named else 'such difference open'}.")
        for cell in cells if step else ():
            taken = steps_taken(comparison.run, cell)
            if ruling is not Ruling.SYSTEM_WRONG or step not in taken:
                raise Refused(f"Only a system error has a step, and only one that made {cell}: {', '.join(taken)}.")
        _require_free_to_replace(comparison, cells, actor)
        details = {"cells": " ".join(map(str, cells))} | ({"step": step.value} if step else {})
        return comparison.journal.append(
            actor, Act.RULED, subject=ruling, text=words(comment, "A comment"), details=details
        )


def _require_free_to_replace(comparison: Comparison, cells: Sequence[Cell], actor: str) -> None:
    standing = comparison.docket.on(comparison)
    for one in (standing[cell] for cell in cells if cell in standing):
        made = [run.id for run in (one.source.run, comparison.run) if is_maker(actor, run)]
        if made and one.ruling is Ruling.SYSTEM_WRONG:
            raise Refused(
                f"{one.who} has ruled that the system is wrong in {one.cell} ({one.comparison}). {actor} is the maker "
                f"of {made[0]}, so only somebody else can change that ruling. Or mend the figure, and run again."
            )


def ruled_wrong(run: Run) -> list[Ruled]:
    """The standing rulings that say that a figure which the run would file is wrong."""
    if Step.ADJUST not in run.steps:
        return []
    forms = run.plan.official if run.is_stopped or Step.ROUND not in run.steps else run.issuing
    return still_wrong(run, forms, Docket(run.project, run.request.entity))


def still_wrong(run: Run, forms: Sequence[str], docket: Docket) -> list[Ruled]:
    rulings = docket.against(run, {form: run.plan.periods[form] for form in forms})
    return list({one.cell: one for one in rulings if _still_holds(run, one)}.values())


def _still_holds(run: Run, ruled: Ruled) -> bool:
    """A figure that is only rounded the other way is still that figure, unless rounding was the fault."""
    cell, difference = ruled.cell, ruled.difference
    if cell not in run.filed:
        return False
    if run.filed[cell] == difference.system:
        return True
    if difference.cause is Cause.ROUNDING or run.filed[cell] == difference.manual:
        return False
    return _unrounded(run, cell) == _unrounded(ruled.source.run, cell)


def _unrounded(run: Run, cell: Cell) -> tuple[Fraction | None, int]:
    form, exact = run.forms[cell.form], run.figures.by_cell()[cell].exact
    return None if exact is None else form.in_filed_unit(cell, exact), form.places(cell)


def steps_taken(run: Run, cell: Cell) -> list[Step]:
    """Those that had a hand in this cell."""
    measure = run.forms[cell.form].cells[cell].measure
    tables = upstream_of(run.computes[cell.form])[measure.fact].tables if measure else ()
    took = {
        Step.DEFINITIONS: True,
        Step.SNAPSHOT: bool(tables),
        Step.STAGE: any(run.snapshot.tables[name].staged_by for name in tables),
        Step.COMPUTE: True,
        Step.ADJUST: any(move.cell == cell for move in run.figures.moves),
        Step.ROUND: Step.ROUND in run.hashes(Step.ROUND),
    }
    return [step for step, is_taken in took.items() if is_taken]


def bad_cases(project: Project, entity: str) -> Iterator[BadCase]:
    """Each wrong figure once. A total that only follows its parts is no case of its own."""
    for ruled in Docket(project, entity).wrong:
        run, one, entry = ruled.source.run, ruled.difference, ruled.entry
        if one.cause is not Cause.FOLLOWS:
            step = Step(entry.details.get("step") or _blamed(run, one))
            yield BadCase(
                run=run.id,
                place=str(one.cell),
                step=step,
                rule=run.forms[one.cell.form].cells[one.cell].definition,
                kind=one.cause,
                actual=plain(one.system),
                expected=plain(one.manual),
                confirmed_by=entry.actor,
                comment=entry.text,
                fix=_FIXES[step],
            )


def _blamed(run: Run, one: Difference) -> Step:
    form, taken = run.forms[one.cell.form], steps_taken(run, one.cell)
    for move in (move for move in run.figures.moves if move.cell == one.cell):
        if move.computed is not None and one.manual is not None:
            gap = abs(form.in_filed_unit(one.cell, move.computed) - Fraction(one.manual))
            if gap * 10 ** form.places(one.cell) < 1:
                return Step.ADJUST
    step = {
        Cause.ROUNDING: Step.ROUND,
        Cause.SOURCE_ROW: Step.SNAPSHOT,
        Cause.DEFINITION_VERSION: Step.DEFINITIONS,
    }.get(one.cause)
    return step if step and step in taken else Step.COMPUTE
