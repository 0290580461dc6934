"""What people do to a finished run: explain and assign its findings, and approve or reject it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bythebook.app.actors import Actor, Duty
from bythebook.app.filing import coverage
from bythebook.app.filing.runs import viewer_of
from bythebook.core.errors import Forbidden, Refused
from bythebook.core.finding import Finding
from bythebook.core.names import one_name
from bythebook.core.period import Period
from bythebook.filing.diagnosis import narration
from bythebook.filing.digest import figures_of
from bythebook.filing.records import Reviewed
from bythebook.filing.reports.gathering import withdraw_reports, write_report
from bythebook.filing.run import Run
from bythebook.filing.signing import obstacles
from bythebook.filing.states import State, Step
from bythebook.harness import queries
from bythebook.harness.approval import PARTS, SignOff, require_shown, shown_explanations
from bythebook.harness.journal import attempt


@dataclass(frozen=True)
class Decision:
    run: str
    entity: str
    period: Period
    state: State
    digest: str
    by: str
    awaiting: Mapping[str, str]
    waiting: str
    """Who is next to sign: by form, and as a sentence."""


@dataclass(frozen=True)
class Awaited:
    """A run that can still be signed, and is not yet."""

    entity: str
    period: Period
    digest: str
    lines: Sequence[str]


def explain(actor: Actor, run_id: str, finding_ids: Sequence[str], text: str, *, same_cause: bool = False) -> list[str]:
    """With `same_cause`, also each open query that shares a diagnosis with one of them. Returns those still open."""
    name, viewer = actor.acting(), viewer_of(actor, run_id)
    run = viewer.run
    findings = [_finding(run, name, "explain", id_) for id_ in finding_ids]
    if same_cause:
        alike = {id_ for one in run.diagnoses if not set(finding_ids).isdisjoint(one.findings) for id_ in one.findings}
        others = queries.open_queries(run.journal, run.findings)
        findings += [query for query in others if query.id in alike and query.id not in finding_ids]
    for finding in findings:
        coverage.require_finding(viewer, finding, f"explain {run.id}")
    with attempt(run.journal, name, "explain"):
        figures = figures_of(run)
        for finding in findings:
            queries.explain(run.journal, finding, figures(finding), text, name)
        _require_open(run)
    write_report(run)
    return [query.id for query in queries.open_queries(run.journal, run.findings)]


def assign(actor: Actor, run_id: str, finding_id: str, to: str, comment: str) -> str:
    """Returns the assignee's name."""
    name, viewer = actor.acting(), viewer_of(actor, run_id)
    run = viewer.run
    finding = _finding(run, name, "assign", finding_id)
    coverage.require_finding(viewer, finding, f"assign {run.id}")
    with attempt(run.journal, name, "assign"):
        if run.state in (State.RUNNING, State.RELEASED):
            raise Refused("{run} is {state}, so its findings cannot be assigned.", run=run.id, state=run.state)
        entry = queries.assign(run.journal, finding, one_name(to), comment, name)
    write_report(run)
    return entry.details["to"]


def accept_narrative(actor: Actor, run_id: str, finding_id: str, shown: str | None = None) -> str:
    """Takes a model's text of a finding in place of the template's. Returns who accepted it."""
    name, viewer = actor.acting(), viewer_of(actor, run_id)
    run = viewer.run
    coverage.require_finding(viewer, _finding(run, name, "accept", finding_id), f"accept {run.id}")
    entry = narration.accept(run, finding_id, name, shown)
    write_report(run)
    return entry.actor


def approve(
    actor: Actor,
    run_id: str,
    *,
    shown: str | None = None,
    comment: str = "",
    forms: Sequence[str] = (),
    explanations: str | None = None,
) -> Decision:
    """`shown` is the digest, or its start, on the report that the approver read; `explanations` the hash of those."""
    name, run = actor.acting(Duty.APPROVE), Run.find(actor.project, run_id)
    try:
        with attempt(run.journal, name, "approve"):
            signing = run.signoff(obstacles.verified_digest(run))
            _require_read(run, signing.digest, shown, explanations)
            entry = signing.approve(name, comment, forms or _own_forms(actor, name, signing))
            actor.require_forms(entry.details[PARTS].split(), "approve")
    except Refused:
        withdraw_reports(run.project, run.request.entity, run.request.period)
        raise
    write_report(run)
    return _decided(run, name, signing.digest)


def reject(actor: Actor, run_id: str, comment: str) -> Decision:
    """A rejection ends every form of the run, so it takes a role that covers them all, or a signer named for one."""
    name, run = actor.acting(Duty.APPROVE), Run.find(actor.project, run_id)
    with attempt(run.journal, name, "reject"):
        _require_open(run)
        signing = run.signoff(run.record(Step.REVIEW, Reviewed).digest)
        named_for = (form for form, line in signing.lines.items() if any(one.may_be(name) for one in line.approvers))
        if not any(map(actor.reader.sees, named_for)):
            actor.require_forms(run.plan.filed, "reject")
        signing.reject(name, comment)
    write_report(run)
    withdraw_reports(run.project, run.request.entity, run.request.period)
    return _decided(run, name, signing.digest)


def answer(actor: Actor, run_id: str, shown: str, comment: str) -> str | None:
    """An approval given to a waiting task. Returns why it does not count yet, if the task should wait on.

    Somebody who may never sign the run is refused outright.
    """
    name, run = actor.acting(Duty.APPROVE), Run.find(actor.project, run_id)
    try:
        approve(actor, run_id, shown=shown, comment=comment)
    except Refused as refusal:
        if isinstance(refusal, Forbidden) or run.signoff(run.record(Step.REVIEW, Reviewed).digest).barred(name):
            raise
        return str(refusal)
    return None


def is_released(actor: Actor, run_id: str) -> bool:
    return Run.find(actor.project, run_id).state is State.RELEASED


def awaited(actor: Actor, run_id: str) -> Awaited | None:
    """None once everyone has signed. A run that no signature can save is refused."""
    run = Run.find(actor.project, run_id)
    found = list(obstacles.obstacles(run))
    if final := next((obstacle for obstacle in found if not obstacle.can_be_cleared), None):
        raise obstacles.refusal_of(final)
    signing = run.signoff(run.record(Step.REVIEW, Reviewed).digest)
    if signing.is_complete and not found:
        return None
    lines = [f"{run.id}: {', '.join(run.issuing)}", f"填表人 Maker: {run.maker}", signing.waiting]
    return Awaited(run.request.entity, run.request.period, obstacles.digest_to_sign(run), lines)


def _finding(run: Run, name: str, what: str, id_: str) -> Finding:
    with attempt(run.journal, name, what):
        for finding in run.findings:
            if finding.id == id_:
                return finding
        raise Refused("{run} has no finding {id!r}. `bythebook status {run}` lists them.", run=run.id, id=id_)


def _require_open(run: Run) -> None:
    if obstacle := obstacles.closed(run):
        raise obstacles.refusal_of(obstacle)


def _require_read(run: Run, result: str, shown: str | None, explanations: str | None) -> None:
    """An approval binds what the signer saw, so words that have replaced those on their page need another reading."""
    to_sign = obstacles.digest_to_sign(run)
    is_reworded = to_sign != result
    if explanations not in (None, shown_explanations(run.journal)):
        raise Refused("An explanation has changed since you read the report. Read it again.")
    if is_reworded and shown is None and not run.plan.is_test:
        raise Refused(
            "The report of {run} has been reworded since it was made. Read it again, and approve with the --digest "
            "that it gives.",
            run=run.id,
        )
    if is_reworded and shown is not None and not to_sign.startswith(shown.lower()):
        raise Refused(
            "The report of {run} has been reworded, and {shown} is not its digest now. An explanation has changed, or "
            "a model's text was accepted. Read the report again, and approve with the --digest that it gives.",
            run=run.id,
            shown=shown,
        )
    require_shown(run.id, to_sign, shown)


def _own_forms(actor: Actor, name: str, signing: SignOff) -> list[str]:
    """The forms that await that person, of those that their roles cover."""
    return [form for form, line in signing.lines.items() if line.awaits(name) and actor.reader.sees(form)]


def _decided(run: Run, name: str, digest: str) -> Decision:
    now = run.signoff(digest)
    return Decision(run.id, run.request.entity, run.request.period, run.state, digest, name, now.awaited, now.waiting)
