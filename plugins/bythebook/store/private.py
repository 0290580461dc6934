"""Closes what may hold customers' data to the machine's other accounts, whatever the umask.

A folder that is setgid and that its group can write to (`chmod 2770`) has been shared with that group on purpose.
What is written there is open to the group too, and never to anybody else.
"""

import stat
from contextlib import suppress
from pathlib import Path

_SHARED = stat.S_ISGID | stat.S_IWGRP


def is_shared(folder: Path) -> bool:
    return folder.stat().st_mode & _SHARED == _SHARED


def file_mode(*, shared: bool) -> int:
    return 0o660 if shared else 0o600


def folder_mode(*, shared: bool) -> int:
    return 0o2770 if shared else 0o700


def new_file(path: Path, mode: int | None = None) -> None:
    """Makes an empty file, which is not open to others even for a moment."""
    path.touch(0o600, exist_ok=False)
    set_mode(path, mode or file_mode(shared=is_shared(path.parent)))


def new_folder(path: Path, mode: int | None = None) -> None:
    """Makes the folder, and any that it lies in. One that is there already stays as it is."""
    if not path.is_dir():
        new_folder(path.parent, mode)
        path.mkdir(0o700, exist_ok=True)
        set_mode(path, mode or folder_mode(shared=is_shared(path.parent)))


def own_folder(path: Path) -> None:
    """Makes or closes a folder that holds nothing but our files."""
    new_folder(path)
    set_mode(path, folder_mode(shared=is_shared(path)))


def set_mode(path: Path, mode: int) -> None:
    """Only its owner can, and not on a share whose modes are fixed when it is mounted."""
    if stat.S_IMODE(path.stat().st_mode) != mode:
        with suppress(OSError):
            path.chmod(mode)
