"""The days that a Parquet file's timestamps stand for.

Spark and others store a date's midnight as an instant in UTC, and do not say whose midnight it was.
"""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bythebook.intake.damage import AMBIGUOUS_DAY, Damaged
from bythebook.intake.dates import day_in

_FIRST_MIDNIGHT = time(10)
"""From this time in UTC on, it is the next day somewhere."""
_WINTER = datetime.combine(date(2000, 1, 1), time())


def days_of(moments: Sequence[datetime], zone: tzinfo) -> list[date | Damaged]:
    """`moments` are a column's distinct values, and `zone` is the entity's."""
    if any(moment.utcoffset() for moment in moments):
        return [day_in(zone, moment) for moment in moments]
    are_dates = all(_is_midnight_somewhere(moment) for moment in moments)
    return [_day(moment, zone, are_dates=are_dates) for moment in moments]


def _day(moment: datetime, zone: tzinfo, *, are_dates: bool) -> date | Damaged:
    if moment.time() == time() or moment.date() in (date.min, date.max):
        return moment.date()
    instant = moment.replace(tzinfo=UTC)
    begun = _day_begun(instant, zone)
    if moment.tzinfo is None:
        # It claims to be the time on the wall. A tool that rewrote Spark's file would claim so too.
        is_doubtful = are_dates and begun is not None
    elif begun:
        return begun
    elif are_dates:
        is_doubtful = day_in(zone, instant) != moment.date() or moment.time() >= _FIRST_MIDNIGHT
    else:
        return day_in(zone, instant)
    return Damaged(AMBIGUOUS_DAY, moment.isoformat(" ")) if is_doubtful else moment.date()


def _day_begun(instant: datetime, zone: tzinfo) -> date | None:
    """The day that begins at that instant, by the zone's clocks or by its standard time.

    A session that is set to +08:00 knows nothing of China's summer time of 1986 to 1991, or of its local time in 1900.
    """
    standard = (zone.utcoffset(_WINTER) or timedelta()) - (zone.dst(_WINTER) or timedelta())
    local = instant.astimezone(zone)
    midnight = datetime.combine(local, time(), UTC)
    return local.date() if local.time() == time() or instant + standard == midnight else None


def _is_midnight_somewhere(moment: datetime) -> bool:
    since_midnight = moment - moment.replace(hour=0, minute=0, second=0, microsecond=0)
    return moment.year in (1, 1899, 1900, 9999) or not since_midnight % timedelta(minutes=15)
