"""Seals that the records no longer bear out, as after a restore from an older backup.

Such a seal says that something was released or marked which the records do not know of. Nothing more is released
until the records are back, or a person has declared the loss under the seal key, with what had been sent.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from bythebook.core.digest import digest, sha256
from bythebook.core.errors import Refused
from bythebook.harness.journal import Act, Entry, Journal
from bythebook.harness.logbook import Logbook
from bythebook.harness.seals import Seal, Seals
from bythebook.rulebook.project import Project
from bythebook.store import schema

_LOST = "lost"
_SIGNED = "signed"
_HEADS = "heads"


@dataclass(frozen=True)
class Losses:
    project: Project
    keys: Collection[str] | None = None
    """To trust in place of the project's."""

    def undeclared(self) -> list[Seal]:
        """Oldest first."""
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

    def declare(self, seals: Iterable[Seal], sent: Mapping[str, str], reason: str, actor: str) -> Entry:
        """The seals are of one journal. `sent` is what later releases must know of it."""
        first, *_ = seals = list(seals)
        details = {**sent, _HEADS: " ".join(seal.head for seal in seals)}
        signed = Seals(self.project).sign(_LOST, len(seals), _declaration(first.subject, details, reason, actor))
        details[_SIGNED] = signed.model_dump_json()
        with self.project.store.transaction() as connection:
            # A new run must not take the id, which is in the name of a folder that has been sent.
            if not connection.execute(schema.runs.select().filter_by(number=_number(first))).first():
                row = {"number": _number(first), "kind": _LOST, "subject": first.subject, "head": first.head}
                connection.execute(schema.runs.insert().values(row))
            fields = {"subject": first.subject, "text": reason, "details": details}
            return Logbook.LOSSES.write(self.project.store, actor, Act.REGISTERED, **fields)

    def declarations(self) -> Iterator[Entry]:
        """Whoever can only write to the store cannot make one, and so cannot hide a journal that they have cut off."""
        trusted = self._trusted
        for entry in Logbook.LOSSES.entries(self.project.store):
            details = dict(entry.details)
            signed = Seal.parse(details.pop(_SIGNED, "").encode(), f"The declaration of {entry.subject}")
            is_of_this = signed.head == _declaration(entry.subject, details, entry.text, entry.actor)
            if is_of_this and signed.is_genuine and signed.key in trusted:
                yield entry

    def copies(self, journal: Journal) -> list[Seal]:
        """The copies of its seals that a journal must bear out."""
        return self._binding(Seals(self.project).copies(journal))

    @property
    def _trusted(self) -> set[str]:
        return set(self.keys or Seals(self.project).trusted)

    def _binding(self, seals: Iterable[Seal]) -> list[Seal]:
        """Leaves out those that were declared lost and, where it is not trusted, those of the test key."""
        declared = {head for entry in self.declarations() for head in entry.details[_HEADS].split()}
        of_tests = Seals(self.project).test_keys - self._trusted
        return [seal for seal in seals if seal.head not in declared and seal.key not in of_tests]

    def _is_borne_out(self, seal: Seal) -> bool:
        lines = Journal(self.project.store, _LOST, _number(seal)).lines()
        return len(lines) >= seal.entries and sha256(lines[seal.entries - 1].encode()) == seal.head


def _number(seal: Seal) -> int:
    return int(seal.subject.partition("-")[2])


def _declaration(subject: str, details: Mapping[str, str], reason: str, actor: str) -> str:
    return digest([subject, dict(details), reason, actor])
