"""A proposal as a workflow. It has no steps and releases nothing: its approval is what puts it in force."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from bythebook.compute.adjusting import Adjustments
from bythebook.core import Period, Refused, folded, tr
from bythebook.filing import coverage
from bythebook.filing.builtin_skills import CHANGES
from bythebook.filing.changes.proposals import repeated_adjustments
from bythebook.filing.dual import graduation
from bythebook.filing.dual.gray import Graduation
from bythebook.filing.masking import require_covered
from bythebook.filing.reports.gathering import withdraw_reports
from bythebook.harness.access import Clearance
from bythebook.harness.approval import STALE, WHOLE, Obstacle
from bythebook.harness.events import Withdrawn
from bythebook.harness.journal import attempt, words
from bythebook.harness.proposals import EVERY_ENTITY, PROPOSAL, Change, Proposal, Proposals, ProposalState
from bythebook.harness.skills import promotion_rules
from bythebook.harness.skills.promotion import Promotion
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.harness.workflows.states import State
from bythebook.harness.workflows.workflow import Workflow
from bythebook.rulebook.entities import Approver


class ProposalRun(Proposal, WorkflowRun):
    kind = PROPOSAL

    @cached_property
    def proposed_change(self) -> Change:
        return self.change(CHANGES[self.proposed.kind])

    @property
    def step_names(self) -> Sequence[str]:
        return ()

    @property
    def is_test(self) -> bool:
        """A proposal does not record the mode, so each run that applies it asks for the proof of its approval."""
        return True

    @property
    def source_files(self) -> Iterable[str]:
        return [self.proposed.change, *self.proposed.grounds.evidence.values()]

    @property
    def approvers(self) -> Mapping[str, Sequence[Approver]]:
        """Any one of the entity's approvers decides. Each run that applies the proposal holds it to its own list."""
        if self.decision:
            return {WHOLE: ()}
        entity, project = self.proposed.entity, self.project
        named = project.settings.promotion.approvers if entity == EVERY_ENTITY else project.entity(entity).approvers
        names = [name for approver in named for name in (approver.name, *approver.deputies)]
        return {WHOLE: [Approver(name=names[0], deputies=tuple(names[1:]))] if names else ()}

    def closed(self) -> Obstacle | None:
        if (decision := self.decision) is None:
            return None
        act = {"approved": tr("approved"), "rejected": tr("rejected"), "withdrawn": tr("withdrawn")}[decision.act]
        said = tr("{id} has already been {act} by {actor}.", id=self.id, act=act, actor=decision.actor)
        return Obstacle(decision.act, said)

    def withdraw(self, actor: str, reason: str) -> None:
        with attempt(self.journal, actor, "withdraw"):
            if folded(actor) != folded(self.maker):
                raise Refused(
                    "Only {actor} can withdraw {id}. An approver can reject it.", actor=self.maker, id=self.id
                )
            self.require_open()
            self.journal.append(actor, Withdrawn(digest=self.digest, comment=words(reason)))


def require_no_twin(proposals: Proposals, change: Change, periods: Sequence[Period], *standings: ProposalState) -> None:
    """Adjustments add up, so a line that another proposal has too would count twice."""
    if not isinstance(change, Adjustments):
        return
    others = (one for period in periods for standing in standings for one in proposals.of(period, standing))
    for other in (one for one in others if one.proposed.kind == change.kind):
        if twins := list(repeated_adjustments({other.id: other.change(Adjustments), "": change})):
            raise Refused(
                "{id} already makes the same adjustment to {twins}, which would count twice. If both are meant, "
                "withdraw {id} and propose their sum.",
                id=other.id,
                twins=twins[0][0],
            )


def _obstacles(proposal: ProposalRun) -> Iterator[Obstacle]:
    project, change, proposed = proposal.project, proposal.proposed_change, proposal.proposed
    try:
        require_no_twin(Proposals(project.store, proposed.entity), change, proposed.periods, ProposalState.APPROVED)
        if isinstance(change, Graduation):
            graduation.require_still_earned(project, proposed.entity, change)
        if isinstance(change, Promotion):
            promotion_rules.require_still_earned(project, change)
    except Refused as refusal:
        yield Obstacle(STALE, refusal.text)


def _permit(reader: Clearance, proposal: ProposalRun, act: str) -> None:
    if act in ("approve", "reject"):
        coverage.require_change(reader, proposal.proposed_change, act)
    elif act != "audit":
        require_covered(reader, proposal.proposed_change, f"{act} {proposal.id}")


def _refresh(proposal: ProposalRun, is_changed: bool) -> None:
    if is_changed and proposal.state is State.APPROVED:
        for period in proposal.proposed.periods:
            withdraw_reports(proposal.project, proposal.proposed.entity, period)


PROPOSALS = Workflow(ProposalRun, {}, obstacles=_obstacles, permit=_permit, refresh=_refresh)
