"""Who has made, signed or rejected a piece of casework, and what the actor may do about it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bythebook.app.actors import Actor, Duty
from bythebook.harness.events import Approved, Opened, Rejected
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.harness.workflows.states import State


@dataclass(frozen=True)
class Signatures:
    state: State
    opened: Opened
    signed: Sequence[Approved]
    rejected: Rejected | None
    next: str | None
    """The approver whose turn it is, where the settings name one."""
    may_review: bool
    """Whether the actor approves such work, and did not make this."""
    is_their_turn: bool

    @property
    def may_rule(self) -> bool:
        """Rulings stand once anybody has signed."""
        return self.may_review and self.state is State.AWAITING_SIGNOFF and not self.signed


def signatures(actor: Actor, run: WorkflowRun) -> Signatures:
    """The run must have finished. Casework is signed as one part."""
    state, signoff = run.state, run.signoff
    [(part, chain)] = signoff.chains.items()
    may_review = actor.may(Duty.APPROVE) and actor.reader.sees(part) and not signoff.barred(actor.name)
    return Signatures(
        state=state,
        opened=run.opening,
        signed=chain.signed,
        rejected=run.journal.first(Rejected),
        next=chain.next.name if chain.next else None,
        may_review=may_review,
        is_their_turn=may_review and state is State.AWAITING_SIGNOFF and chain.awaits(actor.name),
    )
