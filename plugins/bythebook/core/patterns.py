"""Pieces for the vocabularies and the regular expressions that read people's words."""

FULL_STOP, LIST_COMMA = "\N{IDEOGRAPHIC FULL STOP}", "\N{IDEOGRAPHIC COMMA}"
"""NFKC turns East Asian punctuation into ASCII, except for these two marks."""


def spaced(words: str) -> tuple[str, ...]:
    return tuple(words.split())
