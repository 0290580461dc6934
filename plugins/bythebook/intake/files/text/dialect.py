"""How a writer marks its fields off."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

STAND_IN = "\x16"
"""Parsers take one character for a delimiter, so a longer one is replaced by this."""
ESCAPE = "\x17"
"""A parser would take a backslash for an escape in \\N and in a path too, so the true escapes are replaced by this."""
BACKSLASH = re.compile(rb"\\[^N]")
"""This finds a backslash that is not that of a blank."""

_GLANCE = 1 << 16
_MEANINGS = dict(zip(b"btnvfr0Z", b"\b\t\n\v\f\r \x1a", strict=True))
_ESCAPED = re.compile(rb"\\([btnvfr0Z]|[^0-9A-Za-z\x80-\xff])")
_ESCAPED_IN_QUOTES = re.compile(rb'\\(["\\\r\n])')
_UP_TO_AN_ESCAPE = re.compile(rb'((?:[^"]++|"[^"\\]*+")*+)("(?:[^"\\]|\\.)*+"?)?', re.DOTALL)
_BORDERS = re.compile(rb"^\| | \|(?=\r?$)", re.MULTILINE)


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    quote: str = '"'
    """Hive and PostgreSQL's COPY have none."""
    has_escapes: bool = False
    """A backslash escapes: inside quotes as Spark writes, or where there are none as PostgreSQL and MySQL do."""
    has_borders: bool = False
    """Each line stands between bars, as beeline and mysql print it."""

    @cached_property
    def mark(self) -> str:
        """This is the delimiter of the plain text."""
        return self.delimiter if len(self.delimiter.encode()) == 1 else STAND_IN

    @cached_property
    def quoted_field(self) -> re.Pattern[str]:
        """Finds a field in quotes in plain text. It may be padded, or guarded from a spreadsheet: `="003"`."""
        return re.compile(f"(?<![^{self._ends}]) *=?{self._in_quotes} *(?=[{self._ends}])")

    @property
    def sound_fields(self) -> str:
        """This matches plain text for as long as each field that begins with a quote also ends with it."""
        return rf"(?:(?:{self._in_quotes}[ \t]*|[^{self.quote}{self._ends}][^{self._ends}]*)?[{self._ends}])*"

    @property
    def _in_quotes(self) -> str:
        return rf"{self.quote}(?:[^{self.quote}{ESCAPE}]|{self.quote * 2}|{ESCAPE}[\s\S])*{self.quote}"

    @property
    def _ends(self) -> str:
        return rf"\x{ord(self.mark):02x}\r\n\x1a"

    def plain(self, lines: bytes, *, is_continued: bool = False) -> bytes:
        """Rewrites lines for an ordinary parser. `is_continued` says that they begin inside a value."""
        if self.has_borders:
            lines = _BORDERS.sub(b"", lines)
        if self.mark == STAND_IN:
            lines = lines.replace(self.delimiter.encode(), STAND_IN.encode())
        if not self.has_escapes or not BACKSLASH.search(lines):
            return lines
        if not self.quote:
            return _ESCAPED.sub(_meant, lines)
        opening = b'"' if is_continued else b""
        return _UP_TO_AN_ESCAPE.sub(_meant_in_quotes, opening + lines).removeprefix(opening)

    def rows(self, plain: str) -> Iterator[tuple[list[str], int]]:
        """Splits a few lines of plain text. Each row comes with the count of lines up to its end."""
        reader = csv.reader(
            io.StringIO(plain, newline=""),
            delimiter=self.mark,
            quotechar=self.quote or None,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            escapechar=ESCAPE if self.has_escapes else None,
            skipinitialspace=True,
        )
        with suppress(csv.Error):  # a field of over 128 KiB
            for row in reader:
                yield [text.replace(STAND_IN, self.delimiter) for text in row], reader.line_num

    def closes_early(self, plain: bytes) -> bool:
        """Looks for `"a"b`, which leaves no quote in its value. A writer that quotes every text cannot write it."""
        if plain.count(self.quote.encode(), 0, _GLANCE) > 4 * plain.count(b"\n", 0, _GLANCE) + 100:
            return False
        beside = f"[^{self.quote}{self._ends}]"
        return bool(re.search(f"{self.quote}(?<={beside}.){beside}".encode(), plain))

    def fields(self, plain: str) -> list[str]:
        return next((row for row, _ in self.rows(plain)), None) or plain.split(self.mark)


def _meant(escape: re.Match[bytes]) -> bytes:
    [byte] = escape[1]
    return bytes([ord(ESCAPE), _MEANINGS.get(byte, byte)])


def _meant_in_quotes(match: re.Match[bytes]) -> bytes:
    return match[1] + _ESCAPED_IN_QUOTES.sub(_meant, match[2] or b"")
