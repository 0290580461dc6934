"""The rulebook's search and health, confirming its definitions, and a person's own key."""

from fastapi import APIRouter
from fastapi.responses import Response

from bythebook.app import actors, projects
from bythebook.app.filing import confirmations
from bythebook.app.rulebook import search
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.workbench.visits import Acting, Approving, FormText, Reading, period_of

router = APIRouter()


@router.get("/rulebook")
def rulebook(visit: Reading, question: str = "", period: str = "", entity: str = "") -> Response:
    actor = visit.actor
    entity = entity or next(iter(projects.entities(actor)))
    asked = period_of(period) if period else search.this_month(actor, entity)
    waiting = confirmations.waiting(actor, entity, asked)
    return visit.page(
        "rulebook.html",
        question=question,
        period=asked,
        entity=entity,
        found=search.search(actor, question, asked) if question.strip() else None,
        health=search.health(actor, asked),
        waiting=waiting,
    )


@router.post("/rulebook/confirm")
def confirm(visit: Approving, entity: FormText, period: FormText, digest: FormText) -> Response:
    asked = period_of(period)
    confirmations.confirm(visit.actor, entity, asked, digest)
    visit.answer(Ask.CONFIRM, entity, asked)
    return visit.back_to(f"/rulebook?entity={entity}&period={asked}")


@router.get("/key")
def key(visit: Reading) -> Response:
    return visit.page("key.html", key=actors.registered_key(visit.actor))


@router.post("/key")
def register(visit: Acting, key: FormText = "") -> Response:
    actors.register_key(visit.actor, key)
    return visit.back_to("/key")
