"""A draft report, as its journal tells it: written, perhaps reworded, and then signed or rejected."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Self

from bythebook.casework.sar.briefing import brief_of
from bythebook.casework.sar.cases import Case
from bythebook.casework.sar.screening import SAR, Screening
from bythebook.casework.sar.staleness import staleness
from bythebook.casework.sar.tracing import untraced
from bythebook.core.digest import digest
from bythebook.core.errors import Refused
from bythebook.core.messages import tr
from bythebook.core.record import Sha256, Stored
from bythebook.filing.states import State
from bythebook.harness import acceptance
from bythebook.harness.access import Clearance
from bythebook.harness.approval import Obstacle, require_shown
from bythebook.harness.budget import Exhausted
from bythebook.harness.events import Narrated
from bythebook.harness.journal import Journal, JournalKind, attempt
from bythebook.harness.runs import WorkflowRun
from bythebook.harness.steps import SYSTEM, Work
from bythebook.llm.briefs import Brief, Narration
from bythebook.llm.exchanges import ModelConnection
from bythebook.llm.gateway import Gateway, by_template_alone
from bythebook.pages.narratives import Offer
from bythebook.rulebook.entities import Approver


class Exported(Stored):
    draft: str
    digest: Sha256
    test_project: bool
    maker: str
    signers: tuple[str, ...]
    written_by: str
    filed_on: date
    files: dict[str, Sha256]
    fincen_lacks: tuple[str, ...]
    marked_as_test: bool = False
    """Whether its folder's name and its CSV say that it is a test."""


class Draft(WorkflowRun):
    kind = JournalKind("draft", "d", "sar list")

    @classmethod
    def of(cls, screening: Screening) -> list[Self]:
        """The screening's drafts. One that stopped before it had a text is none."""
        journals = Journal.beginning(screening.journal.store, cls.kind, f"{screening.id}/")
        return [draft for journal in journals if not (draft := cls(screening.project, journal)).is_stopped]

    @cached_property
    def connection(self) -> ModelConnection:
        return ModelConnection(self.project, self.journal)

    @cached_property
    def case(self) -> Case:
        return self.journal.request(Case)

    @cached_property
    def screening(self) -> Screening:
        return Screening.find(self.project, self.opening.subject.partition("/")[0])

    @property
    def offer(self) -> Offer:
        if offer := Offer.all(self.journal).get(SAR):
            return offer
        raise Refused(
            "{id} has no text yet. Run `bythebook sar draft {screening}` again.",
            id=self.id,
            screening=self.screening.id,
        )

    @property
    def digest(self) -> str:
        """Here the words are what is filed, so they are signed with the evidence."""
        offer = self.offer
        return digest({"case": self.opening.request, "text": offer.hash, "is_models": bool(offer.accepted)})

    @property
    def digest_to_sign(self) -> str:
        return self.digest

    def is_reworded_for(self, signer: str) -> bool:
        return self.offer.accepted is not None

    @property
    def approvers(self) -> Mapping[str, Sequence[Approver]]:
        return {SAR: self.case.entity.approvers_of(SAR)}

    @property
    def is_test(self) -> bool:
        return self.case.is_test

    @property
    def manifest(self) -> Exported | None:
        return self.released(Exported)

    def write_text(self) -> Work:
        narration = narration_of(brief_of(self.case, Clearance.model(self.project)), self.connection)
        record = self.files.put_record(narration)
        with self.journal.store.transaction():
            # A twin may have been quicker, and its text may have been read already.
            if not self.journal.has(Narrated):
                self.journal.append(SYSTEM, Narrated(topic=SAR, narration=record, fallback=narration.fallback or ""))
        return Work()

    def accept(self, actor: str, shown: str | None = None) -> None:
        with attempt(self.journal, actor, "accept"):
            require_shown(self.id, self.digest, shown)
            if self.offer.narration.worded is None:
                raise Refused(
                    "No model's text of {id} has passed the gates: {fallback}.",
                    id=self.id,
                    fallback=self.offer.narration.fallback,
                )
            acceptance.accept(self.journal, SAR, actor, None)

    def reject(self, actor: str, comment: str) -> None:
        """The decision not to file takes a second person too."""
        self.require_open()
        if reason := self.signoff.barred(actor):
            raise Refused("{reason}, so someone else must decide it.", reason=reason)
        super().reject(actor, comment)

    def _alike(self) -> Iterator["Draft"]:
        """The drafts on the same account in the same language, from any screening."""
        key = self.opening.subject.partition("/")[2]
        return (one for other in Screening.all(self.project) for one in Draft.all(self.project, f"{other.id}/{key}"))

    def open_obstacles(self) -> list[Obstacle]:
        """All that stands between an open draft and a signature, or its export."""
        return [] if self.closed() else list(self.own_obstacles())

    def own_obstacles(self) -> Iterator[Obstacle]:
        signed = [State.RELEASED] if self.state is State.APPROVED else [State.APPROVED, State.RELEASED]
        for other in (one for one in self._alike() if one.id != self.id and one.state in signed):
            if other._covers(self.case):
                said = tr(
                    "{id} already reports all of these transactions. Reject {other_id}.", id=other.id, other_id=self.id
                )
                yield Obstacle("reported", said)
        if stray := untraced(self.case, self.offer.in_force):
            said = tr("The text of {id} holds {stray}, which its evidence does not.", id=self.id, stray=stray[0])
            yield Obstacle("untraced", said)
        yield from staleness(self.screening, self.case)

    def _covers(self, case: Case) -> bool:
        """Whether this signed report has all of those transactions. One that can no longer be exported has none."""
        if self.case.entity.id != case.entity.id or not set(self.case.transactions) >= set(case.transactions):
            return False
        return self.state is State.RELEASED or not any(staleness(self.screening, self.case))


def narration_of(brief: Brief, line: ModelConnection) -> Narration:
    try:
        return Gateway(line).word(brief)
    except Exhausted as exhausted:
        return by_template_alone(brief, str(exhausted))
