"""The second run of a filing whose inputs stopped the first, as tasks that can be watched and retried one by one."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from airflow.sdk import Context, XComArg
from airflow.sdk.exceptions import AirflowSkipException

from bythebook.core import Refused
from bythebook.orchestration.operators.interrupt import PersonsAnswer
from bythebook.orchestration.operators.people import CompleteDataOperator
from bythebook.orchestration.operators.steps import StepOperator

if TYPE_CHECKING:
    from bythebook.app.actors import Actor


class OpenRerunOperator(CompleteDataOperator):
    """Waits for a stopped run's data, and only opens the next run. Returns its id, or else the first run's."""

    def rerun(self, actor: "Actor", answer: PersonsAnswer) -> str | None:
        from bythebook.app.filing import steps

        return steps.open_rerun(actor, self.run_id, answer.shown, answer.comment)


class RerunStepOperator(StepOperator):
    """Performs one step of the second run. Where there is none, it is skipped, and so are the steps after it."""

    template_fields: Sequence[str] = (*StepOperator.template_fields, "first")

    def __init__(self, *, first: XComArg | str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.first = first

    def execute(self, context: Context) -> None:
        if self.run == self.first:
            raise AirflowSkipException("The first run needs no other.")
        super().execute(context)


class CompleteAgainOperator(CompleteDataOperator):
    """Waits if the second run has stopped too. A DAG has no loops, so it takes any further runs through by itself."""

    template_fields: Sequence[str] = (*CompleteDataOperator.template_fields, "first")

    def __init__(self, *, first: XComArg | str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.first = first

    def ask(self, context: Context, subject: str, digest: str, path: str, lines: Iterable[str]) -> NoReturn:
        # The task before has asked about the first run already, and was refused or had no answer.
        if self.run == self.first:
            raise Refused("The data of {run} was not completed.", run=self.run_id)
        super().ask(context, subject, digest, path, lines)
