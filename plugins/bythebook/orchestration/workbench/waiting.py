"""What each started filing waits for, and what a person can do about it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

from bythebook.app import projects
from bythebook.app.triggers import confirmed_request
from bythebook.core import Refused, Unavailable
from bythebook.orchestration.asking import Progress
from bythebook.orchestration.started import CANCELLED, Holdup, StartedFiling, started_filings
from bythebook.orchestration.workbench.triggering import home_of, require_done, start_dag, upload_of
from bythebook.orchestration.workbench.visits import Files, FormText, Preparing, Reading, Visit

router = APIRouter()


def waiting_context(visit: Visit, entity: str) -> dict[str, Any]:
    """What `starting/waiting.html` needs. A branch is shown its head office's filings too, which may include it."""
    heads = [head for head, branches in projects.head_offices(visit.actor).items() if entity in branches]
    try:
        return {"waiting": [one for one in _filings(visit) if one.progress.entity in (None, entity, *heads)]}
    except Unavailable:
        return {"waiting": None}


@router.get("/waiting")
def waiting(visit: Reading, entity: str = "") -> Response:
    entity = visit.entity_of(entity)
    return visit.entity_page("starting/waiting_page.html", entity, **waiting_context(visit, entity))


@router.post("/waiting/cancel")
def cancel(visit: Preparing, dag: FormText, dag_run: FormText) -> Response:
    filing = _find(visit, dag, dag_run)
    _cancel(visit, filing)
    return visit.back_to(home_of(filing.progress.entity))


@router.post("/waiting/resume")
def resume(visit: Preparing, dag: FormText, dag_run: FormText) -> Response:
    filing = _find(visit, dag, dag_run)
    require_done(visit, dag, visit.airflow.unpause(dag))
    return visit.back_to(home_of(filing.progress.entity))


@router.post("/waiting/upload")
def upload(visit: Preparing, dag: FormText, dag_run: FormText, files: Files, shown_at: FormText = "") -> Response:
    """The same DAG is started on the files, so that the run has the same gates."""
    filing, data = _find(visit, dag, dag_run), upload_of(visit, files)
    if data is None:
        raise Refused("Choose the files of all its tables.")
    start_dag(visit, {**filing.conf, **filing.progress.asked, "data": data}, shown_at, dag)
    _cancel(visit, filing)
    return visit.back_to(home_of(filing.progress.entity))


def give_way(visit: Visit, asked: Progress, dag: str, dag_run: str) -> None:
    """Cancels what was started before with the same request, and has failed or has no files of its own."""
    # The new filing has started whatever happens here, and what is left stays listed.
    with suppress(Unavailable):
        for one in _filings(visit):
            is_same = (one.dag, one.progress.asked) == (dag, asked.asked) and one.dag_run != dag_run
            if is_same and (one.holdup is Holdup.FAILED or not one.conf.get("data")):
                visit.airflow.fail(one.dag, one.dag_run, f"{CANCELLED} {visit.name}.")


def _filings(visit: Visit) -> list[StartedFiling]:
    return [_with_its_question(visit, one) for one in started_filings(visit.airflow)]


def _with_its_question(visit: Visit, filing: StartedFiling) -> StartedFiling:
    """Until its first task has run, a request in words is known only by its id."""
    if filing.progress.period or not filing.conf.get("question"):
        return filing
    try:
        return replace(filing, progress=Progress.of(confirmed_request(visit.actor, str(filing.conf["question"]))))
    except Refused:
        return filing


def _find(visit: Visit, dag: str, dag_run: str) -> StartedFiling:
    if found := next((one for one in _filings(visit) if (one.dag, one.dag_run) == (dag, dag_run)), None):
        return found
    raise Refused("This filing waits no longer. It has opened its run, or somebody has cancelled it.")


def _cancel(visit: Visit, filing: StartedFiling) -> None:
    require_done(visit, filing.dag, visit.airflow.fail(filing.dag, filing.dag_run, f"{CANCELLED} {visit.name}."))
