"""Merges three texts line by line, and marks a conflict as git does."""

import re
from difflib import SequenceMatcher
from functools import partial
from typing import Any, cast

from merge3 import Merge3

_START, _BASE, _MIDDLE, _END = "<<<<<<< yours", "||||||| the pack's, before", "=======", ">>>>>>> the pack's, now"
_MARKER = re.compile(r"^ *(<{7}|\|{7}|>{7})( |$)", re.MULTILINE)
_INDENTED = re.compile(rf"^ +(?=({'|'.join(map(re.escape, (_START, _BASE, _MIDDLE, _END)))})$)", re.MULTILINE)
# By default difflib passes over the commonest lines of a long file, which are just those of YAML's structure.
_MATCHER = cast(Any, partial(SequenceMatcher, autojunk=False))


def merge_lines(base: str, ours: str, theirs: str) -> str:
    merge = Merge3(lines_of(base), lines_of(ours), lines_of(theirs), sequence_matcher=_MATCHER)
    return "".join(merge.merge_lines(start_marker=_START, base_marker=_BASE, mid_marker=_MIDDLE, end_marker=_END))


def conflict(base: str, ours: str, theirs: str) -> str:
    parts = (_START, ours, _BASE, base, _MIDDLE, theirs, _END)
    return "".join(line for part in parts for line in lines_of(part))


def has_conflict(text: str) -> bool:
    return _MARKER.search(text) is not None


def with_markers_at_margin(text: str) -> str:
    return _INDENTED.sub("", text)


def lines_of(text: str) -> list[str]:
    """Each has its line end, the last one too."""
    return [f"{line}\n" for line in text.removesuffix("\n").split("\n")] if text else []
