"""Bytes as lines of text, or the reason why they are none."""

import codecs
import re
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import charset_normalizer
import pyarrow as pa

from bythebook.core import Text, listed, tr
from bythebook.intake.files.grid import BadFile
from bythebook.intake.read_mode import ReadMode
from bythebook.intake.words import FileWords

ENCODINGS = list(FileWords.known().encodings)
MAX_LINE_BYTES = 32 << 20
_TELLING_BYTES = 16 << 20
_GLANCE = 1 << 16
_SAVE_AS_UTF_8 = tr("Save it as CSV UTF-8.")


class BadBytes(Exception):
    """Bytes that are no text. `before` is their line so far, from which the reader tells their row and column."""

    def __init__(self, before: bytes, rest: bytes, encoding: str) -> None:
        self.before, self.rest, self.encoding = before, rest, encoding

    def refusal(self, place: Text) -> BadFile:
        if self.rest == b"\0":
            what = tr("{place} holds a NUL byte, which no text has", place=place)
            return BadFile(what, "unreadable-file", tr("Take the NUL bytes out at the source, and export it again."))
        if self._is_half_a_character():
            return cut_character(place)
        name = _name(self.encoding)
        what = tr("{place} is not {name} text: it has half a character, or another encoding", place=place, name=name)
        return BadFile(what, "unknown-encoding", _SAVE_AS_UTF_8)

    def _is_half_a_character(self) -> bool:
        """After a plain letter, the byte may as well be a Western one with an accent."""
        half = re.match(rb"[\x81-\xfe][\x80-\xbf]{0,2}(?![\x80-\xff])", self.rest)
        return bool(half) and not self.before[-1:].isascii()


def cut_character(place: Text) -> BadFile:
    what = tr("{place} has a value that is cut inside a character", place=place)
    next_step = tr("The source cut it to a number of bytes. Widen that field, or cut by characters, and export again.")
    return BadFile(what, "cut-character", next_step)


def encoding_of(path: Path, encodings: Sequence[str] = ENCODINGS) -> str:
    """The encoding of a text that is read whole."""
    if found := _detected(_telling_part(path), encodings):
        return found
    raise _not_whole(encodings)


def encoding_of_table(path: Path, manner: ReadMode) -> str:
    """A table with bad bytes is read as far as them, so that its refusal can name their row."""
    part = _telling_part(path)
    found = _detected(part, manner.encodings)
    if found and (found.startswith("utf") or manner.is_lenient):
        return found
    if not found and b"\0" in part:
        raise _not_whole(manner.encodings)
    national = next((name for name in manner.encodings if not name.startswith("utf")), "utf_8")
    return "utf_8" if _is_cut_utf_8(part) else found or national


def _detected(part: bytes, encodings: Sequence[str]) -> str | None:
    # No threshold: a table of ids is nothing like prose, and all that matters is that it decodes.
    matches = charset_normalizer.from_bytes(part, cp_isolation=list(encodings), threshold=100)
    return min((match.encoding for match in matches), key=encodings.index, default=None)


def _telling_part(path: Path) -> bytes:
    """A large file's first block of whole lines that is not plain ASCII."""
    with path.open("rb") as file:
        while (block := file.read(_TELLING_BYTES) + file.readline(_TELLING_BYTES)).isascii() and file.peek(1):
            pass
        # In little-endian UTF-16, a line's end has a second byte.
        return block + file.read(len(block) % 2 if block.startswith(codecs.BOM_UTF16_LE) else 0)


def _is_cut_utf_8(part: bytes) -> bool:
    """UTF-8 with half a character in it may decode as a national encoding, into nonsense."""
    text = part.lstrip(bytes(range(0x80)))[:_GLANCE].decode(errors="replace")
    return len(re.findall("[\u0800-\ufffc]", text)) > text.count("\ufffd")


def _not_whole(encodings: Sequence[str]) -> BadFile:
    *others, last = map(_name, encodings)
    what = tr("it is not whole {others} or {last} text", others=listed(others), last=last)
    return BadFile(what, "unknown-encoding", _SAVE_AS_UTF_8)


def _name(encoding: str) -> str:
    return encoding.upper().replace("_", "-")


def blocks(
    path: Path, encoding: str, size: int, *, allows_nul: bool = False, only: Callable[[bytes], bool] = bool
) -> Iterator[bytes]:
    """Yields whole lines as UTF-8, about `size` bytes at a time. The lines before bad bytes are yielded first.

    A block is decoded `only` if its bytes pass that test.
    """
    for raw in filter(only, _whole_lines(_pieces(path, encoding, size))):
        text, bad = _as_utf_8(raw, "utf_8" if encoding == "utf_16" else encoding)
        if not allows_nul and (nul := text.find(b"\0")) >= 0:
            text, bad = text[:nul], b"\0"
        end = max(text.rfind(b"\n"), text.rfind(b"\r")) + 1 if bad else len(text)
        if end:
            yield text[:end]
        if bad:
            raise BadBytes(text[end:], bad, encoding)


def _pieces(path: Path, encoding: str, size: int) -> Iterator[bytes]:
    """UTF-16 comes as UTF-8, so that in these bytes a line end is never part of a character."""
    with path.open("rb") as file:
        pieces = iter(lambda: file.read(size), b"")
        if encoding != "utf_16":
            yield file.read(4).removeprefix("\ufeff".encode(encoding))
            yield from pieces
            return
        try:
            yield from (text.encode() for text in codecs.iterdecode(pieces, encoding))
        except UnicodeError:
            raise _not_whole(["utf_8", encoding]) from None


def _whole_lines(pieces: Iterable[bytes]) -> Iterator[bytes]:
    rest = bytearray()
    for piece in pieces:
        # A CR at the very end may be half of a CRLF.
        if end := max(piece.rfind(b"\n"), piece.rfind(b"\r", -_GLANCE, -1)) + 1:
            yield b"".join((rest, memoryview(piece)[:end]))
            rest.clear()
        rest += piece[end:]
        if len(rest) > MAX_LINE_BYTES:
            raise BadFile(tr("it has a line of over {limit} MiB", limit=MAX_LINE_BYTES >> 20), "unreadable-file")
    if rest:
        yield bytes(rest + b"\n")


def _as_utf_8(raw: bytes, encoding: str) -> tuple[bytes, bytes]:
    """The text as far as it decodes, and the first bytes that do not."""
    if raw.isascii() or (encoding == "utf_8" and _is_utf_8(raw)):
        return raw, b""
    try:
        return raw.decode(encoding).encode(), b""
    except UnicodeDecodeError as error:
        return raw[: error.start].decode(encoding).encode(), raw[error.start : error.start + 8]


def as_array(raw: bytes) -> pa.Array:
    """The bytes as Arrow's one value, with no copy."""
    offsets = pa.py_buffer(struct.pack("=2i", 0, len(raw)))  # pa.array would import pandas
    return pa.Array.from_buffers(pa.binary(), 1, [None, offsets, pa.py_buffer(raw)])


def _is_utf_8(raw: bytes) -> bool:
    """Arrow tells this several times as fast as Python decodes."""
    try:
        as_array(raw).view(pa.string()).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True
