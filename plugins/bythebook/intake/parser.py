"""One value of a table's column, read exactly or refused."""

import math
import re
import unicodedata
from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from bythebook.core import half_up
from bythebook.intake.damage import AMBIGUOUS_NUMBER, ID_AS_NUMBER, IMPRECISE, TOO_FINE, TOO_LARGE, Damaged
from bythebook.intake.dates import read_date
from bythebook.intake.numbers import SCIENTIFIC, is_one_group, read_number
from bythebook.intake.read_mode import CAREFUL, ReadMode
from bythebook.intake.values import SPREADSHEET_DIGITS, as_text, name_key, unshared
from bythebook.rulebook.tables import DECIMALS, Column, ColumnType

# What an export puts round an id, so that a spreadsheet leaves it as text.
_GUARDS = re.compile(r"""^=?['"`‘’“”]['"`‘’“”\s]*|(?<!['"`‘’“”\s])['"`‘’“”\s]+$""")
_WAS_A_NUMBER = re.compile(r"[0-9]+\.0|[0-9]\.[0-9]+[eE][0-9]+|[0-9.]+[eE][-+][0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_NULL = "\\N"
"""Hive, MySQL and PostgreSQL write a blank so."""


class Parser:
    """Reads one column's values. An unknown code passes as typed, for the input checks to name."""

    def __init__(
        self, column: Column, codes: Mapping[str, str], manner: ReadMode = CAREFUL, scale: Fraction | int = 1
    ) -> None:
        """Each number is multiplied by `scale`, as by 10,000 where amounts are delivered in tens of thousands."""
        self.scale = Fraction(scale)
        self.nulls = frozenset(() if manner.is_lenient else (_NULL, *manner.nulls))
        self.column = column
        self.manner = manner
        self._codes = codes
        self._of_text = lru_cache(maxsize=50_000)(self._read)

    def __call__(self, value: object) -> str | int | Decimal | date | None:
        return self._of_text(value) if isinstance(value, str) else self._read(value)

    def _read(self, value: object) -> str | int | Decimal | date | None:
        value = value if self.column.type in DECIMALS else unshared(value)
        text = as_text(value)
        if not text or text in self.nulls:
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
        if isinstance(value, float) and math.isfinite(value) and abs(value) >= 10 ** (SPREADSHEET_DIGITS - places):
            raise Damaged(IMPRECISE, text)
        percent = is_rate and text[-1] in "%％"
        number = Fraction(
            read_number(text[:-1].strip() if percent else text, thousands=not is_rate and self.scale == 1)
        )
        number *= Fraction(1, 100) if percent else self.scale
        if (number * 10**places).denominator != 1:
            raise Damaged(TOO_FINE, text)
        if not is_rate and self.scale == 1 and isinstance(value, str) and "." in text and is_one_group(text):
            raise Damaged(AMBIGUOUS_NUMBER, text)
        if abs(number) >= 10 ** (digits - places):
            raise Damaged(TOO_LARGE, text)
        return half_up(number, places) if places else int(number)

    def _date(self, value: object, text: str) -> date:
        if isinstance(value, date):
            return value.date() if isinstance(value, datetime) else value
        return read_date(text, self.column.century)
