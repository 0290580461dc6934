"""The days that a Parquet file's timestamps stand for.

Spark and others store a date's midnight as an instant in UTC, and do not say whose midnight it was.
"""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bythebook.intake.damage import AMBIGUOUS_DAY, Damaged

_FIRST_MIDNIGHT = time(10)
"""From this time in UTC on, it is the next day somewhere."""


def days_of(moments: Sequence[datetime], zone: tzinfo) -> list[date | Damaged]:
    """`moments` are a column's distinct values, and `zone` is the entity's."""
    if any(moment.utcoffset() for moment in moments):
        return [moment.date() for moment in moments]
    are_dates = all(_is_midnight_somewhere(moment) for moment in moments)
    return [_day(moment, zone, are_dates=are_dates) for moment in moments]


def _day(moment: datetime, zone: tzinfo, *, are_dates: bool) -> date | Damaged:
    if moment.time() == time() or moment.date() in (date.min, date.max):
        return moment.date()
    local = moment.replace(tzinfo=UTC).astimezone(zone)
    is_midnight = local.time() == time()
    if moment.tzinfo is None:
        # It claims to be the time on the wall. A tool that rewrote Spark's file would claim so too.
        is_doubtful = are_dates and is_midnight
    elif is_midnight:
        return local.date()
    else:
        is_doubtful = local.date() != moment.date() or (are_dates and moment.time() >= _FIRST_MIDNIGHT)
    return Damaged(AMBIGUOUS_DAY, moment.isoformat(" ")) if is_doubtful else moment.date()


def _is_midnight_somewhere(moment: datetime) -> bool:
    since_midnight = moment - moment.replace(hour=0, minute=0, second=0, microsecond=0)
    return moment.year in (1, 1899, 1900, 9999) or not since_midnight % timedelta(minutes=15)
