"""Takes the formatting out of a text, and keeps the way back to each character."""

import re
import unicodedata
from functools import cache

from bythebook.casework.documents.vocabulary import DocumentWords
from bythebook.intake.files.prose import cleaned

_MARKUP = re.compile(
    r"!\[[^\[\]\n]*\]\([^()\n]*\)|(?<=\])\((?:#|https?:)[^()\n]*\)|</?(?:[a-z]{1,6}|h[1-6])(?: [a-z]+=[^<>\n]*)? ?/?>"
    r"|&nbsp;|^[ \t]*(?:(?:#{1,6}|>+|[-+•·](?=[ \t]))[ \t]*)+|[*_`\\]|~~",
    re.MULTILINE,
)
_ALIKE = str.maketrans(DocumentWords.known().marks, DocumentWords.known().plain_marks)
CIRCLED = "\N{LEFT ANGLE BRACKET}{}\N{RIGHT ANGLE BRACKET}"
"""How a circled number is written. NFKC alone would make it a bare number, which joins the next."""
_CIRCLED = {chr(0x2460 + n): CIRCLED.format(n + 1) for n in range(20)}


def normal(text: str) -> str:
    return normal_with_places(text)[0]


def normal_with_places(text: str) -> tuple[str, list[int]]:
    """The plain text, and each character's place in `text`. A space stays only between Latin letters or digits."""
    chars: list[str] = []
    places: list[int] = []
    is_spaced = False
    for place, char in enumerate(_MARKUP.sub(lambda mark: "\u200b" * len(mark[0]), text)):
        for plain in _plain(char):
            if plain == " ":
                is_spaced = True
                continue
            if is_spaced and chars and _is_latin(plain) and _is_latin(chars[-1]):
                chars.append(" ")
                places.append(place)
            is_spaced = False
            chars.append(plain)
            places.append(place)
    return "".join(chars), places


def _is_latin(char: str) -> bool:
    return char.isascii() and char.isalnum()


@cache
def _plain(char: str) -> str:
    if char.isspace():
        return " "
    if unicodedata.category(char) in ("Cf", "Cc", "Co"):
        return ""
    return _CIRCLED.get(char) or unicodedata.normalize("NFKC", cleaned(char)).casefold().translate(_ALIKE)
