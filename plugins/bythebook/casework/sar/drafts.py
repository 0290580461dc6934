"""A draft report, as its journal tells it: written, perhaps reworded, and then signed or rejected."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from bythebook.casework.sar.briefing import brief_of
from bythebook.casework.sar.cases import Case, cases_of
from bythebook.casework.sar.screening import SAR, Screening
from bythebook.casework.sar.staleness import staleness
from bythebook.casework.sar.tracing import untraced
from bythebook.core.digest import digest
from bythebook.core.errors import Refused
from bythebook.core.messages import tr
from bythebook.filing.signing.obstacles import refusal_of
from bythebook.filing.states import State, Step
from bythebook.harness import acceptance
from bythebook.harness.access import Clearance
from bythebook.harness.approval import Obstacle, SignOff, require_shown
from bythebook.harness.budget import Exhausted
from bythebook.harness.journal import DRAFT, Act, Entry, Journal, attempt
from bythebook.harness.journalled import Journalled
from bythebook.harness.steps import SYSTEM
from bythebook.llm.briefs import Brief, Language, Narration
from bythebook.llm.exchanges import ModelConnection
from bythebook.llm.gateway import Gateway, by_template_alone
from bythebook.pages.narratives import Offer
from bythebook.rulebook.project import Project


class Draft(Journalled):
    kind = DRAFT

    @classmethod
    def all(cls, project: Project, screening: str = "") -> list["Draft"]:
        return [cls(project, one) for one in Journal.beginning(project.store, DRAFT, screening and f"{screening}/")]

    @cached_property
    def case(self) -> Case:
        return self.journal.request(Case)

    @cached_property
    def screening(self) -> Screening:
        return Screening.find(self.project, self.journal.opening.subject.partition("/")[0])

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
        return digest({"case": self.journal.opening.record, "text": offer.hash, "is_models": bool(offer.accepted)})

    @property
    def signoff(self) -> SignOff:
        return SignOff(self.journal, self.digest, (), {SAR: self.case.entity.approvers_of(SAR)})

    @property
    def state(self) -> State:
        acts = {entry.act for entry in self.journal.entries()}
        if Act.RELEASED in acts or Act.REJECTED in acts:
            return State.RELEASED if Act.RELEASED in acts else State.REJECTED
        if Act.NARRATED not in acts:
            return State.RUNNING
        return State.APPROVED if self.signoff.is_complete else State.AWAITING_SIGNOFF

    def accept(self, actor: str, shown: str | None = None) -> Entry:
        with attempt(self.journal, actor, "accept"):
            require_shown(self.id, self.digest, shown)
            if self.offer.narration.worded is None:
                raise Refused(
                    "No model's text of {id} has passed the gates: {fallback}.",
                    id=self.id,
                    fallback=self.offer.narration.fallback,
                )
            return acceptance.accept(self.journal, SAR, actor, None)

    def approve(self, actor: str, comment: str = "", shown: str | None = None) -> Entry:
        with attempt(self.journal, actor, "approve"):
            self.require_fileable()
            if shown is None and self.offer.accepted and not self.case.is_test:
                raise Refused(
                    "A model's text has replaced the first text of {id}. Read it again, and approve with the --digest "
                    "that `bythebook sar show {id}` gives.",
                    id=self.id,
                )
            require_shown(self.id, self.digest, shown)
            return self.signoff.approve(actor, comment)

    def reject(self, actor: str, comment: str) -> Entry:
        """The decision not to file, with its reason. It takes a second person too."""
        with attempt(self.journal, actor, "reject"):
            self._require_open()
            if reason := self.signoff.barred(actor):
                raise Refused("{actor} {reason}, so someone else must decide it.", actor=actor, reason=reason)
            return self.signoff.reject(actor, comment)

    def _require_open(self) -> None:
        if self.state in (State.RELEASED, State.REJECTED):
            raise Refused("{id} is {state}.", id=self.id, state=self.state)

    def _alike(self) -> Iterator["Draft"]:
        """On the same account in the same language, from any screening."""
        store, key = self.project.store, self.journal.opening.subject.partition("/")[2]
        subjects = (f"{screening.id}/{key}" for screening in Screening.all(self.project))
        return (Draft(self.project, one) for subject in subjects for one in Journal.all(store, DRAFT, subject))

    def obstacles(self) -> Iterator[Obstacle]:
        """All that stands between an open draft and a signature, or its export."""
        if self.state in (State.RELEASED, State.REJECTED):
            return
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

    def require_fileable(self) -> None:
        self._require_open()
        if obstacle := next(self.obstacles(), None):
            raise refusal_of(obstacle)


def write_drafts(screening: Screening, maker: str, language: Language, accounts: Sequence[str] = ()) -> Iterator[Draft]:
    """One for each account. One that stands is not written twice, and a rejected one only if its account is named."""
    if screening.request.rehearsal:
        raise Refused("{screening} is a rehearsal, so nothing is drafted from it.", screening=screening.id)
    project, store, line = screening.project, screening.project.store, None
    for case in cases_of(screening, language, accounts):
        subject = f"{screening.id}/{digest([case.holder.account_id, language])}"
        with store.transaction():
            earlier = [Draft(project, journal) for journal in Journal.all(store, DRAFT, subject)]
            stands = earlier and _stands(earlier[-1], case, is_named=bool(accounts))
            draft = earlier[-1] if stands else Draft(project, Journal.open(store, DRAFT, subject, maker, case))
        if draft.state is State.RUNNING:
            line = ModelConnection(project, draft.journal, after=line)
            _narrate(draft, narration_of(brief_of(draft.case, Clearance.model(project)), line))
        yield draft


def _stands(draft: Draft, case: Case, *, is_named: bool) -> bool:
    """One that is unsigned gives way to a draft with the filer's details as they are now."""
    if draft.state is State.REJECTED:
        return not is_named
    return draft.state in (State.APPROVED, State.RELEASED) or draft.case.filer == case.filer


def narration_of(brief: Brief, line: ModelConnection) -> Narration:
    try:
        return Gateway(line).word(brief)
    except Exhausted as exhausted:
        return by_template_alone(brief, str(exhausted))


def _narrate(draft: Draft, narration: Narration) -> None:
    store = draft.project.store
    record = store.files.put_record(narration)
    with store.transaction():
        if draft.state is State.RUNNING:
            draft.journal.append(SYSTEM, Act.NARRATED, subject=SAR, record=record, text=narration.fallback or "")
            draft.journal.append(SYSTEM, Act.STEP, subject=Step.REVIEW)
