"""One release of a pack, and the record that a project keeps of the one that it took."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

import yaml

from bythebook.core import Record, Refused, Sha256, Words
from bythebook.rulebook import documents
from bythebook.rulebook.definitions import SUPERSEDED
from bythebook.rulebook.packs.files import Tree, archived, cleaned, digest_of, read_tree, unarchived
from bythebook.rulebook.packs.manifest import MANIFEST, PackManifest, PackName, PackVersion
from bythebook.rulebook.project import SETTINGS, Settings

PACK_LOCK = "rulebook/pack.lock"
BASE = "rulebook/pack.base.tar.gz"
PENDING = "rulebook/pack.pending.tar.gz"
"""While this exists, an upgrade is part written."""
RECORDS = (PACK_LOCK, BASE, PENDING)
BUNDLES = "rulebook/bundles/"
SKILLS_LOCK = "rulebook/skills.lock"

_SAMPLES = ("evals", "data", "pack")
FIRST_RELEASES = Path(__file__).with_name("first_releases")


class PackLock(Record):
    format: Literal["1"]
    name: PackName
    version: PackVersion
    source: Words
    digest: Sha256
    """The digest of the base's files."""


@dataclass(frozen=True)
class PackRelease:
    source: str
    files: Tree
    """All that is merged. The bundles are apart, since the lock names them and none ever changes."""
    bundles: Tree = field(default_factory=dict)
    samples: Tree = field(default_factory=dict)
    """A new project gets these, and an upgrade does not."""

    @classmethod
    def read(cls, root: Path, source: str, *, with_samples: bool = False) -> "PackRelease":
        """Only a shipped pack has samples. In any other folder, `data` would be somebody's deliveries."""
        if not (root / MANIFEST).is_file():
            raise Refused("{source} is no pack, since it has no {manifest}.", source=source, manifest=MANIFEST)
        found = cleaned(read_tree(root, follow_links=False))
        bundles = {name: content for name, content in found.items() if name.startswith(BUNDLES)}
        documents.load(root, MANIFEST, PackManifest)
        documents.load(root, SETTINGS, Settings)
        found.pop(SUPERSEDED, None)
        return cls(source, merged_files(found), bundles, read_tree(root, _SAMPLES if with_samples else ()))

    @classmethod
    def taken_by(cls, root: Path) -> "PackRelease":
        """The release as the project took it, whatever has become of its source."""
        if not (root / PACK_LOCK).exists():
            return _first_release_in(root)
        lock, files = documents.load(root, PACK_LOCK, PackLock), unarchived(root / BASE)
        if digest_of(files) != lock.digest:
            raise Refused(
                "{base} is not what {lock} names. Restore both from version control.", base=BASE, lock=PACK_LOCK
            )
        return cls(lock.source, files)

    @cached_property
    def manifest(self) -> PackManifest:
        return documents.parse(self.files[MANIFEST].decode(), PackManifest, MANIFEST)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.files)

    def record(self) -> Mapping[str, bytes]:
        """The two files by which a project knows what it took."""
        named = {"name": self.manifest.name, "version": self.manifest.version, "source": self.source}
        lock = yaml.safe_dump({"format": 1, **named, "digest": self.digest}, allow_unicode=True, sort_keys=False)
        heading = "# Written by `bythebook init` and `bythebook pack upgrade`.\n"
        return {BASE: archived(self.files), PACK_LOCK: (heading + lock).encode()}


def require_finished(root: Path) -> None:
    if (root / PENDING).exists():
        raise Refused("An upgrade of the pack was interrupted. Finish it with `bythebook pack upgrade --user U`.")


def merged_files(files: Tree) -> dict[str, bytes]:
    return {name: own for name, own in files.items() if not name.startswith(BUNDLES) and name not in RECORDS}


def _first_release_in(root: Path) -> PackRelease:
    """A project that recorded no pack is known by its files, of which most of one first release's must be there."""
    if (root / MANIFEST).exists():
        raise Refused(
            "This folder has {manifest} and no {lock}, so it is a pack itself. If it is a project, restore the lock "
            "from version control.",
            manifest=MANIFEST,
            lock=PACK_LOCK,
        )
    shares = {}
    releases = {path.name.partition(".")[0]: unarchived(path) for path in sorted(FIRST_RELEASES.glob("*.tar.gz"))}
    for name, files in releases.items():
        own = [path for path in files if path not in (SETTINGS, SKILLS_LOCK, MANIFEST)]
        shares[name] = sum((root / path).exists() for path in own) / len(own)
    name = max(shares, key=shares.__getitem__)
    if shares[name] <= 0.5:
        raise Refused("This project has no {lock}, and was not made from a shipped pack.", lock=PACK_LOCK)
    return PackRelease(name, releases[name])
