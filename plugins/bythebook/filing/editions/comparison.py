"""A run against the editions that already stand for its period."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

from bythebook.compute.adjusting import Adjusted
from bythebook.compute.figures import as_recorded_now
from bythebook.compute.rounding import Filed
from bythebook.core import MAX_ROWS, Cell, Finding, Number, Severity, half_up, listed, plain, tr
from bythebook.filing.priors import StandingEdition
from bythebook.filing.run_records import FilingRecords
from bythebook.harness.access import MASK

T = TypeVar("T")
RESUBMISSION = "resubmission"
FORM_CHANGED = "released-form-changed"

Values = dict[Cell, Decimal | None]
ExactValues = dict[Cell, Number | None]


@dataclass(frozen=True)
class EditionComparison:
    form: str
    edition: StandingEdition
    filed: Values
    then: ExactValues
    now: ExactValues
    """The figures of then and of now are unrounded."""
    shows: bool
    """Whether any filed figure now rounds to another, or any text differs."""
    reworded: Collection[Cell]
    """These cells have another text."""

    @property
    def changed(self) -> list[Cell]:
        cells = self.now | self.then
        return [
            c
            for c in cells
            if c not in self.now or c not in self.then or self.now[c] != self.then[c] or c in self.reworded
        ]


def against(run: FilingRecords, editions: Mapping[str, StandingEdition]) -> list[EditionComparison]:
    return [_against(run, form, edition) for form, edition in editions.items()]


def held(forms: Sequence[EditionComparison]) -> Values:
    return {cell: filed for form in forms if not form.shows for cell, filed in form.filed.items()}


def kept(forms: Sequence[EditionComparison]) -> Values:
    """In a form that has changed, the filed figures of the cells that have not."""
    changed = {cell for form in forms for cell in form.changed}
    return {cell: filed for form in forms if form.shows for cell, filed in form.filed.items() if cell not in changed}


def findings(forms: Sequence[EditionComparison], filed: Sequence[str]) -> Iterator[Finding]:
    yield from (_changed_under(form) for form in forms if form.shows and form.form not in filed)
    yield from (_changed_unseen(form) for form in forms if form.changed and not form.shows)
    own = [form for form in forms if form.form in filed]
    again = [form for form in own if form.shows or form.edition.is_returned]
    if again or 0 < len(own) == len(filed):
        yield _resubmission(again or own)


def apart(run: FilingRecords) -> Iterator[Finding]:
    """Released forms that the run does not compute, whose tables are not what they were made from."""
    now = run.snapshot.tables
    for form, tables in run.priors.apart.items():
        if names := ", ".join(name for name, hashes in tables.items() if name in now and now[name].hashes != hashes):
            yield Finding(
                severity=Severity.QUERY,
                rule="released-data-changed",
                place=form,
                message=tr(
                    "{names} has changed since {form} was released, and this run does not compute that form",
                    names=names,
                    form=form,
                ),
                next_step=tr(
                    "Run with `--form {form}` too, to see whether it needs resubmitting. Or explain.", form=form
                ),
            )


def _against(run: FilingRecords, name: str, edition: StandingEdition) -> EditionComparison:
    def own(values: Mapping[Cell, T]) -> dict[Cell, T]:
        return {cell: value for cell, value in values.items() if cell.form == name}

    def rounded(values: ExactValues) -> ExactValues:
        return {c: v and half_up(form.in_filed_unit(c, v), form.places(c)) for c, v in values.items() if c in printed}

    form, now = run.forms[name], own(run.figures.exact())
    released, printed = run.files.record(edition.exact, Adjusted), set(form.filed_cells)
    then = as_recorded_now(form, own(released.exact()), now)
    reworded = {cell for cell, _ in own(released.texts()).items() ^ own(run.figures.texts()).items()}
    shows = now.keys() != then.keys() or rounded(now) != rounded(then) or not printed.isdisjoint(reworded)
    filed = own(run.files.record(edition.filed, Filed).by_cell())
    return EditionComparison(name, edition, filed, then, now, shows, reworded)


def _changed_under(form: EditionComparison) -> Finding:
    name, number, count = form.form, form.edition.number, len(form.changed)
    message = tr(
        "the data has changed since edition {number} of {name} was released: {count} cells differ",
        number=number,
        name=name,
        count=count,
    )
    next_step = tr(
        "Resubmit it, by running again with `--form {name}` too. Or run on the data that it was released from.",
        name=name,
    )
    return _listing([form], Finding(rule=FORM_CHANGED, place=name, message=message, next_step=next_step))


def _changed_unseen(form: EditionComparison) -> Finding:
    name, number = form.form, form.edition.number
    finding = Finding(
        severity=Severity.QUERY,
        rule="released-data-changed",
        place=name,
        message=tr(
            "the data has changed since edition {number} of {name} was released, by less than any figure shows",
            number=number,
            name=name,
        ),
        next_step=tr("No resubmission is needed. Explain why the data changed."),
    )
    return _listing([form], finding)


def _resubmission(forms: Sequence[EditionComparison]) -> Finding:
    names = ", ".join(form.form for form in forms)
    editions = (tr("{form} edition {number}", form=form.form, number=form.edition.number) for form in forms)
    finding = Finding(
        severity=Severity.QUERY,
        takes_two=True,
        rule=RESUBMISSION,
        place=names,
        message=tr("this is a resubmission, which replaces {editions}", editions=listed(editions)),
        next_step=tr("Give the reason with `bythebook explain`. It goes into the statement for the regulator."),
    )
    return _listing(forms, finding)


def _listing(forms: Sequence[EditionComparison], finding: Finding) -> Finding:
    """A finding goes into logs, so it holds no cell's text."""
    rows = [
        {"cell": str(cell), "released": MASK, "now": MASK}
        if cell in form.reworded
        else {"cell": str(cell), "released": plain(form.then.get(cell)), "now": plain(form.now.get(cell))}
        for form in forms
        for cell in form.changed
    ]
    listing = {"cells": tuple(row["cell"] for row in rows), "rows": tuple(rows[:MAX_ROWS]), "count": len(rows)}
    return finding.model_copy(update=listing)
