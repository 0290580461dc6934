"""What every operator shares: its project, its lineage, and how it fails."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from airflow.sdk import BaseOperator, Context, XComArg
from airflow.sdk.exceptions import AirflowFailException, AirflowTaskTerminated

from bythebook.core.digest import digest
from bythebook.core.errors import Refused, Unavailable
from bythebook.orchestration.hooks import open_project
from bythebook.orchestration.links import WorkbenchLink

if TYPE_CHECKING:
    from bythebook.filing.run import Run
    from bythebook.harness.journal import Entry
    from bythebook.rulebook.project import Project


class OnProject(BaseOperator):
    operator_extra_links = (WorkbenchLink(),)

    def __init__(self, *, project: str | Path, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.project = str(project)

    @contextmanager
    def opened(self) -> Iterator["Project"]:
        """A refusal would only be given again, so it fails the task with no retry. An outage may pass."""
        try:
            with closing(open_project(self.project)) as project:
                yield project
        except Unavailable:
            raise
        except Refused as refusal:
            raise AirflowFailException(str(refusal)) from None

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
        self._datasets: tuple[list[Any], list[Any]] = [], []
        self._outcome: str | None = None

    @contextmanager
    def found(self) -> Iterator["Run"]:
        from bythebook.filing.run import Run

        with self.opened() as project:
            if not self.run:
                raise Refused("No run was opened.")
            yield Run.find(project, str(self.run))

    def tell(self, run: "Run", entry: "Entry") -> None:
        """Kept now, because Airflow extracts lineage in another process, which has ten seconds and no connections."""
        from bythebook.filing.events import emitter_of

        self._datasets, self._outcome = emitter_of(run).datasets(entry), entry.outcome

    def get_openlineage_facets_on_start(self) -> Any:
        from airflow.providers.openlineage.extractors import OperatorLineage

        from bythebook.lineage.facets import PRODUCER, FilingRunFacet

        facet = FilingRunFacet(run=str(self.run), outcome=self._outcome, producer=PRODUCER)
        return OperatorLineage(
            inputs=self._datasets[0], outputs=self._datasets[1], run_facets={"bythebook_filing": facet}
        )

    def get_openlineage_facets_on_complete(self, task_instance: object) -> Any:
        return self.get_openlineage_facets_on_start()

    def get_openlineage_facets_on_failure(self, task_instance: object) -> Any:
        return self.get_openlineage_facets_on_start()
