"""Finds the flags that a source declares, and the parts of its table that each speaks for."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from pydantic import ValidationError

from bythebook.core import Period, Stop, folded, tr
from bythebook.intake.files.listing import some
from bythebook.intake.parts import names
from bythebook.intake.parts.table_files import FlagFile, PartFile, red_line
from bythebook.rulebook.sources import DATE, Flag

MISSING_FLAG = "missing-flag"
USUAL_SUFFIXES = (".ok", ".flg", ".flag", ".done")


class FlagFinder:
    def __init__(self, table: str, known: Collection[str], parts: Sequence[PartFile], period: Period | None) -> None:
        """`known` are the table's names. Without a period, any date will do."""
        self._table, self._known, self._parts, self._period = table, known, parts, period
        self._folders = {_folder(part) for part in parts} | {""}
        self._by_name: dict[str, list[PartFile]] = {}
        for part in parts:
            for name in {*spellings(part.name), *spellings(part.file)}:
                self._by_name.setdefault(name, []).append(part)

    def required(self, flag: Flag, files: Iterable[PartFile]) -> tuple[FlagFile, ...]:
        """Raises `Stop` unless each part has a flag of the period: its own, or one that it shares."""
        found, stale = list[FlagFile](), list[str]()
        for one, dates in self._named(flag, files):
            if self._period and not names.is_of(self._period, dates):
                stale.append(one.file.name)
            elif not one.parts:
                message = tr("{flag} has come, but not the part that it is named for", flag=one.file.name)
                raise red_line("missing-part", self._table, message, tr("Have the part delivered, then run again."))
            else:
                found.append(one)
        flagged = {part.name for one in found for part in one.parts}
        if lacking := [part.name for part in self._parts if part.name not in flagged]:
            raise self._missing(flag, lacking, stale)
        return tuple(found)

    def drafted(self, files: Sequence[PartFile], is_a_tables: Callable[[str], bool]) -> Flag | None:
        """A flag that is named after this table, or else the one that is named after no table at all."""
        flags = (Flag(file=suffix) for suffix in USUAL_SUFFIXES)
        if own := next((flag for flag in flags if any(one.parts for one, _ in self._named(flag, files))), None):
            return own
        shared = [
            file.base_name
            for file in files
            if is_like_a_flag(file.name) and self._is_near(file) and not is_a_tables(file.base_name.rpartition(".")[0])
        ]
        with suppress(ValidationError):
            return Flag(file=undated(shared[0])) if len(set(map(undated, shared))) == 1 else None
        return None

    def _named(self, flag: Flag, files: Iterable[PartFile]) -> Iterator[tuple[FlagFile, Sequence[str]]]:
        """Each file that is named as the flag, with the dates in its name."""
        pattern = re.escape(folded(flag.file)).replace(re.escape(DATE), "(.+)")
        for file in files:
            if flag.is_suffix:
                is_flag = file.name.lower().endswith(flag.file.lower())
                yield from self._after_table(file, file.name[: -len(flag.file)]) if is_flag else ()
                continue
            match = re.fullmatch(pattern, folded(file.base_name))
            if match and all(map(names.is_date, match.groups())) and self._is_near(file):
                yield FlagFile(file, tuple(self._parts)), match.groups()

    def _after_table(self, file: PartFile, stem: str) -> Iterator[tuple[FlagFile, Sequence[str]]]:
        own = PurePosixPath(stem).name
        if parts := self._by_name.get(folded(stem)):
            yield FlagFile(file, tuple(parts)), ()
        elif self._is_near(file) and (said := names.parse(own, self._known)):
            is_whole = said.number is None or (self._period and said.digits in names.short_dates(self._period))
            parts = [part for part in self._parts if is_whole or self._number(part) == said.number]
            yield FlagFile(file, tuple(parts)), said.dates
        elif _folder(file) in self._folders and any(names.parse(one, self._known) for one in _folder(file).split("/")):
            yield FlagFile(file, () if names.is_machine_named(own) else tuple(self._parts)), names.dates_in(own)

    def _is_near(self, file: PartFile) -> bool:
        """Whether it lies beside a part, or in a folder above one."""
        return any(f"{folder}/".startswith(f"{_folder(file)}/") for folder in self._folders)

    def _number(self, part: PartFile) -> int | None:
        return said.number if (said := names.parse(part.base_name, self._known)) else None

    def _missing(self, flag: Flag, lacking: Sequence[str], stale: Sequence[str]) -> Stop:
        said = {"files": some(lacking), "flag": flag.file}
        message = tr("no flag {flag} says that {files} is whole", **said)
        if stale:
            message = tr("{message}; {stale} is of another period", message=message, stale=some(stale))
        next_step = tr("The transfer may not have ended. Wait for the flag, or have its owner send it, then run again.")
        return red_line(MISSING_FLAG, self._table, message, next_step)


def spellings(name: str) -> set[str]:
    """A file's name, as it is before it is packed, and without its suffix."""
    unpacked = re.sub(r"\.(?:gz|zip)$", "", whole := folded(name))
    return {whole, unpacked, unpacked.removesuffix(names.kind_of(unpacked))}


def undated(name: str) -> str:
    """The name as a declaration gives it."""
    dates = names.dates_in(name)
    return name.replace(dates[0], DATE, 1) if dates else name


def is_like_a_flag(name: str) -> bool:
    return name.lower().endswith(USUAL_SUFFIXES)


def is_flag_of(name: str, known: Collection[str]) -> bool:
    """Whether a file is named as the usual flag of a table that has those names."""
    return is_like_a_flag(name) and names.parse(name.rpartition(".")[0], known) is not None


def _folder(file: PartFile) -> str:
    return file.name.rpartition("/")[0]
