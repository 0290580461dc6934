"""The one rule for a verdict: `consistent` means that nothing relevant is left for anybody to compare."""

from collections.abc import Mapping

from bythebook.casework.documents.results import Checked, Conflict, Dismissed, TopicChecked, Uncompared, Verdict
from bythebook.core.messages import sentences, tr, tr_as
from bythebook.core.record import Text

CONFLICT, NO_CONFLICT = "conflict", "no_conflict"

Outcomes = Mapping[str, str]
"""What reviewers have ruled, by the id of a pair or of a statement."""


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
