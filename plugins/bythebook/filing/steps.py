"""The steps of a filing. Each goes from stored records to stored records, and is safe to repeat."""

from collections.abc import Callable, Mapping
from itertools import chain

from bythebook.checks.cells import CHECK_CELLS
from bythebook.checks.inputs import CHECK_INPUTS
from bythebook.compute.dbt import warm_up
from bythebook.compute.figures import Figures
from bythebook.compute.skill import COMPUTE, compute
from bythebook.compute.staging import STAGE
from bythebook.compute.standby import standby
from bythebook.core.errors import Refused
from bythebook.core.finding import Stop
from bythebook.filing import adjusted, comparison, footing, receiving
from bythebook.filing.course import CLOSING, Step
from bythebook.filing.definitions import doubted, resolve
from bythebook.filing.diagnosing import diagnose
from bythebook.filing.digest import digest_of, figures_of
from bythebook.filing.events import emitter_of
from bythebook.filing.narrating import narrate
from bythebook.filing.planning import make_plan
from bythebook.filing.proofs import missing_proofs
from bythebook.filing.records import InForce, Reviewed
from bythebook.filing.reuse import Reuse
from bythebook.filing.review import render_report, write_report
from bythebook.filing.run import Run
from bythebook.harness.confirmations import confirmed_definitions
from bythebook.harness.journal import Entry
from bythebook.harness.queries import carry_over
from bythebook.harness.steps import Work, perform
from bythebook.llm.briefs import Language
from bythebook.rulebook.regulations import Regulations


def advance(run: Run, step: Step) -> Entry:
    """Perform one step. A stopped run gets its diagnoses and its report, and nothing else."""
    finished = run.steps
    if step not in finished:
        if run.is_stopped and step not in CLOSING:
            raise Refused(f"{run.id} has stopped, so {step} cannot run.")
        earlier = list(Step)[: list(Step).index(step)]
        if not run.is_stopped and (missing := [name for name in earlier if name not in finished]):
            raise Refused(f"{step} cannot run before {missing[0]}.")
    entry = perform(run.journal, step, lambda: WORK[step](run), emitter_of(run))
    if step is Step.REVIEW:
        write_report(run)
    return entry


def run_to_review(run: Run, progress: Callable[[Entry], None]) -> None:
    with standby(warm_up):
        for step in Step:
            if step in CLOSING or not run.is_stopped:
                progress(advance(run, step))
    if not run.request.rehearsal:
        narrate_and_report(run)


def narrate_and_report(run: Run, language: Language | None = None) -> None:
    if narrate(run, language):
        write_report(run)


def definitions_in_force(run: Run) -> InForce:
    skills = [skill for skill, _ in run.invocations(Step.COMPUTE, COMPUTE)]
    skills += [skill for skill, _ in run.invocations(Step.STAGE, STAGE)]
    skills += [skill for skill, _ in run.invocations(Step.CHECK_INPUTS, CHECK_INPUTS)]
    skills += [skill for skill, _ in run.invocations(Step.CHECK_CELLS, CHECK_CELLS)]
    rulebook = confirmed_definitions(run.project)
    return resolve(rulebook, skills, run.request.rules_of, run.plan.entity.scope, accept_shipped=run.plan.is_test)


def _plan(run: Run) -> Work:
    planned = make_plan(run.project, run.request)
    inputs = {f"skills/{skill.manifest.name}": skill.hash for skill in planned.skills}
    return Work(planned.record, planned.notes, planned.skills, inputs=inputs)


def _definitions(run: Run) -> Work:
    in_force = definitions_in_force(run)
    definitions = in_force.definitions.values()
    inputs = run.hashes(Step.PLAN) | {f"definitions/{d.id}": d.fingerprint for d in definitions}
    doubts = list(doubted(in_force, Regulations(run.project.root), run.request.rules_of))
    return Work(in_force, doubts, definitions=[d.ref for d in definitions], inputs=inputs)


def _compute(run: Run) -> Work:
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


def _prove(run: Run) -> Work:
    rested_on = run.hashes(Step.DEFINITIONS, Step.STAGE, Step.COMPUTE, Step.ADJUST, Step.CHECK_CELLS)
    return Work(findings=missing_proofs(run), inputs=rested_on)


def _review(run: Run) -> Work:
    carry_over(run.journal, [earlier.journal for earlier in run.earlier_runs()], run.findings, figures_of(run))
    digest = digest_of(run)
    report = run.files.put_bytes(render_report(run, digest).encode())
    return Work(Reviewed(digest=digest, report=report), inputs=run.hashes(*Step), outputs={"report": report})


WORK: Mapping[Step, Callable[[Run], Work]] = {
    Step.PLAN: _plan,
    Step.DEFINITIONS: _definitions,
    Step.PRIORS: comparison.gather_priors,
    Step.SNAPSHOT: receiving.take_snapshot,
    Step.STAGE: receiving.stage_tables,
    Step.CHECK_INPUTS: receiving.check_inputs,
    Step.COMPUTE: _compute,
    Step.ADJUST: adjusted.adjust_cells,
    Step.CHECK_CELLS: footing.check_cells,
    Step.ROUND: footing.round_figures,
    Step.CHECK_FILED: footing.check_filed,
    Step.COMPARE: comparison.compare,
    Step.PROVE: _prove,
    Step.DIAGNOSE: diagnose,
    Step.REVIEW: _review,
}
