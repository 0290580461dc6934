"""Guesses by spelling: which header is which column, and which of the team's codes is which of ours."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import TypeVar

from bythebook.intake.naming import TableNames
from bythebook.intake.profiling.records import MAX_CODES
from bythebook.intake.profiling.sample import FileSample
from bythebook.intake.values import name_key
from bythebook.rulebook.tables import ColumnType

ALIKE = 0.6

T = TypeVar("T")


def likeness(text: str, names: Iterable[str]) -> float:
    """What follows a header in brackets, such as its unit, may be no part of its name."""
    spellings = {text, re.sub(r"(?<=.)[(\[].*", "", unicodedata.normalize("NFKC", text))}
    return max(SequenceMatcher(None, name_key(one), name_key(name)).ratio() for name in names for one in spellings)


def matched(scores: Mapping[tuple[str, T], float]) -> dict[str, T]:
    """Pairs our names with theirs one to one, the likest first."""
    found: dict[str, T] = {}
    for (ours, theirs), score in sorted(scores.items(), key=lambda item: -item[1]):
        if score >= ALIKE and ours not in found and theirs not in found.values():
            found[ours] = theirs
    return found


def guess_headers(sample: FileSample, naming: TableNames) -> dict[str, str]:
    """The header of each column that the file seems to lack, by its spelling or by the codes under it."""
    missing = [name for name, positions in naming.positions(sample.header).items() if not positions]
    scores = {}
    for header, values in zip(sample.header, sample.columns, strict=True):
        if name_key(header) and not naming.column(header):
            for name in missing:
                coded = share_of_codes(values, name, naming)
                scores[name, header] = max(likeness(header, naming.aliases[name]), coded * 0.9)
    return matched(scores)


def share_of_codes(values: Sequence[str], name: str, naming: TableNames) -> float:
    codes, parser = set(naming.table.columns[name].codes), naming.parsers[name]
    if not codes or not values:
        return 0
    is_list = naming.table.columns[name].type is ColumnType.LIST
    read = ((str(parser(text)), count) for text, count in Counter(values).most_common(MAX_CODES))
    return sum(count for text, count in read if codes.issuperset(text.split("|") if is_list else [text])) / len(values)


def guess_code(text: str, code_names: Mapping[str, Sequence[str]]) -> str | None:
    """A numbered code that is nearly another is no more likely to mean it."""
    best = max(code_names, key=lambda code: likeness(text, code_names[code]))
    return best if likeness(text, code_names[best]) >= ALIKE and not any(map(str.isdigit, text)) else None
