"""A date in the name of a table's file or folder must be the period's."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from bythebook.core import Period, Stop, listed, tr
from bythebook.intake.parts import names
from bythebook.intake.parts.names import FileName
from bythebook.intake.parts.table_files import PartFile, red_line

_NEAR_YEARS = 5
_RANDOM = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}|[0-9a-f]{16}|^[0-9]{8}_[0-9]{6}_[0-9]{5}_")
"""A random id may hold what looks like a date, and Trino begins a part's name with the day of its query."""


def wrong_date(name: str, dates: Iterable[str], period: Period) -> Stop:
    said = {"name": name, "dates": listed(dates), "period": period, "end": period.end}
    message = tr("{name} is dated {dates}, but the period {period} ends on {end}", **said)
    next_step = tr("Deliver only the period's own files, or run for their period. If only the name is wrong, mend it.")
    return red_line("wrong-date", name, message, next_step)


def is_earlier(period: Period, dates: Collection[str]) -> bool:
    """A file of a day within the period may hold some of its rows, and one of a later day may be a second export."""
    days = [day for text in dates for day in names.last_days(text, period)]
    return any(day < period.start for day in days) and not any(period.start <= day <= period.end for day in days)


def without_short_date(period: Period | None, name: str, said: FileName) -> FileName:
    """The number of a file that comes alone is its date, if it can be one."""
    if not names.is_short_date(said.digits):
        return said
    if period and said.digits not in names.short_dates(period):
        raise wrong_date(name, [said.digits], period)
    return replace(said, number=None)


def require_period(
    period: Period, path: str, part: PartFile, is_column: Callable[[str], object], known: Collection[str]
) -> None:
    """`path` is the part's within its folder. A partition by one of the table's own columns is data, and no name."""
    *folders, name = path.split("/")
    stated = [names.dates_in(folder) or (folder,) for folder in folders if names.is_date(folder)]
    own = {key.lower(): value for key, value in part.partition.items() if value and not is_column(key)}
    stated += [(text,) for text in _dates_of_partition(own, period)]
    if said := names.parse(name, known):
        stated.append(said.dates)
    elif not _RANDOM.search(name) and not names.HIVE.fullmatch(name):
        stated.append(names.dates_in(name))
    if wrong := next((dates for dates in stated if not names.is_of(period, dates)), None):
        raise wrong_date(part.name, wrong, period)


def _dates_of_partition(values: Mapping[str, str], period: Period) -> Iterator[str]:
    """Six digits may be a branch's code as well as a month, so they count only if they are near the period."""
    pieces = {
        key: values[key].zfill(2) for key in ("year", "month", "day") if re.fullmatch("[0-9]{1,4}", values.get(key, ""))
    }
    if "month" in pieces:
        yield pieces.get("year", str(period.end.year)) + pieces["month"] + pieces.get("day", "")
    elif "year" in pieces:
        yield pieces["year"]
    for value in values.values():
        for text in names.dates_in(value) if names.is_date(value.partition(" ")[0]) else ():
            if len(text) > len("202609") or abs(int(text[:4]) - period.end.year) <= _NEAR_YEARS:
                yield text
