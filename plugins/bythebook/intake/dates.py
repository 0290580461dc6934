"""A date as people type it and databases print it."""

import re
import unicodedata
from datetime import date

from bythebook.intake.damage import AMBIGUOUS_DATE, NOT_A_DATE, Damaged
from bythebook.intake.words import FileWords

_TIME = r"(?:[ T]\s*[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?)?"
_WORDS, _PART = FileWords.known(), r"\s*([0-9]{1,2})\s*"
_DATES = [
    re.compile(rf"([0-9]{{4}})\s*{_WORDS.after_year}{_PART}{_WORDS.after_month}{_PART}{_WORDS.after_day}?{_TIME}"),
    re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})" + _TIME),
]
_YEAR_LAST = re.compile(r"[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}" + _TIME)


def read_date(text: str, century: str | None = None) -> date:
    plain = unicodedata.normalize("NFKC", text)
    if century and len(plain) == 6 and plain.isdigit():
        plain = century + plain
    for pattern in _DATES:
        if match := pattern.fullmatch(plain):
            try:
                return date(*map(int, match.groups()))
            except ValueError:
                break
    raise Damaged(AMBIGUOUS_DATE if _YEAR_LAST.fullmatch(plain) else NOT_A_DATE, text)
