"""A model's text counts only once a person has accepted that very text."""

from bythebook.core.errors import Refused
from bythebook.harness.journal import Act, Entry, Journal


def narrations(journal: Journal) -> dict[str, Entry]:
    """The latest of each subject."""
    return {entry.subject: entry for entry in journal.entries(Act.NARRATED)}


def acceptances(journal: Journal) -> dict[str, Entry]:
    """By subject. One of a text that has since been replaced does not count."""
    latest = {subject: entry.record for subject, entry in narrations(journal).items()}
    return {
        entry.subject: entry for entry in journal.entries(Act.ACCEPTED) if entry.record == latest.get(entry.subject)
    }


def accept(journal: Journal, subject: str, actor: str, shown: str | None) -> Entry:
    """`shown` is the start of the text's hash, as the person read it."""
    require_unsigned(journal)
    record = narrations(journal)[subject].record or ""
    if shown is not None and (len(shown) < 8 or not record.startswith(shown)):
        raise Refused("The text has changed since you read it. Read it again.")
    return acceptances(journal).get(subject) or journal.append(actor, Act.ACCEPTED, subject=subject, record=record)


def is_unsigned(journal: Journal) -> bool:
    return not any(entry.act in (Act.APPROVED, Act.REJECTED, Act.RELEASED) for entry in journal.entries())


def require_unsigned(journal: Journal) -> None:
    if not is_unsigned(journal):
        raise Refused("{run} has been signed or rejected, so its text stays as it was read.", run=journal.run)
