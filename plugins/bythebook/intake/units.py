"""Finds the unit of money that a title, a header, a sheet's name or a number format states."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache


@dataclass(frozen=True)
class MoneyUnit:
    power: int
    """An amount in it is 10 ** `power` of the currency's own unit."""
    said: str = field(compare=False)

    def __str__(self) -> str:
        return self.said


_SIMPLER = str.maketrans("單萬億圓圆仟佰拾幣額為計歐註’‘`【】[]〔〕_", "单万亿元元千百十币额为计欧注'''()()() ")
_RAISED = str.maketrans({raised: f"^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")})
_HAN = r"[\u4e00-\u9fff]"
_SPACED = re.compile(rf"(?<={_HAN})\s+(?=[元位万])")
_DATE = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?:[-/.]?(?:0[1-9]|1[0-2])(?:[-/.]?[0-3][0-9])?)(?![0-9.,])")

_POWERS = {"十": 1, "百": 2, "千": 3, "万": 4, "亿": 8, "分": -2, "角": -1}
_WORDS = {
    -2: "cents?|fen",
    2: "hundreds?",
    3: "thousands?|k",
    4: "wan|wy|w",
    5: "lakhs?",
    6: "millions?|mio|mln|mil|mn|mm|m",
    7: "crores?",
    8: "yi",
    9: "billions?|bn",
}
_WORD = "|".join(_WORDS.values())
_TEN = r"(?:(?:tens?|hundreds?|10|100)[ -]?(?:of )?)?"
_YUAN = r"(?:(?:人民币)?[美欧日港]?元|块钱?|人民币|美金|港币|英镑|克朗)"
_CURRENCY = r"(?:rmb|cny|usd|hkd|eur|gbp|jpy|czk|yuan|dollars?|crowns?|(?:us|hk)?[$]|[¥€£])"
_LABEL = r"(?:单位\s*(?:units?)?\s*[:=为是均]*|(?<![a-z])units?\s*(?:[:=]|of))"
_LEAD = rf"(?:{_LABEL}|\(|(?<![a-z])in )\s*\(?\s*(?:(?:人民币|{_CURRENCY})\s*)?"
_END = rf"(?![a-z0-9]|{_HAN})"
_TENS = r"(?:10\^[0-9]|1e\+?0?[0-9]|10{2,9}|10{0,2}(?:[, ]000)+)"
_SPELLINGS = tuple(
    map(
        re.compile,
        (
            rf"(?P<unit>[十百千万亿]+\s*{_YUAN})",
            rf"(?:(?<!{_HAN})|(?<=[位为是以币额计]))(?P<unit>[十百千]?[万亿]|千)(?:{_END}|(?=计|为单位|{_CURRENCY}))",
            rf"(?:{_LEAD}|以)(?P<unit>[分角])(?:{_END}|(?=计|为单位))",
            rf"(?<![a-z])(?P<unit>{_TEN}(?:thousand|million|billion|lakh|crore)s?|wan ?yuan|10 ?k)(?![a-z])",
            rf"{_LEAD}(?P<unit>{_TEN}(?:{_WORD}))\s*(?:{_CURRENCY}|元|\)|$|[,;.])",
            rf"(?<![a-z])(?:{_CURRENCY})\s?'?(?P<unit>{_TEN}(?:{_WORD})|000s?){_END}",
            rf"(?<![a-z0-9])(?P<unit>[km]) ?{_CURRENCY}(?![a-z])",
            rf"{_LABEL}\s*(?P<unit>000|1e\+?0?[0-9]){_END}",
            rf"(?:金额|货币|计量)单位\s*[:=]?\s*(?P<unit>{_TENS}){_END}",
            r"(?P<unit>(?<![0-9])'000s?|(?<![0-9,])000'?s|(?<=\()000(?=\)))(?![a-z0-9])",
            rf"{_LEAD}(?P<unit>{_TENS})\s*(?:{_YUAN}|{_CURRENCY}|'?s(?![a-z]))",
            rf"(?:{_LEAD}|(?<![a-z])[x×*]\s*)(?P<unit>10\^[0-9]|10{{0,2}}(?:,000)+){_END}",
            rf"(?<![a-z])[x×*]\s*(?P<unit>{_TENS}){_END}",
            rf"(?:{_LABEL}\s*(?:人民币|{_CURRENCY})|(?:{_LABEL}|\()\s*{_CURRENCY})\s*(?P<unit>{_TENS}){_END}",
        ),
    )
)
_BASE = re.compile(rf"{_LEAD}(?P<unit>{_YUAN}|{_CURRENCY})\s*(?:[),;、/]|$|(?<=元){_END})")
_SUFFIX = re.compile(
    rf"(?:(?<=_)|(?<={_HAN})|(?<=[a-z])(?=[A-Z]))(?i:wan|wy|w|k|mn|mio|bn|fen|cents|[十百千]?[万萬亿億])$"
)
_NUMBER = r"(?:[0-9][0-9,.]*|[一二两三四五六七八九])\s*"
_AFTER_NUMBER = re.compile(rf"{_NUMBER}$")
_AFTER_LABEL = re.compile(rf"{_LEAD}(?:{_NUMBER})?$")
_BOUNDED = re.compile(
    r"(?:[过于足到至含满<>≤≥]=?|over|under|above|below|than|up to|[0-9][十百千万亿元]*\s*[-—–~])"
    rf"\s*(?:{_CURRENCY}\s*)?{_NUMBER}$"
)
_A_BOUND = re.compile(r"\s*(?:\(不?含\))?\s*(?:[及或]?以[上下内]|级|(?:and|or) (?:over|more|above|less|below))")
_A_RANGE = re.compile(r"\s*(?:\(不?含\))?\s*[-—–~至到]\s*[0-9][0-9,.]*\s*[十百千万亿]")
_ANNOUNCING = re.compile(rf"{_LABEL}|^\W*(?:注|备注|说明|note)|均[为以]|以.{{1,6}}(?:计|为单位)")
_FILLER = re.compile(
    rf"金额|币种|货币|单位|本表|备?注|[均为以计]|{_YUAN}|{_CURRENCY}"
    r"|\b(?:all|amounts?|figures|are|in|of|units?|note)\b|[\W_]"
)
_LITERAL = re.compile(r'"([^"]*)"|[\\!](.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|General|([^0#?.,])', re.IGNORECASE)


@lru_cache(maxsize=4096)
def stated(text: str) -> tuple[MoneyUnit, ...]:
    """The units in that text, in its order. An amount that it only mentions, as in 1000万元以下, is none."""
    return _in_order(_plain(text), may_be_amounts=False)


def of_column(header: str) -> tuple[MoneyUnit, ...]:
    """A column's name may also end in its unit, as `balance_wan` does."""
    suffix = _SUFFIX.search(header.strip())
    if suffix is None or stated(header):
        return stated(header)
    return (MoneyUnit(_power(_plain(suffix[0])), suffix[0]),)


@lru_cache(maxsize=4096)
def announced(text: str) -> tuple[MoneyUnit, ...]:
    """The units of a text that speaks for a whole sheet, as 单位：万元 does. 担保金额(万元) speaks for one column."""
    plain = _plain(text)
    units = _in_order(plain, may_be_amounts=True)
    return units if _ANNOUNCING.search(plain) else alone(text)


def alone(text: str) -> tuple[MoneyUnit, ...]:
    """The units of a text that says nothing else."""
    plain = _plain(text)
    units = _in_order(plain, may_be_amounts=True)
    for unit in units:
        plain = plain.replace(unit.said, " ")
    return () if _FILLER.sub("", plain) else units


@lru_cache(maxsize=4096)
def of_format(code: str) -> MoneyUnit | None:
    """The unit of the numbers that a cell holds. A format such as 0!.0,"万元" divides them, and so they are in 元."""
    section = code.split(";")[0]
    words = "".join("".join(filter(None, found.groups())) for found in _LITERAL.finditer(section))
    units = stated(f"({words.strip(' .()')})")
    if not units:
        return None
    digits = _LITERAL.sub(lambda found: "!" if "." in found.groups() else "", section)
    shifted = 3 * len(re.findall(r",(?![,]*[0#?])", digits)) + len(re.findall("[0#?]", digits.partition("!")[2]))
    return MoneyUnit(units[0].power - shifted, section) if shifted else units[0]


def is_currency(unit: MoneyUnit) -> bool:
    """As 人民币 and USD are, which name the money and say nothing of its unit."""
    return unit.said not in ("元", "人民币元", "yuan") and bool(re.fullmatch(f"{_YUAN}|{_CURRENCY}", unit.said))


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text[:1000].translate(_RAISED)).casefold().translate(_SIMPLER)
    return _DATE.sub(" ", _SPACED.sub("", plain)).strip()


def _in_order(plain: str, *, may_be_amounts: bool) -> tuple[MoneyUnit, ...]:
    """`may_be_amounts` is whether any number before a unit makes it an amount, as it does in a remark."""
    return tuple(unit for _, unit in sorted(dict(_found(plain, may_be_amounts=may_be_amounts)).items()))


def _found(plain: str, *, may_be_amounts: bool) -> Iterator[tuple[int, MoneyUnit]]:
    base, taken = _BASE.search(plain), set[int]()
    for match in (match for spelling in _SPELLINGS for match in spelling.finditer(plain)):
        start, end = match.span("unit")
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            if not _is_an_amount(plain[:start], match["unit"], plain[end:], may_be_one=may_be_amounts or bool(base)):
                yield start, MoneyUnit(_power(match["unit"]), match["unit"])
    if (
        base
        and not taken.intersection(range(*base.span("unit")))
        and not plain[base.end("unit") :].lstrip()[:1].isdigit()
    ):
        yield base.start("unit"), MoneyUnit(0, base["unit"])


def _is_an_amount(before: str, unit: str, after: str, *, may_be_one: bool) -> bool:
    if _A_BOUND.match(after) or _BOUNDED.search(before + re.sub(r"\D.*", "", unit)):
        return True
    if not _AFTER_NUMBER.search(before):
        return False
    return bool(_A_RANGE.match(after)) or (may_be_one and not _AFTER_LABEL.search(before))


def _power(unit: str) -> int:
    if raised := re.fullmatch(r"(?:10\^|1e\+?)([0-9]+)", unit):
        return int(raised[1])
    words = re.findall("[a-z]+", unit.replace("yuan", ""))
    by_word = sum(power for word in words for power, known in _WORDS.items() if re.fullmatch(known, word))
    tens = unit.count("0") + sum(word in ("ten", "tens") for word in words)
    return by_word + tens + sum(_POWERS.get(char, 0) for char in unit)
