"""A procedure as its owner writes it: inputs, verifiers, facts with weighted evidence, exceptions and branches."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from bythebook.casework.procedures.conditions import Condition, ValueType, compiled
from bythebook.core import Identifier, Invalid, Record, Sha256, Text, Words, tr
from bythebook.harness.skills.skill import Action, Arguments, Contract, Skill
from bythebook.rulebook.filters import Values

_FACT = ValueType("truth", role="fact")


class Mode(StrEnum):
    WORKFLOW = "workflow"
    OPEN = "open"


class CaseStatus(StrEnum):
    """A case with any status but `decided` goes to a person."""

    DECIDED = "decided"
    INSUFFICIENT_EVIDENCE = "insufficient_evidence"
    SERVICE_FAILED = "service_failed"
    HIGH_RISK = "high_risk"
    OUT_OF_SCOPE = "out_of_scope"


class Input(Record):
    type: Literal["truth", "number", "date", "code", "text", "documents", "images"]
    """`documents` and `images` are paths from the folder of the file of cases, joined by |."""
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
    """The phrases that state each value."""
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
    """A fact is true once its evidence weighs `needs`; false once it no longer can; otherwise unknown."""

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
        if problems := [*self._problems(), *self._problems_of_verifiers()]:
            raise Invalid(problems[0])
        # Compiling the conditions is what checks them.
        _ = self.tests, self.nodes
        return self

    def _problems(self) -> Iterator[Text]:
        ids = [referral.id for referral in self.exceptions] + [branch.id for branch in self.branches]
        for names in ([*self.inputs, *self.verifiers, *self.facts], ids):
            yield from (tr("{name} is the name of two things", name=name) for name in names if names.count(name) > 1)
        for branch in self.branches:
            if branch.outcome not in self.outcomes:
                yield tr("there is no outcome {name}", name=branch.outcome)
        for name, spec in self.inputs.items():
            if spec.type == "code" and not spec.codes:
                yield tr("{name} needs `codes`", name=name)
        for name, fact in self.facts.items():
            if sum(test.weight for test in fact.evidence) < fact.needs:
                yield tr("all the evidence of {name} weighs less than it needs", name=name)

    def _problems_of_verifiers(self) -> Iterator[Text]:
        for name, verifier in self.verifiers.items():
            kinds = {self.inputs[field].type if field in self.inputs else None for field in verifier.reads}
            if not (kinds <= {"text", "documents"} or kinds == {"images"}):
                yield tr("{name} must read inputs that are texts and documents, or else images", name=name)
            elif "images" in kinds and (verifier.otherwise or not verifier.asks):
                yield tr("{name} reads images, so it needs `asks`, and can have no `otherwise`", name=name)

    @cached_property
    def _types(self) -> dict[str, ValueType]:
        types = {name: ValueType(spec.type, frozenset(spec.codes), "input") for name, spec in self.inputs.items()}
        for name, verifier in self.verifiers.items():
            types[name] = ValueType("code", frozenset(filter(None, (*verifier.values, verifier.otherwise))), "verifier")
        return types

    @cached_property
    def tests(self) -> dict[str, list[Condition]]:
        """The compiled evidence of each fact. It may use only the facts before it, so none can rest on itself."""
        types, tests = dict(self._types), {}
        for name, fact in self.facts.items():
            tests[name] = [compiled(evidence.test, types) for evidence in fact.evidence]
            types[name] = _FACT
        return tests

    @cached_property
    def nodes(self) -> list[Node]:
        """The exceptions and then the branches, in the order that they are tried."""
        types = self._types | dict.fromkeys(self.facts, _FACT)
        return [
            *(Node(e.id, e.when, compiled(e.when, types), e.status, None, e.basis) for e in self.exceptions),
            *(
                Node(b.id, b.when, compiled(b.when, types), self.outcomes[b.outcome].status, b.outcome, b.basis)
                for b in self.branches
            ),
        ]

    @cached_property
    def file_inputs(self) -> list[str]:
        return [name for name, spec in self.inputs.items() if spec.is_files]

    def basis_of(self, node_id: str | None) -> Text | None:
        return next((node.basis for node in self.nodes if node.id == node_id), None)

    def actions_of(self, name: str) -> set[Action]:
        """All that the verifier of that name may do. It is given nothing but the inputs that it reads."""
        verifier, actions = self.verifiers[name], {Action.READ_RECORD}
        if any(self.inputs[field].is_files for field in verifier.reads):
            actions.add(Action.READ_FILES)
        if verifier.asks:
            actions.add(Action.ASK_MODEL)
        return actions


class DecideArguments(Arguments):
    verifiers: tuple[Identifier, ...]
    """The verifiers that the batch may pick."""
    budget: int = Field(ge=0)

    def check(self, skill: Skill) -> None:
        procedure, allow = procedure_of(skill), skill.manifest.allow
        if self.budget > procedure.budget or not procedure.verifiers.keys() >= set(self.verifiers):
            raise Invalid(
                "its budget is {budget}, and its verifiers are {verifiers}",
                budget=procedure.budget,
                verifiers=", ".join(procedure.verifiers),
            )
        if lacking := {action for name in self.verifiers for action in procedure.actions_of(name)} - set(allow.actions):
            raise Invalid("its allow-list lacks the actions {lacking}", lacking=", ".join(sorted(lacking)))
        if classes := {spec.data_class for spec in procedure.inputs.values()} - set(allow.data_classes):
            raise Invalid("its allow-list lacks the data classes {classes}", classes=", ".join(sorted(classes)))


class DecidedCases(Record):
    traces: Sha256
    statuses: dict[CaseStatus, int]


DECIDE = Contract("decide", DecideArguments, DecidedCases, frozenset({Action.READ_RECORD}))


def procedure_path(name: str) -> str:
    return f"rulebook/procedures/{name}.yaml"


def procedure_of(skill: Skill) -> Procedure:
    return skill.document(procedure_path(skill.manifest.subject), Procedure)
