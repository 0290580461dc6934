"""What a total row, a trailer or a flag states, and how its labels and figures are read."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple, Self

from pydantic import Field

from bythebook.core import Exact, Record, Text, half_up, shortest
from bythebook.intake.damage import Damaged
from bythebook.intake.dates import typed_date
from bythebook.intake.naming import TableNames
from bythebook.intake.numbers import read_number
from bythebook.intake.totals.words import WORDS
from bythebook.intake.values import as_text
from bythebook.rulebook.sources import ROWS
from bythebook.rulebook.tables import DECIMALS

SIZE, DAY, CHECKSUM = "size", "date", "checksum"
LONGEST_LINE = 1000
"""A longer text is neither a label nor a trailer."""

_DUST_PLACES = 6
"""A sum with so many decimals was added in floating point. A tenth of its column's last place is then dust."""
_CURRENCY = "¥￥$€£ "
_LABELS = f"(?P<SUBTOTAL>{WORDS.subtotal})|(?P<GRAND>{WORDS.grand_total})|(?P<TOTAL>{WORDS.total})"
_LABEL = re.compile(
    rf"(?P<group>.*?)(?:(?<![a-z0-9_])|(?![a-z]))(?:{_LABELS}){WORDS.after_label}?(?P<rest>\W.*|(?<![a-z])[0-9].*|)",
    re.DOTALL,
)
_TRAILER = re.compile(rf"\W*{WORDS.trailer}(?P<rest>\W.*|[0-9]+|)", re.DOTALL)
_WORD = re.compile(r"[A-Za-z]{2}|[^\x00-\x7f]")
"""Most cells are numbers, dates or ids, which this one search spares the other patterns."""
_MORE_WORDS = re.compile(r"\s+[^\W\d][^0-9]*")
_FIGURE = re.compile(
    r"(?<![a-z0-9_.:/-])(?:(?P<day>[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2})|"
    r"[-+]?(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?-?)(?![a-z0-9_:/-]|\.[a-z0-9])"
)
_CLOCK = re.compile(
    r"(?<![0-9])t?[0-9]{2}:[0-9]{2}:[0-9]{2}[0-9.]*|(?<![0-9])20[0-9]{2}[01][0-9][0-3][0-9]{7}(?![0-9.])"
)
_BEFORE_COUNT = re.compile(rf"(?<![a-z])(?:{WORDS.before_count}|count|cnt)\W*$")
_AFTER_COUNT = re.compile(rf" *{WORDS.after_count}(?!\s*[:=])")
_OF_A_COUNT = re.compile(rf"{WORDS.round_count}|{WORDS.before_count}|{WORDS.after_count}|[\W_]")


class TotalLevel(IntEnum):
    """A total covers the rows since the last one of its own level or a higher."""

    SUBTOTAL = 1
    TOTAL = 2
    GRAND = 3
    TRAILER = 4


class TotalLabel(NamedTuple):
    level: TotalLevel
    rest: str = ""
    """This follows the label, and may give figures."""
    is_of_group: bool = False
    """Other words go with it, as in `USD Total` or `Total loans`. A name may be made so too."""

    @property
    def is_plain_total(self) -> bool:
        return self.level in (TotalLevel.TOTAL, TotalLevel.GRAND) and not self.is_of_group


class StatedFigure(Record):
    said: str
    readings: dict[str, Exact] = Field(default_factory=dict)
    """Its value in the base unit, as each measure that it may be: `rows`, or a column's sum."""
    measure: str | None = None
    """Its name or its place says that it is this one."""
    unread: str | None = None
    """It stands under this header, or has this name, which is that of no column that is read."""
    day: date | None = None
    """It may be this date."""
    damage: str | None = None
    """It breaks this rule, and so cannot be checked."""


class StatedFact(Record):
    """What a flag says besides figures: a name, a date or a checksum."""

    measure: str
    said: str
    instead: Text | None = None
    """If it is wrong, this says what was found."""


Span = tuple[int, int]
"""These are the positions of a table's rows, from zero, as in a slice."""


class StatedTotals(Record):
    """One line of totals."""

    file: str
    row: int
    figures: tuple[StatedFigure, ...] = ()
    spans: tuple[Span, ...] = ()
    """It should cover the first. A total of totals may cover one of the others."""
    where: dict[str, str] = Field(default_factory=dict)
    """The line has these values too, such as a currency, and may cover only the rows that share them."""
    is_labelled: bool = True
    closes_file: bool = False
    """No row of its file stands before it, or none after."""
    is_flag: bool = False
    """It stands beside the table's files, and not in them."""
    known: dict[str, int] = Field(default_factory=dict)
    """The files that a flag speaks of were found to have this size, and so many lines."""
    facts: tuple[StatedFact, ...] = ()
    kept_at: int | None = None
    """The line has a total's label but is a whole record, so it was kept as the row at this position."""

    def moved(self, by: int) -> Self:
        """The same, in a table that has so many rows before this file's."""
        spans = tuple((start + by, stop + by) for start, stop in self.spans)
        return self.model_copy(update={"spans": spans, "kept_at": None if self.kept_at is None else self.kept_at + by})


def lowered(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def label_in(text: str) -> TotalLabel | None:
    """Reads a cell that names a total, marks the end of a file or gives a count of rows."""
    if len(text) > LONGEST_LINE or not _WORD.search(text):
        return None
    plain = lowered(text)
    if match := _TRAILER.fullmatch(plain):
        return TotalLabel(TotalLevel.TRAILER, match["rest"], bool(_MORE_WORDS.fullmatch(match["rest"])))
    if match := _LABEL.fullmatch(plain):
        if any(char.isalnum() for char in match["group"]):
            return None if re.match(r"\s+\w", match["rest"]) else TotalLabel(TotalLevel.SUBTOTAL, match["rest"], True)
        level = next(level for level in TotalLevel if match[level.name])
        return TotalLabel(level, match["rest"], bool(_MORE_WORDS.fullmatch(match["rest"])))
    return TotalLabel(TotalLevel.TRAILER, plain) if _gives_a_count(plain) else None


def is_only_a_note(text: str) -> bool:
    """Whether the text is a signature, or says how long a query took."""
    return bool(re.match(WORDS.signature, plain := lowered(text)) or re.fullmatch(WORDS.timing, plain))


def counts_in(text: str) -> list[int]:
    """The numbers of rows that the text states in so many words."""
    plain = _without_noise(lowered(text[:LONGEST_LINE]))
    named = (one[0] for one in _FIGURE.finditer(plain) if _is_count(plain[: one.start()], plain[one.end() :]))
    return [int(digits) for said in named if (digits := said.replace(",", "")).isdigit()]


def _gives_a_count(plain: str) -> bool:
    """The text begins with a count of rows, or is only the name of one."""
    plain = _without_noise(plain)
    if not (first := _FIGURE.search(plain)):
        return bool(_BEFORE_COUNT.fullmatch(plain))
    return _is_count(plain[: first.start()], plain[first.end() :]) and not _OF_A_COUNT.sub("", plain[: first.start()])


def _is_count(before: str, after: str) -> bool:
    return bool(_BEFORE_COUNT.search(before) or _AFTER_COUNT.match(after))


def _without_noise(plain: str) -> str:
    plain = _CLOCK.sub(" ", re.sub(WORDS.timing, " ", re.sub(WORDS.no_rows, "0 rows", plain)))
    return plain.replace(":", "=")


class FigureReader:
    """Reads the figures that are stated of a table, in the unit of its file."""

    def __init__(self, naming: TableNames, columns: Mapping[str, object]) -> None:
        """The file has those `columns`."""
        self._naming = naming
        self.summable = [name for name in columns if naming.table.columns[name].type in DECIMALS]

    def of(self, measure: str, value: object) -> StatedFigure:
        """A figure that can be only that measure."""
        try:
            return StatedFigure(said=as_text(value), measure=measure, readings={measure: self._reading(measure, value)})
        except Damaged as damaged:
            return StatedFigure(said=damaged.shown, measure=measure, damage=damaged.damage.rule)

    def unnamed(self, value: object, likely: str | None = None) -> StatedFigure:
        """A figure that may be the count, or the sum of any column."""
        said = as_text(value)
        measures = [ROWS, *self.summable] if re.fullmatch(r"\+?[0-9,]+", said) else self.summable
        readings = {}
        for measure in measures:
            with suppress(Damaged):
                readings[measure] = self._reading(measure, value)
        return StatedFigure(said=said, measure=likely, readings=readings, day=day_in(said))

    def in_text(self, text: str) -> Iterator[StatedFigure]:
        """The figures of a trailer, each of which the words beside it may name."""
        plain, end = _without_noise(lowered(text)), 0
        for match in _FIGURE.finditer(plain):
            before, after, end = plain[end : match.start()], plain[match.end() :], match.end()
            if match["day"]:
                yield StatedFigure(said=match[0], day=day_in(match[0]))
            elif _is_count(before, after):
                yield self.of(ROWS, match[0])
                end += len(unit[0]) if (unit := _AFTER_COUNT.match(after)) else 0
            elif column := self.column_named(re.split(r"[,;|\s]+(?=\w)", before)[-1]):
                yield self.of(column, match[0])
            else:
                yield self.unnamed(match[0])

    def column_named(self, text: str) -> str | None:
        """The column whose sum has that name, such as `total_balance`."""
        name = re.sub(r"\W", "", lowered(text))
        found = map(self._naming.column, (name, re.sub(f"^_*{WORDS.round_sum}|{WORDS.round_sum}_*$", "", name)))
        return next((column for column in found if column in self.summable), None)

    def _reading(self, measure: str, value: object) -> Decimal:
        if measure == ROWS:
            return exact_sum(value, 0)
        parser = self._naming.parsers[measure]
        return exact_sum(value, DECIMALS[parser.column.type][1], parser.power)


def exact_sum(value: object, places: int, power: int = 0) -> Decimal:
    """A stated sum, of values that have so many places once they are multiplied by ten to the `power`."""
    text = re.sub(f"{WORDS.after_sum}$", "", as_text(value).lstrip(_CURRENCY))
    if text.endswith(("%", "％")):
        text, power = text[:-1].strip(), -2
    number = read_number(text, places=places + power)
    exact = Fraction(number) * Fraction(10) ** power
    nearest = half_up(exact, places)
    is_computed = isinstance(value, float) or -int(number.as_tuple().exponent) >= _DUST_PLACES
    is_dust = is_computed and abs(exact - Fraction(nearest)) * 10 ** (places + 1) < 1
    return nearest if is_dust else shortest(exact, places)


def day_in(text: str) -> date | None:
    with suppress(Damaged):
        if text.startswith(("19", "20")):
            return typed_date(text)
    return None
