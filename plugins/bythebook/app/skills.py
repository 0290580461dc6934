"""The registry of skills: freezing, listing and calling them, and taking a version from test to production."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bythebook.app.actors import Actor, Duty
from bythebook.app.casework import sar
from bythebook.app.filing import runs
from bythebook.app.filing.runs import Request, RunStatus
from bythebook.app.proposals import Justification, ProposalReceipt, propose
from bythebook.app.workflows import Tell, telling
from bythebook.assist import read_only_skills
from bythebook.casework.procedures.triage import triage
from bythebook.casework.sar.rules import SCREEN
from bythebook.core import Period, Record
from bythebook.filing.audit import FilingAuditor
from bythebook.filing.masking import Viewer
from bythebook.filing.run import Run
from bythebook.filing.skills.regression import rehearsal_of
from bythebook.filing.workflow import run_to_review
from bythebook.harness.access import NOBODY
from bythebook.harness.logbook import refusals_journalled
from bythebook.harness.proposals import EVERY_ENTITY
from bythebook.harness.skills import freezing, parcels
from bythebook.harness.skills.bump_trial import BumpTrial as BumpTrial, Effect as Effect, try_bump
from bythebook.harness.skills.bumping import Raised as Raised, plan_bump
from bythebook.harness.skills.cases import RuleCaseResult, run_cases
from bythebook.harness.skills.kinds import all_skills, kind_of
from bythebook.harness.skills.promotion import Promotion, Stage as Stage, StageReached, promotions, stage_of, stages
from bythebook.harness.skills.promotion_rules import earned_promotion, select_skills
from bythebook.harness.skills.registry import Registry
from bythebook.harness.skills.regression import Trial, trial_on_record
from bythebook.harness.skills.skill import Skill, SkillManifest
from bythebook.harness.workflows.audit import Audit
from bythebook.harness.workflows.steps import SYSTEM


@dataclass(frozen=True)
class SkillSummary:
    manifest: SkillManifest
    hash: str
    family: str
    stage: Stage


@dataclass(frozen=True)
class SkillDetail:
    summary: SkillSummary
    promotions: Mapping[str, Promotion]
    """The skill's approved promotions, by proposal."""
    arguments: Mapping[str, Any]
    result: Mapping[str, Any]
    """The arguments and the result are JSON schemas."""


def freeze(actor: Actor, *, replace: bool = False) -> dict[str, str]:
    """Returns the hashes of those that were not frozen yet. It takes no name, since promotion does."""
    with refusals_journalled(actor.project, NOBODY, "skills freeze"):
        return {skill.ref: skill.hash for skill in freezing.freeze(actor.project, replace=replace)}


@dataclass(frozen=True)
class Bumped:
    raised: Sequence[Raised]
    trial: BumpTrial | None
    is_written: bool

    @property
    def effect(self) -> Effect:
        if self.trial:
            return self.trial.effect
        return Effect.UNKNOWN if self.raised else Effect.UNCHANGED


def bump(
    actor: Actor, since: Period | None, redated: Sequence[str], tell: Tell, *, tries: bool = True, writes: bool = True
) -> Bumped:
    """Raises and freezes each skill that an edit touches, unless a case then fails. Only the trial shows figures."""
    project = actor.project
    if tries:
        actor.require_all_forms("skills bump")
    with refusals_journalled(project, NOBODY, "skills bump"):
        planned = plan_bump(project, since.start if since else None, redated, tell)
        trial = try_bump(project, planned, tell) if tries and planned.raised else None
        is_written = writes and bool(planned.raised) and not (trial and trial.failures)
        if is_written:
            planned.write(project.root)
    return Bumped(planned.raised, trial, is_written)


def listed(actor: Actor) -> Sequence[SkillSummary]:
    reached = stages(actor.project.store)
    return [_summary(skill, reached) for skill in all_skills(actor.project).skills.values()]


def detail(actor: Actor, ref: str) -> SkillDetail:
    skill, store = read_only_skills.named(actor.project, ref), actor.project.store
    contract = kind_of(skill).contract
    return SkillDetail(
        summary=_summary(skill, stages(store)),
        promotions={
            proposal.id: one for proposal, one in promotions(store).items() if skill.hash in one.skills.values()
        },
        arguments=contract.arguments.model_json_schema(),
        result=contract.result.model_json_schema(mode="serialization"),
    )


def call(actor: Actor, ref: str, arguments: Mapping[str, Any]) -> Record:
    """The skill itself holds the actor to the forms and classes that their roles cover."""
    return read_only_skills.call(actor.reader, ref, arguments)


def try_cases(actor: Actor, matching: str = "") -> Iterator[RuleCaseResult]:
    """Yields each case's outcome as it is known. Cases hold made-up rows, so anyone may run them."""
    return run_cases(actor.project, matching)


def _summary(skill: Skill, reached: Mapping[str, StageReached]) -> SkillSummary:
    return SkillSummary(skill.manifest, skill.hash, kind_of(skill).family, stage_of(skill, reached))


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


def rehearse(actor: Actor, refs: Sequence[str], asked: Request, tell: Tell) -> Rehearsed | sar.ScreeningStatus:
    """Rehearses those versions, or all at staging. Each rehearsal counts towards a promotion, so none is a repeat."""
    project = actor.project
    rehearsal = rehearsal_of(select_skills(project, refs, Stage.STAGING), asked.period)
    request = asked.model_copy(update={"rehearsal": rehearsal})
    if Registry(project.root).in_force(SCREEN.kind, rehearsal.rules_of):
        return sar.screen(actor, request, tell)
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
