"""Journals of what belongs to no run. Each is begun afresh every month, so that its chain stays short."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from enum import StrEnum

from bythebook.core import Refused, Stored
from bythebook.harness.entry import Entry
from bythebook.harness.events import ActRefused
from bythebook.harness.journal import MAX_TEXT, E, Journal, JournalKind
from bythebook.harness.workflows.steps import SYSTEM
from bythebook.rulebook.project import Project
from bythebook.store.store import Store

LOGBOOK = JournalKind("logbook", "l", "logbook", is_aside=True)


class Logbook(StrEnum):
    AUDITS = "audits"
    CONFIRMATIONS = "confirmations"
    KEYS = "keys"
    LOSSES = "losses"
    REFUSALS = "refusals"
    SEARCHES = "searches"
    SKILLS = "skills"

    def append(self, store: Store, actor: str, event: E) -> E:
        subject = f"{self}/{datetime.now(UTC):%Y-%m}"
        with store.transaction():
            return Journal.only(store, LOGBOOK, subject, SYSTEM, Stored()).append(actor, event)

    def events(self, store: Store, kind: type[E]) -> list[E]:
        return [event for journal in self.journals(store) for event in journal.events(kind)]

    def journals(self, store: Store) -> list[Journal]:
        """The logbook's monthly journals, oldest first."""
        return Journal.beginning(store, LOGBOOK, f"{self}/")

    def entries(self, store: Store) -> list[Entry]:
        return [entry for book in self.journals(store) for entry in book.entries()[1:]]


@contextmanager
def refusals_journalled(project: Project, actor: str, what: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        Logbook.REFUSALS.append(project.store, actor, ActRefused(attempted=what, reason=str(refusal)[:MAX_TEXT]))
        raise
