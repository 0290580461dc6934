"""Tasks that may call a model. None of them can make or change a figure."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from airflow.sdk import Context

from bythebook.core import Invalid, Refused, listed
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.operators.base import OnProject, OnRun, key_of
from bythebook.orchestration.operators.interrupt import Interrupt, PersonsAnswer

SlotKind = str | Mapping[str, Sequence[str]]


class FillSlotsOperator(OnProject):
    """Has a model quote each slot's value from `source`: a text, or a row of `table`, and any `images`.

    A slot is `text`, `amount`, `date`, `period`, `skill`, or choices with the phrases that mean each. Returns `values`
    and `unknown`, by slot. If the model gives no reply the task fails, and may be retried within the same budget.
    """

    template_fields: Sequence[str] = ("source", "images")

    def __init__(
        self,
        *,
        slots: Mapping[str, SlotKind],
        source: str | Mapping[str, str] = "",
        images: Sequence[str | Path] = (),
        data_class: str | None = None,
        table: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if not slots or not (data_class or table):
            raise Invalid("Give `slots`, and either the source's `data_class` or its `table`.")
        self.slots, self.data_class, self.table = slots, data_class, table
        self.source = source
        self.images = images

    def execute(self, context: Context) -> dict[str, Any]:
        from bythebook.app.models import SlotSource, fill_slots

        given = self.source if isinstance(self.source, Mapping) else {"text": self.source}
        fields = {name: str(text) for name, text in given.items()}
        with self.opened() as scheduler:
            material = SlotSource(fields, self.images, self.data_class, self.table)
            filled = fill_slots(scheduler, key_of(context), self.slots, material)
        if filled.is_failing:
            raise ConnectionError(next(iter(filled.filling.unknown.values())))
        return {"journal": filled.journal, **filled.filling.model_dump(mode="json")}


class WordOperator(OnProject):
    """Has a model order and connect `facts`: whole clauses, by section, of one `data_class`.

    Returns the `template` text, and the model's as `worded` or else why not as `fallback`. Showing the model's to a
    person, beside the facts, is the DAG's own job.
    """

    template_fields: Sequence[str] = ("facts",)

    def __init__(
        self, *, facts: Mapping[str, Sequence[str]], data_class: str, language: str = "zh", **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.facts = facts
        self.data_class, self.language = data_class, language

    def execute(self, context: Context) -> dict[str, Any]:
        from bythebook.app.languages import Language
        from bythebook.app.models import word

        with self.opened() as scheduler:
            worded = word(scheduler, key_of(context), self.facts, self.data_class, Language(self.language))
        return {"journal": worded.journal, **worded.narration.model_dump(mode="json", exclude={"format", "brief"})}


class NarrateOperator(OnRun):
    """Has the model, if there is one, word the run's anomalies. Whatever the model does, the filing goes on."""

    def execute(self, context: Context) -> None:
        from bythebook.app.filing.steps import narrate

        with self.opened() as scheduler:
            narrate(scheduler, self.run_id)


class RequestOperator(OnProject, Interrupt):
    """Plans the param `request`, and waits for a person to confirm the plan.

    For a plan to run it returns the params of a filing DAG. Any other it carries out, into its log, and returns None.
    """

    def decide(self, context: Context, answer: PersonsAnswer | None) -> dict[str, str] | None:
        from bythebook.app.rulebook import requests

        with self.opened() as scheduler:
            given = context["params"]
            text = str(given.get("request") or "")
            id_ = requests.ask(scheduler, text, given.get("entity"), key_of(context, self.task_id, text)).id
            if answer and not answer.is_yes:
                name = requests.reject(answer.actor(scheduler), id_, answer.comment)
                raise Refused("{name} has rejected the plan of {id}.", name=name, id=id_)
            if answer:
                requests.confirm(answer.actor(scheduler), id_, answer.shown)
            question = requests.planned(scheduler, id_)
            if question.confirmation is None:
                lines = [question.text, "", *question.answer.lines()]
                self.ask(context, f"{Ask.PLAN}: {id_}", question.answer.digest, f"/ask/{id_}", lines)
            if question.is_run:
                return {"question": id_}
            for result in requests.results(scheduler, id_):
                self.log.info("%s", requests.text_of(result))
            return None


class EvalsOperator(OnProject):
    """Scores the template, and any configured model, on the labelled cases. It fails on a regression."""

    def __init__(self, *, with_model: bool = True, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.with_model = with_model

    def execute(self, context: Context) -> dict[str, Any]:
        from bythebook.app.models import evaluate

        with self.opened() as scheduler:
            found = evaluate(scheduler, key_of(context) if self.with_model else None, self.log.info)
            self.log.info("%s", "\n".join(found.lines()))
            if found.regressions:
                raise Refused(listed(found.regressions))
            return found.model_dump(mode="json")
