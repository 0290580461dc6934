"""Says why a line does not fit the grammar, in terms of what its writer left out or added."""

import re

from bythebook.core import Text, tr
from bythebook.notation.text import TypedLine, Unreadable
from bythebook.notation.wording import Notation

_SIGNS = "+-*×/÷=≤≥≠<>"
_OPEN_END = re.compile(r"\[?[nN](?![a-z])")


def in_formula(line: TypedLine, start: int, at: int, end: int) -> Unreadable:
    before, rest, text = line.plain[start:at].rstrip(), line.plain[at:end], line.excerpt(at)
    depth = before.count("(") - before.count(")")
    if not rest:
        unclosed = tr("the rule ends before it has closed a bracket")
        return line.refuse(at, unclosed if depth > 0 else tr("the rule ends before it makes a whole comparison"))
    if rest[0] == "," and before.endswith(tuple(_SIGNS)):
        return line.refuse(at, tr("a figure is missing before {text}", text=text))
    if (word := re.match(r"\w{2,}", rest)) and before.endswith(word[0]):
        return line.refuse(at, tr("“{word}” stands twice", word=word[0]))
    if re.match(line.notation.prose, rest):
        return line.refuse(at, tr("{text} is prose where notation should be", text=text))
    cause = _cause(before, rest, depth)
    if cause is None:
        return line.refuse(at, tr("{text} cannot follow what stands before it", text=text))
    return line.refuse(at, tr("{text} cannot follow what stands before it: {cause}", text=text, cause=cause))


def in_scope(line: TypedLine, at: int) -> Unreadable:
    if at == len(line.plain):
        return line.refuse(at, tr("the rule ends before it has named the rows, columns or scope"))
    if re.match(r"(?:\[[^\]]*\])?\s*[=≤≥<>]", line.plain[at:]):
        return line.refuse(at, tr("another rule seems to follow the scope; give it a line of its own"))
    if _OPEN_END.match(line.plain, at):
        return line.refuse(at, _no_last_row())
    return line.refuse(
        at, tr("rows, columns or a scope are named here, and {text} does not fit", text=line.excerpt(at))
    )


def in_address(address: str, notation: Notation) -> Text:
    if _OPEN_END.match(address):
        return _no_last_row()
    if re.search(notation.prose, address):
        return tr("“{text}” is not a row, a column or a cell, since it holds words", text=address[:30])
    return tr("“{text}” is not a row, a column or a cell", text=address[:30])


def _no_last_row() -> Text:
    return tr("n does not say which row is the last; write its number")


def _cause(before: str, rest: str, depth: int) -> Text | None:
    if rest[0] == "]" or (rest[0] == ")" and depth <= 0):
        return tr("it closes a bracket that was never opened")
    if re.match(r"\[[^\]]*(\[|$)", rest):
        return tr("its square bracket is not closed")
    if re.match(r"\*[A-Za-z]+(?:\*|\(\*)", rest):
        return tr("the stars are Markdown's emphasis")
    if rest[0] in _SIGNS and before and before[-1] in _SIGNS:
        return tr("two signs stand together")
    if rest[0] == "(" and (name := re.search(r"(?<![\w-])[A-Za-z_]{2,30}$", before[-31:])):
        return tr("{name} is no function of the notation", name=name[0])
    if re.search(r"(?i)\b(?:IF|MIN|MAX|ABS|SUM)\[[^\]]*\]$", before[-60:]):
        return tr("the function before it lacks its opening bracket")
    if re.match(r"[\[A-Z]", rest) and before.endswith(("]", ")")):
        return tr("a sign is missing, or a comma between two rules")
    return None
