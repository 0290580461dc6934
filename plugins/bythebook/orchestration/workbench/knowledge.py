"""The rulebook: searching and reading it, its health, and confirming its definitions. And a person's own key."""

from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form
from fastapi.responses import Response

from bythebook.app import actors
from bythebook.app.filing import confirmations
from bythebook.app.rulebook import search
from bythebook.core import Period
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.workbench.visits import Acting, Approving, FormText, Reading, Visit, period_of

HITS = 8

router = APIRouter()


@dataclass(frozen=True)
class RulebookVisit:
    """The rulebook is read as it holds for one entity and period, which each of its links passes on."""

    visit: Visit
    entity: str
    period: Period

    @property
    def query(self) -> str:
        return urlencode({"entity": self.entity, "period": self.period})

    def page(self, name: str, **context: Any) -> Response:
        return self.visit.entity_page(
            f"rulebook/{name}.html", self.entity, period=self.period, at=self.query, **context
        )


def _in_period(visit: Reading, entity: str = "", period: str = "") -> RulebookVisit:
    entity = visit.entity_of(entity)
    return RulebookVisit(visit, entity, period_of(period) if period else search.this_month(visit.actor, entity))


Consulting = Annotated[RulebookVisit, Depends(_in_period)]


@router.get("/rulebook")
def rulebook(reader: Consulting, question: str = "") -> Response:
    actor = reader.visit.actor
    reference = search.reference(actor, reader.period)
    found = search.search(actor, question, reader.period, HITS) if question.strip() else None
    hits = [reference.readable(hit, question) for hit in found.hits] if found else []
    return reader.page("search", question=question, found=found, hits=hits, reference=reference)


@router.get("/rulebook/definitions/{id_}")
def definition(reader: Consulting, id_: str) -> Response:
    sheet = search.reference(reader.visit.actor, reader.period).definition(id_.partition("@")[0])
    waiting = confirmations.waiting(reader.visit.actor, reader.entity, reader.period).items
    return reader.page(
        "definition", sheet=sheet, waiting=[item for item in waiting if item.definition == sheet.definition.id]
    )


@router.get("/rulebook/forms/{name}")
def form(reader: Consulting, name: str) -> Response:
    reference = search.reference(reader.visit.actor, reader.period)
    return reader.page("form", form=reference.form(name), rows=list(reference.rows(name)))


@router.get("/rulebook/tables/{name}")
def table(reader: Consulting, name: str) -> Response:
    reference = search.reference(reader.visit.actor, reader.period)
    return reader.page("table", table=reference.table(name), columns=list(reference.columns(name)))


@router.get("/rulebook/regulations/{ref}")
def regulation(reader: Consulting, ref: str, citation: str) -> Response:
    dates, provisions = search.provisions(reader.visit.actor, ref, citation)
    return reader.page("regulation", ref=ref, citation=citation, dates=dates, provisions=provisions)


@router.get("/rulebook/health")
def health(reader: Consulting) -> Response:
    actor = reader.visit.actor
    definitions = {one.id: one for one, _ in search.reference(actor, reader.period).definitions}
    return reader.page("health", health=search.health(actor, reader.period), definitions=definitions)


@router.get("/rulebook/confirm")
def unconfirmed(reader: Consulting) -> Response:
    return reader.page("confirm", waiting=confirmations.waiting(reader.visit.actor, reader.entity, reader.period).items)


@router.post("/rulebook/confirm")
def confirm(
    visit: Approving, entity: FormText, period: FormText, item: Annotated[list[str], Form(default_factory=list)]
) -> Response:
    """A DAG that waits for the confirmations goes on once there is none left."""
    reader = RulebookVisit(visit, entity, period_of(period))
    confirmations.confirm_ticked(visit.actor, entity, reader.period, item)
    if not confirmations.waiting(visit.actor, entity, reader.period).items:
        visit.answer(Ask.CONFIRM, entity, reader.period)
    return visit.back_to(f"/rulebook/confirm?{reader.query}")


@router.get("/key")
def key(visit: Reading) -> Response:
    return visit.page("key.html", key=actors.registered_key(visit.actor))


@router.post("/key")
def register(visit: Acting, key: FormText = "") -> Response:
    actors.register_key(visit.actor, key)
    return visit.back_to("/key")
