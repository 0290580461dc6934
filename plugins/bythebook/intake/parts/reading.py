"""Opens the parts of a table one after another, as grids that look as if each had been delivered alone."""

import re
from collections.abc import Generator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from bythebook.core import Refused, tr
from bythebook.intake.files.grid import BadFile, Grid, RowBatch, Score
from bythebook.intake.files.readers import read_grid
from bythebook.intake.files.workbooks.kinds import WORKBOOKS
from bythebook.intake.naming import TableNames
from bythebook.intake.parts import names
from bythebook.intake.parts.archives import GZIP, ZIP, Archive, Unpacker, nested
from bythebook.intake.parts.table_files import PartFile, TableFiles, bad_file
from bythebook.intake.values import name_key

_PARQUET = b"PAR1"
_START_BYTES = 512
_OTHER_FORMATS = re.compile(r"\.(orc|json|snappy|deflate|lz4|lzo)(?:\.gz)?$", re.IGNORECASE)


def grids(
    found: TableFiles,
    naming: TableNames,
    scratch: Path,
    score: Score | None = None,
    paths: Mapping[str, Path] | None = None,
) -> Generator[tuple[PartFile, Grid], None, None]:
    """Each grid can be read until the next is asked for. An empty part has none, unless all are empty.

    `paths` are copies of the delivered files, to be read in their place.
    """
    paths = paths or {name: file.local(scratch / str(at)) for at, (name, file) in enumerate(found.files.items())}
    reader, is_read = _PartReader(naming, score or naming.score), False
    with ExitStack() as stack:
        unpacked = UnpackedParts(found, paths, scratch, stack)
        for part in found.parts:
            try:
                path, kind = unpacked.part(part)
                is_last_hope = part is found.parts[-1] and not is_read
                if _is_empty(path) and kind != ".parquet" and not is_last_hope:
                    continue
                grid, is_read = reader.read(path, kind, is_continued=part is not found.parts[-1]), True
            except BadFile as bad:
                raise bad_file(part.name, bad) from None
            yield _with_partition(part, grid, naming)


class UnpackedParts:
    """Unpacks one part at a time, over the one before."""

    def __init__(self, found: TableFiles, paths: Mapping[str, Path], scratch: Path, stack: ExitStack) -> None:
        self._found, self._paths, self._scratch, self._stack = found, paths, scratch, stack
        self._unpacker = Unpacker(sum(path.stat().st_size for path in paths.values()))
        self._open: tuple[str, Archive] | None = None

    def part(self, part: PartFile) -> tuple[Path, str]:
        """The file to read, and the suffix of its format. Its content says whether it is gzipped, and not its name."""
        path = self._paths[part.file]
        if part.member:
            path = self._unpacker.member(self._archive(part.file), part.member, self._fresh("member"))
        if _start(path).startswith(GZIP):
            path = self._unpacker.gunzipped(path, self._fresh("gunzipped"))
        start, kind = _start(path), names.kind_of(part.base_name)
        if start.startswith(GZIP) or (start.startswith(ZIP) and kind not in WORKBOOKS):
            raise nested()
        if start and "/" in part.name and (other := _OTHER_FORMATS.search(part.name)):
            what = tr("it is written as {kind}, which is not read", kind=other[1].upper())
            next_step = tr("Export the table as Parquet, or as text that is plain or gzipped.")
            raise BadFile(what, "unreadable-file", next_step)
        return path, kind or (".parquet" if start.startswith(_PARQUET) else "")

    def _fresh(self, name: str) -> Path:
        (self._scratch / name).unlink(missing_ok=True)
        return self._scratch / name

    def _archive(self, file: str) -> Archive:
        if not self._open or self._open[0] != file:
            self._stack.close()
            archive = Archive(self._stack.enter_context(self._paths[file].open("rb")))
            if archive.sizes != self._found.members[file]:
                raise Refused(
                    "{source} changed while it was read. Wait until it is whole, then run again.", source=file
                )
            self._open = file, archive
        return self._open[1]


class _PartReader:
    """A part with no header has that of the parts before it."""

    def __init__(self, naming: TableNames, score: Score) -> None:
        self._naming, self._score = naming, score
        self._headers: dict[tuple[str, ...], tuple[str, ...]] = {}

    def read(self, path: Path, kind: str, *, is_continued: bool) -> Grid:
        manner = replace(self._naming.manner, is_continued=is_continued)
        grid = read_grid(path, kind, self._score, manner)
        if not self._headers or kind == ".parquet" or manner.columns or self._is_header(grid.header):
            self._headers.setdefault(tuple(map(name_key, grid.header)), tuple(grid.header))
            return grid
        if len(self._headers) > 1:
            what = tr("it has no header, and the parts before it have different ones")
            raise BadFile(what, "no-header", tr("Give every part its header."))
        [header] = self._headers.values()
        return read_grid(path, kind, self._score, replace(manner, columns=header, has_earlier_header=True))

    def _is_header(self, row: Sequence[str]) -> bool:
        """One value may happen to be a column's name."""
        keys = set(map(name_key, row)) - {""}
        return self._naming.score(row) > 1 or any(
            len(keys & set(known)) >= min(2, len(known)) for known in self._headers
        )


def _with_partition(part: PartFile, grid: Grid, naming: TableNames) -> tuple[PartFile, Grid]:
    """Adds the columns that the part's folders give, and that it does not have itself."""

    def column(header: str) -> str:
        return naming.column(header) or name_key(header)

    held = {key: value for key, value in part.partition.items() if column(key) in map(column, grid.header)}
    added = {key: value for key, value in part.partition.items() if key not in held}

    def widened(batch: RowBatch) -> RowBatch:
        constants = (pa.repeat(pa.scalar(value, pa.string()), len(batch.rows)) for value in added.values())
        return replace(batch, columns=[*batch.columns, *constants])

    if added:
        grid = replace(grid, header=[*grid.header, *added], batches=map(widened, grid.batches), ends_open=False)
    return replace(part, partition=added, held=held), grid


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_START_BYTES)


def _is_empty(path: Path) -> bool:
    start = _start(path)
    return len(start) < _START_BYTES and not start.removeprefix(b"\xef\xbb\xbf").strip()
