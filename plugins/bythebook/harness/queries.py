"""Explaining and assigning findings. Both outlive the run, for as long as they hold."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bythebook.core import Finding, Refused, Severity
from bythebook.harness.events import FindingAssigned, QueryExplained
from bythebook.harness.journal import Journal, words


def explanations(journal: Journal) -> dict[str, QueryExplained]:
    """The latest explanation of each query, by the finding's id."""
    return {event.finding: event for event in journal.events(QueryExplained)}


def replaced_explanations(journal: Journal) -> dict[str, list[QueryExplained]]:
    """The explanations that each query had before its latest, oldest first."""
    found: dict[str, list[QueryExplained]] = {}
    for event in journal.events(QueryExplained):
        found.setdefault(event.finding, []).append(event)
    return {id_: events[:-1] for id_, events in found.items()}


def is_any_rewritten(journal: Journal) -> bool:
    """Whether a query has had two explanations, by two people or in other words."""
    said = {(event.finding, event.actor, event.text) for event in journal.events(QueryExplained)}
    return len(said) > len({finding for finding, _, _ in said})


def assignments(journal: Journal) -> dict[str, FindingAssigned]:
    return {event.finding: event for event in journal.events(FindingAssigned)}


def open_queries(journal: Journal, findings: Sequence[Finding]) -> list[Finding]:
    explained = explanations(journal)
    return [f for f in findings if f.severity is Severity.QUERY and f.id not in explained]


def explain(journal: Journal, finding: Finding, figures: str | None, text: str, actor: str) -> None:
    """`figures` is a hash of all that the explanation is about, by which a later run may take it over."""
    if finding.severity is Severity.RED_LINE:
        raise Refused(
            "{finding} is a red line, which nobody can waive. Correct the data, or amend the rule.", finding=finding.id
        )
    journal.append(actor, QueryExplained(finding=finding.id, text=words(text), figures=figures))


def carry_over(
    journal: Journal, earlier: Sequence[Journal], findings: Sequence[Finding], figures: Callable[[Finding], str]
) -> None:
    """Repeats each finding's latest assignment, and the latest explanation that was given of the same figures."""
    with journal.store.transaction():
        explained = {(event.finding, event.figures): event for event in _originals(earlier, QueryExplained)}
        assigned = {event.finding: event for event in _originals(earlier, FindingAssigned)}
        taken = assignments(journal)
        events = [
            *(explained.get((query.id, figures(query))) for query in open_queries(journal, findings)),
            *(assigned.get(finding.id) for finding in findings if finding.id not in taken),
        ]
        for event in filter(None, events):
            journal.append(event.actor, event.model_copy(update={"carried_from": event.run}))


E = TypeVar("E", QueryExplained, FindingAssigned)


def _originals(journals: Sequence[Journal], kind: type[E]) -> list[E]:
    events = (event for journal in journals for event in journal.events(kind) if event.carried_from is None)
    return sorted(events, key=lambda event: event.at)
