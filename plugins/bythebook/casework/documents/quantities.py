"""Finds the periods, amounts, ratios, ages, counts and effective times in cleaned text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from bythebook.casework.documents.results import QuantityKind
from bythebook.casework.documents.vocabulary import QuantityWords, Worth

_WORDS = QuantityWords.known()
_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = {word: n for n, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split())}
_ENGLISH |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_UNITS: dict[str, Worth] = {
    "days|day|calendar days": ("period", {"day": 1}),
    "working days|working day|business days|business day": ("period", {"working day": 1}),
    "hours|hour": ("period", {"day": Fraction(1, 24)}),
    "minutes": ("period", {"day": Fraction(1, 1440)}),
    "weeks|week": ("period", {"day": 7}),
    "months|month": ("period", {"month": 1, "day": 30}),
    "quarters": ("period", {"month": 3}),
    "years|year": ("period", {"month": 12, "day": 365}),
    "years old|years of age": ("age", {"age": 1}),
    "yuan|rmb|cny": ("amount", {"yuan": 1}),
    "dollars|usd": ("amount", {"dollar": 1}),
    "hkd": ("amount", {"hkd": 1}),
    "euros|eur": ("amount", {"euro": 1}),
    "%|percent|per cent": ("ratio", {"ratio": Fraction(1, 100)}),
    "‰": ("ratio", {"ratio": Fraction(1, 1000)}),
    "metres|meters": ("count", {"metre": 1}),
    "km": ("count", {"metre": 1000}),
    "cm": ("count", {"metre": Fraction(1, 100)}),
    "mm": ("count", {"metre": Fraction(1, 1000)}),
    "times": ("count", {"time": 1}),
    "people|persons|employees": ("count", {"person": 1}),
}
_ARABIC = r"[0-9]{1,3}(?:, ?[0-9]{3})+(?:\.[0-9]+)?(?![0-9])|[0-9]+(?: [0-9]+){0,3}(?:\.[0-9]+(?: [0-9]+){0,2})?"
_SPELLED = f"(?<![a-z])(?:(?:{_TENS.replace(' ', '|')})[ -])?(?:{'|'.join(_ENGLISH)})(?![a-z])"
_NUMBER = f"(?:{'|'.join([_ARABIC, _SPELLED, *_WORDS.numerals])})"
RANGE = re.compile(_WORDS.range_joint)


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    kind: QuantityKind
    readings: frozenset[tuple[str, Fraction | str]]
    """All that the text may mean. Digits split by a space may be one number, or a page's number and another."""
    figure: Fraction | None = None
    """The number without its unit."""

    def agrees(self, other: "Quantity") -> bool:
        if self.kind == other.kind == "code":
            one, two = (str(min(side.readings)[1]) for side in (self, other))
            return one in two or two in one
        if self.kind == other.kind == "start" and self.figure and other.figure:
            # Two writers who both count days are taken to count them alike.
            return self.figure == other.figure
        return not self.readings.isdisjoint(other.readings)

    def contradicts(self, other: "Quantity") -> bool:
        if self.kind == other.kind == "code":
            # A code of another length is another sort of code, or a misprint.
            return len({len(str(min(side.readings)[1])) for side in (self, other)}) == 1 and not self.agrees(other)
        is_comparable = self.kind == other.kind or (self.figure is not None and self.figure == other.figure)
        return is_comparable and not self.agrees(other)


def either(phrases: Iterable[str]) -> str:
    """A pattern for the longest of the phrases, which never matches inside a Latin word."""
    return "|".join(_whole(re.escape(one)) for one in sorted(set(phrases), key=lambda p: (-len(p), p))) or "(?!)"


def _whole(pattern: str) -> str:
    before = "(?<![a-z])" if "a" <= pattern[0] <= "z" else ""
    return before + pattern + ("(?![a-z])" if "a" <= pattern[-1] <= "z" else "")


class QuantityFinder:
    def __init__(self, own_units: Iterable[str]) -> None:
        worths = {unit: worth for own, worth in (_UNITS | _WORDS.units).items() for unit in own.split("|")}
        for english, *others in (names.split("|") for names in _WORDS.unit_names):
            worths |= dict.fromkeys(others, worths[english])
        worths |= {re.escape(unit): ("count", {unit: 1}) for unit in (*_WORDS.measure_words, *own_units)}
        self._worths = {unit.split("(?")[0].replace("\\", ""): worth for unit, worth in worths.items()}
        units = "|".join(map(_whole, sorted(worths, key=lambda unit: -len(unit.split("(?")[0]))))
        scales = either(_WORDS.scales)
        self._pattern = re.compile(
            rf"(?P<date>(?:19|20)[0-9]{{2}}{_WORDS.after_year})"
            r"|(?P<code>(?<![a-z])[a-z]{1,4}[0-9](?: ?[0-9]){7,40}|(?:0[0-9]{2,3}|[48]00|1010)(?:-?[0-9]){4,12}"
            rf"|(?<![0-9])(?:9[56][0-9]{{3,4}}|[0-9]{{11,40}})(?![0-9{_WORDS.money_marks}]))"
            rf"|(?:{_WORDS.same_day}|(?P<next>{_WORDS.next_day})"
            rf"|(?<![a-z])t\+(?P<plus>[0-9]{{1,3}}){_WORDS.after_t_plus}?"
            rf"|{_WORDS.ordinal_prefix}(?P<nth>{_NUMBER}){_WORDS.nth_day})(?P<midnight>{_WORDS.midnight})?"
            rf"|(?P<constant>{either(_WORDS.constants)})|(?P<per>{either(_WORDS.denominators)})(?P<part>{_NUMBER})"
            rf"|(?P<reference>{_WORDS.ordinal_prefix}{_NUMBER}{_WORDS.nth_division})"
            rf"|(?P<sign>[¥$]|(?<![a-z])(?:rmb|cny) ?)?(?:(?P<low>{_NUMBER}){RANGE.pattern})?(?P<number>{_NUMBER})"
            rf"{_WORDS.inclusive}?[ -]?(?P<scale>(?!{_WORDS.not_a_scale})(?:{scales}))? ?(?P<unit>{units})?"
        )

    def find(self, text: str) -> Iterator[Quantity]:
        for match in self._pattern.finditer(text):
            if match["number"]:
                yield from self._measured(match)
            elif not match["reference"]:
                yield _without_unit(match)

    def _measured(self, match: re.Match[str]) -> Iterator[Quantity]:
        if not (match["unit"] or match["sign"] or match["scale"]):
            return
        kind, worths = self._worths[match["unit"] or ("dollars" if match["sign"] == "$" else "yuan")]
        scale, end = _WORDS.scales.get(match["scale"], 1), match.start() + len(match[0].rstrip(" -"))
        spans = {"low": (match.start(), match.end("low")), "number": (match.start("number"), end)}
        for name, span in (spans if match["low"] else {"number": (match.start(), end)}).items():
            figures = _figures(match[name], is_first=match.start(name) == 0)
            if name == "low" and match[name].isdigit() and min(figures) > 10 * value_of(match["number"]):
                # No range runs backwards: a footnote's number has been joined to its first end.
                figures += [value_of(match[name][at:]) for at in range(1, min(3, len(match[name])))]
            readings = frozenset((on, one * scale * worth) for one in figures for on, worth in worths.items())
            yield Quantity(*span, kind, readings, figures[0])


def _without_unit(match: re.Match[str]) -> Quantity:
    span = match.span()
    if match["date"]:
        return Quantity(
            *span, "date", frozenset({("date", "-".join(str(int(n)) for n in re.findall("[0-9]+", match[0])))})
        )
    if match["code"]:
        return Quantity(*span, "code", frozenset({("code", re.sub("[ -]", "", match[0]))}))
    if match["per"]:
        return Quantity(
            *span, "ratio", frozenset({("ratio", value_of(match["part"]) / _WORDS.denominators[match["per"]])})
        )
    if match["constant"]:
        kind, worths = _WORDS.constants[match[0]]
        return Quantity(*span, kind, frozenset((on, Fraction(worth)) for on, worth in worths.items()))
    figure = value_of(match["nth"]) if match["nth"] and not match["midnight"] else None
    return Quantity(*span, "start", frozenset(("start", Fraction(days)) for days in _offsets(match)), figure)


def _offsets(match: re.Match[str]) -> set[int]:
    """The second day is the next day to one writer and the day after to another. Midnight ends a day and starts one."""
    if match["nth"]:
        days = {int(value_of(match["nth"])) - fewer for fewer in (0, 1)}
    else:
        days = {1 if match["next"] else int(match["plus"] or 0)}
    return days | {day + 1 for day in days if match["midnight"]}


def _figures(number: str, *, is_first: bool) -> list[Fraction]:
    """At the head of a sentence, 2.30 may be item 2 and the number 30."""
    if not number[0].isascii() or not number[0].isdigit() or "," in number:
        return [value_of(number)]
    parts = number.split(" ")
    joins = ["".join(parts[start:end]) for start in range(len(parts)) for end in range(len(parts), start, -1)]
    if is_first and "." in number:
        joins.append(joins[0].partition(".")[2])
    return [value_of(one) for one in joins]


def value_of(number: str) -> Fraction:
    if number[0] in "0123456789":
        return Fraction(re.sub("[ ,]", "", number)[:40])
    if number.isascii():
        return Fraction(sum(_ENGLISH[word] for word in re.split("[ -]", number)))
    return next(read(number) for pattern, read in _WORDS.numerals.items() if re.match(pattern, number))
