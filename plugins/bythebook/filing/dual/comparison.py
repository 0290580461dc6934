"""A run set beside the manual return, and people's rulings on where they differ."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property

from bythebook.core.amount import Exact
from bythebook.core.cell import Cell
from bythebook.core.period import Period
from bythebook.core.record import Record, Sha256, Stored
from bythebook.diagnosis.differences import Difference
from bythebook.filing.run import Run
from bythebook.harness.journal import COMPARISON, Act, Entry, Journal
from bythebook.harness.journalled import Journalled
from bythebook.rulebook.project import Project


class Ruling(StrEnum):
    SYSTEM_WRONG = "system_wrong"
    MANUAL_WRONG = "manual_wrong"
    DEFINITION_UNCLEAR = "definition_unclear"


class ManualForm(Record):
    period: Period
    values: tuple[tuple[Cell, Exact | None], ...]
    """Every cell that the file has. None is a blank."""
    not_given: tuple[Cell, ...]
    """Those that it lacks, and that we did not file as zero."""


class Compared(Stored):
    run: str
    file: str
    delivered: Sha256
    is_trial: bool
    forms: dict[str, ManualForm]
    differences: tuple[Difference, ...]
    skipped: tuple[str, ...]


class Comparison(Journalled):
    kind = COMPARISON

    @classmethod
    def all(cls, project: Project, entity: str | None) -> list["Comparison"]:
        return [cls(project, journal) for journal in Journal.all(project.store, COMPARISON, entity)]

    @cached_property
    def record(self) -> Compared:
        return self.journal.request(Compared)

    @cached_property
    def run(self) -> Run:
        return Run.find(self.project, self.record.run)

    @property
    def rulings(self) -> dict[Cell, Entry]:
        """The latest on each cell. One entry may rule on many."""
        entries = self.journal.entries(Act.RULED)
        return {Cell.parse(cell): entry for entry in entries for cell in entry.details["cells"].split()}

    def ruled(self, ruling: Ruling) -> list[Difference]:
        rulings = self.rulings
        return [one for one in self.record.differences if one.cell in rulings and rulings[one.cell].subject == ruling]

    def unsettled(self, form: str) -> list[Difference]:
        """Open, unclear, or our fault."""
        settled = {one.cell for one in self.ruled(Ruling.MANUAL_WRONG)}
        return [one for one in self.record.differences if one.cell.form == form and one.cell not in settled]


def latest(comparisons: Sequence[Comparison], form: str) -> dict[Period, Comparison]:
    return {one.record.forms[form].period: one for one in comparisons if form in one.record.forms}
