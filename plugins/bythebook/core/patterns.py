"""Pieces for the vocabularies and the regular expressions that read people's words."""

from typing import Self

FULL_STOP, LIST_COMMA = "\N{IDEOGRAPHIC FULL STOP}", "\N{IDEOGRAPHIC COMMA}"
"""NFKC turns East Asian punctuation into ASCII, except for these two marks."""


class AnyOf(str):
    """A regular expression in a `Vocabulary`. Adding a regime's own gives one that matches either.

    With no argument it matches nothing. It is a group, so an f-string can put it inside a longer expression.
    """

    def __new__(cls, pattern: str = "(?!)") -> Self:
        return super().__new__(cls, f"(?:{pattern})")

    def __add__(self, other: str) -> "AnyOf":
        return AnyOf(f"{self}|{other}")


def spaced(words: str) -> tuple[str, ...]:
    return tuple(words.split())
