"""The steps that bind a run's skills to their definitions, and compute its cells."""

from itertools import chain

from bythebook.checks.cells import CHECK_CELLS
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.compute.figures import Figures
from bythebook.compute.skill import COMPUTE, compute
from bythebook.compute.staging import STAGE
from bythebook.core.finding import Stop
from bythebook.filing.opening.definitions import doubted, resolve
from bythebook.filing.records import InForce
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.filing.steps.reuse import Reuse
from bythebook.filing.tables import steps as receiving
from bythebook.harness.confirmations import confirmed_definitions
from bythebook.harness.steps import Work
from bythebook.rulebook.regulations import Regulations


def definitions_in_force(run: Run) -> InForce:
    skills = [skill for skill, _ in run.invocations(Step.COMPUTE, COMPUTE)]
    skills += [skill for skill, _ in run.invocations(Step.STAGE, STAGE)]
    skills += [skill for skill, _ in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)]
    skills += [skill for skill, _ in run.invocations(Step.CHECK_CELLS, CHECK_CELLS)]
    rulebook = confirmed_definitions(run.project)
    return resolve(rulebook, skills, run.request.rules_of, run.plan.entity.scope, accept_shipped=run.plan.is_test)


def resolve_definitions(run: Run) -> Work:
    in_force = definitions_in_force(run)
    definitions = in_force.definitions.values()
    inputs = run.hashes(Step.PLAN) | {f"definitions/{d.id}": d.fingerprint for d in definitions}
    doubts = list(doubted(in_force, Regulations(run.project.root), run.request.rules_of))
    return Work(in_force, doubts, definitions=[d.ref for d in definitions], inputs=inputs)


def compute_cells(run: Run) -> Work:
    snapshot = run.snapshot
    invocations = run.invocations(Step.COMPUTE, COMPUTE)
    skills = [skill for skill, _ in invocations]
    inputs = receiving.tables_read(skills, snapshot) | run.hashes(Step.DEFINITIONS)
    reuse = Reuse(run)
    known = {call.form: reuse.computed(skill, call) for skill, call in invocations}
    try:
        with run.files.scratch() as scratch:
            fresh = compute([one for one in invocations if not known[one[1].form]], run.engines(snapshot), scratch)
    except Stop as stop:
        return Work(None, stop.findings, skills, receiving.bound(skills), inputs)
    by_form = (own or [f for f in fresh.figures if f.cell.form == form] for form, own in known.items())
    figures = Figures(figures=tuple(chain.from_iterable(by_form)))
    return Work(figures, (), skills, receiving.bound(skills), inputs, reused=reuse.told)
