"""Sign-off. An approval binds a digest and the explanations shown, and is never the maker's own.

What has been signed is worked out from the journal each time, by the rules that `approve` applies, because an entry
may have reached the journal another way.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from bythebook.core import Finding, Refused, Text, Unavailable, digest, folded, joined, listed, tr
from bythebook.harness.events import Approved, QueryExplained, Rejected
from bythebook.harness.journal import Journal, words
from bythebook.harness.queries import explanations, open_queries
from bythebook.harness.workflows.steps import SCHEDULER
from bythebook.rulebook.entities import Approver

WHOLE = ""
"""The one part of what is signed whole."""
STALE = "stale"
UNREACHABLE = "unreachable"
OPEN_QUERIES = "open-queries"


@dataclass(frozen=True)
class Obstacle:
    """One reason why something cannot be signed. It quotes no figure, so anyone may be shown it."""

    rule: str
    message: Text
    can_be_cleared: bool = False
    """Whether people can clear it where it stands. Otherwise it takes a new run."""

    @property
    def refusal(self) -> Refused | Unavailable:
        return (Unavailable if self.rule == UNREACHABLE else Refused)(self.message)


@dataclass(frozen=True)
class ApprovalChain:
    """The people who sign one part, in order. Where nobody is named, any one person does."""

    approvers: Sequence[Approver]
    signed: tuple[Approved, ...] = ()

    @property
    def is_complete(self) -> bool:
        return len(self.signed) >= max(1, len(self.approvers))

    @property
    def next(self) -> Approver | None:
        return self.approvers[len(self.signed)] if len(self.signed) < len(self.approvers) else None

    def awaits(self, actor: str) -> bool:
        """Nobody signs twice, so a deputy may not sign early if a later place has nobody else."""
        signed = {folded(event.actor) for event in self.signed}
        if self.is_complete or folded(actor) in signed:
            return False
        later = ({*map(folded, (a.name, *a.deputies))} for a in self.approvers[len(self.signed) + 1 :])
        return self.next is None or (self.next.may_be(actor) and all(n - signed - {folded(actor)} for n in later))

    def names(self, actor: str) -> bool:
        return any(approver.may_be(actor) for approver in self.approvers)

    def admits(self, actor: str) -> bool:
        """Whether the person may sign at some place of the chain."""
        return not self.approvers or self.names(actor)

    def can_be_completed(self, people: Sequence[str] | None, without: Collection[str]) -> bool:
        """Whether each place has a person of its own. `people` are those who may approve, or None for anybody."""
        places: list[Sequence[str]] = [(one.name, *one.deputies) for one in self.approvers]
        if not places and people is not None:
            places = [people]
        able = [{*map(folded, place)} - {*map(folded, without)} for place in places]
        if people is not None:
            able = [place & {*map(folded, people)} for place in able]
        return any(len(set(chosen)) == len(chosen) for chosen in product(*able))

    def signatures(self) -> list[tuple[Approved, str | None]]:
        """Each approval, with the approver in whose place a deputy gave it."""
        places = zip(self.signed, [*self.approvers, None], strict=False)
        return [(event, place.name if place and not place.is_named(event.actor) else None) for event, place in places]


@dataclass(frozen=True)
class SignOff:
    """The signatures on one digest, as they stand at one moment."""

    journal: Journal
    digest: str
    findings: Sequence[Finding]
    approvers: Mapping[str, Sequence[Approver]]
    """The approvers of each part, such as a form."""

    @cached_property
    def chains(self) -> dict[str, ApprovalChain]:
        chains = {part: ApprovalChain(approvers) for part, approvers in self.approvers.items()}
        for event in (event for event in self._current if not self.barred(event.actor)):
            for part in event.parts or [WHOLE]:
                if part in chains and chains[part].awaits(event.actor):
                    chains[part] = ApprovalChain(chains[part].approvers, (*chains[part].signed, event))
        return chains

    @property
    def is_complete(self) -> bool:
        return bool(self.chains) and all(chain.is_complete for chain in self.chains.values())

    @property
    def awaited(self) -> dict[str, str]:
        """Who is next to sign each part."""
        return {part: str(one.next or "a second person") for part, one in self.chains.items() if not one.is_complete}

    @property
    def waiting(self) -> Text:
        parts: dict[Approver | None, list[str]] = {}
        for part in self.awaited:
            parts.setdefault(self.chains[part].next, []).append(part or self.journal.run)
        turns = [
            tr("{who}, for {parts}", who=who or tr("a second person"), parts=listed(theirs))
            for who, theirs in parts.items()
        ]
        return tr("Next to sign: {turns}.", turns=joined(turns, "; ")) if turns else tr("Nothing is left to sign.")

    def admits(self, actor: str) -> bool:
        return any(chain.admits(actor) for chain in self.chains.values())

    def approve(self, actor: str, comment: str, parts: Sequence[str] = (), among: str | None = None) -> Approved:
        """Signs those parts, or every one that awaits this person."""
        self._require_able(actor)
        if unknown := [part for part in parts if part not in self.chains]:
            run, known = self.journal.run, listed(self.chains)
            raise Refused("{run} has no {part} to sign, only {known}.", run=run, part=unknown[0], known=known)
        self._require_admitted(actor)
        theirs = [part for part in parts or self.chains if self.chains[part].awaits(actor)]
        if not theirs or len(theirs) < len(parts):
            raise Refused("It is not {actor}'s turn to sign. {waiting}", actor=actor, waiting=self.waiting)
        said = words(comment, required=False)
        event = Approved(digest=self.digest, parts=tuple(theirs), explanations=self._shown, among=among, comment=said)
        return self.journal.append(actor, event)

    def reject(self, actor: str, comment: str) -> Rejected:
        """Any of the approvers may reject, in or out of turn. A rejection is final."""
        self._require_admitted(actor)
        return self.journal.append(actor, Rejected(digest=self.digest, comment=words(comment)))

    def verify(self) -> None:
        run = self.journal.run
        if not self.journal.has(Approved):
            raise Refused("{run} has not been approved. A second person runs `bythebook approve {run}`.", run=run)
        if not self._current:
            raise Refused("{run} has changed since it was approved. It needs a new approval.", run=run)
        for event in self._current:
            self._require_able(event.actor)
        if not self.is_complete:
            raise Refused("{run} has not been approved by everyone. {waiting}", run=run, waiting=self.waiting)

    def barred(self, actor: str) -> Text | None:
        """Why that person may never approve the run."""
        maker = self.journal.opening.actor
        if folded(actor) == folded(maker):
            return tr("{actor} is the maker of {run}", actor=actor, run=self.journal.run)
        for finding in self.findings:
            if folded(self.authors.get(finding.id, "")) == folded(actor):
                return tr("{actor} gave the reason for {rule} ({id})", actor=actor, rule=finding.rule, id=finding.id)
        return None

    def takes_two(self, finding: Finding) -> bool:
        """No person started a scheduled run, so those who answer for its queries are its makers."""
        return finding.takes_two or self.journal.opening.actor == SCHEDULER

    @cached_property
    def authors(self) -> dict[str, str]:
        """Who wrote each standing explanation that bars its author, by the finding's id. A replaced one bars nobody."""
        barring = (one.id for one in self.findings if one.id in self._explanations and self.takes_two(one))
        return {id_: self._explanations[id_].actor for id_ in barring}

    @property
    def is_begun(self) -> bool:
        """Whether any signature stands."""
        return any(chain.signed for chain in self.chains.values())

    def _require_able(self, actor: str) -> None:
        if reason := self.barred(actor):
            raise Refused("{reason}, so someone else must approve it.", reason=reason)
        if obstacle := next(query_obstacles(self.journal, self.findings), None):
            raise obstacle.refusal

    def _require_admitted(self, actor: str) -> None:
        if not self.admits(actor):
            raise Refused("{actor} is not among the approvers of {run}.", actor=actor, run=self.journal.run)

    @cached_property
    def _current(self) -> list[Approved]:
        """The approvals of this digest, with the explanations as they are now."""
        approvals = self.journal.events(Approved)
        return [event for event in approvals if (event.digest, event.explanations) == (self.digest, self._shown)]

    @cached_property
    def _explanations(self) -> dict[str, QueryExplained]:
        return explanations(self.journal)

    @cached_property
    def _shown(self) -> str | None:
        return None if WHOLE in self.approvers and not self.findings else shown_explanations(self.journal)


def query_obstacles(journal: Journal, findings: Sequence[Finding]) -> Iterator[Obstacle]:
    if ids := ", ".join(query.id for query in open_queries(journal, findings)):
        said = tr(
            "Queries are open: {ids}. Answer each with `bythebook explain {run} FINDING`.", ids=ids, run=journal.run
        )
        yield Obstacle(OPEN_QUERIES, said, can_be_cleared=True)


def shown_explanations(journal: Journal) -> str:
    return digest({id_: [event.actor, event.text] for id_, event in explanations(journal).items()})


def require_shown(name: Text | str, actual: str, shown: str | None) -> None:
    """`shown` is the digest, or its start, as the approver read it."""
    if shown is not None and (len(shown) < 8 or not actual.startswith(shown.lower())):
        raise Refused("The digest of {name} is {actual}, not {shown}.", name=name, actual=actual, shown=shown)
