"""Asking in words, and confirming the plan."""

from fastapi import APIRouter
from fastapi.responses import Response

from bythebook.app.rulebook import requests
from bythebook.core import digest as digest_of
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.workbench.triggering import trigger, upload_of
from bythebook.orchestration.workbench.visits import Acting, Files, FormText, Reading

router = APIRouter()


@router.post("/ask")
def ask(visit: Acting, text: FormText, shown_at: FormText = "") -> Response:
    """The same form, sent twice, is one question."""
    key = digest_of([visit.name, text, shown_at]) if shown_at else ""
    return visit.back_to(f"/ask/{requests.ask(visit.actor, text, key=key).id}")


@router.get("/ask/{question}")
def plan(visit: Reading, question: str) -> Response:
    found = requests.read(visit.actor, question)
    results = requests.results(visit.actor, question) if found.confirmation and not found.is_run else ()
    return visit.page("ask.html", question=found, results=list(map(requests.text_of, results)))


@router.post("/ask/{question}/confirm")
def confirm(visit: Acting, question: str, digest: FormText, files: Files, shown_at: FormText = "") -> Response:
    """A DAG that waits on the question carries it out itself."""
    found, data = requests.planned(visit.actor, question), upload_of(visit, files)
    requests.confirm_on_data(visit.actor, found.id, digest, data)
    is_a_dags = visit.wake(f"{Ask.PLAN}: {found.id}")
    if found.is_run and not is_a_dags:
        return trigger(visit, {"question": found.id, "data": data}, shown_at)
    return visit.back_to(f"/ask/{found.id}")
