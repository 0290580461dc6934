"""Sign-off. An approval binds a digest and the explanations shown, and is never the maker's own.

What has been signed is worked out from the journal each time, by the rules that `approve` applies, because an entry
may have reached the journal another way.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bythebook.core.digest import digest
from bythebook.core.errors import Refused
from bythebook.core.finding import Finding
from bythebook.core.names import folded
from bythebook.core.record import Text
from bythebook.harness.journal import Act, Entry, Journal, words
from bythebook.harness.queries import explanations, open_queries
from bythebook.harness.steps import SCHEDULER
from bythebook.rulebook.entities import Approver

PARTS = "parts"
OPEN_QUERIES = "open-queries"


@dataclass(frozen=True)
class Obstacle:
    """One reason why something cannot be signed. It quotes no figure, so anyone may be shown it."""

    rule: str
    message: Text
    can_be_cleared: bool = False
    """Whether people can clear it where it stands. Otherwise it takes a new run."""


@dataclass(frozen=True)
class ApprovalChain:
    """The people who sign one part, in order. Where nobody is named, any one person does."""

    approvers: Sequence[Approver]
    signed: tuple[Entry, ...] = ()

    @property
    def is_complete(self) -> bool:
        return len(self.signed) >= max(1, len(self.approvers))

    @property
    def next(self) -> Approver | None:
        return self.approvers[len(self.signed)] if len(self.signed) < len(self.approvers) else None

    def awaits(self, actor: str) -> bool:
        """Nobody signs twice, so a deputy may not sign early if a later place has nobody else."""
        signed = {folded(entry.actor) for entry in self.signed}
        if self.is_complete or folded(actor) in signed:
            return False
        later = ({*map(folded, (a.name, *a.deputies))} for a in self.approvers[len(self.signed) + 1 :])
        return self.next is None or (self.next.may_be(actor) and all(n - signed - {folded(actor)} for n in later))

    def signatures(self) -> list[tuple[Entry, str | None]]:
        """Each with the approver in whose place it was given, if by a deputy."""
        places = [*self.approvers, None]
        return [
            (entry, place.name if place and not place.is_named(entry.actor) else None)
            for entry, place in zip(self.signed, places, strict=False)
        ]


@dataclass(frozen=True)
class SignOff:
    """As it stands at one moment."""

    journal: Journal
    digest: str
    findings: Sequence[Finding]
    approvers: Mapping[str, Sequence[Approver]]
    """By the part that they sign: a form, or a case."""

    @cached_property
    def lines(self) -> dict[str, ApprovalChain]:
        lines = {part: ApprovalChain(approvers) for part, approvers in self.approvers.items()}
        for entry in self.journal.entries(Act.APPROVED):
            if entry.subject == self.digest and entry.inputs == self._shown and not self.barred(entry.actor):
                for part in entry.details.get(PARTS, "").split():
                    if part in lines and lines[part].awaits(entry.actor):
                        lines[part] = ApprovalChain(lines[part].approvers, (*lines[part].signed, entry))
        return lines

    @property
    def is_complete(self) -> bool:
        return bool(self.lines) and all(line.is_complete for line in self.lines.values())

    @property
    def awaited(self) -> dict[str, str]:
        """Who is next, by part."""
        return {part: str(line.next or "a second person") for part, line in self.lines.items() if not line.is_complete}

    def approve(self, actor: str, comment: str, parts: Sequence[str] = ()) -> Entry:
        """Signs those parts, or every one that awaits this person."""
        self._require_able(actor)
        if unknown := [part for part in parts if part not in self.lines]:
            raise Refused(
                "{run} has no {unknown} to sign, only {lines}.",
                run=self.journal.run,
                unknown=unknown[0],
                lines=", ".join(self.lines),
            )
        theirs = [part for part in parts or self.lines if self.lines[part].awaits(actor)]
        if not theirs or len(theirs) < len(parts):
            raise Refused("It is not {actor}'s turn to sign. {waiting}", actor=actor, waiting=self.waiting)
        text = words(comment, "A comment", required=False)
        details = {PARTS: " ".join(theirs)}
        return self.journal.append(
            actor, Act.APPROVED, subject=self.digest, text=text, inputs=self._shown, details=details
        )

    def reject(self, actor: str, comment: str) -> Entry:
        """Any of the approvers may, in or out of turn. It is final: the answer is a new run."""
        lines = self.lines.values()
        if not any(not line.approvers or any(a.may_be(actor) for a in line.approvers) for line in lines):
            raise Refused("{actor} is not among the approvers of {run}.", actor=actor, run=self.journal.run)
        return self.journal.append(
            actor, Act.REJECTED, subject=self.digest, text=words(comment, "A rejection's comment")
        )

    def verify(self) -> None:
        approvals = self.journal.entries(Act.APPROVED)
        if not approvals:
            run = self.journal.run
            raise Refused("{run} has not been approved. A second person runs `bythebook approve {run}`.", run=run)
        current = [entry for entry in approvals if entry.subject == self.digest and entry.inputs == self._shown]
        if not current:
            raise Refused("{run} has changed since it was approved. It needs a new approval.", run=self.journal.run)
        for entry in current:
            self._require_able(entry.actor)
        if not self.is_complete:
            raise Refused(
                "{run} has not been approved by everyone. {waiting}", run=self.journal.run, waiting=self.waiting
            )

    def _require_able(self, actor: str) -> None:
        if reason := self.barred(actor):
            raise Refused("{actor} {reason}, so someone else must approve it.", actor=actor, reason=reason)
        if queries := open_queries(self.journal, self.findings):
            ids = ", ".join(query.id for query in queries)
            raise Refused(
                "Queries are open: {ids}. Answer each with `bythebook explain {run} FINDING`.",
                ids=ids,
                run=self.journal.run,
            )

    def barred(self, actor: str) -> str | None:
        """Why that person may never approve it."""
        if folded(actor) == folded(self.journal.opening.actor):
            return f"is the maker of {self.journal.run}"
        # No person started a scheduled run, so those who answer for its queries are its makers.
        is_scheduled = self.journal.opening.actor == SCHEDULER
        for finding in self.findings:
            entry = self._explanations.get(finding.id)
            if (finding.takes_two or is_scheduled) and entry and folded(entry.actor) == folded(actor):
                return f"gave the reason for {finding.rule} ({finding.id})"
        return None

    @property
    def waiting(self) -> str:
        parts: dict[str, list[str]] = {}
        for part, who in self.awaited.items():
            parts.setdefault(who, []).append(part)
        turns = "; ".join(f"{who}, for {', '.join(theirs)}" for who, theirs in parts.items())
        return f"Next to sign: {turns}." if turns else "Nothing is left to sign."

    @cached_property
    def _explanations(self) -> dict[str, Entry]:
        return explanations(self.journal)

    @cached_property
    def _shown(self) -> dict[str, str]:
        return {"explanations": shown_explanations(self.journal)}


def shown_explanations(journal: Journal) -> str:
    return digest({id_: [entry.actor, entry.text] for id_, entry in explanations(journal).items()})


def require_shown(name: str, actual: str, shown: str | None) -> None:
    """`shown` is the digest, or its start, as the approver read it."""
    if shown is not None and (len(shown) < 8 or not actual.startswith(shown.lower())):
        raise Refused("The digest of {name} is {actual}, not {shown}.", name=name, actual=actual, shown=shown)
