"""The renderers that the front ends share. They read no record, and decide nothing."""

from pathlib import Path

from bythebook.filing.reports.findings import findings_text as findings_text
from bythebook.filing.reports.indicators import indicators_text as indicators_text
from bythebook.harness.approval import Obstacle as Obstacle
from bythebook.harness.journal import one_reading as one_reading
from bythebook.harness.workflows.releasing import DoNotSend as DoNotSend
from bythebook.pages.host import Host as Host, PageLanguage as PageLanguage
from bythebook.pages.tables import as_csv as as_csv, as_workbook as as_workbook, csv_lines as csv_lines
from bythebook.pages.terminal import entries_text as entries_text, finding_text as finding_text, printable as printable
from bythebook.store.durable import whole, writing
from bythebook.store.places import is_url as is_url


def write_new(path: Path, content: bytes, *, is_public: bool = False) -> None:
    """Writes a file for the user, and never over another, which somebody may have been filling in.

    Only its owner can read it, unless it holds nothing of customers' and so `is_public`.
    """
    with writing(path), whole(path, is_new=True, is_public=is_public) as pending:
        pending.write_bytes(content)
