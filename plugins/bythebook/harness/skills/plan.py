"""A plan: the registered skills that a run will call. It is data, and is validated before anything runs."""

from collections.abc import Iterable, Mapping
from typing import Any

from bythebook.core import Record, Refused, Sha256, digest
from bythebook.harness.skills.skill import A, Arguments, Contract, Skill
from bythebook.store.files import Files


class Call(Record):
    step: str
    skill: str
    hash: Sha256
    arguments: dict[str, Any]

    @classmethod
    def of(cls, step: str, skill: Skill, arguments: Arguments) -> "Call":
        return cls(step=step, skill=skill.ref, hash=skill.hash, arguments=arguments.model_dump(mode="json"))


class Plan(Record):
    calls: tuple[Call, ...]

    def verify(self, registered: Mapping[str, Skill], contracts: Iterable[Contract[Any, Any]], budget: int) -> None:
        if len(self.calls) > budget:
            raise Refused(
                "The plan makes {count} calls, and the budget is {budget}.", count=len(self.calls), budget=budget
            )
        by_kind = {contract.kind: contract for contract in contracts}
        for call in self.calls:
            skill = registered.get(call.skill)
            if skill is None or skill.hash != call.hash:
                raise Refused("{skill} is not a registered skill.", skill=call.skill)
            if (kind := skill.manifest.kind) not in by_kind:
                raise Refused("{skill} is of the kind {kind}, which this run cannot call.", skill=skill.ref, kind=kind)
            by_kind[kind].admit(skill, call.arguments)

    def invocations(
        self, step: str, contract: Contract[A, Any], files: Files, python_skills: Iterable[Skill] = ()
    ) -> list[tuple[Skill, A]]:
        """Returns a step's calls, with each bundle taken from the store and each argument admitted again."""
        built_in = {skill.hash: skill for skill in python_skills}
        found = []
        for call in self.calls:
            if call.step == step:
                if call.hash == digest(call.skill) and call.hash not in built_in:
                    raise Refused("{skill} is a Python skill that is not installed here.", skill=call.skill)
                skill = built_in.get(call.hash) or Skill.stored(files, call.hash)
                if skill.manifest.kind == contract.kind:
                    found.append((skill, contract.admit(skill, call.arguments)))
        return found
