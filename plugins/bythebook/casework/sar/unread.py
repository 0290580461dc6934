"""Nobody signs a screening, so nobody would answer a query on rows that it did not read. Such a query stops it."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from bythebook.core.finding import Finding, Severity
from bythebook.core.messages import tr

_UNREAD = ("unread-file", "unread-sheet", "unread-rows")
_NO_TABLES = (".md", ".pdf", ".py", ".yaml", ".yml", ".sql", ".log", ".md5", ".sha256", ".ok", ".done", ".ready")


def unaccounted(findings: Iterable[Finding]) -> Iterator[Finding]:
    """A red line for each query on a file, a sheet or a row that was left, and that could hold transactions."""
    for finding in findings:
        if finding.severity is Severity.QUERY and finding.rule in _UNREAD and not _is_of_papers(finding):
            yield Finding(
                rule="unscreened",
                place=finding.place,
                message=tr("some transactions may not have been screened: {message}", message=finding.message),
                next_step=tr("Put its rows in their table, or take it out of the delivery. Then screen again."),
            )


def _is_of_papers(finding: Finding) -> bool:
    """Whether it is only of files, such as notes and checksums, that hold no table."""
    if finding.rule != "unread-file" or (finding.count or 0) > len(finding.rows):
        return False
    files = [row["file"] for row in finding.rows] or [finding.place]
    return all(PurePosixPath(file).suffix.lower() in _NO_TABLES for file in files)
