"""A Parquet column of any type, as one that the parsers can read."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from bythebook.intake.damage import IMPRECISE, NESTED, NOT_A_DATE, Damaged
from bythebook.intake.files.grid import Values
from bythebook.intake.files.parquet.strings import decoded

_TEXT = (pa.string(), pa.large_string(), pa.string_view())
_BYTES = (pa.binary(), pa.large_binary(), pa.binary_view())
_FIRST_DAY, _LAST_DAY = ((day - date(1970, 1, 1)).days for day in (date.min, date.max))
_SLACK = 3
"""A zone moves the calendar's ends by a day, and the Julian calendar of Hive and old Spark by two more."""
_IN_A_DAY = {"s": 86_400, "ms": 86_400_000, "us": 86_400_000_000}


def plain(column: pa.Array, encodings: Sequence[str]) -> Values:
    kind = column.type
    if pa.types.is_dictionary(kind):
        return plain(column.dictionary_decode(), encodings)
    if isinstance(kind, pa.UuidType):
        return pa.array([value and str(value) for value in column.to_pylist()], pa.string())
    if isinstance(kind, pa.BaseExtensionType):
        return plain(column.storage, encodings)
    if kind in _TEXT or kind in _BYTES or pa.types.is_fixed_size_binary(kind):
        return decoded(column, encodings)
    if pa.types.is_date(kind) or pa.types.is_timestamp(kind):
        return _within_calendar(column)
    if pa.types.is_float32(kind) or pa.types.is_float16(kind):
        return [value if value is None else Damaged(IMPRECISE, str(value)) for value in column.to_pylist()]
    if pa.types.is_decimal32(kind) or pa.types.is_decimal64(kind):
        return column.cast(pa.decimal128(kind.precision, kind.scale))
    if pa.types.is_time(kind) or pa.types.is_duration(kind):
        return column.cast(pa.string())
    if pa.types.is_nested(kind):
        return _joined(column, encodings)
    return column


def first_plain(column: pa.Array, encodings: Sequence[str]) -> Values:
    """The first reader took bytes, and the members of a list, as Python prints them."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if pa.types.is_nested(column.type):
        return ["|".join(map(str, value)) if isinstance(value, list) else value for value in column.to_pylist()]
    return plain(column, encodings) if column.type in _TEXT or pa.types.is_floating(column.type) else column


def _ticks(column: pa.Array) -> tuple[pa.Array, int, int, int]:
    """The column as whole numbers, the first and the last of them in the calendar, and how many make a day."""
    if pa.types.is_date32(column.type):
        return column.view(pa.int32()), _FIRST_DAY, _LAST_DAY, 1
    day = _IN_A_DAY[getattr(column.type, "unit", "ms")]
    return column.view(pa.int64()), _FIRST_DAY * day, (_LAST_DAY + 1) * day - 1, day


def _within_calendar(column: pa.Array) -> Values:
    """Infinity, and what a zone has pushed just past an end of the calendar, become that end."""
    zone = getattr(column.type, "tz", None)
    if zone and not _is_known(zone):
        return _within_calendar(column.view(pa.timestamp(column.type.unit, "UTC")))
    if getattr(column.type, "unit", None) == "ns":
        return column.cast(pa.timestamp("us", zone), safe=False)
    ticks, first, last, day = _ticks(column)
    if zone:
        # Python cannot hold an instant whose day in its own zone is outside the calendar.
        ends = pc.or_(pc.less(ticks, first + day), pc.greater(ticks, last - day))
        column = column.view(pa.timestamp(column.type.unit, "UTC")) if ends.true_count else column
    earliest, latest = pc.min_max(ticks).as_py().values()
    if earliest is None or first <= earliest <= latest <= last:
        return column
    least, most = (pa.scalar(end, ticks.type) for end in (first, last))
    within = pc.if_else(pc.less(ticks, least), least, pc.if_else(pc.greater(ticks, most), most, ticks))
    infinity = (1 << ticks.type.bit_width - 1) - 1
    outside = ticks.filter(pc.not_equal(ticks, within)).unique().to_pylist()
    wild = {
        tick for tick in outside if abs(tick) < infinity and not first - _SLACK * day <= tick <= last + _SLACK * day
    }
    if not wild:
        return within.view(column.type)
    pairs = zip(ticks.to_pylist(), within.view(column.type).to_pylist(), strict=True)
    return [Damaged(NOT_A_DATE, str(tick)) if tick in wild else value for tick, value in pairs]


def _is_known(zone: str) -> bool:
    try:
        pa.scalar(0, pa.timestamp("s", zone)).as_py()
    except (LookupError, ValueError):
        return False
    return True


def _joined(column: pa.Array, encodings: Sequence[str]) -> Values:
    """A list's members are joined as they are in a text file."""
    member = getattr(column.type, "value_type", None)
    if member is None or pa.types.is_map(column.type) or pa.types.is_nested(member):
        nested = Damaged(NESTED, "{…}")
        return [nested if is_filled else None for is_filled in column.is_valid().to_pylist()]
    members = plain(column.flatten(), encodings)
    lengths = pc.list_value_length(column).fill_null(0).cast(pa.int32())
    offsets = pa.concat_arrays([pa.array([0], pa.int32()), pc.cumulative_sum(lengths)])
    if not isinstance(members, list):
        lists = pa.ListArray.from_arrays(offsets, members.cast(pa.string()).fill_null(""))
        return pc.binary_join(lists, "|")
    return [_join(members[start:end]) for start, end in pairwise(offsets.to_pylist())]


def _join(members: Sequence[object]) -> object:
    damaged = (member for member in members if isinstance(member, Damaged))
    return next(damaged, "|".join(str(member) for member in members if member is not None))
