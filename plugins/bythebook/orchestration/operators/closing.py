"""How a DAG ends: with a release or a comparison, and then an audit."""

from pathlib import Path
from typing import Any

from airflow.sdk import Asset, AssetAlias, Context, TriggerRule

from bythebook.core.errors import Refused
from bythebook.orchestration.operators.base import OnRun

EDITIONS = AssetAlias("bythebook_editions")


class ReleaseOperator(OnRun):
    """Verifies the approval and the four proofs, and makes the editions. Returns the name of their folder.

    `out` is a folder or a URL for a copy. Each edition is an event on the asset bythebook://ENTITY/FORM.
    """

    def __init__(self, *, out: str | Path | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs | {"outlets": [*kwargs.get("outlets", ()), EDITIONS]})
        self.out = str(out) if out else None

    def execute(self, context: Context) -> str:
        from bythebook.app import workflows
        from bythebook.app.filing import editions

        with self.opened() as scheduler:
            folder = workflows.release(scheduler, self.run_id, self.out)
            self._lineage = editions.lineage(scheduler, self.run_id)
            for edition in editions.released_by(scheduler, self.run_id):
                run = edition.run
                about: Any = {"period": str(edition.period), "number": edition.number, "test": edition.is_test}
                about |= {"run": run.id, "digest": run.digest}
                context["outlet_events"][EDITIONS].add(Asset(f"bythebook://{run.request.entity}/{edition.form}"), about)
        return folder.name


class CompareOperator(OnRun):
    """Sets the manual return, named by the param `manual`, beside the run. Returns the comparison's id.

    A stopped run is compared too, if it got as far as figures, and then fails the task.
    """

    def __init__(self, *, trigger_rule: str = TriggerRule.ALL_DONE, **kwargs: Any) -> None:
        super().__init__(trigger_rule=trigger_rule, **kwargs)

    def execute(self, context: Context) -> str:
        from bythebook.app import projects
        from bythebook.app.filing import dual

        with self.opened() as scheduler:
            if not (manual := context["params"].get("manual")):
                raise Refused("Give the manual return's file as the param `manual`.")
            made = dual.compare(scheduler, self.run_id, projects.root(scheduler) / manual)
            self.log.info("%s has %d differences.", made.comparison, made.differences)
            if made.is_trial:
                raise Refused(
                    "{run} has stopped, so {comparison} is of trial figures, and does not count.",
                    run=made.run,
                    comparison=made.comparison,
                )
            return made.comparison


class AuditOperator(OnRun):
    """Audits the run from its records, however it ended. Put it last, after a task that returns something."""

    def __init__(self, *, trigger_rule: str = TriggerRule.ALL_DONE, **kwargs: Any) -> None:
        super().__init__(trigger_rule=trigger_rule, **kwargs)

    def execute(self, context: Context) -> None:
        from bythebook.app.workflows import audit

        with self.opened() as scheduler:
            found = audit(scheduler, self.run_id)
            found.require_clean()
            # The last task decides the DAG run's colour, and a sound record of a failure is still a failure.
            if idle := [task for task in self.upstream_task_ids if context["ti"].xcom_pull(task_ids=task) is None]:
                raise Refused("The record of {run} is whole, but {idle} gave no result.", run=found.run, idle=idle[0])
