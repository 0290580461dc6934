"""What a tie found. It is kept in the journal of the head office's run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from bythebook.core import Cell, Exact, ExactNumber, Number, Period, Record, Sha256, Stored, Text, tr
from bythebook.filing.run_records import FilingRecords
from bythebook.harness.entry import RECORD, TEXT, Event

BranchRuns = Mapping[str, Mapping[str, str]]
"""By form, and then by entity, the id of the run that gives its figures."""


class RemainderKind(StrEnum):
    UNCOVERED = "uncovered"
    NOT_RUN = "not_run"
    ADJUSTED = "adjusted"
    ACROSS_BRANCHES = "across_branches"
    UNEXPLAINED = "unexplained"


class NotAdditive(StrEnum):
    DISTINCT = "distinct"
    FORMULA = "formula"
    RANKED = "ranked"
    TEXT = "text"

    @property
    def text(self) -> Text:
        return {
            NotAdditive.DISTINCT: tr("distinct counts"),
            NotAdditive.FORMULA: tr("ratios and other formulas"),
            NotAdditive.RANKED: tr("cells of ranked lists"),
            NotAdditive.TEXT: tr("texts"),
        }[self]


class Remainder(Record):
    """One cause of a difference, with what it gives the head office beyond its branches, by cell, in the base unit."""

    kind: RemainderKind
    whose: tuple[str, ...]
    """These are the codes of uncovered rows, and otherwise entities. There are none if it is nobody's in particular."""
    says: Text
    amounts: tuple[tuple[Cell, ExactNumber], ...]

    @property
    def largest(self) -> tuple[Cell, Number]:
        return max(self.amounts, key=lambda pair: abs(Fraction(pair[1])))


class TiedTotal(Record):
    cell: Cell
    head_office: ExactNumber
    branches: ExactNumber


@dataclass(frozen=True)
class TieLine:
    total: TiedTotal
    remainders: list[tuple[Remainder, Number]]


class TiedForm(Record):
    form: str
    runs: dict[str, str]
    """By entity, the run that gave its figures."""
    additive: int
    not_tied: dict[NotAdditive, tuple[Cell, ...]]
    totals: tuple[TiedTotal, ...]
    """These additive cells have a remainder. In all the others, the head office has exactly the branches' sum."""
    remainders: tuple[Remainder, ...]
    rounding: Exact
    """Each entity rounds by itself, which parts the filed figures by at most this much more, in the filed unit."""

    @property
    def unexplained(self) -> list[Remainder]:
        return [one for one in self.remainders if one.kind is RemainderKind.UNEXPLAINED]

    @property
    def lines(self) -> list[TieLine]:
        by_cell = [(one, dict(one.amounts)) for one in self.remainders]
        return [
            TieLine(total, [(one, amounts[total.cell]) for one, amounts in by_cell if total.cell in amounts])
            for total in self.totals
        ]


class Tie(Stored):
    entity: str
    period: Period
    run: str
    digests: dict[str, Sha256]
    """The digest of each run that took part, by its id."""
    forms: tuple[TiedForm, ...]
    """These are the forms of the head office's run that some branch has run too."""

    @property
    def holds(self) -> bool:
        return not any(form.unexplained for form in self.forms)

    @property
    def runs(self) -> BranchRuns:
        return {form.form: form.runs for form in self.forms}

    @property
    def summary(self) -> Text:
        if not self.forms:
            return tr("No branch of {entity} has run these forms yet, so there is nothing to tie.", entity=self.entity)
        about = {"entity": self.entity, "run": self.run}
        if self.holds:
            return tr("The branches of {entity} tie to {run}, and every remainder is named.", **about)
        return tr("The branches of {entity} do not tie to {run}: a remainder is unexplained.", **about)

    def only(self, sees: Callable[[str], bool]) -> "Tie":
        return self.model_copy(update={"forms": tuple(form for form in self.forms if sees(form.form))})


class Tied(Event):
    act = "tied"

    tie: Annotated[Sha256, RECORD]
    verdict: Annotated[str, TEXT]


def recorded_tie(run: FilingRecords) -> Tie | None:
    """The latest tie of a head office's run."""
    events = run.journal.events(Tied)
    return run.files.record(events[-1].tie, Tie) if events else None
