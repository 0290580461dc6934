"""Reporting periods: a week, ten days, a month, a quarter, a half or a year."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import Any

from pydantic_core import CoreSchema, core_schema

from bythebook.core.errors import Invalid


class Frequency(StrEnum):
    WEEK = "week"
    TEN_DAYS = "ten_days"
    MONTH = "month"
    QUARTER = "quarter"
    HALF = "half"
    YEAR = "year"


_MONTHS = {Frequency.MONTH: 1, Frequency.QUARTER: 3, Frequency.HALF: 6, Frequency.YEAR: 12}
_SPELLING = re.compile(
    r"(?P<year>(?:19|20|21)[0-9]{2})(?:-(?:W(?P<week>[0-9]{2})|Q(?P<quarter>[1-4])|H(?P<half>[12])"
    r"|(?P<month>0[1-9]|1[0-2])(?:-T(?P<third>[1-3]))?))?"
)
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Period:
    frequency: Frequency
    start: date
    end: date

    @classmethod
    def containing(cls, day: date, frequency: Frequency) -> "Period":
        if frequency is Frequency.WEEK:
            monday = day - timedelta(days=day.weekday())
            return cls(frequency, monday, monday + timedelta(days=6))
        if frequency is Frequency.TEN_DAYS:
            first = min((day.day - 1) // 10, 2) * 10 + 1
            last = _month_end(day.year, day.month) if first == 21 else day.replace(day=first + 9)
            return cls(frequency, day.replace(day=first), last)
        months = _MONTHS[frequency]
        first = (day.month - 1) // months * months + 1
        return cls(frequency, date(day.year, first, 1), _month_end(day.year, first + months - 1))

    @classmethod
    def parse(cls, text: str) -> "Period":
        match = _SPELLING.fullmatch(text.strip().upper())
        if not match:
            raise Invalid(
                "{text!r} is not a period. Write 2026-W39, 2026-09-T3, 2026-09, 2026-Q3, 2026-H1 or 2026.", text=text
            )
        part = {name: int(value) for name, value in match.groupdict().items() if value}
        year = part["year"]
        if "week" in part:
            if not 1 <= part["week"] <= _weeks_in(year):
                raise Invalid("{year} has no week {week}.", year=year, week=part["week"])
            return cls.containing(date.fromisocalendar(year, part["week"], 1), Frequency.WEEK)
        if "third" in part:
            return cls.containing(date(year, part["month"], part["third"] * 10 - 9), Frequency.TEN_DAYS)
        for frequency, months in _MONTHS.items():
            if frequency in part and frequency is not Frequency.YEAR:
                return cls.containing(date(year, part[frequency] * months, 1), frequency)
        return cls.containing(date(year, 1, 1), Frequency.YEAR)

    def due(self, frequency: Frequency) -> "Period | None":
        """The period of that frequency which a run for this period files, if any.

        A run for a month or longer takes all that closes on its last day. Weeks only meet a month's
        end by chance, so they stay apart; and a run for ten days takes nothing longer.
        """
        if frequency is self.frequency:
            return self
        if self.frequency not in _MONTHS or frequency is Frequency.WEEK:
            return None
        candidate = Period.containing(self.end, frequency)
        return candidate if candidate.end == self.end else None

    @property
    def number(self) -> int:
        """Its place in its year, from 1."""
        return self.since(self.year_start())

    def since(self, earlier: "Period") -> int:
        """How many periods later than another of the same frequency it is."""
        if self.frequency is Frequency.WEEK:
            return (self.start - earlier.start).days // 7
        months = (self.start.year - earlier.start.year) * 12 + self.start.month - earlier.start.month
        if self.frequency is Frequency.TEN_DAYS:
            return months * 3 + self.start.day // 10 - earlier.start.day // 10
        return months // _MONTHS[self.frequency]

    def previous(self) -> "Period":
        return Period.containing(self.start - _DAY, self.frequency)

    def last_year(self) -> "Period | None":
        """The same period a year earlier. Week 53 has none."""
        if self.frequency is not Frequency.WEEK:
            return Period.containing(self.start.replace(year=self.start.year - 1), self.frequency)
        year, week, _ = self.start.isocalendar()
        if week > _weeks_in(year - 1):
            return None
        return Period.containing(date.fromisocalendar(year - 1, week, 1), self.frequency)

    def year_start(self) -> "Period":
        """The last period of the year before, whose closing figures open this year."""
        if self.frequency is Frequency.WEEK:
            return Period.containing(date(self.start.isocalendar().year - 1, 12, 28), self.frequency)
        return Period.containing(date(self.start.year - 1, 12, 31), self.frequency)

    def __str__(self) -> str:
        start = self.start
        match self.frequency:
            case Frequency.WEEK:
                return f"{start:%G-W%V}"
            case Frequency.TEN_DAYS:
                return f"{start:%Y-%m}-T{start.day // 10 + 1}"
            case Frequency.MONTH:
                return f"{start:%Y-%m}"
            case Frequency.QUARTER:
                return f"{start.year}-Q{self.end.month // 3}"
            case Frequency.HALF:
                return f"{start.year}-H{self.end.month // 6}"
            case Frequency.YEAR:
                return str(start.year)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda value: cls.parse(str(value)), serialization=core_schema.to_string_ser_schema()
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, *_: Any) -> dict[str, Any]:
        return {"type": "string", "pattern": f"^{re.sub(r'[?]P<[a-z]+>', '', _SPELLING.pattern)}$"}


def _month_end(year: int, month: int) -> date:
    return date(year, month, calendar.monthrange(year, month)[1])


def _weeks_in(year: int) -> int:
    return date(year, 12, 28).isocalendar().week
