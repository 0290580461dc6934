"""Finds the unit that a title, a header, a sheet's name, a number format or a declaration states."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from bythebook.core import AnyOf
from bythebook.intake.words import UnitWords


@dataclass(frozen=True)
class MoneyUnit:
    power: int
    """An amount in it is 10 ** `power` of the currency's own unit."""
    said: str = field(compare=False)

    def __str__(self) -> str:
        return self.said


WHOLE = MoneyUnit(0, "x1")

_RAISED = str.maketrans({raised: f"^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")})
_DATE = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?:[-/.]?(?:0[1-9]|1[0-2])(?:[-/.]?[0-3][0-9])?)(?![0-9.,])")

WORDS = UnitWords.known()
_POWERS = {"cents?": -2, "hundreds?": 2, "thousands?|k": 3, "lakhs?": 5, "millions?|mio|mln|mil|mn|mm|m": 6}
_POWERS |= {"crores?": 7, "billions?|bn": 9} | WORDS.scale_words
_TEN = r"(?:(?:tens?|hundreds?|10|100)[ -]?(?:of )?)?"
_SCALE = f"{_TEN}(?:{'|'.join(_POWERS)})"
_CURRENCY, _LABEL = WORDS.currency, WORDS.label
_MONEY = AnyOf(WORDS.native_currency, _CURRENCY)
_LEAD = rf"(?:{_LABEL}|\(|(?<![a-z])in )\s*\(?\s*(?:(?:{WORDS.home_currency}|{_CURRENCY})\s*)?"
_END = f"(?![a-z0-9{WORDS.letters}])"
_TENS = r"(?:10\^[0-9]|1e\+?0?[0-9]|10{2,9}|10{0,2}(?:[, ]000)+)"
_SPELLINGS = (
    *(spelling.format(lead=_LEAD, currency=_CURRENCY, end=_END) for spelling in WORDS.spellings),
    rf"(?<![a-z])(?P<unit>{_TEN}(?:thousand|million|billion|lakh|crore)s?|10 ?k)(?![a-z])",
    rf"{_LEAD}(?P<unit>{_SCALE})\s*(?:{_CURRENCY}|{WORDS.base_unit}|\)|$|[,;.])",
    rf"(?<![a-z]){_CURRENCY}\s?'?(?P<unit>{_SCALE}|000s?){_END}",
    rf"(?<![a-z0-9])(?P<unit>[km]) ?{_CURRENCY}(?![a-z])",
    rf"{_LABEL}\s*(?P<unit>000|1e\+?0?[0-9]){_END}",
    rf"{WORDS.amount_label}\s*[:=]?\s*(?P<unit>{_TENS}){_END}",
    r"(?P<unit>(?<![0-9])'000s?|(?<![0-9,])000'?s|(?<=\()000(?=\)))(?![a-z0-9])",
    rf"{_LEAD}(?P<unit>{_TENS})\s*(?:{_MONEY}|'?s(?![a-z]))",
    rf"(?:{_LEAD}|(?<![a-z])[x×*]\s*)(?P<unit>10\^[0-9]|10{{0,2}}(?:,000)+){_END}",
    rf"(?<![a-z])[x×*]\s*(?P<unit>{_TENS}){_END}",
    rf"(?:{_LABEL}\s*{WORDS.home_currency}|(?:{_LABEL}|\()\s*{_CURRENCY})\s*(?P<unit>{_TENS}){_END}",
)
_BASE = rf"{_LEAD}(?P<unit>{_MONEY})\s*{WORDS.after_base}"
_SUFFIX = f"(?:(?<=[_{WORDS.letters}])|(?<=[a-z])(?=[A-Z]))(?i:{WORDS.column_suffix})$"
_NUMBER = rf"{WORDS.numeral}\s*"
_BOUNDED = rf"{WORDS.before_bound}\s*(?:{_CURRENCY}\s*)?{_NUMBER}$"
_LITERAL = re.compile(r'"([^"]*)"|[\\!](.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|General|([^0#?.,])', re.IGNORECASE)


@lru_cache(maxsize=4096)
def stated(text: str) -> tuple[MoneyUnit, ...]:
    """The units that the text states, in its order. An amount that it only mentions ("over 10 million") is none."""
    return _in_order(_plain(text), may_be_amounts=False)


def of_column(header: str) -> tuple[MoneyUnit, ...]:
    """A column's name may also end in its unit, as `balance_k` does."""
    suffix = re.search(_SUFFIX, header.strip())
    if suffix is None or stated(header):
        return stated(header)
    return (MoneyUnit(_power(_plain(suffix[0])), suffix[0]),)


@lru_cache(maxsize=4096)
def announced(text: str) -> tuple[MoneyUnit, ...]:
    """The units of a text that speaks for a whole sheet ("Unit: £000"), and not for one column ("Cover (£000)")."""
    plain = _plain(text)
    units = _in_order(plain, may_be_amounts=True)
    return units if re.search(AnyOf(_LABEL, WORDS.announcing), plain) else alone(text)


def alone(text: str) -> tuple[MoneyUnit, ...]:
    """The units of a text that says nothing else."""
    plain = _plain(text)
    units = _in_order(plain, may_be_amounts=True)
    for unit in units:
        plain = plain.replace(unit.said, " ")
    return () if re.sub(AnyOf(_MONEY, WORDS.filler), "", plain) else units


@lru_cache(maxsize=4096)
def of_format(code: str) -> MoneyUnit | None:
    """The unit of the numbers that a cell holds. A format such as 0.0,,"m" divides them, so they are in full."""
    section = code.split(";")[0]
    words = "".join("".join(filter(None, found.groups())) for found in _LITERAL.finditer(section))
    units = stated(f"({words.strip(' .()')})")
    if not units:
        return None
    digits = _LITERAL.sub(lambda found: "!" if "." in found.groups() else "", section)
    shifted = 3 * len(re.findall(r",(?![,]*[0#?])", digits)) + len(re.findall("[0#?]", digits.partition("!")[2]))
    return MoneyUnit(units[0].power - shifted, section) if shifted else units[0]


def of_rate(text: str) -> MoneyUnit | None:
    """The unit that a rate's header states: percent in `rate (%)`, and per 100 in `rate per 100 units`."""
    for pattern, power in WORDS.rate_words.items():
        # After a figure, as in "over 50%", it is part of a number that is only mentioned.
        if found := re.search(f"(?<![0-9])(?<![0-9] )(?:(?<![a-z])|(?![a-z]))(?:{pattern})(?![a-z])", _plain(text)):
            return MoneyUnit(power, found[0])
    return per_so_many(text)


def per_so_many(text: str) -> MoneyUnit | None:
    found = next(filter(None, (re.search(pattern, _plain(text)) for pattern in WORDS.per)), None)
    return MoneyUnit(-_power(found["count"]), found[0].strip()) if found else None


def is_percent(unit: MoneyUnit) -> bool:
    return unit.power == -2 and per_so_many(unit.said) is None


def named(words: str, *, is_rate: bool = False) -> MoneyUnit | None:
    """The unit that a person means by those words, which say nothing else. Any number can be `per 1`."""
    if factor := re.fullmatch(r"[x×*] ?(10{0,12}|0\.0{0,7}1)", _plain(words)):
        return MoneyUnit(Decimal(factor[1]).adjusted(), words)
    rate = of_rate(words)
    if rate and rate.said == _plain(words) and (is_rate or not rate.power):
        return MoneyUnit(rate.power, words)
    found = [unit for unit in alone(f"({words})") if not is_currency(unit)]
    return MoneyUnit(found[0].power, words) if len(found) == 1 else None


def without_unit(header: str) -> str:
    found = re.fullmatch(r"(.+?)[(\[]([^(\[]+)[)\]]\s*", unicodedata.normalize("NFKC", header[:1000]), re.DOTALL)
    return found[1] if found and named(found[2], is_rate=True) else header


def split_off(text: str, *, is_rate: bool = False) -> tuple[str, MoneyUnit] | None:
    """A number and the unit that a person has written after it."""
    found = re.fullmatch(r"([-+]?[0-9.][0-9,.]*)\s*(\D.*)", unicodedata.normalize("NFKC", text))
    unit = named(found[2], is_rate=is_rate) if found else None
    return (found[1], unit) if found and unit else None


def split_scale(text: str, money: Iterable[str]) -> tuple[str, int] | None:
    """A number, and the power of ten that is written after it. Only the words in `money` may name the money."""
    found = re.fullmatch(r"([-+−]?[0-9.][0-9,. ]*)([^0-9,. ].*)", unicodedata.normalize("NFKC", text))
    if found is None:
        return None
    scale = re.sub(f"(?:{'|'.join(re.escape(_plain(name)) for name in money)})$", "", _plain(found[2])).strip()
    unit = None if re.search(_MONEY, scale) else named(scale) if scale else WHOLE
    return (found[1].strip(), unit.power) if unit else None


def whole_beside(unit: MoneyUnit) -> str:
    """What to call the base unit, for somebody who uses that one."""
    return next((name for name in WORDS.base_names if name in unit.said and not of_rate(unit.said)), WHOLE.said)


def words_for(unit: MoneyUnit, *, is_rate: bool = False) -> str:
    """How to declare it: in the file's own words, if those name it by themselves."""
    return unit.said if named(unit.said, is_rate=is_rate) == unit else f"x{Decimal(10) ** unit.power:f}"


def is_currency(unit: MoneyUnit) -> bool:
    """Whether it only names the money, as USD does, and says nothing of its unit."""
    return unit.said not in WORDS.base_names and bool(re.fullmatch(_MONEY, unit.said))


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text[:1000].translate(_RAISED)).casefold().translate(WORDS.variants)
    return _DATE.sub(" ", re.sub(WORDS.stray_space, "", plain)).strip()


def _in_order(plain: str, *, may_be_amounts: bool) -> tuple[MoneyUnit, ...]:
    """`may_be_amounts` is whether any number before a unit makes it an amount, as it does in a remark."""
    base, taken, found = re.search(_BASE, plain), set[int](), {}
    for match in (match for spelling in _SPELLINGS for match in re.finditer(spelling, plain)):
        start, end = match.span("unit")
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            if not _is_an_amount(plain[:start], match["unit"], plain[end:], may_be_one=may_be_amounts or bool(base)):
                found[start] = MoneyUnit(_power(match["unit"]), match["unit"])
    if base and taken.isdisjoint(range(*base.span("unit"))) and not plain[base.end("unit") :].lstrip()[:1].isdigit():
        found[base.start("unit")] = MoneyUnit(0, base["unit"])
    return tuple(found[start] for start in sorted(found))


def _is_an_amount(before: str, unit: str, after: str, *, may_be_one: bool) -> bool:
    if re.match(WORDS.after_bound, after) or re.search(_BOUNDED, before + re.sub(r"\D.*", "", unit)):
        return True
    if not re.search(f"{_NUMBER}$", before):
        return False
    is_labelled = re.search(f"{_LEAD}(?:{_NUMBER})?$", before)
    return bool(re.match(WORDS.rest_of_range, after)) or (may_be_one and not is_labelled)


def _power(unit: str) -> int:
    if raised := re.fullmatch(r"(?:10\^|1e\+?)([0-9]+)", unit):
        return int(raised[1])
    words = re.findall("[a-z]+", unit)
    by_word = sum(power for word in words for known, power in _POWERS.items() if re.fullmatch(known, word))
    tens = unit.count("0") + sum(word in ("ten", "tens") for word in words)
    return by_word + tens + sum(WORDS.scale_signs.get(char, 0) for char in unit)
