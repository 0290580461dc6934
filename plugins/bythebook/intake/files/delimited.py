"""Delimited text, whatever its encoding, delimiter, quoting and title rows."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bythebook.core import tr
from bythebook.intake.files.grid import HEADER_ROWS, Grid
from bythebook.intake.files.headers import Score
from bythebook.intake.files.text.encoding import BadBytes, blocks, encoding_of_table
from bythebook.intake.files.text.layout import LayoutSearch, TextLayout
from bythebook.intake.files.text.misfits import OddLastLines
from bythebook.intake.files.text.other_kinds import require_delimited, require_text
from bythebook.intake.files.text.quoting import settled
from bythebook.intake.files.text.rows import RowReader
from bythebook.intake.read_mode import ReadMode

__all__ = ["OddLastLines", "read_delimited"]

BLOCK_BYTES = 16 << 20
_MAX_HEAD_BYTES = 1 << 20


def read_delimited(path: Path, score: Score, manner: ReadMode) -> Grid:
    require_text(path)
    encoding = encoding_of_table(path, manner)
    head, bad = _head(path, encoding, manner)
    layout = _layout(path, head, LayoutSearch(b"".join(head), score, manner, encoding))
    if bad and not layout.found.score and not (manner.columns and head):
        raise bad.refusal(tr("row {row}", row=len(head) + 1))
    text = blocks(path, encoding, BLOCK_BYTES, allows_nul=manner.is_lenient)
    return Grid(
        layout.header,
        RowReader(layout).batches(_after(sum(map(len, head[: layout.lines])), text)),
        above=layout.top[: layout.found.start],
        ends_open=_ends_open(path),
        is_semicolons=layout.dialect.delimiter == ";",
        captions=layout.found.captions,
    )


def _layout(path: Path, head: Sequence[bytes], search: LayoutSearch) -> TextLayout:
    layout = search.best()
    if layout.is_lenient:
        return layout
    if layout.is_spool and (not layout.found.score or len(layout.header) < 2):
        require_delimited(search.head)
    dialect = settled(layout, b"".join(head[layout.lines :][:HEADER_ROWS]), path)
    return layout if dialect == layout.dialect else layout.under(search.layout(dialect))


def _head(path: Path, encoding: str, manner: ReadMode) -> tuple[list[bytes], BadBytes | None]:
    """The lines in which a header is looked for, and the bad bytes that cut them short."""
    lines: list[bytes] = []
    size = 0
    try:
        for block in blocks(path, encoding, 1 << 16, allows_nul=manner.is_lenient):
            for line in block.splitlines(keepends=True):
                if len(lines) == 4 * HEADER_ROWS or (size := size + len(line)) > _MAX_HEAD_BYTES:
                    return lines, None
                lines.append(line)
    except BadBytes as bad:
        return lines, bad
    return lines, None


def _after(start: int, text: Iterable[bytes]) -> Iterator[bytes]:
    for block in text:
        if start < len(block):
            yield block[start:]
        start = max(0, start - len(block))


def _ends_open(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 4))
        return file.read().rstrip(b"\0\x1a")[-1:].isdigit()
