"""One value as people type or save it, read exactly or refused."""

import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from bythebook.core import Text, TranslatedError, folded, half_up, tr
from bythebook.intake.words import FileWords
from bythebook.rulebook.tables import DECIMALS, Column, ColumnType

SPREADSHEET_DIGITS = 15

_NUMBER = re.compile(
    r"[-+]?(?:(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{0,2}(?: [0-9]{3})+)(?:\.[0-9]*)?|\.[0-9]+)"
)
_SCIENTIFIC = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]+)?[eE][-+][0-9]+")
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9][0-9. ]*,[0-9]+")
_ONE_GROUP = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_TIME = r"(?:[ T]\s*[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?)?"
_WORDS, _PART = FileWords.known(), r"\s*([0-9]{1,2})\s*"
_DATES = [
    re.compile(rf"([0-9]{{4}})\s*{_WORDS.after_year}{_PART}{_WORDS.after_month}{_PART}{_WORDS.after_day}?{_TIME}"),
    re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})" + _TIME),
]
_YEAR_LAST = re.compile(r"[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}" + _TIME)
# What an export puts round an id, so that a spreadsheet leaves it as text.
_GUARDS = re.compile(r"""^=?['"`‘’“”]['"`‘’“”\s]*|(?<!['"`‘’“”\s])['"`‘’“”\s]+$""")
_WAS_A_NUMBER = re.compile(r"[0-9]+\.0|[0-9]\.[0-9]+[eE][0-9]+|[0-9.]+[eE][-+][0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_NULL = "\\N"
"""Hive, MySQL and PostgreSQL write a blank so."""
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u202d\ufeff\x1a"))


@dataclass(frozen=True)
class Damage:
    rule: str
    what: Text
    next_step: Text


DAMAGES: dict[str, Damage] = {}


def _damage(rule: str, what: Text, next_step: Text) -> Damage:
    return DAMAGES.setdefault(rule, Damage(rule, what, next_step))


_AS_TEXT = tr("Export it again from the source, with this column as text.")
_AS_PLAIN = tr("Write it as 1234.50 or 1,234.50.")
_AS_ISO = tr("Write it as 2026-09-30.")
ID_AS_NUMBER = _damage(
    "id-as-number", tr("is an id saved as a number, which may have lost its leading zeros or last digits"), _AS_TEXT
)
IMPRECISE = _damage(
    "imprecise-number", tr("is in floating point or scientific notation, and may have lost its last digits"), _AS_TEXT
)
NOT_A_NUMBER = _damage("not-a-number", tr("is not a number"), _AS_PLAIN)
AMBIGUOUS_NUMBER = _damage(
    "ambiguous-number", tr("is ambiguous: its comma or point could mark either decimals or thousands"), _AS_PLAIN
)
TOO_LARGE = _damage("too-large", tr("has more digits than the column holds"), tr("Check the unit."))
TOO_FINE = _damage(
    "too-many-decimals",
    tr("has more decimals than the column allows"),
    tr("Correct it at the source; it is never rounded here."),
)
NOT_A_DATE = _damage("not-a-date", tr("is not a date"), _AS_ISO)
AMBIGUOUS_DATE = _damage("ambiguous-date", tr("is an ambiguous date: it does not begin with the year"), _AS_ISO)
NO_VALUE = _damage(
    "formula-without-value",
    tr("is a formula with no value"),
    tr("Open the workbook in a spreadsheet program, recalculate it and save it."),
)
ERROR_VALUE = _damage("error-value", tr("is a spreadsheet error"), tr("Mend the formula."))
MERGED = _damage(
    "merged-cells",
    tr("is merged with other cells, so the value of each is not known"),
    tr("Unmerge the cells, and give each its own value."),
)
AMBIGUOUS_DAY = _damage(
    "ambiguous-timestamp",
    tr("is a timestamp whose day depends on the time zone"),
    tr("Export the column as dates or as text; or give the entity the `timezone` that it was written in."),
)


class Damaged(TranslatedError):
    """A value that cannot be used. Readers put one in a cell's place, and the parsers raise it."""

    def __init__(self, damage: Damage, shown: str) -> None:
        super().__init__(tr("“{value}” {is_damaged}", value=shown[:40], is_damaged=damage.what))
        self.damage = damage
        self.shown = shown[:40]


class SharedNumber(Damaged):
    """A number in cells that are merged down a column. An id is that of each row; an amount may be that of all."""

    def __init__(self, value: object) -> None:
        super().__init__(MERGED, as_text(value))
        self.value = value


def unshared(value: object) -> object:
    """Takes a merged number as each row's own, for a column in which a number is no quantity."""
    return value.value if isinstance(value, SharedNumber) else value


def name_key(text: str) -> str:
    """Headers and codes match whatever their case, and whether words are joined by a space or an underscore."""
    return folded(text).replace("_", "")


def as_text(value: object) -> str:
    if isinstance(value, Damaged):
        raise value
    if value is None:
        return ""
    if isinstance(value, float):
        # The digits that a spreadsheet shows: 41800000.0099999979 is how it keeps 41800000.01.
        return f"{Decimal(f'{value:.{SPREADSHEET_DIGITS}g}'):f}"
    if isinstance(value, Decimal):
        return f"{value:f}"
    text = str(value).translate(_INVISIBLE).strip()
    return text[2:-1].strip() if text.startswith('="') and text.endswith('"') else text


def label(value: object) -> str:
    return "" if isinstance(value, Damaged) else as_text(value)


def is_one_group(text: str) -> bool:
    """Whether the text is like 1.234 or 1,234: either a thousand and more, or one and a bit."""
    return bool(_ONE_GROUP.fullmatch(text))


def read_number(text: str, *, thousands: bool = True) -> Decimal:
    """`thousands` is whether 1,234 can only be a whole number, as where three decimals are impossible."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-")
    if plain.startswith("(") and plain.endswith(")"):
        plain = "-" + plain[1:-1].strip()
    if _SCIENTIFIC.fullmatch(plain):
        raise Damaged(IMPRECISE, text)
    if len(plain) > 60:
        raise Damaged(TOO_LARGE if _NUMBER.fullmatch(plain) else NOT_A_NUMBER, text)
    if not _NUMBER.fullmatch(plain):
        raise Damaged(AMBIGUOUS_NUMBER if _DECIMAL_COMMA.fullmatch(plain) else NOT_A_NUMBER, text)
    if not thousands and "," in plain and is_one_group(plain):
        raise Damaged(AMBIGUOUS_NUMBER, text)
    return Decimal(plain.replace(",", "").replace(" ", ""))


@dataclass(frozen=True)
class ReadMode:
    """How a file is read."""

    zone: tzinfo = UTC
    """A timestamp is counted in this zone's days."""
    encodings: tuple[str, ...] = FileWords.known().encodings
    """A delivery is read only in its own regime's, since Western text can pass for another country's."""
    is_lenient: bool = False
    """A lenient reading is the first reader's, which looked at nothing around a table. Its runs replay by it."""
    columns: tuple[str, ...] = ()
    """A file that is declared to have no header has these columns, in this order."""


CAREFUL = ReadMode()
LENIENT = ReadMode(is_lenient=True)


class Parser:
    """Reads one column's values. An unknown code passes as typed, for the input checks to name."""

    def __init__(self, column: Column, codes: Mapping[str, str], manner: ReadMode = CAREFUL) -> None:
        self.column = column
        self.manner = manner
        self._codes = codes
        self._of_text = lru_cache(maxsize=50_000)(self._read)

    def __call__(self, value: object) -> str | int | Decimal | date | None:
        return self._of_text(value) if isinstance(value, str) else self._read(value)

    def _read(self, value: object) -> str | int | Decimal | date | None:
        value = value if self.column.type in DECIMALS else unshared(value)
        text = as_text(value)
        if not text or (text == _NULL and not self.manner.is_lenient):
            return None
        match self.column.type:
            case ColumnType.TEXT:
                return text
            case ColumnType.ID:
                return self._id(value, text)
            case ColumnType.CODE:
                return self._code(text)
            case ColumnType.LIST:
                members = (self._code(member.strip()) for member in re.split("[|｜]", text) if member.strip())
                return "|".join(dict.fromkeys(members)) or None
            case ColumnType.DATE:
                return self._date(value, text)
            case _:
                return self._number(value, text)

    def _code(self, text: str) -> str:
        return self._codes.get(name_key(text), text)

    def _id(self, value: object, text: str) -> str | None:
        intact = isinstance(value, str) or (text.isdigit() and len(text) == self.column.digits)
        if not intact or _SCIENTIFIC.fullmatch(text):
            raise Damaged(ID_AS_NUMBER, text)
        plain = unicodedata.normalize("NFKC", text)
        if self.manner.is_lenient:
            return plain.removeprefix("'")
        plain = _GUARDS.sub("", plain)
        if _WAS_A_NUMBER.fullmatch(plain):
            raise Damaged(ID_AS_NUMBER, text)
        return plain or None

    def _number(self, value: object, text: str) -> int | Decimal:
        digits, places = DECIMALS[self.column.type]
        is_rate = self.column.type is ColumnType.RATE
        if isinstance(value, float) and math.isfinite(value) and abs(value) >= 10 ** (SPREADSHEET_DIGITS - places):
            raise Damaged(IMPRECISE, text)
        percent = is_rate and text[-1] in "%％"
        number = Fraction(read_number(text[:-1].strip() if percent else text, thousands=not is_rate))
        number /= 100 if percent else 1
        if (number * 10**places).denominator != 1:
            raise Damaged(TOO_FINE, text)
        if not is_rate and isinstance(value, str) and "." in text and is_one_group(text):
            raise Damaged(AMBIGUOUS_NUMBER, text)
        if abs(number) >= 10 ** (digits - places):
            raise Damaged(TOO_LARGE, text)
        return half_up(number, places) if places else int(number)

    def _date(self, value: object, text: str) -> date:
        if isinstance(value, date):
            return value.date() if isinstance(value, datetime) else value
        plain = unicodedata.normalize("NFKC", text)
        if self.column.century and len(plain) == 6 and plain.isdigit():
            plain = self.column.century + plain
        for pattern in _DATES:
            if match := pattern.fullmatch(plain):
                try:
                    return date(*map(int, match.groups()))
                except ValueError:
                    break
        raise Damaged(AMBIGUOUS_DATE if _YEAR_LAST.fullmatch(plain) else NOT_A_DATE, text)
