"""Tells an OpenLineage transport what each step read and wrote. The journal is the record; this is an export."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from functools import cached_property
from typing import Any
from uuid import UUID, uuid4
from zoneinfo import ZoneInfo

from openlineage.client.event_v2 import InputDataset, Job, OutputDataset, Run, RunEvent, RunState
from openlineage.client.facet_v2 import dataset_version_dataset, error_message_run, nominal_time_run, parent_run
from openlineage.client.transport import Transport, get_default_factory

from bythebook.core import Period
from bythebook.core.process import within
from bythebook.harness.entry import Outcome
from bythebook.harness.events import Released, StepFinished
from bythebook.harness.workflows.runs import WorkflowRun
from bythebook.harness.workflows.steps import Observer
from bythebook.lineage.facets import FACET, PRODUCER, DatasetFacets, FilingRunFacet

EVENTS_FILE = "lineage.jsonl"
PATIENCE_SECONDS = 10
"""How long one event may take, retries included."""

Datasets = tuple[list[InputDataset], list[OutputDataset]]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reporting:
    """Who reports, and for which period."""

    entity: str
    period: Period
    timezone: str

    @property
    def nominal_time(self) -> nominal_time_run.NominalTimeRunFacet:
        days = self.period.start, self.period.end + timedelta(days=1)
        start, end = (datetime.combine(day, time.min, ZoneInfo(self.timezone)).isoformat() for day in days)
        return nominal_time_run.NominalTimeRunFacet(start, end, producer=PRODUCER)


class Emitter(Observer):
    """The run is a job, and each step is a child job. A dataset's version is its hash.

    OpenLineage allows a run one end, so each attempt at a step is a run of its own, with a new id.
    """

    def __init__(
        self,
        run: WorkflowRun,
        reporting: Reporting,
        describe: Callable[[str], DatasetFacets] = lambda _: DatasetFacets(),
    ) -> None:
        self._run = run
        self._reporting = reporting
        self._describe = describe
        self._namespace = f"bythebook://{reporting.entity}"
        self._attempts: dict[str, UUID] = {}
        self._is_down = False

    def started(self, step: str, at: datetime | None = None) -> None:
        self._attempts[step] = uuid4()
        with self._exporting(step):
            if not self._run.journal.has(StepFinished):
                self._emit(RunState.START, self._run.opening.at)
            self._emit(RunState.START, at or datetime.now(UTC), step)

    def finished(self, event: StepFinished | Released) -> None:
        with self._exporting(event.step):
            # Where a twin recorded the step first, the event is older than this attempt.
            now = datetime.now(UTC)
            self._emit(_end(event.outcome), now, event.step, event.outcome, self.datasets(event))
            if self._ends_the_run(event):
                outcome = Outcome.STOPPED if self._run.is_stopped else Outcome.DONE
                self._emit(_end(outcome), now, outcome=outcome)

    def datasets(self, event: StepFinished | Released) -> Datasets:
        described = DatasetFacets() if event.outcome is Outcome.CRASHED else self._describe(event.step)
        space = self._namespace
        inputs = [
            InputDataset(space, name, facets=_version(event.inputs.get(name)), inputFacets=described.input_facets(name))
            for name in {**event.inputs, **described.checked}
        ]
        sources = dict.fromkeys((one.namespace, one.name) for own in described.sources.values() for one in own)
        outputs = [
            OutputDataset(space, name, facets=_version(event.outputs.get(name)) | described.output_facets(name, space))
            for name in {**event.outputs, **described.made}
        ]
        return [*(InputDataset(*source) for source in sources), *inputs], outputs

    def facet(self, outcome: Outcome | None = None) -> FilingRunFacet:
        entity, period = self._reporting.entity, str(self._reporting.period)
        return FilingRunFacet(self._run.id, entity, period, outcome, producer=PRODUCER)

    def _ends_the_run(self, event: StepFinished | Released) -> bool:
        if event.outcome is Outcome.STOPPED and not self._run.closing_steps:
            return True
        return event.outcome is not Outcome.CRASHED and event.step == self._run.step_names[-1]

    @cached_property
    def _transport(self) -> Transport:
        in_the_store: dict[str, Any] = {
            "type": "file",
            "log_file_path": str(self._run.journal.store.root / EVENTS_FILE),
            "append": True,
        }
        return get_default_factory().create(dict(self._run.project.settings.lineage or in_the_store))

    @cached_property
    def _parent(self) -> parent_run.ParentRunFacet:
        job = parent_run.Job(self._namespace, self._run.kind.name)
        return parent_run.ParentRunFacet(parent_run.Run(self._run.opening.uuid), job, producer=PRODUCER)

    def _emit(
        self,
        state: RunState,
        at: datetime,
        step: str | None = None,
        outcome: Outcome | None = None,
        datasets: Datasets | None = None,
    ) -> None:
        """With no step, the event is the whole run's."""
        if self._is_down:
            return
        run_id, job = self._parent.run.runId, self._parent.job.name
        facets: dict[str, Any] = {FACET: self.facet(outcome), "nominalTime": self._reporting.nominal_time}
        if step:
            run_id, job, facets["parent"] = str(self._attempts[step]), f"{job}.{step}", self._parent
        if state is RunState.FAIL:
            message = f"{self._run.id} {outcome}" + (f" at {step}" if step else "")
            facets["errorMessage"] = error_message_run.ErrorMessageRunFacet(message, "python", producer=PRODUCER)
        inputs, outputs = datasets or ([], [])
        event = RunEvent(
            eventType=state,
            eventTime=at.isoformat(),
            producer=PRODUCER,
            run=Run(run_id, facets),
            job=Job(self._namespace, job),
            inputs=inputs,
            outputs=outputs,
        )
        transport = self._transport
        within(PATIENCE_SECONDS, lambda: transport.emit(event))

    @contextmanager
    def _exporting(self, step: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # noqa: BLE001 - a catalogue that is down must not hold up a filing
            if not self._is_down:
                cause = str(error) or f"no answer in {PATIENCE_SECONDS} seconds"
                log.warning("Lineage events are not being delivered, from the step %s on: %s", step, cause)
            self._is_down = True


def _end(outcome: Outcome) -> RunState:
    return RunState.COMPLETE if outcome is Outcome.DONE else RunState.FAIL


def _version(content: str | None) -> dict[str, Any]:
    if not content:
        return {}
    return {"version": dataset_version_dataset.DatasetVersionDatasetFacet(content, producer=PRODUCER)}
