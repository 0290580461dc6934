"""Writes that a kill or a power cut leaves whole or absent."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bythebook.core import FULL_STOP, Refused, Text, TranslatedError, Unavailable
from bythebook.store.private import file_mode, folder_mode, is_shared, new_file, new_folder, set_mode


def sync(path: Path) -> None:
    """A file's content, or a folder's names, reach the disk. Only POSIX can sync what is open for reading."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def whole(target: Path, *, is_new: bool = False, is_public: bool = False, mode: int | None = None) -> Iterator[Path]:
    """Yields a hidden file to write, which then takes the target's place; or, if that `is_new`, never another file's.

    It is closed to other accounts, unless it `is_public` and so holds no customer's data.
    """
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(target))
    pending = target.with_name(f".partial-{uuid.uuid4().hex}")
    try:
        if not is_public:
            new_file(pending, mode)
        yield pending
        sync(pending)
        if is_new and os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
        pending.replace(target)
        sync(target.parent)
    finally:
        pending.unlink(missing_ok=True)


@contextmanager
def whole_folder(target: Path) -> Iterator[Path]:
    """Yields a hidden folder for a library to fill. It then becomes the target, closed to other accounts throughout."""
    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
    pending = target.absolute().with_name(f".partial-{uuid.uuid4().hex}")
    try:
        new_folder(pending)
        yield pending
        shared = is_shared(pending)
        for path in pending.rglob("*"):
            set_mode(path, folder_mode(shared=shared) if path.is_dir() else file_mode(shared=shared))
        pending.rename(target)
    finally:
        shutil.rmtree(pending, ignore_errors=True)


@contextmanager
def all_or_none(paths: Iterable[Path]) -> Iterator[None]:
    """If the block fails or is interrupted, whichever of those files and folders it has made are deleted."""
    new = [path for path in paths if not os.path.lexists(path)]
    try:
        yield
    except BaseException:
        for path in new:
            shutil.rmtree(path, ignore_errors=True)
            with suppress(OSError):
                path.unlink()
        raise


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused("{path} cannot be written: {strerror}.", path=path, strerror=error.strerror) from None


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Puts a file's name before whatever goes wrong as it is read."""
    try:
        yield
    except Unavailable:
        raise
    except TranslatedError as refusal:
        why = Text(zh=refusal.text.zh.rstrip(FULL_STOP), en=refusal.text.en.rstrip("."))
        raise Refused("{name}: {refusal}.", name=name, refusal=why) from None
    except OSError as error:
        raise Refused("{name} cannot be read: {strerror}.", name=name, strerror=error.strerror or error) from None
