"""Renders the review report: as one page that needs nothing from anywhere else, or part by part for a host."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from bythebook.core import Cell, Regime
from bythebook.filing.reports.findings import ShownFinding
from bythebook.filing.reports.form_review import FormReview
from bythebook.filing.reports.listings import SEVERITY_NAMES
from bythebook.filing.reports.panel import panel_of, signed
from bythebook.filing.reports.review import Review
from bythebook.filing.reports.summary import largest_moves, not_checked
from bythebook.filing.states import STEP_NAMES
from bythebook.pages.host import Host, number
from bythebook.rulebook.grid.captions import with_unit
from bythebook.rulebook.grid.cell_rules import CellKind


def render(review: Review, host: Host | None = None, template: str = "review.html") -> str:
    """A host gives a template of its own, which includes the report's parts. Only what those ask for is worked out."""
    host = host or Host()
    return host.render(
        __package__,
        template,
        "review.js",
        "printing.js",
        review=review,
        languages=(host.language,) if host.language else Regime.named(review.entity.regime).languages,
        zone=review.entity.timezone,
        cells_of=partial(_cells_of, review),
        panel_of=partial(panel_of, review),
        largest_moves=partial(largest_moves, review),
        not_checked=partial(not_checked, review),
        signed=signed,
        with_unit=with_unit,
        step_names=STEP_NAMES,
        severity_names=SEVERITY_NAMES,
        shown_finding=partial(ShownFinding, review),
    )


def render_statement(review: Review) -> str:
    """The draft of a resubmission's statement, as a page of its own that opens in the regime's first language."""
    languages = Regime.named(review.entity.regime).languages[:1]
    return Host().render(__package__, "statement.html", review=review, languages=languages, zone=review.entity.timezone)


class GridCell(NamedTuple):
    """A grey cell has nothing, and an unchanged one has no `change`."""

    address: str = ""
    classes: str = ""
    figure: str = ""
    previous: str = ""
    change: str = ""
    percent: str = ""
    is_zero: bool = True
    """Whether it is zero or blank in both periods."""


def _cells_of(review: Review, page: FormReview, row: str) -> Iterator[GridCell]:
    """The form's heading names the unit of its amounts, so only a percentage has a sign of its own."""
    for column in page.form.columns:
        if (cell := Cell(page.form.form, row, column.id)) not in page.form.cells:
            yield GridCell()
            continue
        made, figure, address = review.figures[cell], review.figure_of(cell), str(cell)
        previous, change, percent = page.against_prior(cell, figure)
        has = {"text": made.text, "moved": cell in review.moved, "adjusted": cell in review.moves}
        marks = [made.origin, review.flagged.get(address), *(name for name, is_so in has.items() if is_so)]
        sign = "%" if page.form.cells[cell].kind is CellKind.PERCENT else ""
        now, then = ("" if value is None else number(value) + sign for value in (figure, previous))
        moved = (signed(change), signed(percent)) if change else ("", "")
        is_zero = not (made.text or figure or previous)
        yield GridCell(address, " ".join(filter(None, marks)), made.text or now, then, *moved, is_zero)
