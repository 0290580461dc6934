"""A seal is a signature on a journal's head, by a key that the store does not hold.

Whoever can write to the store can change a journal and hash it all again, but cannot sign the result. They can still
cut it off, seal and all, so a copy of each seal is kept outside the store.
"""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import ValidationError

from bythebook.core import Refused, Sha256, Stored, Text, canonical, sha256, tr
from bythebook.harness import keys
from bythebook.harness.events import Sealed
from bythebook.harness.journal import Journal
from bythebook.harness.workflows.steps import SYSTEM
from bythebook.rulebook.project import Project
from bythebook.store.durable import whole, writing
from bythebook.store.places import FilePlace

KEY_VARIABLE = "BYTHEBOOK_SEAL_KEY"
SEAL = "seal.json"
_TEST_KEY = "test-key"


class Seal(Stored):
    subject: str
    """A run's id, or a parcel's name."""
    entries: int
    head: Sha256
    at: datetime
    key: Sha256
    """The public key, which is its own name."""
    signature: str = ""

    @classmethod
    def parse(cls, content: bytes, name: object) -> "Seal":
        try:
            return cls.model_validate_json(content)
        except ValidationError:
            raise Refused("{name} cannot be read as a seal.", name=name) from None

    @property
    def content(self) -> bytes:
        return self.model_dump_json(indent=2).encode() + b"\n"

    @property
    def message(self) -> bytes:
        return canonical(["bythebook seal", self.format, self.subject, self.entries, self.head, self.at.isoformat()])

    @property
    def is_genuine(self) -> bool:
        return keys.is_signed(self.key, self.signature, self.message)

    def objections(self, journal: Journal, trusted: Iterable[str]) -> Iterator[Text]:
        lines, count, day = journal.lines(), self.entries, self.at.date()
        if not self.is_genuine:
            yield tr("a seal's signature is false")
        elif self.key not in trusted:
            yield tr("a seal is by the key {key}, which is not trusted", key=self.key)
        elif self.subject != journal.run:
            yield tr("a seal is of {run}", run=self.subject)
        elif (now := len(lines)) < count:
            yield tr(
                "{count} entries were sealed on {day}, and the journal now has {now}", count=count, day=day, now=now
            )
        elif sha256(lines[count - 1].encode()) != self.head:
            yield tr("the first {count} entries are not those that were sealed on {day}", count=count, day=day)


@dataclass(frozen=True)
class Seals:
    """The folder of trusted public keys and of copies of seals, and the key that signs."""

    project: Project

    @property
    def folder(self) -> Path:
        return self._outside_the_store(self.project.settings.seals.folder)

    @property
    def trusted(self) -> set[str]:
        """The test key lies in that folder for anyone to use, so production does not trust it."""
        paths = (path for path in self.folder.glob("*.pub") if self.project.is_test or path.stem != _TEST_KEY)
        return {path.read_text("ascii", "replace").strip() for path in paths if path.is_file()}

    @property
    def test_keys(self) -> set[str]:
        return {path.read_text("ascii", "replace").strip() for path in self.folder.glob(f"{_TEST_KEY}.pub")}

    def new_key(self, path: Path) -> str:
        """Returns the public key, which is trusted from now on."""
        path = self._outside_the_store(path)
        if path.exists():
            raise Refused("{path} cannot be written: File exists.", path=path)
        public = keys.public(key := Ed25519PrivateKey.generate())
        trusted = self.folder / f"{_TEST_KEY if path == self._test_key else public[:16]}.pub"
        # The public half goes first: a private key that is left without it could never seal, nor be made again.
        with writing(trusted):
            self.folder.mkdir(parents=True, exist_ok=True)
            with whole(trusted, is_public=True) as pending:
                pending.write_text(public + "\n", "ascii")
        try:
            keys.save(key, path)
        except Refused:
            trusted.unlink()
            raise
        return public

    def sign(self, subject: str, entries: int, head: str) -> Seal:
        key = self._key()
        seal = Seal(subject=subject, entries=entries, head=head, at=datetime.now(UTC), key=keys.public(key))
        return seal.model_copy(update={"signature": key.sign(seal.message).hex()})

    def seal(self, journal: Journal) -> Seal:
        """Call it in the transaction that it is to cover, and `copy_out` after that."""
        seal = self.sign(journal.run, len(journal.entries()), journal.head())
        journal.append(SYSTEM, Sealed(key=seal.key, seal=journal.store.files.put_record(seal)))
        return seal

    def copy_out(self, journal: Journal) -> None:
        """A copy is written once, and is open to all, since it holds nothing of customers'."""
        copies = self._copies
        with journal.store.files.scratch() as scratch:
            for seal in seals_in(journal):
                if not (copy := copies / f"{seal.subject}.{seal.head[:16]}.json").info():
                    (scratch / SEAL).write_bytes(seal.content)
                    copy.put(scratch / SEAL, is_public=True)

    def copies(self, journal: Journal) -> list[Seal]:
        return self._copies_named(rf"{journal.run}\..*")

    def all_copies(self) -> list[Seal]:
        return self._copies_named(r"[a-z]-[0-9]+\.[0-9a-f]+\.json")

    def _copies_named(self, pattern: str) -> list[Seal]:
        copies = self._copies
        own = (copies / name for name in sorted(dict(copies.children())) if re.fullmatch(pattern, name))
        return [Seal.parse(copy.read_bytes(), copy.url) for copy in own]

    @property
    def _copies(self) -> FilePlace:
        return self.project.place(self.project.settings.seals.copies or str(self.folder))

    @property
    def _test_key(self) -> Path:
        return self.folder / f"{_TEST_KEY}.pem"

    def _key(self) -> Ed25519PrivateKey:
        named = os.environ.get(KEY_VARIABLE) or self.project.settings.seals.key
        if not named and not self.project.is_test:
            raise Refused(
                "There is no key to seal with. Run `bythebook seal-key FILE`, and name FILE in {key_variable}.",
                key_variable=KEY_VARIABLE,
            )
        if not named and not self._test_key.exists():
            self.new_key(self._test_key)
        path = self._outside_the_store(named or self._test_key)
        key = keys.load(path)
        if keys.public(key) not in self.trusted:
            raise Refused(
                "{folder} holds no public key of {path}, so no audit would accept its seal.",
                folder=self.folder,
                path=path,
            )
        return key

    def _outside_the_store(self, name: str | Path) -> Path:
        path = (self.project.root / name).resolve()
        if path.is_relative_to(self.project.store.root.resolve()):
            raise Refused("{name} is inside the store, where a seal would protect nothing.", name=name)
        return path


def seals_in(journal: Journal) -> list[Seal]:
    return [journal.store.files.record(event.seal, Seal) for event in journal.events(Sealed)]
