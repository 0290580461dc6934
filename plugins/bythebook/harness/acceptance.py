"""A model's text counts only once a person has accepted that very text."""

from bythebook.core import Refused
from bythebook.harness.events import Approved, Narrated, NarrationAccepted, Rejected, Released
from bythebook.harness.journal import Journal


def narrations(journal: Journal) -> dict[str, str]:
    """The hash of the latest narration of each topic."""
    return {event.topic: event.narration for event in journal.events(Narrated)}


def acceptances(journal: Journal) -> dict[str, NarrationAccepted]:
    """The acceptances by topic. One of a text that has since been replaced does not count."""
    latest = narrations(journal)
    return {one.topic: one for one in journal.events(NarrationAccepted) if one.narration == latest.get(one.topic)}


def accept(journal: Journal, topic: str, actor: str, shown: str | None) -> NarrationAccepted:
    """`shown` is the start of the text's hash, as the person read it."""
    if not is_unsigned(journal):
        raise Refused("{run} has been signed or rejected, so its text stays as it was read.", run=journal.run)
    narration = narrations(journal)[topic]
    if shown is not None and (len(shown) < 8 or not narration.startswith(shown)):
        raise Refused("The text has changed since you read it. Read it again.")
    return acceptances(journal).get(topic) or journal.append(actor, NarrationAccepted(topic=topic, narration=narration))


def is_unsigned(journal: Journal) -> bool:
    return not journal.has(Approved, Rejected, Released)
