"""The steps of a run as tasks, and a team's own gate between them."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from airflow.sdk import Context, TriggerRule

from bythebook.core.errors import Refused
from bythebook.core.messages import joined, tr
from bythebook.orchestration.operators.base import OnRun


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
                raise Refused(joined([tr("{run} has stopped.", run=self.run_id), *done.red_lines], "\n\n"))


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
