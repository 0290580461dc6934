"""The store's files in a folder or an object store that several machines reach."""

import stat
import tempfile
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from bythebook.core import Unavailable
from bythebook.store.files import Files
from bythebook.store.places import FilePlace, MountedPlace
from bythebook.store.private import folder_mode, set_mode


class SharedFiles(Files):
    """What this process has fetched lasts only as long as it does, so what it verifies is the shared copy."""

    def __init__(self, place: FilePlace) -> None:
        self._home = place
        self._fetched = tempfile.TemporaryDirectory(prefix="bythebook-")
        self._is_found = False
        self.is_in_use = False
        """Whether files are known to have been stored, so that a place with none is not the store."""
        super().__init__(Path(self._fetched.name))
        self._close_to_others()

    def _close_to_others(self) -> bool:
        """Closes a shared folder to others. Returns whether its group can write to it, as a team's accounts must."""
        if not isinstance(self._home, MountedPlace):
            return False
        files = (self._home / "files").info()
        is_for_group = bool((files or self._home.info() or {"mode": 0})["mode"] & stat.S_IWGRP)
        if files:
            set_mode(Path(self._home.path, "files"), folder_mode(shared=is_for_group))
        return is_for_group

    def _is_kept(self, name: str, data: bytes) -> bool:
        """This process's own copy says nothing of the shared one."""
        return False

    def _move_in(self, path: Path, name: str) -> str:
        """The shared copy comes first, so that this process never holds a file which the others lack."""
        shared = self._shared(name)
        # A bucket would keep a second put as a second version. In a folder it only tells `prune` of the file's use.
        if isinstance(shared, MountedPlace) or shared.sha256() != name:
            if self.is_in_use:
                self._require_there()
            shared.put(path, for_group=self._close_to_others())
        self.is_in_use = True
        return super()._move_in(path, name)

    def path(self, name: str) -> Path:
        if not (place := self._place(name)).exists():
            with self.scratch() as folder:
                if self._shared(name).get(folder / name):
                    place.parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).replace(place)
                else:
                    self._require_there()
        return super().path(name)

    def has(self, name: str) -> bool:
        if self._shared(name).info():
            return True
        if self.is_in_use:
            self._require_there()
        return False

    def untouched_since(self, moment: datetime, names: Iterable[str]) -> dict[str, int]:
        found = {}
        for name in sorted(names):
            shared = self._shared(name)
            if (info := shared.info()) and (modified := shared.modified()) and modified <= moment:
                found[name] = info["size"]
        return found

    def delete(self, name: str) -> None:
        self._shared(name).delete()

    def close(self) -> None:
        self._fetched.cleanup()

    def _require_there(self) -> None:
        """A share that is no longer mounted is an empty folder, and what is written there is lost when it returns."""
        if self._is_found:
            return
        if not (self._home / "files").info():
            raise Unavailable(
                "{url} holds none of the stored files. See that it is mounted, and that the URL is right, then try "
                "again.",
                url=self._home.url,
            )
        self._is_found = not isinstance(self._home, MountedPlace)

    def _shared(self, name: str) -> FilePlace:
        return self._home / f"files/{name[:2]}/{name}"
