"""Tells what a file's quotes and backslashes mean, by trying each meaning on the lines where they differ."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from bythebook.intake.files.text.dialect import BACKSLASH, Dialect
from bythebook.intake.files.text.encoding import BadBytes, blocks
from bythebook.intake.files.text.layout import TextLayout

_TYPED = (",", ";")
"""People and spreadsheets use these delimiters, and a quote that is not closed is then a slip."""
_COPIED = ("\t", "|")
"""PostgreSQL's COPY and MySQL's OUTFILE mostly have these."""
_QUOTE = re.compile(b'"')
_ESCAPE = re.compile(rb"\\([^N])")
_PATH = re.compile(rb"\\(?:(?<=\b[A-Za-z]:\\)|(?<![\w\\\x80-\xff]\\)\\[\w.-]+\\)\w")
"""This finds `C:\\temp` and `\\\\nas\\team`, whose backslashes a writer that escapes would have doubled."""
_LINES, _BLOCKS, _BLOCK_BYTES = 500, 64, 1 << 16


@dataclass
class _Excerpt:
    lines: list[bytes] = field(default_factory=list)
    blocks: int = 0

    @property
    def is_full(self) -> bool:
        return len(self.lines) >= _LINES or self.blocks >= _BLOCKS

    def add(self, lines: Sequence[bytes], sign: re.Pattern[bytes], layout: TextLayout) -> None:
        """Takes the lines that have the sign, and with them those that may be a part of a row."""
        if self.is_full or not any(map(sign.search, lines)):
            return
        lines = [line for line in lines if len(line) < _BLOCK_BYTES]
        delimiter, gaps = layout.dialect.delimiter.encode(), layout.width - 1
        self.blocks += 1
        self.lines += [
            line for line in lines if sign.search(line) or line.count(delimiter) != gaps or line.count(b'"') % 2
        ]


class _Trial:
    def __init__(self, dialect: Dialect, text: bytes, width: int) -> None:
        plain = dialect.plain(text).decode()
        widths = [len(row) for row, _ in dialect.rows(plain) if row]
        self.dialect, self.rows = dialect, len(widths)
        self.misfits = len(widths) - widths.count(width)
        rest = dialect.quoted_field.sub("", plain) if dialect.quote else ""
        self.strays = [line for line in rest.split("\n") if '"' in line]
        """These lines have a quote where this dialect puts none."""


@dataclass
class _Signs:
    """What the whole file shows of its writer."""

    top_lines: int
    """This many lines are still to be passed over, down to the header's end."""
    quotes: _Excerpt = field(default_factory=_Excerpt)
    backslashes: _Excerpt = field(default_factory=_Excerpt)
    """These lines have a backslash that would move the end of a field."""
    escaped: set[bytes] = field(default_factory=set)
    """These are all the bytes that follow a backslash, except for the N of a blank."""
    has_nulls: bool = False
    has_paths: bool = False

    def gather(self, path: Path, layout: TextLayout) -> None:
        at_an_end = re.compile(rb'\\["\r\n\x%02x]' % layout.dialect.delimiter.encode()[0])
        with suppress(BadBytes):
            for block in blocks(path, layout.encoding, _BLOCK_BYTES, only=self._tells):
                lines = block.splitlines(keepends=True)
                lines, self.top_lines = lines[self.top_lines :], max(0, self.top_lines - len(lines))
                self.quotes.add(lines, _QUOTE, layout)
                self.backslashes.add(lines, at_an_end, layout)
                rows = b"".join(lines)
                self.escaped.update(_ESCAPE.findall(rows))
                self.has_nulls = self.has_nulls or b"\\N" in rows
                self.has_paths = self.has_paths or bool(_PATH.search(rows))

    def _tells(self, raw: bytes) -> bool:
        """Most blocks of most files have nothing to tell, and are not decoded."""
        if self.top_lines or (not self.quotes.is_full and b'"' in raw):
            return True
        return b"\\" in raw and (not self.has_nulls or bool(BACKSLASH.search(raw)))


def settled(layout: TextLayout, head: bytes, path: Path) -> Dialect:
    """`head` is the first lines below the header."""
    signs = _Signs(layout.lines)
    signs.gather(path, layout)
    text = b"".join([*signs.quotes.lines, *signs.backslashes.lines])

    def trials(quote: str) -> list[_Trial]:
        escapes = (False, True) if signs.escaped else (False,)
        return [_Trial(replace(layout.dialect, quote=quote, has_escapes=one), text, layout.width) for one in escapes]

    bare = _bare(trials(""), signs)
    if not signs.quotes.blocks:
        return bare.dialect
    quoted = min(trials('"'), key=lambda trial: trial.misfits + len(trial.strays))
    return bare.dialect if _are_quotes_data(quoted, bare, head) else quoted.dialect


def _bare(trials: list[_Trial], signs: _Signs) -> _Trial:
    """A lone `a\\tb` may be a name, and is left as it is. It takes a further sign of a writer that escapes."""
    literal, escaped = trials[0], trials[-1]
    delimiter, found = literal.dialect.delimiter, set(b"".join(signs.escaped))
    common = {*b'\\"tnr', delimiter.encode()[0]}
    if escaped.misfits < literal.misfits:
        return escaped if found <= {*common, *b"bvf0Z\r\n"} else literal
    if escaped.misfits > literal.misfits or signs.has_paths or not found <= common:
        return literal
    is_doubled = b"\\" in signs.escaped and (signs.has_nulls or delimiter not in _TYPED)
    return escaped if is_doubled or (signs.has_nulls and delimiter in _COPIED) else literal


def _are_quotes_data(quoted: _Trial, bare: _Trial, head: bytes) -> bool:
    """They are if the rows are as whole without them, and one stands where no writer of quotes would put it."""
    dialect = quoted.dialect
    fields = dialect.quoted_field.findall(dialect.plain(head).decode())
    if bare.misfits > quoted.misfits or len(fields) > len(head.splitlines()):
        return False
    if dialect.delimiter in _TYPED and not bare.dialect.has_escapes:
        opens = any(f'{dialect.mark}"' in dialect.mark + line for line in quoted.strays)
        return opens and not any(line.count('"') % 2 for line in quoted.strays)
    return bool(quoted.strays) or bare.misfits < quoted.misfits or bare.rows > quoted.rows
