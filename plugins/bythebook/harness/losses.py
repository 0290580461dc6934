"""Seals that the records no longer bear out, as after a restore from an older backup.

Such a seal says that something was released or marked which the records do not know of. Nothing more is released
until the records are back, or a person has declared the loss under the seal key, with what had been sent.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

from bythebook.core import Refused, digest, sha256, tr
from bythebook.harness.entry import SUBJECT, TEXT, Event, SpaceSeparated, StoredIn, detail
from bythebook.harness.journal import Journal, JournalKind
from bythebook.harness.logbook import Logbook
from bythebook.harness.seals import Seal, Seals
from bythebook.rulebook.project import Project
from bythebook.store import schema

_LOST = "lost"


class LossDeclared(Event):
    act = "registered"

    id: Annotated[str, SUBJECT]
    reason: Annotated[str, TEXT]
    heads: Annotated[SpaceSeparated, detail("heads")]
    sent: Annotated[dict[str, str], StoredIn("details")]
    """What later releases must know of the lost one, such as the numbers of its editions."""
    signed: Annotated[str, detail("signed")] = ""
    """A seal on the declaration's fingerprint, as JSON."""

    def fingerprint(self, actor: str) -> str:
        return digest([self.id, self.sent | {"heads": " ".join(self.heads)}, self.reason, actor])


@dataclass(frozen=True)
class Losses:
    project: Project
    keys: Collection[str] | None = None
    """The keys to trust in place of the project's."""

    def undeclared(self) -> list[Seal]:
        """The seals that the records lack and that nobody has declared lost, oldest first."""
        seals = self._binding(Seals(self.project).all_copies())
        return sorted((seal for seal in seals if not self._is_borne_out(seal)), key=lambda seal: seal.at)

    def require_none(self) -> None:
        if lost := self.undeclared():
            ids = list(dict.fromkeys(seal.subject for seal in lost))
            raise Refused(
                "The records are older than the seals: they lack what was sealed for {ids} from {at:%Y-%m-%d %H:%M} "
                "UTC on, so a release now could repeat an edition that has been sent. Restore newer records. If there "
                "are none, run `bythebook lost {other_ids} --edition DIR --reason TEXT`, where DIR is the folder that "
                "it released.",
                ids=", ".join(ids),
                at=lost[0].at,
                other_ids=ids[0],
            )

    def declare(self, kind: JournalKind, seals: list[Seal], sent: dict[str, str], reason: str, actor: str) -> None:
        """The seals are all of one journal, which was of that kind."""
        first = seals[0]
        event = LossDeclared(id=first.subject, reason=reason, heads=tuple(seal.head for seal in seals), sent=sent)
        signed = Seals(self.project).sign(_LOST, len(seals), event.fingerprint(actor)).model_dump_json()
        number = -_number(first) if kind.is_aside else _number(first)
        with self.project.store.transaction() as connection:
            # A new run must not take the id, which is in the name of a folder that has been sent.
            if not connection.execute(schema.runs.select().filter_by(number=number)).first():
                row = {"number": number, "kind": _LOST, "subject": first.subject, "head": first.head}
                connection.execute(schema.runs.insert().values(row))
            Logbook.LOSSES.append(self.project.store, actor, event.model_copy(update={"signed": signed}))

    def declarations(self) -> Iterator[LossDeclared]:
        """Whoever can only write to the store cannot make one, and so cannot hide a journal that they have cut off."""
        trusted = self._trusted
        for event in Logbook.LOSSES.events(self.project.store, LossDeclared):
            signed = Seal.parse(event.signed.encode(), tr("The declaration of {id}", id=event.id))
            if signed.head == event.fingerprint(event.actor) and signed.is_genuine and signed.key in trusted:
                yield event

    def copies(self, journal: Journal) -> list[Seal]:
        """The copies of its seals that a journal must bear out."""
        return self._binding(Seals(self.project).copies(journal))

    @property
    def _trusted(self) -> set[str]:
        return set(self.keys or Seals(self.project).trusted)

    def _binding(self, seals: Iterable[Seal]) -> list[Seal]:
        """Leaves out those that were declared lost and, where it is not trusted, those of the test key."""
        declared = {head for event in self.declarations() for head in event.heads}
        of_tests = Seals(self.project).test_keys - self._trusted
        return [seal for seal in seals if seal.head not in declared and seal.key not in of_tests]

    def _is_borne_out(self, seal: Seal) -> bool:
        journal = Journal.stored_as(self.project.store, seal.subject)
        lines = journal.lines() if journal else []
        return len(lines) >= seal.entries and sha256(lines[seal.entries - 1].encode()) == seal.head


def _number(seal: Seal) -> int:
    return int(seal.subject.partition("-")[2])
