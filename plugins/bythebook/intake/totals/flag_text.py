"""Reads a flag's text: key=value pairs, or lines of bare values under a header, declared fields, or neither."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from bythebook.core import Text, tr
from bythebook.intake.files.grid import BadFile
from bythebook.intake.totals.statements import CHECKSUM, DAY, SIZE, counts_in, day_in, lowered
from bythebook.intake.totals.words import WORDS
from bythebook.rulebook.sources import ROWS, SKIPPED

NAME, LINES, STATUS, FIGURE = "name", "lines", "status", "figure"

_KEYS = {
    NAME: WORDS.name_key,
    SIZE: WORDS.size_key,
    ROWS: f"{WORDS.before_count}(?:total)?|(?:total|data)?(?:count|cnt)",
    LINES: WORDS.lines_key,
    DAY: WORDS.date_key,
    CHECKSUM: WORDS.checksum_key,
    FIGURE: WORDS.sum_key,
}
_WORD = r"[^\W\d][\w-]{0,60}"
_KEY = rf"(?:{_WORD}(?: {_WORD}){{0,3}}(?:\([\w ]{{1,60}}\))?|{_WORD}(?:\.[\w-]{{1,60}}){{1,3}})"
_PAIR = re.compile(
    rf"(?<![\w./-])(?P<key>{_KEY})\s*[=:]\s*(?P<value>.*?)(?=\s+{_WORD}\s*[=:]|\s*,\s*{_KEY}\s*[=:]|[|;\t\x01]|,?$)"
)
_JSON = re.compile(r'"\w+" ?: ?[{\[]|["{}\[\]]')
_ELEMENT = re.compile(r"<(\w+)>([^<>]*)</\1>")
_DELIMITER = re.compile(r"[~^@#$!&+]{0,3}[|\x00-\x1f;](?:[~^@#$!&+]{1,3}\|)?[~^@#$!&]*|[~^@#$!&]{2,}|[~^]")
_CLOCK = re.compile(r"[0-9]{1,2}:[0-9]{2}(?::[0-9.]+)?")
_NUMBER = re.compile(r"[-+]?[0-9][0-9,]*(?:\.[0-9]+)?-?")
_HASH = re.compile(r"[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{128}", re.IGNORECASE)
_INSTANT = re.compile(r"20[0-9]{12,15}|.*[0-9]:[0-9]{2}.*")
_TAGGED = re.compile(r"(?:MD5|SHA[0-9]+) ?\((.+)\) ?= ?(\w+)")
_LONGEST_LINE = 2000
_MOST_LINES = 20_000
_MOST_VALUES = 100


class FlagValue(NamedTuple):
    kind: str
    """This is one of `FLAG_FIELDS`, a column, `STATUS`, `FIGURE` for a number with no name, or `SKIPPED`."""
    text: str
    key: str = ""
    """The flag calls it so."""


@dataclass
class FlagEntry:
    """All that a flag says of one file."""

    row: int
    values: list[FlagValue] = field(default_factory=list)

    @property
    def name(self) -> str | None:
        return next((value.text for value in self.values if value.kind == NAME), None)


class FlagParser:
    def __init__(self, column: Callable[[str], str | None], is_name: Callable[[str], bool]) -> None:
        """`column` gives the column whose sum a key names, and `is_name` knows a bare value for a file's name."""
        self._column, self._is_name = column, is_name

    def entries(self, text: str, fields: Sequence[str] = ()) -> list[FlagEntry]:
        """A line with one value, or with keys, goes on with the entry above it, unless it repeats that one's."""
        entries: list[FlagEntry] = []
        for row, values, goes_on in self._lines(text, fields):
            said = {value.kind for value in entries[-1].values} - {SKIPPED, FIGURE} if entries else set()
            if not entries or not goes_on or any(value.kind in said for value in values):
                entries.append(FlagEntry(row))
            entries[-1].values += [value for value in values if value.key or value.kind != SKIPPED]
            if max(len(values), len(entries[-1].values)) > _MOST_VALUES:
                raise too_long(tr("it gives over {most:,} values for one file", most=_MOST_VALUES))
        return entries

    def kind_of(self, key: str) -> str | None:
        plain = re.sub(r"[\W_]", "", lowered(key))
        known = next((kind for kind, pattern in _KEYS.items() if re.fullmatch(pattern, plain)), None)
        return known if known not in (None, FIGURE) else self._column(key) or known

    def _lines(self, text: str, fields: Sequence[str]) -> Iterator[tuple[int, list[FlagValue], bool]]:
        if len(written := re.split("\r\n?|\n", text.rstrip())) > _MOST_LINES:
            raise too_long(tr("it has over {most:,} rows", most=_MOST_LINES))
        lines = {row: _plain(line) for row, line in enumerate(written, 1) if line.strip("\0\x1a \t")}
        if len(fields) > 1 and len(lines) == len(fields) and all(len(_split(line)) == 1 for line in lines.values()):
            lines = {min(lines): "|".join(lines.values())}
        has_keys = False
        for row, line in lines.items():
            texts = _split(line)
            if pairs := list(_PAIR.finditer(line)):
                has_keys = True
                yield row, [*map(self._bare, _split(line[: pairs[0].start()])), *self._keyed(pairs)], True
            elif has_keys and not _NUMBER.fullmatch(line):
                # What follows the keys describes the columns, or the like.
                yield row, [FlagValue(SKIPPED, line)], True
            elif len(texts) > 1 and not any(map(_NUMBER.fullmatch, texts)) and any(map(self.kind_of, texts[1:])):
                fields = fields or [self.kind_of(key) or SKIPPED for key in texts]
            elif len(texts) == len(fields):
                yield row, [FlagValue(*pair) for pair in zip(fields, texts, strict=True)], False
            elif fields and any(map(_NUMBER.fullmatch, texts)):
                counts = {"row": row, "count": len(texts), "fields": ", ".join(fields)}
                what = tr("row {row} has {count} values, and a line of this flag holds {fields}", **counts)
                raise BadFile(what, "unreadable-flag", tr("Mend the flag, or its `fields` in rulebook/sources.yaml."))
            else:
                yield row, list(map(self._bare, texts)), len(texts) == 1

    def _keyed(self, pairs: Sequence[re.Match[str]]) -> Iterator[FlagValue]:
        for key, text in (pair.group("key", "value") for pair in pairs):
            if (kind := self.kind_of(key)) and text:
                yield FlagValue(kind, text, key)
            elif "." in key and self._is_name(key):
                yield from map(self._bare, [key, *_split(text)])
            else:
                yield FlagValue(STATUS if re.fullmatch(WORDS.failure, lowered(text)) else SKIPPED, text, key)

    def _bare(self, text: str) -> FlagValue:
        if _HASH.fullmatch(text):
            return FlagValue(CHECKSUM, text)
        if _INSTANT.fullmatch(text):
            return FlagValue(SKIPPED, "")  # when the flag was written
        if _NUMBER.fullmatch(text):
            return FlagValue(FIGURE, text)
        if not text.isascii() and (counts := counts_in(text)):
            return FlagValue(ROWS, str(counts[0]))
        if day_in(text):
            return FlagValue(DAY, text)
        if re.fullmatch(WORDS.failure, lowered(text)):
            return FlagValue(STATUS, text)
        return FlagValue(NAME if self._is_name(text) else SKIPPED, text.removeprefix("*"))


def decoded(content: bytes, encodings: Sequence[str]) -> str:
    has_mark = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    for encoding in (name for name in encodings if (name == "utf_16") == has_mark):
        with suppress(UnicodeError):
            return content.decode(encoding).removeprefix("\ufeff")
    raise BadFile(tr("it is not text"), "unreadable-flag")


def too_long(what: Text) -> BadFile:
    return BadFile(what, "unreadable-flag", tr("Declare the right file as the flag."))


def _plain(line: str) -> str:
    """Takes the markup out of a line of JSON or XML, and out of what `md5` and `openssl` print."""
    if len(line) > _LONGEST_LINE:
        raise too_long(tr("it has a line of over {most:,} characters", most=_LONGEST_LINE))
    line = re.sub(r"[^\S\t\x1c-\x1f]+", " ", line)
    line = _TAGGED.sub(r"\2 \1", unicodedata.normalize("NFKC", line).strip("\0\x1a \t"))
    line = re.sub("<[^<>]*>", "", _ELEMENT.sub(r"\1=\2;", line))
    return _JSON.sub("", line) if re.search(r'"\s*[:=]|[:=]\s*"|^[{}\[\],\s]+$', line) else line


def _split(line: str) -> list[str]:
    if _DELIMITER.search(line):
        texts = _DELIMITER.split(line)
    elif re.search(r"(?<![0-9]),|,(?![0-9]{3}\b)", line) or ("," in line and " " not in line):
        texts = next(csv.reader([line], skipinitialspace=True))
    else:
        texts = [text for text in line.split() if not _CLOCK.fullmatch(text)]
    texts = [text.strip(" \"'") for text in texts]
    while texts and not texts[-1]:
        texts.pop()
    return texts
