"""Tasks that decide cases by a procedure, and that check documents against each other."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from airflow.sdk import Context, XComArg

from bythebook.orchestration.asking import Ask
from bythebook.orchestration.operators.base import OnProject
from bythebook.orchestration.operators.interrupt import Interrupt, PersonsAnswer
from bythebook.orchestration.operators.opening import maker_of


class _Writing(OnProject):
    def __init__(self, *, out: str | Path, **kwargs: Any) -> None:
        """`out` is a folder or a URL."""
        super().__init__(**kwargs)
        self.out = str(out)


class DecideCasesOperator(_Writing):
    """Decides the cases of the param `file` by the param `procedure`, and writes the report. Returns the batch's id."""

    def execute(self, context: Context) -> str:
        from bythebook.app import projects
        from bythebook.app.casework import batches

        with self.opened() as scheduler:
            given, root = context["params"], projects.root(scheduler)
            batch = batches.decide(maker_of(scheduler, context), given["procedure"], root / given["file"])
            batches.publish_report(scheduler, batch.id, self.out)
            self.log.info("%s: %s", batch.id, {status.value: count for status, count in batch.statuses.items()})
            return batch.id


class SignCasesOperator(_Writing, Interrupt):
    """Waits until the batch is signed, which needs a ruling on each case that went to a person.

    It then audits the batch, and writes its decisions.
    """

    template_fields: Sequence[str] = ("batch",)
    takes_answers = False

    def __init__(self, *, batch: XComArg | str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.batch = batch

    def decide(self, context: Context, answer: PersonsAnswer | None) -> None:
        from bythebook.app.casework import batches

        with self.opened() as scheduler:
            batch = batches.status(scheduler, str(self.batch))
            if batch.obstacles:
                batches.publish_report(scheduler, batch.id, self.out)
                raise batch.obstacles[0].refusal
            if not batch.is_signed:
                self.ask(context, f"{Ask.REVIEW}: {batch.id}", batch.digest, f"/cases/{batch.id}", [batch.procedure])
            batches.publish_decisions(scheduler, batch.id, self.out)


class CheckDocumentsOperator(_Writing):
    """Checks the pack in the param `folder` by the param `rules`, and writes the report.

    It fails unless the verdict is `consistent`. Returns the inspection's `id`, and its `verdict`.
    """

    def __init__(self, *, catalogue: str | None = None, data_class: str = "internal", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.catalogue, self.data_class = catalogue, data_class

    def execute(self, context: Context) -> dict[str, str]:
        from bythebook.app import projects
        from bythebook.app.casework import inspections

        with self.opened() as scheduler:
            given, root = context["params"], projects.root(scheduler)
            pack = inspections.PackToInspect(
                root / given["folder"], given.get("rules") or (), self.catalogue, self.data_class
            )
            made = inspections.check(maker_of(scheduler, context), pack)
            assert made.id
            inspections.publish_report(scheduler, made.id, self.out)
            return {"id": made.id, "verdict": made.found.verdict}
