"""Requests in words: planning one, and confirming or rejecting its plan. Nothing runs until that is confirmed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from bythebook.app.actors import Actor, Duty
from bythebook.app.filing import runs, starting
from bythebook.app.rulebook.search import reference
from bythebook.assist.requests.interpreter import RequestSlots as RequestSlots
from bythebook.assist.requests.lexicon import Intent
from bythebook.assist.requests.questions import Question, RequestPlan
from bythebook.assist.requests.results import text_of as text_of
from bythebook.assist.search.index import SearchIndex
from bythebook.assist.search.reference import ReadableHit
from bythebook.assist.search.search import SearchResult
from bythebook.compute.forms import COMPUTE, form_of
from bythebook.core import Cell, Frequency, Period, Record, Refused, Text, folded, half_up
from bythebook.filing.diagnosis.briefing import run_of
from bythebook.harness.events import Confirmed
from bythebook.rulebook.definitions import Definition
from bythebook.rulebook.forms import Form
from bythebook.rulebook.grid.captions import CellCaption, caption_of
from bythebook.rulebook.tables import load_tables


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

    @property
    def slots(self) -> RequestSlots:
        return self.answer.understood.slots if self.answer.understood else RequestSlots()

    def subjects(self, step: str, argument: str) -> list[str]:
        """The tables or the forms that a step of the plan works on."""
        return [str(call.arguments[argument]) for call in self.answer.plan.calls if call.step == step]


@dataclass(frozen=True)
class ShownRequest:
    """A request with the names of what it speaks of, and what has come of it."""

    question: PlannedRequest
    forms: Mapping[str, Form]
    tables: Mapping[str, Text]
    definitions: Mapping[str, Definition]
    usual: starting.AwaitedData | None = None
    """How the usual delivery of a plan to run stands."""
    results: Sequence[Record] = ()
    hits: Sequence[ReadableHit] = ()
    run: str | None = None
    """The run that has the cell which was asked about."""
    figure: Text | None = None
    problem: Text | None = None

    def caption(self, cell: Cell | str) -> CellCaption | None:
        return caption_of(self.forms, cell)

    @staticmethod
    def padded(caption: CellCaption, figure: Decimal | str | None) -> Decimal | str | None:
        """A figure of an earlier period has lost its trailing zeros. One with more places than today's keeps them."""
        return figure + half_up(Decimal(), caption.form.places(caption.cell)) if isinstance(figure, Decimal) else figure


def ask(actor: Actor, text: str, entity: str | None = None, key: str = "") -> PlannedRequest:
    """Asked again under the same `key`, it is the same question."""
    # It may spend the model's budget, so somebody who only reads may not ask.
    if actor.claimed:
        actor.acting()
    return _planned(Question.ask(actor.reader, text, entity, key))


def shown(actor: Actor, id_: str) -> ShownRequest:
    found = _planned(_find(actor, id_))
    project, slots = actor.project, found.slots
    entity = project.entity(slots.entity or project.settings.entities[0].id)
    period = slots.period or Period.containing(entity.today, Frequency.MONTH)
    index = SearchIndex(project, period)
    forms = {name: form_of(skill) for name, skill in index.registry.in_force(COMPUTE.kind, period).items()}
    tables = {name: table.title for name, table in load_tables(project.root).items()}
    named = ShownRequest(found, forms, tables, {one.id: one for one in index.in_force})
    try:
        if found.is_run and not found.confirmation:
            starting.require_ended(actor, entity.id, period)
            return replace(named, usual=starting.usual_delivery(actor, entity.id, period, slots.forms))
        return _carried_out(actor, named, entity.id, period) if found.confirmation and not found.is_run else named
    except Refused as refusal:
        return replace(named, problem=refusal.text)


def _carried_out(actor: Actor, named: ShownRequest, entity: str, period: Period) -> ShownRequest:
    slots, named = named.question.slots, replace(named, results=results(actor, named.question.id))
    if slots.question:
        found = (hit for result in named.results if isinstance(result, SearchResult) for hit in result.hits)
        rulebook = reference(actor, period)
        return replace(named, hits=[rulebook.readable(hit, slots.question) for hit in found])
    if not slots.forms:
        return named
    run = run_of(actor.project, entity, slots.forms[0], period)
    caption = caption_of(run.forms, slots.cell) if slots.cell else None
    figure = caption.filed(run.filed.get(caption.cell)) if caption and caption.kind.is_number else None
    return replace(named, run=run.id, forms={**named.forms, **run.forms}, figure=figure)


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
