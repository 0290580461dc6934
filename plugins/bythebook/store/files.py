"""Files named by their SHA-256. Nothing here is ever changed, and every read is verified."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

from pydantic import ValidationError

from bythebook.core import Refused, Stored, describe
from bythebook.store.durable import sync, whole
from bythebook.store.private import is_shared, new_folder

R = TypeVar("R", bound=Stored)

LARGE = 8 << 20
SETTLED_SECONDS = 3
"""The coarsest file systems keep time to two seconds, so a file that is younger could change and keep its stamp."""
_BLOCK = 1 << 20


def hash_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _state(path: Path) -> tuple[int, ...]:
    """The size comes first. No writer can put back the time of the last change."""
    found = path.stat()
    return found.st_size, found.st_ino, found.st_mtime_ns, found.st_ctime_ns


@lru_cache(maxsize=256)
def _parsed(content: bytes, kind: type[Stored]) -> Stored:
    """A record is read and verified every time. Only the slow parsing of the very same bytes is saved."""
    return kind.model_validate_json(content)


class Files:
    def __init__(self, root: Path, beneath: "Files | None" = None) -> None:
        """What is not here is read from `beneath`, which is never written to."""
        self._root = root
        self._beneath = beneath
        self._verified: dict[str, tuple[int, ...]] = {}

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for one step's working files, on the same disk so that `adopt` is a rename."""
        parent = self._root / "scratch"
        new_folder(parent)
        with tempfile.TemporaryDirectory(dir=parent) as folder:
            yield Path(folder)

    def marker(self, fact: str) -> Path:
        """An empty file here records a fact that was slow to find out. It lies in scratch, and so may vanish."""
        new_folder(parent := self._root / "scratch")
        return parent / f"marker-{hashlib.sha256(fact.encode()).hexdigest()}"

    def adopt(self, path: Path) -> str:
        """Moves a finished scratch file in."""
        return self._move_in(path, hash_of(path))

    def put_file(self, source: Path) -> str:
        """Refuses a file that is still being written."""
        before, hashed = _state(source), hashlib.sha256()
        with self.scratch() as folder:
            with source.open("rb") as given, (folder / "copy").open("wb") as copy:
                while block := given.read(_BLOCK):
                    hashed.update(block)
                    copy.write(block)
            if _state(source) != before:
                raise Refused(
                    "{source} changed while it was read. Wait until it is whole, then run again.", source=source.name
                )
            return self._move_in(folder / "copy", hashed.hexdigest())

    def put_bytes(self, data: bytes) -> str:
        if self._is_kept(name := hashlib.sha256(data).hexdigest(), data):
            return name
        with self.scratch() as folder:
            (folder / "data").write_bytes(data)
            return self.adopt(folder / "data")

    def put_record(self, record: Stored) -> str:
        return self.put_bytes(record.model_dump_json().encode())

    def publish(self, target: Path, content: bytes) -> None:
        """Writes a copy for people to open, which is never seen half written."""
        new_folder(target.parent)
        with whole(target) as pending:
            pending.write_bytes(content)

    def path(self, name: str) -> Path:
        """A large file is hashed again only if the file system says that it was touched since."""
        path = self._place(name)
        try:
            state = _state(path)
            found = name if self._verified.get(name) == state else hash_of(path)
        except FileNotFoundError:
            if self._beneath:
                return self._beneath.path(name)
            raise Refused(
                "The stored file {name} is missing. Unless it was pruned, restore it from a backup.", name=name
            ) from None
        if found != name:
            raise Refused(
                "The stored file {name} has changed since it was written. Restore it, or run again.", name=name
            )
        self._note(name, state)
        return path

    def is_intact(self, name: str) -> bool:
        try:
            return bool(self.path(name))
        except Refused:
            return False

    def has(self, name: str) -> bool:
        return self._place(name).is_file()

    def record(self, name: str, kind: type[R]) -> R:
        try:
            return cast(R, _parsed(self.path(name).read_bytes(), kind))
        except ValidationError as error:
            raise Refused(
                "The stored record {name} is not a {kind} that this release can read: {problem}",
                name=name,
                kind=kind.__name__,
                problem=describe(error),
            ) from None

    def untouched_since(self, moment: datetime, names: Iterable[str]) -> dict[str, int]:
        """Returns the sizes of those files, and of what killed steps left in scratch, if nothing has written since."""
        paths = [*map(self._place, sorted(names)), *(self._root / "scratch").glob("*")]
        idle = (path for path in paths if os.path.lexists(path) and path.lstat().st_mtime <= moment.timestamp())
        return {
            path.name: sum(one.stat().st_size for one in (path, *path.rglob("*")) if one.is_file()) for path in idle
        }

    def delete(self, name: str) -> None:
        left = self._root / "scratch" / name
        if left.is_dir() and not left.is_symlink():
            shutil.rmtree(left)
        else:
            (left if os.path.lexists(left) else self._place(name)).unlink()

    def close(self) -> None:
        """There is nothing to let go of."""

    def _is_kept(self, name: str, data: bytes) -> bool:
        """Whether those bytes are here already. They then count as just written, so that nothing prunes them."""
        try:
            os.utime(self._place(name))
            sync(self._place(name).parent)
            return self._place(name).read_bytes() == data
        except OSError:
            return False

    def _move_in(self, path: Path, name: str) -> str:
        target = self._place(name)
        new_folder(target.parent)
        sync(path)
        path.chmod(0o440 if is_shared(target.parent) else 0o400)
        path.replace(target)
        sync(target.parent)
        self._note(name, _state(target))
        return name

    def _note(self, name: str, state: tuple[int, ...]) -> None:
        if state[0] >= LARGE:
            self._verified[name] = state

    def _place(self, name: str) -> Path:
        return self._root / "files" / name[:2] / name
