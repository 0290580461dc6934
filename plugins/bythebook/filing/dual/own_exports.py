"""Tells our own exports from a manual return. Agreeing with ourselves proves nothing."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from bythebook.checks.book import Values
from bythebook.core import Refused
from bythebook.filing.dual.comparison import Comparison
from bythebook.filing.reports.cells import FILED
from bythebook.filing.reports.comparison import MARKED_TITLE
from bythebook.filing.reports.workbook import is_draft
from bythebook.filing.run import Run
from bythebook.filing.states import Step
from bythebook.harness.events import Released
from bythebook.intake.returns.figures import FILED_VALUES, read_cells
from bythebook.intake.returns.filled import filled_forms


def is_own_export(run: Run, stored: Path, name: str, form: str, titles: Sequence[str], values: Values) -> bool:
    """The file bears our marks, and holds just what we put in it. Saving it again changes neither."""
    return any(
        all(exported.get(cell) == value for cell, value in values.items())
        for exported in _exported(run, stored, name, form, titles)
    )


def is_own(comparison: Comparison, form: str) -> bool:
    """A comparison that did not record the answer has its file read again."""
    record, run = comparison.request, comparison.run
    if (known := record.forms[form].is_own) is not None:
        return known
    stored = run.files.path(record.delivered)
    sheets = filled_forms(stored, record.file, run.forms, [], dash=Decimal(0))
    titles = [title for found, lines, _ in sheets if found.form == form for title in lines]
    return is_own_export(run, stored, record.file, form, titles, dict(record.forms[form].values))


def _exported(run: Run, stored: Path, name: str, form: str, titles: Sequence[str]) -> Iterator[Values]:
    """The figures that we may have written into a file of that look."""
    period, entity = run.plan.periods[form], run.request.entity
    runs = [one for one in Run.closing(run.project, entity, period) if Step.ADJUST in one.steps and form in one.forms]
    if any(map(MARKED_TITLE.search, titles)):
        earlier = (one.request.forms.get(form) for one in Comparison.all(run.project, entity))
        yield from (dict(manual.values) for manual in earlier if manual and manual.period == period)
        yield from (one.filed for one in runs)
    elif is_draft(titles) or (not titles and _has_only_our_column(stored, name)):
        yield from (one.filed for one in runs)
    elif titles:
        # A workbook, ours or the regulator's, is filled only with a released edition.
        yield from (one.filed for one in runs if one.journal.has(Released) and form in one.issuing)


def _has_only_our_column(stored: Path, name: str) -> bool:
    try:
        read_cells(stored, Path(name).suffix.lower(), [column for column in FILED_VALUES if column != FILED])
    except Refused:
        return True
    return False
