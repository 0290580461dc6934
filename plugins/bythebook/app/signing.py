"""The way to a signature: explaining and assigning a run's findings, and answering a task that waits for one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bythebook.app import workflows
from bythebook.app.actors import Actor, Duty
from bythebook.app.filing.runs import viewer_of
from bythebook.core import Finding, Forbidden, Period, Refused, Text, folded, listed, one_name, tr, tr_as
from bythebook.filing import coverage
from bythebook.filing.diagnosis import narration
from bythebook.filing.digest import figures_of
from bythebook.filing.masking import Viewer
from bythebook.filing.reports.gathering import write_report
from bythebook.filing.run import Run
from bythebook.filing.signing import obstacles
from bythebook.harness import queries
from bythebook.harness.access import people_who
from bythebook.harness.events import FindingAssigned
from bythebook.harness.journal import attempt, words
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.harness.workflows.states import State
from bythebook.rulebook.sources import load_sources, owners_in

_UNASSIGNABLE = (State.RUNNING, State.RELEASED)


@dataclass(frozen=True)
class AwaitedSignOff:
    """A run that can still be signed, and is not yet."""

    entity: str
    period: Period
    digest: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Answering:
    """What a page may offer one person to do about a run's findings."""

    actor: Actor
    viewer: Viewer

    @cached_property
    def is_open(self) -> bool:
        return bool(self.actor.reader.duties) and not self.viewer.run.closed()

    @cached_property
    def may_assign(self) -> bool:
        return bool(self.actor.reader.duties) and self.viewer.run.state not in _UNASSIGNABLE

    @property
    def people(self) -> list[str]:
        """Those who have a duty, and the owners of the data. A finding may be assigned to anybody else too."""
        project = self.actor.project
        team = (name for duty in Duty for name in people_who(project, duty) or ())
        return list(dict.fromkeys([*team, *owners_in(load_sources(project.root)).values()]))

    def hindrance(self, findings: Sequence[Finding]) -> Text | None:
        return why_not_explain(self.viewer.run, self.actor.name, findings)

    def by_text(self, findings: Sequence[Finding]) -> dict[str, list[Finding]]:
        """Those that are explained, by their text. It is blank for a reader from whom explanations are masked."""
        explained, found = queries.explanations(self.viewer.run.journal), dict[str, list[Finding]]()
        for finding in (one for one in findings if one.id in explained):
            found.setdefault(explained[finding.id].text if self.viewer.sees_all_forms else "", []).append(finding)
        return found


def explain(actor: Actor, run_id: str, finding_ids: Sequence[str], text: str, *, same_cause: bool = False) -> list[str]:
    """With `same_cause`, also each open query that shares a diagnosis with one of them. Returns those still open."""
    actor.acting()
    _, run = workflows.find(actor, run_id, "explain")
    ids = list(finding_ids)
    if same_cause and isinstance(run, Run):
        alike = {id_ for one in run.diagnoses if not set(ids).isdisjoint(one.findings) for id_ in one.findings}
        ids += [query.id for query in queries.open_queries(run.journal, run.findings) if query.id in alike]
    return explain_each(actor, run_id, dict.fromkeys(ids, text))


def explain_each(actor: Actor, run_id: str, texts: Mapping[str, str]) -> list[str]:
    """Gives each finding its text, in place of any that it has: all, or none. Returns the queries still open."""
    name, (workflow, run) = actor.acting(), workflows.find(actor, run_id, "explain")
    findings, figures = [_finding(run, name, "explain", id_) for id_ in texts], None
    if isinstance(run, Run):
        viewer, figures = Viewer(run, actor.reader), figures_of(run)
        for finding in findings:
            coverage.require_finding(viewer, finding, f"explain {run.id}")
    with workflows.refreshing(workflow, run), attempt(run.journal, name, "explain"):
        standing = {id_: (one.actor, one.text) for id_, one in queries.explanations(run.journal).items()}
        new = [finding for finding in findings if standing.get(finding.id) != (name, texts[finding.id].strip())]
        if new and not run.closed() and (reason := why_not_explain(run, name, new)):
            raise Refused(reason)
        for finding in new:
            queries.explain(run.journal, finding, figures(finding) if figures else None, texts[finding.id], name)
        run.require_open()
    return [query.id for query in queries.open_queries(run.journal, run.findings)]


def why_not_explain(run: WorkflowRun, name: str, findings: Sequence[Finding]) -> Text | None:
    """Why that person may not explain those findings of an open run, if that is so."""
    signoff = run.signoff
    if signoff.is_begun:
        return tr(
            "{run} has been signed, so its explanations stand. To change one, reject it and run again.", run=run.id
        )
    if run.needs_as_signer(name, findings):
        return tr(
            "Whoever explains {ids} may not sign {run}, and it cannot be signed without {name}. Leave that to somebody "
            "who does not sign, such as its maker.",
            ids=listed(finding.id for finding in findings if signoff.takes_two(finding)),
            run=run.id,
            name=name,
        )
    return None


def forfeited(actor: Actor, run_id: str) -> Text | None:
    """Says so, if an explanation of the actor's keeps them from signing a run that they did not make."""
    name, (_, run) = actor.acting(), workflows.find(actor, run_id, "explain")
    reason = actor.may(Duty.APPROVE) and folded(name) != folded(run.maker) and run.signoff.barred(name)
    return tr("{reason}, and so cannot sign unless somebody else writes it again.", reason=reason) if reason else None


def assign(actor: Actor, run_id: str, finding_id: str, to: str, comment: str) -> str:
    """Returns the assignee's name."""
    name, viewer = actor.acting(), viewer_of(actor, run_id)
    run = viewer.run
    finding = _finding(run, name, "assign", finding_id)
    coverage.require_finding(viewer, finding, f"assign {run.id}")
    with attempt(run.journal, name, "assign"):
        if run.state in _UNASSIGNABLE:
            raise Refused("{run} is {state}, so its findings cannot be assigned.", run=run.id, state=run.state)
        event = FindingAssigned(finding=finding.id, assignee=one_name(to), comment=words(comment, required=False))
        run.journal.append(name, event)
    write_report(run)
    return event.assignee


def accept_narrative(actor: Actor, run_id: str, finding_id: str, shown: str | None = None) -> str:
    """Takes a model's text of a finding in place of the template's. Returns who accepted it."""
    name, viewer = actor.acting(), viewer_of(actor, run_id)
    run = viewer.run
    coverage.require_finding(viewer, _finding(run, name, "accept", finding_id), f"accept {run.id}")
    entry = narration.accept(run, finding_id, name, shown)
    write_report(run)
    return entry.actor


def answer(actor: Actor, run_id: str, shown: str, comment: str) -> str | None:
    """An approval given to a waiting task. Returns why it does not count yet, if the task should wait on.

    Somebody who may never sign the run is refused outright.
    """
    name, run = actor.acting(Duty.APPROVE), Run.find(actor.project, run_id)
    try:
        workflows.approve(actor, run_id, shown, comment)
    except Refused as refusal:
        if isinstance(refusal, Forbidden) or run.signoff.barred(name):
            raise
        return str(refusal)
    return None


def is_released(actor: Actor, run_id: str) -> bool:
    return Run.find(actor.project, run_id).state is State.RELEASED


def awaited(actor: Actor, run_id: str) -> AwaitedSignOff | None:
    """None once everyone has signed. A run that no signature can save is refused."""
    run = Run.find(actor.project, run_id)
    found = list(obstacles.obstacles(run))
    if final := next((obstacle for obstacle in found if not obstacle.can_be_cleared), None):
        raise final.refusal
    signing = run.signoff
    if signing.is_complete and not found:
        return None
    maker = tr_as("verdict", "Maker")
    lines = [f"{run.id}: {', '.join(run.issuing)}", f"{maker}: {run.maker}", str(signing.waiting)]
    return AwaitedSignOff(run.request.entity, run.request.period, run.digest_to_sign, lines)


def _finding(run: WorkflowRun, name: str, what: str, id_: str) -> Finding:
    with attempt(run.journal, name, what):
        for finding in run.findings:
            if finding.id == id_:
                return finding
        raise Refused("{run} has no finding {id!r}. `bythebook status {run}` lists them.", run=run.id, id=id_)
