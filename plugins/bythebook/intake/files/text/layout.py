"""Finds a text's delimiter and header from its first lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from bythebook.core import tr
from bythebook.intake.files.grid import HEADER_ROWS, BadFile
from bythebook.intake.files.headers import Header, Score, find_header
from bythebook.intake.files.row_shapes import ValueKind, kind_of
from bythebook.intake.files.text.dialect import BACKSLASH, Dialect
from bythebook.intake.read_mode import ReadMode
from bythebook.intake.values import as_text, name_key

_USUAL = ",;\t|"
_MOST_GAPS = 8
_GAP = re.compile(r"""(?:[^\w\s"'`()\[\]（）“”]|[\t\x0b\x0c\x1c-\x1f]){1,12}""")
_OF_VALUES = "-+.\\/=%"
"""A value may begin or end with these."""
_NUMBER = re.compile(r"\b[0-9]")
_WORD = re.compile(r"\w|[^\0-\x7f]")
_RULE = re.compile(r"(?=.*---)[-+|\s]*+")
_PROMPT = re.compile(r"\s*(?:SQL>.*|[0-9]+: jdbc:.*|\\\.)\s*")
_TABLE_PREFIX = re.compile(r"^\s*[^\W\d]\w*\.(?=[^\W\d])")


@dataclass(frozen=True)
class TextLayout:
    dialect: Dialect
    found: Header
    top: Sequence[Sequence[str]]
    """These are the rows down to the header's end, as written. A file that has no header has none."""
    lines: int
    """The top takes this many lines."""
    sample: Sequence[Sequence[str]]
    """These are the first rows of data."""
    is_spool: bool
    """A terminal printed it, with lines of dashes."""
    encoding: str
    manner: ReadMode

    @property
    def header(self) -> Sequence[str]:
        return self.found.names

    @property
    def header_rows(self) -> Sequence[Sequence[str]]:
        return self.top[self.found.start :]

    @property
    def is_lenient(self) -> bool:
        return self.manner.is_lenient

    @property
    def lists(self) -> list[int]:
        """These are the positions of the columns that hold lists."""
        return [at for at, text in enumerate(self.header) if name_key(text) in self.manner.lists]

    @cached_property
    def width(self) -> int:
        """A row's count of fields. It has an empty last one if the writer closes each line with a delimiter."""
        named = len(self.header)
        closed = sum(len(row) == named + 1 and not row[-1].strip() for row in self.sample)
        # A list that holds the delimiter, before an empty last column, looks closed too. The other rows then do not.
        whole = [row for row in self.sample if len(row) == named and 2 * sum(map(bool, row)) > named]
        return named + (closed > 4 * sum(self.cut_field(row) is None for row in whole))

    @cached_property
    def rank(self) -> tuple[int, ...]:
        """`|` splits a file of `|@|` as well as `|@|` does, and `@` too, but they account for less of each line."""
        if len(self.header) < 2:
            return (self.found.score, 0, 0, 0)
        size = len(self.dialect.delimiter)
        return (
            self.found.score,
            sum(len(row) == self.width for row in self.sample),
            (len(self.header) - 1) * size,
            size,
        )

    def under(self, other: "TextLayout") -> "TextLayout":
        """Takes the dialect and rows of another reading. The header stays, since it may be quoted where no row is."""
        return replace(self, dialect=other.dialect, sample=other.sample if other.lines == self.lines else self.sample)

    def cut_field(self, row: Sequence[str]) -> int | None:
        """Finds where half a character may have taken the delimiter for its second byte, as it can in GBK."""
        if self.encoding.startswith("utf"):
            return None
        first, rest = self.dialect.delimiter[0].encode(), self.dialect.delimiter[1:]
        for index, text in enumerate(row):
            following = "".join(row[index + 1 : index + 2])[: len(rest)]
            for wide in re.finditer(f"[^\\0-\\x7f](?={re.escape(rest)})", text + following):
                if wide[0].encode(self.encoding)[1:] == first:
                    return index
        return None

    def is_furniture(self, row: Sequence[str]) -> bool:
        """Whether the row is what a terminal prints between rows, or the header once more."""
        return _is_printed(row) or any(_names(row) == _names(header) for header in self.header_rows)


def _names(row: Sequence[str]) -> list[str]:
    return [name for text in row if (name := as_text(text).strip('"'))]


def _is_printed(row: Sequence[str]) -> bool:
    text = "".join(row)
    return bool(_RULE.fullmatch(text) or _PROMPT.fullmatch(text))


def _dialects(head: bytes) -> Iterator[Dialect]:
    """The usual dialects, and one for each run of signs that often stands between words in the first lines."""
    lines = [line.decode()[:5_000] for line in head.splitlines()[: HEADER_ROWS + 1]]
    delimiters = [*(char for char in _USUAL if char.encode() in head), *_gaps(lines)] or [","]
    quotes, escapes = ['"', ""] if b'"' in head else [""], [False, True] if BACKSLASH.search(head) else [False]
    for delimiter in dict.fromkeys(delimiters):
        yield from (Dialect(delimiter, quote, has_escapes) for quote in quotes for has_escapes in escapes)
    if any(_RULE.fullmatch(line) and "+" in line for line in lines):
        yield Dialect(" | ", quote="", has_borders=any(line.startswith("+-") for line in lines))


def _gaps(lines: Sequence[str]) -> list[str]:
    """Empty fields put several delimiters in a run, and a value may add a sign of its own at either end."""
    found = Counter[str]()
    for line in lines:
        signs = _OF_VALUES if _NUMBER.search(line) else "-."
        own = Counter(run if run[0] == run[-1] else run.strip(signs) for run in _GAP.findall(line))
        gaps = [run for run, _ in own.most_common() if run.strip(signs) and run not in (":", *_OF_VALUES)]
        for run in gaps[:2]:
            repeated = run[: (run + run).index(run, 1)]
            found.update(dict.fromkeys((run, repeated), own[run]))
    return [run for run, _ in found.most_common(_MOST_GAPS)]


@dataclass(frozen=True)
class LayoutSearch:
    head: bytes
    score: Score
    manner: ReadMode
    encoding: str

    def best(self) -> TextLayout:
        if self.manner.is_lenient:
            return max((self.layout(Dialect(delimiter)) for delimiter in _USUAL), key=lambda one: one.found.score)
        return _best([self.layout(dialect) for dialect in _dialects(self.head)])

    def layout(self, dialect: Dialect) -> TextLayout:
        numbered = list(islice(dialect.rows(dialect.plain(self.head).decode()), HEADER_ROWS + 1)) or [([], 0)]
        rows = [row for row, _ in numbered]
        found = self._header(rows)
        printed = [] if self.manner.is_lenient else list(filter(_is_printed, rows))
        below = [row for row in rows[found.end :] if any(map(as_text, row)) and row not in printed]
        if _is_closed_alone(found.names, below):
            found = replace(found, names=found.names[:-1])
        lines = numbered[found.end - 1][1] if found.end else 0
        return TextLayout(dialect, found, rows[: found.end], lines, below, bool(printed), self.encoding, self.manner)

    def _header(self, rows: list[list[str]]) -> Header:
        if self.manner.is_lenient:
            return find_header(rows, self.score, self.manner)
        bare, columns = [_unprefixed(row, self.score) for row in rows], self.manner.columns
        found = find_header(bare, self._score_of_words, self.manner)
        if not columns or (not any(map(_is_figure, found.names)) and self._names_the_columns(found.names)):
            return found
        end = _unknown_header(rows, columns) + 1
        return Header(0, columns, max(0, end - 1), end)

    def _score_of_words(self, row: Sequence[str]) -> int:
        """A wrong delimiter leaves scraps of the right one, which must not count as names."""
        return self.score([text if _WORD.search(text) else "" for text in row])

    def _names_the_columns(self, row: Sequence[str]) -> bool:
        declared = set(map(name_key, self.manner.columns)) - {""}
        shared = declared.intersection(map(name_key, row))
        return 2 * len(shared) > len(declared) or 2 * self.score(row) > self.score(self.manner.columns)


def _unprefixed(row: list[str], score: Score) -> list[str]:
    """Hive heads a column with its table's name: `loans.balance`."""
    bare = [_TABLE_PREFIX.sub("", text) for text in row]
    return bare if bare != row and score(bare) > score(row) else row


def _is_closed_alone(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    if not header or header[-1] or any(len(row) >= len(header) for row in rows):
        return False
    return any(len(row) == len(header) - 1 and row[-1] for row in rows)


def _is_figure(text: str) -> bool:
    return kind_of(text) in (ValueKind.DATE, ValueKind.NUMBER)


def _unknown_header(rows: Sequence[Sequence[str]], columns: Sequence[str]) -> int:
    """The index of a header in names that we do not know, or -1. It has words where all the rows have figures."""
    full = [row for row in rows if len(row) >= len(columns) and any(row) and not _is_printed(row)]
    if len(full) < 2:
        return -1
    first, *others = (row[: len(columns)] for row in full)
    figures = sum(all(map(_is_figure, column)) for column in zip(*others, strict=True))
    is_named = len(set(first)) == len(first) and all(re.match(r"\s*[^\W\d]", text) for text in first)
    return rows.index(full[0]) if is_named and figures >= 2 else -1


def _best(layouts: Sequence[TextLayout]) -> TextLayout:
    # No value holds a control character by chance, so it wins a tie.
    best = max(layouts, key=lambda layout: (layout.rank, not layout.dialect.delimiter.isprintable()))
    if best.top:
        return best
    # With no header, every layout has the declared width. Where no row has it, the refusal should count true fields.
    if not best.rank[1]:
        return max(layouts, key=lambda layout: _agreement(layout.sample) * len(layout.dialect.delimiter))
    own = best.dialect.delimiter
    rivals = [one.dialect.delimiter for one in layouts if one.rank == best.rank and one.dialect.delimiter != own]
    if not own.isprintable() or not rivals:
        return best
    what = tr("it has no header, and both {one} and {other} split it into its columns", one=own, other=rivals[0])
    raise BadFile(what, "unreadable-file", tr("Export it with a header, or with a delimiter that no value holds."))


def _agreement(rows: Sequence[Sequence[str]]) -> int:
    return max(((width - 1) * count for width, count in Counter(map(len, rows)).items()), default=0)
