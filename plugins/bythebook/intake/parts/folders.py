"""A table that is a folder of parts, as Spark, Hive and their kin write one, or an archive that stands for one."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from itertools import starmap
from typing import NamedTuple
from urllib.parse import unquote

from bythebook.core import Finding, Period, Severity, Stop, Text, tr
from bythebook.intake.files.listing import TEMPORARY, is_slight, some
from bythebook.intake.parts import dated, names
from bythebook.intake.parts.names import HADOOP, HIVE, SPARK, FileName, is_machine_named, is_partition
from bythebook.intake.parts.numbering import DELIVER_ALL, Numbered, gaps, require_all, require_once
from bythebook.intake.parts.table_files import PartFile, red_line

_PIECE = re.compile(r"(?P<task>.*?)(?:[-.]c(?P<number>[0-9]{3,6}))?", re.DOTALL)
_UNION = re.compile(r"HIVE_UNION_SUBDIR_[0-9]+")
_TABLE_LOGS = {"_delta_log": "Delta Lake", ".hoodie": "Hudi"}
_NULL = "__HIVE_DEFAULT_PARTITION__"
_MARKER_BYTES = 4 << 20


class _Counting(Enum):
    """What the numbers of some parts promise."""

    EVERY_PART = auto()
    EVERY_TASK = auto()
    SPARK_TASKS = auto()
    HIVE_TASKS = auto()
    NOTHING = auto()


_GAPLESS = {_Counting.EVERY_PART: 1, _Counting.EVERY_TASK: 0}
"""These begin with this number at the latest."""


class _Series(NamedTuple):
    """Parts that are numbered together."""

    counting: _Counting
    folder: str
    write: str


class PartFolder:
    """Sorts what the folder holds into parts, markers and the rest, and refuses a write that is not whole."""

    def __init__(
        self, name: str, inside: Mapping[str, PartFile], known: Collection[str], read: Callable[[PartFile, int], bytes]
    ) -> None:
        """`inside` goes by paths from the folder, `known` are the names of the table, and `read` begins a file."""
        self.name, self._inside, self._known, self._read = name, inside, known, read
        self.markers = {path: file for path, file in inside.items() if names.MARKER.fullmatch(file.base_name)}
        commits = [self._commit(file) for file in self.markers.values() if file.base_name.startswith("_committed_")]
        removed = {name for _, gone in commits for name in gone}
        self._committed = {name for added, _ in commits for name in added} - removed
        found = {path: file for path, file in inside.items() if _may_be_a_part(path) and file.base_name not in removed}
        # Beside parts that a program has named, any other file is somebody's note.
        named = {p: f for p, f in found.items() if is_machine_named(f.base_name) or names.parse(f.base_name, known)}
        chosen = named or {path: file for path, file in found.items() if _is_named_as_data(file)}
        self.parts = {path: replace(chosen[path], partition=_partition(path)) for path in sorted(chosen, key=_in_order)}

    def require_finished(self) -> None:
        for path, file in self._inside.items():
            steps = path.split("/")
            if log := next((kind for folder, kind in _TABLE_LOGS.items() if folder in steps), None):
                what = tr("{folder} is a {kind} table, whose files include old rows", folder=self.name, kind=log)
                raise red_line("unreadable-file", self.name, what, tr("Export the table as plain Parquet."))
            commit = path.replace("_started_", "_committed_")
            is_open = commit not in self._inside and file.base_name.startswith("_started_")
            if is_open or any(map(TEMPORARY.fullmatch, steps)) or names.when_whole(path):
                raise unfinished_write(self.name, file.name)

    def require_period(self, period: Period, is_column: Callable[[str], object]) -> None:
        for path, part in self.parts.items():
            dated.require_period(period, path, part, is_column, self._known)
            if len(self.parts) == 1 and not is_machine_named(part.base_name) and (said := names.numbered(path)):
                dated.without_short_date(period, part.name, said)

    def require_whole(self, table: str, *, is_alone: bool) -> None:
        """Numbers run across partitions, and across folders that are numbered themselves, so each may have gaps."""
        self._require_those_promised()
        for series, parts in self._series().items():
            if series.counting is _Counting.SPARK_TASKS:
                _require_whole_tasks(parts, table)
            elif series.counting in _GAPLESS and is_alone and not self._is_partitioned:
                require_all(parts, table, _GAPLESS[series.counting])
            elif series.counting is not _Counting.NOTHING:
                require_once(parts, table)

    def queries(self) -> Iterator[Finding]:
        """These signs of a lost or a stale part can also be seen in a folder that is whole."""
        every = self._series()
        if not self._is_partitioned and (lacking := next(filter(None, starmap(_doubtful_gaps, every.items())), None)):
            message = tr("{folder} has no part {numbers}", folder=self.name, numbers=lacking)
            yield self._query("part-gap", message, tr("It may have had no rows. Compare the totals, and explain."))
        writes = [one.folder for one in every if one.counting in (_Counting.SPARK_TASKS, _Counting.HIVE_TASKS)]
        if len(set(writes)) < len(writes):
            message = tr("{folder} holds the parts of more than one write, and all were read", folder=self.name)
            yield self._query("several-writes", message, tr("If any is stale, write the folder again. Or explain."))
        is_marked = any(file.base_name.lower().startswith(("_success", "_committed")) for file in self.markers.values())
        if not is_marked and any(one.counting is _Counting.SPARK_TASKS for one in every):
            message = tr("{folder} has Spark's parts but no _SUCCESS, so some may be missing", folder=self.name)
            yield self._query("no-success-marker", message, tr("Deliver the whole folder, or explain."))

    @cached_property
    def _is_partitioned(self) -> bool:
        return any(file.partition for file in self.parts.values())

    def _query(self, rule: str, message: Text, next_step: Text) -> Finding:
        return Finding(severity=Severity.QUERY, rule=rule, place=self.name, message=message, next_step=next_step)

    def _series(self) -> dict[_Series, list[Numbered]]:
        found = defaultdict(list)
        for path, file in self.parts.items():
            folder, _, name = path.rpartition("/")
            if counted := _counted(name, self._known):
                counting, said = counted
                found[_Series(counting, folder, said.called)].append(Numbered(file.name, said))
        return found

    def _require_those_promised(self) -> None:
        """A checksum file stands beside each part that Hadoop wrote, and Databricks lists the parts of a commit."""
        there = {_task(path) for path in self._inside if not path.endswith(".crc")}
        checked = (re.sub(r"(^|/)\.([^/]+)\.crc$", r"\1\2", path) for path in self._inside if path.endswith(".crc"))
        lacking = [path for path in checked if is_machine_named(path.rpartition("/")[2]) and _task(path) not in there]
        lacking += sorted(self._committed - {file.base_name for file in self._inside.values()})
        if lacking:
            message = tr("{folder} lacks {files}, which its markers name", folder=self.name, files=some(lacking))
            raise red_line("missing-part", self.name, message, DELIVER_ALL)

    def _commit(self, marker: PartFile) -> tuple[Sequence[str], Sequence[str]]:
        """The parts that a commit added, and those that it removed."""
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            said = json.loads(self._read(marker, _MARKER_BYTES))
            return [*map(str, said["added"])], [*map(str, said.get("removed", ()))]
        return (), ()


def unfinished_write(place: str, sign: str) -> Stop:
    message = tr("{sign} shows that a write or a transfer has not finished", sign=sign)
    next_step = tr("Wait until it has, then run again. If it failed, have it done again, into an empty place.")
    return red_line("unfinished-write", place, message, next_step)


def _counted(name: str, known: Collection[str]) -> tuple[_Counting, FileName] | None:
    """How a part is numbered, if it is. Its name stands for the write that it is of."""
    if said := names.parse(name, known):
        return _Counting.EVERY_PART, said
    if match := SPARK.fullmatch(name) or HIVE.fullmatch(name):
        counting = _Counting.SPARK_TASKS if match.re is SPARK else _Counting.HIVE_TASKS
        return counting, FileName(match["write"] or "", number=int(match["number"]))
    if match := HADOOP.fullmatch(name):
        total = int(match["total"]) if match["total"] else None
        # Only Hadoop's own five digits surely begin at 0. With a total, the count says where they begin.
        counting = _Counting.EVERY_TASK if len(match["number"]) == len("00000") and not total else _Counting.EVERY_PART
        return counting, FileName(match["write"] or "", number=int(match["number"]), total=total)
    if said := names.numbered(name):
        return _Counting.EVERY_PART if said.is_a_part else _Counting.NOTHING, said
    return None


def _require_whole_tasks(parts: Sequence[Numbered], table: str) -> None:
    """A task of Spark's numbers its own files c000, c001 and so on."""
    by_task = defaultdict(list)
    for part in parts:
        piece = _PIECE.fullmatch(_task(part.name))
        assert piece
        by_task[piece["task"]].append(Numbered(part.name, FileName("", number=int(piece["number"] or 0))))
    for pieces in by_task.values():
        require_all(pieces, table, 0)


def _doubtful_gaps(series: _Series, parts: Sequence[Numbered]) -> Text | None:
    """Tasks count from 0. Other numbers may be codes, which begin anywhere."""
    if series.counting is _Counting.NOTHING:
        return gaps(parts, min(part.position for part in parts))
    return None if series.counting in _GAPLESS else gaps(parts, 0)


def _may_be_a_part(path: str) -> bool:
    *folders, name = path.split("/")
    is_placed = all(is_partition(one) or names.is_date(one) or _UNION.fullmatch(one) for one in folders)
    return is_placed and not name.startswith((".", "_")) and not names.is_copy(name) and not _is_beside_data(name)


def _is_beside_data(name: str) -> bool:
    return name.lower().endswith((".crc", ".ok", ".flg", ".md5", ".sha256", ".log", ".bak", ".old", ".orig"))


def _is_named_as_data(file: PartFile) -> bool:
    """Trino and Impala give their parts no suffix, but a long number."""
    name = file.base_name
    is_data = (
        names.kind_of(name) or name.lower().endswith((".gz", ".zip", ".parq")) or re.fullmatch(r"[0-9][-\w]*", name)
    )
    return bool(is_data) and not name.lower().startswith("readme") and not is_slight(name, file.size)


def _partition(path: str) -> dict[str, str | None]:
    pairs = (folder.split("=", 1) for folder in path.split("/")[:-1] if is_partition(folder))
    return {unquote(key): None if value == _NULL else unquote(value) for key, value in pairs}


def _task(path: str) -> str:
    """A part keeps this much of its name when it is compressed."""
    folder, _, name = path.rpartition("/")
    return f"{folder}/{re.sub(r'(?<!^)[.](?!c[0-9]{3}).*', '', name)}"


def _in_order(path: str) -> tuple[list[str], str]:
    """Part 10 comes after part 9."""
    return [piece.zfill(20) if piece.isdigit() else piece for piece in re.split("([0-9]+)", path)], path
