"""How far each frozen skill has come, and the record of what it came there on."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from pydantic import Field

from bythebook.core.messages import tr
from bythebook.core.period import Period
from bythebook.core.record import Record, Sha256
from bythebook.harness.proposals import EVERY_ENTITY, Change, Proposal, Proposals, Standing
from bythebook.store.store import Store


class Stage(StrEnum):
    TEST = "test"
    STAGING = "staging"
    PRODUCTION = "production"


class Turn(StrEnum):
    FIXED = "wrong_to_right"
    BROKEN = "right_to_wrong"
    STILL_WRONG = "still_wrong"
    CHANGED = "changed"


class Turned(Record):
    """In the filed unit, rounded half-up."""

    cell: str
    turn: Turn
    before: str
    after: str
    right: str | None = None


class Tried(Record):
    """A version on one past period."""

    period: Period
    run: str
    cells: tuple[Turned, ...] = ()
    red_lines: tuple[str, ...] = ()
    refused: str | None = None
    """Why the period's data cannot show what the version does."""
    is_manual: bool = False
    """Whether a return that people made by hand was set beside it."""


class Promotion(Change):
    kind = "promotion"
    title = tr("Promotion")

    to: Stage
    skills: dict[str, Sha256] = Field(min_length=1)
    cases: int
    periods: tuple[Tried, ...]
    """Every cell in these is a change that the proposer has accepted."""
    rehearsals: tuple[str, ...] = ()
    """The runs whose audits were clean."""
    basis: str
    origin: Sha256 | None = None
    """The key of the installation where all this was done, if that is another."""

    def lines(self) -> list[dict[str, str]]:
        return [dict(zip(("about", "what", "before", "after", "note"), line, strict=True)) for line in self._lines()]

    def _lines(self) -> Iterator[tuple[str, ...]]:
        yield "basis", self.basis, "", "", f"at the installation {self.origin}" if self.origin else ""
        yield from (("skill", ref, "", self.to, name) for ref, name in self.skills.items())
        yield "cases", f"{self.cases} passed", "", "", ""
        for one in self.periods:
            outcome = f"not regressed: {one.refused}" if one.refused else f"{len(one.cells)} changes"
            yield "period", f"{one.period} ({one.run})", "", "", outcome + ", beside a manual return" * one.is_manual
            yield from ((str(one.period), c.cell, c.before, c.after, f"{c.turn}, accepted") for c in one.cells)
        yield from (("rehearsal", run, "", "", "audited clean") for run in self.rehearsals)


class StageReached(NamedTuple):
    stage: Stage
    proposal: Proposal


def promotions(store: Store) -> dict[Proposal, Promotion]:
    """Those that are approved and not withdrawn, oldest first."""
    found = Proposals(store, EVERY_ENTITY).all.items()
    return {
        p: p.change(Promotion) for p, own in found if own is Standing.APPROVED and p.proposed.kind == Promotion.kind
    }


def stages(store: Store) -> dict[str, StageReached]:
    """By the bundle's hash, so a version that is frozen anew starts again. What is absent is at `test`."""
    ordered = sorted(promotions(store).items(), key=lambda item: item[1].to is Stage.PRODUCTION)
    return {name: StageReached(one.to, proposal) for proposal, one in ordered for name in one.skills.values()}
