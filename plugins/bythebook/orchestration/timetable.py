"""A run for each period, some days after its end and never after its deadline, in the entity's time zone."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo

import pendulum
from airflow.timetables.base import DagRunInfo, DataInterval, TimeRestriction, Timetable

from bythebook.app.working_days import Calendar, Deadlines, OwedSchedule, Uncovered
from bythebook.core import Frequency, Invalid, Period
from bythebook.core.period import DECEMBER

_MOST_SKIPPED = 60


class FilingTimetable(Timetable):
    """A run's data interval is its period. The calendar travels with the DAG, so the scheduler reads no file."""

    def __init__(
        self,
        frequency: str,
        timezone: str,
        after: int = 1,
        at: str = "06:00",
        calendar: Calendar | None = None,
        year_end: int = DECEMBER,
        deadlines: Deadlines | None = None,
        batch: int | None = None,
    ) -> None:
        """`after` counts working days if there is a calendar, and otherwise every day.

        With `batch`, a run files only what is due by the period's nth deadline, and a period with fewer has no run.
        """
        if after < 1:
            raise Invalid("A period's run starts at least one day after it.")
        if batch is not None and batch < 1:
            raise Invalid("The batches of a period are counted from 1.")
        self.deadlines, self.batch = deadlines or Deadlines(), batch
        self.frequency, self.after, self.calendar, self.year_end = Frequency(frequency), after, calendar, year_end
        self._zone, self._at = ZoneInfo(timezone), time.fromisoformat(at)
        days = "days" if calendar is None else "working days"
        day = f"the day after its deadline no. {batch - 1}" if batch and batch > 1 else f"at T+{after} {days}"
        self.description = f"Each {self.frequency}, {day}, {self._at:%H:%M} {timezone}"

    @classmethod
    def of(
        cls,
        project: str | Path,
        frequency: str,
        *,
        entity: str | None = None,
        after: int = 1,
        working_days: bool = False,
        at: str = "06:00",
        batch: int | None = None,
    ) -> Self:
        from bythebook.app import projects
        from bythebook.app.actors import Actor

        actor = Actor.at(Path(project))
        calendar = projects.working_days(actor) if working_days else None
        timezone, year_end = projects.timezone(actor, entity), projects.year_end(actor, entity)
        return cls(frequency, timezone, after, at, calendar, year_end, projects.deadlines(actor, entity), batch)

    def batches(self) -> list[Self]:
        """This timetable once for each deadline that a period can have, so that no form waits for a later one."""
        numbers = range(1, self.deadlines.most(self.frequency) + 1)
        return [self.deserialize(self.serialize() | {"batch": number}) for number in numbers]

    @property
    def summary(self) -> str:
        return self.description

    def serialize(self) -> dict[str, Any]:
        return {
            "frequency": self.frequency.value,
            "timezone": self._zone.key,
            "after": self.after,
            "at": f"{self._at:%H:%M}",
            "years": _years(self.calendar),
            "year_end": self.year_end,
            "schedules": [[one.model_dump(mode="json") for one in own] for own in self.deadlines.forms],
            "deadline_years": _years(self.deadlines.calendar),
            "batch": self.batch,
        }

    @classmethod
    def deserialize(cls, data: dict[str, Any]) -> Self:
        forms = tuple(tuple(map(OwedSchedule.model_validate, own)) for own in data.get("schedules", ()))
        return cls(
            data["frequency"],
            data["timezone"],
            data["after"],
            data["at"],
            _calendar(data["years"]),
            data.get("year_end", DECEMBER),
            Deadlines(forms, _calendar(data.get("deadline_years"))),
            data.get("batch"),
        )

    def period_at(self, moment: datetime) -> Period:
        return Period.containing(moment.astimezone(self._zone).date(), self.frequency, self.year_end)

    def day_of(self, period: Period) -> date:
        """Raises where the calendar does not reach."""
        wanted = (self.calendar or Calendar()).after(period.end, self.after, working=self.calendar is not None)
        return self._start(period, wanted)

    def due_by(self, period: Period) -> date | None:
        """The run files the forms that are due by this day. The last batch, like a run with none, files all."""
        days = self.deadlines.of(period)
        return days[self.batch - 1] if self.batch and self.batch < len(days) else None

    def infer_manual_data_interval(self, *, run_after: pendulum.DateTime) -> DataInterval:
        return self._interval(self.period_at(run_after).previous())

    def next_dagrun_info(
        self, *, last_automated_data_interval: DataInterval | None, restriction: TimeRestriction
    ) -> DagRunInfo | None:
        # The period in which the start falls counts, or midnight in UTC would miss one that began hours before.
        bounds = [self.period_at(restriction.earliest)] if restriction.earliest else []
        bounds += [self.period_at(last_automated_data_interval.end)] if last_automated_data_interval else []
        if not restriction.catchup:
            now = pendulum.now()
            bounds.append(next(p for p in _back_from(self.period_at(now)) if self._run_after(p) <= now))
        first = max(bounds, key=lambda period: period.start, default=None)
        period = self._with_a_run(first) if first else None
        if period is None or (restriction.latest and self._interval(period).start > restriction.latest):
            return None
        return DagRunInfo(run_after=self._run_after(period), data_interval=self._interval(period))

    def generate_run_id(
        self, *, run_type: Any, run_after: pendulum.DateTime, data_interval: DataInterval | None, **extra: Any
    ) -> str:
        """Over a long holiday two periods can start on one day, so a scheduled run is named by its period."""
        is_periodic = data_interval and run_type == "scheduled"
        suffix = self.period_at(data_interval.start) if data_interval and is_periodic else run_after.isoformat()
        return str(run_type.generate_run_id(suffix=str(suffix)))

    def _run_after(self, period: Period) -> pendulum.DateTime:
        try:
            day = self.day_of(period)
        except Uncovered:
            # An error here would only end the schedule in silence. The run starts, and its first task fails aloud.
            day = self._start(period, period.end + timedelta(days=self.after))
        return self._moment(day, self._at)

    def _start(self, period: Period, wanted: date) -> date:
        return self.deadlines.start(period, wanted, period.end + timedelta(days=self.after), self.batch or 1)

    def _with_a_run(self, period: Period) -> Period | None:
        """That period, or the next that has this batch."""
        for _ in range(_MOST_SKIPPED):
            if len(self.deadlines.of(period)) >= (self.batch or 0):
                return period
            period = Period.containing(period.end + timedelta(days=1), self.frequency, self.year_end)
        return None

    def _interval(self, period: Period) -> DataInterval:
        return DataInterval(
            self._moment(period.start, time.min), self._moment(period.end + timedelta(days=1), time.min)
        )

    def _moment(self, day: date, at: time) -> pendulum.DateTime:
        return pendulum.instance(datetime.combine(day, at, self._zone)).in_timezone("UTC")


def _years(calendar: Calendar | None) -> dict[str, dict[str, list[str]]] | None:
    if calendar is None:
        return None
    return {str(year): {name: sorted(map(str, days)) for name, days in own} for year, own in calendar.years.items()}


def _calendar(years: object) -> Calendar | None:
    return None if years is None else Calendar.model_validate({"years": years})


def _back_from(period: Period) -> Iterator[Period]:
    while True:
        yield (period := period.previous())
