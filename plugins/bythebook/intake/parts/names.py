"""What a file's name says besides its table: a date, a part's number, a format."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache

from bythebook.core import Invalid, Period, folded
from bythebook.intake.files.readers import SUFFIXES
from bythebook.intake.words import FileWords

_WORDS = FileWords.known()
_KIND = "|".join(map(re.escape, SUFFIXES))
_ENDING = re.compile(
    rf"(?P<stem>.*?)(?:(?:\.(?:snappy|gz|gzip|zstd|lz4|lz4raw|lz4hadoop|br)(?=\.parquet))?(?P<kind>{_KIND})"
    r"(?P<piece>[._][0-9]+)?)?(?P<packing>\.gz|\.zip)?",
    re.DOTALL,
)
_IN_TRANSIT = re.compile(r"\.(?:tmp|temp|part|partial|filepart|crdownload|inprogress|_copying_)$", re.IGNORECASE)
_COPY = re.compile(rf"\([0-9]+\)$|{_WORDS.copy_mark}")

_GAP = "[-_.]*"
_YEAR = "(?:19|20)[0-9]{2}"
_TIME = r"(?:[-_t]?(?!000)(?:[01][0-9]|2[0-3])[-_.]?[0-5][0-9][-_.]?[0-5][0-9]|[0-9]{4})"
_DATE = "(?<![0-9])(?:{})(?![0-9])".format(
    "|".join(
        (
            rf"{_YEAR}(?:[-_]?(?:q[1-4]|h[12]|w[0-9]{{2}})|-?[0-9]{{2}}-?t[1-3])",
            rf"{_YEAR}[0-9]{{4}}{_TIME}?",
            rf"{_YEAR}(?:-[0-9]{{1,2}}-|\.[0-9]{{1,2}}\.|_[0-9]{{2}}_(?=[0-9]{{2}}))[0-9]{{1,2}}{_TIME}?",
            rf"{_YEAR}(?![-.]){_WORDS.after_year}"
            rf"(?:[0-9]{{1,2}}{_WORDS.after_month}(?:[0-9]{{1,2}}{_WORDS.after_day})?)?",
            rf"{_YEAR}[-_.]?(?:0[1-9]|1[0-2])",
            _YEAR,
        )
    )
)
_ANY_NUMBER = rf"(?P<number>[0-9]{{1,9}})(?![0-9])(?:{_GAP}of{_GAP}(?P<total>[0-9]{{1,9}}))?{_WORDS.after_number}?"
_NUMBER = rf"(?P<word>{_WORDS.before_number}{_GAP})?{_ANY_NUMBER}"
_BEFORE = re.compile(rf"(?:(?>{_DATE}){_GAP}){{0,2}}")
_DATES = rf"(?:{_GAP}\(?(?>{_DATE})\)?){{0,2}}"
_VERSION = re.compile(rf"{_GAP}\(?{_WORDS.version_mark}\)?")
_AFTER = re.compile(rf"(?P<dates>(?>{_DATES}))(?:{_GAP}{_NUMBER}(?P<later>{_DATES}))?")

SPARK = re.compile(
    r"part-(?:[mr]-)?(?P<number>[0-9]{5,9})-(?P<write>(?:tid-[0-9]+-)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\w+)"
    r"(?<!-of)(?:[-_.].*)?"
)
"""Spark names a part for its task and its job. A task with no rows writes none, and one with many may write several."""
MARKER = re.compile(r"_success|_(?:common_)?metadata|_(?:started|committed)_\w+", re.IGNORECASE)
HADOOP = re.compile(r"part-(?P<write>[mr]-)?(?P<number>[0-9]{1,9})(?:-of-(?P<total>[0-9]{1,9}))?(?:\..*)?")
HIVE = re.compile(r"(?P<number>[0-9]{6})_[0-9]{1,4}(?P<write>_copy_[0-9]+)?(?:\..*)?")
"""Hive names a part for its task and the attempt at it. A later insert adds `_copy_1`."""

_SHORT_DATES = ("%m%d", "%y%m%d", "%y%m", "%m%Y", "%d%m%Y", "%m%d%Y")


@dataclass(frozen=True)
class FileName:
    called: str
    """This is the table's name in it, folded."""
    dates: tuple[str, ...] = ()
    number: int | None = None
    total: int | None = None
    """The name says that there are this many parts."""
    digits: str = ""
    """This is the number as it is written."""
    version: str = ""
    is_a_part: bool = False
    """A word or a total says that the number counts parts. A bare number may be a code, or a version."""


def parse(name: str, known: Collection[str]) -> FileName | None:
    """Reads the name of a file or a folder, if it is a `known` name with only dates, a version and a number round it.

    A name that is known as it stands says nothing more, whatever digits it has.
    """
    exact, stems = _spellings(tuple(known))
    if (whole := folded(name)) in exact:
        return FileName(whole)
    stem = _stem(name)
    for called in stems:
        before, found, after = stem.partition(called)
        if found and _BEFORE.fullmatch(before) and (rest := _AFTER.fullmatch(_VERSION.sub("", after))):
            dates = re.findall(_DATE, f"{before} {rest['dates']} {rest['later'] or ''}")
            number, total = (int(text) if text else None for text in rest.group("number", "total"))
            version, is_a_part = "".join(_VERSION.findall(after)), bool(rest["word"] or total)
            return FileName(called, tuple(dates), number, total, rest["number"] or "", version, is_a_part)
    return None


def bare(name: str) -> str:
    """The name without its dates, number and suffixes, which is the same in every period and for every part."""
    stem = _stem(name)
    start = before.end() if (before := _BEFORE.match(stem)) else 0
    ends = range(start + 1, len(stem) + 1)
    return next((stem[start:end] for end in ends if _AFTER.fullmatch(stem[end:])), stem)


def kind_of(name: str) -> str:
    """The suffix that says how the file is read, once it is unpacked. It is empty if there is none."""
    return _ending(name)["kind"] or ""


def is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_copy(name: str) -> bool:
    """Whether a browser or a file manager has named it as a second copy."""
    return bool(_COPY.search(_ending(name)["stem"])) and not HIVE.fullmatch(name)


def is_machine_named(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in (SPARK, HADOOP, HIVE))


def is_partition(folder: str) -> bool:
    return "=" in folder[1:]


def when_whole(name: str) -> str | None:
    """What a file will be called when its transfer ends, if it is named as one that is still on its way."""
    return _IN_TRANSIT.sub("", name) if _IN_TRANSIT.search(name) else None


def numbered(name: str) -> FileName | None:
    """Reads the name of a part that is called anything, such as `data_3.csv`, if it has a number."""
    stem = re.sub(rf"{_GAP}(?={_YEAR}[-_.]?[0-9]{{2}}){_DATE}", "", _stem(name))
    if not (found := re.fullmatch(rf"(?P<called>.*?)(?<![0-9]){_ANY_NUMBER}", stem, re.DOTALL)):
        return None
    total = int(found["total"]) if found["total"] else None
    is_a_part = bool(total or re.search(rf"(?<![a-z]){_WORDS.before_number}{_GAP}$", found["called"]))
    return FileName(found["called"], (), int(found["number"]), total, found["number"], is_a_part=is_a_part)


def dates_in(name: str) -> tuple[str, ...]:
    """The dates anywhere in a name that is no table's. Four digits alone may be anything there."""
    return tuple(text for text in re.findall(_DATE, _stem(name)) if len(text) > len("2026"))


def is_date(text: str) -> bool:
    return bool(re.fullmatch(_DATE, _stem(text)))


def is_of(period: Period, dates: Collection[str]) -> bool:
    """Whether a name with these dates is the period's. A second date may begin a range, or be the day of the export."""
    years = {str(period.end.year), str(period.year.end.year)}
    dates = set(dates) - set(short_dates(period))
    if days := [text for text in dates if len(_digits(text)) > len("2026")]:
        others = [text for text in days if period.end not in last_days(text, period)]
        return len(others) < len(days) and all(_may_stand_beside(period, text) for text in others)
    return all(_digits(text) in years for text in dates)


def is_short_date(digits: str) -> bool:
    """Whether what stands as a part's number could be a date that does not begin with its year, as 0930 could."""
    for form in _SHORT_DATES:
        with suppress(ValueError):
            if f"{datetime.strptime(digits, form):{form}}" == digits and int(digits) > 100:  # noqa: DTZ007
                return True
    return False


def short_dates(period: Period) -> list[str]:
    return [f"{period.end:{form}}" for form in _SHORT_DATES]


def last_days(text: str, period: Period) -> Iterator[date]:
    """The day on which that date ends: none if there is no such day, and two for a quarter of a fiscal year."""
    year, rest = text[:4], text[4:]
    numbers = re.findall("[0-9]{1,2}", rest)
    with suppress(Invalid, ValueError):
        if named := re.fullmatch("[-_]?([qhw][0-9]+)|-?([0-9]{2})-?(t[1-3])", rest):
            part = "-".join(filter(None, named.groups()))
            yield Period.parse(f"{year}-{part}").end
            yield Period.parse(f"FYE{year}-{period.year_end:02}-{part}").end
        elif len(numbers) > 1:
            yield date(int(year), int(numbers[0]), int(numbers[1]))
        else:
            yield Period.parse(f"{year}-{int(numbers[0]):02}" if numbers else year).end


def _may_stand_beside(period: Period, text: str) -> bool:
    """A range begins with the period, its quarter or its year. Any other earlier date may be that of the rows."""
    quarter = period.end.replace(month=period.end.month - (period.end.month - 1) % 3, day=1)
    is_month = len(re.findall("[0-9]{1,2}", text[4:])) == 1
    return any(
        day > period.end or (day.replace(day=1) if is_month else day) in (period.start, quarter, period.year.start)
        for day in last_days(text, period)
    )


@lru_cache(maxsize=256)
def _spellings(known: tuple[str, ...]) -> tuple[set[str], list[str]]:
    """The names as they stand, and as they may stand within a longer one, the longest first."""
    exact = {folded(own) for own in known}
    return exact, sorted({*exact, *map(_stem, known)} - {""}, key=lambda own: (-len(own), own))


def _digits(text: str) -> str:
    return re.sub("[^0-9]", "", text)


@lru_cache(maxsize=256)
def _ending(name: str) -> re.Match[str]:
    # Folding takes spaces out, which must not join a date and a number.
    found = _ENDING.fullmatch(folded(re.sub(r"(?<=\d)\s+(?=\d)", "_", name)))
    assert found
    return found


@lru_cache(maxsize=256)
def _stem(name: str) -> str:
    """A number after the suffix, as in `loans.dat.001`, counts as if it stood before it."""
    ending = _ending(name)
    stem = ending["stem"] + (ending["piece"] or "")
    stem = re.sub(
        rf"(?<![0-9])({_YEAR}[0-9]{{4}})([0-9]{{2,3}})$", r"\1_\2", stem
    )  # A number may follow a day at once.
    for spelling, ours in _WORDS.period_names.items():
        stem = re.sub(spelling, ours.strip().lower(), stem)
    return stem
