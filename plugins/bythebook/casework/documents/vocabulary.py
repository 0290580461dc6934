"""The words that the engine reads in documents of any field. They are as `cleaning.normal` writes them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from bythebook.casework.documents.results import QuantityKind
from bythebook.core import AnyOf, Vocabulary, spaced

Worth = tuple[QuantityKind, Mapping[str, int | Fraction]]
"""A kind of quantity, and a worth on each scale that it is reckoned on. A year is 12 months, and also 365 days."""


@dataclass(frozen=True)
class DocumentWords(Vocabulary):
    module = "documents"

    marks: str = "—–−－～“”‘’"
    plain_marks: str = "----~\"\"''"
    """Each of `marks` is read as the mark at the same place here."""
    negations: tuple[str, ...] = spaced("not no never cannot without non")
    negating_prefixes: tuple[str, ...] = ()
    fillers: tuple[str, ...] = spaced("must may can will do does is are be with need the a an of")
    particles: tuple[str, ...] = spaced("the a an is are")
    """Two statements that differ only in these are the same. `fillers` would let "may" pass for "must"."""
    links: tuple[str, ...] = spaced("of has applies this | = -")
    """These words and signs only join an attribute's name to its value."""
    claims: tuple[str, ...] = spaced("must may can only all any")
    """A heading that has one of these, or a negation, makes a claim."""
    conditions: tuple[str, ...] = ()
    """These make a condition of the phrase before them."""
    not_yet: tuple[str, ...] = ()
    """These negations change nothing in a phrase that matches `before_phrase`."""
    before_phrase: str = AnyOf()
    after_phrase: str = AnyOf()
    synonyms: tuple[str, ...] = ("must shall should", "not n't")
    opposites: tuple[str, ...] = ("above below", "before after", "more less", "higher lower", "including excluding")
    illustration: str = AnyOf(r"for example|for instance|e\.g\.|suppose")
    one_sentence_illustration: str = AnyOf()
    this_product: str = AnyOf("this (?:policy|product|contract|agreement)")
    title: str = AnyOf("(?:notice|terms|policy|wording)$")
    hedge: str = AnyOf("usually|typically")
    name_joint: str = AnyOf("&(?:amp;)?|/| and ")
    value_joint: str = AnyOf("[/|]| or ")
    before_value: str = AnyOf(
        r"[:=|,(\" ]|\([^()]{0,12}\)|is|are|of|be|shall|must|lasts|an?|up to|at (?:most|least)|within"
    )
    after_value: str = AnyOf("[ -]")
    """These two patterns match what may stand between an attribute's name and its value."""
    list_lead: str = AnyOf("following|include")
    partial_list_lead: str = AnyOf("such as|not limited to|main|among")
    item_end: str = AnyOf("[,:;()]|(?<![a-z])(?:and|or)(?![a-z])|$")
    such_as: str = AnyOf("such as")
    and_so_on: str = AnyOf("etc")
    item_number: str = AnyOf("[0-9]{1,2}")
    digit_word: str = AnyOf()
    article_ends: str = AnyOf()
    scale_marks: str = "%"
    time_marks: str = ""
    """A number before a character of these two is a figure, and no item's number."""
    after_cited_item: str = AnyOf()


@dataclass(frozen=True)
class QuantityWords(Vocabulary):
    """What a regime adds to the English and the digits that `quantities.py` reads."""

    module = "documents"

    numerals: dict[str, Callable[[str], Fraction]] = field(default_factory=dict)
    """The function that reads each pattern of a number."""
    scales: dict[str, int] = field(default_factory=lambda: {"thousand": 1000, "million": 10**6, "billion": 10**9})
    not_a_scale: str = AnyOf()
    money_marks: str = ""
    unit_names: tuple[str, ...] = ()
    """Each is an English unit, and then more patterns for it, with `|` between them."""
    units: dict[str, Worth] = field(default_factory=dict)
    measure_words: tuple[str, ...] = ("copies",)
    """Each of these is a unit of its own."""
    constants: dict[str, Worth] = field(default_factory=dict)
    """These phrases are whole quantities."""
    denominators: dict[str, int] = field(default_factory=dict)
    """These stand before a fraction's numerator."""
    range_joint: str = AnyOf("-+|~| to ")
    inclusive: str = AnyOf()
    after_year: str = AnyOf("[-/][0-9]{1,2}[-/][0-9]{1,2}")
    same_day: str = AnyOf("(?<![a-z])same day(?![a-z])")
    next_day: str = AnyOf("(?<![a-z])(?:next|following) day(?![a-z])")
    after_t_plus: str = AnyOf()
    midnight: str = AnyOf()
    ordinal_prefix: str = AnyOf()
    nth_day: str = AnyOf()
    nth_division: str = AnyOf()
    """These two follow an ordinal. The number of an article or a page is no quantity."""
