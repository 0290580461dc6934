"""Copies released files out of the store, into a folder that is never seen half written."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal, Protocol

from bythebook.core import Refused, Sha256, Stored, Text, sha256, tr
from bythebook.harness.journal import Journal
from bythebook.harness.seals import SEAL, seals_in
from bythebook.store.durable import sync, writing
from bythebook.store.files import hash_of
from bythebook.store.places import FilePlace
from bythebook.store.private import folder_mode, is_shared, new_file, set_mode

MANIFEST = "manifest.json"


class DoNotSend(StrEnum):
    """Why something that was released must not be sent. Its name goes into the names of folders and files."""

    TEST = "test"
    RETURNED = "returned"
    SUPERSEDED = "superseded"

    @property
    def text(self) -> Text:
        return {
            DoNotSend.TEST: tr("TEST edition, not to be filed"),
            DoNotSend.RETURNED: tr("RETURNED by the regulator"),
            DoNotSend.SUPERSEDED: tr("SUPERSEDED by a later edition"),
        }[self]


class Manifest(Protocol):
    """What the harness reads of the record of a release. The record itself is written into the folder."""

    @property
    def digest(self) -> str: ...

    @property
    def files(self) -> Mapping[str, str]: ...

    def model_dump(self, *, mode: Literal["json"], exclude_unset: bool) -> dict[str, Any]: ...


class ReleaseManifest(Stored):
    """The manifest of a workflow that needs no other."""

    run: str
    digest: Sha256
    test_project: bool
    maker: str
    signers: tuple[str, ...]
    files: dict[str, Sha256]


def stage(journal: Journal, manifest: Manifest, out: Path) -> Path:
    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        staged = Path(tempfile.mkdtemp(prefix=_prefix(journal), dir=out))
        try:
            set_mode(staged, folder_mode(shared=is_shared(out)))
            for name, content in manifest.files.items():
                new_file(staged / name)
                shutil.copyfile(journal.store.files.path(content), staged / name)
            for name, text in _papers(journal, manifest).items():
                new_file(staged / name)
                (staged / name).write_bytes(text)
            for path in (*staged.iterdir(), staged):
                sync(path)
        except BaseException:
            shutil.rmtree(staged)
            raise
    return staged


def publish(journal: Journal, staged: Path, target: Path) -> Path:
    """Call it after the commit. It clears away what other releases of the run have staged, whether killed or slower."""
    with journal.store.transaction(), writing(target):
        if not target.exists():
            staged.rename(target)
            sync(target.parent)
        same = _hashes(staged).items() <= _hashes(target).items()
        for left in target.parent.glob(f"{_prefix(journal)}*") if same else [staged]:
            shutil.rmtree(left)
    if not same:
        raise _taken(target)
    return target


def send(folder: Path, target: FilePlace) -> None:
    """Copies what a URL lacks of a released folder. The manifest goes last, so a folder that has one is whole."""
    ours = _hashes(folder)
    theirs = {name: (target / name).sha256() for name in ours.keys() & dict(target.children()).keys()}
    if not theirs.items() <= ours.items():
        raise _taken(target.url)
    for name in sorted(ours.keys() - theirs.keys(), key=lambda name: (name == MANIFEST, name)):
        (target / name).put(folder / name)


def fetched(released: FilePlace, scratch: Path) -> Path:
    """A copy of the released folder at a URL, to be held against the record."""
    children = released.children()
    if not children:
        raise Refused("There is nothing at {url}.", url=released.url)
    (folder := scratch / released.name).mkdir(exist_ok=True)
    for name, info in children:
        if info["type"] == "file":
            (released / name).get(folder / name)
        else:
            (folder / f"{name.strip('./')}…").mkdir(exist_ok=True)
    return folder


def released_files(journal: Journal, manifest: Manifest) -> dict[str, bytes]:
    """The whole released folder, with its manifest and seal, by the files' names."""
    own = {name: journal.store.files.path(content).read_bytes() for name, content in manifest.files.items()}
    return dict(sorted((own | _papers(journal, manifest)).items()))


def of_folder(journal: Journal, manifest: Manifest, folder: Path) -> Iterator[Text]:
    """Yields each way in which a folder is not just what was released: a file changed, deleted or added."""
    released = {**manifest.files, **{name: sha256(text) for name, text in _papers(journal, manifest).items()}}
    try:
        found = {path.name: path.is_file() and hash_of(path) for path in sorted(folder.iterdir())}
    except OSError as error:
        raise Refused(
            "{filename} cannot be read: {strerror}.", filename=error.filename, strerror=error.strerror
        ) from None
    for name in released | found:
        if name not in found:
            yield tr("{file} was released, and is missing", file=folder / name)
        elif name not in released:
            yield tr("{file} is no part of what was released", file=folder / name)
        elif found[name] != released[name]:
            yield tr("{file} is not the file that was released", file=folder / name)


def _taken(target: Path | str) -> Refused:
    return Refused(
        "The release is recorded, but {target} holds other files. Release again to another folder.", target=target
    )


def _papers(journal: Journal, manifest: Manifest) -> dict[str, bytes]:
    """The manifest and the seal. A field that was added since the release stays out, so the bytes never change."""
    text = json.dumps(manifest.model_dump(mode="json", exclude_unset=True), ensure_ascii=False, indent=2)
    papers = {MANIFEST: f"{text}\n".encode()}
    if seals := seals_in(journal):
        papers[SEAL] = seals[0].content
    return papers


def _prefix(journal: Journal) -> str:
    """The opening holds a random id, since another store's r-0001 may be released into the same folder."""
    return f".partial-{sha256(journal.opening.uuid.encode())[:16]}-"


def _hashes(folder: Path) -> Mapping[str, str]:
    return {path.name: hash_of(path) for path in folder.glob("*") if path.is_file()}
