"""Shows a comparison with a manual return: as a page with a heat map, and as a marked-up workbook."""

import re
from bisect import bisect_right
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import partial

from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from bythebook.core import Cell, Regime, Text, plain, tr, tr_as
from bythebook.filing.diagnosis.differences import CAUSE_NAMES, Cause, ManualDifference, written
from bythebook.filing.dual.comparison import Comparison
from bythebook.filing.masking import Viewer
from bythebook.filing.reports.printing import new_workbook
from bythebook.filing.reports.workbook import SheetCaptions, form_sheet
from bythebook.pages.host import Host
from bythebook.pages.tables import fill_sheet, saved
from bythebook.pages.terminal import printable
from bythebook.rulebook.grid.captions import caption_of

_MANUAL = tr_as("a workbook's caption", "manual figures")
MARKED_TITLE = re.compile(rf" · (?:{_MANUAL.zh} )?{_MANUAL.en}, ")
"""A marked-up workbook is known by this, in the line beneath its title."""
HEAT = ("FFF6E0", "FDDCAB", "FBB08A", "F08080")
"""The colours run from a rounding difference to a tenth of the figure or more."""
RULING_NAMES = {
    "system_wrong": tr("system wrong"),
    "manual_wrong": tr("manual wrong"),
    "definition_unclear": tr("definition unclear"),
}


class ComparisonReview:
    """All that one reader is shown of a comparison."""

    def __init__(self, comparison: Comparison, viewer: Viewer) -> None:
        run, record = comparison.run, comparison.request
        viewer.reader.require_forms(record.forms, f"status {comparison.id}")
        self.id, self.run, self.entity, self.period = comparison.id, run.id, run.plan.entity, run.request.period
        self.file, self.is_trial, self.opening = record.file, record.is_trial, comparison.journal.opening
        self.notes = [*record.notes, *map(Text.same, record.skipped)]
        self.skipped = list(map(self.entity.caption, self.notes))
        self.caption = partial(caption_of, run.forms)
        self.forms = [run.forms[name] for name in record.forms]
        self.manual: dict[Cell, Decimal | str | None] = {}
        for form in record.forms.values():
            self.manual |= {**dict(form.values), **{cell: viewer.manual_text(cell, text) for cell, text in form.texts}}
        self.not_given = [cell for form in record.forms.values() for cell in form.not_given]
        self.differences = {one.cell: viewer.difference(one) for one in record.differences}
        self.by_cause = Counter(one.cause for one in record.differences).most_common()
        self.rulings = comparison.rulings
        self.undecided = {one.cell for one in comparison.undecided}
        self.report = run.report_path.name
        self.page, self.workbook = (run.report_path.with_name(self.id + suffix) for suffix in (".html", ".xlsx"))

    def heat(self, cell: Cell) -> int:
        """The place of the cell's colour in `HEAT`."""
        one = self.differences[cell]
        if one.cause is Cause.ROUNDING or not (one.ours or one.theirs):
            return 0
        share = abs(Fraction(one.gap) / Fraction(one.system)) if one.system and one.gap is not None else Fraction(1)
        return 1 + bisect_right([Fraction(1, 1000), Fraction(1, 10)], share)


def write_pages(comparison: Comparison) -> None:
    """Writes the signers' page and workbook beside the run's report. They are written again after each ruling."""
    run = comparison.run
    review = ComparisonReview(comparison, Viewer.for_signers(run))
    run.files.publish(review.page, render_comparison(review).encode())
    run.files.publish(review.workbook, marked_workbook(review))


def render_comparison(review: ComparisonReview, host: Host | None = None, template: str = "comparison.html") -> str:
    """A host may give a template of its own, which puts the page's parts together in its own way."""
    names = {"cause_names": CAUSE_NAMES, "ruling_names": RULING_NAMES, "heat": HEAT, "Cell": Cell}
    host = host or Host(context={"languages": Regime.named(review.entity.regime).languages})
    return host.render(__package__, template, review=review, zone=review.entity.timezone, **names)


def marked_workbook(review: ComparisonReview) -> bytes:
    """The first sheet lists the differences. Each form's sheet has the manual figures, coloured where they differ."""
    book, caption = new_workbook(), review.entity.caption
    header = tr("Cell"), tr("System"), tr("Manual"), tr("Difference"), tr("Cause"), tr("Detail"), tr("Ruling")
    lines = {cell: _line(review, one) for cell, one in review.differences.items()}
    book.worksheets[0].title = caption(tr("Differences"))
    fill_sheet(book.worksheets[0], [list(map(caption, header)), *lines.values()])
    warning = caption(tr("Trial figures: not fileable.")) if review.is_trial else ""
    languages = Regime.named(review.entity.regime).languages
    source = f"{review.run} · {caption(_MANUAL)}, {review.file}"
    captions = SheetCaptions(languages, (caption(review.entity.name), source), str(review.period), warning)
    for form in review.forms:
        cells = form_sheet(book.create_sheet(form.form), form, captions, review.manual)
        for address in lines.keys() & cells.keys():
            _, system, _, gap, *why = lines[address]
            figures = {header[1]: system or caption(tr("blank")), header[3]: gap}
            note = [*(f"{caption(name)}: {figure}" for name, figure in figures.items() if figure), *filter(None, why)]
            cells[address].fill = PatternFill("solid", fgColor=HEAT[review.heat(address)])
            cells[address].comment = Comment("\n".join(map(printable, note)), "bythebook", height=160, width=360)
    return saved(book)


def _line(review: ComparisonReview, one: ManualDifference) -> tuple[str, ...]:
    caption, event = review.entity.caption, review.rulings.get(one.cell)
    cause = " / ".join(caption(CAUSE_NAMES[cause]) for cause in (one.cause, *one.candidates))
    detail = caption(one.detail) if one.detail else ""
    ruling = f"{caption(RULING_NAMES[event.ruling])}: {event.comment} ({event.actor})" if event else ""
    return str(one.cell), written(one.ours), written(one.theirs), plain(one.gap), cause, detail, ruling
