"""What a check of a pack found."""

from typing import Literal

from bythebook.core.record import Record, Stored, Text

Verdict = Literal["conflict", "consistent", "undetermined"]
QuantityKind = Literal["period", "amount", "ratio", "age", "count", "start", "date", "code", "choice"]
Kind = Literal[QuantityKind, "negation", "term", "item", "wording"]
Finder = Literal["code", "model"]


class Quote(Record):
    file: str
    line: int
    text: str
    """The text is as the document has it, line breaks and all."""
    differs: str = ""
    """The part of the text in which the two sides differ."""


class QuotePair(Record):
    id: str
    """The id is made of the files' names and the quotes' words, so it outlasts reformatting and edits elsewhere."""
    topic: str
    kind: Kind
    reason: Text
    found_by: Finder
    left: Quote
    right: Quote


class Conflict(QuotePair):
    topics: tuple[str, ...]
    """The conflict belongs to each of these topics that were checked. `topic` is the first."""
    is_confirmed: bool = True
    """This is false where only the model says so, and a person must decide."""


class Dismissed(QuotePair):
    stage: Literal["review", "arbitrate"]
    why: Text
    leaves_doubt: bool = False
    """Code could neither confirm it nor explain it, so its topics are not `consistent`."""
    topics: tuple[str, ...] = ()
    """The topics checked that have a conflict if a reviewer rules this pair to be one."""


class Uncompared(Record):
    """A statement that may bear on a topic, and that code could not hold against another document."""

    id: str
    topics: tuple[str, ...]
    why: Text
    quote: Quote
    """Its text is empty where the file itself was not read in full."""
    nearest: Quote | None = None
    """The likest statement of another document."""


class Stages(Record):
    relevant: int
    """The number of passages that were marked."""
    detected: int
    reviewed: int
    """The number of detected pairs that review kept."""
    arbitrated: int
    """The number of reviewed pairs that belong to the topic."""


class TopicChecked(Record):
    id: str
    name: Text
    verdict: Verdict
    compared: int
    """The number of statements that another document repeats in full, or contradicts."""
    stages: Stages


class Checked(Stored):
    verdict: Verdict
    topics: tuple[TopicChecked, ...]
    conflicts: tuple[Conflict, ...]
    dismissed: tuple[Dismissed, ...]
    notes: tuple[Text, ...]
    elsewhere: tuple[Conflict, ...] = ()
    """The conflicts of topics that were not asked for. Their `topics` are their own."""
    uncompared: tuple[Uncompared, ...] | None = None
    """This is None in a record whose release kept no such account, so that its `consistent` proves nothing."""
    is_of_every_topic: bool = False
