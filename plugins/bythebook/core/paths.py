"""The few paths that no escaping can give to DuckDB and Arrow."""

import os
from pathlib import Path

from bythebook.core.errors import Refused
from bythebook.core.messages import legible


def is_text(word: str) -> bool:
    """Python keeps each byte that it cannot decode as half of a surrogate pair, which no record can hold."""
    return "\0" not in word and (word.isascii() or legible(word) == word)


def require_usable(path: Path) -> None:
    """Both libraries name files in UTF-8 whatever the locale, and DuckDB takes a backslash for a slash."""
    if os.fsencode(path) != legible(str(path)).encode():
        raise Refused(
            "The path {path} is not in UTF-8, as happens when an archive from Windows is unpacked. Rename the folder.",
            path=path,
        )
    if "\\" in path.as_posix():
        raise Refused("The path {path} holds a backslash. Write / between folders, or rename it.", path=path)
