"""The step that computes a run's cells."""

from bythebook.compute.figures import Figure, Figures
from bythebook.compute.skill import COMPUTE, compute
from bythebook.core.finding import Stop
from bythebook.filing.context import FilingContext
from bythebook.filing.states import Step
from bythebook.filing.steps.reuse import FilingReuse
from bythebook.filing.tables.steps import bound_definitions, tables_read
from bythebook.harness.steps import Work


def compute_cells(context: FilingContext) -> Work:
    run = context.run
    snapshot, invocations = run.snapshot, run.invocations(Step.COMPUTE, COMPUTE)
    skills = [skill for skill, _ in invocations]
    inputs = tables_read(skills, snapshot) | run.hashes(Step.DEFINITIONS)
    reuse = FilingReuse(run)
    reused = {call.form: reuse.computed(skill, call) for skill, call in invocations}
    remaining = [(skill, call) for skill, call in invocations if not reused[call.form]]
    try:
        with run.files.scratch() as scratch:
            fresh = compute(remaining, context.dbt_engines(snapshot), scratch)
    except Stop as stop:
        return Work(None, stop.findings, skills, bound_definitions(skills), inputs)
    figures: list[Figure] = []
    for form, known in reused.items():
        figures += known or [figure for figure in fresh.figures if figure.cell.form == form]
    return Work(Figures(figures=tuple(figures)), (), skills, bound_definitions(skills), inputs, reused=reuse.summary)
