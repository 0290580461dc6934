"""Cuts statements into passages of a bounded size, and ties passages and statements to topics by their anchors."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bythebook.casework.documents.catalogue import Topic
from bythebook.casework.documents.detection.candidates import Excerpt
from bythebook.casework.documents.quantities import either
from bythebook.casework.documents.reading.cleaning import normal
from bythebook.casework.documents.reading.statements import Statement, grams

SHORTEST_ANCHOR = 5
_LOOK_BACK = 300
_NEAR = 30


@dataclass(eq=False)
class Passage:
    statements: Sequence[Statement]

    @cached_property
    def text(self) -> str:
        first, last = self.statements[0], self.statements[-1]
        return first.source.text[first.span.start : last.span.end]

    @cached_property
    def grams(self) -> frozenset[str]:
        return grams(self.text)


def tokens(text: str) -> int:
    """An estimate that needs no tokenizer: one for a Chinese character, and one for three others."""
    narrow = len(text.encode("ascii", "ignore"))
    return len(text) - narrow + -(-narrow // 3)


def chunks(statements: Sequence[Statement], limit: int) -> Iterator[Passage]:
    """A passage takes whole paragraphs while they fit, and whole sentences of a paragraph that does not."""
    held: list[Statement] = []
    size = 0
    for paragraph in _paragraphs(statements):
        for part in [paragraph] if _size(paragraph) <= limit else ([one] for one in paragraph):
            if held and size + _size(part) > limit:
                yield Passage(held)
                held, size = [], 0
            held, size = held + part, size + _size(part)
    if held:
        yield Passage(held)


def _paragraphs(statements: Sequence[Statement]) -> Iterator[list[Statement]]:
    starts = [at for at, statement in enumerate(statements) if not at or statement.span.opens_paragraph]
    return (list(statements[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=False))


def _size(statements: Iterable[Statement]) -> int:
    """The size leaves room for each item's number."""
    return sum(tokens(statement.wording.text) + (4 if statement.span.style else 0) for statement in statements)


def halved(anchor: str, text: str) -> str | None:
    """The anchor or, failing that, its first half, and so on down to five characters."""
    while anchor not in text:
        if len(anchor) <= SHORTEST_ANCHOR or (anchor.isascii() and " " not in anchor[: len(anchor) // 2 + 1]):
            return None
        anchor = anchor[: max(SHORTEST_ANCHOR, len(anchor) // 2)].rstrip()
    return anchor


class Anchors:
    """The anchors of every topic, as they match in one pack."""

    def __init__(self, topics: Sequence[Topic], text: str) -> None:
        self._topics = topics
        self._owners: dict[str, list[str]] = {}
        for topic in topics:
            for anchor in dict.fromkeys(filter(None, (halved(normal(one), text) for one in topic.anchors))):
                self._owners.setdefault(anchor, []).append(topic.id)
        self._anchor = re.compile(either(self._owners))
        self._leads = {topic.id: re.compile(either(map(normal, topic.leads))) for topic in topics}

    def named(self, text: str) -> list[str]:
        """A topic for each anchor in the text. Where two anchors overlap, the longer counts."""
        return [topic for anchor in self._anchor.findall(text) for topic in self._owners[anchor]]

    def owners(self, excerpt: Excerpt) -> list[str]:
        """The topics of its list and its own clause; failing those, of its sentence, its document, or what precedes."""
        statement, text = excerpt.statement, excerpt.statement.wording.text
        start, end = (
            statement.wording.clause(excerpt.start)[0],
            statement.wording.clause(max(excerpt.start, excerpt.end - 1))[1],
        )
        return (
            self._listed(statement)
            + self.named(text[max(start, excerpt.start - _NEAR) : min(end, excerpt.end + _NEAR)])
            or self.named(text)
            or [topic.id for topic in self._topics if topic.has_type(statement.document.type)]
            or self._preceding(statement)
        )

    def stated(self, statement: Statement) -> list[str]:
        """The topics that a statement's own words, or those that introduce its list, name."""
        return self._listed(statement) + self.named(statement.wording.text)

    def _listed(self, statement: Statement) -> list[str]:
        lead = statement.lead.wording.text[-80:] if statement.lead else ""
        return [topic for topic, pattern in self._leads.items() if lead and pattern.search(lead)]

    def _preceding(self, statement: Statement) -> list[str]:
        start = statement.span.start
        found = self._anchor.findall(statement.source.text, max(0, start - _LOOK_BACK), start)
        return self._owners[found[-1]] if found else []
