"""The calendar, starting a filing, and its editions."""

from collections.abc import Mapping
from typing import Annotated

from airflow.api.common.trigger_dag import trigger_dag
from airflow.api_fastapi.auth.managers.models.resource_details import DagAccessEntity
from airflow.configuration import conf
from airflow.exceptions import DagNotFound
from airflow.utils.types import DagRunTriggeredByType
from fastapi import APIRouter, Form
from fastapi.responses import Response

from bythebook.core.errors import Refused
from bythebook.filing import editions as kept
from bythebook.filing.agenda import agenda
from bythebook.filing.deliveries import place_of, uploaded
from bythebook.filing.editions import Mark
from bythebook.filing.proposer import keep
from bythebook.filing.records import Request
from bythebook.filing.release import Manifest, release_to
from bythebook.filing.run import Run
from bythebook.harness.journal import Act
from bythebook.harness.releasing import stage
from bythebook.orchestration.asking import Ask, Choice
from bythebook.orchestration.workbench.visits import (
    Acting,
    Files,
    Preparing,
    Reading,
    Text,
    Visit,
    download,
    is_for_reports,
    period_of,
    zipped,
)
from bythebook.rulebook.calendar import Calendar

LISTED = 30

router = APIRouter()


@router.get("/")
def calendar(visit: Reading, started: bool = False) -> Response:
    project = visit.project
    if is_for_reports(project):
        return visit.back_to("/drafts")
    entities = project.settings.entities
    return visit.page(
        "calendar.html",
        dues=[due for one in entities for due in agenda(project, one, one.today) if visit.reader.sees(due.form)],
        warning=Calendar.load(project.root).warning(entities[0].today),
        runs=Run.all(project)[: -LISTED - 1 : -1],
        entities=entities,
        started=started,
    )


@router.post("/runs")
def start(visit: Preparing, entity: Text, period: Text, files: Files) -> Response:
    """With files, on those. Otherwise the DAG waits for the entity's own delivery."""
    own, asked = visit.project.entity(entity), period_of(period)
    data = upload_of(visit, files)
    place_of(visit.project, own, asked, data)
    return trigger(visit, {"entity": own.id, "period": str(asked), "data": data})


@router.post("/runs/{run}/again")
def again(visit: Preparing, run: str, files: Files) -> Response:
    """A DAG that waits for the data to be completed goes on. With other files it gives way to a new one."""
    request, data = Run.find(visit.project, run).request, upload_of(visit, files)
    if visit.answer(Ask.COMPLETE, request.entity, request.period, Choice.NO if data else Choice.YES) and not data:
        return visit.back_to("/?started=true")
    return trigger(visit, _params(request) | {"data": data or request.data})


@router.post("/runs/{run}/release")
def release_now(visit: Acting, run: str) -> Response:
    """For an approved run whose DAG is no longer waiting."""
    found = Run.find(visit.project, run)
    visit.reader.require_forms(found.forms, f"release {found.id}")
    release_to(found, None, visit.name)
    visit.answer(Ask.SIGN, found.request.entity, found.request.period)
    return visit.back_to("/editions")


@router.get("/editions")
def editions(visit: Reading) -> Response:
    found = (
        edition for entity in visit.project.settings.entities for edition in kept.editions_of(visit.project, entity.id)
    )
    by_run: dict[str, list[kept.Edition]] = {}
    for edition in sorted(found, key=lambda one: (one.period.end, one.run.id), reverse=True):
        if visit.reader.sees(edition.form):
            by_run.setdefault(edition.run.id, []).append(edition)
    return visit.page("editions.html", by_run=by_run, marks=list(Mark))


@router.get("/editions/{run}/{name}")
def edition_file(visit: Reading, run: str, name: str) -> Response:
    """A form's own file; or `all.zip`, the whole folder with its report, manifest and seal."""
    found = Run.find(visit.project, run)
    entries = found.journal.entries(Act.RELEASED)
    files = found.journal.record(entries[0], Manifest).files if entries else {}
    form = name.rpartition(".")[0]
    if files and name == "all.zip":
        visit.reader.require_forms(found.forms, f"download {found.id}")
        return download(f"{found.request.entity}_{found.request.period}_{found.id}.zip", _zipped(found))
    if name not in files or form not in found.forms:
        raise Refused(f"{found.id} has released no {name}.")
    visit.reader.require_forms([form], f"download {found.id}")
    return download(name, found.files.path(files[name]).read_bytes())


@router.post("/editions/{run}/mark")
def mark(visit: Acting, run: str, to: Annotated[Mark, Form()], files: Files, comment: Text = "") -> Response:
    found = Run.find(visit.project, run)
    visit.reader.require_forms(found.issuing, f"mark {found.id}")
    with visit.received(files) as receipts:
        kept.mark(found, (), to, keep(visit.project, receipts), comment, visit.name)
    return visit.back_to("/editions")


def upload_of(visit: Visit, files: Files) -> str | None:
    with visit.received(files) as paths:
        stored = {path.name: visit.project.store.files.put_file(path) for path in paths}
    return uploaded(visit.project, stored) if stored else None


def _params(request: Request) -> dict[str, object]:
    return request.model_dump(mode="json", include={"entity", "period", "forms", "due"})


def trigger(visit: Visit, params: Mapping[str, object], dag: str = "", then: str = "/") -> Response:
    dag = dag or conf.get("bythebook", "filing_dag", fallback="periodic_filing")
    if not visit.may_in_airflow("POST", DagAccessEntity.RUN, dag):
        visit.reader.refuse(f"trigger {dag}", f"Airflow does not let {visit.name} trigger {dag}.")
    try:
        by = DagRunTriggeredByType.UI
        trigger_dag(
            dag, triggered_by=by, triggering_user_name=visit.name, conf=dict(params), replace_microseconds=False
        )
    except DagNotFound:
        raise Refused(f"Airflow has no DAG {dag}, or has not read it yet.") from None
    return visit.back_to(f"{then}?started=true")


def _zipped(run: Run) -> bytes:
    manifest = run.journal.record(run.journal.entries(Act.RELEASED)[0], Manifest)
    with run.files.scratch() as scratch:
        return zipped(stage(run.journal, manifest, manifest.files, scratch))
