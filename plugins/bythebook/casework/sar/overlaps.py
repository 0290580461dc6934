"""Where else a draft's transactions stand: in a signed report, in another open draft, or in a rejected one."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from bythebook.casework.sar.cases import Case, Transaction
from bythebook.core import Text, tr
from bythebook.harness.events import QueryExplained
from bythebook.harness.workflows.states import State

REPORTED = "reported"


def marks(entity: str, one: Transaction) -> set[Hashable]:
    """Two transactions are one if they share a mark. A delivery may mend an amount or a day, or number its rows anew.

    An id alone is no mark, since some systems count from 1 in each period.
    """
    return {
        (entity, one.transaction_id, one.posted_on),
        (entity, one.transaction_id, one.amount),
        (one.posted_on, one.payer, one.payee, one.amount, one.currency),
    }


@dataclass(frozen=True)
class Overlap:
    """Another draft, which has some of one draft's transactions."""

    draft: str
    state: State
    case: Case
    transactions: Sequence[str]
    """The shared transactions, by the ids that the one draft gives them."""
    is_whole: bool
    explanation: QueryExplained | None
    """Why both are filed. It may stand in the journal of either."""

    @property
    def is_signed(self) -> bool:
        return self.state in (State.APPROVED, State.RELEASED)

    @property
    def message(self) -> Text:
        count = len(self.transactions)
        which = tr("all of these transactions") if self.is_whole else tr("{count:,} of these transactions", count=count)
        if self.is_signed:
            return tr("{id} already reports {which}.", id=self.draft, which=which)
        if self.state is State.REJECTED:
            return tr("{id}, which was rejected, had {which}.", id=self.draft, which=which)
        return tr("{id}, which is not yet signed, has {which} too.", id=self.draft, which=which)
