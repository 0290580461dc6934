"""Decides one case. Both modes weigh the same conditions, and differ only in which verifiers they pick."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from pydantic import Field

from bythebook.casework.procedures.procedure import CaseStatus, DecideArguments, Mode, Node, Procedure
from bythebook.core import Record, Text

PARALLEL = 4


class VerifierReading(Record):
    """What a verifier found."""

    value: str | None = None
    quote: str = ""
    place: str = ""
    model: str = ""
    """`quoted` where a model chose the passage, and `seen` where it is of an image, which code cannot check."""
    why: str = ""
    """The reason why there is no value."""
    has_failed: bool = False


class WeighedFact(Record):
    value: bool | None
    evidence: tuple[bool | None, ...]
    """The results of the fact's tests in order, as far as they were needed."""


class CaseTrace(Record):
    """How one case was decided: all that was weighed and read, and what came of it."""

    key: str
    status: CaseStatus
    outcome: str | None = None
    node: str | None = None
    """The branch or the exception that is its basis."""
    path: dict[str, bool | None]
    facts: dict[str, WeighedFact] = Field(default_factory=dict)
    picks: tuple[tuple[str, ...], ...] = ()
    """The verifiers of each round."""
    readings: dict[str, VerifierReading] = Field(default_factory=dict)
    wanting: tuple[str, ...] = ()
    """The inputs and verifiers for lack of which it is undecided."""
    damaged: dict[str, Text] = Field(default_factory=dict)
    """Why each wanting input that is not blank cannot be read."""
    inputs: dict[str, str] = Field(default_factory=dict)

    @property
    def answer(self) -> str:
        return self.outcome or self.status


Verify = Callable[[str], VerifierReading]


class _Evaluation:
    """One pass over the conditions, with what is known so far."""

    def __init__(
        self,
        procedure: Procedure,
        values: Mapping[str, Any],
        readings: Mapping[str, VerifierReading],
        unread: Sequence[str],
    ) -> None:
        self.wanting: list[str] = []
        self.facts: dict[str, WeighedFact] = {}
        self.path: dict[str, bool | None] = {}
        self._procedure, self._values, self._readings, self._unread = procedure, values, readings, unread
        self._wanting_by_fact: dict[str, list[str]] = {}

    def value(self, name: str) -> Any:
        if name in self._procedure.facts:
            return self._fact(name, wholly=False).value
        reading = self._readings.get(name)
        if (value := reading.value if reading else self._values.get(name)) is None:
            self.wanting.append(name)
        return value

    def score(self, fact: str) -> int | None:
        results = self._fact(fact, wholly=True).evidence
        weights = (test.weight for test, met in zip(self._procedure.facts[fact].evidence, results, strict=True) if met)
        return None if None in results else sum(weights)

    def is_blank(self, name: str) -> bool:
        """A damaged value is there, and unknown."""
        return name not in self._values

    def can_learn(self, names: Sequence[str]) -> bool:
        return any(name in self._unread for name in names)

    def settled(self) -> Node | None:
        """The first node that holds, if every earlier one that is still unknown would end the same way."""
        open_ends: set[tuple[CaseStatus, str | None]] = set()
        for node in self._procedure.nodes:
            holds = self.path[node.id] = node.condition(self)
            if holds:
                return node if open_ends <= {(node.status, node.outcome)} else None
            if holds is None:
                open_ends.add((node.status, node.outcome))
        return None

    def _fact(self, name: str, *, wholly: bool) -> WeighedFact:
        fact, before = self._procedure.facts[name], len(self.wanting)
        known = self.facts.get(name)
        if known is None or (wholly and len(known.evidence) < len(fact.evidence)):
            known = self.facts[name] = self._weighed(name, wholly=wholly)
            self._wanting_by_fact[name] = list(dict.fromkeys(self.wanting[before:]))
        self.wanting[before:] = self._wanting_by_fact[name] if wholly or known.value is None else ()
        return known

    def _weighed(self, name: str, *, wholly: bool) -> WeighedFact:
        fact, results = self._procedure.facts[name], []
        least, most = 0, sum(evidence.weight for evidence in fact.evidence)
        for evidence, test in zip(fact.evidence, self._procedure.tests[name], strict=True):
            if not wholly and not least < fact.needs <= most:
                break
            results.append(is_met := test(self))
            if is_met:
                least += evidence.weight
            elif is_met is not None:
                most -= evidence.weight
        return WeighedFact(value=None if least < fact.needs <= most else least >= fact.needs, evidence=tuple(results))


def decide(
    procedure: Procedure, plan: DecideArguments, key: str, values: Mapping[str, Any], verify: Verify
) -> CaseTrace:
    """Runs verifiers, round by round, until the case is settled or none is left that could settle it.

    `values` lacks what is blank, and has None for what is damaged.
    """
    readings: dict[str, VerifierReading] = {}
    picks: list[tuple[str, ...]] = []
    while True:
        allowance = plan.budget - len(readings)
        unread = [name for name in plan.verifiers if name not in readings] if allowance else []
        evaluation = _Evaluation(procedure, values, readings, unread)
        node, wanting = evaluation.settled(), list(dict.fromkeys(evaluation.wanting))
        pick = _pick(procedure, [name for name in wanting if name in unread])[:allowance]
        if node or not pick:
            break
        picks.append(pick)
        readings |= _verified(pick, verify)
    if node:
        status = node.status
    elif any(readings[name].has_failed for name in wanting if name in readings):
        status = CaseStatus.SERVICE_FAILED
    else:
        status = CaseStatus.INSUFFICIENT_EVIDENCE if wanting else CaseStatus.OUT_OF_SCOPE
    return CaseTrace(
        key=key,
        status=status,
        outcome=node.outcome if node else None,
        node=node.id if node else None,
        path=evaluation.path,
        facts=evaluation.facts,
        picks=tuple(picks),
        readings=readings,
        wanting=() if node else tuple(wanting),
    )


def holds(procedure: Procedure, node: Node, values: Mapping[str, Any], verify: Verify) -> bool:
    """Whether the node holds once every verifier has run, whatever the order and the budget."""
    readings = {name: verify(name) for name in procedure.verifiers}
    return bool(node.condition(_Evaluation(procedure, values, readings, ())))


def _pick(procedure: Procedure, wanted: Sequence[str]) -> tuple[str, ...]:
    """A workflow takes the first. An open procedure takes all that need the fewest actions, and may spare the rest."""
    if procedure.mode is Mode.WORKFLOW:
        return tuple(wanted[:1])
    fewest = min((len(procedure.actions_of(name)) for name in wanted), default=0)
    return tuple(name for name in wanted if len(procedure.actions_of(name)) == fewest)


def _verified(names: Sequence[str], verify: Verify) -> dict[str, VerifierReading]:
    if len(names) == 1:
        return {names[0]: verify(names[0])}
    with ThreadPoolExecutor(PARALLEL) as pool:
        return dict(zip(names, pool.map(verify, names), strict=True))
