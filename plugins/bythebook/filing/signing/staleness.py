"""What has happened since a run was made that it knows nothing of: in other runs, the rulebook or the delivery."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from bythebook.checks.variance import VARIANCE_RULES
from bythebook.compute.rounding import Filed
from bythebook.core import Finding, Refused, Severity, Text, listed, tr
from bythebook.filing.causes.queries import queries_by_row
from bythebook.filing.editions import comparison as standing
from bythebook.filing.opening.definitions import definitions_in_force, doubted
from bythebook.filing.opening.earlier_snapshots import IN_DOUBT
from bythebook.filing.opening.history import priors_of
from bythebook.filing.opening.planning import make_plan
from bythebook.filing.priors import Priors, StandingEdition
from bythebook.filing.records import DefinitionsInForce, FilingPlan
from bythebook.filing.run import Run
from bythebook.filing.run_records import FilingRecords
from bythebook.filing.states import Step
from bythebook.filing.steps import policy, rounding, variance
from bythebook.filing.steps.input_changes import input_changes, mapping_changes
from bythebook.filing.tables.delivery_changes import delivery_obstacles, newer_tables
from bythebook.harness.approval import STALE, Obstacle
from bythebook.harness.workflows.states import State
from bythebook.rulebook.regulations import Regulations

_NO_PART_OF_THE_RESULT = {"absent", "budget", "deadlines", "earlier", "software", "teams"}
"""The fields of a plan that may change under a run. Its figures are on the record, whatever is installed later."""


def staleness(run: Run) -> Iterator[Obstacle]:
    """The run must be finished. The cheaper looks come first, for a caller that needs only one reason."""
    yield from stale_by_records(run)
    yield from delivery_obstacles(run)


def stale_by_records(run: Run) -> Iterator[Obstacle]:
    """What the store and the project's files show, without a look at the delivery."""
    reasons = chain((reason for _, reason in overtaking_runs(run)), _in_rules(run), _in_history(run))
    return (Obstacle(STALE, tr("{reason}. Run again.", reason=reason)) for reason in reasons)


def overtaking_runs(run: Run) -> Iterator[tuple[Run, Text]]:
    """Only the latest word on the period may be filed, even if that run got no further than its data."""
    for later in run.later_runs():
        if reason := _overtaken(run, later):
            yield later, reason


def _overtaken(run: Run, later: Run) -> Text | None:
    state, ids = later.state, {"run": run.id, "later": later.id}
    if state is State.REJECTED and later.is_finished and later.digest == run.digest:
        return tr("{later}, which has the same digest as {run}, has since been rejected", **ids)
    if state in (State.STOPPED, State.RUNNING, State.REJECTED):
        if not (tables := newer_tables(later, run)):
            return None
        what = {"state": state, "tables": listed(tables)}
        return tr(
            "{run} is superseded: {later}, which is {state}, has since been given another {tables}", **ids, **what
        )
    ours = run.figures.contents()
    cell = next((c for c, exact in later.figures.contents().items() if ours.get(c, exact) != exact), None)
    return tr("{run} is superseded: {later} has since given another {cell}", **ids, cell=cell) if cell else None


def _in_rules(run: Run) -> Iterator[Text]:
    try:
        (plan, _, notes), definitions = make_plan(run.project, run.request), definitions_in_force(run)
    except Refused as refusal:
        yield tr("The rulebook has changed since {run} was made ({refusal})", run=run.id, refusal=refusal)
        return
    yield from _in_earlier_tables(run, plan, notes)
    now, then = (one.model_dump(exclude=_NO_PART_OF_THE_RESULT) for one in (plan, run.plan))
    if ids := sorted(plan.proposals.keys() ^ run.plan.proposals.keys()):
        yield tr("What is approved has changed since {run} was made: {ids}", run=run.id, ids=listed(ids))
    elif forms := sorted(plan.periods.keys() - run.plan.periods.keys()):
        yield tr("{run} was not checked against {forms}, which it now must be", run=run.id, forms=listed(forms))
    elif (
        now != then
        or definitions.definitions.keys() != run.record(Step.DEFINITIONS, DefinitionsInForce).definitions.keys()
    ):
        yield tr("The skills or settings for {period} have changed since {run}", period=run.request.period, run=run.id)
    raised = {finding.id for finding in run.findings}
    for finding in doubted(definitions, Regulations(run.project.root), run.request.period):
        if finding.id not in raised:
            yield tr("A regulation that came after {run} raises a query: {query}", run=run.id, query=finding.summary)


def _in_earlier_tables(run: Run, plan: FilingPlan, notes: Sequence[Finding]) -> Iterator[Text]:
    """The earlier period may have been resubmitted, returned or imported again."""
    for name, now in plan.earlier.items():
        if now.earlier and (then := run.plan.earlier.get(name)) and then.hashes != now.hashes:
            about = {"table": name, "run": run.id, "origin": now.earlier.text}
            yield tr("{table} has changed since {run} read it, and is now the table {origin}", **about)
            return
    for note in notes:
        if note.rule == IN_DOUBT and note not in run.findings:
            yield tr("History that came after {run} raises a query: {query}", run=run.id, query=note.message)


def _in_history(run: Run) -> Iterator[Text]:
    """Another run may have released a linked form, or an earlier period, while this one waited."""
    then, now = run.priors, priors_of(run)
    if now == then:
        return
    newer = {form: edition for form, edition in now.editions.items() if edition != then.editions.get(form)}
    found = [*_in_editions(run, newer), *_in_priors_used(run, now)]
    yield from found or _in_new_findings(run, now)


def _in_editions(run: Run, newer: Mapping[str, StandingEdition]) -> Iterator[Text]:
    ours = run.record(Step.ROUND, Filed).by_cell()
    for form in standing.against(run, newer):
        if form.form in run.issuing:
            yield tr("{form} has been released or returned since {run} was made", form=form.form, run=run.id)
        elif form.changed:
            yield tr("{cell} has been released from other data since {run} was made", cell=form.changed[0], run=run.id)
        elif cell := next((cell for cell, filed in form.filed.items() if ours[cell] != filed), None):
            yield tr("{cell} has been released with another rounding since {run} was made", cell=cell, run=run.id)


def _in_priors_used(run: Run, now: Priors) -> Iterator[Text]:
    current = {(prior.form, prior.period): prior for prior in now.priors}
    if gone := sorted(run.priors.editions.keys() - now.editions.keys()):
        yield tr("The edition of {forms} that {run} rests on no longer counts", forms=listed(gone), run=run.id)
    for used in run.priors.priors:
        prior, about = current.get((used.form, used.period)), {"form": used.form, "period": used.period, "run": run.id}
        if prior is None:
            yield tr("{form} for {period}, which {run} used, no longer counts as history", **about)
        elif prior.fingerprint != used.fingerprint:
            yield tr("{form} for {period} has changed since {run} used it ({source})", **about, source=prior.origin)


def _in_new_findings(run: Run, now: Priors) -> Iterator[Text]:
    """Puts the run again to every check that reads history, with the history of today in place of its own."""
    anew = FilingRecords(run.journal)
    anew.priors = now
    context = replace(run.context, run=anew)
    judged = variance.judge_figures(anew)
    found = [*mapping_changes(context), *judged.findings]
    asked = {cell for finding in run.findings if finding.rule in VARIANCE_RULES for cell in finding.cells}
    found += queries_by_row([one for one in judged.outliers if str(one.cell) not in asked])
    if anew.priors.tables != run.priors.tables:
        found += input_changes(context)
    if anew.priors.priors != run.priors.priors and any(checks.looks_back for checks in run.checks.values()):
        found += rounding.check_cells(context).findings
    raised = run.findings
    for finding in sorted(found, key=lambda one: one.severity is not Severity.RED_LINE):
        if finding.severity is not Severity.NOTE and not _is_among(finding, raised):
            kind = tr("a red line") if finding.severity is Severity.RED_LINE else tr("a query")
            what = {"kind": kind, "rule": finding.rule, "place": finding.place}
            yield tr("History that came after {run} raises {kind}: {rule} at {place}", run=run.id, **what)
    if unseen := policy.changed_settings(anew) - policy.changed_settings(run):
        paths = listed(sorted({path for _, path, _ in unseen}))
        yield tr("An edition that came after {run} was made under another policy: {paths}", run=run.id, paths=paths)


def _is_among(finding: Finding, raised: list[Finding]) -> bool:
    """Whether the signer has been shown it: the same rule on the same cells or, if it has none, the same rows."""
    alike = [one for one in raised if one.rule == finding.rule]
    if finding.cells:
        return {cell for one in alike for cell in one.cells}.issuperset(finding.cells)
    return any((one.place, one.rows) == (finding.place, finding.rows) for one in alike)
