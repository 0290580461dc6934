"""A file or a folder at a URL. Every use of fsspec goes through here.

A question has three kinds of answer. What is missing gives None. What turns us away raises `Misconfigured`, and what
cannot be reached raises `Unavailable`. fsspec's `exists`, `isfile` and `isdir` blur the three, so none of them is used.
"""

import hashlib
import re
import shutil
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import IO, Any, Self, TypeVar

import fsspec
from fsspec.implementations.local import LocalFileSystem

from bythebook.core import Misconfigured, Unavailable, tr
from bythebook.store import s3
from bythebook.store.durable import whole
from bythebook.store.private import file_mode, folder_mode, new_folder

T = TypeVar("T")
Info = Mapping[str, Any]
"""What fsspec says of a file or a folder."""

_PASSWORD = re.compile(r"(?<=://)[^/@:]*:(?![0-9]+/)[^@\s]*@")
_MISSING = (FileNotFoundError, NotADirectoryError)


def is_url(place: str) -> bool:
    return "://" in place or s3.is_s3(place)


def place_at(url: str, url_of: Callable[[str], str]) -> "FilePlace":
    """`url_of` gives the connection that `s3://CONNECTION@bucket/key` names."""
    shown = _PASSWORD.sub("", url)
    if shown != url:
        raise Misconfigured(
            "The URL of {url} holds a password, which would go on the record. Give it in a connection, or in the "
            "driver's own settings.",
            url=shown,
        )
    if s3.is_s3(url):
        return S3Place(url.rstrip("/"), *s3.opened(url, url_of))
    if not is_url(url) or url.startswith("file://"):
        # fsspec would take a `::` in the path for a chain of file systems.
        return MountedPlace(url.rstrip("/"), LocalFileSystem(), LocalFileSystem._strip_protocol(url).rstrip("/"))
    try:
        system, path = fsspec.url_to_fs(url, skip_instance_cache=True, use_listings_cache=False)
    except (ImportError, ValueError) as error:
        raise Misconfigured("{url} cannot be opened: {error}", url=url, error=error) from None
    except Exception as error:  # noqa: BLE001 - some drivers connect at once, and each fails in its own way
        raise _failure(url, error, is_lasting=isinstance(error, PermissionError)) from None
    kind = MountedPlace if isinstance(system, LocalFileSystem) else FilePlace
    return kind(url.rstrip("/"), system, path.rstrip("/"))


@dataclass(frozen=True)
class FilePlace:
    """Nothing is remembered of it, so every answer is of this moment."""

    url: str
    system: Any
    path: str

    def __truediv__(self, name: str) -> Self:
        return replace(self, url=f"{self.url}/{name}", path=f"{self.path}/{name}")

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def parent(self) -> Self:
        return replace(self, url=self.url.rpartition("/")[0], path=self.path.rpartition("/")[0])

    def info(self) -> Info | None:
        return self._maybe(lambda: self.system.info(self.path))

    def children(self) -> list[tuple[str, Info]]:
        """What the folder holds, each with its name. An object store's marker of the folder itself is left out."""
        found = []
        for info in self._maybe(lambda: self.system.ls(self.path, detail=True)) or ():
            if (own := info["name"].rstrip("/")) != self.path:
                found.append((own.rpartition("/")[2], info))
            elif info["type"] == "directory" and own != info["name"]:
                # Keys with a doubled slash lie in a folder with no name, which fsspec cannot enter.
                found.append(("/", info | {"type": "other"}))
        return found

    def is_surely_gone(self) -> bool:
        """Of a folder that is missing: whether it was cleared away. A share that is not mounted lacks the one above."""
        return self.parent.info() is not None

    def modified(self) -> datetime | None:
        return self._maybe(lambda: self.system.modified(self.path))

    def read_with(self, read: Callable[[IO[bytes]], T]) -> T | None:
        """What that function makes of the open file. Whatever it raises counts as a failure of the place."""

        def opened() -> T:
            with self.system.open(self.path, "rb") as file:
                return read(file)

        return self._maybe(opened)

    def sha256(self) -> str | None:
        return self.read_with(lambda file: hashlib.file_digest(file, "sha256").hexdigest())  # type: ignore[arg-type]

    def read_bytes(self) -> bytes:
        return bytes(self._surely(lambda: self.system.cat_file(self.path)))

    def get(self, target: Path) -> bool:
        """Copies the file here, and returns whether it was there."""
        return self._maybe(lambda: self.system.get_file(self.path, str(target)) or True) is not None

    def put(self, source: Path, *, is_public: bool = False, for_group: bool = False) -> None:
        """The file is never seen half written. On a file system it is its owner's alone, unless those say otherwise."""
        pending = f"{self.parent.path}/.partial-{uuid.uuid4().hex}"
        self._surely(lambda: self.system.makedirs(self.parent.path, exist_ok=True))
        self._surely(lambda: self.system.put_file(str(source), pending))
        self._surely(lambda: self.system.mv(pending, self.path))

    def delete(self) -> None:
        self._maybe(lambda: self.system.rm_file(self.path))

    def _maybe(self, ask: Callable[[], T]) -> T | None:
        try:
            return ask()
        except Exception as error:  # noqa: BLE001 - each driver fails in its own way, and botocore's with no OSError
            if isinstance(error, _MISSING) and not self._is_lasting(error):
                return None
            raise self._failure(error) from None

    def _surely(self, ask: Callable[[], T]) -> T:
        try:
            return ask()
        except Exception as error:  # noqa: BLE001 - as above
            raise self._failure(error) from None

    def _is_lasting(self, error: Exception) -> bool:
        return isinstance(error, PermissionError)

    def _failure(self, error: Exception) -> Exception:
        return _failure(self.url, error, is_lasting=self._is_lasting(error))


class MountedPlace(FilePlace):
    """In this machine's file system."""

    def put(self, source: Path, *, is_public: bool = False, for_group: bool = False) -> None:
        def copy() -> None:
            target = Path(self.path)
            if is_public:
                target.parent.mkdir(parents=True, exist_ok=True)
            new_folder(target.parent, folder_mode(shared=True) if for_group else None)
            with whole(target, is_public=is_public, mode=file_mode(shared=True) if for_group else None) as pending:
                shutil.copyfile(source, pending)

        self._surely(copy)


class OwnFolder(MountedPlace):
    """A delivery's folder on this machine. What cannot be read there is a finding, so errors are left as they are."""

    @classmethod
    def at(cls, folder: Path) -> Self:
        return cls(str(folder), LocalFileSystem(), str(folder).rstrip("/"))

    def _failure(self, error: Exception) -> Exception:
        return error


class S3Place(FilePlace):
    """A bucket has no folders to make, and shows an object only when it is whole."""

    def is_surely_gone(self) -> bool:
        """A prefix goes with its last object, and a bucket that has answered is there."""
        return True

    def put(self, source: Path, *, is_public: bool = False, for_group: bool = False) -> None:
        patience = s3.seconds_to_send(source.stat().st_size)
        self._surely(lambda: self.system.put_file(str(source), self.path, timeout=patience))

    def _is_lasting(self, error: Exception) -> bool:
        return s3.is_lasting(error)

    def _failure(self, error: Exception) -> Exception:
        return _failure(self.url, s3.cause_of(error), is_lasting=self._is_lasting(error))


def _failure(url: str, error: BaseException, *, is_lasting: bool) -> Unavailable:
    said = _PASSWORD.sub("", " ".join(str(error).split())).rstrip(".")
    why = tr("it did not answer in time") if isinstance(error, TimeoutError) else said or type(error).__name__
    if is_lasting:
        return Misconfigured(
            "{url} cannot be used: {why}. Check the URL, the credentials and their rights, then try again.",
            url=url,
            why=why,
        )
    return Unavailable(
        "{url} could not be read or written: {why}. See that it is there and has room, then try again.",
        url=url,
        why=why,
    )
