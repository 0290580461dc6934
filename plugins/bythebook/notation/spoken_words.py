"""The words of a spoken period or amount. They are English here, and each regime adds its own."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bythebook.core.period import Frequency
from bythebook.core.regime import AnyOf, Vocabulary

ORDINAL = "first|second|third|fourth|[1-9](?:st|nd|rd|th)"
TEN_DAYS = r"(?:ten|10)[ -]?days?(?: period)?"


@dataclass(frozen=True)
class SpokenWords(Vocabulary):
    """In these patterns a group's name begins with what it holds, as `quarter_en` does, and no name is used twice."""

    module = "spoken"

    numeral: str = AnyOf("[0-9]{1,3}")
    numeral_readers: tuple[Callable[[str], int], ...] = ()
    digits: dict[int, int] = field(default_factory=dict)
    ordinals: dict[str, int] = field(default_factory=dict)
    steps_back: dict[str, int] = field(default_factory=dict)
    frequencies: dict[str, Frequency] = field(default_factory=dict)
    scales: dict[str, int] = field(default_factory=dict)
    joiners: str = ""
    """These characters may join a year to its part, as a space does."""
    year: str = AnyOf(
        r"(?<![0-9.])(?:19|20)[0-9]{2}|(?<![0-9a-z])[0-9]{2}(?=[qh][0-9])|(?:(?<=')|(?<=fy)|(?<=[1-4]q))[0-9]{2}"
    )
    after_year: str = AnyOf()
    years_ago: str = AnyOf("(?P<ago_en>this|last|next) year(?:'s)?")
    part: str = AnyOf(
        r"(?<![a-z])q(?P<quarter_q>[0-9])(?![0-9])|(?<![0-9.])(?P<quarter_n>[1-4])q(?![a-z])",
        rf"(?P<quarter_en>{ORDINAL})[ -]quarter|(?P<half_en>first|second)[ -]half",
        r"(?<![a-z])h(?P<half_h>[0-9])(?![0-9])|(?<![a-z])w(?:eek )?(?P<week_w>[0-9]{1,2})(?![0-9])",
    )
    part_ahead: str = AnyOf("[0-9]|-[0-9qhw]")
    """A year that is followed by this belongs to the part after it, and not to the part before."""
    month: str = AnyOf()
    after_month: str = AnyOf()
    third: str = AnyOf("t(?P<third_t>[0-9])")
    third_alone: str = AnyOf()
    period_end: str = AnyOf()
    year_end: str = AnyOf("(?: year)?[ -]?end")
    step: str = AnyOf("(?P<step_en>last|previous|prior|this|current|next) ")
    unit: str = AnyOf(f"quarter|month|week|{TEN_DAYS}")
    minus: str = AnyOf("[-−]")
    scale: str = AnyOf(r"(?:thousand|million|billion|bn|k|m)\b")
    amount_in_words: str = AnyOf()
    """Its group `words` holds the amount, where that is a whole number."""
    runs_in: str = AnyOf(r"[0-9][ /:']{0,2}|\( ?|(?<![a-z])(?:[a-z]{1,2}|[a-z]{4,})")
    runs_on: str = AnyOf(r"[-/:' ]?[0-9]|-(?![a-z])| ?[%)]|[a-z]| (?:[mt]n|mio|b|trillion|lakh|crore|cents?)\b")
    """These two make a number part of something else: a date, a range, an id, a debit, an unknown scale."""
