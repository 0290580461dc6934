"""Names as people type them."""

import unicodedata

from bythebook.core.errors import Refused


def folded(text: str) -> str:
    """Takes width, case and spacing out of a name, so that it can be compared."""
    text = unicodedata.normalize("NFKC", text).casefold()
    if text.isprintable():
        return text.replace(" ", "")
    return "".join(char for char in text if not char.isspace() and unicodedata.category(char) != "Cf")


def one_name(text: str) -> str:
    if not folded(text) or len(text) > 100 or not text.strip().isprintable():
        raise Refused("A person's name is one line of 1 to 100 characters.")
    return text.strip()
