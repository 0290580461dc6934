"""The folder that is profiled, with all that a run would read it under."""

from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bythebook.core import Period
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.catalog import Catalog
from bythebook.intake.parts.table_files import TableFiles
from bythebook.intake.read_mode import ReadMode
from bythebook.intake.snapshot import unreadable_file
from bythebook.rulebook.project import Names


@dataclass(frozen=True)
class ProfiledFolder:
    path: Path
    tables: Collection[str]
    """These are all the tables that it may hold."""
    names: Names
    manner: ReadMode
    scratch: Callable[[], AbstractContextManager[Path]]
    """This gives a private folder, since what is unpacked or typed there is customers' data."""
    period: Period | None = None
    """Without one, a file's name may have any date."""

    @cached_property
    def catalog(self) -> Catalog:
        try:
            return Catalog.of_folder(self.path, self.tables, self.names, self.period)
        except OSError as error:
            raise unreadable_file(str(self.path), error) from None

    def catalog_with(self, guessed: Mapping[str, str]) -> Catalog:
        """The same files, where each of those tables has that name too."""
        files = self.names.files | {table: (*self.names.files.get(table, ()), name) for table, name in guessed.items()}
        return Catalog(self.catalog.listed, self.tables, Names(files=files), self.period)

    def files_called(self, name: str, naming: TableNames) -> TableFiles | None:
        """The table's files, if that were its name."""
        table = naming.table.table
        return Catalog(self.catalog.listed, [table], Names(files={table: (name,)}), self.period).files_of(naming)
