"""From a DAG run to a request, and waiting for its data."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any

from airflow.sdk import BaseSensorOperator, Context, Param

from bythebook.core import Period, Refused, Unavailable, as_text
from bythebook.orchestration.asking import PROGRESS, Progress
from bythebook.orchestration.logins import person
from bythebook.orchestration.operators.base import OnProject
from bythebook.orchestration.operators.steps import GateOperator

if TYPE_CHECKING:
    from bythebook.app.actors import Actor
    from bythebook.app.filing.runs import Request


def params(**more: Param) -> dict[str, Any]:
    """What a filing DAG takes. Params are read and never rendered, so nothing typed into them is run as a template."""

    def optional(description: str, kind: str = "string", **schema: str) -> Param:
        return Param(None, type=["null", kind], description=description, **schema)  # type: ignore[arg-type]

    return {
        "period": optional("Such as 2026-09. A run that is triggered by hand needs it."),
        "data": optional("A folder, a URL or `warehouse`. By default the entity's own."),
        "forms": optional("File only these. Ties to forms due later wait for those.", "array"),
        "due": optional("File only what is due by this day.", format="date"),
        "entity": optional("Needed where the project has several, and the DAG names none."),
        "user": optional("The maker, in a test project."),
        "question": optional("A request whose plan has been confirmed, such as q-0001, in place of the above."),
        **more,
    }


class OfRequest(OnProject):
    spans_period = False

    def __init__(self, *, entity: str | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.entity = entity
        self._progress = Progress(entity=entity)

    @contextmanager
    def requested(self, context: Context) -> Iterator[tuple["Actor", "Request"]]:
        """The scheduler and the request. Until a run is opened, only the task can tell the workbench how it fares."""
        with self.opened() as scheduler:
            try:
                yield scheduler, self.request(scheduler, context)
            except (Refused, Unavailable) as problem:
                self.note(problem=problem.text)
                raise
            finally:
                context["ti"].xcom_push(PROGRESS, self._progress.model_dump(mode="json"))

    def note(self, **found: object) -> None:
        self._progress = self._progress.model_copy(update=found)

    def request(self, scheduler: "Actor", context: Context) -> "Request":
        from bythebook.app.filing import runs

        given = dict(context["params"]) | _of_question(scheduler, context)
        if self.entity and given.get("entity") not in (None, self.entity):
            raise Refused("This DAG files for {entity}.", entity=self.entity)
        try:
            period, due = (Period.parse(given["period"]), None) if given.get("period") else _scheduled(context)
            due = date.fromisoformat(given["due"]) if given.get("due") else due
        except ValueError as error:
            raise Refused(as_text(error)) from None
        entity, forms = self.entity or given.get("entity"), given.get("forms") or ()
        self._progress = Progress(entity=entity, period=period, forms=tuple(map(str, forms)), due=due)
        data = given.get("data")
        request = runs.request(
            scheduler, period, entity=entity, data=data, forms=forms, due=due, spans_period=self.spans_period
        )
        self._progress = Progress.of(request)
        return request


class WaitForDataSensor(OfRequest, BaseSensorOperator):
    """Waits for every table at the entity's own place, holding no worker. Data that the run names is not waited for.

    An outage is waited out too, so that a wait of days does not use up the task's retries.
    """

    def __init__(
        self,
        *,
        quiet: timedelta = timedelta(minutes=1),
        mode: str = "reschedule",
        poke_interval: float = 300,
        timeout: timedelta = timedelta(days=45),
        **kwargs: Any,
    ) -> None:
        super().__init__(mode=mode, poke_interval=poke_interval, timeout=timeout, **kwargs)
        self.quiet = quiet

    def poke(self, context: Context) -> bool:
        try:
            return self._has_all(context)
        except Unavailable as outage:
            self.log.warning("Still waiting. %s", outage)
            return False

    def _has_all(self, context: Context) -> bool:
        from bythebook.app.filing import starting

        with self.requested(context) as (scheduler, request):
            if context["params"].get("data"):
                return True
            patience = timedelta(seconds=self.timeout)
            awaited = starting.awaited(scheduler, request, self.quiet.total_seconds())
            if awaited.tables:
                starting.require_ended(scheduler, request.entity, request.period, within=patience)
                self.log.info("Waiting for %s in %s", ", ".join(awaited.tables), request.data)
            self.note(tables=tuple(awaited.tables.values()), places=tuple(awaited.places), patience=patience)
            return not awaited.tables


class OpenRunOperator(OfRequest):
    """Opens a run, and returns its id. The run must then pass each gate that comes after this task."""

    def execute(self, context: Context) -> str:
        from bythebook.app.filing.runs import open_run

        with self.requested(context) as (scheduler, request):
            gates = [(self.dag_id, task) for task in self._gates()]
            self.run = open_run(maker_of(scheduler, context), request, gates)
        return self.run

    def _gates(self) -> list[str]:
        """Finds the gates downstream. Those beyond a task that opens another run are that run's."""
        reached, waiting = {}, list(self.downstream_list)
        while waiting:
            task = waiting.pop()
            if task.task_id not in reached and not isinstance(task, OpenRunOperator):
                reached[task.task_id] = task
                waiting += task.downstream_list
        return [id_ for id_, task in reached.items() if isinstance(task, GateOperator)]


def _scheduled(context: Context) -> tuple[Period, date | None]:
    """The period, and the deadline by which the forms to file are due.

    A logical date is in UTC, where midnight on the 1st in Shanghai is still last month, so it is never used.
    """
    from bythebook.orchestration.timetable import FilingTimetable

    timetable, run = context["dag"].timetable, context["dag_run"]
    if not (
        isinstance(timetable, FilingTimetable) and run.run_type in ("scheduled", "backfill") and run.data_interval_start
    ):
        raise Refused("Give the period as the param `period`, such as 2026-09.")
    period = timetable.period_at(run.data_interval_start)
    timetable.day_of(period)
    return period, timetable.due_by(period)


def _of_question(scheduler: "Actor", context: Context) -> dict[str, Any]:
    if not (id_ := context["params"].get("question")):
        return {}
    from bythebook.app.triggers import confirmed_request

    return Progress.of(confirmed_request(scheduler, id_)).asked


def maker_of(scheduler: "Actor", context: Context) -> "Actor":
    from bythebook.app.triggers import maker

    given, name = context["params"], context["dag_run"].triggering_user_name
    starter = None if name is None else person(scheduler, name)
    return maker(scheduler, starter, given.get("user"), given.get("question"))
