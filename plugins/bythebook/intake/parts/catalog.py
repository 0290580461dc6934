"""Sorts the files of a delivery, and the members of its archives, into tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import IO

from bythebook.core import Finding, Period, Severity, Stop, tr
from bythebook.intake.files.grid import BadFile
from bythebook.intake.files.listing import TEMPORARY, DeliveredFile, is_litter, is_slight, listing, some
from bythebook.intake.naming import TableNames
from bythebook.intake.parts import dated, names
from bythebook.intake.parts.archives import Archive, checksum, nested, unknown_packing
from bythebook.intake.parts.folders import PartFolder, unfinished_write
from bythebook.intake.parts.names import FileName, is_machine_named, is_partition
from bythebook.intake.parts.numbering import Numbered, require_all
from bythebook.intake.parts.table_files import MAX_PARTS, FlagFile, PartFile, TableFiles, bad_file, red_line
from bythebook.intake.totals.flag_files import FlagFinder, is_flag_of
from bythebook.rulebook.project import Names
from bythebook.rulebook.sources import Flag
from bythebook.store.places import OwnFolder

_MAX_WRAPPERS = 12


@dataclass
class _Item:
    """A file, a folder or an archive that is named for a table."""

    path: str
    said: FileName
    file: PartFile | None = None
    inside: dict[str, PartFile] = field(default_factory=dict)
    """A folder or an archive holds these, by their paths from it."""
    archive: str | None = None
    """It lies in this archive, which is named for no table."""

    @property
    def own_name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def paths(self) -> dict[str, PartFile]:
        """Its files by their paths from where it stands, without those that may be lost in unpacking."""
        inside = {f"{self.own_name}/{at}": file for at, file in self.inside.items() if not is_slight(at, file.size)}
        return {self.own_name: self.file} if self.file else inside

    @property
    def contents(self) -> list[PartFile]:
        return [self.file] if self.file else [*self.inside.values()]


class Catalog:
    def __init__(
        self, listed: Mapping[str, DeliveredFile], tables: Iterable[str], called: Names, period: Period | None = None
    ) -> None:
        """`tables` are all that the delivery may hold. Without a period, any date will do."""
        self.listed, self._period = listed, period
        self.known = {table: (table, *called.files.get(table, ())) for table in tables}
        self._members: dict[str, dict[str, int]] = {}
        self._checksums: dict[str, dict[str, int]] = {}
        self._unopened: dict[str, BadFile] = {}
        self._items: dict[str, dict[str, _Item]] = defaultdict(dict)
        self._in_transit: dict[str, list[PartFile]] = defaultdict(list)
        self._named: dict[str, tuple[str, FileName] | None] = {}
        self._found: dict[str, tuple[TableFiles | None, set[str]]] = {}
        for path, file in listed.items():
            if "/" not in path and file.is_file and names.is_archive(path):
                self._add_archive(path, file)
            elif "/" in path or not file.is_slight(path):
                self._add(path, PartFile(path, size=file.size))
        for archive in self._members:
            self._drop_if_unpacked(archive)

    @classmethod
    def of_folder(cls, folder: Path, tables: Iterable[str], called: Names, period: Period | None = None) -> "Catalog":
        return cls(listing(OwnFolder.at(folder)), tables, called, period)

    def files_of(self, naming: TableNames) -> TableFiles | None:
        """Raises `Stop` unless the files that are named for the table make one whole table of the period."""
        return self._resolved(naming)[0]

    def delivered_for(self, naming: TableNames) -> list[str]:
        """The delivered files that hold the table. If it is refused, they are all that are named for it."""
        try:
            return [*found.files] if (found := self.files_of(naming)) else []
        except Stop:
            return sorted({file.file for file in self.named_for(naming.table.table)})

    def table_of(self, path: str) -> str | None:
        """The table that a delivered file, or the folder that it lies in, is named for."""
        return named[0] if (named := self._table_of(path.partition("/")[0])) else None

    def unread(self, namings: Sequence[TableNames]) -> list[str]:
        """What is neither read as one of those tables, nor refused, nor named for one of the other tables."""
        taken, theirs = set[str](), {naming.table.table: naming for naming in namings}
        for table in self.known:
            own = {file.name for file in self.named_for(table)}
            with suppress(Stop):
                own = self._resolved(theirs[table])[1] if table in theirs else own
            taken |= own
        spare = [known for table, known in self.known.items() if table not in theirs]
        taken |= {path for path in self.listed if any(is_flag_of(path, known) for known in spare)}
        return [
            file.name for file in self._all(taken) if file.name not in taken and not is_slight(file.name, file.size)
        ]

    def unopened(self) -> list[Finding]:
        """Why each archive that was taken for no table could not be looked into. It may hold one that is missing."""
        unnamed = {path: bad for path, bad in self._unopened.items() if not self._table_of(path)}
        unnamed |= {path: bad for path in self.listed if "/" not in path and (bad := unknown_packing(path))}
        return [finding for path, bad in unnamed.items() for finding in bad_file(path, bad).findings]

    def drafted_flag(self, table: str, found: TableFiles) -> Flag | None:
        """What the table's source might declare, if a flag lies beside its files."""
        finder = FlagFinder(table, self.known[table], found.parts, self._period)
        return finder.drafted(self.every_file(), lambda name: self._table_of(name) is not None)

    def identity(self, file: PartFile) -> tuple[object, ...]:
        """It is the same in another delivery just where the file is, even if its archive has been packed anew."""
        if file.member:
            return file.member, file.size, self._checksums[file.file][file.member]
        return file.file, self.listed[file.file].seen().sha256

    def every_file(self) -> list[PartFile]:
        """The delivered files, and the members of those that are archives."""
        loose = [PartFile(path, size=file.size) for path, file in self.listed.items() if file.is_file]
        return [*loose, *(member for path in self._members for member in self._members_of(path))]

    def named_for(self, table: str) -> list[PartFile]:
        """The files that are named for the table, whether or not they make it whole."""
        return [*(file for item in self._items[table].values() for file in item.contents), *self._in_transit[table]]

    def _all(self, taken: set[str]) -> Iterator[PartFile]:
        """An archive from which nothing is taken counts as one file."""
        for path, file in self.listed.items():
            members = self._members_of(path)
            is_opened = any(member.name in taken for member in members)
            yield from members if is_opened else [PartFile(path, size=file.size if file.is_file else 1)]

    def _members_of(self, path: str) -> list[PartFile]:
        sizes = self._members.get(path, {})
        return [PartFile(path, name, sizes[name]) for name in sorted(sizes) if not any(map(is_litter, name.split("/")))]

    def _table_of(self, name: str) -> tuple[str, FileName] | None:
        """Where two tables could claim a name, it goes to the one that accounts for more of it."""
        if name not in self._named:
            claims = [(table, said) for table, known in self.known.items() if (said := names.parse(name, known))]
            self._named[name] = max(claims, key=lambda claim: len(claim[1].called), default=None)
        return self._named[name]

    def _add(self, path: str, file: PartFile, outer: FileName | None = None) -> None:
        """`path` is from the top of the delivery, or of an archive whose own name says `outer`."""
        head, _, rest = path.partition("/")
        if not rest and (whole := names.when_whole(head)) and (coming := self._table_of(whole)):
            if whole not in self.listed:
                self._in_transit[coming[0]].append(file)
        elif (named := self._table_of(head)) and (rest or head == file.base_name):
            table, said = named
            if outer:
                said = replace(said, dates=said.dates or outer.dates, version=said.version or outer.version)
            if outer and said.number is None:
                said = replace(said, number=outer.number, total=outer.total, digits=outer.digits)
            elif outer and names.is_short_date(outer.digits):
                said = replace(said, dates=said.dates or (outer.digits,))
            at = file.name.removesuffix(f"/{rest}") if rest else file.name
            archive = file.file if outer and not outer.called else None
            item = self._items[table].setdefault(at, _Item(at, said, None if rest else file, archive=archive))
            if rest:
                item.inside[rest] = file

    def _add_archive(self, path: str, file: DeliveredFile) -> None:
        def index(opened: IO[bytes]) -> Archive | BadFile:
            try:
                return Archive(opened)
            except BadFile as bad:
                return bad

        try:
            found = file.place.read_with(index)
        except PermissionError as error:
            found = BadFile(tr("it cannot be read: {why}", why=error.strerror), "unreadable-file")
        if isinstance(found, BadFile):
            self._unopened[path] = found
            self._add(path, PartFile(path, size=file.size))
            return
        self._members[path], self._checksums[path] = (found.sizes, found.checksums) if found else ({}, {})
        wrappers, inside = self._unwrapped({member.member or "": member for member in self._members_of(path)})
        named = self._table_of(path)
        outer = named[1] if named else FileName("", names.dates_in(path))
        outer = replace(outer, dates=(*outer.dates, *chain.from_iterable(map(names.dates_in, wrappers))))
        if named and not any(self._table_of(inner.partition("/")[0]) for inner in inside):
            self._items[named[0]][path] = _Item(path, outer, inside=inside)
            return
        for inner, member in inside.items():
            self._add(inner, member, outer)

    def _unwrapped(self, inside: dict[str, PartFile]) -> tuple[list[str], dict[str, PartFile]]:
        """An archive of a folder has its tables under that folder's name, and perhaps under its parents' too."""
        wrappers: list[str] = []
        while len(wrappers) < _MAX_WRAPPERS and not any(self._table_of(path.partition("/")[0]) for path in inside):
            paths = [path for path in inside if not is_slight(path, 1)]
            wanted = [path for path in paths if any(map(self._table_of, path.split("/")))] or paths
            head, *others = {path.partition("/")[0] for path in wanted} or {""}
            if others or not head or head in inside or is_partition(head) or TEMPORARY.fullmatch(head):
                break
            wrappers.append(head)
            inside = {path.partition("/")[2]: file for path, file in inside.items() if path.startswith(f"{head}/")}
        return wrappers, inside

    def _drop_if_unpacked(self, archive: str) -> None:
        """An archive is left unread, all of it, if each table of it that also lies loose has the same bytes there."""
        is_unpacked = []
        for items in self._items.values():
            packed = {at: file for one in items.values() if one.archive == archive for at, file in one.paths.items()}
            loose = {at: file for one in items.values() if not one.archive for at, file in one.paths.items()}
            if packed and loose:
                is_unpacked.append(all(at in loose and self._is_copy(loose[at], packed[at]) for at in packed))
        if is_unpacked and all(is_unpacked):
            for table, items in self._items.items():
                self._items[table] = {path: item for path, item in items.items() if item.archive != archive}

    def _is_copy(self, loose: PartFile, packed: PartFile) -> bool:
        delivered = self.listed[loose.file]
        if loose.size != packed.size or not delivered.is_file:
            return False
        return delivered.place.read_with(checksum) == self._checksums[packed.file][packed.member or ""]

    def _resolved(self, naming: TableNames) -> tuple[TableFiles | None, set[str]]:
        """The table's files, and the names of all that they account for."""
        table = naming.table.table
        if table not in self._found:
            if coming := self._in_transit[table]:
                raise unfinished_write(coming[0].name, coming[0].name)
            self._found[table] = self._joined(naming)
        return self._found[table]

    def _joined(self, naming: TableNames) -> tuple[TableFiles | None, set[str]]:
        table = naming.table.table
        items = [*self._items[table].values()]
        folders = {i.path: PartFolder(i.path, i.inside, self.known[table], self._start) for i in items if not i.file}
        for folder in folders.values():
            folder.require_finished()
        items = _in_order(table, self._of_period([i for i in items if i.file or folders[i.path].parts]))
        if not items:
            return None, set()
        parts, markers, queries = list[PartFile](), list[PartFile](), list[Finding]()
        for item in items:
            if item.file:
                parts.append(item.file)
                continue
            folder = folders[item.path]
            if self._period:
                folder.require_period(self._period, naming.column)
            folder.require_whole(table, is_alone=len(items) == 1)
            parts += folder.parts.values()
            parts += filter(self._is_unentered_partition, item.contents)
            markers += folder.markers.values()
            queries += folder.queries()
        name = items[0].path if len(items) == 1 else f"{items[0].path} … {items[-1].own_name}"
        self._require_readable(name, parts)
        flags = self._flags(naming, parts)
        markers += [flag.file for flag in flags]
        files = {file.file: self.listed[file.file] for file in (*parts, *markers)}
        members = {path: self._members[path] for path in files if path in self._members}
        found = TableFiles(name, tuple(parts), files, (*queries, *_empty(name, parts)), members, flags, self._period)
        return found, {file.name for file in (*parts, *markers)}

    def _is_unentered_partition(self, file: PartFile) -> bool:
        """A linked or locked one counts as a part, so that it is refused as unreadable, and its rows are not lost."""
        return is_partition(file.base_name) and not self.listed[file.file].is_file

    def _flags(self, naming: TableNames, parts: Sequence[PartFile]) -> tuple[FlagFile, ...]:
        if not (flag := naming.declared.flag):
            return ()
        table = naming.table.table
        return FlagFinder(table, self.known[table], parts, self._period).required(flag, self.every_file())

    def _of_period(self, items: list[_Item]) -> list[_Item]:
        """An earlier period's file is left unread, if the period's own stands in its place."""
        period = self._period
        if len(items) == 1:
            items = [replace(items[0], said=dated.without_short_date(period, items[0].path, items[0].said))]
        if not period:
            return items
        own = [item for item in items if names.is_of(period, item.said.dates)]
        numbers = {item.said.number for item in own}
        for item in (item for item in items if not names.is_of(period, item.said.dates)):
            is_replaced = own and (item.said.number in {None, *numbers} or numbers == {None})
            if not is_replaced or not dated.is_earlier(period, item.said.dates):
                raise dated.wrong_date(item.path, item.said.dates, period)
        return own

    def _require_readable(self, name: str, parts: Sequence[PartFile]) -> None:
        if len(parts) > MAX_PARTS:
            message = tr("{name} has over {most:,} parts", name=name, most=MAX_PARTS)
            raise red_line("too-many-parts", name, message, tr("Export the table in fewer, larger parts."))
        for part in parts:
            if part.file in self._unopened:
                raise bad_file(part.name, self._unopened[part.file])
            if names.is_archive(part.name):
                raise bad_file(part.name, nested())

    def _start(self, file: PartFile, size: int) -> bytes:
        def read(opened: IO[bytes]) -> bytes:
            if not file.member:
                return opened.read(size)
            with suppress(BadFile), Archive(opened).opened(file.member) as member:
                return member.read(size)
            return b""

        delivered = self.listed[file.file]
        return (delivered.place.read_with(read) if delivered.is_file else None) or b""


def _in_order(table: str, items: list[_Item]) -> list[_Item]:
    items = sorted(items, key=lambda item: Numbered(item.path, item.said).position)
    if items:
        require_all([Numbered(item.path, item.said) for item in items], table)
    return items


def _empty(name: str, parts: Sequence[PartFile]) -> Iterator[Finding]:
    """Spark and Hive write a part with no bytes for a task with no rows. Elsewhere, a transfer may have failed."""
    empty = [part.name for part in parts if not part.size and not is_machine_named(part.base_name)]
    if empty and len(parts) > 1:
        yield Finding(
            severity=Severity.QUERY,
            rule="empty-part",
            place=name,
            message=tr("{files} has no bytes at all", files=some(empty)),
            next_step=tr("If its transfer failed, have it sent again. Otherwise explain."),
        )
