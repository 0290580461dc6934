"""Taking a version from test to production: regression, rehearsals and promotion, here or from another installation."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.app.casework import screenings
from bythebook.app.filing import runs
from bythebook.app.filing.runs import Request, RunStatus
from bythebook.app.proposals import Justification, ProposalReceipt, propose
from bythebook.app.workflows import Tell, telling
from bythebook.casework.procedures.triage import triage
from bythebook.casework.sar.rules import SCREEN
from bythebook.filing.audit import FilingAuditor
from bythebook.filing.masking import Viewer
from bythebook.filing.run import Run
from bythebook.filing.skills.regression import rehearsal_of
from bythebook.filing.workflow import run_to_review
from bythebook.harness.audit import Audit
from bythebook.harness.logbook import refusals_journalled
from bythebook.harness.proposals import EVERY_ENTITY
from bythebook.harness.skills import parcels
from bythebook.harness.skills.promotion import Promotion, Stage
from bythebook.harness.skills.promotion_rules import earned_promotion, select_skills
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.regression import Trial, trial_on_record
from bythebook.harness.steps import SYSTEM


@dataclass(frozen=True)
class Rehearsed:
    status: RunStatus
    audit: Audit


@dataclass(frozen=True)
class ImportedSkills:
    received: parcels.ReceivedParcel
    proposals: Sequence[ProposalReceipt]
    """These propose the stages that the skills had reached, if the parcel's key is trusted."""


def regress(actor: Actor, refs: Sequence[str], tell: Tell) -> Trial:
    """Tries those versions, or with none named production, on their cases and on past periods."""
    actor.require_all_forms("skills regress")
    skills = select_skills(actor.project, refs, Stage.TEST) if refs else []
    return trial_on_record(actor.project, skills, actor.acting_if_named(), tell)


def rehearse(actor: Actor, refs: Sequence[str], asked: Request, tell: Tell) -> Rehearsed | screenings.Screened:
    """Rehearses those versions, or all at staging. Each rehearsal counts towards a promotion, so none is a repeat."""
    project = actor.project
    rehearsal = rehearsal_of(select_skills(project, refs, Stage.STAGING), asked.period)
    request = asked.model_copy(update={"rehearsal": rehearsal})
    if Registry(project.root).in_force(SCREEN.kind, rehearsal.rules_of):
        return screenings.screen(actor, request, tell)
    maker = actor.acting()
    # A rehearsal that stops counts against the promotion, so it takes the same cover as proposing that.
    actor.require_all_forms("skills rehearse")
    run = Run.requested(project, request, maker)
    run_to_review(run, telling(tell))
    triage(run)
    audit = FilingAuditor(run).audit().on_record(project.store, SYSTEM)
    return Rehearsed(runs.status_of(Viewer(run, actor.reader)), audit)


def promote(
    actor: Actor, refs: Sequence[str], to: Stage, accept: Sequence[str], why: Justification, tell: Tell
) -> tuple[ProposalReceipt, Promotion]:
    """Proposes that those versions, or all that are a stage below, move up. `accept` names the changes meant."""
    project, name = actor.project, actor.acting(Duty.PREPARE)
    actor.require_all_forms("skills promote")
    with refusals_journalled(project, name, f"skills promote --to {to}"):
        skills = select_skills(project, refs, Stage.STAGING if to is Stage.PRODUCTION else Stage.TEST)
        change = earned_promotion(project, skills, to, accept, tell)
    return propose(actor, change, EVERY_ENTITY, (), why), change


def export(actor: Actor, refs: Sequence[str], out: Path) -> str:
    """Returns the key that sealed the parcel. A promotion's record quotes past figures of any form."""
    actor.require_all_forms("skills export")
    return parcels.send(actor.project, select_skills(actor.project, refs, Stage.TEST), out).seal.key


def import_parcel(actor: Actor, file: Path) -> ImportedSkills:
    """A parcel may hold skills and definitions of any form, and ends in a proposal, so it takes what promoting does."""
    name = actor.acting(Duty.PREPARE)
    actor.require_all_forms("skills import")
    with refusals_journalled(actor.project, name, "skills import"):
        received = parcels.receive(actor.project, file, name)
    why, changes = Justification(f"Received in {file.name}", [file]), received.promotions if received.is_trusted else []
    return ImportedSkills(received, [propose(actor, change, EVERY_ENTITY, (), why) for change in changes])
