"""The records of a filing that belong to no other room."""

from datetime import date

from pydantic import ConfigDict, Field

from bythebook.checks.indicators import IndicatorResult
from bythebook.compute.periods import Movement
from bythebook.core import Period, Record, Sha256, Stored, Text
from bythebook.filing.diagnosis.records import Diagnosis
from bythebook.harness.proposals import AppliedProposal
from bythebook.harness.skills.plan import Plan
from bythebook.intake.snapshot import SnapshotTable
from bythebook.rulebook.definitions import Definition
from bythebook.rulebook.entities import Entity
from bythebook.rulebook.indicators import IndicatorInForce
from bythebook.rulebook.project import Names
from bythebook.rulebook.sources import Registration, SourceDeclaration, declarations_in


class Rehearsal(Record):
    """Trying skills that are not in production. Nothing can be filed from it."""

    skills: dict[str, Sha256]
    rules_of: Period
    """Whose skills and definitions apply, so that January's can be tried on December's data."""


class Request(Stored):
    entity: str
    period: Period
    data: str
    forms: tuple[str, ...] = ()
    """None named means all that are due."""
    due: date | None = None
    """Chooses the forms whose deadline is no later, beside any that are named."""
    rehearsal: Rehearsal | None = None
    gates: tuple[str, ...] = ()
    """The ids of the team's own gates, each of which must record that it passed."""

    @property
    def rules_of(self) -> Period:
        return self.rehearsal.rules_of if self.rehearsal else self.period


class IntakePlan(Stored):
    """A plan, with the settings that its tables are taken in under. Later steps read these, never the settings file.

    A workflow's own plan may hold more, which this record passes over.
    """

    model_config = ConfigDict(extra="ignore")

    plan: Plan
    entity: Entity
    names: Names
    is_test: bool
    sources: dict[str, Registration]
    proposals: dict[str, AppliedProposal] = Field(default_factory=dict)
    """The approved proposals by id, in the order that they apply."""
    is_rehearsal: bool = False
    budget: int | None = None
    promotions: dict[str, str] = Field(default_factory=dict)
    """The proposal that took each skill to production."""
    software: Sha256 | None = None
    """The hash of the code and the engine. It decides only what a later run may reuse."""
    earlier: dict[str, SnapshotTable] = Field(default_factory=dict, exclude_if=lambda tables: not tables)
    """The tables of earlier periods that its skills read, by the names that they read them under."""

    @property
    def declarations(self) -> dict[str, SourceDeclaration]:
        """How the files of each source are read, where that is declared."""
        return declarations_in(self.sources)


class FilingPlan(IntakePlan):
    model_config = ConfigDict(extra="forbid")

    periods: dict[str, Period]
    """Each form that is computed, with its own period."""
    filed: tuple[str, ...]
    absent: dict[str, Text]
    """The project's other forms, and those that are declared absent, each with the reason."""
    workbooks: dict[str, Sha256]
    """The regulator's blank workbook, by form."""
    gray: tuple[str, ...]
    """The filed forms that run beside a manual filing, and get no edition."""
    deadlines: dict[str, date] = Field(default_factory=dict)
    sums_twice: bool = False
    """Whether the step `prove` sums every cell a second way. No run may be signed without that."""
    indicators: tuple[IndicatorInForce, ...] = Field(default=(), exclude_if=lambda found: not found)
    """Those that the computed forms allow."""
    teams: dict[str, int] = Field(default_factory=dict, exclude_if=lambda found: not found)
    """Where the roles are split by form, this numbers alike the forms that the same people work on."""

    @property
    def official(self) -> tuple[str, ...]:
        return tuple(form for form in self.filed if form not in self.gray and not self.is_rehearsal)


class DefinitionsInForce(Stored):
    definitions: dict[str, Definition]
    """The definitions in force, by id."""


class VarianceResults(Stored):
    movements: tuple[Movement, ...]
    indicators: tuple[IndicatorResult, ...] = Field(default=(), exclude_if=lambda found: not found)
    """One for each of the plan's."""
    causes: tuple[Diagnosis, ...] = Field(default=(), exclude_if=lambda found: not found)
    """One for each variance query."""


class Reviewed(Stored):
    digest: Sha256
    report: Sha256
