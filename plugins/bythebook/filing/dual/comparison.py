"""A run set beside the manual return, and people's rulings on where they differ."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from operator import not_
from typing import Annotated, Self

from pydantic import Field

from bythebook.core import Cell, Exact, Period, Record, Sha256, Stored, Text, folded
from bythebook.filing.diagnosis.differences import ManualDifference
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.entry import SUBJECT, TEXT, Event, SpaceSeparated, detail
from bythebook.harness.journal import JournalKind
from bythebook.harness.queries import explanations
from bythebook.harness.workflows.runs import ProjectRecords
from bythebook.harness.workflows.steps import SCHEDULER
from bythebook.rulebook.project import Project

RuledFigure = tuple[Period, Cell, Decimal | str | None]
"""A ruling is about the figure that the system gave a cell in a period."""


class Ruling(StrEnum):
    SYSTEM_WRONG = "system_wrong"
    MANUAL_WRONG = "manual_wrong"
    DEFINITION_UNCLEAR = "definition_unclear"


class DifferencesRuled(Event):
    act = "ruled"

    ruling: Annotated[Ruling, SUBJECT]
    cells: Annotated[SpaceSeparated, detail("cells")]
    comment: Annotated[str, TEXT]
    step: Annotated[Step | None, detail("step")] = None
    """The system went wrong in this step, if the person said."""
    carried_from: Annotated[str | None, detail("from")] = None


class ManualForm(Record):
    period: Period
    values: tuple[tuple[Cell, Exact | None], ...]
    """These are all the figures that the file has. None is a blank."""
    texts: tuple[tuple[Cell, str], ...] = Field(default=(), exclude_if=not_)
    not_given: tuple[Cell, ...]
    """The file lacks these, and we did not file them as zero."""
    is_own: bool | None = None
    """Whether it is one of our own exports, unedited. None where the release that compared it did not look."""


class ComparisonRequest(Stored):
    run: str
    file: str
    delivered: Sha256
    is_trial: bool
    forms: dict[str, ManualForm]
    differences: tuple[ManualDifference, ...]
    notes: tuple[Text, ...] = Field(default=(), exclude_if=not_)
    """What was left out of the file, or is doubtful in it."""
    skipped: tuple[str, ...] = ()
    """The same, where the release that compared it kept both languages in one line."""


class Comparison(ProjectRecords):
    kind = JournalKind("comparison", "c", "comparisons")

    shared: "EntityRulings | None" = None
    """A list of comparisons reads the rulings once, and shares them here."""

    @classmethod
    def all(cls, project: Project, subject: str | None = None) -> list[Self]:
        found, rulings = super().all(project, subject), EntityRulings(project, subject) if subject else None
        for comparison in found:
            comparison.shared = rulings
        return found

    @cached_property
    def request(self) -> ComparisonRequest:
        return self.journal.request(ComparisonRequest)

    @cached_property
    def run(self) -> Run:
        return Run.find(self.project, self.request.run)

    @property
    def all_rulings(self) -> "EntityRulings":
        return self.shared or EntityRulings(self.project, self.run.request.entity)

    def figure(self, difference: ManualDifference) -> RuledFigure:
        return self.request.forms[difference.cell.form].period, difference.cell, difference.ours

    @property
    def rulings(self) -> dict[Cell, DifferencesRuled]:
        """The ruling that stands on each difference, in whichever comparison of the period it was made."""
        return {cell: one.event for cell, one in self.all_rulings.on(self).items()}

    @property
    def undecided(self) -> list[ManualDifference]:
        """The differences that have no ruling, or only a maker's in favour of their own figure."""
        decided = {cell for cell, one in self.all_rulings.on(self).items() if one.counts_for(self.run)}
        return [one for one in self.request.differences if one.cell not in decided]

    def ruled(self, ruling: Ruling) -> list[ManualDifference]:
        standing = self.all_rulings.on(self).items()
        cells = {cell for cell, one in standing if one.ruling is ruling and one.counts_for(self.run)}
        return [one for one in self.request.differences if one.cell in cells]

    def unsettled(self, form: str) -> list[ManualDifference]:
        """The form's differences that are open, unclear, or our fault."""
        settled = {one.cell for one in self.ruled(Ruling.MANUAL_WRONG)}
        return [one for one in self.request.differences if one.cell.form == form and one.cell not in settled]


class RuledDifference:
    """One person's ruling on one difference."""

    def __init__(self, source: Comparison, difference: ManualDifference, event: DifferencesRuled) -> None:
        self.source, self.difference, self.event = source, difference, event
        self.comparison, self.cell = source.id, difference.cell
        self.who, self.ruling, self.comment = event.actor, event.ruling, event.comment

    def counts_for(self, run: Run) -> bool:
        """Anybody may find against the system. Nobody clears their own run, and no test clears a production run."""
        return self.ruling is not Ruling.MANUAL_WRONG or self.is_independent_of(run)

    def is_independent_of(self, *runs: Run) -> bool:
        is_trusted = not self.source.run.plan.is_test or all(run.plan.is_test for run in runs)
        return is_trusted and not any(is_maker(self.who, run) for run in (self.source.run, *runs))


class EntityRulings:
    """All of an entity's rulings. What stands is worked out from the order in which people made them."""

    def __init__(self, project: Project, entity: str) -> None:
        self._project = project
        self._entity = entity

    def on(self, comparison: Comparison) -> dict[Cell, RuledDifference]:
        """A ruling against our figure holds whatever the manual one is. Any other holds while both are the same."""
        found = {}
        for difference in comparison.request.differences:
            rulings = self._by_figure.get(comparison.figure(difference), ())
            same_manual = (one for one in rulings if one.difference.theirs == difference.theirs)
            alike = [one for one in same_manual if one.ruling is not Ruling.SYSTEM_WRONG]
            counting = [one for one in alike if one.counts_for(comparison.run)] or alike
            if standing := _against(rulings, comparison.run) or next(reversed(counting), None):
                found[difference.cell] = standing
        return found

    def against(self, run: Run, periods: Mapping[str, Period]) -> Iterator[RuledDifference]:
        """The standing rulings that say that a figure of those forms and periods is wrong, as they bind that run."""
        for (period, cell, _), rulings in self._by_figure.items():
            if periods.get(cell.form) == period and (standing := _against(rulings, run)):
                yield standing

    @property
    def wrong(self) -> list[RuledDifference]:
        """Every standing ruling against the system."""
        return [standing for rulings in self._by_figure.values() if (standing := _against(rulings))]

    @cached_property
    def _by_figure(self) -> dict[RuledFigure, list[RuledDifference]]:
        found: dict[RuledFigure, list[RuledDifference]] = {}
        for one in sorted(self._made(), key=lambda one: one.event.at):
            found.setdefault(one.source.figure(one.difference), []).append(one)
        return found

    def _made(self) -> Iterator[RuledDifference]:
        for comparison in Comparison.all(self._project, self._entity):
            # A journal may hold copies of earlier rulings, which are nobody's new decision.
            events = [event for event in comparison.journal.events(DifferencesRuled) if event.carried_from is None]
            differences = {str(one.cell): one for one in comparison.request.differences} if events else {}
            yield from (RuledDifference(comparison, differences[cell], one) for one in events for cell in one.cells)


def _against(rulings: Sequence[RuledDifference], *runs: Run) -> RuledDifference | None:
    """Only somebody who made neither the run that was ruled on nor one of these can replace such a ruling."""
    standing = None
    for one in rulings:
        if standing is None or one.is_independent_of(standing.source.run, *runs):
            standing = one if one.ruling is Ruling.SYSTEM_WRONG else None
    return standing


def is_maker(actor: str, run: Run) -> bool:
    """No person started a scheduled run, so those who answer for its queries are its makers."""
    answered = explanations(run.journal).values() if run.maker == SCHEDULER else ()
    return folded(actor) in map(folded, (run.maker, *(entry.actor for entry in answered)))


def latest(comparisons: Sequence[Comparison], form: str) -> dict[Period, Comparison]:
    return {one.request.forms[form].period: one for one in comparisons if form in one.request.forms}
