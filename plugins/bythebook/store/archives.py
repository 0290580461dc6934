"""Zip files that carry records between machines. Nothing in one is ever unpacked under a name of its own."""

import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from bythebook.core import Refused, Stored, describe
from bythebook.store.durable import whole, writing
from bythebook.store.files import Files, R

INDEX = "index.json"
MAX_INDEX_BYTES = 64 << 20
MAX_EXPANSION = 1000
"""This limit is on the whole archive. Tables of figures shrink some tenfold."""

_FILE = re.compile(r"files/([0-9a-f]{64})")
_HASH = re.compile(rb'"([0-9a-f]{64})"')


def pack(path: Path, index: Stored, files: Files, names: Iterable[str]) -> None:
    if path.exists():
        raise Refused("{path} cannot be written: File exists.", path=path)
    with (
        writing(path),
        whole(path, is_new=True) as pending,
        zipfile.ZipFile(pending, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        archive.writestr(INDEX, index.model_dump_json(indent=1))
        for name in sorted(set(names)):
            archive.write(files.path(name), f"files/{name}")


def unpack(path: Path, kind: type[R], files: Files) -> R:
    """Returns the index, and puts the files in a store."""
    with _opened(path) as archive, files.scratch() as scratch:
        members = archive.infolist()
        if (
            archive.getinfo(INDEX).file_size > MAX_INDEX_BYTES
            or sum(member.file_size for member in members) > path.stat().st_size * MAX_EXPANSION
        ):
            raise Refused("{path} would expand past the limit.", path=path)
        index = kind.model_validate_json(archive.read(INDEX))
        for member in members:
            if match := _FILE.fullmatch(member.filename):
                with archive.open(member) as source, (scratch / "file").open("wb") as target:
                    shutil.copyfileobj(source, target)
                if files.adopt(scratch / "file") != match[1]:
                    raise Refused("In {path}, {filename} has been changed.", path=path, filename=member.filename)
    return index


def named_in(texts: Iterable[str], files: Files) -> set[str]:
    """Every stored file that those JSON texts name, and that the records among them name in turn."""
    waiting, found = [text.encode() for text in texts], set[str]()
    while waiting:
        for name in {name.decode() for name in _HASH.findall(waiting.pop())} - found:
            if files.has(name):
                found.add(name)
                with files.path(name).open("rb") as file:
                    if file.read(2) == b'{"':
                        waiting.append(file.read())
    return found


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except ValidationError as error:
        raise Refused(
            "{path} is not what this command takes, or is from a later release: {why}.", path=path, why=describe(error)
        ) from None
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, NotImplementedError, RuntimeError):
        raise Refused("{path} is damaged, or is no archive that bythebook wrote.", path=path) from None
    except OSError as error:
        raise Refused("{path} cannot be read: {strerror}.", path=path, strerror=error.strerror) from None
