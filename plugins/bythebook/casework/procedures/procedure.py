"""A procedure as its owner writes it: inputs, verifiers, facts with weighted evidence, exceptions and branches."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from bythebook.casework.procedures.conditions import Condition, Type, compiled
from bythebook.core.errors import Invalid
from bythebook.core.record import Identifier, Record, Sha256, Text, Words
from bythebook.harness.skills.skill import Action, Arguments, Contract, Skill
from bythebook.rulebook.filters import Values

FOLDER = "rulebook/procedures"


class Mode(StrEnum):
    WORKFLOW = "workflow"
    OPEN = "open"


class CaseStatus(StrEnum):
    """All but the first go to a person."""

    DECIDED = "decided"
    INSUFFICIENT_EVIDENCE = "insufficient_evidence"
    SERVICE_FAILED = "service_failed"
    HIGH_RISK = "high_risk"
    OUT_OF_SCOPE = "out_of_scope"


class Input(Record):
    type: Literal["truth", "number", "date", "code", "text", "documents", "images"]
    """The last two are paths from the file of cases, joined by |."""
    codes: tuple[Words, ...] = ()
    called: tuple[Words, ...] = ()
    """Other names of its column."""
    data_class: Identifier = "internal"

    @property
    def is_files(self) -> bool:
        return self.type in ("documents", "images")


class Verifier(Record):
    """Finds which of some values its inputs state. Finding several, or none, leaves the value unknown."""

    reads: tuple[Identifier, ...] = Field(min_length=1)
    values: dict[Identifier, Values] = Field(min_length=1)
    """Each with the phrases that state it."""
    otherwise: Identifier | None = None
    """The value of material that is there, and has none of the phrases."""
    asks: Words | None = None
    """What a model is asked to quote: of an image, or of a text that states several values."""


class WeightedTest(Record):
    test: Words
    weight: int = Field(default=1, ge=1)

    @model_validator(mode="before")
    @classmethod
    def _from_a_test(cls, value: object) -> object:
        return {"test": value} if isinstance(value, str) else value


class ProcedureFact(Record):
    """True once its evidence weighs `needs`; false once it no longer can; otherwise unknown."""

    says: Text
    needs: int = Field(default=1, ge=1)
    evidence: tuple[WeightedTest, ...] = ()


class Conclusion(Text):
    status: CaseStatus = CaseStatus.DECIDED


class Branch(Record):
    id: Identifier
    when: Words
    outcome: Words
    basis: Text


class Referral(Record):
    """An exception, which comes before every branch and sends the case to a person."""

    id: Identifier
    when: Words
    status: Literal[CaseStatus.HIGH_RISK, CaseStatus.OUT_OF_SCOPE, CaseStatus.INSUFFICIENT_EVIDENCE]
    basis: Text


class ExampleCase(Record):
    name: Words
    given: dict[Identifier, str]
    found: dict[Identifier, Identifier] = Field(default_factory=dict)
    """The values of verifiers that would need files."""
    expect: Words
    """An outcome, or a status."""


@dataclass(frozen=True)
class Node:
    """An exception or a branch, ready to run."""

    id: str
    when: str
    condition: Condition
    status: CaseStatus
    outcome: str | None
    basis: Text


class Procedure(Record):
    format: Literal["1"]
    title: Text
    mode: Mode
    key: Identifier
    """The column that names each case."""
    budget: int = Field(default=20, ge=0, le=200)
    """The most verifiers for one case."""
    inputs: dict[Identifier, Input] = Field(default_factory=dict)
    verifiers: dict[Identifier, Verifier] = Field(default_factory=dict)
    facts: dict[Identifier, ProcedureFact] = Field(default_factory=dict, max_length=100)
    exceptions: tuple[Referral, ...] = ()
    branches: tuple[Branch, ...] = Field(min_length=1)
    outcomes: dict[Words, Conclusion]
    cases: tuple[ExampleCase, ...] = Field(min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _is_no_draft(cls, value: object) -> object:
        if isinstance(value, dict) and "questions" in value:
            raise Invalid("it is a draft. Answer its `questions`, and then delete them")
        return value

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        for problem in self._problems():
            raise ValueError(problem)
        _ = self.tests, self.nodes
        return self

    def _problems(self) -> Iterator[str]:
        names, ids = (
            [*self.inputs, *self.verifiers, *self.facts],
            [n.id for n in self.exceptions] + [b.id for b in self.branches],
        )
        yield from (f"{name} is the name of two things" for own in (names, ids) for name in own if own.count(name) > 1)
        yield from (f"there is no outcome {b.outcome}" for b in self.branches if b.outcome not in self.outcomes)
        yield from (
            f"{name} needs `codes`" for name, one in self.inputs.items() if one.type == "code" and not one.codes
        )
        for name, fact in self.facts.items():
            if sum(one.weight for one in fact.evidence) < fact.needs:
                yield f"all the evidence of {name} weighs less than it needs"
        for name, verifier in self.verifiers.items():
            kinds = {self.inputs[own].type if own in self.inputs else None for own in verifier.reads}
            if not (kinds <= {"text", "documents"} or kinds == {"images"}):
                yield f"{name} must read inputs that are texts and documents, or else images"
            elif "images" in kinds and (verifier.otherwise or not verifier.asks):
                yield f"{name} reads images, so it needs `asks`, and can have no `otherwise`"

    @cached_property
    def _types(self) -> dict[str, Type]:
        types = {name: Type(one.type, frozenset(one.codes), "input") for name, one in self.inputs.items()}
        for name, one in self.verifiers.items():
            types[name] = Type("code", frozenset(filter(None, (*one.values, one.otherwise))), "verifier")
        return types

    @cached_property
    def tests(self) -> dict[str, list[Condition]]:
        """By fact. Each may use the facts before it, so none can rest on itself."""
        types, tests = dict(self._types), {}
        for name, fact in self.facts.items():
            tests[name] = [compiled(one.test, types) for one in fact.evidence]
            types[name] = Type("truth", role="fact")
        return tests

    @cached_property
    def nodes(self) -> list[Node]:
        types = self._types | dict.fromkeys(self.facts, Type("truth", role="fact"))
        return [
            *(Node(e.id, e.when, compiled(e.when, types), e.status, None, e.basis) for e in self.exceptions),
            *(
                Node(b.id, b.when, compiled(b.when, types), self.outcomes[b.outcome].status, b.outcome, b.basis)
                for b in self.branches
            ),
        ]

    @cached_property
    def tools(self) -> Mapping[str, frozenset[Action]]:
        """By verifier: all that it may use. It is given nothing but the inputs that it reads."""
        return {
            name: frozenset(
                [Action.READ_RECORD]
                + [Action.READ_FILES] * any(self.inputs[own].is_files for own in one.reads)
                + [Action.ASK_MODEL] * bool(one.asks)
            )
            for name, one in self.verifiers.items()
        }


class DecideArguments(Arguments):
    verifiers: tuple[Identifier, ...]
    """Those that the run may pick."""
    budget: int = Field(ge=0)

    def check(self, skill: Skill) -> None:
        procedure, allow = procedure_of(skill), skill.manifest.allow
        if self.budget > procedure.budget or not procedure.verifiers.keys() >= set(self.verifiers):
            raise Invalid(
                "its budget is {budget}, and its verifiers are {verifiers}",
                budget=procedure.budget,
                verifiers=", ".join(procedure.verifiers),
            )
        if lacking := {tool for name in self.verifiers for tool in procedure.tools[name]} - set(allow.actions):
            raise Invalid("its allow-list lacks the actions {lacking}", lacking=", ".join(sorted(lacking)))
        if classes := {one.data_class for one in procedure.inputs.values()} - set(allow.data_classes):
            raise Invalid("its allow-list lacks the data classes {classes}", classes=", ".join(sorted(classes)))


class DecidedCases(Record):
    traces: Sha256
    statuses: dict[CaseStatus, int]


DECIDE = Contract("decide", DecideArguments, DecidedCases, frozenset({Action.READ_RECORD}))


def procedure_path(name: str) -> str:
    return f"{FOLDER}/{name}.yaml"


def procedure_of(skill: Skill) -> Procedure:
    return skill.document(procedure_path(skill.manifest.subject), Procedure)
