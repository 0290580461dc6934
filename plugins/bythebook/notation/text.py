"""A line as typed, made plain without losing the way back to its positions."""

import re
import unicodedata
from dataclasses import dataclass

from bythebook.core.errors import Refused

MAX_LENGTH = 20_000
MAX_NESTING = 30

_SIGNS = {"≦": "≤", "⩽": "≤", "≧": "≥", "⩾": "≥", "−": "-", "–": "-", "【": "[", "】": "]", "⋯": "…"}
# Not NFKC throughout: it would read ① and ² as digits.
_WIDE = re.compile("[\uff01-\uff5e\u2160-\u216b]")


class Unreadable(Refused):
    """A line that is not wholly understood. `position` counts characters from 1."""

    def __init__(self, position: int, reason: str) -> None:
        self.position = position
        self.reason = reason
        super().__init__(f"at character {position}: {reason}")


@dataclass(frozen=True)
class TypedLine:
    typed: str
    plain: str
    origins: tuple[int, ...]

    @classmethod
    def of(cls, typed: str) -> "TypedLine":
        if len(typed) > MAX_LENGTH:
            raise Unreadable(MAX_LENGTH + 1, f"a rule may have at most {MAX_LENGTH:,} characters")
        plain, origins, depth = [], [], 0
        for index, char in enumerate(typed):
            if char == "\\" and typed[index + 1 : index + 2] in ("_", "*"):
                continue  # pasted from Markdown
            text = unicodedata.normalize("NFKC", char) if _WIDE.match(char) else _SIGNS.get(char, char)
            depth = max(0, depth + (text == "(") - (text == ")"))
            if depth > MAX_NESTING:
                raise Unreadable(index + 1, f"brackets may nest at most {MAX_NESTING} deep")
            plain.append(text)
            origins += [index] * len(text)
        return cls(typed, "".join(plain), (*origins, len(typed)))

    def refuse(self, offset: int, reason: str) -> Unreadable:
        return Unreadable(self.origins[offset] + 1, reason)

    def excerpt(self, offset: int) -> str:
        rest = self.typed[self.origins[offset] :].strip()
        return f"“{rest[:24]}{'…' * (len(rest) > 24)}”"
