"""How far each frozen skill has come, and the record of what it came there on."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from pydantic import Field

from bythebook.core import Period, Record, Sha256, tr
from bythebook.harness.proposals import EVERY_ENTITY, Change, Proposal, Proposals, ProposalState
from bythebook.harness.skills.skill import Skill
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


class ChangedResult(Record):
    """A result that a version changes. A figure is given in the filed unit, rounded half-up."""

    cell: str
    turn: Turn
    before: str
    after: str
    right: str | None = None


class PeriodTrial(Record):
    """What a version made of one past period."""

    period: Period
    run: str
    cells: tuple[ChangedResult, ...] = ()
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
    periods: tuple[PeriodTrial, ...]
    """Every cell in these is a change that the proposer has accepted."""
    rehearsals: tuple[str, ...] = ()
    """The runs whose audits were clean."""
    basis: str
    origin: Sha256 | None = None
    """The key of the installation where all this was done, if that is another."""

    @property
    def about(self) -> list[str]:
        return list(self.skills)

    def lines(self) -> list[dict[str, str]]:
        rows = [("basis", self.basis, "", "", f"at the installation {self.origin}" if self.origin else "")]
        rows += [("skill", ref, "", self.to, name) for ref, name in self.skills.items()]
        rows.append(("cases", f"{self.cases} passed", "", "", ""))
        for past in self.periods:
            outcome = f"not regressed: {past.refused}" if past.refused else f"{len(past.cells)} changes"
            beside = ", beside a manual return" if past.is_manual else ""
            rows.append(("period", f"{past.period} ({past.run})", "", "", outcome + beside))
            rows += [(str(past.period), c.cell, c.before, c.after, f"{c.turn}, accepted") for c in past.cells]
        rows += [("rehearsal", run, "", "", "audited clean") for run in self.rehearsals]
        return [dict(zip(("about", "what", "before", "after", "note"), row, strict=True)) for row in rows]


class StageReached(NamedTuple):
    stage: Stage
    proposal: Proposal


def promotions(store: Store) -> dict[Proposal, Promotion]:
    """Returns the promotions that are approved and not withdrawn, oldest first."""
    approved = (
        proposal for proposal, own in Proposals(store, EVERY_ENTITY).all.items() if own is ProposalState.APPROVED
    )
    return {proposal: proposal.change(Promotion) for proposal in approved if proposal.proposed.kind == Promotion.kind}


def stages(store: Store) -> dict[str, StageReached]:
    """Stages go by the bundle's hash, so a version that is frozen anew starts again."""
    ordered = sorted(promotions(store).items(), key=lambda item: item[1].to is Stage.PRODUCTION)
    return {name: StageReached(one.to, proposal) for proposal, one in ordered for name in one.skills.values()}


def stage_of(skill: Skill, reached: Mapping[str, StageReached]) -> Stage:
    if skill.hash in reached:
        return reached[skill.hash].stage
    return Stage.PRODUCTION if skill.is_built_in else Stage.TEST
