"""How a run stands, in the one word that every list gives it."""

from functools import cached_property

from bythebook.core import Text, listed, tr
from bythebook.filing.run import Run
from bythebook.filing.signing.obstacles import GRAY, OPEN_STATES, first_obstacle
from bythebook.filing.signing.succession import successor
from bythebook.harness.approval import OPEN_QUERIES, STALE, Obstacle
from bythebook.harness.workflows.states import State

SUPERSEDED = "superseded"
QUERIED = "queried"
OUT_OF_DATE = "out_of_date"
BLOCKED = "blocked"
TO_COMPARE = "to_compare"
_BY_OBSTACLE = {OPEN_QUERIES: QUERIED, STALE: OUT_OF_DATE, GRAY: TO_COMPARE}


class RunCondition:
    """A run at one moment. What is slow to find out waits until it is asked for."""

    def __init__(self, run: Run) -> None:
        self.run = run

    @cached_property
    def state(self) -> State:
        return self.run.state

    @cached_property
    def obstacle(self) -> Obstacle | None:
        """The first thing in the way of a run that awaits its signatures, or its release."""
        return first_obstacle(self.run)

    @cached_property
    def superseded_by(self) -> str | None:
        later = successor(self.run)
        return later.id if later else None

    @property
    def is_sound(self) -> bool:
        """Whether people can take it to a release, with no new run."""
        if self.state not in OPEN_STATES or self.superseded_by:
            return False
        return self.obstacle is None or self.obstacle.can_be_cleared

    @property
    def next_signers(self) -> Text:
        chains = (chain for chain in self.run.signoff.chains.values() if not chain.is_complete)
        return tr(
            "Next to sign: {turns}.", turns=listed(dict.fromkeys(one.next or tr("a second person") for one in chains))
        )

    @property
    def name(self) -> str:
        """Its state, unless something stands in the way of what that state awaits."""
        if self.superseded_by:
            return SUPERSEDED
        return _BY_OBSTACLE.get(self.obstacle.rule, BLOCKED) if self.obstacle else self.state

    def is_called(self, name: str) -> bool:
        """Obstacles are looked for only where the answer turns on them."""
        if self.state in OPEN_STATES and name in set(State).difference(OPEN_STATES):
            return False
        return self.name == name
