"""Asking in words, and confirming the plan."""

from fastapi import APIRouter
from fastapi.responses import Response

from bythebook.app.filing import starting
from bythebook.app.rulebook import requests
from bythebook.core import Refused, digest as digest_of
from bythebook.orchestration.asking import Ask, Progress
from bythebook.orchestration.workbench.triggering import filing_dag, home_of, start_dag, upload_of
from bythebook.orchestration.workbench.visits import Acting, Files, FormText, Reading
from bythebook.orchestration.workbench.waiting import give_way

router = APIRouter()


@router.post("/ask")
def ask(visit: Acting, text: FormText, entity: FormText = "", shown_at: FormText = "") -> Response:
    """The same form, sent twice, is one question."""
    key = digest_of([visit.name, text, entity, shown_at]) if shown_at else ""
    return visit.back_to(f"/ask/{requests.ask(visit.actor, text, entity or None, key).id}")


@router.get("/ask/{question}")
def plan(visit: Reading, question: str) -> Response:
    shown = requests.shown(visit.actor, question)
    understood = shown.question.answer.understood
    entity = visit.entity_of((understood and understood.slots.entity) or "")
    return visit.entity_page("ask/plan.html", entity, shown=shown, question=shown.question)


@router.post("/ask/{question}/confirm")
def confirm(visit: Acting, question: str, digest: FormText, files: Files, shown_at: FormText = "") -> Response:
    """A DAG that waits on the question carries it out itself."""
    found, data = requests.planned(visit.actor, question), upload_of(visit, files)
    subject, slots = f"{Ask.PLAN}: {found.id}", found.slots
    if data and visit.airflow.is_asking(subject):
        raise Refused("This request was made in Airflow, on the usual delivery. Confirm it with no files, or ask here.")
    if found.is_run and slots.period:
        starting.require_ended(visit.actor, slots.entity, slots.period)
    request = requests.confirm_on_data(visit.actor, found.id, digest, data)
    is_a_dags = visit.wake(subject)
    if request and not is_a_dags:
        dag_run = start_dag(visit, {"question": found.id, "data": data}, shown_at)
        give_way(visit, Progress.of(request), filing_dag(), dag_run)
    return visit.back_to(home_of(request.entity) if request else f"/ask/{found.id}")
