"""What has happened since a run was made that it knows nothing of: in other runs, the rulebook or the delivery."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bythebook.compute.rounding import Filed
from bythebook.core.errors import Refused, Unavailable
from bythebook.core.finding import Finding, Severity
from bythebook.core.messages import tr
from bythebook.core.record import Text
from bythebook.filing.editions import comparison as standing
from bythebook.filing.opening.definitions import definitions_in_force, doubted
from bythebook.filing.opening.history import priors_of
from bythebook.filing.opening.planning import make_plan
from bythebook.filing.priors import Priors, StandingEdition
from bythebook.filing.records import InForce, Reviewed
from bythebook.filing.run import Run
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import State, Step
from bythebook.filing.steps import policy, rounding, variance
from bythebook.filing.steps.input_changes import input_changes, mapping_changes
from bythebook.filing.tables import deliveries
from bythebook.filing.tables.delivery_changes import newer_tables, require_unchanged
from bythebook.harness.approval import Obstacle
from bythebook.rulebook.regulations import Regulations

STALE = "stale"
UNREACHABLE = "unreachable"

_NO_PART_OF_THE_RESULT = {"absent", "budget", "deadlines", "software"}
"""The fields of a plan that may change under a run. Its figures are on the record, whatever is installed later."""


def staleness(run: Run, *, ask_warehouse: bool = True) -> Iterator[Obstacle]:
    """The run must be finished. The cheaper looks come first, for a caller that needs only one reason."""
    yield from _in_later_runs(run)
    yield from _in_rules(run)
    yield from _in_history(run)
    if ask_warehouse or run.request.data != deliveries.WAREHOUSE:
        yield from _in_delivery(run)


def _stale(zh: str, en: str) -> Obstacle:
    return Obstacle(STALE, Text(zh=f"{zh}。请重新运行。", en=f"{en}. Run again."))


def _in_later_runs(run: Run) -> Iterator[Obstacle]:
    """Only the latest word on the period may be filed, even if that run got no further than its data."""
    digest = run.record(Step.REVIEW, Reviewed).digest
    for later in run.later_runs():
        state, reviewed = later.state, later.maybe(Step.REVIEW, Reviewed)
        if state is State.REJECTED and reviewed and reviewed.digest == digest:
            yield _stale(
                f"摘要与 {run.id} 相同的 {later.id} 已被退回",
                f"{later.id}, which has the same digest as {run.id}, has since been rejected",
            )
        elif state in (State.STOPPED, State.RUNNING, State.REJECTED):
            if tables := ", ".join(newer_tables(later, run)):
                yield _stale(
                    f"{run.id} 已被取代：{later.id} 此后收到了另一份 {tables}",
                    f"{run.id} is superseded: {later.id}, which is {state}, has since been given another {tables}",
                )
        else:
            ours = run.figures.exact()
            if cell := next((c for c, exact in later.figures.exact().items() if ours.get(c, exact) != exact), None):
                yield Obstacle(
                    STALE,
                    tr(
                        "{run} is superseded: {later} has since given another {cell}.",
                        run=run.id,
                        later=later.id,
                        cell=cell,
                    ),
                )


def _in_rules(run: Run) -> Iterator[Obstacle]:
    try:
        plan, definitions = make_plan(run.project, run.request).record, definitions_in_force(run)
    except Unavailable:
        raise
    except Refused as refusal:
        said = tr("The rulebook has changed since {run} was made: {refusal}", run=run.id, refusal=refusal)
        yield Obstacle(STALE, said)
        return
    is_same_plan = plan.model_dump(exclude=_NO_PART_OF_THE_RESULT) == run.plan.model_dump(
        exclude=_NO_PART_OF_THE_RESULT
    )
    if ids := ", ".join(sorted(plan.proposals.keys() ^ run.plan.proposals.keys())):
        yield _stale(
            f"{run.id} 之后已批准的变更有变化：{ids}", f"What is approved has changed since {run.id} was made: {ids}"
        )
    elif not is_same_plan or definitions.definitions.keys() != run.record(Step.DEFINITIONS, InForce).definitions.keys():
        yield _stale(
            f"{run.id} 之后，{run.request.period} 的技能或设置有改动",
            f"The skills or settings for {run.request.period} have changed since {run.id}",
        )
    raised = {finding.id for finding in run.findings}
    for finding in doubted(definitions, Regulations(run.project.root), run.request.period):
        if finding.id not in raised:
            yield _stale(
                f"{run.id} 之后导入的法规引起质询：{finding.message.zh}",
                f"A regulation that came after {run.id} raises a query: {finding}",
            )


def _in_history(run: Run) -> Iterator[Obstacle]:
    """Another run may have released a linked form, or an earlier period, while this one waited."""
    then, now = run.priors, priors_of(run)
    if now == then:
        return
    newer = {form: edition for form, edition in now.editions.items() if edition != then.editions.get(form)}
    found = [*_in_editions(run, newer), *_in_priors_used(run, now)]
    yield from found or _in_new_findings(run, now)


def _in_editions(run: Run, newer: Mapping[str, StandingEdition]) -> Iterator[Obstacle]:
    ours = run.record(Step.ROUND, Filed).by_cell()
    for form in standing.against(run, newer):
        if form.form in run.issuing:
            yield _stale(
                f"{run.id} 之后 {form.form} 已发布或被退回",
                f"{form.form} has been released or returned since {run.id} was made",
            )
        elif form.changed:
            yield _stale(
                f"{run.id} 之后 {form.changed[0]} 已按其他数据发布",
                f"{form.changed[0]} has been released from other data since {run.id} was made",
            )
        elif differing := [cell for cell, filed in form.filed.items() if ours[cell] != filed]:
            yield _stale(
                f"{run.id} 之后 {differing[0]} 已按不同的舍入发布",
                f"{differing[0]} has been released with another rounding since {run.id} was made",
            )


def _in_priors_used(run: Run, now: Priors) -> Iterator[Obstacle]:
    current = {(prior.form, prior.period): prior for prior in now.priors}
    if gone := ", ".join(run.priors.editions.keys() - now.editions.keys()):
        yield _stale(
            f"{run.id} 所依据的 {gone} 版本已不再有效", f"The edition of {gone} that {run.id} rests on no longer counts"
        )
    for used in run.priors.priors:
        prior = current.get((used.form, used.period))
        if prior is None:
            yield _stale(
                f"{run.id} 所用的 {used.period} {used.form} 已不再算作往期数据",
                f"{used.form} for {used.period}, which {run.id} used, no longer counts as history",
            )
        elif prior.fingerprint != used.fingerprint:
            yield _stale(
                f"{run.id} 所用的 {prior.period} {prior.form} 此后已变（{prior.run}）",
                f"{prior.form} for {prior.period} has changed since {run.id} used it ({prior.source})",
            )


def _in_new_findings(run: Run, now: Priors) -> Iterator[Obstacle]:
    """Puts the run again to every check that reads history, with the history of today in place of its own."""
    anew = FilingRecords(run.journal)
    anew.priors = now
    context = replace(run.context, run=anew)
    found = [*mapping_changes(context), *variance.compare_figures(anew).findings]
    if anew.priors.tables != run.priors.tables:
        found += input_changes(context)
    if anew.priors.priors != run.priors.priors and any(checks.looks_back for checks in run.checks.values()):
        found += rounding.check_cells(context).findings
    raised = run.findings
    for finding in sorted(found, key=lambda one: one.severity is not Severity.RED_LINE):
        if finding.severity is not Severity.NOTE and not _is_among(finding, raised):
            zh, en = ("红线", "red line") if finding.severity is Severity.RED_LINE else ("质询", "query")
            yield _stale(
                f"{run.id} 之后出现的往期数据引起{zh}：{finding.rule}（{finding.place}）",
                f"History that came after {run.id} raises a {en}: {finding.rule} at {finding.place}",
            )
    if unseen := policy.changed_settings(anew) - policy.changed_settings(run):
        paths = ", ".join(sorted({path for _, path, _ in unseen}))
        yield _stale(
            f"{run.id} 之后发布的报表采用了不同的设置：{paths}",
            f"An edition that came after {run.id} was made under another policy: {paths}",
        )


def _is_among(finding: Finding, raised: list[Finding]) -> bool:
    """Whether the signer has been shown it: the same rule on the same cells or, if it has none, the same rows."""
    alike = [one for one in raised if one.rule == finding.rule]
    if finding.cells:
        return {cell for one in alike for cell in one.cells}.issuperset(finding.cells)
    return any((one.place, one.rows) == (finding.place, finding.rows) for one in alike)


def _in_delivery(run: Run) -> Iterator[Obstacle]:
    try:
        require_unchanged(run)
    except Unavailable as outage:
        yield Obstacle(UNREACHABLE, Text(zh=f"无法确认数据未变：{outage}", en=str(outage)), can_be_cleared=True)
    except Refused as refusal:
        yield Obstacle(STALE, Text(zh=f"{run.id} 读取之后数据有变，请重新运行：{refusal}", en=str(refusal)))
