"""The life of any proposal: opened once, read, decided by a second person, or taken back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.app.filing import coverage
from bythebook.compute.adjusting import Adjustments
from bythebook.core.errors import Refused
from bythebook.core.period import Period
from bythebook.core.record import Text
from bythebook.filing.builtin_skills import CHANGES
from bythebook.filing.changes import adjustments
from bythebook.filing.dual import graduation
from bythebook.filing.dual.gray import Graduation
from bythebook.filing.masking import Columns, require_covered
from bythebook.filing.reports.gathering import withdraw_reports
from bythebook.harness.access import MASK
from bythebook.harness.journal import Entry, words
from bythebook.harness.proposals import EVERY_ENTITY, Change, Grounds, Proposal, Proposals, Standing, Withdrawal
from bythebook.harness.skills import promotion_rules
from bythebook.harness.skills.promotion import Promotion
from bythebook.intake.returns.figures import reading
from bythebook.rulebook.entities import Approver
from bythebook.rulebook.project import Project

MAX_KEPT_BYTES = 256 << 20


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
    state: Standing
    is_repeat: bool
    """The very same change had been proposed already, so this is that proposal."""


@dataclass(frozen=True)
class ProposalSummary:
    id: str
    kind: str
    title: Text
    entity: str
    periods: Sequence[Period]
    state: Standing
    maker: str
    opened: datetime
    reason: str


@dataclass(frozen=True)
class ProposalDetail:
    summary: ProposalSummary
    digest: str
    run: str | None
    authority: str | None
    evidence: Mapping[str, str]
    """The stored files' hashes, by the names that they came with."""
    decision: Entry | None
    lines: Sequence[Mapping[str, str]]


def propose(
    actor: Actor, change: Change, entity: str, periods: Sequence[Period], why: Justification, run: str | None = None
) -> ProposalReceipt:
    """Every kind of change comes through here. One that has been proposed already is not proposed again."""
    project, name = actor.project, actor.acting(Duty.PREPARE)
    coverage.require_change(actor.reader, change, change.kind)
    grounds = Grounds(
        reason=words(why.reason, "A reason"),
        authority=None if why.authority is None else words(why.authority, "An authority"),
        evidence=keep(project, why.evidence),
    )
    with project.store.transaction():
        proposals = Proposals(project.store, entity)
        if earlier := proposals.repeated_by(change, periods):
            return ProposalReceipt(earlier.id, change.kind, earlier.digest, proposals.all[earlier], is_repeat=True)
        _require_no_twin(proposals, change, periods, (Standing.APPROVED, Standing.PROPOSED))
        proposal = proposals.open(change, periods, run, grounds, name)
    return ProposalReceipt(proposal.id, change.kind, proposal.digest, Standing.PROPOSED, is_repeat=False)


def listed(actor: Actor, entity: str | None = None, period: Period | None = None) -> list[ProposalSummary]:
    """Oldest first. A reason may quote any form, so only a reader of them all is shown it."""
    project, sees_reasons = actor.project, actor.lister.forms is None
    found = Proposals(project.store, project.entity(entity).id if entity else None).all
    return [
        _summary(proposal, standing, sees_reason=sees_reasons)
        for proposal, standing in found.items()
        if not period or proposal.proposed.covers(period)
    ]


def detail(actor: Actor, id_: str) -> ProposalDetail:
    every = Proposals(actor.project.store, None)
    proposal = every.find(id_)
    change, grounds = change_of(proposal), proposal.proposed.grounds
    require_covered(actor.reader, change, f"status {proposal.id}")
    return ProposalDetail(
        summary=_summary(proposal, every.all[proposal], sees_reason=True),
        digest=proposal.digest,
        run=proposal.proposed.run,
        authority=grounds.authority,
        evidence=grounds.evidence,
        decision=proposal.decision,
        lines=list(map(Columns(actor.reader).correction, change.lines())),
    )


def evidence_files(actor: Actor, id_: str) -> dict[str, Path]:
    """Where each is stored, by the name that it came with."""
    proposal = Proposals(actor.project.store, None).find(id_)
    require_covered(actor.reader, change_of(proposal), f"status {proposal.id}")
    return {name: actor.project.store.files.path(own) for name, own in proposal.proposed.grounds.evidence.items()}


def approve(actor: Actor, id_: str, shown: str | None = None, comment: str = "") -> Entry:
    project, name = actor.project, actor.acting(Duty.APPROVE)
    proposal = Proposals(project.store, None).find(id_)
    change, proposed = change_of(proposal), proposal.proposed

    def verify() -> None:
        coverage.require_change(actor.reader, change, "approve")
        if proposal.decision is None:
            _require_no_twin(Proposals(project.store, proposed.entity), change, proposed.periods, (Standing.APPROVED,))
        if isinstance(change, Graduation):
            graduation.require_still_earned(project, proposed.entity, change)
        if isinstance(change, Promotion):
            promotion_rules.require_still_earned(project, change)

    entry = proposal.approve(name, _approvers(project, proposal), comment, shown, verify)
    for period in proposed.periods:
        withdraw_reports(project, proposed.entity, period)
    return entry


def reject(actor: Actor, id_: str, comment: str) -> Entry:
    name, proposal = actor.acting(Duty.APPROVE), Proposals(actor.project.store, None).find(id_)
    coverage.require_change(actor.reader, change_of(proposal), "reject")
    return proposal.reject(name, _approvers(actor.project, proposal), comment)


def withdraw(actor: Actor, id_: str, reason: str) -> ProposalReceipt | None:
    """Once a proposal is approved, taking it back is a proposal too, and that is returned."""
    every = Proposals(actor.project.store, None)
    proposal = every.find(id_)
    proposed = proposal.proposed
    if every.all[proposal] is not Standing.APPROVED:
        proposal.withdraw(actor.acting(), reason)
        return None
    if proposed.kind == Withdrawal.kind:
        raise Refused("A withdrawal is final. Propose the change afresh.")
    return propose(actor, Withdrawal(proposal=proposal.id), proposed.entity, proposed.periods, Justification(reason))


def change_of(proposal: Proposal) -> Change:
    return proposal.change(CHANGES[proposal.proposed.kind])


def keep(project: Project, paths: Sequence[Path]) -> dict[str, str]:
    """Copies files into the store, and returns their hashes by name."""
    kept: dict[str, str] = {}
    for path in paths:
        with reading(path):
            if path.stat().st_size > MAX_KEPT_BYTES:
                raise Refused("it is over {limit} MiB", limit=MAX_KEPT_BYTES >> 20)
            if kept.setdefault(path.name, stored := project.store.files.put_file(path)) != stored:
                raise Refused("another file has the same name")
    return kept


def _require_no_twin(
    proposals: Proposals, change: Change, periods: Sequence[Period], standings: Sequence[Standing]
) -> None:
    """Adjustments add up, so a line that another proposal has too would count twice."""
    if not isinstance(change, Adjustments):
        return
    others = (one for period in periods for standing in standings for one in proposals.of(period, standing))
    for other in (one for one in others if one.proposed.kind == change.kind):
        if twins := list(adjustments.repeated({other.id: other.change(Adjustments), "": change})):
            raise Refused(
                "{id} already makes the same adjustment to {twins}, which would count twice. If both are meant, "
                "withdraw {id} and propose their sum.",
                id=other.id,
                twins=twins[0][0],
            )


def _approvers(project: Project, proposal: Proposal) -> Sequence[Approver]:
    entity = proposal.proposed.entity
    return project.settings.promotion.approvers if entity == EVERY_ENTITY else project.entity(entity).approvers


def _summary(proposal: Proposal, standing: Standing, *, sees_reason: bool) -> ProposalSummary:
    proposed = proposal.proposed
    return ProposalSummary(
        id=proposal.id,
        kind=proposed.kind,
        title=CHANGES[proposed.kind].title,
        entity=proposed.entity,
        periods=proposed.periods,
        state=standing,
        maker=proposal.opening.actor,
        opened=proposal.opening.at,
        reason=proposed.grounds.reason if sees_reason else MASK,
    )
