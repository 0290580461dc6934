"""The only words that a model may add to the facts, in each language."""

from dataclasses import dataclass
from typing import Self

from bythebook.core import AnyOf, Vocabulary, spaced


@dataclass(frozen=True)
class ModelWords(Vocabulary):
    module = "models"

    language: str = "en"
    connectives: tuple[str, ...] = (
        "and", "but", "while", "also", "in addition", "moreover", "notably", "specifically", "however"
    )  # fmt: skip
    in_time: tuple[str, ...] = spaced("then next later")
    """These claim an order, which code verifies. No connective claims a cause, which it could not verify."""
    simultaneous: str = "while"
    hedges: tuple[str, ...] = spaced("may might could appear seem suggest possibl merit warrant deserve")
    """Each sentence of a reading has one of these, so that it is never stated as a fact."""
    numeral: str = AnyOf()
    denial: str = AnyOf(r"(?:\b(?:not|no|never|non|without)|n't)[ -](?:\w+ )?$")
    """This matches the text before a phrase that is denied."""
    neutral: str = """
    a, an, the, this, these, such, their, its, it, they, and, or, of, in, with, within, across, among, through, for, as,
    that, which, is, are, be, been, has, have, may, might, could, would, should, can, also, both, rather, well,
    together, appears, appear, seems, seem, appears to, appear to, seems to, seem to, suggests, suggest, indicates,
    indicate, points to, point to, resembles, resemble, reflects, reflect, warrants, warrant, merits, merit, deserves,
    deserve, needs, need, requires, require, calls for, call for, related to, linked to, similar to, intended to,
    designed to, arranged to, meant to, an attempt to, an effort to, consistent with, typical of, characteristic of,
    possible, possibly, likely, probably, apparent, apparently, potential, taken together, overall, on the whole,
    pattern, patterns, activity, behaviour, behavior, movement, change, difference, figure, figures, amount, amounts,
    timing, spacing, rhythm, sequence, regularity, similarity, repetition, frequency, concentration, combination,
    structure, regular, repeated, recurring, similar, uniform, close, closely, spaced, brief, rapid, unusual, notable,
    deliberate, coordinated, planned, concentrated, seasonal, systematic, temporary, structural, further, closer,
    careful, source, sources, data, record, records, row, rows, mapping, classification, reclassification,
    exchange rate, cut-off, cause, causes, reason, purpose, business, explanation, documents, review, attention,
    checking, confirmation, verification, inquiry, follow-up, customer, customers, account, accounts, transaction,
    transactions, funds, money, counterparty, counterparties, parties, relationship, relationships, origin, ownership,
    threshold, reporting, detection, scrutiny, trail, avoid, avoidance, evade, obscure, conceal, disguise, layering,
    splitting, conduit
    """
    """A reading may use only these. None is a number, a date, a direction, a denial or a verdict."""

    @classmethod
    def of(cls, language: str) -> Self:
        return next(words for words in (cls(), *cls.each()) if words.language == language)

    @property
    def neutral_phrases(self) -> list[str]:
        return [phrase.strip() for phrase in self.neutral.split(",")]
