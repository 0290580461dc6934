"""Starting a filing, and running it again."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Form, Query
from fastapi.responses import Response

from bythebook.app import projects
from bythebook.app.filing import runs, starting
from bythebook.core import Refused
from bythebook.orchestration.asking import Ask, Choice, Progress
from bythebook.orchestration.workbench.triggering import filing_dag, home_of, start_dag, upload_of
from bythebook.orchestration.workbench.visits import Files, FormText, Preparing, Reading
from bythebook.orchestration.workbench.waiting import give_way, waiting_context

Ticked = Annotated[bool, Form()]

router = APIRouter()


@router.get("/start")
def choose(
    visit: Reading,
    forms: Annotated[list[str], Query(default_factory=list)],
    entity: str = "",
    period: str = "",
    due: date | None = None,
) -> Response:
    entity, named = visit.entity_of(entity), [form for text in forms for form in text.split(",")]
    return visit.entity_page(
        "starting/start.html",
        entity,
        offer=starting.offer(visit.actor, entity, period, named, due),
        typed=period,
        branches=projects.head_offices(visit.actor).get(entity, ()),
        **waiting_context(visit, entity),
    )


@router.post("/runs")
def start(
    visit: Preparing,
    entity: FormText,
    period: FormText,
    files: Files,
    forms: Annotated[list[str], Form(default_factory=list)],
    due: Annotated[date | None, Form()] = None,
    ticks_forms: Ticked = False,
    with_branches: Ticked = False,
    shown_at: FormText = "",
) -> Response:
    """Starts a filing on the uploaded files. With none, the DAG waits for the entity's own delivery."""
    if ticks_forms and not forms:
        raise Refused("Tick at least one form.")
    actor, meant = visit.actor, starting.period_meant(visit.actor, entity, period)
    starting.require_ended(actor, entity, meant)
    data = upload_of(visit, files)
    request = starting.simplified(actor, runs.request(actor, meant, entity=entity, data=data, forms=forms, due=due))
    starting.require_startable(actor, request)
    asked, dag = Progress.of(request), filing_dag(with_branches=with_branches)
    give_way(visit, asked, dag, start_dag(visit, asked.asked | {"data": data}, shown_at, dag))
    return visit.back_to(home_of(request.entity))


@router.post("/runs/{run}/again")
def again(visit: Preparing, run: str, files: Files, is_whole: Ticked = False, shown_at: FormText = "") -> Response:
    """A DAG that waits for this very delivery to be completed goes on. With other files it gives way to a new one."""
    repeated = runs.repetition(visit.actor, run)
    with visit.received(files) as paths:
        data = starting.upload_over(visit.actor, run, paths, is_whole=is_whole)
    request, pages = repeated.request, [f"/runs/{id_}" for id_ in repeated.alike]
    subject = Ask.COMPLETE.subject(request.entity, request.period)
    if data or not visit.wake(subject, Choice.YES, pages):
        start_dag(visit, Progress.of(request).asked | {"data": data or request.data}, shown_at, repeated.dag)
    if data:
        visit.wake(subject, Choice.NO, pages)
    return visit.back_to(f"/runs/{run}/again?data={data or ''}")


@router.get("/runs/{run}/again")
def next_run(visit: Reading, run: str, data: str = "") -> Response:
    """Says which of the run's files the next one keeps, and links to that run once it has opened."""
    request = runs.requested(visit.actor, run)
    return visit.entity_page(
        "starting/again.html",
        request.entity,
        run=run,
        period=request.period,
        exchange=starting.files_exchanged(visit.actor, run, data) if data else None,
        later=starting.runs_after(visit.actor, run),
        **waiting_context(visit, request.entity),
    )
