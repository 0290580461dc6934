"""A request on the record: its plan of registered skills, and the person who confirmed that."""

import uuid
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import Any

from bythebook.assist import read_only_skills
from bythebook.assist.requests.interpreter import Interpreter, Understood
from bythebook.assist.requests.lexicon import Intent
from bythebook.assist.requests.sentence import Unclear
from bythebook.assist.requests.slots import MANUAL
from bythebook.core.digest import digest
from bythebook.core.errors import Refused
from bythebook.core.messages import tr
from bythebook.core.period import Frequency, Period
from bythebook.core.record import Record, Stored, Text
from bythebook.filing.opening.planning import make_plan
from bythebook.filing.records import Request
from bythebook.harness.access import Clearance
from bythebook.harness.approval import require_shown
from bythebook.harness.journal import QUESTION, Act, Entry, Journal, attempt, words
from bythebook.harness.journalled import Journalled
from bythebook.harness.skills.plan import Call, Plan
from bythebook.harness.steps import SYSTEM
from bythebook.llm.exchanges import ModelConnection
from bythebook.llm.gateway import Gateway
from bythebook.rulebook.project import Project

MAX_REQUEST = 500
_UNSHOWN = ("cells", "nil", "bands", "amended", "if_delivered", "limit", "keeps_quotients", "queries_idle")


class RequestInWords(Stored):
    text: str
    today: date
    entity: str | None = None


class RequestPlan(Stored):
    """A plan, or the question to ask back."""

    understood: Understood | None = None
    plan: Plan = Plan(calls=())
    ask_back: Text | None = None

    @property
    def digest(self) -> str:
        return digest(self.model_dump(mode="json"))

    @property
    def steps(self) -> list[dict[str, Any]]:
        """The plan, as a person reads it."""
        return [
            {"step": call.step, "skill": call.skill}
            | {"arguments": {k: v for k, v in call.arguments.items() if v and k not in _UNSHOWN}}
            for call in self.plan.calls
        ]

    def lines(self) -> Iterator[str]:
        if self.understood is None:
            yield str(self.ask_back)
            return
        slots = self.understood.slots.model_dump(mode="json", exclude_none=True)
        is_run = self.understood.intent is Intent.RUN
        slots["forms"] = ", ".join(slots["forms"]) or "all that are due" * is_run
        told = {"intent": self.understood.intent, **slots, "not read": " ".join(self.understood.unread)}
        yield from (f"{name:10}{value}" for name, value in told.items() if value)
        yield from (f"  {step:14}{skill:28}{arguments}" for step, skill, arguments in self.rows())

    def rows(self) -> Iterator[tuple[str, str, str]]:
        for step in self.steps:
            values = (" ".join(v) if isinstance(v, list) else str(v) for v in step["arguments"].values())
            yield step["step"], step["skill"], " ".join(values)


class Question(Journalled):
    kind = QUESTION

    @classmethod
    def ask(cls, reader: Clearance, text: str, entity: str | None = None, key: str = "") -> "Question":
        """Asked again under the same `key`, it is the same question, with the same budget."""
        project = reader.project
        if not 1 <= len(text.strip()) <= MAX_REQUEST:
            raise Refused("A request has 1 to {limit} characters.", limit=MAX_REQUEST)
        own = project.entity(entity or project.settings.entities[0].id)
        asked = RequestInWords(text=text.strip().encode(errors="replace").decode(), today=own.today, entity=entity)
        question = cls(project, Journal.only(project.store, QUESTION, key or uuid.uuid4().hex, reader.name, asked))
        if not question.journal.entries(Act.STEP):
            record = project.store.files.put_record(question.answered())
            question.journal.append(SYSTEM, Act.STEP, subject="plan", record=record)
        return question

    @classmethod
    def all(cls, project: Project) -> list["Question"]:
        return [cls(project, one) for one in Journal.all(project.store, QUESTION) if one.entries(Act.STEP)]

    @cached_property
    def asked(self) -> RequestInWords:
        return self.journal.request(RequestInWords)

    @cached_property
    def answer(self) -> RequestPlan:
        for entry in self.journal.entries(Act.STEP):
            return self.journal.record(entry, RequestPlan)
        raise Refused("{id} was never answered. Ask it again.", id=self.id)

    @property
    def understood(self) -> Understood:
        if self.answer.understood is None:
            raise Refused("{id} has no plan. {ask_back}", id=self.id, ask_back=self.answer.ask_back)
        return self.answer.understood

    @property
    def confirmation(self) -> Entry | None:
        return next(reversed(self.journal.entries(Act.CONFIRMED)), None)

    def answered(self, *, is_replay: bool = False) -> RequestPlan:
        """Worked out afresh, for the day that it was asked."""
        asked, gateway = self.asked, Gateway(ModelConnection(self.project, self.journal, is_replay=is_replay))
        try:
            understood = Interpreter(self.project, asked.today).understand(asked.text, gateway, asked.entity)
        except Unclear as unclear:
            return RequestPlan(ask_back=unclear.question)
        if is_replay and understood.intent is Intent.RUN and understood == self.answer.understood:
            # A run's plan reads the project and names this release's own skills, and both have moved on.
            return self.answer
        try:
            return RequestPlan(understood=understood, plan=plan_of(self.project, understood, asked.today))
        except Refused as refusal:
            return RequestPlan(ask_back=tr("It cannot be planned: {refusal}", refusal=refusal))

    def reject(self, actor: str, comment: str) -> None:
        self.journal.append(actor, Act.REJECTED, text=words(comment, "A comment", required=False))

    def confirm(self, actor: str, shown: str | None = None) -> None:
        """Confirming again what one has confirmed adds nothing to the record."""
        plan = plan_of(self.project, self.understood, self.asked.today)
        with attempt(self.journal, actor, "confirm"):
            if self.journal.entries(Act.REJECTED):
                raise Refused("The plan of {id} has been rejected. Ask again.", id=self.id)
            require_shown(self.id, self.answer.digest, shown)
            if plan != self.answer.plan:
                raise Refused("The skills have changed since {id} was planned. Ask again.", id=self.id)
            if (earlier := self.confirmation) is None or earlier.actor != actor:
                self.journal.append(actor, Act.CONFIRMED, subject=self.answer.digest)

    def request(self, data: str) -> Request:
        """Of a plan to run."""
        self.confirmer()
        if self.understood.intent is not Intent.RUN:
            raise Refused("{id} does not ask for a run.", id=self.id)
        return _request(self.understood, data)

    def results(self, reader: Clearance) -> list[Record]:
        """Of a plan that only reads."""
        self.confirmer()
        return [read_only_skills.call(reader, call.skill, call.arguments) for call in self.answer.plan.calls]

    def confirmer(self) -> str:
        """Refuses where there is none."""
        if (entry := self.confirmation) is None:
            raise Refused("Nobody has confirmed the plan of {id}.", id=self.id)
        return entry.actor


def plan_of(project: Project, understood: Understood, today: date) -> Plan:
    if understood.intent is Intent.RUN:
        return make_plan(project, _request(understood, "")).record.plan
    calls = []
    for name, arguments in _readings(understood, Period.containing(today, Frequency.MONTH)):
        service = read_only_skills.SERVICES[name]
        calls.append(Call.of(understood.intent, service.skill, service.contract.admit(service.skill, arguments)))
    return Plan(calls=tuple(calls))


def _request(understood: Understood, data: str) -> Request:
    slots = understood.slots
    return Request.model_validate({"entity": slots.entity, "period": slots.period, "forms": slots.forms, "data": data})


def _readings(understood: Understood, this_month: Period) -> Iterator[tuple[str, dict[str, Any]]]:
    slots = understood.slots
    when = {"period": slots.period or this_month, "entity": slots.entity}
    match understood.intent:
        case Intent.EXPLAIN:
            yield "explain_cell", when | {"cell": slots.cell}
        case Intent.TRACE:
            yield "trace_in_period", when | {"cell": slots.cell}
        case Intent.LOOK_UP:
            yield "look_up", {"period": when["period"], "question": slots.question}
        case Intent.IMPACT:
            yield "trace_impact", when | {"target": slots.target}
        case Intent.COMPARE if slots.against == MANUAL:
            yield from (("compare_manual", when | {"form": form, "cell": slots.cell}) for form in slots.forms)
        case Intent.COMPARE:
            given = when | {"cell": slots.cell, "against": slots.against}
            yield from (("compare_periods", given | {"form": form}) for form in slots.forms)
