"""The values that every room shares, which do no I/O. Other rooms import them from here."""

from bythebook.core.amount import (
    Exact,
    ExactNumber,
    Number,
    exactly,
    from_units,
    grouped,
    half_up,
    last_place,
    plain,
    shortest,
    total,
    weighted_sum,
)
from bythebook.core.cell import COLUMN, FORM, ROW, Address, Cell
from bythebook.core.errors import Forbidden, Invalid, Misconfigured, Refused, Unavailable, describe, refusal_text
from bythebook.core.finding import MAX_ROWS, Finding, Severity, Stop, red_lines
from bythebook.core.hashing import canonical, digest, sha256
from bythebook.core.messages import TranslatedError, as_text, clauses, joined, legible, listed, sentences, tr, tr_as
from bythebook.core.names import folded, one_name
from bythebook.core.period import Frequency, Period
from bythebook.core.record import Identifier, Record, Sha256, Stored, Text, Words
from bythebook.core.regime import FULL_STOP, LIST_COMMA, AnyOf, Regime, Vocabulary, spaced
