"""A task that waits for a person. Their answer goes into our own record under their login, and only that counts."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any, NoReturn

from airflow.providers.standard.operators.hitl import HITLOperator
from airflow.sdk import Context, Param
from airflow.sdk.exceptions import TaskAwaitingInput

from bythebook.core import Refused, Unavailable, tr, tr_as
from bythebook.orchestration import asking
from bythebook.orchestration.asking import Choice
from bythebook.orchestration.links import workbench
from bythebook.orchestration.logins import person

if TYPE_CHECKING:
    from bythebook.app.actors import Actor

_MOST_LINES = 400


@dataclass(frozen=True)
class PersonsAnswer:
    name: str
    is_yes: bool
    shown: str
    comment: str

    def actor(self, scheduler: "Actor") -> "Actor":
        return person(scheduler, self.name)


class Interrupt(HITLOperator):
    """The task has no default answer. Every `recheck` it reads the record, since people may have acted elsewhere.

    A retry reads the record too, and asks again for any answer that a lost worker or an outage kept out of it.
    """

    template_fields: Sequence[str] = ()
    takes_answers = True

    def __init__(
        self, *, patience: timedelta = timedelta(days=45), recheck: timedelta = timedelta(minutes=15), **kwargs: Any
    ) -> None:
        comment = Param("", type="string", title=str(tr_as("answer to a task", "Comment")))
        super().__init__(**kwargs | {"subject": "-", "options": ["-"], "params": {"comment": comment}})
        self.patience = patience
        self.recheck = recheck
        self._until: datetime | None = None

    def decide(self, context: Context, answer: PersonsAnswer | None) -> Any:
        """Returns the task's result, or calls `ask`."""
        raise NotImplementedError

    def execute(self, context: Context) -> Any:
        return self.decide(context, None)

    def execute_complete(self, context: Context, event: dict[str, Any], until: str = "") -> Any:
        self._until, self.notifiers = datetime.fromisoformat(until), []
        if "error" in event or not event.get("responded_by_user"):
            return self._look_again(context, self._until)
        choice, shown = asking.chosen(event["chosen_options"][0])
        comment = str((event.get("params_input") or {}).get("comment") or "")
        answer = PersonsAnswer(event["responded_by_user"]["name"], choice is Choice.YES, shown, comment)
        return self.decide(context, None if choice is Choice.LOOK_AGAIN else answer)

    def ask(self, context: Context, subject: str, digest: str, path: str, lines: Iterable[str]) -> NoReturn:
        now = datetime.now(UTC)
        # Clearing a task raises its `max_tries`, and retrying it does not.
        was_cleared = context["ti"].try_number > 1 and context["ti"].max_tries > (self.retries or 0)
        if self._until is None and was_cleared:
            raise Refused(
                "The task was cleared, and Airflow would go on showing its old request. Trigger the DAG again."
            )
        until = self._until or now + self.patience
        if now >= until:
            raise Refused("Nobody answered in time.")
        # Indented, so that nothing in it is read as Markdown.
        quoted = ["    " + line for text in lines for line in re.split(r"[\r\n]", text)][:_MOST_LINES]
        self.subject, self.options = subject, asking.options(digest) if self.takes_answers else [Choice.LOOK_AGAIN]
        link = tr("Open in the workbench")
        self.body = "\n".join([f"[{link}]({workbench(path)})", "", f"`{digest}`", "", *quoted])
        self.response_timeout = min(self.recheck, until - now)
        try:
            super().execute(context)
        except TaskAwaitingInput as parked:
            parked.kwargs = {"until": until.isoformat()}
            raise
        raise AssertionError

    def _look_again(self, context: Context, until: datetime) -> Any:
        """Nobody has answered, so the request still stands. An outage is waited out, and uses up no retry."""
        try:
            return self.decide(context, None)
        except Unavailable as outage:
            if (left := until - datetime.now(UTC)) <= timedelta():
                raise
            self.log.warning("Still waiting. %s", outage)
            raise TaskAwaitingInput(
                method_name="execute_complete", kwargs={"until": until.isoformat()}, timeout=min(self.recheck, left)
            ) from None
