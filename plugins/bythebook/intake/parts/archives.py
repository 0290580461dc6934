"""Lists and unpacks zip and gzip files, within limits. Nothing is ever written under a name that an archive gives."""

import gzip
import re
import shutil
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from pathlib import Path
from typing import IO, Any

from bythebook.core import Text, tr
from bythebook.intake.files.grid import BadFile
from bythebook.intake.files.listing import LARGEST_DELIVERY, as_text_name, is_litter
from bythebook.intake.files.size_limits import MAX_RATIO
from bythebook.intake.parts.names import MARKER

ANY_RATIO_BYTES = 32 << 20
"""A table may expand to this size from any other."""
MAX_INDEX_BYTES = 4 << 20
"""An archive's list of members is read whole. This holds some 25,000 of Spark's names."""
MAX_NAME = 1_000
GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"

_BLOCK = 1 << 20
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_SEND_AGAIN = tr("Wait until it is whole, or have it sent again.")
_UNPACK = tr("Unpack it, and deliver the files that it holds.")


class _ShortReads:
    """zipfile reads an archive's whole index in one call, whatever size the archive says that it has."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > MAX_INDEX_BYTES:
            raise _too_large(tr("its list of files is over {most} MiB", most=MAX_INDEX_BYTES >> 20))
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


class Archive:
    """A zip file. Its members go by their paths within it."""

    def __init__(self, file: IO[bytes]) -> None:
        start = file.read(8)
        try:
            self._zip = zipfile.ZipFile(_ShortReads(file))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise _not_a_zip(start) from None
        self._members: dict[str, zipfile.ZipInfo] = {}
        for member in self._zip.infolist():
            if len(name := _name_of(member)) > MAX_NAME:
                raise _too_large(tr("it holds a file whose path is over {most:,} characters", most=MAX_NAME))
            if not name.endswith("/") and self._members.setdefault(name, member) is not member:
                raise BadFile(tr("it holds two files called {name}", name=name), "repeated-part", _UNPACK)
        self.sizes = {name: member.file_size for name, member in self._members.items()}
        self.checksums = {name: member.CRC for name, member in self._members.items()}

    @contextmanager
    def opened(self, name: str) -> Iterator[IO[bytes]]:
        member = self._members[name]
        if member.flag_bits & _ENCRYPTED:
            next_step = tr("Unpack it with its password, and deliver the files that it holds.")
            raise BadFile(tr("it is encrypted"), "encrypted-archive", next_step)
        # zipfile sets no bound on what one block of bzip2 or LZMA expands to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _packed_with(zipfile.compressor_names.get(member.compress_type, "?"))  # type: ignore[attr-defined]
        with _unpacking(), self._zip.open(member) as file:
            yield file


class Unpacker:
    """Unpacks the files of one table, which share a limit on what they expand to."""

    def __init__(self, delivered_bytes: int) -> None:
        self._room = max(ANY_RATIO_BYTES, MAX_RATIO * delivered_bytes)

    def member(self, archive: Archive, name: str, target: Path) -> Path:
        """zipfile reads nothing past the size that the archive states."""
        self._take(archive.sizes[name], archive.sizes[name])
        with archive.opened(name) as member, target.open("wb") as copy:
            shutil.copyfileobj(member, copy, _BLOCK)
        return target

    def gunzipped(self, source: Path, target: Path) -> Path:
        """A gzip file states no size, so it is stopped as soon as it outgrows what has been read of it."""
        with source.open("rb") as packed, _unpacking(), gzip.open(packed) as file, target.open("wb") as copy:
            while block := file.read(_BLOCK):
                copy.write(block)
                self._take(len(block), copy.tell())
                if copy.tell() > max(ANY_RATIO_BYTES, MAX_RATIO * packed.tell()):
                    raise _too_dense()
        return target

    def _take(self, more: int, of_file: int) -> None:
        self._room -= more
        if of_file > LARGEST_DELIVERY:
            raise _too_large(tr("it expands to more than {most} GiB", most=LARGEST_DELIVERY >> 30))
        if self._room < 0:
            raise _too_dense()


def repack(source: Path, without: Collection[str], scratch: Path) -> Path:
    """Writes the archive again without those members. The same members always give the same bytes."""
    target, unpacker = scratch / "repacked", Unpacker(source.stat().st_size)
    with source.open("rb") as file, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as packed:
        archive = Archive(file)
        for name in sorted(archive.sizes.keys() - set(without)):
            member = unpacker.member(archive, name, scratch / "member")
            with member.open("rb") as content, packed.open(name, "w", force_zip64=True) as copy:
                shutil.copyfileobj(content, copy, _BLOCK)
    return target


def checksum(file: IO[bytes]) -> int:
    """What a zip file would state of it."""
    return reduce(lambda crc, block: zlib.crc32(block, crc), iter(partial(file.read, _BLOCK), b""), 0)


def contents(archive: Path) -> list[str]:
    """The members that may hold anybody's data, which litter, markers and empty files do not."""
    with archive.open("rb") as file:
        sizes = Archive(file).sizes
    kept = (name for name, size in sizes.items() if size and not any(map(is_litter, name.split("/"))))
    return [name for name in kept if not name.endswith(".crc") and not MARKER.fullmatch(name.rpartition("/")[2])]


def unknown_packing(name: str) -> BadFile | None:
    """The refusal of a file whose name shows an archive of another kind."""
    found = re.search(r"\.(tar(?:\.gz)?|tgz|rar|7z|bz2|xz|zst|z)$", name, re.IGNORECASE)
    return _packed_with(found[1]) if found else None


def nested() -> BadFile:
    what = tr("it is an archive within an archive, or one whose name does not end in .zip")
    return BadFile(what, "nested-archive", _UNPACK)


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise _cut_off() from None
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, NotImplementedError, UnicodeError) as error:
        what = tr("the archive is damaged ({cause})", cause=str(error)[:120])
        raise BadFile(what, "unreadable-file", _SEND_AGAIN) from None


def _name_of(member: zipfile.ZipInfo) -> str:
    """Without the flag for UTF-8, a name is in the code page of the machine that packed it, and zipfile takes 437."""
    name = member.filename if member.flag_bits & _UTF8_NAME else as_text_name(member.filename.encode("cp437"))
    return name.replace("\\", "/").removeprefix("./").lstrip("/")


def _not_a_zip(start: bytes) -> BadFile:
    if start.startswith(b"PK") or not start:
        return _cut_off()
    return BadFile(tr("it is named .zip, but is no zip archive"), "unreadable-file", tr("Give it its true suffix."))


def _cut_off() -> BadFile:
    return BadFile(tr("the archive is cut off before its end"), "unreadable-file", _SEND_AGAIN)


def _packed_with(method: str) -> BadFile:
    what = tr("it is packed with {method}, and only gzip and plain zip are read", method=method)
    return BadFile(what, "unreadable-file", _UNPACK)


def _too_dense() -> BadFile:
    return _too_large(tr("it expands to more than {most} times its size", most=MAX_RATIO))


def _too_large(what: Text) -> BadFile:
    return BadFile(what, "archive-too-large", _UNPACK)
