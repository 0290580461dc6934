"""A run in which one skill works through many cases, on each of which a reviewer may rule before it is signed."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Self, TypeVar

from bythebook.core import Record, Refused, Sha256, Stored, Text, digest, folded, red_lines, tr
from bythebook.harness.approval import Obstacle
from bythebook.harness.entry import RECORD, SUBJECT, TEXT, Event
from bythebook.harness.events import Approved
from bythebook.harness.journal import attempt, words
from bythebook.harness.skills.plan import Call, Plan
from bythebook.harness.skills.skill import Skill
from bythebook.harness.workflows.audit import AuditCheck, Auditor
from bythebook.harness.workflows.plan_audit import of_calls, of_promotions
from bythebook.harness.workflows.runs import REVIEW, WorkflowRun
from bythebook.rulebook.entities import CASES, Approver
from bythebook.rulebook.project import Project


class RulingCause(StrEnum):
    RULE_BOUNDARY = "rule_boundary"
    MISSING_RULE = "missing_rule"
    INPUT = "input"
    NODE_FAILURE = "node_failure"
    ROUTING = "routing"


class ReviewerVerdict(Record):
    outcome: str
    cause: RulingCause | None = None
    """Of the difference, where the reviewer names one."""


class CaseRulings(Stored):
    rulings: dict[str, ReviewerVerdict]


class CasesRuled(Event):
    act = "ruled"

    count: Annotated[str, SUBJECT]
    rulings: Annotated[Sha256, RECORD]
    comment: Annotated[str, TEXT]


@dataclass(frozen=True)
class CaseRuling:
    said: ReviewerVerdict
    event: CasesRuled


class CaseworkRequest(Record):
    plan: Plan
    promotion: str | None
    is_test: bool
    approvers: tuple[Approver, ...] | None = None
    """Who signs. A request of the first release names nobody, and follows the settings."""


class CaseworkRun(WorkflowRun):
    @cached_property
    @abstractmethod
    def request(self) -> CaseworkRequest: ...

    @property
    @abstractmethod
    def result_digest(self) -> str:
        """The hash of what is reviewed."""

    @classmethod
    def finished(cls, project: Project, subject: str | None = None) -> list[Self]:
        return [run for run in cls.all(project, subject) if run.hashes(REVIEW)]

    @property
    def call(self) -> Call:
        """The one call that the run's plan makes."""
        return self.request.plan.calls[0]

    @cached_property
    def skill(self) -> Skill:
        return Skill.stored(self.files, self.call.hash)

    @property
    def is_test(self) -> bool:
        return self.request.is_test

    @property
    def promotion(self) -> str | None:
        """The proposal that took the skill to production. It is None where the skill need not have had one."""
        return self.request.promotion

    @property
    def approvers(self) -> Mapping[str, Sequence[Approver]]:
        named = self.request.approvers
        return self.approvers_today if named is None else {CASES: named}

    @property
    def approvers_today(self) -> Mapping[str, Sequence[Approver]]:
        return {CASES: approvers_of(self.project)}

    @property
    def digest(self) -> str:
        return digest([self.result_digest, [event.rulings for event in self.journal.events(CasesRuled)]])

    @property
    def rulings(self) -> dict[str, CaseRuling]:
        """The latest ruling on each case."""
        return {key: CaseRuling(said, event) for event, rulings in self._ruled() for key, said in rulings.items()}

    def require_result(self) -> Self:
        if lines := red_lines(self.findings):
            raise Refused("{id} has stopped: {message}", id=self.id, message=lines[0].message)
        return self

    def put_rulings(self, rulings: Mapping[str, ReviewerVerdict], comment: str, actor: str) -> None:
        record = self.files.put_record(CaseRulings(rulings=dict(rulings)))
        with attempt(self.journal, actor, "rule"):
            if folded(actor) == folded(self.maker):
                raise Refused(
                    "{actor} is the maker of {run}, so someone else must rule on it.", actor=actor, run=self.id
                )
            if self.journal.has(Approved):
                raise Refused("{run} has been signed, so its rulings stand.", run=self.id)
            self.require_open()
            event = CasesRuled(count=str(len(rulings)), rulings=record, comment=words(comment))
            latest = [(one.actor, one.rulings, one.comment) for one in self.journal.events(CasesRuled)[-1:]]
            if latest != [(actor, record, event.comment)]:
                self.journal.append(actor, event)

    def unruled(self, referred: Iterable[str]) -> Iterator[Obstacle]:
        """`referred` are the cases that went to a person."""
        if waiting := sorted(set(referred) - self.rulings.keys()):
            said = tr(
                "{count:,} cases still need a person's ruling, such as {waiting}.",
                count=len(waiting),
                waiting=waiting[0],
            )
            yield Obstacle("unruled", said, can_be_cleared=True)

    def is_reworded_for(self, signer: str) -> bool:
        """Whether somebody else has replaced a ruling, which the signer may have read as it was before."""
        said: dict[str, ReviewerVerdict] = {}
        for event, rulings in self._ruled():
            if folded(event.actor) != folded(signer) and any(said.get(key, one) != one for key, one in rulings.items()):
                return True
            said |= rulings
        return False

    def _ruled(self) -> Iterator[tuple[CasesRuled, dict[str, ReviewerVerdict]]]:
        return ((one, self.files.record(one.rulings, CaseRulings).rulings) for one in self.journal.events(CasesRuled))


R = TypeVar("R", bound=CaseworkRun)


class CaseworkAuditor(Auditor[R]):
    def checks(self) -> dict[str, AuditCheck]:
        return super().checks() | {"skills": self._of_skill}

    def of_approvals(self) -> Iterator[Text]:
        yield from super().of_approvals()
        if any(folded(event.actor) == folded(self.run.maker) for event in self.journal.events(CasesRuled)):
            yield tr("its maker ruled on it")

    def _of_skill(self) -> Iterator[Text]:
        run, skill = self.run, self.run.skill
        yield from of_calls(run, run.request.plan)
        if (promotion := run.promotion) is not None:
            yield from of_promotions(run.project.store, [skill], {skill.ref: promotion} if promotion else {})


def approvers_of(project: Project) -> tuple[Approver, ...]:
    return project.settings.entities[0].approvers_of(CASES)
