"""What people do to a finished run, and what must still be true when they do."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from bythebook.compute.rounding import Filed
from bythebook.core.errors import Refused, Unavailable
from bythebook.core.finding import Finding, red_lines
from bythebook.filing import standing
from bythebook.filing.assurance import mapping_changes
from bythebook.filing.comparison import priors_of, variance_findings
from bythebook.filing.course import State, Step
from bythebook.filing.definitions import doubted
from bythebook.filing.deliveries import is_folder
from bythebook.filing.digest import digest_of, figures_of
from bythebook.filing.footing import rounding_objections
from bythebook.filing.planning import make_plan
from bythebook.filing.priors import Released
from bythebook.filing.proofs import missing_proofs
from bythebook.filing.records import InForce, Reviewed
from bythebook.filing.review import write_report
from bythebook.filing.run import Run
from bythebook.filing.steps import definitions_in_force
from bythebook.filing.viewing import Viewer
from bythebook.harness import queries
from bythebook.harness.access import Reader
from bythebook.harness.approval import PARTS, require_shown, shown_explanations
from bythebook.harness.audit import of_identities
from bythebook.harness.journal import Act, Entry, attempt
from bythebook.harness.proposals import Proposals
from bythebook.intake.snapshot import Snapshot, redelivered
from bythebook.rulebook.regulations import Regulations


def explain(run: Run, finding_id: str, text: str, actor: str) -> Entry:
    with attempt(run.journal, actor, "explain"):
        finding = _finding(run, finding_id)
        entry = queries.explain(run.journal, finding, figures_of(run)(finding), text, actor)
        _require_open(run)
    write_report(run)
    return entry


def assign(run: Run, finding_id: str, to: str, comment: str, actor: str) -> Entry:
    with attempt(run.journal, actor, "assign"):
        if run.state in (State.RUNNING, State.RELEASED):
            raise Refused(f"{run.id} is {run.state}, so its findings cannot be assigned.")
        entry = queries.assign(run.journal, _finding(run, finding_id), to, comment, actor)
    write_report(run)
    return entry


def approve(
    run: Run,
    actor: str,
    comment: str = "",
    shown: str | None = None,
    forms: Sequence[str] = (),
    explanations: str | None = None,
) -> Entry:
    """`shown` is the digest, or its start, on the report that the approver read; `explanations` the hash of those."""
    with attempt(run.journal, actor, "approve"):
        digest = verified_digest(run)
        require_shown(run.id, digest, shown)
        if explanations not in (None, shown_explanations(run.journal)):
            raise Refused("An explanation has changed since you read the report. Read it again.")
        entry = run.signoff(digest).approve(actor, comment, forms)
        Reader.named(run.project, actor).require_forms(entry.details[PARTS].split(), "approve")
    write_report(run)
    return entry


def reject(run: Run, actor: str, comment: str) -> Entry:
    with attempt(run.journal, actor, "reject"):
        _require_open(run)
        entry = run.signoff(run.record(Step.REVIEW, Reviewed).digest).reject(actor, comment)
    write_report(run)
    return entry


def verified_digest(run: Run) -> str:
    """The digest of a run that may be filed: whole, proved, and not overtaken by anything since."""
    _require_open(run)
    if not run.issuing:
        raise Refused(f"{', '.join(run.plan.gray)} is gray, so {run.id} releases nothing. Use `bythebook compare`.")
    digest = digest_of(run)
    if digest != run.record(Step.REVIEW, Reviewed).digest:
        raise Refused(f"{run.id} has changed since its review report was written.")
    if findings := missing_proofs(run):
        raise Refused(f"{run.id} cannot be proved: {'; '.join(map(str, findings))}.")
    if objections := rounding_objections(run):
        raise Refused(f"The rounding of {run.id} does not verify: {objections[0]}.")
    _require_same_rules(run)
    _require_same_editions(run)
    _require_same_data(run)
    return digest


def unproved_approvals(run: Run) -> Iterator[str]:
    """Of the run, and of the changes and promotions that it rests on. A test project takes names on trust."""
    if not run.plan.is_test:
        proposals = Proposals(run.project.store, None)
        ids = dict.fromkeys((*run.plan.proposals, *run.plan.promotions.values()))
        yield from of_identities([run.journal, *(proposals.find(id_).journal for id_ in ids)])


def _finding(run: Run, id_: str) -> Finding:
    for finding in run.findings:
        if finding.id == id_:
            return finding
    raise Refused(f"{run.id} has no finding {id_!r}. `bythebook status {run.id}` lists them.")


def _require_open(run: Run) -> None:
    if lines := red_lines(run.findings):
        shown = Viewer(run, Reader.anyone(run.project)).finding(lines[0])
        raise Refused(f"{run.id} has stopped, and cannot be filed: {shown}.")
    if missing := [step for step in Step if step not in run.steps]:
        raise Refused(f"{run.id} has not finished: {missing[0]} is still to run.")
    if run.request.rehearsal:
        raise Refused(f"{run.id} is a rehearsal, so there is nothing to sign.")
    if run.journal.entries(Act.RELEASED):
        raise Refused(f"{run.id} has been released, and its editions do not change.")
    for rejection in run.journal.entries(Act.REJECTED):
        raise Refused(f"{rejection.actor} has rejected {run.id}: “{rejection.text}” Run again.")


def _require_same_rules(run: Run) -> None:
    try:
        plan = make_plan(run.project, run.request).record
        definitions = definitions_in_force(run)
    except Unavailable:
        raise
    except Refused as refusal:
        raise Refused(f"The rulebook has changed since {run.id} was made: {refusal}") from None
    if ids := ", ".join(sorted(plan.proposals.keys() ^ run.plan.proposals.keys())):
        raise Refused(f"What is approved has changed since {run.id} was made: {ids}. Run again.")
    aside = {"absent", "budget", "deadlines"}
    same_plan = plan.model_dump(exclude=aside) == run.plan.model_dump(exclude=aside)
    if not same_plan or definitions.definitions.keys() != run.record(Step.DEFINITIONS, InForce).definitions.keys():
        raise Refused(f"The skills or settings for {run.request.period} have changed since {run.id}. Run again.")
    raised = {finding.id for finding in run.findings}
    for finding in doubted(definitions, Regulations(run.project.root), run.request.period):
        if finding.id not in raised:
            raise Refused(f"A regulation that came after {run.id} raises a query: {finding}. Run again.")


def _require_same_editions(run: Run) -> None:
    """Another run may have released a linked form, or resubmitted an earlier period, while this one waited."""
    then, now = run.priors, priors_of(run)
    _require_same_standing(run, {form: e for form, e in now.editions.items() if e != then.editions.get(form)})
    seen = [finding.rows for finding in run.findings]
    for finding in mapping_changes(run, now.mappings) if now.mappings != then.mappings else ():
        if finding.rows not in seen:
            raise Refused(f"An edition that came after {run.id} raises a query: {finding}. Run again.")
    used = {(prior.form, prior.period): prior.fingerprint for prior in then.priors}
    for prior in now.priors:
        if used.get((prior.form, prior.period), prior.fingerprint) != prior.fingerprint:
            raise Refused(
                f"{prior.form} for {prior.period} has changed since {run.id} used it ({prior.source}). Run again."
            )
    if now.priors != then.priors:
        raised = {(finding.rule, cell) for finding in run.findings for cell in finding.cells}
        for finding in variance_findings(run, now.series(run.files)):
            if any((finding.rule, cell) not in raised for cell in finding.cells):
                raise Refused(f"History that came after {run.id} raises a query: {finding}. Run again.")


def _require_same_standing(run: Run, newer: Mapping[str, Released]) -> None:
    ours = run.record(Step.ROUND, Filed).by_cell()
    for form in standing.against(run, newer):
        if form.form in run.issuing:
            raise Refused(f"{form.form} has been released or returned since {run.id} was made. Run again.")
        if form.changed:
            raise Refused(f"{form.changed[0]} has been released from other data since {run.id} was made. Run again.")
        if differing := [cell for cell, filed in form.filed.items() if ours[cell] != filed]:
            raise Refused(f"{differing[0]} has been released with another rounding since {run.id} was made. Run again.")


def _require_same_data(run: Run) -> None:
    snapshot = run.record(Step.SNAPSHOT, Snapshot)
    if is_folder(run.request.data) and (files := redelivered(Path(run.request.data), snapshot)):
        raise Refused(
            f"{', '.join(files)} in {run.request.data} has changed since {run.id} read it. Run again; "
            "or, if the new file belongs to another period, move it to a folder of its own."
        )
    ours = run.figures.exact()
    for later in run.later_runs():
        if later.state is State.REJECTED and later.record(Step.REVIEW, Reviewed).digest == digest_of(run):
            raise Refused(f"{later.id}, which has the same digest as {run.id}, has since been rejected. Run again.")
        if later.state not in (State.STOPPED, State.RUNNING, State.REJECTED):
            for cell, exact in later.figures.exact().items():
                if ours.get(cell, exact) != exact:
                    raise Refused(f"{run.id} is superseded: {later.id} has since given another {cell}.")
