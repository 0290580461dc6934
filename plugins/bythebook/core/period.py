"""Reporting periods: a week, ten days, a month, a quarter, a half or a year.

Quarters, halves and years follow the fiscal year. Where that is not the calendar's, their names say when it ends:
FYE2027-03-Q1 is the first quarter of the year that ends in March 2027. So a name always means the same days.
"""

import re
from dataclasses import dataclass, field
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


DECEMBER = 12
PARTS_OF_A_YEAR = (Frequency.QUARTER, Frequency.HALF, Frequency.YEAR)
_MONTHS = {Frequency.MONTH: 1, Frequency.QUARTER: 3, Frequency.HALF: 6, Frequency.YEAR: 12}
_YEAR, _MONTH = "(?P<year>(?:19|20|21)[0-9]{2})", "0[1-9]|1[0-2]"
_PART = "(?:-Q(?P<quarter>[1-4])|-H(?P<half>[12]))?"
_SPELLINGS = (
    f"{_YEAR}{_PART}",
    f"FYE{_YEAR}-(?P<end>{_MONTH}){_PART}",
    f"{_YEAR}-(?:W(?P<week>[0-9]{{2}})|(?P<month>{_MONTH})(?:-T(?P<third>[1-3]))?)(?:/FYE(?P<end>{_MONTH}))?",
)
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Period:
    frequency: Frequency
    start: date
    end: date
    year_end: int = field(default=DECEMBER, compare=False)
    """The fiscal year ends with this month."""

    @classmethod
    def containing(cls, day: date, frequency: Frequency, year_end: int = DECEMBER) -> "Period":
        if frequency is Frequency.WEEK:
            monday = day - timedelta(days=day.weekday())
            return cls(frequency, monday, monday + timedelta(days=6), year_end)
        if frequency is Frequency.TEN_DAYS:
            first = min((day.day - 1) // 10, 2) * 10 + 1
            last = _first_day(day.year, day.month + 1) - _DAY if first == 21 else day.replace(day=first + 9)
            return cls(frequency, day.replace(day=first), last, year_end)
        months = _MONTHS[frequency]
        first = day.month - (day.month - 1 - year_end) % months
        return cls(frequency, _first_day(day.year, first), _first_day(day.year, first + months) - _DAY, year_end)

    @classmethod
    def parse(cls, text: str) -> "Period":
        match = next(filter(None, (re.fullmatch(spelling, text.strip().upper()) for spelling in _SPELLINGS)), None)
        if not match:
            raise Invalid(
                "{text!r} is not a period. Write 2026-W39, 2026-09-T3, 2026-09, 2026-Q3, 2026-H1 or 2026. "
                "For a fiscal year that ends in March 2027, write FYE2027-03-Q1, FYE2027-03-H1 or FYE2027-03.",
                text=text,
            )
        part = {name: int(value) for name, value in match.groupdict().items() if value}
        year, year_end = part["year"], part.get("end", DECEMBER)
        if "week" in part:
            if not 1 <= part["week"] <= _weeks_in(year):
                raise Invalid("{year} has no week {week}.", year=year, week=part["week"])
            return cls.containing(date.fromisocalendar(year, part["week"], 1), Frequency.WEEK, year_end)
        if "third" in part:
            return cls.containing(date(year, part["month"], part["third"] * 10 - 9), Frequency.TEN_DAYS, year_end)
        if "month" in part:
            return cls.containing(date(year, part["month"], 1), Frequency.MONTH, year_end)
        for frequency in (Frequency.QUARTER, Frequency.HALF):
            if frequency in part:
                last_month = _first_day(year - 1, year_end + part[frequency] * _MONTHS[frequency])
                return cls.containing(last_month, frequency, year_end)
        return cls.containing(date(year, year_end, 1), Frequency.YEAR, year_end)

    def containing_end(self, frequency: Frequency) -> "Period":
        return Period.containing(self.end, frequency, self.year_end)

    def due(self, frequency: Frequency) -> "Period | None":
        """The period of that frequency which a run for this period files, if any.

        A run for a month or longer takes all that closes on its last day. Weeks only meet a month's
        end by chance, so they stay apart; and a run for ten days takes nothing longer.
        """
        if frequency is self.frequency:
            return self
        if self.frequency not in _MONTHS or frequency is Frequency.WEEK:
            return None
        candidate = self.containing_end(frequency)
        return candidate if candidate.end == self.end else None

    @property
    def year(self) -> "Period":
        """The fiscal year in which this period ends."""
        return self.containing_end(Frequency.YEAR)

    @property
    def number(self) -> int:
        """The period's place in its fiscal year, from 1."""
        return self.since(self.year_start())

    def since(self, earlier: "Period") -> int:
        """Counts the periods from an earlier one of the same frequency to this one."""
        if self.frequency is Frequency.WEEK:
            return (self.start - earlier.start).days // 7
        months = (self.start.year - earlier.start.year) * 12 + self.start.month - earlier.start.month
        if self.frequency is Frequency.TEN_DAYS:
            return months * 3 + self.start.day // 10 - earlier.start.day // 10
        return months // _MONTHS[self.frequency]

    def previous(self) -> "Period":
        return self._at(self.start - _DAY)

    def last_year(self) -> "Period | None":
        """The same period a year earlier. Week 53 has none."""
        if self.frequency is not Frequency.WEEK:
            return self._at(self.start.replace(year=self.start.year - 1))
        year, week, _ = self.start.isocalendar()
        return self._at(date.fromisocalendar(year - 1, week, 1)) if week <= _weeks_in(year - 1) else None

    def year_start(self) -> "Period":
        """The last period of the fiscal year before, whose closing figures open this one."""
        # As in ISO 8601, a week belongs to the year of its Thursday.
        margin = timedelta(days=3 if self.frequency is Frequency.WEEK else 0)
        return self._at(Period.containing(self.start + margin, Frequency.YEAR, self.year_end).start - _DAY - margin)

    def _at(self, day: date) -> "Period":
        return Period.containing(day, self.frequency, self.year_end)

    def __str__(self) -> str:
        match self.frequency:
            case Frequency.WEEK:
                return f"{self.start:%G-W%V}"
            case Frequency.TEN_DAYS:
                return f"{self.start:%Y-%m}-T{self.start.day // 10 + 1}"
            case Frequency.MONTH:
                return f"{self.start:%Y-%m}"
            case Frequency.QUARTER:
                return f"{self.year}-Q{self.number}"
            case Frequency.HALF:
                return f"{self.year}-H{self.number}"
            case Frequency.YEAR:
                return str(self.end.year) if self.year_end == DECEMBER else f"FYE{self.end:%Y-%m}"

    def _stored(self) -> str:
        """A month's name does not say when its year ends, so a record adds that: 2026-04/FYE03."""
        is_said = self.year_end == DECEMBER or self.frequency in PARTS_OF_A_YEAR
        return str(self) if is_said else f"{self}/FYE{self.year_end:02}"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda value: value if isinstance(value, cls) else cls.parse(str(value)),
            serialization=core_schema.plain_serializer_function_ser_schema(cls._stored, when_used="json-unless-none"),
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, *_: Any) -> dict[str, Any]:
        return {"type": "string", "pattern": f"^({re.sub('[?]P<[a-z]+>', '', '|'.join(_SPELLINGS))})$"}


def _first_day(year: int, month: int) -> date:
    """The month may be counted past either end of the year."""
    return date(year + (month - 1) // 12, (month - 1) % 12 + 1, 1)


def _weeks_in(year: int) -> int:
    return date(year, 12, 28).isocalendar().week
