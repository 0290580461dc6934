"""What a table's flags state, beside what was found of the files that they speak for."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import accumulate
from pathlib import Path

from bythebook.core import folded, tr
from bythebook.intake.damage import Damaged
from bythebook.intake.files.grid import BadFile
from bythebook.intake.files.listing import some
from bythebook.intake.naming import TableNames
from bythebook.intake.parts import names
from bythebook.intake.parts.reading import UnpackedParts
from bythebook.intake.parts.rows import Part
from bythebook.intake.parts.table_files import FlagFile, PartFile, TableFiles, bad_file
from bythebook.intake.totals.flag_files import spellings
from bythebook.intake.totals.flag_text import (
    FIGURE,
    LINES,
    NAME,
    STATUS,
    FlagEntry,
    FlagParser,
    FlagValue,
    decoded,
    too_long,
)
from bythebook.intake.totals.statements import (
    CHECKSUM,
    DAY,
    SIZE,
    FigureReader,
    StatedFact,
    StatedFigure,
    StatedTotals,
    day_in,
    exact_sum,
    label_in,
)
from bythebook.rulebook.sources import ROWS, SKIPPED
from bythebook.store.files import Files

MAX_FLAG_BYTES = 1 << 20

_MOST_ENTRIES = 10
"""Each entry may have its file read through, for a checksum."""
_HASHES = {32: "md5", 40: "sha1", 64: "sha256", 128: "sha512"}
_MONTH = re.compile("(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2])")
_STATUSES = ("ok", "done", "success", "finish", "finished", "complete", "completed")


def flags_of(
    found: TableFiles, naming: TableNames, paths: Mapping[str, Path], rows: int, parts: Sequence[Part], files: Files
) -> tuple[StatedTotals, ...]:
    """The table has so many `rows`, from those `parts`. `paths` are copies of the delivered files."""
    if not found.flags:
        return ()
    counts = {part.name: part.rows for part in parts} or {found.parts[0].name: rows}
    with files.scratch() as scratch, ExitStack() as stack:
        return tuple(FlagReader(found, naming, paths, scratch, stack).stated(counts))


class FlagReader:
    def __init__(
        self, found: TableFiles, naming: TableNames, paths: Mapping[str, Path], scratch: Path, stack: ExitStack
    ) -> None:
        self._found, self._naming, self._paths = found, naming, paths
        self._unpacker = partial(UnpackedParts, found, paths, scratch, stack)
        self._period = found.period
        self._is_shared = bool(naming.declared.flag and not naming.declared.flag.is_suffix)
        self._figures = FigureReader(naming, naming.table.columns)
        self._by_name: dict[str, list[PartFile]] = {}
        for part in found.parts:
            for name in {*spellings(part.name), *spellings(part.base_name), folded(part.file)}:
                self._by_name.setdefault(name, []).append(part)

    def stated(self, rows: Mapping[str, int]) -> Iterator[StatedTotals]:
        """Each part has so many `rows`."""
        counts = [rows.get(part.name, 0) for part in self._found.parts]
        ends = zip(self._found.parts, counts, accumulate(counts), strict=True)
        spans = {part.name: (end - count, end) for part, count, end in ends}
        for flag in self._found.flags:
            entries = self._entries(flag)
            for entry, parts in self._of_the_table(flag, entries):
                figures, facts, known = self._read(entry, parts)
                span = (spans[parts[0].name][0], spans[parts[-1].name][1])
                place = {"file": flag.file.name, "row": entry.row, "spans": (span,), "is_flag": True}
                yield StatedTotals(figures=figures, facts=facts, known=known, **place)
            if named := {entry.name: entry.row for entry in entries if entry.name}:
                yield self._of_names(flag, named)

    def _unpack(self, part: PartFile) -> Path:
        """The part's content, which lasts until the next is asked for."""
        try:
            return self._unpacker().part(part)[0]
        except BadFile as bad:
            raise bad_file(part.name, bad) from None

    def _entries(self, flag: FlagFile) -> list[FlagEntry]:
        try:
            with self._unpack(flag.file).open("rb") as file:
                content = file.read(MAX_FLAG_BYTES + 1)
            if len(content) > MAX_FLAG_BYTES:
                raise too_long(tr("it is over {limit} MiB", limit=MAX_FLAG_BYTES >> 20))
            parser = FlagParser(self._figures.column_named, self._is_name)
            return parser.entries(decoded(content, self._naming.manner.encodings), self._naming.meant.flag_fields)
        except BadFile as bad:
            raise bad_file(flag.file.name, bad) from None

    def _is_name(self, text: str) -> bool:
        """In a flag that several tables share, any word may be another's name."""
        own = _base_name(text)
        is_word = any(map(str.isalpha, own)) and folded(own) not in _STATUSES and not label_in(own)
        is_file = bool(names.kind_of(own)) or own.lower().endswith((".gz", ".zip"))
        return is_file or folded(own) in self._by_name or self._naming.is_called(own) or (is_word and self._is_shared)

    def _parts_called(self, name: str, flag: FlagFile) -> Sequence[PartFile]:
        """The parts that have that name, or all of the flag's if it is the name of the table or its folder."""
        steps = folded(name).replace("\\", "/").removeprefix("*").split("/")
        paths = ("/".join(steps[start:]) for start in range(len(steps)))
        if parts := next(filter(None, map(self._by_name.get, paths)), None):
            return parts if any(part in flag.parts for part in parts[:1]) else ()
        said = self._naming.is_called(steps[-1]) and names.parse(steps[-1], [names.bare(steps[-1])])
        is_table = said and said.number is None and not names.kind_of(steps[-1]) and self._is_of_period(said.dates)
        return flag.parts if is_table or steps[-1] == folded(self._found.name) else ()

    def _of_the_table(
        self, flag: FlagFile, entries: Sequence[FlagEntry]
    ) -> Iterator[tuple[FlagEntry, Sequence[PartFile]]]:
        """Where a flag lists files, what it says without a name holds for them all, so its figures are no table's."""
        is_list = self._is_shared and any(entry.name for entry in entries)
        times = Counter[tuple[str, str]]()
        for entry in entries:
            values = [value for value in entry.values if entry.name or not is_list or value.kind in (DAY, STATUS)]
            if not values or not (parts := self._parts_called(entry.name, flag) if entry.name else flag.parts):
                continue
            times[span := (parts[0].name, parts[-1].name)] += 1
            if times[span] > _MOST_ENTRIES:
                what = tr("it speaks over {most:,} times of {file}", most=_MOST_ENTRIES, file=parts[0].name)
                raise bad_file(flag.file.name, too_long(what))
            yield FlagEntry(entry.row, values), parts

    def _of_names(self, flag: FlagFile, named: Mapping[str, int]) -> StatedTotals:
        """The files that the flag names, each on its row, must be those that were delivered."""
        parts = {name: self._parts_called(name, flag) for name in named}
        own = [name for name in named if not self._is_shared or self._naming.is_called(_base_name(name))]
        listed = {part.name for found in parts.values() for part in found}
        strange = [name for name in own if not parts[name]]
        is_right = not strange and listed >= {part.name for part in flag.parts}
        instead = tr("the delivery has {files}", files=some([part.name for part in flag.parts]))
        said = some(strange or [name for name in named if parts[name]] or [*named])
        fact = StatedFact(measure=NAME, said=said, instead=None if is_right else instead)
        return StatedTotals(file=flag.file.name, row=named[strange[0]] if strange else 1, facts=(fact,), is_flag=True)

    def _read(
        self, entry: FlagEntry, parts: Sequence[PartFile]
    ) -> tuple[tuple[StatedFigure, ...], tuple[StatedFact, ...], dict[str, int]]:
        read = [(value, self._fact(value, parts)) for value in self._with_one_date(entry.values)]
        facts = [fact for _, fact in read if fact]
        figures = tuple(figure for value, fact in read if not fact and (figure := self._figure(value)))
        known = {}
        if sizes := [int(one.readings[SIZE]) for one in figures if SIZE in one.readings]:
            known[SIZE] = self._size(parts, sizes)
        if any(LINES in one.readings for one in figures):
            known[LINES] = sum(_line_ends(self._unpack(part)) for part in parts)
        return figures, tuple(facts), known

    def _with_one_date(self, values: Sequence[FlagValue]) -> Sequence[FlagValue]:
        """Beside the period's date, another with no name is the day on which the flag was written."""
        dates = [
            one for one in values if one.kind in (DAY, FIGURE) and (day_in(one.text) or _MONTH.fullmatch(one.text))
        ]
        if not (own := next((one for one in dates if self._is_the_day(one.text)), None)):
            return values
        written = [one for one in dates if not one.key and day_in(one.text)]
        return [own._replace(kind=DAY), *(one for one in values if one not in (own, *written))]

    def _is_the_day(self, text: str) -> bool:
        dates = names.dates_in(re.sub("(?<=[0-9])/", "-", text)) or re.findall("^[0-9]{4}$", text)
        return bool(dates) and self._is_of_period(dates[:1])

    def _fact(self, value: FlagValue, parts: Sequence[PartFile]) -> StatedFact | None:
        fact = partial(StatedFact, measure=value.kind, said=value.text)
        if value.kind == STATUS:
            return fact(instead=tr("only a delivery that succeeded is read"))
        if value.kind == DAY:
            is_right = not self._period or self._is_the_day(value.text)
            return fact(instead=None if is_right else tr("the period is {period}", period=self._period))
        if value.kind == CHECKSUM and (algorithm := _HASHES.get(len(value.text))):
            found = []
            for path in self._forms(parts):
                with path.open("rb") as file:
                    found.append(hashlib.file_digest(file, partial(hashlib.new, algorithm, usedforsecurity=False)))
                if found[-1].hexdigest() == value.text.lower():
                    return fact()
            return fact(instead=tr("the file's is {sum}", sum=found[0].hexdigest())) if found else None
        return None

    def _figure(self, value: FlagValue) -> StatedFigure | None:
        if value.kind in (SIZE, LINES, ROWS):
            digits = re.sub(r"(?<=[0-9])\s*[^\W\d]+$", "", value.text)  # 1234 bytes
            figure = self._figures.of(ROWS, digits)
            readings = dict.fromkeys([value.kind], figure.readings[ROWS]) if figure.readings else {}
            return figure.model_copy(update={"measure": value.kind, "readings": readings})
        if value.kind == FIGURE:
            figure = self._figures.unnamed(value.text)
            size = {SIZE: figure.readings[ROWS]} if ROWS in figure.readings and not value.key else {}
            return figure.model_copy(update={"readings": figure.readings | size})
        if value.kind in self._figures.summable:
            return self._figures.of(value.kind, value.text)
        with suppress(Damaged):
            if value.kind == CHECKSUM or (value.kind == SKIPPED and value.key and exact_sum(value.text, 0) is not None):
                return StatedFigure(said=value.text, unread=value.key or value.kind)
        return None

    def _is_of_period(self, dates: Sequence[str]) -> bool:
        return self._period is None or names.is_of(self._period, dates)

    def _forms(self, parts: Sequence[PartFile]) -> Iterator[Path]:
        """A flag may speak of a file as it was delivered, or as it was before it was packed."""
        if len({part.file for part in parts}) == 1:
            yield self._paths[parts[0].file]
        if len(parts) == 1 and (unpacked := self._unpack(parts[0])) != self._paths[parts[0].file]:
            yield unpacked

    def _size(self, parts: Sequence[PartFile], stated: Sequence[int]) -> int:
        """Of the size as delivered and the size unpacked, the nearer to one that is stated."""
        delivered = sum(self._paths[file].stat().st_size for file in {part.file for part in parts})
        if delivered in stated:
            return delivered
        unpacked = sum(self._unpack(part).stat().st_size for part in parts)
        return min(delivered, unpacked, key=lambda size: min(abs(size - one) for one in stated))


def _base_name(text: str) -> str:
    return re.split(r"[/\\]", text.removeprefix("*"))[-1]


def _line_ends(path: Path) -> int:
    with path.open("rb") as file:
        return sum(block.count(b"\n") for block in iter(partial(file.read, 1 << 20), b""))
