"""The steps that give a run its figures: computing the cells, and applying approved adjustments."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Literal

from bythebook.checks.book import FigureBook, OutsideForms, Values
from bythebook.compute.adjusting import ADJUST, Adjusted, Adjustments, Totals, adjust, stale
from bythebook.compute.figures import Figure, Figures, as_decimal
from bythebook.compute.forms import COMPUTE
from bythebook.compute.measuring import Measuring
from bythebook.core import Cell, Finding, Severity, Stop, listed, plain, tr
from bythebook.filing.context import FilingContext
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.steps.reuse import FilingReuse
from bythebook.filing.tables.steps import bound_definitions, tables_read
from bythebook.harness.workflows.steps import Work


def compute_cells(context: FilingContext) -> Work:
    run = context.run
    snapshot, invocations = run.snapshot, run.invocations(Step.COMPUTE, COMPUTE)
    skills = [skill for skill, _ in invocations]
    inputs = tables_read(skills, snapshot) | run.hashes(Step.DEFINITIONS)
    reuse, proposals = FilingReuse(run), run.changes(Adjustments)
    builder = context.builder(snapshot)

    def adjusted(figures: list[Figure]) -> Sequence[Figure]:
        return adjust(figures, run.formulas, totals_for(run, proposals), proposals).figures if proposals else figures

    try:
        with run.files.scratch() as scratch:
            engines = context.dbt_engines(snapshot)
            measuring = Measuring(run.formulas, engines, scratch, adjusted, reuse.computed, builder)
            figures = measuring.figures(invocations)
    except Stop as stop:
        return Work(None, stop.findings, skills, bound_definitions(skills), inputs)
    for other in dict.fromkeys(builder.compiled_for if builder else ()):
        reuse.note(other, "the models compiled")
    return Work(figures, (), skills, bound_definitions(skills), inputs, reused=reuse.summary)


def adjust_cells(context: FilingContext) -> Work:
    run = context.run
    [(skill, _)] = run.invocations(Step.ADJUST, ADJUST)
    proposals = run.changes(Adjustments)
    adjusted = with_adjustments(run, proposals)
    findings = [_lapsed(run, {id_: proposals[id_] for id_ in adjusted.lapsed})] if adjusted.lapsed else []
    findings += _read_before_a_lapse(run, adjusted)
    inputs = run.hashes(Step.COMPUTE) | {f"adjustments/{id_}": run.plan.proposals[id_].change for id_ in proposals}
    return Work(adjusted, findings, [skill], inputs=inputs)


def with_adjustments(run: FilingRecords, proposals: Mapping[str, Adjustments]) -> Adjusted:
    [(skill, call)] = run.invocations(Step.ADJUST, ADJUST)
    computed = run.record(Step.COMPUTE, Figures).figures
    return ADJUST.accept(skill, call, dict(adjust(computed, run.formulas, totals_for(run, proposals), proposals)))


def totals_for(run: FilingRecords, proposals: Mapping[str, Adjustments]) -> Totals:
    touched = {form for change in proposals.values() for form in change.subjects if form in run.forms}
    return {total: splits for form in touched for total, splits in run.totals(form).items()}


def _read_before_a_lapse(run: FilingRecords, adjusted: Adjusted) -> Iterator[Finding]:
    """A proposal may lapse by a later form's cell, after that form's models have read the cells that it moved."""
    now = adjusted.exact()
    if cells := [
        cell for cell, read in run.record(Step.COMPUTE, Figures).read_by_models if read != as_decimal(now[cell])
    ]:
        yield Finding(
            rule="adjustment-half-applied",
            place=", ".join(adjusted.lapsed),
            message=tr("models read {cells} as adjusted by a proposal that has since lapsed", cells=listed(cells)),
            next_step=tr("Withdraw the proposal. Propose each form's adjustments apart, the earlier form's first."),
            cells=tuple(map(str, cells)),
        )


def _lapsed(run: FilingRecords, proposals: Mapping[str, Adjustments]) -> Finding:
    computed = run.record(Step.COMPUTE, Figures)
    now, figures = computed.exact(), computed.by_cell()
    lines = [(id_, one) for id_, change in proposals.items() for one in stale(change, figures, run.forms)]
    return Finding(
        severity=Severity.QUERY,
        rule="adjustment-lapsed",
        place=", ".join(dict.fromkeys(one.cell.form for _, one in lines)),
        message=tr("the computed figures are no longer those that were adjusted, so these proposals have lapsed"),
        next_step=tr("If they are still needed, propose them afresh. Otherwise explain."),
        cells=tuple(str(one.cell) for _, one in lines),
        rows=tuple(
            {"proposal": id_, "cell": str(one.cell), "then": plain(one.computed), "now": plain(now.get(one.cell))}
            for id_, one in lines
        ),
        count=len(lines),
    )


def book_of(run: FilingRecords, values: Values, figures: Literal["exact", "filed"]) -> FigureBook:
    """Those values as the checks read them, beside the outside forms and the history."""
    outside: dict[Cell, Decimal] = {}
    for change in run.changes(OutsideForms).values():
        # A form that is entered again replaces the earlier one whole.
        outside = {cell: value for cell, value in outside.items() if cell.form not in change.subjects}
        outside |= {cell: value for cell, value in change.values if cell.form not in run.forms}
    history = run.series if any(checks.looks_back for checks in run.checks.values()) else {}
    return FigureBook(run.forms, values, figures, run.plan.absent, run.plan.periods, history, outside, run.is_exact)
