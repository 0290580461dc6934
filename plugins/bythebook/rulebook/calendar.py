"""Which days are worked. A year that the calendar does not list is never guessed."""

from datetime import date, timedelta
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from bythebook.core import Invalid, Record, Refused, Text, tr
from bythebook.rulebook import documents
from bythebook.rulebook.definitions import Day

CALENDAR = "rulebook/calendar.yaml"
WARNING_DAYS = 60
_SATURDAY = 5


class Year(Record):
    holidays: frozenset[Day] = frozenset()
    working: frozenset[Day] = frozenset()
    """These Saturdays and Sundays are worked."""


class Uncovered(Refused):
    """The calendar does not list the year."""


class Calendar(Record):
    years: dict[int, Year] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _days_are_in_their_years(self) -> Self:
        for year, own in self.years.items():
            if stray := sorted(day for day in own.holidays | own.working if day.year != year):
                raise Invalid("{stray} is listed under {year}", stray=stray[0], year=year)
            if both := sorted(own.holidays & own.working):
                raise Invalid("{both} is both a holiday and a working day", both=both[0])
        return self

    @classmethod
    def load(cls, root: Path) -> "Calendar":
        documents.require_not_misnamed(root, CALENDAR)
        return documents.validated({"years": documents.load_or(root, CALENDAR, object, {})}, cls, CALENDAR)

    def is_worked(self, day: date) -> bool:
        if day.year not in self.years:
            named = {"calendar": CALENDAR, "year": day.year}
            raise Uncovered("{calendar} does not cover {year}. Add that year's holidays and working weekends.", **named)
        own = self.years[day.year]
        return day in own.working or (day.weekday() < _SATURDAY and day not in own.holidays)

    def after(self, day: date, days: int, *, working: bool) -> date:
        """The day T+n, counted in working days or in all days."""
        while working and days:
            day += timedelta(days=1)
            days -= self.is_worked(day)
        return day + timedelta(days=days)

    def warning(self, today: date) -> Text | None:
        """A project with no calendar counts no working days, and needs none."""
        years = (today.year, (today + timedelta(days=WARNING_DAYS)).year)
        if not self.years or (year := next((year for year in years if year not in self.years), None)) is None:
            return None
        return tr("{calendar} does not cover {year} yet", calendar=CALENDAR, year=year)
