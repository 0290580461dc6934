"""Tasks that keep watch between filings."""

from collections.abc import Callable, Sequence
from typing import Any

from airflow.sdk import Context, XComArg

from bythebook.core import Refused, as_text
from bythebook.orchestration.operators.base import OnProject


class DeadlineOperator(OnProject):
    """Warns of each return that is due within `days` and not released, and of a calendar that is running out.

    Each notifier finds the text in its context as `warnings`. With no notifier to tell, a warning fails the task.
    """

    def __init__(self, *, days: int = 2, notifiers: Sequence[Callable[[Context], None]] = (), **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.days = days
        self.notifiers = notifiers

    def execute(self, context: Context) -> None:
        from bythebook.app.filing.calendar import warnings

        with self.opened() as scheduler:
            text = "\n".join(map(str, warnings(scheduler, self.days)))
            if text and not self.notifiers:
                raise Refused(as_text(text))
        for notifier in self.notifiers if text else ():
            notifier({**context, "warnings": text})  # type: ignore[typeddict-unknown-key]


class RegressOperator(OnProject):
    """Runs production on its cases and the latest periods, and fails if a figure has changed without being accepted."""

    def execute(self, context: Context) -> list[str]:
        """Returns the ids of the runs that were the baseline."""
        from bythebook.app.skills import regress

        with self.opened() as scheduler:
            found = regress(scheduler, (), self.log.info)
            if not found.is_clean:
                raise Refused(
                    "Production has left its baseline: {summary} See `bythebook skills regress`.", summary=found.summary
                )
        return [one.run for one in found.periods]


class AuditRunsOperator(OnProject):
    """Audits the runs whose ids another task has returned."""

    template_fields: Sequence[str] = ("runs",)

    def __init__(self, *, runs: XComArg | Sequence[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.runs = runs

    def execute(self, context: Context) -> None:
        from bythebook.app.workflows import audit

        assert isinstance(self.runs, Sequence)
        with self.opened() as scheduler:
            # Each is audited, and so on the record, before any failure is told.
            for found in [audit(scheduler, run) for run in self.runs]:
                found.require_clean()
