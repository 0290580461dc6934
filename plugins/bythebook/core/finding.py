"""What a check found, written for the analyst who must clear it."""

from collections.abc import Iterable
from enum import StrEnum

from bythebook.core.amount import Exact
from bythebook.core.errors import Refused
from bythebook.core.hashing import digest
from bythebook.core.messages import joined, tr
from bythebook.core.record import Record, Text

MAX_ROWS = 200
"""A finding lists at most this many offending rows."""


class Severity(StrEnum):
    RED_LINE = "red_line"  # stops the run
    QUERY = "query"  # must be explained before sign-off
    NOTE = "note"  # shown to the reviewer


class Finding(Record):
    severity: Severity = Severity.RED_LINE
    rule: str
    place: str
    message: Text
    next_step: Text
    citation: str | None = None
    expected: Exact | None = None
    actual: Exact | None = None
    difference: Exact | None = None
    unit: Text | None = None
    cells: tuple[str, ...] = ()
    rows: tuple[dict[str, str], ...] = ()
    """These are the offending rows, by key or by position; only the first ones, where `count` is larger."""
    count: int | None = None
    takes_two: bool = False
    """Whoever explains it may not also approve the run."""

    @property
    def id(self) -> str:
        """The id is the same for the same rule and place in every run."""
        return "f-" + digest([self.rule, self.place])[:8]

    @property
    def summary(self) -> Text:
        return tr("{rule} at {place}: {message}", rule=self.rule, place=self.place, message=self.message)

    def __str__(self) -> str:
        return self.summary.en


class Stop(Refused):
    """Red lines, raised where there is no result to return beside them."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(joined((finding.summary for finding in self.findings), "\n"))


def red_lines(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity is Severity.RED_LINE]
