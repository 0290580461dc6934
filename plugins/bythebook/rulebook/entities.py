"""Who reports, for which branches, and who signs."""

from collections.abc import Iterable
from datetime import date, datetime
from operator import not_
from typing import Annotated, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from bythebook.core import Cell, Identifier, Invalid, Period, Record, Refused, Regime, Text, Words, folded
from bythebook.core.period import DECEMBER, PARTS_OF_A_YEAR
from bythebook.core.regime import DEFAULT_REGIME, RegimeName, known_scopes
from bythebook.notation.verdicts import FilerProfile
from bythebook.rulebook.definitions import Confirmed, Day
from bythebook.rulebook.forms import Form, FormId
from bythebook.rulebook.grid.headings import ColumnId, RowId

CASES = "CASES"
"""The list of approvers calls casework this, in place of a form."""
SAR = "SAR"
"""Roles and the list of approvers call suspicious-activity reports this."""


class Nil(Record):
    """The institution's word that it has nothing to report in cells that no table fills."""

    form: FormId
    rows: tuple[RowId, ...] = ()
    columns: tuple[ColumnId, ...] = Field(default=(), exclude_if=not_)
    """With both rows and columns, it is of the cells where they cross."""
    reason: Text
    confirmed: Confirmed = None
    declared_by: str | None = Field(default=None, exclude_if=not_)
    """A branch has it from this head office, whose confirmation of it counts."""

    def covers(self, cell: Cell) -> bool:
        is_named = cell.form == self.form and bool(self.rows or self.columns)
        return is_named and cell.row in (self.rows or [cell.row]) and cell.column in (self.columns or [cell.column])

    @property
    def places(self) -> list[str]:
        """Its rows, its columns, or its cells."""
        return [f"{row}.{column}" for row in self.rows for column in self.columns] or [*self.rows, *self.columns]


class Absent(Record):
    """The institution's word that a run may lack these forms, though the checks that read them then cannot run."""

    forms: tuple[FormId, ...] = Field(min_length=1)
    left_out: bool = Field(default=False, exclude_if=lambda value: not value)
    """The forms are neither filed nor computed, although the project holds them."""
    periods: tuple[Period, ...] = Field(default=(), exclude_if=lambda periods: not periods)
    """The forms are left out, but only in the periods that end within these."""
    retired_from: Day | None = Field(default=None, exclude_if=not_)
    """The forms are left out of the periods that end on this day or later."""
    reason: Text
    confirmed: Confirmed = None
    declared_by: str | None = Field(default=None, exclude_if=not_)
    """A branch has it from this head office, whose confirmation of it counts."""

    @property
    def omits(self) -> bool:
        return self.left_out or bool(self.periods or self.retired_from)

    def holds_in(self, period: Period | None) -> bool:
        """With no period, this asks whether it holds in all."""
        if self.retired_from:
            return period is not None and self.retired_from <= period.end
        if not self.periods:
            return True
        return period is not None and any(own.start <= period.end <= own.end for own in self.periods)


class Retirement(Record):
    """Nobody files these forms any longer, from that day on."""

    forms: tuple[FormId, ...] = Field(min_length=1)
    start: Day = Field(alias="from")
    reason: Text
    confirmed: Confirmed = None

    @property
    def absence(self) -> Absent:
        """Each entity holds a retirement as this declaration, so that a run's plan records it."""
        return Absent(forms=self.forms, retired_from=self.start, reason=self.reason, confirmed=self.confirmed)


class Approver(Record):
    name: Words
    deputies: tuple[Words, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_a_name(cls, value: object) -> object:
        return {"name": value} if isinstance(value, str) else value

    def is_named(self, actor: str) -> bool:
        return folded(actor) == folded(self.name)

    def may_be(self, actor: str) -> bool:
        return folded(actor) in map(folded, (self.name, *self.deputies))

    def __str__(self) -> str:
        return " / ".join((self.name, *self.deputies))


class Signers(Record):
    owner: Words
    approvers: tuple[Approver, ...] = Field(min_length=1)
    """They sign in this order."""

    @model_validator(mode="after")
    def _approvers_differ(self) -> Self:
        if len({folded(approver.name) for approver in self.approvers}) < len(self.approvers):
            raise Invalid("one person cannot sign in two places")
        return self


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Invalid("{name} is no time zone, such as Asia/Shanghai", name=name) from None


def _is_a_month(value: object) -> object:
    if str(value).lstrip("0") not in map(str, range(1, 13)):
        raise Invalid("give the number of the fiscal year's last month, such as 3 for March")
    return value


YearEnd = Annotated[int, BeforeValidator(_is_a_month)]


class Entity(Record):
    id: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=64)]
    name: Text
    scope: Identifier
    also: tuple[Identifier, ...] = Field(default=(), exclude_if=lambda scopes: not scopes)
    """Its figures are the same in these scopes, so it files their forms too."""
    kinds: dict[Words, bool] = Field(default_factory=dict, exclude_if=not_)
    """Whether it is each kind of filer to which a check is limited, in the check's own words."""
    timezone: Annotated[str, AfterValidator(_known_zone)] = "UTC"
    data: Words | None = None
    """Its tables are delivered here: `warehouse`, or a folder or URL in which {period} stands for the period."""
    forms: tuple[FormId, ...] | None = None
    """It files these forms, where that is not all of them."""
    branches: tuple[Words, ...] = ()
    """It is made of these branches, where the data holds others too."""
    part_of: str | None = Field(default=None, exclude_if=not_)
    """This entity is its head office, whose figures include its own."""
    parts: dict[str, tuple[Words, ...]] = Field(default_factory=dict, exclude_if=not_)
    """The entities that are part of it, each with its branches. The settings fill this in."""
    own_tables: tuple[Identifier, ...] = ()
    """These tables name no branch, and are delivered for its branches alone."""
    nil: tuple[Nil, ...] = ()
    absent: tuple[Absent, ...] = ()
    signoff: dict[FormId, Signers] = Field(default_factory=dict)
    """A form that is not listed needs any one person other than the maker."""
    # The entity takes these from the project's settings, so that a run's plan records them. Defaults are not stored.
    regime: RegimeName = Field(default=DEFAULT_REGIME, exclude_if=lambda name: name == DEFAULT_REGIME)
    year_end: YearEnd = Field(default=DECEMBER, exclude_if=lambda month: month == DECEMBER)
    scope_name: Text | None = Field(default=None, exclude_if=lambda name: name is None)

    @property
    def head_office(self) -> str:
        """The id of the entity that it is part of, or else its own."""
        return self.part_of or self.id

    @property
    def delivered_with(self) -> str:
        """The entity whose tables it reads. That one's corrections, amended checks and earlier tables serve it too."""
        return self.id if self.own_tables else self.head_office

    @property
    def scope_title(self) -> Text:
        return self.scope_name or (known_scopes() | dict(Regime.named(self.regime).scopes))[self.scope]

    def caption(self, text: Text, separator: str = " ") -> str:
        return Regime.named(self.regime).caption(text, separator)

    def period(self, period: Period) -> Period:
        """The period within this entity's fiscal year. Another year's quarter is refused, since Q1 may mean ours."""
        own = Period.containing(period.end, period.frequency, self.year_end)
        if period.frequency in PARTS_OF_A_YEAR and period.year_end != self.year_end:
            raise Refused(
                "The year of {entity} ends with month {month}, so {period} is not among its periods. "
                "Name one of its own, such as {own}, which runs from {own.start} to {own.end}.",
                entity=self.id,
                month=self.year_end,
                period=period,
                own=own,
            )
        return own

    @property
    def today(self) -> date:
        return datetime.now(ZoneInfo(self.timezone)).date()

    @property
    def scopes(self) -> tuple[str, ...]:
        return self.scope, *self.also

    @property
    def filer(self) -> FilerProfile:
        return FilerProfile(self.scopes, self.kinds)

    def absent_in(self, period: Period | None) -> list[Absent]:
        return [absent for absent in self.absent if absent.holds_in(period)]

    def leaves_out(self, form: str, period: Period | None = None) -> bool:
        """With no period, this asks whether it does so in all."""
        return any(absent.omits and form in absent.forms for absent in self.absent_in(period))

    def retired_from(self, form: str) -> date | None:
        return min((one.retired_from for one in self.absent if one.retired_from and form in one.forms), default=None)

    def has_retired(self, form: str, day: date) -> bool:
        start = self.retired_from(form)
        return start is not None and start <= day

    def chooses(self, form: str) -> bool:
        """Whether the settings leave the form to this entity. The form's own scopes may still exclude it."""
        return (self.forms is None or form in self.forms) and not self.leaves_out(form)

    def files(self, form: Form) -> bool:
        return self.chooses(form.form) and bool(form.schedules(self.scopes))

    def period_of(self, form: Form, period: Period) -> Period | None:
        """The form's own period that closes with that one, if any does."""
        return period.due(form.frequency_in(self.scopes))

    def owes(self, form: Form, period: Period) -> bool:
        is_due = self.period_of(form, period) is not None
        return is_due and self.files(form) and not self.leaves_out(form.form, period)

    def approvers_of(self, form: str) -> tuple[Approver, ...]:
        return self.signoff[form].approvers if form in self.signoff else ()

    @property
    def approvers(self) -> list[Approver]:
        return [approver for signers in self.signoff.values() for approver in signers.approvers]


def declared_absent(entities: Iterable[Entity]) -> set[str]:
    return {form for entity in entities for absent in entity.absent for form in absent.forms}
