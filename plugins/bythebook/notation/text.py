"""A line as typed, made plain without losing the way back to its positions."""

import re
import unicodedata
from dataclasses import dataclass

from bythebook.core import Refused, Text, tr
from bythebook.notation.wording import Notation

MAX_LENGTH = 20_000
MAX_NESTING = 30

# Not NFKC throughout: it would read ① and ² as digits.
_WIDE = re.compile("[\uff01-\uff5e\u2160-\u216b]")


class Unreadable(Refused):
    """A line that is not wholly understood. `position` counts characters from 1."""

    def __init__(self, position: int, reason: Text) -> None:
        super().__init__(tr("at character {position}: {reason}", position=position, reason=reason))
        self.position = position


@dataclass(frozen=True)
class TypedLine:
    typed: str
    plain: str
    origins: tuple[int, ...]
    notation: Notation

    @classmethod
    def of(cls, typed: str) -> "TypedLine":
        if len(typed) > MAX_LENGTH:
            raise Unreadable(MAX_LENGTH + 1, tr("a rule may have at most {most:,} characters", most=MAX_LENGTH))
        notation, plain, origins, depth = Notation.of_line(typed), [], [], 0
        for index, char in enumerate(typed):
            if char == "\\" and typed[index + 1 : index + 2] in ("_", "*"):
                continue  # pasted from Markdown
            text = unicodedata.normalize("NFKC", char) if _WIDE.match(char) else notation.signs.get(char, char)
            depth = max(0, depth + (text == "(") - (text == ")"))
            if depth > MAX_NESTING:
                raise Unreadable(index + 1, tr("brackets may nest at most {most} deep", most=MAX_NESTING))
            plain.append(text)
            origins += [index] * len(text)
        return cls(typed, "".join(plain), (*origins, len(typed)), notation)

    def refuse(self, offset: int, reason: Text) -> Unreadable:
        return Unreadable(self.origins[offset] + 1, reason)

    def excerpt(self, offset: int) -> str:
        rest = self.typed[self.origins[offset] :].strip()
        return f"“{rest[:24]}…”" if len(rest) > 24 else f"“{rest}”"
