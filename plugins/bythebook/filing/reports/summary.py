"""What a signer is told first: which figures have moved most, and what no check has covered."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from bythebook.compute.figures import Origin
from bythebook.core import Severity, Text, listed, tr
from bythebook.filing.reports.review import Review
from bythebook.notation.verdicts import CheckStatus
from bythebook.rulebook.definitions import is_confirmed
from bythebook.rulebook.grid.captions import CellCaption
from bythebook.rulebook.grid.cell_rules import Accrual, CellKind

MOVES = 4
"""So many are listed by amount, and as many again by percentage."""
MATERIAL = Decimal("0.005")
"""A move counts by its percentage only if the figure is, or was, this share of its form's largest."""
_ALIKE = Decimal("0.001")
_NOTES_OF_NO_CHECK = ("no-history", "checks-deferred", "controls.unread", "totals-unchecked")


@dataclass(frozen=True)
class LargeMove:
    caption: CellCaption
    previous: Decimal
    figure: Decimal
    change: Decimal
    percent: Decimal | None
    is_material: bool

    @property
    def size(self) -> Decimal:
        """In the base unit, since forms may differ in theirs."""
        return abs(self.change).scaleb(self.caption.form.unit.power)

    def repeats(self, other: "LargeMove") -> bool:
        """One balance stands in many forms, and in several columns of its row."""
        is_same_row = self.caption.cell[:2] == other.caption.cell[:2]
        return is_same_row or abs(self.size - other.size) <= _ALIKE * other.size


def largest_moves(review: Review) -> tuple[list[LargeMove], list[LargeMove]]:
    """Returns those by amount, and then others by percentage."""
    moves = list(_moves(review))
    by_amount = _distinct(sorted(moves, key=lambda move: -move.size), [])
    material = (move for move in moves if move.is_material and move.percent)
    return by_amount, _distinct(sorted(material, key=lambda move: -abs(move.percent or Decimal(0))), by_amount)


def _moves(review: Review) -> Iterator[LargeMove]:
    """A figure that builds up over the year always grows, so its growth is no news."""
    for page in (page for page in review.forms if page.prior and (page.is_filed or page.is_gray)):
        form = page.form
        amounts = (cell for cell in form.filed_cells if form.cells[cell].kind is CellKind.AMOUNT)
        figures = {cell: figure for cell in amounts if (figure := review.filed.get(cell)) is not None}
        least = MATERIAL * max(map(abs, figures.values()), default=0)
        for cell, figure in figures.items():
            previous, change, percent = page.against_prior(cell, figure)
            if previous is not None and change and form.cells[cell].accrues is not Accrual.YEAR:
                is_material = max(abs(previous), abs(figure)) >= least
                yield LargeMove(CellCaption(form, cell), previous, figure, change, percent, is_material)


def _distinct(moves: Iterable[LargeMove], shown: list[LargeMove]) -> list[LargeMove]:
    chosen: list[LargeMove] = []
    for move in moves:
        if len(chosen) < MOVES and not any(map(move.repeats, (*shown, *chosen))):
            chosen.append(move)
    return chosen


def not_checked(review: Review) -> list[tuple[Text, str]]:
    """Each gap comes with the id of the section that lists it in full."""
    notes = (note for note in review.of(Severity.NOTE) if note.rule in _NOTES_OF_NO_CHECK)
    return [
        *_in_checks(review),
        *((tr("{place}: {message}", place=note.place, message=note.message), "findings") for note in notes),
        *_on_trust(review),
    ]


def _in_checks(review: Review) -> Iterator[tuple[Text, str]]:
    if not review.results:
        yield tr("The run stopped before any cell was checked."), "findings"
        return
    if idle := review.tally()[CheckStatus.NOT_EVALUATED]:
        yield tr("Checks that could not be evaluated, and so did not pass: {count:,}", count=idle), "not-evaluated"
    read = {cell for one in review.results if one.status is not CheckStatus.NOT_EVALUATED for cell in one.cells}
    filled = [
        cell for page in review.forms if page.is_filed for cell in page.form.filed_cells if review.filed.get(cell)
    ]
    if unread := sum(cell not in read for cell in filled):
        said = tr("Figures other than zero that no check reads: {count:,} of {all:,}", count=unread, all=len(filled))
        yield said, "checks"
    own = {name: table for name, table in review.tables.items() if not table.earlier}
    if bare := [table.contract.title for name, table in own.items() if not review.input_checks.get(name)]:
        yield tr("Tables that have no input check: {tables}", tables=listed(bare)), "record"
    if blank := [one.name for one in review.indicators if one.value is None]:
        yield tr("Indicators that could not be worked out: {names}", names=listed(blank)), "indicators"


def _on_trust(review: Review) -> Iterator[tuple[Text, str]]:
    """What rests on somebody's word, and on no data."""
    origins = Counter(figure.origin for figure in review.figures.values())
    if nil := origins[Origin.NIL]:
        yield tr("Cells that are declared nil, and that no table fills: {count:,}", count=nil), "declared"
    if entered := origins[Origin.MANUAL]:
        yield tr("Cells that were entered by hand: {count:,}", count=entered), "changes"
    if absent := {form for one in review.entity.absent_in(review.period) for form in one.forms}:
        yield (
            tr("Forms that are declared absent, so that nothing is tied to them: {count}", count=len(absent)),
            "absent",
        )
    definitions = review.definitions.values()
    if unconfirmed := sum(not is_confirmed(one.confirmed, accept_shipped=False) for one in definitions):
        yield tr("Definitions that this institution has not confirmed: {count}", count=unconfirmed), "definitions"
