"""The steps of a run as tasks, a team's own gate between them, and the release, comparison and audit after them."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from airflow.sdk import Asset, AssetAlias, Context, TriggerRule

from bythebook.core import Refused, joined, tr
from bythebook.orchestration.operators.base import OnRun

EDITIONS = AssetAlias("bythebook_editions")


class StepOperator(OnRun):
    """Performs one step. A red line fails the task with no retry, and the log names it."""

    def __init__(self, *, step: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.step = step

    def execute(self, context: Context) -> None:
        from bythebook.app.filing.steps import perform

        with self.opened() as scheduler:
            done = perform(scheduler, self.run_id, self.step)
            self._lineage = done.lineage
            if done.is_stopped:
                heading = tr("{run} has stopped.", run=self.run_id)
                raise Refused(joined([heading, *done.red_lines], "\n\n"))


class ReviewOperator(OnRun):
    """Diagnoses and triages the findings, and writes the review report, after a stop too. Returns the digest."""

    def __init__(self, *, trigger_rule: str = TriggerRule.ALL_DONE, **kwargs: Any) -> None:
        super().__init__(trigger_rule=trigger_rule, **kwargs)

    def execute(self, context: Context) -> str:
        from bythebook.app.filing.steps import close

        with self.opened() as scheduler:
            done = close(scheduler, self.run_id)
            self._lineage = done.lineage
            for line in done.triaged:
                self.log.info("%s", line)
            # Or a DAG that ends at this task would end green.
            if done.is_stopped:
                raise Refused(
                    "{run_id} has stopped, and is not fileable. See `bythebook status {run_id}`.", run_id=self.run_id
                )
            return done.digest


class GateOperator(OnRun):
    """Asks a function about the run's exact figures, any time after `adjust`. It returns an objection, or None.

    Its verdict goes on the record, and sign-off requires a pass. So a gate that objects, crashes, is skipped or is
    marked successful releases nothing.
    """

    def __init__(self, *, check: Callable[[Mapping[str, Decimal | None]], str | None], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.check = check

    def execute(self, context: Context) -> None:
        from bythebook.app.filing.steps import ask_gate

        with self.opened() as scheduler:
            ask_gate(scheduler, self.run_id, self.dag_id, self.task_id, self.check)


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
