"""A number as people type it, as databases print it, and as a spreadsheet computes it."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from bythebook.intake.damage import AMBIGUOUS_NUMBER, IMPRECISE, NOT_A_NUMBER, TOO_FINE, TOO_LARGE, Damaged
from bythebook.intake.values import SPREADSHEET_DIGITS

SCIENTIFIC = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]+)?[eE][-+][0-9]+")
_NUMBER = re.compile(
    r"[-+]?(?:(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{0,2}(?: [0-9]{3})+)(?:\.[0-9]*)?|\.[0-9]+)"
)
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9][0-9. ]*,[0-9]+")
_ONE_GROUP = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_SIGN_LAST = re.compile(r"([0-9.][0-9., ]{0,60}?) ?([-+])")
_EXPONENT = re.compile(r"[-+]?[0-9](?:\.[0-9]{1,40}[eE][-+]?|[eE][-+])[0-9]{1,3}")
_IN_FULL = re.compile(r".*(?:E-?[1-9][0-9]*|e-0[5-9]|e-[1-9][0-9])")
"""Java, PostgreSQL and Python print every digit in these forms. A spreadsheet signs its exponent, and drops digits."""
_LARGEST_EXPONENT = 60
_DOUBLE_DIGITS = 17
_STEPS = 16
"""A computed amount may be this many of its operands' last bits from the true one."""


def is_one_group(text: str) -> bool:
    """Whether the text is like 1.234 or 1,234: either a thousand and more, or one and a bit."""
    return bool(_ONE_GROUP.fullmatch(text))


def typed_number(text: str, *, thousands: bool = True) -> Decimal:
    """Reads a number as people type it. The first reader knew no other.

    `thousands` is whether 1,234 can only be a whole number, as where three decimals are impossible.
    """
    plain = _plain(text)
    if plain.startswith("(") and plain.endswith(")"):
        plain = "-" + plain[1:-1].strip()
    if SCIENTIFIC.fullmatch(plain):
        raise Damaged(IMPRECISE, text)
    if len(plain) > 60:
        raise Damaged(TOO_LARGE if _NUMBER.fullmatch(plain) else NOT_A_NUMBER, text)
    if not _NUMBER.fullmatch(plain):
        raise Damaged(AMBIGUOUS_NUMBER if _DECIMAL_COMMA.fullmatch(plain) else NOT_A_NUMBER, text)
    if not thousands and "," in plain and is_one_group(plain):
        raise Damaged(AMBIGUOUS_NUMBER, text)
    return Decimal(plain.replace(",", "").replace(" ", ""))


def read_number(text: str, *, thousands: bool = True, places: int | None = None) -> Decimal:
    """Reads a sign that stands last too, and a scientific form that has lost none of the first `places` decimals.

    With no `places`, the number may be an amount or a rate.
    """
    plain = sign_first(text)
    if _EXPONENT.fullmatch(plain):
        return _scientific(plain, places, text)
    try:
        return typed_number(plain, thousands=thousands)
    except Damaged as damaged:
        raise Damaged(damaged.damage, text) from None


def sign_first(text: str) -> str:
    plain = _plain(text)
    signed = _SIGN_LAST.fullmatch(plain) if plain.endswith(("-", "+")) else None
    return signed[2] + signed[1] if signed else plain


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def _scientific(plain: str, places: int | None, text: str) -> Decimal:
    number = Decimal(plain)
    if not number:
        return Decimal(0)
    if abs(number.adjusted()) > _LARGEST_EXPONENT:
        raise Damaged(TOO_LARGE if number.adjusted() > 0 else TOO_FINE, text)
    digits = len(number.as_tuple().digits)
    fewest, most = (2, 8) if places is None else (places, places)
    is_whole = digits >= SPREADSHEET_DIGITS or digits - number.adjusted() > most or _IN_FULL.fullmatch(plain)
    if not is_whole or number.adjusted() >= SPREADSHEET_DIGITS - fewest:
        raise Damaged(IMPRECISE, text)
    return number


def without_dust(number: Decimal, places: int) -> Decimal:
    """The nearest number of so many decimals, if only floating point parts the two. Otherwise the number itself.

    With two decimals, dust is under 0.000001 and runs past the eighth decimal, where no amount that people type goes.
    Operands of billions leave more, which is dust while it is under 0.0001 and the number is a short binary fraction.
    """
    exact, last = Fraction(number), Fraction(10) ** -max(places, 2)
    nearest = round(exact, places)
    error = abs(exact - nearest)
    digits = "".join(map(str, number.as_tuple().digits)).rstrip("0")
    if not 0 < error < last / 100 or not 2 <= len(digits) <= _DOUBLE_DIGITS:
        return number
    is_fine = (exact / last * 10**6).denominator != 1
    last_digit = Fraction(10) ** (number.adjusted() + 1 - (len(digits) if is_fine else SPREADSHEET_DIGITS))
    step = Fraction(2) ** math.floor(math.log2(error / _STEPS) + 1)
    is_binary = abs(exact - round(exact / step) * step) <= last_digit / 2
    is_dust = (is_fine and error < last / 10**4) or is_binary
    return Decimal(f"{int(nearest * Fraction(10) ** places)}E{-places}") if is_dust else number
