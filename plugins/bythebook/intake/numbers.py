"""A number as people type it and databases print it."""

import re
import unicodedata
from decimal import Decimal

from bythebook.intake.damage import AMBIGUOUS_NUMBER, IMPRECISE, NOT_A_NUMBER, TOO_LARGE, Damaged

_NUMBER = re.compile(
    r"[-+]?(?:(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{0,2}(?: [0-9]{3})+)(?:\.[0-9]*)?|\.[0-9]+)"
)
SCIENTIFIC = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]+)?[eE][-+][0-9]+")
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9][0-9. ]*,[0-9]+")
_ONE_GROUP = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def is_one_group(text: str) -> bool:
    """Whether the text is like 1.234 or 1,234: either a thousand and more, or one and a bit."""
    return bool(_ONE_GROUP.fullmatch(text))


def read_number(text: str, *, thousands: bool = True) -> Decimal:
    """`thousands` is whether 1,234 can only be a whole number, as where three decimals are impossible."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-")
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
