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


class Cause(StrEnum):
    RULE_BOUNDARY = "rule_boundary"
    MISSING_RULE = "missing_rule"
    INPUT = "input"
    NODE_FAILURE = "node_failure"
    ROUTING = "routing"


class Said(Record):
    outcome: str
    cause: Cause | None = None
    """Of the difference, where the reviewer names one."""


class Ruled(Stored):
    rulings: dict[str, Said]


@dataclass(frozen=True)
class Ruling:
    said: Said
    entry: Entry


@dataclass(frozen=True)
class Reviewing:
    journal: Journal
    result: str
    """The digest of what is reviewed."""
    approvers: tuple[Approver, ...]
    is_test: bool = True

    @property
    def rulings(self) -> dict[str, Ruling]:
        """The latest on each case."""
        records = ((entry, self.journal.record(entry, Ruled)) for entry in self.journal.entries(Act.RULED))
        return {key: Ruling(said, entry) for entry, record in records for key, said in record.rulings.items()}

    @property
    def signoff(self) -> SignOff:
        ruled = [entry.record for entry in self.journal.entries(Act.RULED)]
        return SignOff(self.journal, digest([self.result, ruled]), (), {CASES: self.approvers})

    def rule(self, rulings: Mapping[str, Said], comment: str, actor: str) -> Entry:
        record = self.journal.store.files.put_record(Ruled(rulings=dict(rulings)))
        with attempt(self.journal, actor, "rule"):
            if folded(actor) == folded(self.journal.opening.actor):
                raise Refused(f"{actor} is the maker of {self.journal.run}, so someone else must rule on it.")
            if self.journal.entries(Act.APPROVED):
                raise Refused(f"{self.journal.run} has been signed, so its rulings stand.")
            text = words(comment, "A ruling's comment")
            earlier = self.journal.entries(Act.RULED)
            if earlier and (earlier[-1].actor, earlier[-1].record, earlier[-1].text) == (actor, record, text):
                return earlier[-1]
            return self.journal.append(actor, Act.RULED, subject=str(len(rulings)), text=text, record=record)

    def approve(self, referred: Collection[str], actor: str, comment: str, shown: str | None) -> Entry:
        """`referred` are the cases that went to a person."""
        with attempt(self.journal, actor, "approve"):
            if waiting := sorted(set(referred) - self.rulings.keys()):
                raise Refused(f"{len(waiting):,} cases still need a person's ruling, such as {waiting[0]}.")
            if shown is None and not self.is_test and self._is_overruled_by_another(actor):
                raise Refused(
                    f"A ruling on {self.journal.run} has been changed. Read it again, and approve with its --digest."
                )
            signoff = self.signoff
            require_shown(self.journal.run, signoff.digest, shown)
            return signoff.approve(actor, comment)

    def _is_overruled_by_another(self, actor: str) -> bool:
        """Whether somebody else has replaced a ruling, which that person may have read as it was before."""
        said: dict[str, Said] = {}
        for entry in self.journal.entries(Act.RULED):
            rulings = self.journal.record(entry, Ruled).rulings
            if folded(entry.actor) != folded(actor) and any(said.get(k, one) != one for k, one in rulings.items()):
                return True
            said |= rulings
        return False


def approvers_of(project: Project) -> tuple[Approver, ...]:
    return project.settings.entities[0].approvers_of(CASES)
