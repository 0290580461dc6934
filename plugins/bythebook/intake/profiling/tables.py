"""Reads each table of a folder with a run's own reader, and again under each guess that would get it further."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path

from bythebook.core import Finding, Refused, Stop, tr
from bythebook.intake.base_unit import WrongUnit
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.parts.reading import grids
from bythebook.intake.parts.table_files import TableFiles, red_line
from bythebook.intake.profiling.counts import counted
from bythebook.intake.profiling.files import guess_files
from bythebook.intake.profiling.folder import ProfiledFolder
from bythebook.intake.profiling.headerless import guess_columns
from bythebook.intake.profiling.likeness import guess_code, guess_headers
from bythebook.intake.profiling.markers import with_markers
from bythebook.intake.profiling.records import MAX_CODES, ColumnProfile, FolderProfile, TableProfile
from bythebook.intake.profiling.sample import FileSample, sample_of
from bythebook.intake.snapshot import unreadable_file
from bythebook.intake.table import WrittenTable, write_table
from bythebook.rulebook.sources import SKIPPED, UNDECLARED, SourceDeclaration
from bythebook.rulebook.tables import Table

_NO_COLUMN = tr("no header is the name of one of the table's columns, or like one")
_NAME_THEM = tr("Give the columns' names under `names` in bythebook.yaml.")


def profile(
    folder: ProfiledFolder,
    tables: Iterable[Table],
    expected: Collection[str],
    declarations: Mapping[str, SourceDeclaration],
) -> FolderProfile:
    """Profiles the `expected` tables, and any other of the `tables` that the folder has under a known name.

    A slip in a declaration is refused. Whatever is wrong with a table's files is a part of its profile.
    """
    every = [TableNames(one, folder.names, folder.manner, declarations.get(one.table, UNDECLARED)) for one in tables]
    namings = [one for one in every if one.table.table in expected or folder.catalog.delivered_for(one)]
    guessed = guess_files(folder, namings)
    found = {one.table.table: _Profiler(folder, one, guessed.get(one.table.table)).profile() for one in namings}
    catalog = folder.catalog_with(guessed)
    flagged = [_with_flag(folder, catalog, naming, found[naming.table.table]) for naming in namings]
    return FolderProfile(found, folder.catalog_with(guessed).unread(flagged))


def _with_flag(folder: ProfiledFolder, catalog: Catalog, naming: TableNames, found: TableProfile) -> TableNames:
    """Drafts the flag that lies beside the table's files, if its source declares none."""
    with suppress(Stop):
        files = None if naming.declared.flag else catalog.files_of(naming)
        if files and (flag := catalog.drafted_flag(naming.table.table, files)):
            found.declaration = found.declaration.model_copy(update={"flag": flag})
            return TableNames(naming.table, folder.names, folder.manner, SourceDeclaration(flag=flag))
    return naming


class _Profiler:
    def __init__(self, folder: ProfiledFolder, naming: TableNames, file_name: str | None) -> None:
        self._folder, self._given = folder, naming
        self._found = TableProfile(is_guess=bool(file_name), file_name=file_name, declaration=naming.declared)
        self._headers: dict[str, str] = {}
        """This has the guessed header of each column that the file seems to lack."""
        self._rivals: dict[str, tuple[str, ...]] = {}

    def profile(self) -> TableProfile:
        found, table = self._found, self._given.table.table
        found.file = found.file_name or ", ".join(self._folder.catalog.delivered_for(self._given)) or None
        try:
            files = self._files()
            found.file = files.name if files else None
            if files:
                found.findings += files.queries
                self._read(files)
        except Stop as stop:
            found.findings += stop.findings
        except OSError as error:
            found.findings += unreadable_file(table, error).findings
        except Refused as refusal:
            next_step = tr("See that it can be read, then run again.")
            found.findings.append(
                Finding(rule="unreadable-file", place=table, message=refusal.text, next_step=next_step)
            )
        return found

    def _files(self) -> TableFiles | None:
        if self._found.file_name:
            return self._folder.files_called(self._found.file_name, self._given)
        return self._folder.catalog.files_of(self._given)

    def _read(self, files: TableFiles) -> None:
        with self._folder.scratch() as scratch:
            sample = sample_of(files, self._given, self._given.score, scratch)
        self._guess_layout(sample)
        if any(sample.header) and not self._naming().score(sample.header):
            self._found.columns = {name: ColumnProfile() for name in self._given.table.columns}
            self._found.unused = list(filter(None, sample.header))
            raise red_line("no-header", files.name, _NO_COLUMN, _NAME_THEM)
        written, first = self._count(files)
        columns, markers = first, {name: one.markers for name, one in first.items() if one.markers}
        if markers:
            self._found.declaration = with_markers(self._naming(), markers)
            written, columns = self._count(files)
        for name, column in columns.items():
            column.markers = first[name].markers
            self._describe(name, column)
        found = self._found
        found.rows, found.columns = written.rows, columns
        found.unused = [text for text in sample.header if text and text not in (*written.headers.values(), SKIPPED)]
        found.unread = [*written.unread.sheets] if written.unread else []
        found.unread_rows = written.unread.count if written.unread else 0

    def _guess_layout(self, sample: FileSample) -> None:
        self._found.may_show_header = not sample.has_header_like_rows
        if sample.header or not sample.columns:
            self._headers = guess_headers(sample, self._given)
            return
        placed = guess_columns(sample, self._given)
        by_position = {one.position: name for name, one in placed.items()}
        self._rivals = {name: one.rivals for name, one in placed.items()}
        self._found.lacks_header = True
        self._declare(columns=tuple(by_position.get(position, SKIPPED) for position in range(len(sample.columns))))

    def _count(self, files: TableFiles) -> tuple[WrittenTable, dict[str, ColumnProfile]]:
        """Each unit that a refusal says to declare is drafted, and the table is read again under it."""
        while True:
            try:
                with self._folder.scratch() as scratch:
                    return self._count_in(files, scratch)
            except Stop as stop:
                stated = stop.__cause__.to_declare if isinstance(stop.__cause__, WrongUnit) else {}
                if not stated:
                    raise
                self._declare(units=self._found.declaration.units | stated)

    def _count_in(self, files: TableFiles, scratch: Path) -> tuple[WrittenTable, dict[str, ColumnProfile]]:
        naming, target = self._naming(), scratch / "typed"
        with closing(grids(files, naming, scratch)) as opened:
            written = write_table(opened, naming, target)
        return written, counted(target, naming.table, written.headers)

    def _naming(self) -> TableNames:
        """Under the guesses so far. Any column may be absent, so that the others are counted all the same."""
        table, names = self._given.table, self._folder.names
        columns = {name: column.model_copy(update={"may_be_absent": True}) for name, column in table.columns.items()}
        paths = {f"{table.table}.{name}": header for name, header in self._headers.items()}
        aliases = names.columns | {path: (*names.columns.get(path, ()), header) for path, header in paths.items()}
        lenient, wider = table.model_copy(update={"columns": columns}), names.model_copy(update={"columns": aliases})
        return TableNames(lenient, wider, self._folder.manner, self._found.declaration)

    def _declare(self, **fields: object) -> None:
        self._found.declaration = self._found.declaration.model_copy(update=fields)

    def _describe(self, name: str, column: ColumnProfile) -> None:
        declaration = self._found.declaration
        column.is_guess = name in self._headers or name in self._rivals
        column.rivals = self._rivals.get(name, ())
        column.unit = None if name in self._given.meant.units else declaration.units.get(name)
        if name in self._rivals:
            column.header = str(declaration.columns.index(name) + 1)
        for text, _ in column.unmapped.most_common(MAX_CODES):
            if code := guess_code(text, self._given.code_names[name]):
                column.guesses[text] = code
