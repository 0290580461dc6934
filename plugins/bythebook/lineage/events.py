"""Tells an OpenLineage transport what each step read and wrote. The journal is the record; this is an export."""

import logging
import uuid
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from openlineage.client.event_v2 import InputDataset, Job, OutputDataset, Run, RunEvent, RunState
from openlineage.client.facet_v2 import dataset_version_dataset, error_message_run, parent_run
from openlineage.client.transport import Transport, get_default_factory

from bythebook.core.process import within
from bythebook.harness.entry import Outcome
from bythebook.harness.events import Released, StepFinished
from bythebook.harness.journal import Journal
from bythebook.harness.workflows.steps import Observer
from bythebook.lineage.facets import PRODUCER, DatasetFacets

EVENTS_FILE = "lineage.jsonl"
PATIENCE_SECONDS = 10
"""How long one event may take, retries included."""

log = logging.getLogger(__name__)


class Emitter(Observer):
    """Each step is a job, whose parent is the run. A dataset's version is its hash."""

    def __init__(
        self,
        journal: Journal,
        namespace: str,
        transport: Mapping[str, Any] | None,
        describe: Callable[[str], DatasetFacets] = lambda _: DatasetFacets(),
    ) -> None:
        self._describe = describe
        self._job = journal.kind.name
        self._is_down = False
        self._namespace = f"bythebook://{namespace}"
        self._run = uuid.UUID(journal.opening.uuid)
        self._settings = transport or {
            "type": "file",
            "log_file_path": str(journal.store.root / EVENTS_FILE),
            "append": True,
        }

    def started(self, step: str) -> None:
        self._emit(RunState.START, step, datetime.now(UTC))

    def finished(self, event: StepFinished | Released) -> None:
        state = RunState.COMPLETE if event.outcome is Outcome.DONE else RunState.FAIL
        self._emit(state, event.step, event.at, event)

    def datasets(self, event: StepFinished | Released) -> tuple[list[InputDataset], list[OutputDataset]]:
        described, space = (
            DatasetFacets() if event.outcome is Outcome.CRASHED else self._describe(event.step),
            self._namespace,
        )
        inputs = [
            InputDataset(space, name, facets=_version(event.inputs.get(name)), inputFacets=described.input_facets(name))
            for name in {**event.inputs, **described.checked}
        ]
        outputs = [
            OutputDataset(space, name, facets=_version(event.outputs.get(name)) | described.output_facets(name, space))
            for name in {**event.outputs, **described.made}
        ]
        return inputs, outputs

    @cached_property
    def _transport(self) -> Transport:
        return get_default_factory().create(dict(self._settings))

    def _emit(self, state: RunState, step: str, at: datetime, done: StepFinished | Released | None = None) -> None:
        facets: dict[str, Any] = {
            "parent": parent_run.ParentRunFacet(
                parent_run.Run(str(self._run)), parent_run.Job(self._namespace, self._job), producer=PRODUCER
            )
        }
        if done and state is RunState.FAIL:
            message = f"{done.run} {done.outcome} at {step}"
            facets["errorMessage"] = error_message_run.ErrorMessageRunFacet(message, "python", producer=PRODUCER)
        inputs, outputs = self.datasets(done) if done else ([], [])
        event = RunEvent(
            eventType=state,
            eventTime=at.isoformat(),
            producer=PRODUCER,
            run=Run(str(uuid.uuid5(self._run, step)), facets),
            job=Job(self._namespace, f"{self._job}.{step}"),
            inputs=inputs,
            outputs=outputs,
        )
        if self._is_down:
            return
        try:
            transport = self._transport
            within(PATIENCE_SECONDS, lambda: transport.emit(event))
        except Exception as error:  # noqa: BLE001 - a catalogue that is down must not hold up a filing
            self._is_down = True
            cause = str(error) or f"no answer in {PATIENCE_SECONDS} seconds"
            log.warning("Lineage events are not being delivered, from the step %s on: %s", step, cause)


def _version(content: str | None) -> dict[str, Any]:
    return (
        {"version": dataset_version_dataset.DatasetVersionDatasetFacet(content, producer=PRODUCER)} if content else {}
    )
