"""What reviewers say of each case of a piece of casework, and the signature that covers it all."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

from bythebook.core.digest import digest
from bythebook.core.errors import Refused
from bythebook.core.names import folded
from bythebook.core.record import Record, Stored
from bythebook.harness.approval import SignOff, require_shown
from bythebook.harness.journal import Act, Entry, Journal, attempt, words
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


@dataclass(frozen=True)
class CaseRuling:
    said: ReviewerVerdict
    entry: Entry


@dataclass(frozen=True)
class Reviewing:
    journal: Journal
    result: str
    """The digest of what is reviewed."""
    approvers: tuple[Approver, ...]
    is_test: bool = True

    @property
    def rulings(self) -> dict[str, CaseRuling]:
        """The latest on each case."""
        records = ((entry, self.journal.record(entry, CaseRulings)) for entry in self.journal.entries(Act.RULED))
        return {key: CaseRuling(said, entry) for entry, record in records for key, said in record.rulings.items()}

    @property
    def signoff(self) -> SignOff:
        ruled = [entry.record for entry in self.journal.entries(Act.RULED)]
        return SignOff(self.journal, digest([self.result, ruled]), (), {CASES: self.approvers})

    def rule(self, rulings: Mapping[str, ReviewerVerdict], comment: str, actor: str) -> Entry:
        record = self.journal.store.files.put_record(CaseRulings(rulings=dict(rulings)))
        with attempt(self.journal, actor, "rule"):
            if folded(actor) == folded(self.journal.opening.actor):
                raise Refused(
                    "{actor} is the maker of {run}, so someone else must rule on it.", actor=actor, run=self.journal.run
                )
            if self.journal.entries(Act.APPROVED):
                raise Refused("{run} has been signed, so its rulings stand.", run=self.journal.run)
            text = words(comment, "A ruling's comment")
            earlier = self.journal.entries(Act.RULED)
            if earlier and (earlier[-1].actor, earlier[-1].record, earlier[-1].text) == (actor, record, text):
                return earlier[-1]
            return self.journal.append(actor, Act.RULED, subject=str(len(rulings)), text=text, record=record)

    def approve(self, referred: Collection[str], actor: str, comment: str, shown: str | None) -> Entry:
        """`referred` are the cases that went to a person."""
        with attempt(self.journal, actor, "approve"):
            if waiting := sorted(set(referred) - self.rulings.keys()):
                raise Refused(
                    "{count:,} cases still need a person's ruling, such as {waiting}.",
                    count=len(waiting),
                    waiting=waiting[0],
                )
            if shown is None and not self.is_test and self._is_overruled_by_another(actor):
                raise Refused(
                    "A ruling on {run} has been changed. Read it again, and approve with its --digest.",
                    run=self.journal.run,
                )
            signoff = self.signoff
            require_shown(self.journal.run, signoff.digest, shown)
            return signoff.approve(actor, comment)

    def _is_overruled_by_another(self, actor: str) -> bool:
        """Whether somebody else has replaced a ruling, which that person may have read as it was before."""
        said: dict[str, ReviewerVerdict] = {}
        for entry in self.journal.entries(Act.RULED):
            rulings = self.journal.record(entry, CaseRulings).rulings
            if folded(entry.actor) != folded(actor) and any(said.get(k, one) != one for k, one in rulings.items()):
                return True
            said |= rulings
        return False


def approvers_of(project: Project) -> tuple[Approver, ...]:
    return project.settings.entities[0].approvers_of(CASES)
