"""A change that one person proposes and another approves. Each has a journal of its own."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, TypeVar

from pydantic import Field

from bythebook.core import Period, Record, Sha256, Stored, Text, Words, digest, tr
from bythebook.harness.approval import WHOLE, SignOff
from bythebook.harness.events import Approved, Rejected, Withdrawn
from bythebook.harness.journal import Journal, JournalKind
from bythebook.harness.workflows.run_records import RunRecords
from bythebook.store.store import Store

PROPOSAL = JournalKind("proposal", "p", "proposals")
EVERY_ENTITY = "*"
"""The entity of a proposal that concerns the whole project."""


class Change(Stored):
    """What a proposal would do."""

    kind: ClassVar[str]
    title: ClassVar[Text]

    @property
    def subjects(self) -> set[str]:
        """The forms and tables that it touches."""
        return set()

    @property
    def about(self) -> list[str]:
        """What a list of proposals says that it is of."""
        return sorted(self.subjects)

    def lines(self) -> list[dict[str, str]]:
        """All of it, as a table for its approver to read."""
        raise NotImplementedError

    @property
    def fingerprint(self) -> str:
        """What a run's digest holds of it. Defaults stay out, so that a field added later changes no digest."""
        return digest([self.kind, self.model_dump(mode="json", exclude_defaults=True)])


C = TypeVar("C", bound=Change)


class Withdrawal(Change):
    """Taking an approved change back alters figures too, so it is a change like any other."""

    kind = "withdrawal"
    title = tr("Withdrawal")

    proposal: str

    @property
    def about(self) -> list[str]:
        return [self.proposal]

    def lines(self) -> list[dict[str, str]]:
        return [{"withdraws": self.proposal}]


class Grounds(Record):
    reason: Words
    authority: Words | None = None
    evidence: dict[str, Sha256] = Field(default_factory=dict)
    """Stored files, by the names that they came with."""


class Proposed(Stored):
    kind: str
    entity: str
    periods: tuple[Period, ...]
    run: str | None
    """The run that it was made from."""
    change: Sha256
    grounds: Grounds

    def covers(self, period: Period) -> bool:
        """Periods that close on the same day share their data, and so their changes."""
        return any(own.end == period.end for own in self.periods)


class AppliedProposal(Record):
    """A proposal, as a run that applies it keeps it."""

    kind: str
    change: Sha256
    fingerprint: Sha256
    grounds: Grounds
    maker: str
    approver: str


class ProposalState(StrEnum):
    PROPOSED = "proposed"
    APPROVED = "approved"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


class Proposal(RunRecords):
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Proposal) and other.journal == self.journal

    def __hash__(self) -> int:
        return hash(self.journal)

    @property
    def digest(self) -> str:
        return self.opening.request

    @cached_property
    def proposed(self) -> Proposed:
        return self.files.record(self.digest, Proposed)

    @property
    def decision(self) -> Approved | Rejected | Withdrawn | None:
        """The first decision that counts. An approval by the proposer, or of something else, does not."""
        approvals = SignOff(self.journal, self.digest, (), {WHOLE: ()}).chains[WHOLE].signed
        for entry in self.journal.entries():
            if approvals and entry == approvals[0].entry:
                return approvals[0]
            if entry.act in (Rejected.act, Withdrawn.act):
                return Rejected.read(entry) if entry.act == Rejected.act else Withdrawn.read(entry)
        return None

    def change(self, kind: type[C]) -> C:
        return self.files.record(self.proposed.change, kind)

    def approved(self, change: Change) -> AppliedProposal:
        assert self.decision
        return AppliedProposal(
            kind=change.kind,
            change=self.proposed.change,
            fingerprint=change.fingerprint,
            grounds=self.proposed.grounds,
            maker=self.maker,
            approver=self.decision.actor,
        )


class Proposals:
    """An entity's proposals, as they stand when first asked."""

    def __init__(self, store: Store, entity: str | None) -> None:
        self._store = store
        self._entity = entity

    def open(
        self, change: Change, periods: Sequence[Period], run: str | None, grounds: Grounds, actor: str
    ) -> Proposal:
        assert self._entity
        stored = self._store.files.put_record(change)
        proposed = Proposed(
            kind=change.kind, entity=self._entity, periods=tuple(periods), run=run, change=stored, grounds=grounds
        )
        return Proposal(Journal.open(self._store, PROPOSAL, self._entity, actor, proposed))

    def repeated_by(self, change: Change, periods: Sequence[Period]) -> Proposal | None:
        """A proposal of that very change that still waits, or that is approved and has not been overruled since."""
        alike = [
            proposal
            for proposal, standing in self.all.items()
            if standing in (ProposalState.PROPOSED, ProposalState.APPROVED) and proposal.proposed.kind == change.kind
            if all(map(proposal.proposed.covers, periods))
        ]
        is_overruled = False
        for proposal in reversed(alike):
            earlier, is_approved = proposal.change(type(change)), self.all[proposal] is ProposalState.APPROVED
            if earlier.fingerprint == change.fingerprint and not (is_approved and is_overruled):
                return proposal
            is_overruled |= is_approved and not earlier.subjects.isdisjoint(change.subjects)
        return None

    def find(self, id_: str) -> Proposal:
        return Proposal(Journal.find(self._store, PROPOSAL, id_))

    @cached_property
    def all(self) -> dict[Proposal, ProposalState]:
        proposals = [Proposal(journal) for journal in Journal.all(self._store, PROPOSAL, self._entity)]
        found = {
            p: ProposalState(decision.act) if (decision := p.decision) else ProposalState.PROPOSED for p in proposals
        }
        withdrawn = {
            proposal.change(Withdrawal).proposal
            for proposal, standing in found.items()
            if standing is ProposalState.APPROVED and proposal.proposed.kind == Withdrawal.kind
        }
        return {p: ProposalState.WITHDRAWN if p.id in withdrawn else standing for p, standing in found.items()}

    def of(self, period: Period, standing: ProposalState) -> list[Proposal]:
        """Oldest first, which is the order in which they apply."""
        return [p for p, own in self.all.items() if own is standing and p.proposed.covers(period)]

    def in_force(self, period: Period, kind: type[C]) -> dict[str, C]:
        return {p.id: p.change(kind) for p in self.of(period, ProposalState.APPROVED) if p.proposed.kind == kind.kind}
