"""The three interrupts of a filing: confirming definitions, completing the data, and signing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from airflow.sdk import Context, TriggerRule

from bythebook.core import Refused
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.operators.base import OnRun
from bythebook.orchestration.operators.interrupt import Interrupt, PersonsAnswer
from bythebook.orchestration.operators.opening import OfRequest

if TYPE_CHECKING:
    from bythebook.app.actors import Actor

NO_COMMENT = "Rejected in Airflow, with no comment."


class ConfirmOperator(OfRequest, Interrupt):
    """Asks for the period's definitions and declarations to be confirmed, if any are not."""

    def decide(self, context: Context, answer: PersonsAnswer | None) -> None:
        from bythebook.app.filing import confirmations

        with self.requested(context) as (scheduler, request):
            entity, period = request.entity, request.period
            waiting = confirmations.waiting(scheduler, entity, period)
            if not waiting.items:
                return
            if answer and answer.is_yes:
                confirmations.confirm(answer.actor(scheduler), entity, period, answer.shown)
                return
            if answer:
                name = confirmations.decline(answer.actor(scheduler), entity, period, answer.comment)
                raise Refused("{name} does not confirm the definitions.", name=name)
            lines = (line for item in waiting.items for line in (item.name, *(f"  {text}" for text in item.says)))
            path = f"/rulebook?entity={entity}&period={period}"
            self.ask(context, Ask.CONFIRM.subject(entity, period), waiting.digest, path, lines)


class CompleteDataOperator(OnRun, Interrupt):
    """If the input checks have stopped the run, waits for its data to be completed, and opens the next.

    Returns the id of the run that got through, which the later tasks take.
    """

    template_fields: Sequence[str] = OnRun.template_fields

    def __init__(self, *, trigger_rule: str = TriggerRule.ALL_DONE, **kwargs: Any) -> None:
        super().__init__(trigger_rule=trigger_rule, **kwargs)

    def decide(self, context: Context, answer: PersonsAnswer | None) -> str:
        from bythebook.app.filing import steps

        with self.opened() as scheduler:
            run = self.run_id
            # Whatever happens here, the audit after it has a run to look at.
            context["ti"].xcom_push("return_value", run)
            stopped = steps.incomplete(scheduler, run)
            if stopped is None:
                return run
            if answer and not answer.is_yes:
                raise Refused(
                    "{give_up} has given {run} up.",
                    give_up=steps.give_up(answer.actor(scheduler), run, answer.comment),
                    run=run,
                )
            if answer and (completed := self.rerun(answer.actor(scheduler), answer)):
                return completed
            subject = Ask.COMPLETE.subject(stopped.entity, stopped.period)
            return self.ask(context, subject, stopped.digest, f"/runs/{run}", stopped.red_lines)

    def rerun(self, actor: "Actor", answer: PersonsAnswer) -> str | None:
        """The run to go on with, or None to wait on."""
        from bythebook.app.filing import steps

        return steps.complete(actor, self.run_id, answer.shown, answer.comment)


class SignOffOperator(OnRun, Interrupt):
    """Waits until everyone has signed. Its state proves nothing, since anyone who may edit the DAG can set that.

    Signing too early, or out of turn, leaves it waiting. Signing what one may never sign ends it.
    """

    template_fields: Sequence[str] = OnRun.template_fields

    def decide(self, context: Context, answer: PersonsAnswer | None) -> str:
        from bythebook.app import signing, workflows

        with self.opened() as scheduler:
            run = self.run_id
            if signing.is_released(scheduler, run):
                return run
            if answer and not answer.is_yes:
                workflows.reject(answer.actor(scheduler), run, answer.comment or NO_COMMENT)
            elif answer and (refusal := signing.answer(answer.actor(scheduler), run, answer.shown, answer.comment)):
                self.log.warning("Not signed: %s", refusal)
            awaited = signing.awaited(scheduler, run)
            if awaited is None:
                return run
            subject = Ask.SIGN.subject(awaited.entity, awaited.period)
            return self.ask(context, subject, awaited.digest, f"/runs/{run}", awaited.lines)
