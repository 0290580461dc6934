"""How often a form is filed and how soon, which may differ by the scope of whoever files it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from operator import not_
from pathlib import Path
from typing import Self

from pydantic import ConfigDict, Field, model_validator

from bythebook.core import Frequency, Identifier, Invalid, Period, Record
from bythebook.rulebook import documents
from bythebook.rulebook.calendar import Calendar, Uncovered
from bythebook.rulebook.definitions import Day

_DAY = timedelta(days=1)
_A_YEARS_END = date(2000, 12, 31)


class Schedule(Record):
    frequency: Frequency
    due_days: int = Field(ge=0, le=366)
    due_in_working_days: bool = False

    def deadline(self, period: Period, calendar: Calendar) -> date:
        return calendar.after(period.end, self.due_days, working=self.due_in_working_days)


class Scheduled(Record):
    """A form gives one schedule for everybody, or one for each scope that files it."""

    common_frequency: Frequency | None = Field(default=None, alias="frequency")
    due_days: int | None = Field(default=None, ge=0, le=366)
    due_in_working_days: bool = False
    scopes: dict[Identifier, Schedule] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _is_scheduled_once(self) -> Self:
        given = [self.common_frequency is not None, self.due_days is not None]
        if self.scopes and (any(given) or self.due_in_working_days):
            raise Invalid("with `scopes`, give the frequency and the days under each scope, and not beside them")
        if not self.scopes and not all(given):
            raise Invalid("give `frequency` and `due_days`, or give them for each scope under `scopes`")
        return self

    @property
    def frequency(self) -> Frequency:
        """The shortest period for which anybody files the form."""
        return _shortest(self.schedules())

    def schedules(self, scopes: Collection[str] | None = None) -> list[Schedule]:
        """The schedules of those scopes, or of all. There is none if no such scope files the form."""
        if self.common_frequency is None or self.due_days is None:
            return [schedule for scope, schedule in self.scopes.items() if scopes is None or scope in scopes]
        days, working = self.due_days, self.due_in_working_days
        return [Schedule(frequency=self.common_frequency, due_days=days, due_in_working_days=working)]

    def frequency_in(self, scopes: Collection[str]) -> Frequency:
        """The shortest period for which those scopes file the form, or for which anybody does if they don't."""
        return _shortest(self.schedules(scopes) or self.schedules())

    def deadline(self, period: Period, calendar: Calendar, scopes: Collection[str]) -> date:
        """The earliest of the deadlines that those scopes have for the period."""
        due = (one for one in self.schedules(scopes) if period.due(one.frequency))
        return min(one.deadline(period, calendar) for one in due)


class OwedSchedule(Schedule):
    retired_from: Day | None = Field(default=None, exclude_if=not_)

    def is_due(self, period: Period) -> bool:
        return period.due(self.frequency) is not None and period.end < (self.retired_from or date.max)


class _FormHeading(Scheduled):
    model_config = ConfigDict(extra="ignore")

    form: str


@dataclass(frozen=True)
class Deadlines:
    """An entity's deadlines, and the day on which the run for each must start. A scheduler reads these."""

    forms: tuple[tuple[OwedSchedule, ...], ...] = ()
    """The schedules of each form that the entity files. Forms that have the same are given once."""
    calendar: Calendar | None = None
    """This is given only if a deadline is counted in working days."""

    @classmethod
    def load(
        cls,
        root: Path,
        scopes: Collection[str],
        chooses: Callable[[str], bool],
        retired_from: Callable[[str], date | None],
    ) -> Self:
        chosen = (name for name in documents.names_in(root, "rulebook/forms") if chooses(Path(name).stem))
        headings = (documents.load(root, name, _FormHeading) for name in chosen)
        schedules = (
            tuple(OwedSchedule(**dict(one), retired_from=retired_from(form.form)) for one in form.schedules(scopes))
            for form in headings
        )
        forms = tuple(dict.fromkeys(filter(None, schedules)))
        is_working = any(one.due_in_working_days for own in forms for one in own)
        return cls(forms, Calendar.load(root) if is_working else None)

    def of(self, period: Period) -> list[date]:
        """The distinct deadlines of the forms that close with the period, earliest first."""
        return sorted({min(days) for own in self.forms if (days := list(self._days(own, period)))})

    def most(self, frequency: Frequency) -> int:
        """No period of that frequency has more deadlines than this."""
        closing_all = Period.containing(_A_YEARS_END, frequency)
        due = (one for own in self.forms for one in own if closing_all.due(one.frequency))
        return len({(one.due_days, one.due_in_working_days) for one in due})

    def start(self, period: Period, wanted: date, fallback: date, batch: int = 1) -> date:
        """The day on which the run for the period's nth deadline starts, which is never after that deadline.

        The first starts on the `wanted` day, or on `fallback` if that leaves no day to spare. Each later one starts
        when the deadline before it has passed, so that the earlier forms have been released.
        """
        days = self.of(period)[:batch]
        if len(days) > 1:
            return days[-2] + _DAY
        return min(wanted, fallback, days[0]) if days and wanted >= days[0] else wanted

    def _days(self, schedules: tuple[OwedSchedule, ...], period: Period) -> Iterator[date]:
        for one in schedules:
            if one.is_due(period):
                try:
                    yield one.deadline(period, self.calendar or Calendar())
                except Uncovered:
                    # No calendar could make it earlier. The run itself refuses a year that is not covered.
                    yield period.end + one.due_days * _DAY


def _shortest(schedules: Iterable[Schedule]) -> Frequency:
    return min((one.frequency for one in schedules), key=list(Frequency).index)
