"""Copies a delivery's files into the store."""

import errno
import stat
from collections import defaultdict
from pathlib import Path
from threading import Lock

from bythebook.core import Refused, tr
from bythebook.intake.files.listing import LARGEST_DELIVERY, DeliveredFile
from bythebook.store.files import Files


class Keeper:
    """Stores each file once, though several threads may read their tables from one archive."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._hashes: dict[str, str] = {}
        self._locks: dict[str, Lock] = defaultdict(Lock)

    def keep(self, name: str, file: DeliveredFile) -> str:
        """Returns the hash of the stored copy."""
        if file.size > LARGEST_DELIVERY:
            most = LARGEST_DELIVERY >> 30
            raise Refused("{file} is larger than {most} GiB, the most that one file may be.", file=name, most=most)
        with self._locks[url := file.place.url], self._files.scratch() as scratch:
            if url not in self._hashes:
                self._hashes[url] = self._files.put_file(_readable(file.local(scratch / "fetched")))
            return self._hashes[url]


class UnreadableFile(OSError):
    """A delivered file cannot be opened. A failure of the store is another matter."""


def _readable(path: Path) -> Path:
    try:
        if stat.S_ISDIR(mode := path.stat().st_mode):
            raise OSError(errno.EINVAL, tr("it is a folder that is linked or locked, and so is not entered"), path)
        # Opening a named pipe would wait for ever.
        if not stat.S_ISREG(mode):
            raise OSError(errno.EINVAL, tr("it is not an ordinary file"), path)
        path.open("rb").close()
    except OSError as error:
        raise UnreadableFile(error.errno, error.strerror, error.filename) from None
    return path
