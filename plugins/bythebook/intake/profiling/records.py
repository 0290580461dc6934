"""What a profile finds. Nothing of it is stored, and no run uses its guesses."""

from collections import Counter
from dataclasses import dataclass, field

from bythebook.core import Finding
from bythebook.rulebook.sources import UNDECLARED, SourceDeclaration

MAX_CODES = 200


@dataclass
class ColumnProfile:
    header: str | None = None
    is_guess: bool = False
    blanks: int = 0
    damaged: Counter[str] = field(default_factory=Counter)
    """The damaged values are counted by the rule that they break."""
    unmapped: Counter[str] = field(default_factory=Counter)
    guesses: dict[str, str] = field(default_factory=dict)
    """This gives the code that each unmapped one looks like."""
    markers: Counter[str] = field(default_factory=Counter)
    """These values look like null markers, and are not declared as such."""
    unit: str | None = None
    """The file states this unit, which is not declared."""
    rivals: tuple[str, ...] = ()
    """In a file with no header, the values that are taken for this column would fit these as well."""


@dataclass
class TableProfile:
    file: str | None = None
    is_guess: bool = False
    file_name: str | None = None
    """If the file is a guess, this name would find it."""
    rows: int = 0
    columns: dict[str, ColumnProfile] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)
    """These are the file's other columns."""
    unread: list[str] = field(default_factory=list)
    """These are its other sheets."""
    unread_rows: int = 0
    findings: list[Finding] = field(default_factory=list)
    """A run would say this of the table's files as a whole, even under the draft."""
    lacks_header: bool = False
    """The file has no header, and its columns are not declared. Each column's `header` is then its number."""
    may_show_header: bool = True
    """The row that is taken for the header is unlike those below it, and so is not one of them."""
    declaration: SourceDeclaration = UNDECLARED
    """The table was counted under this, which adds the guesses to what its source declares already."""


@dataclass
class FolderProfile:
    tables: dict[str, TableProfile]
    unread: list[str]
    """A run would not read these files, even under the draft."""
