"""The steps of a filing. Each goes from stored records to stored records, and is safe to repeat."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bythebook.compute.dbt import warm_up
from bythebook.compute.standby import standby
from bythebook.core.errors import Refused
from bythebook.filing.diagnosis.narration import narrate
from bythebook.filing.digest import digest_of, figures_of
from bythebook.filing.lineage_events import emitter_of
from bythebook.filing.opening.planning import make_plan
from bythebook.filing.priors import Priors
from bythebook.filing.records import FilingPlan, Reviewed
from bythebook.filing.reports.gathering import review_of, withdraw_reports, write_report
from bythebook.filing.reports.page import render
from bythebook.filing.run import Run
from bythebook.filing.states import CLOSING, Step
from bythebook.filing.steps import adjusting, computing, policy, rounding, second_sum, variance
from bythebook.filing.steps.diagnosing import diagnose
from bythebook.filing.steps.proofs import missing_proofs
from bythebook.filing.steps.reuse import Reuse
from bythebook.filing.tables import steps as receiving
from bythebook.harness.journal import Entry
from bythebook.harness.queries import carry_over
from bythebook.harness.steps import Work, perform
from bythebook.llm.briefs import Language


def advance(run: Run, step: Step) -> Entry:
    """Perform one step. A stopped run gets its diagnoses and its report, and nothing else."""
    finished = run.steps
    if step not in finished:
        if run.is_stopped and step not in CLOSING:
            raise Refused("{run} has stopped, so {step} cannot run.", run=run.id, step=step)
        earlier = list(Step)[: list(Step).index(step)]
        if not run.is_stopped and (missing := [name for name in earlier if name not in finished]):
            raise Refused("{step} cannot run before {missing}.", step=step, missing=missing[0])
    entry = perform(run.journal, step, lambda: WORK[step](run), emitter_of(run))
    if step is Step.REVIEW:
        write_report(run)
        withdraw_reports(run.project, run.request.entity, run.request.period, but=run.id)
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


def _plan(run: Run) -> Work:
    planned = make_plan(run.project, run.request)
    inputs = {f"skills/{skill.manifest.name}": skill.hash for skill in planned.skills}
    return Work(planned.record, planned.notes, planned.skills, inputs=inputs)


def _priors(run: Run) -> Work:
    work = variance.gather_priors(run)
    assert isinstance(work.record, Priors)
    return replace(work, record=policy.with_precedents(run, work.record))


def _compare(run: Run) -> Work:
    work = variance.compare(run)
    return replace(work, findings=[*policy.findings(run), *work.findings])


def _prove(run: Run) -> Work:
    rested_on = run.hashes(Step.DEFINITIONS, Step.STAGE, Step.COMPUTE, Step.ADJUST, Step.CHECK_CELLS)
    reuse = Reuse(run)
    summed = reuse.summed()
    findings = [*missing_proofs(run), *(second_sum.findings(run) if summed is None else summed)]
    return Work(findings=findings, inputs=rested_on, reused=reuse.told)


def _review(run: Run) -> Work:
    # What was said under a name that nobody proved does not answer a query in production.
    earlier = [one.journal for one in run.earlier_runs() if run.project.is_test or not _was_a_test(one)]
    carry_over(run.journal, earlier, run.findings, figures_of(run))
    digest = digest_of(run)
    report = run.files.put_bytes(render(review_of(run, digest, {})).encode())
    return Work(Reviewed(digest=digest, report=report), inputs=run.hashes(*Step), outputs={"report": report})


def _was_a_test(run: Run) -> bool:
    plan = run.maybe(Step.PLAN, FilingPlan)
    return plan is not None and plan.is_test


WORK: Mapping[Step, Callable[[Run], Work]] = {
    Step.PLAN: _plan,
    Step.DEFINITIONS: computing.resolve_definitions,
    Step.PRIORS: _priors,
    Step.SNAPSHOT: receiving.take_snapshot,
    Step.STAGE: receiving.stage_tables,
    Step.CHECK_INPUTS: receiving.check_inputs,
    Step.COMPUTE: computing.compute_cells,
    Step.ADJUST: adjusting.adjust_cells,
    Step.CHECK_CELLS: rounding.check_cells,
    Step.ROUND: rounding.round_figures,
    Step.CHECK_FILED: rounding.check_filed,
    Step.COMPARE: _compare,
    Step.PROVE: _prove,
    Step.DIAGNOSE: diagnose,
    Step.REVIEW: _review,
}
