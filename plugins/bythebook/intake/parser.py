"""One value of a table's column, read exactly or refused."""

import math
import re
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache

from bythebook.intake.damage import AMBIGUOUS_NUMBER, ID_AS_NUMBER, IMPRECISE, TOO_FINE, TOO_LARGE, Damaged
from bythebook.intake.dates import day_in, read_date, typed_date
from bythebook.intake.numbers import SCIENTIFIC, is_one_group, read_number, sign_first, typed_number, without_dust
from bythebook.intake.read_mode import CAREFUL, ReadMode
from bythebook.intake.values import NULL, SPREADSHEET_DIGITS, as_text, name_key, unshared
from bythebook.rulebook.tables import DECIMALS, Column, ColumnType

# What an export puts round an id, so that a spreadsheet leaves it as text.
_GUARDS = re.compile(r"""^=?['"`‘’“”]['"`‘’“”\s]*|(?<!['"`‘’“”\s])['"`‘’“”\s]+$""")
_WAS_A_NUMBER = re.compile(r"[0-9]+\.0|[0-9]\.[0-9]+[eE][0-9]+|[0-9.]+[eE][-+][0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_TRUTHS = {"t": "Y", "true": "Y", "f": "N", "false": "N"}
_MEMBER = r"""\s*(?:"[^",\\]*"|'[^',\\]*'|[^"',\\{}\[\]\s][^"',\\{}\[\]]*)\s*"""
_ARRAY = re.compile(rf"[{{\[](?:{_MEMBER}(?:,{_MEMBER})*)?[}}\]]")
"""PostgreSQL prints {a,b}, Hive ["a","b"] and Spark [a, b]. One whose members hold a comma is not taken apart."""

Value = str | int | Decimal | date


class Parser:
    """Reads one column's values. An unknown code passes as typed, for the input checks to name."""

    def __init__(
        self,
        column: Column,
        codes: Mapping[str, str],
        manner: ReadMode = CAREFUL,
        nulls: Collection[str] = (),
        power: int = 0,
        *,
        is_recent: bool = False,
    ) -> None:
        """`nulls` are what the source writes for a blank. Numbers are multiplied by ten to the `power`."""
        self.column = column
        self.manner = manner
        self.power = power
        self._is_recent = is_recent
        """The column holds no day before 1970, so it may have years of two digits."""
        is_yes_or_no = set(column.codes) == {"Y", "N"} and not manner.is_lenient
        self._codes = {**_TRUTHS, **codes} if is_yes_or_no else codes
        self._nulls = {"", *nulls} if manner.is_lenient else {"", NULL, *nulls}
        self.blanks = self._meanings(nulls)
        """These are the values that the markers spell, so that 1900-01-01 is blank however it is written."""
        self._of_text = lru_cache(maxsize=50_000)(self._read)

    def __call__(self, value: object) -> Value | None:
        return self._of_text(value) if isinstance(value, str) else self._read(value)

    def _meanings(self, markers: Collection[str]) -> set[Value]:
        found = set()
        for marker in filter(None, () if self.column.codes else markers):
            with suppress(Damaged):
                found.add(self._meaning(marker, marker))
        return {value for value in found if value is not None}

    def _read(self, value: object) -> Value | None:
        value = value if self.column.type in DECIMALS else unshared(value)
        text = as_text(value)
        if text in self._nulls:
            return None
        meant = self._meaning(value, text)
        return None if self.blanks and meant in self.blanks else meant

    def _meaning(self, value: object, text: str) -> Value | None:
        match self.column.type:
            case ColumnType.TEXT:
                return text
            case ColumnType.ID:
                return self._id(value, text)
            case ColumnType.CODE:
                return self._code(text)
            case ColumnType.LIST:
                return "|".join(dict.fromkeys(map(self._code, self._members(text)))) or None
            case ColumnType.DATE:
                return self._date(value, text)
            case _:
                return self._number(value, text)

    def _code(self, text: str) -> str:
        return self._codes.get(name_key(text), text)

    def _members(self, text: str) -> list[str]:
        if self.manner.is_lenient:
            return [member.strip() for member in re.split("[|｜]", text) if member.strip()]
        if _ARRAY.fullmatch(text) and name_key(text) not in self._codes:
            members = [member.strip().strip("\"'") for member in text[1:-1].split(",")]
        else:
            members = re.split("[|｜\x02]", text)  # Hive's own files part an array's members with that character.
        return [member for member in map(str.strip, members) if member not in self._nulls]

    def _id(self, value: object, text: str) -> str | None:
        intact = isinstance(value, str) or (text.isdigit() and len(text) == self.column.digits)
        if not intact or SCIENTIFIC.fullmatch(text):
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
        percent = is_rate and text[-1] in "%％"
        power = -2 if percent else self.power
        written = places + power  # The text may have this many decimals.
        if isinstance(value, float) and math.isfinite(value) and abs(value) >= 10 ** (SPREADSHEET_DIGITS - written):
            raise Damaged(IMPRECISE, text)
        has_thousands = not is_rate and written < 3
        number = self._exact(text[:-1].strip() if percent else text, written, thousands=has_thousands)
        units = _units(number, written)
        if units is None and not self.manner.is_lenient and not isinstance(value, Decimal):
            units = _units(without_dust(number, written), written)
        if units is None:
            raise Damaged(TOO_FINE, text)
        if has_thousands and isinstance(value, str) and self._could_mark_thousands(text):
            raise Damaged(AMBIGUOUS_NUMBER, text)
        if abs(units) >= 10**digits:
            raise Damaged(TOO_LARGE, text)
        return Decimal(f"{units}E-{places}") if places else units

    def _exact(self, text: str, places: int, *, thousands: bool) -> Decimal:
        if self.manner.is_lenient:
            return typed_number(text, thousands=thousands)
        return read_number(text, thousands=thousands, places=places)

    def _could_mark_thousands(self, text: str) -> bool:
        return "." in text and is_one_group(text if self.manner.is_lenient else sign_first(text))

    def _date(self, value: object, text: str) -> date:
        if isinstance(value, datetime) and value.tzinfo and not self.manner.is_lenient:
            return day_in(self.manner.zone, value)
        if isinstance(value, date):
            return value.date() if isinstance(value, datetime) else value
        if self.manner.is_lenient:
            return typed_date(text, self.column.century)
        return read_date(text, self.manner.zone, self.column.century, is_recent=self._is_recent)


def _units(number: Decimal, places: int) -> int | None:
    """How many of that decimal place the number is, if it is a whole number of them."""
    above, below = number.as_integer_ratio()
    units, rest = divmod(above * 10 ** max(places, 0), below * 10 ** max(-places, 0))
    return None if rest else units
