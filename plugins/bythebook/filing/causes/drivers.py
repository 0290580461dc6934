"""What may have moved a cell. Cells that one driver has moved stand beneath one query."""

from enum import StrEnum
from typing import NamedTuple

MINOR = "minor"
"""This marks a table's turnover: rows that came or went a few at a time, and tell only in a small cell."""


class DriverKind(StrEnum):
    NEW = "new"
    GONE = "gone"
    ROSE = "rose"
    FELL = "fell"
    LEAPT = "leapt"
    RECLASSIFIED = "reclassified"
    ENTERED = "entered"
    """The rows were in the table before, and have come into the form's fact."""
    LEFT = "left"
    REVALUED = "revalued"
    RULE = "rule"
    ADJUSTED = "adjusted"
    UNTRACED = "untraced"


class Driver(NamedTuple):
    kind: DriverKind
    subject: str
    """This is a table, or the rules or proposals that have changed. For the untraced, it is a row or a form."""
    detail: str = ""
    """This is the column that reclassified the rows, or what is odd about the untraced."""
    direction: str = ""
    mark: str = ""
    """This tells some rows from the table's others to which the same has happened."""

    @property
    def place(self) -> str:
        """It holds no figure, so a query keeps its id for as long as its cause stays."""
        if self.kind is DriverKind.UNTRACED:
            return self.subject
        return "/".join(filter(None, (self.subject, self.detail or self.kind, self.direction, self.mark)))
