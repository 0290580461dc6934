"""The audit's checks on a run that follows a plan of skills, and that may apply approved changes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bythebook.core import Text, tr
from bythebook.harness.approval import ApprovalChain
from bythebook.harness.entry import Outcome
from bythebook.harness.events import Approved
from bythebook.harness.proposals import AppliedProposal, Change, Proposal, Proposals
from bythebook.harness.skills.plan import Plan
from bythebook.harness.skills.promotion import Promotion, Stage
from bythebook.harness.skills.skill import Skill
from bythebook.harness.workflows.run_records import RunRecords
from bythebook.rulebook.entities import Approver
from bythebook.store.store import Store


def of_calls(run: RunRecords, plan: Plan) -> Iterator[Text]:
    """The step `plan` names every skill, and each other step must have called just its own."""
    for step, event in run.steps.items():
        planned = {call.skill: call.hash for call in plan.calls if step in (call.step, "plan")}
        for ref in sorted(ref for ref, name in event.skills.items() if planned.get(ref) != name):
            yield tr("{step} called {skill}, which is not the plan's", step=step, skill=ref)
        if event.outcome is Outcome.DONE:
            for ref in sorted(planned.keys() - event.skills.keys()):
                yield tr("{step} did not call {skill}", step=step, skill=ref)


def of_changes(
    store: Store,
    applied: Mapping[str, AppliedProposal],
    kinds: Mapping[str, type[Change]],
    approvers: Sequence[Approver],
) -> Iterator[Text]:
    for id_, approved in applied.items():
        proposal = Proposals(store, None).find(id_)
        yield from _of_decision(proposal, approvers)
        if proposal.decision and proposal.approved(proposal.change(kinds[proposal.proposed.kind])) != approved:
            yield tr("the run applied something other than what {id} records", id=id_)


def of_promotions(store: Store, skills: Iterable[Skill], promotions: Mapping[str, str]) -> Iterator[Text]:
    for skill in (skill for skill in skills if not skill.is_built_in):
        if skill.ref not in promotions:
            yield tr("{skill} ran, and had not reached production", skill=skill.ref)
            continue
        proposal = Proposals(store, None).find(promotions[skill.ref])
        yield from _of_decision(proposal, ())
        promotion = proposal.change(Promotion)
        if promotion.to is not Stage.PRODUCTION or promotion.skills.get(skill.ref) != skill.hash:
            yield tr("{id} did not take this bundle of {skill} to production", id=proposal.id, skill=skill.ref)


def _of_decision(proposal: Proposal, approvers: Sequence[Approver]) -> Iterator[Text]:
    decision = proposal.decision
    if not isinstance(decision, Approved) or not ApprovalChain(approvers).admits(decision.actor):
        yield tr("{id} has no approval by a second person who may give it", id=proposal.id)
