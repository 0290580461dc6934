"""The steps of a filing. Each goes from stored records to stored records, and is safe to repeat.

To add a step: name it in `Step`, at its place in the order; write its function in `steps/`; list it in `ON_RECORDS`.
"""

from collections.abc import Callable, Mapping
from functools import partial

from bythebook.compute.dbt import warm_up
from bythebook.compute.standby import standby
from bythebook.core.errors import Refused
from bythebook.filing.context import FilingContext
from bythebook.filing.diagnosis.narration import narrate
from bythebook.filing.digest import digest_of, figures_of
from bythebook.filing.lineage_events import emitter_of
from bythebook.filing.opening import definitions, history, planning
from bythebook.filing.records import FilingPlan, Reviewed
from bythebook.filing.reports.gathering import review_of, withdraw_reports, write_report
from bythebook.filing.reports.page import render
from bythebook.filing.run import Run
from bythebook.filing.states import CLOSING, Step
from bythebook.filing.steps import adjusting, computing, diagnosing, input_changes, proofs, rounding, variance
from bythebook.filing.tables.deliveries import take_snapshot
from bythebook.filing.tables.steps import stage_tables
from bythebook.harness.journal import Entry
from bythebook.harness.queries import carry_over
from bythebook.harness.steps import Work, perform
from bythebook.llm.briefs import Language


def write_review(run: Run) -> Work:
    """The step `review`. Its report is masked by the roles of today, and is no part of the digest."""
    # What was said under a name that nobody proved does not answer a query in production.
    earlier = [other.journal for other in run.earlier_runs() if _is_a_test(run) or not _is_a_test(other)]
    carry_over(run.journal, earlier, run.findings, figures_of(run))
    digest = digest_of(run)
    report = run.files.put_bytes(render(review_of(run, digest, {})).encode())
    return Work(Reviewed(digest=digest, report=report), inputs=run.hashes(*Step), outputs={"report": report})


def _is_a_test(run: Run) -> bool:
    plan = run.maybe(Step.PLAN, FilingPlan)
    return plan.is_test if plan else run.project.is_test


ON_PROJECT: Mapping[Step, Callable[[Run], Work]] = {
    Step.PLAN: planning.plan_run,
    Step.DEFINITIONS: definitions.resolve_definitions,
    Step.PRIORS: history.gather_priors,
    Step.SNAPSHOT: take_snapshot,
    Step.REVIEW: write_review,
}
"""The steps that must look outside the run. Each records what it took."""

ON_RECORDS: Mapping[Step, Callable[[FilingContext], Work]] = {
    Step.STAGE: stage_tables,
    Step.CHECK_INPUTS: input_changes.check_inputs_with_history,
    Step.COMPUTE: computing.compute_cells,
    Step.ADJUST: adjusting.adjust_cells,
    Step.CHECK_CELLS: rounding.check_cells,
    Step.ROUND: rounding.round_figures,
    Step.CHECK_FILED: rounding.check_filed,
    Step.COMPARE: variance.compare,
    Step.PROVE: proofs.prove,
    Step.DIAGNOSE: diagnosing.diagnose,
}
"""The steps that get stored records alone, and so cannot reach the settings or the working tree."""


def work(step: Step, run: Run) -> Work:
    return ON_PROJECT[step](run) if step in ON_PROJECT else ON_RECORDS[step](run.context)


def advance(run: Run, step: Step) -> Entry:
    """Perform one step. A stopped run gets its diagnoses and its report, and nothing else."""
    finished = run.steps
    if step not in finished:
        if run.is_stopped and step not in CLOSING:
            raise Refused("{run} has stopped, so {step} cannot run.", run=run.id, step=step)
        earlier = list(Step)[: list(Step).index(step)]
        if not run.is_stopped and (missing := [name for name in earlier if name not in finished]):
            raise Refused("{step} cannot run before {missing}.", step=step, missing=missing[0])
    entry = perform(run.journal, step, partial(work, step, run), emitter_of(run))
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
