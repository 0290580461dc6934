"""Lists all that a delivery holds, in a folder or at a URL, apart from the litter of systems and editors."""

import os
import re
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from bythebook.core import Record, Refused, Sha256
from bythebook.intake.files.readers import SUFFIXES
from bythebook.intake.words import FileWords
from bythebook.store.files import LARGE, SETTLED_SECONDS
from bythebook.store.places import FilePlace, Info, MountedPlace, OwnFolder

LARGEST_DELIVERY = 64 << 30
NAMED = 10

_LITTER = re.compile(
    r"\._.*|\.ds_store|~\$.*|.*~|#.*#|.*\.sw[nop]|.*:zone\.identifier|(eh)?thumbs\.db|desktop\.ini|icon\r"
    r"|__macosx|\$recycle\.bin|system volume information|lost\+found|@eadir|.*_\$folder\$",
    re.IGNORECASE,
)
TEMPORARY = re.compile(r"_temporary|_tmp\..*|\.(?:spark|hive)-staging.*")
"""A job keeps its parts in such a folder until it has written them all."""


class FileFingerprint(Record):
    """A file as a run found it."""

    sha256: Sha256 | None = None
    """It has none if it could not be opened, or if it is a large table, which is hashed as it is stored."""
    stamp: str | None = None
    """A large file is stamped with what its file system says of it. No write leaves that as it was."""


class Delivery(Record):
    """What a run found besides its tables' rows. Files go by their paths within the delivery."""

    project: str
    """This was the project's folder, by which a delivery that has moved with it is found again."""
    tables: dict[str, FileFingerprint] = Field(default_factory=dict)
    """These files hold something that is named as a table of the run, whether or not it proved readable."""
    unread: dict[str, FileFingerprint] = Field(default_factory=dict)
    spare: tuple[str, ...] = ()
    """The run has no use for these tables of the rulebook. Their files and control totals are expected."""


@dataclass(frozen=True)
class DeliveredFile:
    place: FilePlace
    info: Info

    @classmethod
    def at(cls, path: Path) -> "DeliveredFile":
        return cls(OwnFolder.at(path), {"type": "file", "size": path.stat().st_size})

    @property
    def is_file(self) -> bool:
        return bool(self.info["type"] == "file")

    @property
    def size(self) -> int:
        return int(self.info["size"] or 0)

    @property
    def _is_large(self) -> bool:
        return self.is_file and self.size >= LARGE

    def is_slight(self, path: str) -> bool:
        return is_slight(path, self.size if self.is_file else 1)

    def stamp(self) -> str | None:
        if not self._is_large:
            return None
        if not isinstance(self.place, MountedPlace):
            return _etag(self.info)
        # A network file system asks its server again only when the file is opened.
        with Path(self.place.path).open("rb") as file:
            found = os.fstat(file.fileno())
        if time.time() - found.st_ctime < SETTLED_SECONDS:
            return None
        return f"{found.st_size} {found.st_ino} {found.st_mtime_ns} {found.st_ctime_ns}"

    def seen(self, *, is_table: bool = False) -> FileFingerprint:
        try:
            return FileFingerprint(stamp=self.stamp(), sha256=None if is_table and self._is_large else self._hash())
        except PermissionError:
            return FileFingerprint()

    def is_as(self, seen: FileFingerprint) -> bool:
        if seen.stamp and seen.stamp == self.stamp():
            return True
        return (self._hash() if seen.sha256 else self.seen().sha256) == seen.sha256

    def local(self, target: Path) -> Path:
        """The file on this machine, which is fetched to `target` if it lies elsewhere.

        A large object comes in pieces, which must all be of the one that was listed.
        """
        if isinstance(self.place, OwnFolder):
            return Path(self.place.path)
        is_there, now = self.place.get(target), self.place.info()
        if not is_there or not now or (_etag(now), now["size"]) != (_etag(self.info), self.info["size"]):
            raise Refused(
                "{source} changed while it was read. Wait until it is whole, then run again.", source=self.place.name
            )
        return target

    def _hash(self) -> str | None:
        """A file that is too large to be a table is not read through, since no run could have read it."""
        if not self.is_file or self.size > LARGEST_DELIVERY:
            return None
        return self.place.sha256()


def listing(folder: FilePlace, aside: Collection[str] = ()) -> dict[str, DeliveredFile]:
    """Lists each file by its path from there. A linked, locked or hidden folder is listed as one, unentered."""
    found = ((path, file) for path, file in _walk(folder, aside) if is_listed(path))
    return dict(sorted(found, key=lambda pair: pair[0]))


def is_listed(path: str) -> bool:
    """What is slight is listed too, since it may be a flag, a marker of a table's parts, or an empty part."""
    return not any(map(is_litter, path.split("/")))


def is_litter(name: str) -> bool:
    return bool(_LITTER.fullmatch(name))


def is_slight(path: str, size: int) -> bool:
    """Whether a file is hidden, or only flags a finished write or transfer, and is not named like data."""
    *folders, name = path.lower().split("/")
    is_flag = name.startswith(".") or name == "_success" or size == 0
    return any(one.startswith(".") and one.strip(".") for one in folders) or (
        is_flag and not name.endswith((*SUFFIXES, ".gz", ".zip"))
    )


def as_text_name(name: bytes) -> str:
    """A name comes in the code page of the machine that wrote it."""
    for encoding in (one for one in FileWords.known().encodings if one != "utf_16"):
        with suppress(UnicodeError):
            return name.decode(encoding)
    return name.decode(errors="backslashreplace")


def some(names: Sequence[str]) -> str:
    """The first of those names, for a sentence."""
    return ", ".join(names[:NAMED]) + (f" … (+{len(names) - NAMED})" if len(names) > NAMED else "")


def _walk(folder: FilePlace, aside: Collection[str] = ()) -> Iterator[tuple[str, DeliveredFile]]:
    children = dict(folder.children())
    for own, info in children.items():
        name, place = as_text_name(os.fsencode(own)), folder / own
        if name != own and name in children:
            name = os.fsencode(own).decode(errors="backslashreplace")
        if name in aside or is_litter(name):
            continue
        if info["type"] != "directory" or info.get("islink") or name.startswith(".") or TEMPORARY.fullmatch(name):
            yield name, DeliveredFile(place, info)
            continue
        try:
            yield from ((f"{name}/{inner}", file) for inner, file in _walk(place))
        except PermissionError:
            yield name, DeliveredFile(place, info)


def _etag(info: Info) -> str | None:
    return info.get("ETag") or info.get("etag")
