"""The words of the check notation. They are English here, and a regime may add a notation in its own language.

A line's own words choose its notation, so a rule means the same in every project.
"""

import re
from typing import ClassVar

from bythebook.core import COLUMN, ROW, Vocabulary
from bythebook.core.cell import OPAQUE_COLUMN, OPAQUE_ROW


class Notation(Vocabulary):
    module = "notation"

    package = __package__
    """The package holds `scope.lark`, and a regime's also holds `words.lark`, which amends `formula.lark`."""
    before_scope = r"\(?(?:(?<!\s)\s*+)?"
    """A run of spaces is entered only at its start, or a search would take time in the square of its length."""
    scope_start = rf"{before_scope}(?i:\b(?:for|except|only in)\s+)(?=[\w\[])"
    marks = rf"{scope_start}|(?i:\bif\b.*\sthen\s|\be\.g\.|\bi\.e\.|\[\s*(?:{OPAQUE_ROW}|{OPAQUE_COLUMN}))"
    """A line in which this pattern is found is written in this notation."""
    list_number = r"\s*(?:\(?[0-9]{1,3}\)|[0-9]{1,3}\.(?![0-9]))\s*"
    line_end = " \t\r\n\u00a0,;"
    prose = r"[\s,;(]*[a-z]+ [a-z]"
    # A scope's grammar skips brackets, and so would read 2.1(1) as two rows.
    split_number = r"(?<=[0-9A-Za-z.\]])\s*\(\s*\[?[0-9A-Z]"
    address = rf"(?:(?P<row>{ROW})\.?)?[\s_,]*(?:(?P<column>{COLUMN})\.?)?"
    around_address = r"^\[|\]$"
    only_for, not_for = r'for filers that are "([^"]{1,80})"', r'except filers that are "([^"]{1,80})"'
    """A clause of these patterns limits a rule to a kind of filer, or exempts one. A group captures the kind."""
    signs: ClassVar = {"≦": "≤", "⩽": "≤", "≧": "≥", "⩾": "≥", "−": "-", "–": "-", "⋯": "…"}
    meanings: ClassVar = {"rows": "row", "columns": "column"}
    """These words stand for a sign, an axis, an earlier period or a scope."""

    # The rest are the pieces of a rule's canonical form.
    conditional, otherwise = "if {} then {}", " else {}"
    comma, semicolon, between_ids, between_scopes = ", ", "; ", ", ", " or "
    covers, omits, every = "for {axis} {ids}", "except {axis} {ids}", "for all {axis}"
    sub_rows, only_in = " with sub-rows", "only in the {} scope"
    for_kind, for_others = 'for filers that are "{}"', 'except filers that are "{}"'

    @classmethod
    def of_line(cls, line: str) -> "Notation":
        """A line of bare signs reads the same in all of them, and is printed in the default regime's."""
        notations = [*cls.each(), cls()]
        return next((notation for notation in notations if re.search(notation.marks, line)), notations[0])

    def meaning(self, word: str) -> str:
        return self.meanings.get(word, str(word))

    def word(self, meaning: str) -> str:
        return next((word for word, own in self.meanings.items() if own == meaning), meaning)

    def form(self, prefix: str) -> str:
        """The id of the form that a reference's prefix names."""
        return re.sub(r"_+", "_", re.sub(r"[:\s]", "", prefix)).strip("_")
