"""What a check of a pack found, and its verdict. `consistent` means that nothing relevant is left to look at."""

from collections.abc import Mapping
from typing import Literal

from bythebook.core import Record, Stored, Text, sentences, tr, tr_as

Verdict = Literal["conflict", "consistent", "undetermined"]
QuantityKind = Literal["period", "amount", "ratio", "age", "count", "start", "date", "code", "choice"]
Kind = Literal[QuantityKind, "negation", "term", "item", "wording"]
Finder = Literal["code", "model"]
CONFLICT, NO_CONFLICT = "conflict", "no_conflict"

Outcomes = Mapping[str, str]
"""What reviewers have ruled, by the id of a pair or of a statement."""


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


def decided(found: Checked, outcomes: Outcomes) -> Checked:
    """The same findings, with the verdicts that they and the rulings give."""
    topics = tuple(one.model_copy(update={"verdict": _of_topic(one, found, outcomes)}) for one in found.topics)
    verdicts = {one.verdict for one in topics}
    # Where every topic was checked, one that the pack does not speak of leaves the others' agreement standing.
    is_agreed = "consistent" in verdicts if found.is_of_every_topic else verdicts == {"consistent"}
    verdict: Verdict = "consistent" if is_agreed and not open_ids(found, outcomes) else "undetermined"
    if "conflict" in verdicts or CONFLICT in outcomes.values():
        verdict = "conflict"
    return found.model_copy(update={"verdict": verdict, "topics": topics})


def open_ids(found: Checked, outcomes: Outcomes) -> list[str]:
    """The pairs and statements that code could not decide, and on which nobody has ruled."""
    return [one.id for one in (*_undecided(found), *found.elsewhere) if one.id not in outcomes]


def doubts(found: Checked, outcomes: Outcomes) -> list[Dismissed]:
    """The pairs that review dropped, but that it could not explain or that a reviewer holds to be conflicts."""
    reviewed = (one for one in found.dismissed if one.stage == "review")
    return [one for one in reviewed if one.leaves_doubt or outcomes.get(one.id) == CONFLICT]


def reason(found: Checked, outcomes: Outcomes) -> Text:
    """What the verdict rests on, in a few sentences. `found` has been decided with these rulings."""
    standing = [one for one in found.conflicts if one.is_confirmed and one.id not in outcomes]
    elsewhere = [one for one in found.elsewhere if one.id not in outcomes]
    waiting = [one for one in _undecided(found) if one.id not in outcomes]
    left = sum(isinstance(one, Uncompared) for one in waiting)
    counts = (
        (len(standing) + list(outcomes.values()).count(CONFLICT), tr_as("pairs of quotes", "Conflicts")),
        (len(elsewhere), tr("Conflicts under other topics")),
        (len(waiting) - left, tr_as("a count", "Pairs for a person to decide")),
        (left, tr_as("a count", "Statements not compared")),
    )
    if told := [tr_as("places in documents", "{what}: {count:,}.", what=what, count=n) for n, what in counts if n]:
        return sentences(told)
    if found.verdict != "consistent":
        return tr("A topic that was checked has no statements to compare.")
    if outcomes:
        return tr("Code or a reviewer compared every relevant statement, and none conflicts.")
    return tr("Every relevant statement was compared, and they agree.")


def _of_topic(topic: TopicChecked, found: Checked, outcomes: Outcomes) -> Verdict:
    confirmed = {one.id: CONFLICT for one in found.conflicts if one.is_confirmed and topic.id in one.topics}
    items: list[Conflict | Dismissed | Uncompared] = [*found.conflicts, *found.dismissed, *(found.uncompared or ())]
    if any(outcomes.get(one.id, confirmed.get(one.id)) == CONFLICT for one in items if topic.id in one.topics):
        return "conflict"
    undecided = [one for one in _undecided(found) if topic.id in one.topics]
    is_compared = (topic.compared or undecided) and all(one.id in outcomes for one in undecided)
    return "consistent" if is_compared else "undetermined"


def _undecided(found: Checked) -> list[Conflict | Dismissed | Uncompared]:
    proposed = (one for one in found.conflicts if not one.is_confirmed)
    return [*proposed, *(one for one in found.dismissed if one.leaves_doubt), *(found.uncompared or ())]
