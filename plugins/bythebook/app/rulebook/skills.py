"""The registry of skills: freezing them, looking at them, calling those that only read, and running their cases."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bythebook.app.actors import Actor
from bythebook.assist import read_only_skills
from bythebook.core.record import Record
from bythebook.harness.access import NOBODY
from bythebook.harness.logbook import refusals_journalled
from bythebook.harness.skills import freezing
from bythebook.harness.skills.cases import RuleCaseResult, run_cases
from bythebook.harness.skills.kinds import all_skills, kind_of
from bythebook.harness.skills.promotion import Promotion, StageReached, promotions, stage_of, stages
from bythebook.harness.skills.promotion import Stage as Stage
from bythebook.harness.skills.skill import Skill, SkillManifest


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
    """Its approved promotions, by proposal."""
    arguments: Mapping[str, Any]
    result: Mapping[str, Any]
    """Both are JSON schemas."""


def freeze(actor: Actor, *, replace: bool = False) -> dict[str, str]:
    """Returns the hashes of those that were not frozen yet. It takes no name, since promotion does."""
    with refusals_journalled(actor.project, NOBODY, "skills freeze"):
        return {skill.ref: skill.hash for skill in freezing.freeze(actor.project, replace=replace)}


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
