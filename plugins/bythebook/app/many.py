"""One act on many runs: answering a query, approving, and releasing. Each run's own journal records it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from bythebook.app import signing, workflows
from bythebook.app.actors import Actor, Duty
from bythebook.app.workflows import Decision
from bythebook.core import Refused, Text, digest, folded, joined, listed, tr
from bythebook.harness.approval import shown_explanations
from bythebook.harness.events import ActRefused, Released
from bythebook.harness.journal import MAX_TEXT
from bythebook.harness.queries import open_queries
from bythebook.harness.workflows import lifecycle
from bythebook.harness.workflows.runs import WorkflowRun

_NAMED = 5


@dataclass(frozen=True)
class Approvals:
    digest: str
    signed: Sequence[Decision]
    passed_over: Sequence[str]
    """These runs were released, or had this person's signature or all that they need, already."""


@dataclass(frozen=True)
class Releases:
    folders: Mapping[str, Path]
    refused: Mapping[str, Text]
    """Both are by the run's id."""


def digest_of(runs: Sequence[WorkflowRun]) -> str | None:
    """Covers which runs they are, and each one's digest and explanations. It is None unless all can have one."""
    if not all(run.is_finished and not run.is_stopped for run in runs):
        return None
    return digest({run.id: [run.digest_to_sign, shown_explanations(run.journal)] for run in runs})


def approve(
    actor: Actor, ids: Sequence[str], shown: str | None = None, comment: str = "", forms: Sequence[str] = ()
) -> Approvals:
    """Signs all of the runs or none. `shown` is their one digest, or its start, as the approver read it."""
    name, found = actor.acting(Duty.APPROVE), [workflows.find(actor, id_, "approve") for id_ in dict.fromkeys(ids)]
    runs = [run for _, run in found]
    with ExitStack() as pages:
        waiting = [(workflow, run) for workflow, run in found if not _has_signed(run, name)]
        for workflow, run in waiting:
            pages.enter_context(workflows.refreshing(workflow, run))
        # Most refusals are found here, before the records are locked against everybody else.
        reasons = {run.id: one.message for flow, run in waiting if (one := next(lifecycle.obstacles(flow, run), None))}

        def sign_all() -> str:
            _require_none(reasons)
            whole = _require_as_shown(runs, shown)
            for workflow, run in waiting:
                try:
                    workflows.sign(actor, workflow, run, shown and run.digest_to_sign, comment, forms, among=whole)
                except Refused as refusal:
                    reasons[run.id] = refusal.text
            _require_none(reasons)
            return whole

        whole = _attempt(actor, name, "approve", runs, reasons, sign_all)
    signed = [workflows.decided(run, name) for _, run in waiting]
    if not signed:
        raise Refused(
            "Nothing in {runs} is left for {actor} to sign.", runs=_some([run.id for run in runs]), actor=name
        )
    return Approvals(whole, signed, [run.id for run in runs if run.id not in {one.id for one in signed}])


def explain(
    actor: Actor, ids: Sequence[str], finding_ids: Sequence[str], text: str, *, same_cause: bool = False
) -> dict[str, int]:
    """Answers each query in each run where it is open. Returns how many queries each of those runs has left."""
    runs = [run for id_ in ids if not (run := workflows.find(actor, id_, "explain")[1]).closed()]
    raised = {
        run.id: [query.id for query in open_queries(run.journal, run.findings) if query.id in finding_ids]
        for run in runs
    }
    if nowhere := [one for one in finding_ids if not any(one in own for own in raised.values())]:
        raise Refused("The query {id!r} is open in none of {runs}.", id=nowhere[0], runs=_some(ids))
    return {
        id_: len(signing.explain(actor, id_, own, text, same_cause=same_cause)) for id_, own in raised.items() if own
    }


def release(actor: Actor, ids: Sequence[str], out: Path | str | None = None) -> Releases:
    """Each is released by itself, so that one which is refused holds up no other."""
    for id_ in ids:
        workflows.kind_of(actor, id_)
    folders, refused = {}, {}
    for id_ in dict.fromkeys(ids):
        try:
            folders[id_] = workflows.release(actor, id_, out)
        except Refused as refusal:
            refused[id_] = refusal.text
    return Releases(folders, refused)


def _has_signed(run: WorkflowRun, name: str) -> bool:
    if run.closed():
        return run.journal.has(Released)
    chains = run.signoff.chains.values()
    is_signer = any(folded(event.actor) == folded(name) for chain in chains for event in chain.signed)
    return run.signoff.is_complete or (is_signer and not any(chain.awaits(name) for chain in chains))


def _attempt(
    actor: Actor, name: str, what: str, runs: Sequence[WorkflowRun], reasons: Mapping[str, Text], act: Callable[[], str]
) -> str:
    """One transaction for all. A refusal is recorded in each run that had a reason, or else in every one."""
    try:
        with actor.project.store.transaction():
            return act()
    except Refused as refusal:
        for run in (run for run in runs if run.id in reasons or not reasons):
            reason = str(reasons.get(run.id, refusal))[:MAX_TEXT]
            run.journal.append(name, ActRefused(attempted=what, reason=reason))
        raise


def _require_as_shown(runs: Sequence[WorkflowRun], shown: str | None) -> str:
    """The refusal does not quote the right digest, which is to be had only by looking at the runs."""
    whole = digest_of(runs)
    assert whole
    if shown is not None and (len(shown) < 8 or not whole.startswith(shown.lower())):
        raise Refused(
            "Nothing was signed: {shown} is not the digest of {runs} as they stand. A run or an explanation is not "
            "the one that you read. See `bythebook status` of them again.",
            shown=shown,
            runs=_some([run.id for run in runs]),
        )
    return whole


def _require_none(reasons: Mapping[str, Text]) -> None:
    if reasons:
        lines = [tr("{run}: {reason}", run=id_, reason=reason) for id_, reason in reasons.items()]
        raise Refused("Nothing was signed.\n{reasons}", reasons=joined(lines, "\n"))


def _some(ids: Sequence[str]) -> Text:
    return listed(ids if len(ids) <= _NAMED else [*ids[: _NAMED - 1], "…", ids[-1]])
