"""Finds the periods and amounts in a sentence, in Chinese or English. What could be read two ways is not read."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction

from bythebook.core.amount import shortest
from bythebook.core.period import Frequency, Period

_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")
_MONTHS = (
    *("jan(uary)?", "feb(ruary)?", "mar(ch)?", "apr(il)?", "may", "june?", "july?", "aug(ust)?"),
    *("sep(tember|t)?", "oct(ober)?", "nov(ember)?", "dec(ember)?"),
)
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "上": 1, "中": 2, "下": 3}
_THIRDS = {"early": 1, "first": 1, "1st": 1, "mid": 2, "middle": 2, "second": 2, "2nd": 2}
_YEARS_AGO = {"今": 0, "本": 0, "this": 0, "去": 1, "上": 1, "last": 1, "前": 2, "明": -1, "next": -1}
_UNITS = {"季": Frequency.QUARTER, "quarter": Frequency.QUARTER, "月": Frequency.MONTH, "month": Frequency.MONTH}
_UNITS |= dict.fromkeys(("周", "星期", "week"), Frequency.WEEK) | dict.fromkeys(("旬", "ten"), Frequency.TEN_DAYS)
_SCALES = {"千": 3, "k": 3, "thousand": 3, "万": 4, "m": 6, "million": 6, "百万": 6, "千万": 7, "亿": 8}
_SCALES |= {"bn": 9, "billion": 9, "万亿": 12}

NUMBER = "(?:[0-9]{1,3}|[一二两三四五六七八九十百零]{1,5})"
_NAME = f"(?<![a-z])(?P<name>{'|'.join(_MONTHS)})(?![a-z])\\.?"
_ORDINAL = "first|second|third|fourth|[1-9](?:st|nd|rd|th)"
_TEN = r"(?:ten|10)[ -]?days?(?: period)?"
_THIRD_BEFORE = rf"(?:(?P<third_en>early|mid|late|(?:{_ORDINAL}|middle|last|final) {_TEN}(?: of| in)?)[ -])?"
_THIRD_AFTER = rf"(?:[ 的-]?(?:(?P<third>[上中下])旬|第(?P<third_no>{NUMBER})个?旬|t(?P<third_t>[0-9])))?"
_YEAR = (
    r"(?:fy ?)?(?P<year>(?<![0-9.])(?:19|20)[0-9]{2}|[一二][〇○零九][〇○零一二三四五六七八九]{2}(?=年)"
    r"|(?<![0-9a-z])[0-9]{2}(?= ?年|[qh][0-9])|二[三四五六七八九](?=年)|(?:(?<=')|(?<=fy)|(?<=[1-4]q))[0-9]{2})"
    r"(?: ?年度?)?"
    r"|(?P<ago>[今本去上前明])一?年度?|(?P<ago_en>this|last|next) year(?:'s)?"
)
_PARTS = (
    rf"第?(?P<quarter>{NUMBER}) ?季度?|(?<![a-z])q(?P<quarter_q>[0-9])(?![0-9])"
    rf"|(?<![0-9.])(?P<quarter_n>[1-4])q(?![a-z])|(?P<quarter_en>{_ORDINAL})[ -]quarter"
    r"|(?P<half>[上下])半年度?|(?<![a-z])h(?P<half_h>[0-9])(?![0-9])|(?P<half_en>first|second)[ -]half"
    rf"|第(?P<week>{NUMBER})周|(?<![a-z])w(?:eek )?(?P<week_w>[0-9]{{1,2}})(?![0-9])"
    rf"|{_THIRD_BEFORE}(?:(?P<month>{NUMBER}) ?月份?(?:(?P<day>{NUMBER})[日号])?"
    rf"|(?:(?<![0-9a-z])(?P<day_before>[0-9]{{1,2}})(?:st|nd|rd|th)? )?{_NAME}"
    rf"(?: (?P<day_after>[0-9]{{1,2}})(?:st|nd|rd|th)?(?![0-9]))?){_THIRD_AFTER}"
)
_END = "(?:[末底](?!尾))?"
_WAYS = tuple(
    map(
        re.compile,
        (
            rf"(?:{_YEAR})[ 的/-]{{0,2}}(?:{_PARTS}){_END}",
            rf"(?:{_PARTS})(?:,? ?'?| of | in |[/-])(?:{_YEAR})"
            rf"(?![0-9]|-[0-9qhw]|[ 的]?(?:第|[上下]半|{NUMBER}[月季]))",
            r"(?<![0-9a-z.])(?P<year>(?:19|20)[0-9]{2})(?:[-/.]|(?=(?:[0-9]{2}){1,2}(?![0-9])))"
            r"(?P<month>[0-9]{1,2})"
            rf"(?:[-/.]?(?P<day>[0-9]{{1,2}}))?(?![0-9])(?:月份?|期)?{_THIRD_AFTER}{_END}",
            r"(?<![0-9a-z./-])(?P<month>[0-9]{1,2})/(?P<year>20[0-9]{2})(?![0-9])",
            rf"(?:(?P<end_en>(?:year-?| year )?end(?: of)?) )?(?:{_YEAR})(?![0-9])"
            r"(?P<end>(?: year)?[ -]?end|年?[末底])?",
            rf"(?:{_PARTS}){_END}",
            "(?P<third>[上中下])旬",
            rf"{_THIRD_BEFORE}(?:(?P<step>上上|[上本这当]|下(?=[一个]))一?个?"
            r"|(?P<step_en>last|previous|prior|this|current|next) )"
            rf"(?P<unit>季度?|月份?|周|星期|(?<![上下])旬|quarter|month|week|{_TEN})"
            rf"{_THIRD_AFTER}{_END}",
        ),
    )
)
_AMOUNT = re.compile(
    r"(?P<sign>[-−负])?[$¥€£]?(?P<digits>\.?[0-9](?:[0-9.,]*[0-9])?)"
    r"(?: ?(?P<scale>万亿|[百千]万|[千万亿]|(?:thousand|million|billion|bn|k|m)\b))?"
    r"|(?P<words>[负点零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟元圆角分]{2,})"
)
_RUNS_IN = re.compile(r"(?:[0-9][ /:'万亿千]{0,2}|\( ?|(?<![a-z])(?:[a-z]{1,2}|[a-z]{4,}))$")
_RUNS_ON = re.compile(
    r"[-/:' ]?[0-9]|-(?![a-z])| ?[%)多余十百千万亿]|[a-z]| (?:[mt]n|mio|b|trillion|lakh|crore|cents?)\b"
)
"""What makes a number part of something else: a date, a range, an id, a debit in brackets, an unknown scale."""


@dataclass(frozen=True)
class SpokenPeriod:
    """A period as it was said. `part` is what follows the year in its name, such as -Q3."""

    start: int
    end: int
    year: int | None
    part: str
    day: int | None = None

    @property
    def date(self) -> date | None:
        try:
            return date(self.year or 0, int(self.part[1:]), self.day or 0)
        except ValueError:
            return None

    @property
    def period(self) -> Period | None:
        """None where it has no year, or does not exist. A day stands for the month or the ten days that it ends."""
        if self.day is not None:
            day = self.date
            ending = (Period.containing(day, one) for one in (Frequency.MONTH, Frequency.TEN_DAYS)) if day else ()
            return next((period for period in ending if period.end == day), None)
        try:
            return Period.parse(f"{self.year}{self.part}")
        except ValueError:
            return None


def plainly(text: str) -> str:
    """With width, case and runs of spaces taken out. Everything here reads such text."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return " ".join("".join(char for char in text if unicodedata.category(char) != "Cf").split())


def number(text: str) -> int:
    """Zero, which no month or row is, where it is not a number."""
    import cn2an

    if text in _ORDINALS:
        return _ORDINALS[text]
    if digits := re.match("[0-9]+", text):
        return int(digits[0])
    try:
        return int(cn2an.cn2an(text, "normal"))
    except ValueError:
        return 0


def period_at(text: str, start: int, today: date) -> SpokenPeriod | None:
    """The longest that begins there."""
    match = max(filter(None, (way.match(text, start) for way in _WAYS)), key=re.Match.end, default=None)
    if match is None:
        return None
    groups = {name: value for name, value in match.groupdict().items() if value}
    if "unit" in groups:
        period = str(_relative(groups, today))
        return SpokenPeriod(start, match.end(), int(period[:4]), period[4:] + _third(groups))
    day = _first(groups, "day")
    return SpokenPeriod(start, match.end(), _year(groups, today), _part(groups), None if day is None else number(day))


def periods_in(text: str, today: date) -> Iterator[SpokenPeriod]:
    at = 0
    while at < len(text):
        said = period_at(text, at, today)
        yield from filter(None, [said])
        at = said.end if said else at + 1


def amounts_in(text: str) -> Iterator[tuple[int, int, Decimal | None]]:
    """Each number with its place. One that cannot be read for certain, as 3万5 or 12%, has no value."""
    for match in _AMOUNT.finditer(text):
        is_alone = not _RUNS_IN.search(text[max(0, match.start() - 8) : match.start()])
        yield *match.span(), _amount(match) if is_alone and not _RUNS_ON.match(text, match.end()) else None


def _amount(match: re.Match[str]) -> Decimal | None:
    if words := match["words"]:
        whole = re.fullmatch("[^负点元圆角分]+", words.rstrip("元圆"))
        return Decimal(number(whole[0])) or None if whole else None
    if not re.fullmatch(r"([0-9]{1,30}|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]{1,30})?", match["digits"]):
        return None
    amount = Fraction(match["digits"].replace(",", "")) * 10 ** _SCALES.get(match["scale"], 0)
    return shortest(-amount if match["sign"] else amount)


def _first(groups: dict[str, str], prefix: str) -> str | None:
    return next((value for name, value in groups.items() if name.startswith(prefix)), None)


def _year(groups: dict[str, str], today: date) -> int | None:
    if ago := _first(groups, "ago"):
        return today.year - _YEARS_AGO[ago]
    year = int(groups["year"].translate(_DIGITS)) if "year" in groups else None
    return year + 2000 if year is not None and year < 100 else year


def _part(groups: dict[str, str]) -> str:
    if quarter := _first(groups, "quarter"):
        return f"-Q{number(quarter)}"
    if half := _first(groups, "half"):
        return f"-H{2 if half == '下' else number(half)}"
    if week := _first(groups, "week"):
        return f"-W{number(week):02}"
    if name := groups.get("name"):
        return f"-{next(n for n, month in enumerate(_MONTHS, 1) if re.fullmatch(month, name)):02}{_third(groups)}"
    if month := groups.get("month"):
        return f"-{number(month):02}{_third(groups)}"
    return "-12" if _first(groups, "end") else _third(groups)


def _third(groups: dict[str, str]) -> str:
    if words := groups.get("third_en"):
        word = words.split()[0]
        return f"-T{_THIRDS.get(word) or (3 if word in ('late', 'last', 'final') else number(word))}"
    third = _first(groups, "third")
    return f"-T{number(third)}" if third else ""


def _relative(groups: dict[str, str], today: date) -> Period:
    frequency = next((own for word, own in _UNITS.items() if groups["unit"].startswith(word)), Frequency.TEN_DAYS)
    period, step = Period.containing(today, frequency), _first(groups, "step")
    if step in ("下", "next"):
        return Period.containing(period.end + timedelta(days=1), frequency)
    for _ in range(2 if step == "上上" else int(step in ("上", "last", "previous", "prior"))):
        period = period.previous()
    return period
