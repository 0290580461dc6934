"""Released returns, and what the regulator has made of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from bythebook.core import Period, Refused, Text, joined, listed, tr
from bythebook.filing.run import Run
from bythebook.filing.run_records import KIND, FilingRecords
from bythebook.harness.events import Marked
from bythebook.harness.journal import Journal, attempt, words
from bythebook.harness.losses import Losses
from bythebook.harness.seals import Seals
from bythebook.harness.workflows.releasing import DoNotSend
from bythebook.rulebook.project import Project
from bythebook.store import schema
from bythebook.store.store import Store


class Mark(StrEnum):
    SUBMITTED = "submitted"
    ACCEPTED = "accepted"
    RETURNED = "returned"

    @property
    def text(self) -> Text:
        return {Mark.SUBMITTED: tr("submitted"), Mark.ACCEPTED: tr("accepted"), Mark.RETURNED: tr("returned")}[self]


@dataclass(frozen=True)
class Edition:
    form: str
    period: Period
    number: int
    run: FilingRecords
    superseded_by: int | None = None
    """The number of the edition that now stands in its place."""

    @property
    def marks(self) -> list[Marked]:
        return [event for event in self.run.journal.events(Marked) if event.part == self.form]

    @property
    def mark(self) -> Mark | None:
        return next((Mark(event.mark) for event in reversed(self.marks)), None)

    @property
    def is_test(self) -> bool:
        return self.run.plan.is_test

    @property
    def is_returned(self) -> bool:
        return self.mark is Mark.RETURNED

    @property
    def is_superseded(self) -> bool:
        return self.superseded_by is not None

    @property
    def labels(self) -> list[DoNotSend]:
        """What must be said wherever it is shown or given out."""
        holds = {
            DoNotSend.TEST: self.is_test,
            DoNotSend.RETURNED: self.is_returned,
            DoNotSend.SUPERSEDED: self.is_superseded,
        }
        return [label for label in DoNotSend if holds[label]]

    def file_name(self, suffix: str) -> str:
        """The name for one of its files, when that is given out alone."""
        return "_".join([self.form, *(label.name for label in self.labels)]) + suffix

    def __str__(self) -> str:
        labels = f" ({', '.join(label.name for label in self.labels)})" if self.labels else ""
        return f"{self.form} {self.period}, edition {self.number}{labels}"


def all_editions(store: Store, entity: str) -> list[Edition]:
    """Every edition, for a list: by period, and then in the order of their runs."""
    editions = schema.editions.c
    query = sa.select(editions.form, editions.period, editions.number, editions.run).filter_by(entity=entity)
    with store.reading() as connection:
        rows: Sequence[Any] = connection.execute(query.order_by(editions.run, editions.form)).all()
    runs = {number: FilingRecords(Journal(store, KIND, number)) for *_, number in rows}
    found: list[Edition] = []
    later: dict[tuple[str, str], list[Edition]] = {}
    for form, period, number, run in reversed(rows):
        newer = later.setdefault((form, period), [])
        # A test edition never takes the place of a real one.
        successors = (one.number for one in newer if not one.is_test or runs[run].plan.is_test)
        newer.append(Edition(form, Period.parse(period), abs(number), runs[run], next(successors, None)))
        found.insert(0, newer[-1])
    return sorted(found, key=lambda edition: edition.period.end)


def editions_of(project: Project, entity: str) -> list[Edition]:
    """The editions that count, as history or as what stands. In production, no test edition does."""
    return [edition for edition in all_editions(project.store, entity) if project.is_test or not edition.is_test]


def editions_by(run: FilingRecords) -> list[Edition]:
    return [edition for edition in all_editions(run.journal.store, run.request.entity) if edition.run.id == run.id]


def add_edition(run: Run, form: str, number: int | None = None) -> Edition:
    """Adds the next edition, unless it has its number from another store. Production begins at 1 after any tests."""
    project, entity, period = run.project, run.request.entity, run.plan.periods[form]
    key = {"entity": entity, "form": form, "period": str(period)}
    with project.store.transaction() as connection:
        earlier = [one for one in all_editions(project.store, entity) if (one.form, one.period) == (form, period)]
        taken = [one.number for one in earlier if run.plan.is_test or not one.is_test]
        names = {lost_edition(entity, form, period, is_test=is_test) for is_test in (False, run.plan.is_test)}
        taken += [int(e.sent[name]) for e in Losses(project).declarations() for name in names & e.sent.keys()]
        number = number or max(taken, default=0) + 1
        for test in (one for one in earlier if one.is_test and one.number == number):
            rows = schema.editions.update().filter_by(**key, run=test.run.journal.number)
            connection.execute(rows.values(number=-number))
        connection.execute(schema.editions.insert().values(**key, number=number, run=run.journal.number))
    return Edition(form, period, number, run)


def lost_edition(entity: str, form: str, period: Period, *, is_test: bool) -> str:
    """The name under which a declaration of loss keeps an edition's number."""
    return f"{'test edition' if is_test else 'edition'} {entity} {form} {period}"


def mark(run: Run, forms: Sequence[str], to: Mark, receipt: Mapping[str, str], text: str, actor: str) -> list[Edition]:
    """Marks those of the run's editions. `receipt` holds stored files by name; `text` may be its number."""
    seals = Seals(run.project)
    seals.copy_out(run.journal)  # An outage may have cut an earlier mark short, between its record and this.
    with attempt(run.journal, actor, "mark"):
        own = {edition.form: edition for edition in editions_by(run)}
        if not own:
            raise Refused("{run} has released nothing.", run=run.id)
        if not own.keys() >= set(forms):
            raise Refused("{run} has released only {forms}.", run=run.id, forms=listed(own))
        text = words(text, required=False)
        if not receipt and not text:
            raise Refused("Give the regulator's receipt, or a comment with its number.")
        marked = [own[form] for form in dict.fromkeys(forms)] or _unnamed(list(own.values()), to)
        for edition in marked:
            if edition.mark and to in (edition.mark, Mark.SUBMITTED):
                raise Refused("{form} is {mark} already.", form=edition.form, mark=edition.mark.text)
            run.journal.append(actor, Marked(part=edition.form, mark=to, comment=text, receipts=dict(receipt)))
        seals.seal(run.journal)
    seals.copy_out(run.journal)
    return marked


def _unnamed(editions: list[Edition], to: Mark) -> list[Edition]:
    """Where no form is named, the mark is for those that await it. It neither makes nor undoes a return."""
    if len(editions) == 1:
        return editions
    forms = ", ".join(edition.form for edition in editions)
    if to is Mark.RETURNED:
        raise Refused(
            "Name each form that was returned, with --form. {run} released {forms}.",
            run=editions[0].run.id,
            forms=forms,
        )
    before = (None,) if to is Mark.SUBMITTED else (None, Mark.SUBMITTED)
    if awaiting := [edition for edition in editions if edition.mark in before]:
        return awaiting
    states = joined((tr("{form} is {mark} already", form=one.form, mark=one.mark) for one in editions), "; ")
    raise Refused("No form awaits that mark: {states}.", states=states)
