"""What home shows: a person's tasks, and a board of the forms by period and deadline."""

import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from bythebook.app.actors import Actor
from bythebook.app.filing.calendar import calendars
from bythebook.app.home.tasks import Task, grouped_by, tasks_in
from bythebook.core import Period, Text
from bythebook.filing.calendar import NOT_STARTED, OPEN, Due, EntityCalendar
from bythebook.filing.records import Request
from bythebook.filing.signing.obstacles import OPEN_STATES
from bythebook.harness.journal import heads_digest, one_reading
from bythebook.rulebook.calendar import Calendar


@dataclass(frozen=True)
class BoardRow:
    """One entity's forms that have the same deadline, and have come equally far in the same run."""

    dues: Sequence[Due]
    condition: str

    @property
    def first(self) -> Due:
        return self.dues[0]


_Rows = list[tuple[Period, BoardRow]]
"""One entity's rows, each with the period that a run for it would name."""


@dataclass(frozen=True)
class BoardPeriod:
    period: Period
    rows: Sequence[BoardRow]
    others: Sequence[BoardRow]
    """Of each other entity, the unfiled forms that are due first; or, once it has filed all, the last."""

    def is_all(self, condition: str) -> bool:
        return all(row.condition == condition for row in (*self.rows, *self.others))

    @property
    def is_neglected(self) -> bool:
        """Whether nobody has started it, although every deadline has passed."""
        return self.is_all(NOT_STARTED) and all(row.first.is_late for row in self.rows)

    @property
    def is_under_way(self) -> bool:
        return self.is_all(OPEN)


@dataclass(frozen=True)
class Board:
    today: date
    tasks: Sequence[Task]
    periods: Sequence[BoardPeriod]
    """The oldest comes first."""
    unread: int
    """There was no time to look at this many entities. Their tasks and rows are missing."""
    warning: Text | None

    @property
    def unfiled(self) -> list[Due]:
        """The entity's own returns that it has yet to file. A gray form is filed by hand, so it is not among them."""
        dues = (due for period in self.periods for row in period.rows for due in row.dues)
        return [due for due in dues if not due.is_done and not due.is_gray]

    @property
    def next_due(self) -> Due | None:
        coming = (due for due in self.unfiled if due.deadline and due.deadline >= self.today)
        return min(coming, key=lambda due: due.days_left or 0, default=None)


@one_reading()
def board(actor: Actor, entity: str, waiting: Sequence[Request] = (), seconds: float | None = None) -> Board:
    """The entity's board, with its branches; the project's first has every entity. `seconds` limits the wait."""
    project, began = actor.project, time.monotonic()
    own, entities = project.entity(entity), project.settings.entities
    is_first = own is entities[0] and not own.part_of
    others = [one for one in entities if one is not own and (is_first or one.part_of == own.id)]
    read, rows = list[EntityCalendar](), list[_Rows]()
    for calendar in calendars(actor, [own, *others], waiting):
        read.append(calendar)
        rows.append(list(_rows(calendar, actor.reader.sees)))
        if seconds is not None and time.monotonic() - began > seconds:
            break
    warning = Calendar.load(project.root).warning(own.today)
    return Board(own.today, tasks_in(actor, read), list(_periods(*rows)), len(others) + 1 - len(read), warning)


def pulse(actor: Actor) -> str:
    """A word that changes whenever anybody acts on a run, a proposal or an edition."""
    return heads_digest(actor.project.store)


def _rows(calendar: EntityCalendar, sees: Callable[[str], bool]) -> Iterator[tuple[Period, BoardRow]]:
    def alike(due: Due) -> Hashable:
        return calendar.run_period(due), due.deadline, due.status, due.run, due.is_resubmission, due.is_gray

    for dues in grouped_by((due for due in calendar.current if sees(due.form)), alike):
        due = dues[0]
        condition = calendar.runs[due.run].name if due.run and due.status in OPEN_STATES else due.status
        yield calendar.run_period(due), BoardRow(dues, condition)


def _periods(own: _Rows, *others: _Rows) -> Iterator[BoardPeriod]:
    def of(period: Period, rows: _Rows) -> list[BoardRow]:
        return sorted((row for its, row in rows if its == period), key=lambda row: row.first.deadline or date.max)

    for period in sorted({period for rows in (own, *others) for period, _ in rows}, key=lambda p: (p.end, p.start)):
        theirs = filter(None, (of(period, rows) for rows in others))
        leading = [next((row for row in rows if not row.first.is_done), rows[-1]) for rows in theirs]
        yield BoardPeriod(period, of(period, own), leading)
