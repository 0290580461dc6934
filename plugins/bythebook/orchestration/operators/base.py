"""What every operator shares: its project, its lineage, and how it fails."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from airflow.sdk import BaseOperator, Context, XComArg
from airflow.sdk.exceptions import AirflowFailException, AirflowTaskTerminated

from bythebook.core import Misconfigured, Refused, digest, refusal_text
from bythebook.orchestration.hooks import open_project
from bythebook.orchestration.links import WorkbenchLink
from bythebook.orchestration.logins import TAG

if TYPE_CHECKING:
    from bythebook.app.actors import Actor
    from bythebook.app.filing.steps import Lineage

RETRIES: dict[str, Any] = {"retries": 6, "retry_delay": timedelta(seconds=30), "retry_exponential_backoff": 2.0}
"""A DAG's `default_args`, with which a task outlasts a lost worker, or an outage of half an hour."""


class OnProject(BaseOperator):
    operator_extra_links = (WorkbenchLink(),)

    def __init__(self, *, project: str | Path, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.project = str(project)
        if dag := self.get_dag():
            dag.tags.add(TAG)

    @contextmanager
    def opened(self) -> Iterator["Actor"]:
        """The scheduler. A refusal would only recur, so it fails the task with no retry. An outage may pass."""
        try:
            with closing(open_project(self.project)) as scheduler:
                yield scheduler
        except (Refused, Misconfigured) as refusal:
            raise AirflowFailException(refusal_text(refusal)) from None

    def on_kill(self) -> None:
        """Unwinds the step, which ends its queries, clears its scratch and journals it as crashed."""
        raise AirflowTaskTerminated("The task was killed.")


def key_of(context: Context, *more: object) -> str:
    """The same for every task of a DAG run, and for every try."""
    return digest([context["dag_run"].dag_id, context["run_id"], *more])


class OnRun(OnProject):
    template_fields: Sequence[str] = ("run",)

    def __init__(self, *, run: XComArg | str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.run = run
        self._lineage: Lineage | None = None
        """Kept as the task runs: Airflow extracts it in another process, which has ten seconds and no connections."""

    @property
    def run_id(self) -> str:
        if not self.run:
            raise Refused("No run was opened.")
        return str(self.run)

    def get_openlineage_facets_on_start(self) -> Any:
        from airflow.providers.openlineage.extractors import OperatorLineage

        from bythebook.app.facets import FACET, run_facet

        told = self._lineage
        facets = {FACET: told.facet if told else run_facet(str(self.run))}
        return OperatorLineage(
            inputs=told.inputs if told else [], outputs=told.outputs if told else [], run_facets=facets
        )

    def get_openlineage_facets_on_complete(self, task_instance: object) -> Any:
        return self.get_openlineage_facets_on_start()

    def get_openlineage_facets_on_failure(self, task_instance: object) -> Any:
        return self.get_openlineage_facets_on_start()
