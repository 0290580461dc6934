"""Two places that seem to disagree, and what review may say of them."""

from dataclasses import dataclass
from enum import Enum

from bythebook.casework.documents.reading.statements import Statement
from bythebook.casework.documents.results import Finder, Kind, Quote
from bythebook.core import Text, digest, tr, tr_as

_KINDS: dict[Kind, Text] = {
    "period": tr_as("what differs", "The period"),
    "amount": tr_as("what differs", "The amount"),
    "ratio": tr_as("what differs", "The ratio"),
    "age": tr_as("what differs", "The age"),
    "count": tr_as("what differs", "The number"),
    "start": tr_as("what differs", "The starting time"),
    "date": tr_as("what differs", "The date"),
    "code": tr_as("what differs", "The code"),
    "term": tr_as("what differs", "The term"),
    "item": tr_as("what differs", "An item"),
}


class DropReason(Enum):
    """Why review drops a pair."""

    APART = tr("They speak of different plans, covers or cases.")
    MATCHED = tr("Each has a counterpart that agrees in the other's document.")
    RIVALLED = tr("One has a counterpart that agrees, so the other may speak of another case.")
    OTHER_CASE = tr("The condition or subject differs too: they may be two cases.")
    CONVERSE = tr("The condition is the opposite one, and so the outcome differs.")
    LESS_COMPLETE = tr("One is merely less complete than the other.")
    LESS_SPECIFIC = tr("Only one says which case it is for.")
    ILLUSTRATION = tr("One is an illustration.")
    SAME = tr("They say the same.")

    @property
    def leaves_doubt(self) -> bool:
        return self in (DropReason.RIVALLED, DropReason.OTHER_CASE, DropReason.LESS_SPECIFIC)


@dataclass(frozen=True)
class Excerpt:
    """A stretch of a statement's text."""

    statement: Statement
    start: int
    end: int

    @classmethod
    def whole(cls, statement: Statement) -> "Excerpt":
        return cls(statement, 0, len(statement.wording.text))

    @property
    def text(self) -> str:
        return self.statement.wording.text[self.start : self.end]

    @property
    def place(self) -> tuple[str, int]:
        return self.statement.document.path, self.statement.span.start + self.start

    def quote(self) -> Quote:
        span = self.statement.span
        return self.statement.source.quote(span.start, span.end, (span.start + self.start, span.start + self.end))


@dataclass(frozen=True)
class Candidate:
    kind: Kind
    left: Excerpt
    right: Excerpt
    reason: Text
    dropped: DropReason | None = None
    topic: str | None = None
    """The topic of the attribute in which the two sides differ."""
    found_by: Finder = "code"
    is_confirmed: bool = True

    @property
    def statements(self) -> frozenset[Statement]:
        return frozenset((self.left.statement, self.right.statement))

    @property
    def id(self) -> str:
        sides = [(s.place[0], s.statement.wording.words, _values(s)) for s in (self.left, self.right)]
        return digest(sorted(sides))[:12]


def differing(what: Kind | Text, left: Excerpt, right: Excerpt) -> Text:
    name = Text(zh=what.zh, en=what.en[:1].upper() + what.en[1:]) if isinstance(what, Text) else _KINDS[what]
    return tr("{name} differs: “{left}” in one, “{right}” in the other.", name=name, left=left.text, right=right.text)


def one_sided(item: str) -> Text:
    return tr("The lists are nearly the same, but only one has “{item}”.", item=item)


def _values(excerpt: Excerpt) -> list[str]:
    wording = excerpt.statement.wording
    position = sum(end <= excerpt.start for _, end in wording.spans)
    return [str(position), *(str(min(one.readings)[1]) for one in wording.quantities.values())]
