"""A date as people type it and databases print it, and the day on which an instant falls."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bythebook.core import Vocabulary
from bythebook.intake.damage import (
    AMBIGUOUS_CENTURY,
    AMBIGUOUS_DATE,
    AMBIGUOUS_DAY,
    NOT_A_DATE,
    Damage,
    Damaged,
)
from bythebook.intake.words import FileWords

MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
LAST_SHORT_YEAR = 69
"""No open contract dates from before 1970, so 56 is 2056. But 98 may be a start in 1998 or a maturity in 2098."""
_RECENT = {"as_of", "date", "posted_on", "draw_date", "notice_date", "due_date", "maturity_date"}

_WORDS, _PART = FileWords.known(), r"\s*[0-9]{1,2}\s*"
_YEAR_FIRST = (
    rf"(?P<year>[0-9]{{4}})\s*{_WORDS.after_year}(?P<month>{_PART}){_WORDS.after_month}"
    rf"(?P<day>{_PART}){_WORDS.after_day}?"
)
_COMPACT = r"(?P<year>[0-9]{4})(?P<month>[0-9]{2})(?P<day>[0-9]{2})"
_TYPED_TIME = r"(?:[ T]\s*[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?)?"
_TYPED = [re.compile(day + _TYPED_TIME) for day in (_YEAR_FIRST, _COMPACT)]
_YEAR_LAST = re.compile(r"[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}" + _TYPED_TIME)

_MONTH = (
    r"(?P<month>JAN(?:UARY)?|FEB(?:RUARY)?|MAR(?:CH)?|APR(?:IL)?|MAY|JUNE?|JULY?|AUG(?:UST)?|SEP(?:T|TEMBER)?"
    r"|OCT(?:OBER)?|NOV(?:EMBER)?|DEC(?:EMBER)?)"
)
_ANY_YEAR = "[0-9]{4}|[0-9]{2}"
_WEEKDAY = r"(?:(?:MON|TUES?|WED(?:NES)?|THU(?:RS)?|FRI|SAT(?:UR)?|SUN)(?:DAY)?,? )?"
_CLOCK = (
    r"(?P<hour>[01]?[0-9]|2[0-4])[:.](?P<minute>[0-5][0-9])(?:[:.](?P<second>[0-5][0-9])(?:[.,:](?P<rest>[0-9]+))?)?"
    r"(?: ?(?P<half>[AP])\.?M\.?)?"
)
_COMPACT_CLOCK = r"(?P<hour>[01][0-9]|2[0-4])(?P<minute>[0-5][0-9])(?P<second>[0-5][0-9])(?:\.?(?P<rest>[0-9]{3,9}))?"
_OFFSET = r"(?:GMT|UTC)?(?P<sign>[-+])(?P<hours>[01]?[0-9])(?::?(?P<minutes>[0-5][0-9])(?::(?P<seconds>[0-5][0-9]))?)?"
_ZONE = rf"(?: ?(?:{_OFFSET}(?:\[[-+/\w]+\])?|(?P<region>[A-Z][-+/\w]*)(?: [A-Z]{{3,4}})?))?"
_PRINTED = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR_FIRST}(?:[- T]{_CLOCK}{_ZONE})? ?",
        rf"{_COMPACT}(?:[- T]?{_COMPACT_CLOCK}{_ZONE})?",
        rf"{_COMPACT}[ T]{_CLOCK}{_ZONE}",
        rf"\+?{_COMPACT}\.0*",
        rf"{_WEEKDAY}(?P<day>[0-9]{{1,2}})[- /]?{_MONTH} ?[- /]?(?P<year>{_ANY_YEAR})(?:[ :]{_CLOCK}{_ZONE})?",
        rf"{_WEEKDAY}{_MONTH} (?P<day>[0-9]{{1,2}}),? (?P<year>[0-9]{{4}})(?:,? {_CLOCK}{_ZONE})?",
        rf"{_WEEKDAY}{_MONTH} (?P<day>[0-9]{{1,2}}) {_CLOCK}{_ZONE} (?P<year>[0-9]{{4}})",
        rf"{_WEEKDAY}{_MONTH} (?P<day>[0-9]{{1,2}}) {_CLOCK} (?P<year>[0-9]{{4}}){_ZONE}",
    )
]
_NEVER = re.compile(rf"\+?(?:INFINITY|10000-01-01[ T]{_CLOCK}{_ZONE})")
"""The last second of 9999 in UTC is printed with the year 10000 in the zones to the east."""
_NUMBERS_ALONE = re.compile(rf"[0-9]{{1,2}}[-/. ][0-9]{{1,2}}[-/. ][0-9]{{2,4}}(?:[ T]{_CLOCK}{_ZONE})?")
_LONGEST = 100


@dataclass(frozen=True)
class DateWords(Vocabulary):
    module = "dates"

    spellings: dict[str, str] = field(default_factory=dict)
    """Each pattern is replaced in turn, so that a date is spelled in digits and in English."""


def typed_date(text: str, century: str | None = None) -> date:
    """Reads a date that begins with its year, and drops a time of day. The first reader knew no other."""
    plain = unicodedata.normalize("NFKC", text)
    if century and len(plain) == 6 and plain.isdigit():
        plain = century + plain
    for pattern in _TYPED:
        if match := pattern.fullmatch(plain):
            try:
                return date(*map(int, match.groups()))
            except ValueError:
                break
    raise Damaged(AMBIGUOUS_DATE if _YEAR_LAST.fullmatch(plain) else NOT_A_DATE, text)


def holds_recent_days(column: str, columns: Collection[str]) -> bool:
    """Whether the column has the packs' name for the day of an entry or of an open contract. Another may be a birth."""
    return column in _RECENT or (column in ("start_date", "original_maturity_date") and "maturity_date" in columns)


def read_date(text: str, zone: tzinfo | None, century: str | None = None, *, is_recent: bool = False) -> date:
    """`zone` is the entity's; with none, the day is taken as written.

    A year of two digits is read only if the column declares its `century`, or holds recent days.
    """
    try:
        return typed_date(text, century)
    except Damaged:
        found = _printed_date(_in_english(text), zone, century, is_recent) if len(text) <= _LONGEST else NOT_A_DATE
    if isinstance(found, Damage):
        raise Damaged(found, text)
    return found


def day_in(zone: tzinfo, moment: datetime) -> date:
    """The day of an instant in that zone. But a midnight as written stands for a date, and so does the last day."""
    if moment.time() == time() or moment.date() in (date.min, date.max):
        return moment.date()
    try:
        return moment.astimezone(zone).date()
    except OverflowError:
        return date.max if moment.year == date.max.year else date.min


def _in_english(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).upper()
    if not plain.isascii():
        for pattern, replacement in DateWords.known().spellings.items():
            plain = re.sub(pattern, replacement, plain)
    return " ".join(plain.split())


def _printed_date(plain: str, zone: tzinfo | None, century: str | None, is_recent: bool) -> date | Damage:
    match = next(filter(None, (pattern.fullmatch(plain) for pattern in _PRINTED)), None)
    if match is None:
        if _NEVER.fullmatch(plain):
            return date.max
        if plain == "-INFINITY":
            return date.min
        return AMBIGUOUS_DATE if _NUMBERS_ALONE.fullmatch(plain) else NOT_A_DATE
    parts = match.groupdict()
    year, day = parts["year"], int(parts["day"])
    month = MONTHS.index(parts["month"][:3]) + 1 if parts["month"].isalpha() else int(parts["month"])
    if len(year) == 2 and not century and not (is_recent and _is_this_century(int(year), month, day)):
        return AMBIGUOUS_CENTURY
    try:
        written = date(int(year if len(year) == 4 else (century or "20") + year), month, day)
        return _in_zone(written, parts, zone) if zone and (parts.get("sign") or parts.get("region")) else written
    except (ValueError, OverflowError):
        return NOT_A_DATE


def _is_this_century(year: int, month: int, day: int) -> bool:
    """Systems write 1 January of 1900, or of the year 1, where they have no date."""
    return year <= LAST_SHORT_YEAR and (year, month, day) not in ((0, 1, 1), (1, 1, 1))


def _in_zone(written: date, parts: dict[str, str], zone: tzinfo) -> date | Damage:
    hour = int(parts["hour"])
    if half := parts.get("half"):
        hour = hour % 12 + (12 if half == "P" else 0)
    clock = time(hour, int(parts["minute"]), int(parts["second"] or 0), int((parts["rest"] or "").ljust(6, "0")[:6]))
    wall = datetime.combine(written, clock)
    if region := parts["region"]:
        # An abbreviation such as CST names several zones, so only the entity's own is understood.
        own = zone if region == zone.tzname(wall) else _regions().get(region)
    else:
        offset = timedelta(**{unit: int(parts[unit] or 0) for unit in ("hours", "minutes", "seconds")})
        own = timezone(offset if parts["sign"] == "+" else -offset)
    if own is None:
        return written if clock == time() and re.fullmatch("[A-Z]{2,3}T", region) else AMBIGUOUS_DAY
    # UTC is the zone of an entity that names none, and so says nothing of where its days begin.
    if str(zone) == "UTC" and clock != time() and written not in (date.min, date.max):
        return AMBIGUOUS_DAY
    return day_in(zone, wall.replace(tzinfo=own))


@cache
def _regions() -> dict[str, tzinfo]:
    """Oracle prints a region's name in capitals. `localtime` is each machine's own zone, and so names none."""
    return {name.upper(): ZoneInfo(name) for name in available_timezones() - {"localtime"}} | {"Z": UTC}
