"""Finds the periods and amounts in a sentence, in any regime's language. What could be read two ways is not read."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction

from bythebook.core import AnyOf, Frequency, Period, Vocabulary, shortest

ORDINAL = "first|second|third|fourth|[1-9](?:st|nd|rd|th)"
TEN_DAYS = r"(?:ten|10)[ -]?days?(?: period)?"


@dataclass(frozen=True)
class SpokenWords(Vocabulary):
    """In these patterns a group's name begins with what it holds, as `quarter_en` does, and no name is used twice."""

    module = "spoken"

    numeral: str = AnyOf("[0-9]{1,3}")
    numeral_readers: tuple[Callable[[str], int], ...] = ()
    digits: dict[int, int] = field(default_factory=dict)
    ordinals: dict[str, int] = field(default_factory=dict)
    steps_back: dict[str, int] = field(default_factory=dict)
    frequencies: dict[str, Frequency] = field(default_factory=dict)
    scales: dict[str, int] = field(default_factory=dict)
    joiners: str = ""
    """These characters may join a year to its part, as a space does."""
    year: str = AnyOf(
        r"(?<![0-9.])(?:19|20)[0-9]{2}|(?<![0-9a-z])[0-9]{2}(?=[qh][0-9])|(?:(?<=')|(?<=fy)|(?<=[1-4]q))[0-9]{2}"
    )
    after_year: str = AnyOf()
    years_ago: str = AnyOf("(?P<ago_en>this|last|next) year(?:'s)?")
    part: str = AnyOf(
        r"(?<![a-z])q(?P<quarter_q>[0-9])(?![0-9])|(?<![0-9.])(?P<quarter_n>[1-4])q(?![a-z])",
        rf"(?P<quarter_en>{ORDINAL})[ -]quarter|(?P<half_en>first|second)[ -]half",
        r"(?<![a-z])h(?P<half_h>[0-9])(?![0-9])|(?<![a-z])w(?:eek )?(?P<week_w>[0-9]{1,2})(?![0-9])",
    )
    part_ahead: str = AnyOf("[0-9]|-[0-9qhw]")
    """A year that is followed by this belongs to the part after it, and not to the part before."""
    month: str = AnyOf()
    after_month: str = AnyOf()
    third: str = AnyOf("t(?P<third_t>[0-9])")
    third_alone: str = AnyOf()
    period_end: str = AnyOf()
    year_end: str = AnyOf("(?: year)?[ -]?end")
    step: str = AnyOf("(?P<step_en>last|previous|prior|this|current|next) ")
    unit: str = AnyOf(f"quarter|month|week|{TEN_DAYS}")
    minus: str = AnyOf("[-−]")
    scale: str = AnyOf(r"(?:thousand|million|billion|bn|k|m)\b")
    amount_in_words: str = AnyOf()
    """Its group `words` holds the amount, where that is a whole number."""
    runs_in: str = AnyOf(r"[0-9][ /:']{0,2}|\( ?|(?<![a-z])(?:[a-z]{1,2}|[a-z]{4,})")
    runs_on: str = AnyOf(r"[-/:' ]?[0-9]|-(?![a-z])| ?[%)]|[a-z]| (?:[mt]n|mio|b|trillion|lakh|crore|cents?)\b")
    """These two make a number part of something else: a date, a range, an id, a debit, an unknown scale."""


_WORDS = SpokenWords.known()
_MONTHS = (
    *("jan(uary)?", "feb(ruary)?", "mar(ch)?", "apr(il)?", "may", "june?", "july?", "aug(ust)?"),
    *("sep(tember|t)?", "oct(ober)?", "nov(ember)?", "dec(ember)?"),
)
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4} | _WORDS.ordinals
_THIRDS = {"early": 1, "mid": 2, "middle": 2, "late": 3, "last": 3, "final": 3}
_STEPS_BACK = {"this": 0, "current": 0, "last": 1, "previous": 1, "prior": 1, "next": -1} | _WORDS.steps_back
_FREQUENCIES = {frequency.value: frequency for frequency in Frequency} | _WORDS.frequencies
_SCALES = {"k": 3, "thousand": 3, "m": 6, "million": 6, "bn": 9, "billion": 9} | _WORDS.scales

NUMBER = _WORDS.numeral
_THIRD_BEFORE = rf"(?:(?P<third_en>early|mid|late|(?:{ORDINAL}|middle|last|final) {TEN_DAYS}(?: of| in)?)[ -])?"
_THIRD_AFTER = f"(?:[ {_WORDS.joiners}-]?{_WORDS.third})?"
_YEAR = AnyOf(f"(?:fy ?)?(?P<year>{_WORDS.year}){_WORDS.after_year}?", _WORDS.years_ago)
_NAMED_MONTH = (
    rf"(?:(?<![0-9a-z])(?P<day_before>[0-9]{{1,2}})(?:st|nd|rd|th)? )?(?<![a-z])(?P<name>{'|'.join(_MONTHS)})"
    r"(?![a-z])\.?(?: (?P<day_after>[0-9]{1,2})(?:st|nd|rd|th)?(?![0-9]))?"
)
_PART = AnyOf(_WORDS.part, f"{_THIRD_BEFORE}(?:{_WORDS.month}|{_NAMED_MONTH}){_THIRD_AFTER}")
_END = f"{_WORDS.period_end}?"
_SPELLINGS = (
    "(?<![a-z])fye(?P<year>[0-9]{4})(?P<fiscal>-[0-9]{2}(?:-[qh][0-9])?)",
    f"{_YEAR}[ {_WORDS.joiners}/-]{{0,2}}{_PART}{_END}",
    f"{_PART}(?:,? ?'?| of | in |[/-]){_YEAR}(?!{_WORDS.part_ahead})",
    r"(?<![0-9a-z.])(?P<year>(?:19|20)[0-9]{2})(?:[-/.]|(?=(?:[0-9]{2}){1,2}(?![0-9])))(?P<month>[0-9]{1,2})"
    f"(?:[-/.]?(?P<day>[0-9]{{1,2}}))?(?![0-9]){_WORDS.after_month}?{_THIRD_AFTER}{_END}",
    r"(?<![0-9a-z./-])(?P<month>[0-9]{1,2})/(?P<year>20[0-9]{2})(?![0-9])",
    f"(?:(?P<end_en>(?:year-?| year )?end(?: of)?) )?{_YEAR}(?![0-9])(?P<end>{_WORDS.year_end})?",
    f"{_PART}{_END}",
    _WORDS.third_alone,
    f"{_THIRD_BEFORE}{_WORDS.step}(?P<unit>{_WORDS.unit}){_THIRD_AFTER}{_END}",
)
_WAYS = tuple(map(re.compile, _SPELLINGS))
_DIGITS = rf"(?P<sign>{_WORDS.minus})?[$¥€£]?(?P<digits>\.?[0-9](?:[0-9.,]*[0-9])?)(?: ?(?P<scale>{_WORDS.scale}))?"
_AMOUNT, _RUNS_ON = re.compile(f"{_DIGITS}|{_WORDS.amount_in_words}"), re.compile(_WORDS.runs_on)


@dataclass(frozen=True)
class SpokenPeriod:
    """A period as it was said. `part` is what follows the year in its name, such as -Q3."""

    start: int
    end: int
    year: int | None
    part: str
    day: int | None = None
    prefix: str = ""

    @property
    def date(self) -> date | None:
        try:
            return date(self.year or 0, int(self.part[1:]), self.day or 0)
        except ValueError:
            return None

    @property
    def period(self) -> Period | None:
        """The period is None where it has no year, or does not exist. A day stands for the period that it ends."""
        if self.day is not None:
            day = self.date
            ending = (Period.containing(day, one) for one in (Frequency.MONTH, Frequency.TEN_DAYS)) if day else ()
            return next((period for period in ending if period.end == day), None)
        try:
            return Period.parse(f"{self.prefix}{self.year}{self.part}")
        except ValueError:
            return None


def plainly(text: str) -> str:
    """Takes width, case and runs of spaces out of the text. Everything here reads such text."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return " ".join("".join(char for char in text if unicodedata.category(char) != "Cf").split())


def number(text: str) -> int:
    """Reads a numeral or an ordinal. Anything else gives zero, which no month or row is."""
    if text in _ORDINALS:
        return _ORDINALS[text]
    if digits := re.match("[0-9]+", text):
        return int(digits[0])
    for read in _WORDS.numeral_readers:
        with suppress(ValueError, KeyError):
            return read(text)
    return 0


def period_at(text: str, start: int, today: date) -> SpokenPeriod | None:
    """The longest period that is said from that position on."""
    match = max(filter(None, (way.match(text, start) for way in _WAYS)), key=re.Match.end, default=None)
    if match is None:
        return None
    groups = {name: value for name, value in match.groupdict().items() if value}
    if "fiscal" in groups:
        return SpokenPeriod(start, match.end(), int(groups["year"]), groups["fiscal"], prefix="FYE")
    if "unit" in groups:
        period = str(_relative(groups, today))
        return SpokenPeriod(start, match.end(), int(period[:4]), period[4:] + _third(groups))
    day = _first(groups, "day")
    return SpokenPeriod(start, match.end(), _year(groups, today), _part(groups), None if day is None else number(day))


def periods_in(text: str, today: date) -> Iterator[SpokenPeriod]:
    at = 0
    while at < len(text):
        said = period_at(text, at, today)
        if said:
            yield said
        at = said.end if said else at + 1


def amounts_in(text: str) -> Iterator[tuple[int, int, Decimal | None]]:
    """Yields each number with its place. One that cannot be read for certain, as 12% cannot, has no value."""
    for match in _AMOUNT.finditer(text):
        is_alone = not re.search(f"{_WORDS.runs_in}$", text[max(0, match.start() - 8) : match.start()])
        yield *match.span(), _amount(match) if is_alone and not _RUNS_ON.match(text, match.end()) else None


def _amount(match: re.Match[str]) -> Decimal | None:
    if not match["digits"]:
        words = match.groupdict().get("words")
        return Decimal(number(words)) if words and number(words) else None
    if not re.fullmatch(r"([0-9]{1,30}|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]{1,30})?", match["digits"]):
        return None
    amount = Fraction(match["digits"].replace(",", "")) * 10 ** _SCALES.get(match["scale"], 0)
    return shortest(-amount if match["sign"] else amount)


def _first(groups: dict[str, str], prefix: str) -> str | None:
    return next((value for name, value in groups.items() if name.startswith(prefix)), None)


def _year(groups: dict[str, str], today: date) -> int | None:
    if ago := _first(groups, "ago"):
        return today.year - _STEPS_BACK[ago]
    year = int(groups["year"].translate(_WORDS.digits)) if "year" in groups else None
    return year + 2000 if year is not None and year < 100 else year


def _part(groups: dict[str, str]) -> str:
    if quarter := _first(groups, "quarter"):
        return f"-Q{number(quarter)}"
    if half := _first(groups, "half"):
        return f"-H{number(half)}"
    if week := _first(groups, "week"):
        return f"-W{number(week):02}"
    if name := groups.get("name"):
        return f"-{next(n for n, month in enumerate(_MONTHS, 1) if re.fullmatch(month, name)):02}{_third(groups)}"
    if month := groups.get("month"):
        return f"-{number(month):02}{_third(groups)}"
    return "-12" if _first(groups, "end") else _third(groups)


def _third(groups: dict[str, str]) -> str:
    word = (groups.get("third_en") or _first(groups, "third") or "").partition(" ")[0]
    return f"-T{_THIRDS.get(word) or number(word)}" if word else ""


def _relative(groups: dict[str, str], today: date) -> Period:
    frequency = next((own for word, own in _FREQUENCIES.items() if groups["unit"].startswith(word)), Frequency.TEN_DAYS)
    period, steps = Period.containing(today, frequency), _STEPS_BACK[_first(groups, "step") or "this"]
    for _ in range(steps):
        period = period.previous()
    return period if steps >= 0 else Period.containing(period.end + timedelta(days=1), frequency)
