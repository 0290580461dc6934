"""What a reader is told about a file before it opens it."""

from dataclasses import dataclass
from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo

from bythebook.intake.words import FileWords
from bythebook.rulebook.entities import Entity


@dataclass(frozen=True)
class ReadMode:
    """How a file is read."""

    zone: tzinfo = UTC
    """A timestamp is counted in this zone's days."""
    encodings: tuple[str, ...] = FileWords.known().encodings
    """A delivery is read only in its own regime's, since Western text can pass for another country's."""
    lists: frozenset[str] = frozenset()
    """These are the keys of the headers whose columns hold lists, which a refusal suspects of holding the delimiter."""
    is_lenient: bool = False
    """A lenient reading is the first reader's, which looked at nothing around a table. Its runs replay by it."""
    columns: tuple[str, ...] = ()
    """A file that is declared to have no header has these columns, in this order."""
    has_earlier_header: bool = False
    """The `columns` are not declared, but are the header of an earlier part of the table."""
    is_continued: bool = False
    """Another part of the table follows this file, which may therefore fill its sheet."""

    @classmethod
    def of(cls, entity: Entity) -> "ReadMode":
        """How that entity's deliveries are read."""
        return cls(ZoneInfo(entity.timezone), FileWords.known(entity.regime).encodings)


CAREFUL = ReadMode()
LENIENT = ReadMode(is_lenient=True)
