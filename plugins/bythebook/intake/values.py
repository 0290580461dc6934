"""What a cell of any file holds, as text."""

from decimal import Decimal

from bythebook.core import folded
from bythebook.intake.damage import MERGED, Damaged

SPREADSHEET_DIGITS = 15

NULL = "\\N"
"""Hive, MySQL and PostgreSQL write a blank so."""
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u202d\ufeff\x1a"))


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
