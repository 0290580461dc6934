"""Requests in words: planning one, and confirming or rejecting its plan. Nothing runs until that is confirmed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.app.filing import runs
from bythebook.assist.requests.interpreter import RequestSlots as RequestSlots
from bythebook.assist.requests.lexicon import Intent
from bythebook.assist.requests.questions import Question, RequestPlan
from bythebook.assist.requests.results import text_of as text_of
from bythebook.core import Record, folded
from bythebook.harness.events import Confirmed


@dataclass(frozen=True)
class PlannedRequest:
    id: str
    by: str
    text: str
    answer: RequestPlan
    """The plan, or the question to ask back."""
    confirmation: Confirmed | None

    @property
    def is_run(self) -> bool:
        return self.answer.is_run


def ask(actor: Actor, text: str, entity: str | None = None, key: str = "") -> PlannedRequest:
    """Asked again under the same `key`, it is the same question."""
    # It may spend the model's budget, so somebody who only reads may not ask.
    if actor.claimed:
        actor.acting()
    return _planned(Question.ask(actor.reader, text, entity, key))


def read(actor: Actor, id_: str) -> PlannedRequest:
    return _planned(_find(actor, id_))


def planned(actor: Actor, id_: str) -> PlannedRequest:
    """It refuses a request that was not understood."""
    question = _find(actor, id_)
    _ = question.understood
    return _planned(question)


def listed(actor: Actor) -> list[PlannedRequest]:
    actor.require_all_forms("questions")
    return list(map(_planned, Question.with_answers(actor.project)))


def confirm(actor: Actor, id_: str, shown: str | None) -> None:
    question = _find(actor, id_)
    question.confirm(_decider(actor, question), shown)


def confirm_on_data(
    actor: Actor, id_: str, shown: str | None, data: str | None, start: Path | None = None
) -> runs.Request | None:
    """A plan to run is confirmed only once there is a place for its data. Only such a plan has a request to return."""
    question = _find(actor, id_)
    slots, place = question.understood.slots, None
    if question.understood.intent is Intent.RUN and slots.period:
        place = runs.request(actor, slots.period, entity=slots.entity, data=data, start=start).data
    confirm(actor, id_, shown)
    return question.request(place) if place else None


def reject(actor: Actor, id_: str, comment: str) -> str:
    """Whoever may confirm a plan may reject it. The result is their name."""
    question = _find(actor, id_)
    name = _decider(actor, question)
    question.reject(name, comment)
    return name


def results(actor: Actor, id_: str) -> Sequence[Record]:
    """A confirmed plan that only reads is carried out as far as the actor's own roles go."""
    return _find(actor, id_).results(actor.reader)


def _find(actor: Actor, id_: str) -> Question:
    """What somebody else typed may quote any form."""
    name, question = actor.name, Question.find(actor.project, id_)
    if folded(question.journal.opening.actor) != folded(name):
        actor.require_all_forms(f"read {question.id}")
    return question


def _decider(actor: Actor, question: Question) -> str:
    return actor.acting(Duty.PREPARE) if question.understood.intent is Intent.RUN else actor.acting()


def _planned(question: Question) -> PlannedRequest:
    by = question.journal.opening.actor
    return PlannedRequest(question.id, by, question.asked.text, question.answer, question.confirmation)
