"""What somebody is shown in order to make a proposal or decide one: its lines in words, and what comes next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bythebook.app import proposals as proposing, workflows
from bythebook.app.actors import Actor, Duty
from bythebook.app.filing.runs import viewer_of
from bythebook.app.proposals import ProposalDetail, ProposalSummary
from bythebook.checks.amendments import AmendedRule
from bythebook.compute.adjusting import Adjusted, Adjustments
from bythebook.compute.forms import form_of
from bythebook.core import Cell, Number, Period, Text, folded, listed, tr
from bythebook.filing.builtin_skills import CHANGES
from bythebook.filing.changes import proposals
from bythebook.filing.changes.workflow import PROPOSALS, ProposalRun
from bythebook.filing.reports.listings import (
    ACTION_NAMES as ACTION_NAMES,
    HEADINGS as HEADINGS,
    Lister,
)
from bythebook.filing.rules_in_force import Rules
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.access import people_who
from bythebook.harness.approval import Obstacle
from bythebook.harness.proposals import Change, Proposal, Proposals, ProposalState, Withdrawal
from bythebook.harness.workflows import lifecycle
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.captions import CellCaption
from bythebook.rulebook.tables import Table, load_tables

_NAMED = 3


@dataclass(frozen=True)
class ProposalPage:
    found: ProposalDetail
    about: Text
    lister: Lister
    deciders: Sequence[str] | None
    """Any one of these may decide it. With None, any second person may."""
    may_decide: bool
    may_withdraw: bool
    obstacles: Sequence[Obstacle]
    withdraws: str | None
    withdrawn_by: str | None
    """This proposal takes it back, or waits to."""
    latest_run: str | None
    is_applied: bool
    """The period's latest run was made after the decision."""


@dataclass(frozen=True)
class AdjustableRun:
    id: str
    entity: str
    period: Period
    forms: Mapping[str, Form]
    cells: Sequence[tuple[CellCaption, Number | None]]
    """These are the adjustable cells of one form, each with its figure in the run."""


def lister(actor: Actor, run_id: str | None = None) -> Lister:
    """It knows the project's tables, and the forms of that run which the reader may see."""
    forms = _forms(actor, Run.find(actor.project, run_id)) if run_id else {}
    return Lister(load_tables(actor.project.root), actor.project.settings.names, forms)


def every_one(actor: Actor) -> list[tuple[ProposalSummary, Text]]:
    """The proposals, newest first, each with what it is of."""
    names, stored = lister(actor), {one.id: one for one in Proposals(actor.project.store, None).all}
    return [(one, _about(stored[one.id], names)) for one in reversed(proposing.listed(actor))]


def page(actor: Actor, id_: str) -> ProposalPage:
    found, proposal = proposing.detail(actor, id_), workflows.permitted(actor, PROPOSALS, id_, "status")
    change, state, name = proposal.proposed_change, found.summary.state, actor.name
    names = lister(actor, found.run if isinstance(change, Adjustments) else None)
    withdrawal, latest = _withdrawal_of(proposal), _latest_run(proposal)
    is_waiting, is_own = state is ProposalState.PROPOSED, folded(name) == folded(proposal.maker)
    is_in_force = state is ProposalState.APPROVED and not isinstance(change, Withdrawal) and not withdrawal
    return ProposalPage(
        found=found,
        about=_about(proposal, names),
        lister=names,
        deciders=_deciders(proposal),
        may_decide=is_waiting and not is_own and actor.may(Duty.APPROVE) and proposal.signoff.admits(name),
        may_withdraw=(is_waiting and is_own) or (is_in_force and actor.may(Duty.PREPARE)),
        obstacles=list(lifecycle.obstacles(PROPOSALS, proposal)) if is_waiting else (),
        withdraws=change.proposal if isinstance(change, Withdrawal) else None,
        withdrawn_by=withdrawal,
        latest_run=latest.id if latest else None,
        is_applied=bool(latest and found.decision and latest.opening.at > found.decision.at),
    )


def adjustable(actor: Actor, run_id: str, form: str = "") -> AdjustableRun:
    """The reader's forms, with the cells of that one."""
    run = viewer_of(actor, run_id).run
    forms, adjusted = _forms(actor, run), run.maybe(Step.ADJUST, Adjusted)
    figures: Mapping[Cell, Number | None] = adjusted.exact() if adjusted and form in forms else {}
    cells = [
        (CellCaption(forms[form], cell), figures.get(cell))
        for cell, rule in (forms[form].cells if form in forms else {}).items()
        if rule.kind.is_number and (rule.unsourced or (rule.measure and figures.get(cell) is not None))
    ]
    return AdjustableRun(run.id, run.request.entity, run.request.period, forms, cells)


def correctable(actor: Actor, run_id: str) -> dict[str, Table]:
    """The tables that the run was delivered."""
    return {name: table.contract for name, table in viewer_of(actor, run_id).run.snapshot.own.items()}


def wording_of(actor: Actor, check: str, period: Period, entity: str) -> AmendedRule:
    """The check as it stands in that period, with any amendment."""
    return proposals.standing_wording(Rules(actor.project, actor.project.entity(entity), period), check)


def _forms(actor: Actor, run: Run) -> dict[str, Form]:
    return {name: form_of(skill) for name, skill in proposals.adjustable(run).items() if actor.reader.sees(name)}


def _about(proposal: Proposal, names: Lister) -> Text:
    change: Change = proposal.change(CHANGES[proposal.proposed.kind])
    said = list(map(names.subject, change.about))
    if len(said) > _NAMED:
        return tr("{some}, of {count:,} in all", some=listed(said[:_NAMED]), count=len(said))
    return listed(said)


def _deciders(proposal: ProposalRun) -> list[str] | None:
    people = people_who(proposal.project, Duty.APPROVE)
    named = [name for part in proposal.approvers.values() for one in part for name in (one.name, *one.deputies)]
    if people is None and not named:
        return None
    able = (name for name in named or people or () if people is None or folded(name) in map(folded, people))
    return [name for name in dict.fromkeys(able) if not proposal.signoff.barred(name)]


def _withdrawal_of(proposal: Proposal) -> str | None:
    for other, state in Proposals(proposal.journal.store, proposal.proposed.entity).all.items():
        counts = state in (ProposalState.PROPOSED, ProposalState.APPROVED) and other.proposed.kind == Withdrawal.kind
        if counts and other.change(Withdrawal).proposal == proposal.id:
            return other.id
    return None


def _latest_run(proposal: ProposalRun) -> Run | None:
    """A branch's correction is its head office's proposal, and the branch is what runs again."""
    project, proposed = proposal.project, proposal.proposed
    entity = Run.find(project, proposed.run).request.entity if proposed.run else proposed.entity
    runs = (run for period in proposed.periods for run in Run.closing(project, entity, period))
    return max((run for run in runs if not run.request.rehearsal), key=lambda run: run.opening.at, default=None)
