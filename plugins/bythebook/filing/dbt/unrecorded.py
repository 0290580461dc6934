"""Takes in a delivery, and computes figures, without leaving a record. Nothing can be filed from either."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from bythebook.compute.adjusting import Adjustments, adjust
from bythebook.compute.figures import Figure, Figures, as_decimal
from bythebook.compute.forms import COMPUTE, forms_needed
from bythebook.compute.measuring import Measuring
from bythebook.core import Refused, Stop
from bythebook.filing.context import StepContext
from bythebook.filing.opening.planning import make_plan
from bythebook.filing.records import Request
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.steps.figures import totals_for
from bythebook.filing.tables.run import IntakeRun
from bythebook.harness.journal import Journal
from bythebook.harness.workflows.steps import SYSTEM, Work
from bythebook.harness.workflows.workflow import Live, Progress, Workflow
from bythebook.intake.snapshot import Snapshot
from bythebook.rulebook.project import Project
from bythebook.store.store import Store

R = TypeVar("R", bound=IntakeRun)

_TAKING_IN = (Step.PRIORS, Step.SNAPSHOT, Step.STAGE)


def plan_filing(run: Run) -> Work:
    return Work(make_plan(run.project, run.request, despite_edits=True).record)


def taken_in(
    workflow: Workflow[R], plan: Live[R], project: Project, request: Request, scratch: Path, progress: Progress
) -> R:
    """A run in a scratch store that has read, corrected and staged its tables, and has not checked them."""
    steps = {Step.PLAN: plan, **{step: work for step, work in workflow.steps.items() if step in _TAKING_IN}}
    journal = Journal.open(Store.local(scratch / "store", project.store.files), workflow.run.kind, "", SYSTEM, request)
    return replace(workflow, steps=steps).rerun(workflow.run(project, journal), progress=progress)


def frozen_figures(run: Run) -> Figures:
    """What the run's frozen models make of its tables, before adjustments.

    Where a model fails, only the forms whose cells other forms' facts read are computed. If those fail too, none is.
    """
    if recorded := run.maybe(Step.COMPUTE, Figures):
        return recorded
    read = _with_needed(run, {cell.form for skill in run.computes.values() for cell in skill.manifest.allow.cells})
    attempts = [read] if Step.COMPUTE in run.steps else [set(run.computes), read]
    for forms in attempts if run.maybe(Step.STAGE, Snapshot) else ():
        with suppress(Stop, Refused):
            return _computed(run, forms)
    return Figures(figures=())


def _computed(run: Run, forms: Collection[str]) -> Figures:
    proposals = run.changes(Adjustments)

    def adjusted(figures: list[Figure]) -> Sequence[Figure]:
        return adjust(figures, run.formulas, totals_for(run, proposals), proposals).figures if proposals else figures

    invocations = [(skill, call) for skill, call in run.invocations(Step.COMPUTE, COMPUTE) if call.form in forms]
    with run.files.scratch() as scratch:
        engines = StepContext(run).dbt_engines(run.snapshot)
        figures = Measuring(run.formulas, engines, scratch, adjusted).figures(invocations).figures
    now = {figure.cell: as_decimal(figure.exact) for figure in adjusted(list(figures))}
    read = {cell: now[cell] for skill in run.computes.values() for cell in skill.manifest.allow.cells}
    return Figures(figures=figures, read_by_models=tuple(read.items()))


def _with_needed(run: Run, forms: set[str]) -> set[str]:
    while more := {other for form in forms for other in forms_needed(run.computes[form])} - forms:
        forms = forms | more
    return forms
