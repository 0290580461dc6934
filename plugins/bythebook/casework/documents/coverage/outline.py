"""Where each statement stands in its document: under which headings, and after which statement."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from bythebook.casework.documents.reading.cleaning import normal
from bythebook.casework.documents.reading.passages import Anchors
from bythebook.casework.documents.reading.statements import FIGURE, ParsedText, Statement
from bythebook.casework.documents.vocabulary import DocumentWords
from bythebook.core import FULL_STOP

_WORDS = DocumentWords.known()
_TITLE = re.compile(_WORDS.title)
_LONGEST_NAME = 30
_SHARED_NAME = 3
_RIVAL_TITLES = 40


class Outline:
    def __init__(self, documents: list[list[Statement]], anchors: Anchors, valued: Collection[Statement]) -> None:
        """`valued` are the statements that give an attribute a value, and so are never mere names."""
        self.statements = [statement for own in documents for statement in own]
        self._anchors, self.named = anchors, anchors.stated
        self.before = {after: before for own in documents for before, after in pairwise(own)}
        self.starts = {own[0]: _plain_title(own[0]) for own in documents}
        """Where each first statement's own words begin. A plain text's title has no full stop, and runs into it."""
        self._headings: dict[Statement, tuple[Statement, ...]] = {}
        self._held: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for own in documents:
            self._enter(own)
        above = {heading for one, headings in self._headings.items() if not one.span.is_heading for heading in headings}
        above |= {own[0] for own in documents if len(own) > 1 and _TITLE.search(own[0].wording.text)}
        names = {one for one in above if one not in valued and _is_bare(one.wording, len(one.wording.text))}
        firsts = [own[0] for own in documents if own[0] in names]
        rivals = firsts[:_RIVAL_TITLES]
        self.names = names - {one for one in firsts if any(_name_two_things(one, two) for two in rivals)}
        """These headings only name what follows, and so say nothing to compare."""

    def headed(self, statement: Statement) -> list[str]:
        """The topics that its headings and its table's first row name."""
        above = (*self._headings[statement], *filter(None, [statement.header]))
        return [topic for one in above for topic in self._anchors.named(one.wording.text)]

    def are_placed_alike(self, one: Statement, other: Statement, *, needs_heading: bool = False) -> bool:
        """Whether they stand under the same headings, so far as both documents have those headings.

        With `needs_heading`, their words name no topic, so two headings of different words leave the meaning open.
        """
        own, theirs = ({heading.wording.words for heading in self._headings[side]} for side in (one, other))
        if (own - theirs) & self._held[other.document.path] or (theirs - own) & self._held[one.document.path]:
            return False
        if not (needs_heading and own and theirs):
            return True
        nearest = self._headings[one][-1], self._headings[other][-1]
        is_same = nearest[0].wording.words == nearest[1].wording.words
        return is_same or all(_TITLE.search(heading.wording.text) for heading in nearest)

    def _enter(self, statements: Sequence[Statement]) -> None:
        open_: list[tuple[int, Statement]] = []
        for statement in statements:
            if statement.span.is_heading:
                level = statement.source.heading_level(statement.span.start)
                open_ = [(own, heading) for own, heading in open_ if own < level]
            self._headings[statement] = tuple(heading for _, heading in open_)
            if statement.span.is_heading:
                open_.append((level, statement))
                self._held[statement.document.path].add(statement.wording.words)


def _is_bare(wording: ParsedText, end: int) -> bool:
    """Whether the text up to there is a short phrase with no figure, negation or modal outside its title word."""
    text = _TITLE.sub("", wording.text[:end].rstrip(":"))
    words = [word for word, (start, _) in zip(wording.words, wording.spans, strict=True) if start < len(text)]
    is_phrase = len(words) <= _LONGEST_NAME and not re.search(f"[,{FULL_STOP};!?:0-9]", text)
    return is_phrase and {FIGURE, *_WORDS.negations, *_WORDS.claims}.isdisjoint(words)


def _name_two_things(one: Statement, other: Statement) -> bool:
    """Whether two titles differ before words that they share, as the titles of a plan A and a plan B do."""
    blocks = SequenceMatcher(None, one.wording.words, other.wording.words, autojunk=False).get_matching_blocks()
    return one.family != other.family and any(a and b and size >= _SHARED_NAME for a, b, size in blocks)


def _plain_title(statement: Statement) -> int:
    """The length of the document's first line, if that is its title and the statement goes on after it."""
    line, *more = statement.source.original(statement.span.start, statement.span.end).split("\n")
    title = normal(line)
    return len(title) if more and _TITLE.search(title) and _is_bare(statement.wording, len(title)) else 0
