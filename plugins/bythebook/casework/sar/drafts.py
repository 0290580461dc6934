"""A draft report, as its journal tells it, and what has happened since that keeps it from being signed."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Annotated, Self

from bythebook.casework.sar.briefing import brief_of
from bythebook.casework.sar.cases import Case, Filer, cases_of
from bythebook.casework.sar.overlaps import REPORTED, Overlap, marks
from bythebook.casework.sar.screening import SCREENINGS, Screening
from bythebook.casework.sar.tracing import untraced
from bythebook.core import Refused, Sha256, Stored, digest, folded, sentences, tr
from bythebook.filing.states import Step
from bythebook.filing.tables import delivery_changes
from bythebook.harness import acceptance
from bythebook.harness.access import Clearance
from bythebook.harness.approval import STALE, Obstacle, require_shown, shown_explanations
from bythebook.harness.budget import Exhausted
from bythebook.harness.entry import SUBJECT, Event
from bythebook.harness.events import Narrated, QueryExplained, Released
from bythebook.harness.journal import Journal, JournalKind, attempt, words
from bythebook.harness.queries import explanations
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.harness.workflows.states import State
from bythebook.harness.workflows.steps import SYSTEM, Work
from bythebook.llm.briefs import Brief, Narration
from bythebook.llm.exchanges import ModelConnection
from bythebook.llm.gateway import Gateway, by_template_alone
from bythebook.pages.narratives import RecordedNarration
from bythebook.rulebook.entities import SAR, Approver

_NO_PART_OF_THE_RESULT = {"budget", "software"}
"""The fields of a plan that may change under a screening."""


def staleness(screening: Screening, case: Case) -> Iterator[Obstacle]:
    """The latest screening of the period vouches for a case, as long as it gives the very same evidence."""
    later = [one for one in screening.later_runs() if one.request.period == screening.request.period]
    latest = next((one for one in reversed(later) if one.state is State.SCREENED), screening)
    if latest is not screening and not _gives(latest, case):
        said = tr(
            "{id} has since found otherwise in this account. Reject this draft, and draft from {id}.", id=latest.id
        )
        yield Obstacle(STALE, said)
        return
    for one in later:
        if one.journal.number > latest.journal.number and _has_newer_data(one, latest):
            said = tr(
                "{id}, which is {state}, has since been given other data. Mend that, and screen again.",
                id=one.id,
                state=one.state,
            )
            yield Obstacle(STALE, said)
    if case.filer != Filer.load(screening.project.root):
        yield Obstacle(
            STALE, tr("The filer's details have changed since. Reject this draft, and draft the account again.")
        )
    if not has_same_plan(latest):
        yield Obstacle(STALE, tr("The rules or settings have changed since {id}. Screen again.", id=latest.id))
    yield from delivery_changes.delivery_obstacles(latest)


def has_same_plan(screening: Screening) -> bool:
    """Whether it would be planned now as it was then."""
    try:
        now = SCREENINGS.work(Step.PLAN, screening).record
    except Refused:
        return False
    then = screening.plan.model_dump(exclude=_NO_PART_OF_THE_RESULT)
    return now is not None and now.model_dump(exclude=_NO_PART_OF_THE_RESULT) == then


def _gives(screening: Screening, case: Case) -> bool:
    account = case.holder.account_id
    if all(hit.account != account for hit in screening.hits):
        return False
    [again] = cases_of(screening, case.language, [account])
    return again.is_as(case)


def _has_newer_data(later: Screening, screening: Screening) -> bool:
    """Whether it read a table otherwise, or could not read one. Finding no file at all is no news."""
    ours = {name: table.delivered for name, table in screening.snapshot.delivered.items()}
    theirs = later.snapshot.delivered.items()
    return any(ours.get(name) != table.delivered for name, table in theirs) or delivery_changes.could_not_read(later)


class ReportManifest(Stored):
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


class DraftKept(Event):
    """A screening's entry for an account whose case an earlier screening's draft already has."""

    act = "kept"

    draft: Annotated[str, SUBJECT]


class DraftOutdated(Event):
    """The draft was out of date when it was rejected, so the rejection is no decision on the account."""

    act = "outdated"


class Draft(WorkflowRun):
    kind = JournalKind("draft", "d", "sar list")

    @classmethod
    def of(cls, screening: Screening) -> list[Self]:
        """The drafts that the screening kept, and its own. One that stopped before it had a text is none."""
        kept = [cls.find(screening.project, event.draft) for event in screening.journal.events(DraftKept)]
        journals = Journal.beginning(screening.journal.store, cls.kind, f"{screening.id}/")
        own = (cls(screening.project, journal) for journal in journals)
        return [draft for draft in (*kept, *own) if not draft.is_stopped]

    @cached_property
    def connection(self) -> ModelConnection:
        return ModelConnection(self.project, self.journal)

    @cached_property
    def case(self) -> Case:
        return self.journal.request(Case)

    @property
    def screening_id(self) -> str:
        return self.opening.subject.partition("/")[0]

    @cached_property
    def screening(self) -> Screening:
        return Screening.find(self.project, self.screening_id)

    @property
    def offer(self) -> RecordedNarration:
        if offer := RecordedNarration.all(self.journal).get(SAR):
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
        """It covers the explanations too, so that whoever signs by it has read them."""
        if self.journal.has(Released) or not self.journal.has(QueryExplained):
            return self.digest
        return digest([self.digest, shown_explanations(self.journal)])

    def is_reworded_for(self, signer: str) -> bool:
        explainers = {folded(event.actor) for event in explanations(self.journal).values()}
        return self.offer.accepted is not None or bool(explainers - {folded(signer)})

    @property
    def approvers(self) -> Mapping[str, Sequence[Approver]]:
        return {SAR: self.case.entity.approvers_of(SAR)}

    @property
    def is_test(self) -> bool:
        return self.case.is_test

    @property
    def manifest(self) -> ReportManifest | None:
        return self.released(ReportManifest)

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
            require_shown(self.id, self.digest_to_sign, shown)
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
        if self.is_outdated:
            self.journal.append(actor, DraftOutdated())

    @cached_property
    def marks(self) -> set[Hashable]:
        return {mark for one in self.case.transactions for mark in marks(self.case.entity.id, one)}

    def overlaps(self, among: Iterable["Draft"] | None = None) -> list[Overlap]:
        """The other drafts that have any of these transactions, whatever their screening, period or account."""
        others = (one for one in (Draft.all(self.project) if among is None else among) if one.id != self.id)
        return [self._overlap(one) for one in others if not self.marks.isdisjoint(one.marks) and not one.is_stopped]

    def _overlap(self, other: "Draft") -> Overlap:
        case = self.case
        shared = [one.transaction_id for one in case.transactions if marks(case.entity.id, one) & other.marks]
        said = explanations(self.journal).get(other.id) or explanations(other.journal).get(self.id)
        return Overlap(other.id, other.state, other.case, shared, len(shared) == len(case.transactions), said)

    def explain(self, actor: str, text: str, shown: Sequence[str] | None = None) -> None:
        """Says why it is filed although signed reports have its transactions. `shown` are those that were read of."""
        with attempt(self.journal, actor, "explain"):
            self.require_open()
            reports = [one for one in self.overlaps() if one.is_signed]
            if not reports:
                raise Refused("No signed report has a transaction of {id}, so there is nothing to explain.", id=self.id)
            if self.state is State.APPROVED and all(one.explanation for one in reports):
                raise Refused("{id} has been signed, so its explanation stands.", id=self.id)
            for report in reports:
                if shown is not None and report.draft not in shown:
                    raise Refused("{id} has been signed since you read this draft. Read it again.", id=report.draft)
                self.journal.append(actor, QueryExplained(finding=report.draft, text=words(text)))

    def open_obstacles(self) -> list[Obstacle]:
        """All that stands between an open draft and a signature, or its export."""
        return [] if self.closed() else list(self.own_obstacles())

    def own_obstacles(self) -> Iterator[Obstacle]:
        for overlap in self.overlaps():
            if overlap.is_signed and not overlap.explanation and Draft.find(self.project, overlap.draft).is_report:
                advice = tr("Reject {id}, or first explain why they are reported again.", id=self.id)
                yield Obstacle(REPORTED, sentences([overlap.message, advice]), can_be_cleared=True)
        if stray := untraced(self.case, self.offer.in_force):
            said = tr("The text of {id} holds {stray}, which its evidence does not.", id=self.id, stray=stray[0])
            yield Obstacle("untraced", said)
        yield from staleness(self.screening, self.case)

    @property
    def is_report(self) -> bool:
        """Whether it has been exported, or is signed and can still be."""
        return self.state is State.RELEASED or (self.state is State.APPROVED and not self.is_outdated)

    @property
    def is_outdated(self) -> bool:
        return any(obstacle.rule == STALE for obstacle in staleness(self.screening, self.case))


def narration_of(brief: Brief, line: ModelConnection) -> Narration:
    try:
        return Gateway(line).word(brief)
    except Exhausted as exhausted:
        return by_template_alone(brief, str(exhausted))
