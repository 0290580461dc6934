"""The life of any proposal: opened once, read, or taken back. `signing` decides it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from bythebook.app import workflows
from bythebook.app.actors import Actor, Duty
from bythebook.core import Period, Refused, Text
from bythebook.filing import coverage
from bythebook.filing.builtin_skills import CHANGES
from bythebook.filing.changes.workflow import PROPOSALS, ProposalRun, require_no_twin
from bythebook.filing.masking import HiddenColumns
from bythebook.harness.access import MASK
from bythebook.harness.events import Approved, Rejected, Withdrawn
from bythebook.harness.journal import words
from bythebook.harness.proposals import Change, Grounds, Proposal, Proposals, ProposalState, Withdrawal
from bythebook.harness.workflows.file_runs import keep


@dataclass(frozen=True)
class Justification:
    """A proposer's grounds, as they give them."""

    reason: str
    evidence: Sequence[Path] = ()
    authority: str | None = None


@dataclass(frozen=True)
class ProposalReceipt:
    id: str
    kind: str
    digest: str
    state: ProposalState
    is_repeat: bool
    """The very same change had been proposed already, so this is that proposal."""


@dataclass(frozen=True)
class ProposalSummary:
    id: str
    kind: str
    title: Text
    entity: str
    periods: Sequence[Period]
    state: ProposalState
    maker: str
    opened: datetime
    reason: str


@dataclass(frozen=True)
class ProposalDetail:
    summary: ProposalSummary
    digest: str
    run: str | None
    authority: str | None
    evidence: Mapping[str, Path]
    """The stored files, each of which is named by its hash, by the names that they came with."""
    decision: Approved | Rejected | Withdrawn | None
    lines: Sequence[Mapping[str, str]]


def propose(
    actor: Actor, change: Change, entity: str, periods: Sequence[Period], why: Justification, run: str | None = None
) -> ProposalReceipt:
    """Every kind of change comes through here. One that has been proposed already is not proposed again."""
    project, name = actor.project, actor.acting(Duty.PREPARE)
    coverage.require_change(actor.reader, change, change.kind)
    grounds = Grounds(
        reason=words(why.reason),
        authority=None if why.authority is None else words(why.authority),
        evidence=keep(project, why.evidence),
    )
    with project.store.transaction():
        proposals = Proposals(project.store, entity)
        if earlier := proposals.repeated_by(change, periods):
            return ProposalReceipt(earlier.id, change.kind, earlier.digest, proposals.all[earlier], is_repeat=True)
        require_no_twin(proposals, change, periods, ProposalState.APPROVED, ProposalState.PROPOSED)
        proposal = proposals.open(change, periods, run, grounds, name)
    return ProposalReceipt(proposal.id, change.kind, proposal.digest, ProposalState.PROPOSED, is_repeat=False)


def listed(actor: Actor, entity: str | None = None, period: Period | None = None) -> list[ProposalSummary]:
    """Lists the proposals, oldest first. A reason may quote any form, so only a reader of them all is shown it."""
    project, sees_reasons = actor.project, actor.lister.forms is None
    found = Proposals(project.store, project.entity(entity).id if entity else None).all
    return [
        _summary(proposal, standing, sees_reason=sees_reasons)
        for proposal, standing in found.items()
        if not period or proposal.proposed.covers(period)
    ]


def detail(actor: Actor, id_: str) -> ProposalDetail:
    proposal, every = workflows.permitted(actor, PROPOSALS, id_, "status"), Proposals(actor.project.store, None)
    change, grounds = proposal.proposed_change, proposal.proposed.grounds
    return ProposalDetail(
        summary=_summary(proposal, every.all[proposal], sees_reason=True),
        digest=proposal.digest,
        run=proposal.proposed.run,
        authority=grounds.authority,
        evidence={name: proposal.files.path(content) for name, content in grounds.evidence.items()},
        decision=proposal.decision,
        lines=list(map(HiddenColumns(actor.reader).correction, change.lines())),
    )


def withdraw(actor: Actor, id_: str, reason: str) -> ProposalReceipt | None:
    """Once a proposal is approved, taking it back is a proposal too, and that is returned."""
    proposal, every = ProposalRun.find(actor.project, id_), Proposals(actor.project.store, None)
    proposed = proposal.proposed
    if every.all[proposal] is not ProposalState.APPROVED:
        proposal.withdraw(actor.acting(), reason)
        return None
    if proposed.kind == Withdrawal.kind:
        raise Refused("A withdrawal is final. Propose the change afresh.")
    return propose(actor, Withdrawal(proposal=proposal.id), proposed.entity, proposed.periods, Justification(reason))


def _summary(proposal: Proposal, standing: ProposalState, *, sees_reason: bool) -> ProposalSummary:
    proposed = proposal.proposed
    return ProposalSummary(
        id=proposal.id,
        kind=proposed.kind,
        title=CHANGES[proposed.kind].title,
        entity=proposed.entity,
        periods=proposed.periods,
        state=standing,
        maker=proposal.maker,
        opened=proposal.opening.at,
        reason=proposed.grounds.reason if sees_reason else MASK,
    )
