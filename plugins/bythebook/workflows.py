"""What a team's own package needs to register a workflow, under the entry point `bythebook.workflows`."""

from bythebook.core import Finding, Refused, Severity, Stored, Text
from bythebook.harness.journal import JournalKind
from bythebook.harness.workflows.file_runs import FileRecords, FileRun
from bythebook.harness.workflows.steps import Work
from bythebook.harness.workflows.workflow import Release, Workflow

__all__ = [
    "FileRecords",
    "FileRun",
    "Finding",
    "JournalKind",
    "Refused",
    "Release",
    "Severity",
    "Stored",
    "Text",
    "Work",
    "Workflow",
]
