"""A period's tables: the files as they came, the same typed, and the corrections that lie over them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from operator import not_
from pathlib import Path

import pyarrow.parquet as pq
from pydantic import Field

from bythebook.core import Finding, Identifier, Period, Record, Sha256, Stop, Stored, Text, tr
from bythebook.engine.engine import Source
from bythebook.harness.skills.registry import python_skill
from bythebook.harness.skills.skill import Action, Allow, Arguments, Contract
from bythebook.intake.as_delivered import as_delivered
from bythebook.intake.branches import narrowed, summed
from bythebook.intake.columns import arrow_schema, sql_type
from bythebook.intake.files.listing import Delivery
from bythebook.intake.naming import TableNames
from bythebook.intake.overlay import Corrections, Fate, Overlay, write_patch
from bythebook.intake.parts.archives import contents
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.parts.keeper import Keeper, UnreadableFile
from bythebook.intake.parts.names import is_archive
from bythebook.intake.parts.numbering import repeated_part
from bythebook.intake.parts.reading import grids
from bythebook.intake.parts.rows import Part, row_name
from bythebook.intake.parts.table_files import TableFiles
from bythebook.intake.table import UnreadParts, WrittenTable, write_table
from bythebook.intake.totals.flags import flags_of
from bythebook.intake.totals.statements import StatedTotals
from bythebook.rulebook.earlier_tables import own_name
from bythebook.rulebook.tables import ByBranch, Table
from bythebook.store.files import Files


class ReadArguments(Arguments):
    table: Identifier
    if_delivered: bool = False


class EarlierOrigin(Record):
    """Where a run has an earlier period's table from. It was checked there, and is not checked again."""

    period: Period
    source: str
    """This run released it, or this proposal imported it."""
    is_imported: bool = False
    fingerprint: Sha256
    """Of the delivered files, and of all that made the table from them. The run's digest holds this."""
    corrections: dict[str, Sha256] = Field(default_factory=dict)
    """The change of each proposal that corrected it then."""
    lacks: tuple[str, ...] = ()
    """Today's contract has these columns, which the table had not. No cell rests on them, and they read as blank."""

    @property
    def text(self) -> Text:
        if self.is_imported:
            return tr("as at {period}, imported by {source}", period=self.period, source=self.source)
        return tr("as at {period}, released by {source}", period=self.period, source=self.source)


class SnapshotTable(Record):
    contract: Table
    file: str
    """This names the one file, or else the folder, the archive, or the first and last of the parts."""
    delivered: Sha256
    """Of several delivered files, this is the hash of their list, which is stored as `sha256sum` would write it."""
    parquet: Sha256
    """This is the delivered file itself, if that is already typed."""
    rows: int
    damaged_rows: int
    headers: dict[str, str]
    open_end: str | None = None
    unread: UnreadParts | None = None
    staged_by: str | None = None
    """This skill made it from other tables. `delivered` is then that skill's output."""
    staged_from: tuple[str, ...] = ()
    patch: Sha256 | None = None
    fates: dict[str, tuple[Fate, ...]] = Field(default_factory=dict)
    """This says what became of each proposal's corrections to this table."""
    instead: dict[str, dict[int, str]] = Field(default_factory=dict)
    """This says what the source holds where one has lapsed, by proposal and position."""
    earlier: EarlierOrigin | None = Field(default=None, exclude_if=lambda origin: origin is None)
    sources: dict[str, Sha256] = Field(default_factory=dict, exclude_if=not_)
    """These delivered files hold the table, by their paths, unless it is just the one that `file` names."""
    parts: tuple[Part, ...] = Field(default=(), exclude_if=not_)
    """These were read from `sources`, in this order."""
    queries: tuple[Finding, ...] = Field(default=(), exclude_if=not_)
    """These doubt that the parts are the whole table."""
    totals: tuple[StatedTotals, ...] = Field(default=(), exclude_if=not_)
    """Its files hold these total rows and trailers."""
    flags: tuple[StatedTotals, ...] = Field(default=(), exclude_if=not_)
    """Its flags, which are among `sources`, state these."""

    @property
    def files(self) -> dict[str, str]:
        """The hash of each delivered file that holds the table, by its path within the delivery."""
        return self.sources or {self.file: self.delivered}

    @property
    def hashes(self) -> list[str]:
        several = self.sources.values() if len(self.sources) > 1 else ()
        return [self.delivered, self.parquet, *filter(None, [self.patch]), *several]

    @property
    def is_numbered(self) -> bool:
        """Whether its Parquet file is ours, which numbers the rows."""
        return self.parquet not in self.files.values()

    def row_name(self, number: int) -> str:
        return row_name(number, self.parts)

    @property
    def as_delivered(self) -> Table:
        return self.contract.as_delivered(self.headers)

    @property
    def as_modelled(self) -> Table:
        """The contract without a branch column that models and checks find blank."""
        if not self.contract.branch or (self.branch and not self.is_summed):
            return self.contract
        columns = {name: column for name, column in self.contract.columns.items() if name != self.contract.branch}
        return self.contract.model_copy(update={"columns": columns, "branch": None, "by_branch": None})

    @property
    def branch(self) -> str | None:
        """The column that says whose each row is, if the file had it."""
        return self.contract.branch if self.contract.branch in self.headers else None

    @property
    def is_summed(self) -> bool:
        return bool(self.branch) and self.contract.by_branch is ByBranch.SUMMED

    def source(self, files: Files, columns: Sequence[str], branches: Sequence[str] = ()) -> Source:
        """Its rows as they were delivered and corrected."""
        patch = files.path(self.patch) if self.patch else None
        lacks = self.earlier.lacks if self.earlier else ()
        blank = {name: sql_type(self.contract.columns[name].type) for name in lacks}
        whole = Source(files.path(self.parquet), columns, patch, None, self.is_numbered, blank)
        return narrowed(whole, self.as_delivered, branches)


class Snapshot(Stored):
    tables: dict[Identifier, SnapshotTable]
    branches: tuple[str, ...] = ()
    delivery: Delivery | None = None

    @property
    def own(self) -> dict[str, SnapshotTable]:
        """The tables of the period itself, without those of earlier periods."""
        return {name: table for name, table in self.tables.items() if not table.earlier}

    @property
    def delivered(self) -> dict[str, SnapshotTable]:
        return {name: table for name, table in self.own.items() if not table.staged_by}

    def sources(self, allow: Allow, files: Files) -> dict[str, Source]:
        """The tables and columns that a skill with that allow-list may see."""
        columns = {name: self.tables[name].contract.columns_of(allow.data_classes) for name in allow.tables}
        return {name: self.source(name, own, files) for name, own in columns.items()}

    def source(self, name: str, columns: Sequence[str], files: Files) -> Source:
        """A table as models and checks read it: narrowed to the branches, and with a row for each key."""
        table = self.tables[name]
        source, today = table.source(files, columns, self.branches), self.tables.get(own_name(name))
        if (
            source.only
            and table.earlier
            and today
            and today.branch
            and today.contract.by_branch is ByBranch.TRANSFERABLE
        ):
            source = replace(source, follows=today.source(files, [*today.contract.key, today.branch]))
        return summed(source, table.as_delivered)

    def packed_beside(self, files: Files) -> list[str]:
        """What the stored archives hold besides the tables' parts and their markers."""
        parts = {part.name for table in self.tables.values() for part in table.parts}
        archives = {pair for table in self.tables.values() for pair in table.sources.items() if is_archive(pair[0])}
        held = (
            f"{name}/{member}"
            for name, hashed in sorted(archives)
            if files.has(hashed)
            for member in contents(files.path(hashed))
        )
        return [name for name in held if name not in parts]

    def datasets(self, names: Iterable[str]) -> dict[str, str]:
        """Names the tables as a step's inputs or outputs."""
        tables = {name: self.tables[name] for name in sorted(names)}
        patches = {f"corrections/{name}": table.patch for name, table in tables.items() if table.patch}
        return {f"snapshot/{name}": table.parquet for name, table in tables.items()} | patches


READ = Contract("read", ReadArguments, SnapshotTable, frozenset({Action.READ_DELIVERY}))
READ_TABLE = python_skill("read_table", "2.0.0", READ.kind, Action.READ_DELIVERY)
FIRST_READ_TABLE = python_skill("read_table", "1.0.0", READ.kind, Action.READ_DELIVERY)
"""No new plan calls it. It reads leniently, as it always did, so that its editions replay."""


def find(catalog: Catalog, naming: TableNames, *, if_delivered: bool = False) -> TableFiles | None:
    table, found = naming.table.table, catalog.files_of(naming)
    if not found and not if_delivered:
        message = tr("the folder has no file for the table {table}", table=table)
        raise Stop([_undelivered("missing-file", table, message), *catalog.unopened()])
    return found


def take(
    source: TableFiles | Path,
    naming: TableNames,
    corrections: Mapping[str, Corrections],
    files: Files,
    known: Sequence[SnapshotTable] = (),
    keeper: Keeper | None = None,
) -> dict[str, object]:
    """Reads the stored copies, so that what was hashed is what was read even if the delivery changes meanwhile.

    `known` are tables that were read under the same naming, so that the same files need not be read again.
    """
    table, found = naming.table, TableFiles.of(source) if isinstance(source, Path) else source
    stored = _stored(found, table.table, keeper or Keeper(files))
    lines = "".join(f"{hashed}  {name}\n" for name, hashed in stored.items())
    delivered = files.put_bytes(lines.encode()) if len(stored) > 1 else next(iter(stored.values()))
    sources = {} if found.is_one_file else stored
    same = (t for t in known if (t.delivered, t.file, t.sources) == (delivered, found.name, sources))
    if earlier := next((t for t in same if files.is_intact(t.parquet)), None):
        parquet, taken = earlier.parquet, {name: getattr(earlier, name) for name in WrittenTable._fields}
    else:
        parquet, written = _typed(found, stored, naming, files)
        taken = written._asdict() | ({} if sources else {"parts": ()})
    taken |= _corrected(table.as_delivered(taken["headers"]), parquet, corrections, files)
    taken["flags"] = flags_of(found, naming, _paths(stored, files), taken["rows"], taken["parts"], files)
    origin = {"file": found.name, "delivered": delivered, "sources": sources, "queries": found.queries}
    return {"contract": table, "parquet": parquet, **origin, **taken}


def take_over(read: SnapshotTable, corrections: Mapping[str, Corrections], files: Files) -> dict[str, object]:
    """A table that another run has read from the same files, under these corrections in place of its own."""
    names = ("contract", "file", "delivered", "sources", "queries", "flags", "parquet", *WrittenTable._fields)
    taken = {name: getattr(read, name) for name in names}
    return taken | _corrected(read.as_delivered, read.parquet, corrections, files)


def stated_measures(found: TableFiles, naming: TableNames, files: Files) -> set[str]:
    """All that the table's total rows, trailers and flags may be totals of. It reads the files, and stores nothing."""
    with files.scratch() as scratch, files.scratch() as unpacked:
        paths = {name: file.local(scratch / str(at)) for at, (name, file) in enumerate(found.files.items())}
        written = write_table(grids(found, naming, unpacked, paths=paths), naming, scratch / "table")
        lines = (*written.totals, *flags_of(found, naming, paths, written.rows, written.parts, files))
    return {name for line in lines if line.kept_at is None for figure in line.figures for name in figure.readings}


def _stored(found: TableFiles, table: str, keeper: Keeper) -> dict[str, str]:
    try:
        return {name: keeper.keep(name, file) for name, file in found.files.items()}
    except UnreadableFile as error:
        raise Stop([_undelivered("unreadable-file", table, _cannot_be_read(error))]) from None


def _corrected(table: Table, parquet: str, corrections: Mapping[str, Corrections], files: Files) -> dict[str, object]:
    if not any(change.to(table.table) for change in corrections.values()):
        return {}
    overlay = Overlay(table, files.path(parquet), corrections)
    found: dict[str, object] = {"fates": overlay.fates, "instead": overlay.instead}
    if rows := overlay.changed():
        with files.scratch() as scratch:
            write_patch(table, rows, scratch / "patch")
            found["patch"] = files.adopt(scratch / "patch")
    return found


def _paths(stored: Mapping[str, str], files: Files) -> dict[str, Path]:
    return {name: files.path(hashed) for name, hashed in stored.items()}


def _typed(found: TableFiles, stored: Mapping[str, str], naming: TableNames, files: Files) -> tuple[str, WrittenTable]:
    paths = _paths(stored, files)
    is_parquet = [part.file for part in found.parts] == [found.name] and found.name.lower().endswith(".parquet")
    if is_parquet and (written := as_delivered(paths[found.name], naming)):
        return stored[found.name], written
    with files.scratch() as scratch, files.scratch() as unpacked:
        written = write_table(grids(found, naming, unpacked, paths=paths), naming, scratch / "table")
        _require_each_once(found, stored, written.parts)
        return files.adopt(scratch / "table"), written


def _require_each_once(found: TableFiles, stored: Mapping[str, str], read: Sequence[Part]) -> None:
    """A copy under another number hides a part that is missing. A copy in an archive shows as repeated keys."""
    filled, first = {part.name for part in read if part.rows}, dict[object, str]()
    for part in (part for part in found.parts if part.name in filled and not part.member):
        if (other := first.setdefault((stored[part.file], *part.partition.items()), part.name)) != part.name:
            raise repeated_part(part.name, tr("{one} and {other} are the same file", one=other, other=part.name))


def empty_sources(tables: Iterable[Table], data_classes: tuple[str, ...], folder: Path) -> dict[str, Source]:
    """Tables with no rows, on which SQL can be tried."""
    sources = {}
    for table in tables:
        path = folder / f"{table.table}.parquet"
        pq.write_table(arrow_schema(table).empty_table(), path)
        sources[table.table] = Source(path, table.columns_of(data_classes))
    return sources


def unreadable_file(place: str, error: OSError) -> Stop:
    next_step = tr("See that it can be read, then run again.")
    return Stop([Finding(rule="unreadable-file", place=place, message=_cannot_be_read(error), next_step=next_step)])


def _cannot_be_read(error: OSError) -> Text:
    return tr("{file} cannot be read: {why}", file=error.filename, why=error.strerror)


def _undelivered(rule: str, table: str, message: Text) -> Finding:
    next_step = tr("Put one of {table}.csv, {table}.xlsx or {table}.parquet in the data folder.", table=table)
    return Finding(rule=rule, place=table, message=message, next_step=next_step)
