"""Writes a comparison's page and workbook, beside the run's report."""

from pathlib import Path

from bythebook.filing.dual.comparison import Comparison
from bythebook.filing.masking import Viewer
from bythebook.filing.reports.comparison import ComparisonReview, marked_workbook
from bythebook.filing.reports.page import render_comparison
from bythebook.harness.access import Clearance


def write_pages(comparison: Comparison) -> tuple[Path, Path]:
    """They are written again after each ruling."""
    run = comparison.run
    review = review_of(comparison, Viewer(run, Clearance.signers(run.project)))
    page, workbook = (run.report_path.with_name(comparison.id + suffix) for suffix in (".html", ".xlsx"))
    run.files.publish(page, render_comparison(review, run.report_path.name).encode())
    run.files.publish(workbook, marked_workbook(review))
    return page, workbook


def review_of(comparison: Comparison, viewer: Viewer) -> ComparisonReview:
    run, record = comparison.run, comparison.request
    viewer.reader.require_forms(record.forms, f"status {comparison.id}")
    return ComparisonReview(
        id=comparison.id,
        run=run.id,
        entity=run.plan.entity.name,
        period=run.request.period,
        file=record.file,
        is_trial=record.is_trial,
        forms=[run.forms[name] for name in record.forms],
        manual={cell: value for form in record.forms.values() for cell, value in form.values},
        not_given=[cell for form in record.forms.values() for cell in form.not_given],
        differences={one.cell: viewer.difference(one) for one in record.differences},
        rulings=comparison.rulings,
        undecided={one.cell for one in comparison.undecided},
        skipped=record.skipped,
    )
