"""Explaining and assigning findings. Both outlive the run, for as long as they hold."""

from collections.abc import Callable, Sequence

from bythebook.core.errors import Refused
from bythebook.core.finding import Finding, Severity
from bythebook.harness.journal import Act, Entry, Journal, words

FIGURES = "figures"
FROM = "from"


def explanations(journal: Journal) -> dict[str, Entry]:
    """The latest explanation of each query, by the finding's id."""
    return {entry.subject: entry for entry in journal.entries(Act.EXPLAINED)}


def rewritten(journal: Journal) -> list[Entry]:
    """The latest explanation of each query that has had another, by someone else or in other words."""
    latest = explanations(journal)
    said = journal.entries(Act.EXPLAINED)
    return [
        last
        for id_, last in latest.items()
        if any(one.subject == id_ and (one.actor, one.text) != (last.actor, last.text) for one in said)
    ]


def assignments(journal: Journal) -> dict[str, Entry]:
    return {entry.subject: entry for entry in journal.entries(Act.ASSIGNED)}


def open_queries(journal: Journal, findings: Sequence[Finding]) -> list[Finding]:
    explained = explanations(journal)
    return [f for f in findings if f.severity is Severity.QUERY and f.id not in explained]


def explain(journal: Journal, finding: Finding, figures: str, text: str, actor: str) -> Entry:
    """`figures` is a hash of all that the explanation is about."""
    if finding.severity is Severity.RED_LINE:
        raise Refused(
            "{finding} is a red line, which nobody can waive. Correct the data, or amend the rule.", finding=finding.id
        )
    text = words(text, "An explanation")
    return journal.append(actor, Act.EXPLAINED, subject=finding.id, text=text, details={FIGURES: figures})


def assign(journal: Journal, finding: Finding, to: str, comment: str, actor: str) -> Entry:
    text = words(comment, "A comment", required=False)
    return journal.append(actor, Act.ASSIGNED, subject=finding.id, text=text, details={"to": to})


def carry_over(
    journal: Journal, earlier: Sequence[Journal], findings: Sequence[Finding], figures: Callable[[Finding], str]
) -> None:
    """Repeats each finding's latest assignment, and the latest explanation that was given of the same figures."""
    with journal.store.transaction():
        past = sorted((entry for other in earlier for entry in other.entries()), key=lambda entry: entry.at)
        said = {(e.act, e.subject, e.details.get(FIGURES)): e for e in past if FROM not in e.details}
        wanted = [(Act.EXPLAINED, query.id, figures(query)) for query in open_queries(journal, findings)]
        assigned = assignments(journal)
        for key in [*wanted, *((Act.ASSIGNED, f.id, None) for f in findings if f.id not in assigned)]:
            if entry := said.get(key):
                details = entry.details | {FROM: entry.run}
                journal.append(entry.actor, entry.act, subject=entry.subject, text=entry.text, details=details)
