"""Lists all that a delivery holds, in a folder or at a URL, apart from the litter of systems and editors."""

import os
import re
import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from bythebook.core import Record, Refused, Sha256
from bythebook.intake.files.readers import SUFFIXES
from bythebook.store.files import LARGE, SETTLED_SECONDS
from bythebook.store.places import FilePlace, Info, MountedPlace

LARGEST_DELIVERY = 64 << 30
NAMED = 10

_LITTER = re.compile(
    r"\._.*|~\$.*|.*~|#.*#|.*\.sw[nop]|.*:zone\.identifier|(eh)?thumbs\.db|desktop\.ini|icon\r"
    r"|__macosx|\$recycle\.bin|system volume information|lost\+found|@eadir|_success|.*_\$folder\$",
    re.IGNORECASE,
)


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
    """These files are named as tables of the run, whether or not they proved readable."""
    unread: dict[str, FileFingerprint] = Field(default_factory=dict)
    spare: tuple[str, ...] = ()
    """The run has no use for these tables of the rulebook. Their files and control totals are expected."""


@dataclass(frozen=True)
class DeliveredFile:
    place: FilePlace
    info: Info

    @property
    def is_file(self) -> bool:
        return bool(self.info["type"] == "file")

    @property
    def _is_large(self) -> bool:
        return self.is_file and (self.info["size"] or 0) >= LARGE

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

    def fetch(self, target: Path) -> None:
        """A large object comes in parts, which must all be of the one that was listed."""
        is_there, now = self.place.get(target), self.place.info()
        if not is_there or not now or (_etag(now), now["size"]) != (_etag(self.info), self.info["size"]):
            raise Refused(
                "{source} changed while it was read. Wait until it is whole, then run again.", source=self.place.name
            )

    def _hash(self) -> str | None:
        """A file that is too large to be a table is not read through, since no run could have read it."""
        if not self.is_file or (self.info["size"] or 0) > LARGEST_DELIVERY:
            return None
        return self.place.sha256()


def listing(folder: FilePlace, aside: Collection[str] = ()) -> dict[str, DeliveredFile]:
    """Lists each file by its path from there. A linked or locked folder is not entered, and is listed as one."""
    return dict(sorted(_walk(folder, aside), key=lambda pair: pair[0]))


def some(names: Sequence[str]) -> str:
    """The first of those names, for a sentence."""
    return ", ".join(names[:NAMED]) + (f" … (+{len(names) - NAMED})" if len(names) > NAMED else "")


def _walk(folder: FilePlace, aside: Collection[str] = ()) -> Iterator[tuple[str, DeliveredFile]]:
    for name, info in folder.children():
        if name in aside or _is_litter(name, info):
            continue
        if info["type"] != "directory" or info.get("islink"):
            yield name, DeliveredFile(folder / name, info)
            continue
        try:
            yield from ((f"{name}/{inner}", file) for inner, file in _walk(folder / name))
        except PermissionError:
            yield name, DeliveredFile(folder / name, info)


def _etag(info: Info) -> str | None:
    return info.get("ETag") or info.get("etag")


def _is_litter(name: str, info: Info) -> bool:
    """A hidden file, or an empty one that flags a finished transfer, is litter unless it is named like data."""
    is_slight = name.startswith(".") or (info["type"] == "file" and info["size"] == 0)
    return bool(_LITTER.fullmatch(name)) or (is_slight and not name.lower().endswith(SUFFIXES))
