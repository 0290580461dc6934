"""Staging skills: an institution's own frozen dbt models, which make a table of the contract from its sources."""

from collections.abc import Sequence
from pathlib import Path

from bythebook.compute.dbt import Engines, batches, failure
from bythebook.core import Finding, Identifier, Invalid, Period, Record, Refused, Stop
from bythebook.harness.skills.skill import Action, Arguments, Contract, Skill, SkillManifest


class StageArguments(Arguments):
    table: Identifier
    period: Period

    def check(self, skill: Skill) -> None:
        if self.table != skill.manifest.subject:
            raise Invalid("it stages {subject}", subject=skill.manifest.subject)


class Staged(Record):
    file: Path
    """The file is Parquet, and is then read and checked as if it had been delivered."""


STAGE = Contract("stage", StageArguments, Staged, frozenset({Action.READ_SNAPSHOT, Action.RUN_SQL}))


def model_of(manifest: SkillManifest) -> tuple[str, int]:
    if len(manifest.models) != 1:
        raise Refused("it must name, under `models`, the one dbt model and version that give its table.")
    return next(iter(manifest.models.items()))


def selector(manifest: SkillManifest) -> str:
    return "{}.v{}".format(*model_of(manifest))


def stage(invocations: Sequence[tuple[Skill, StageArguments]], engines: Engines, scratch: Path) -> dict[str, Staged]:
    staged: dict[str, Staged] = {}
    findings: list[Finding] = []
    calls = {skill.ref: arguments for skill, arguments in invocations}
    for batch in batches((skill, arguments.period) for skill, arguments in invocations):
        with batch.build([selector(skill.manifest) for skill in batch.skills], engines, scratch) as (built, engine):
            findings += [failure(node) for node in built if node.error]
            if findings:
                continue
            relations = {(node.name, node.version): node.relation for node in built if not node.skipped}
            for skill in batch.skills:
                call, model = calls[skill.ref], model_of(skill.manifest)
                if model not in relations:
                    raise Refused("dbt did not build {model}.", model=model[0])
                engine.export(relations[model], file := scratch / f"{call.table}.parquet")
                staged[call.table] = STAGE.accept(skill, call, {"file": file})
    if findings:
        raise Stop(findings)
    return staged
