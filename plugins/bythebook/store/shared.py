"""Files in a folder or an object store that several machines reach through fsspec."""

import shutil
import stat
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import fsspec
from fsspec.implementations.local import LocalFileSystem

from bythebook.core import Refused, Unavailable
from bythebook.store.durable import whole
from bythebook.store.files import Files
from bythebook.store.private import file_mode, folder_mode, new_folder, set_mode

_LOCAL = ("file://", "local://")


def is_url(place: str) -> bool:
    return "://" in place


@contextmanager
def reaching(url: str) -> Iterator[tuple[Any, str]]:
    """Yields the file system, and the path in it."""
    try:
        system, path = fsspec.url_to_fs(url, skip_instance_cache=True)
    except (ImportError, ValueError) as error:
        raise Refused("{url} cannot be opened: {error}", url=url, error=error) from None
    try:
        yield system, path.rstrip("/")
    except OSError as error:
        raise Unavailable(
            "{url} could not be read or written: {why}. See that it is there and has room, then try again.",
            url=url,
            why=error,
        ) from None


def upload(source: Path, url: str, *, for_group: bool = False) -> None:
    """The copy is never seen half written, nor by other accounts of a file system, unless it is `for_group`."""
    with reaching(url) as (system, target):
        if isinstance(system, LocalFileSystem):
            new_folder(Path(target).parent, folder_mode(shared=True) if for_group else None)
            with whole(Path(target), mode=file_mode(shared=True) if for_group else None) as pending:
                shutil.copyfile(source, pending)
        else:
            system.makedirs(target.rpartition("/")[0], exist_ok=True)
            system.put_file(str(source), partial := f"{target}.{uuid.uuid4().hex}.partial")
            system.mv(partial, target)


def write_once(system: Any, path: str, content: bytes) -> None:
    """Writes a seal. An object store shows a file only when it is whole, and a locked one refuses a rename."""
    if isinstance(system, LocalFileSystem):
        with whole(Path(path), is_public=True) as pending:
            pending.write_bytes(content)
    else:
        system.pipe_file(path, content)


class SharedFiles(Files):
    """What this process has fetched lasts only as long as it does, so what it verifies is the shared copy."""

    def __init__(self, url: str) -> None:
        self._url = url.rstrip("/")
        self._fetched = tempfile.TemporaryDirectory(prefix="bythebook-")
        self.is_in_use = False
        """Whether files are known to have been stored, so that a place with none is not the store."""
        super().__init__(Path(self._fetched.name))
        self._close_to_others()

    def _close_to_others(self) -> bool:
        """Closes a shared folder to others. Returns whether its group can write to it, as a team's accounts must."""
        if not self._url.startswith(_LOCAL) and is_url(self._url):
            return False
        with reaching(self._url) as (_, path):
            place, files = Path(path), Path(path, "files")
            if not files.is_dir():
                return place.is_dir() and bool(place.stat().st_mode & stat.S_IWGRP)
            is_for_group = bool(files.stat().st_mode & stat.S_IWGRP)
            set_mode(files, folder_mode(shared=is_for_group))
            return is_for_group

    def _is_kept(self, name: str, data: bytes) -> bool:
        """This process's own copy says nothing of the shared one."""
        return False

    def _move_in(self, path: Path, name: str) -> str:
        super()._move_in(path, name)
        if self.is_in_use:
            self._require_there()
        upload(self._place(name), self._shared(name), for_group=self._close_to_others())
        self.is_in_use = True
        return name

    def path(self, name: str) -> Path:
        if not (place := self._place(name)).exists():
            if not self.has(name):
                self._require_there()
                return super().path(name)
            with self.scratch() as folder, reaching(self._shared(name)) as (system, source):
                system.get_file(source, str(folder / name))
                place.parent.mkdir(parents=True, exist_ok=True)
                (folder / name).replace(place)
        return super().path(name)

    def has(self, name: str) -> bool:
        with reaching(self._shared(name)) as (system, path):
            return bool(system.isfile(path))

    def untouched_since(self, moment: datetime, names: Iterable[str]) -> dict[str, int]:
        found = {}
        for name in filter(self.has, sorted(names)):
            with reaching(self._shared(name)) as (system, path):
                if system.modified(path) <= moment:
                    found[name] = system.size(path)
        return found

    def delete(self, name: str) -> None:
        with reaching(self._shared(name)) as (system, path):
            system.rm_file(path)

    def close(self) -> None:
        self._fetched.cleanup()

    def _require_there(self) -> None:
        """A share that is no longer mounted is an empty folder, and what is written there is lost when it returns."""
        with reaching(self._url) as (system, path):
            if not system.exists(f"{path}/files"):
                raise Unavailable(
                    "{url} holds none of the stored files. See that it is mounted, then try again.", url=self._url
                )

    def _shared(self, name: str) -> str:
        return f"{self._url}/files/{name[:2]}/{name}"
