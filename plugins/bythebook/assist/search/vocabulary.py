"""The words that are read in a question to the rulebook, and the labels that cut a regulation into provisions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum

from bythebook.core import AnyOf, Vocabulary

ROMAN = "[IVXⅠ-Ⅻ]{1,4}"


@dataclass(frozen=True)
class SearchWords(Vocabulary):
    module = "search"

    unspaced: str = AnyOf()
    """This matches a run of text in a script that puts no spaces between words."""
    segmenters: tuple[Callable[[str, bool], Iterable[tuple[str, bool]]], ...] = ()
    """Each takes such a run, and whether a term follows it. It yields the words that matter, and which are nouns."""
    before_row: str = AnyOf(r"ROW|LINE|\[|\s")
    not_after_row: str = "0-9%"
    column: str = AnyOf(r"COLUMN ([A-Z][0-9]?)\b")
    asking: str = """
    a about after all also an and any are as at be been before between both broken by calculate can class computed
    count define definition differ difference do does down each figure find for from get go goes has have hold how i if
    in include into is it its just list mean meant me my need no not number of on one only or our out over put report
    row rule should show shown so still store tell than that the their then there these this to treat type under up us
    use versus vs was we were what when where whether which who whose why will with would against back derive extract
    format layout schema far got become apply belong contain cover exact example explain file give keep line make many
    much oppose qualify same say take
    """
    """These words are only a way of asking."""


class Rank(IntEnum):
    """A label closes those of its own rank and below. Unnumbered headings rank by their level, from 1."""

    FORM = 0
    PART = 10
    CHAPTER = 11
    SECTION = 12
    MAJOR = 13
    MINOR = 14
    ITEM = 15
    ARTICLE = 16
    LINE = 17
    """A line says what a form's row or column means, after its number in brackets."""
    ASIDE = 18


@dataclass(frozen=True)
class RegulationWords(Vocabulary):
    module = "regulations"

    labels: tuple[tuple[Rank, str], ...] = (
        (Rank.PART, rf"((?:Part|Annex) (?:{ROMAN}|[0-9]+|[A-Z])\b){{then}}"),
        (Rank.CHAPTER, rf"(Chapter (?:{ROMAN}|[0-9]+)\b){{then}}"),
        (Rank.ARTICLE, r"((?:Article|Section|§) ?[0-9]+[a-z]?(?:\.[0-9]+)*)(?=$|[.:—–-]|\s+[^a-z]){then}"),
    )
    """Each pattern's group takes the label, and {then} stands for the marks that may follow it."""
    amount_marks: str = "%％"
    form_title: str = AnyOf()
    """This heads a form's instructions, and has the groups `code` and `title`."""
    form_line: str = AnyOf()
    """This opens the instruction on a row or a column, and has the groups `id` and `term`."""
    caption: str = AnyOf()
    effective_date: str = AnyOf()
    """This has the groups `year`, `month` and `day`."""
