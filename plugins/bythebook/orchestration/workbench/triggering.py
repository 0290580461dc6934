"""Starting a DAG from a page, once however often its form is sent."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from http import HTTPStatus
from urllib.parse import quote

import httpx
from airflow.configuration import conf
from fastapi.responses import Response

from bythebook.app import projects
from bythebook.app.filing import runs
from bythebook.core import Refused, digest, tr
from bythebook.orchestration.asking import Ask
from bythebook.orchestration.workbench.visits import Files, Visit


def upload_of(visit: Visit, files: Files) -> str | None:
    with visit.received(files) as paths:
        return runs.upload(visit.actor, paths)


def filing_dag(*, with_branches: bool = False) -> str:
    if with_branches:
        return conf.get("bythebook", "branch_dag", fallback="branch_filing")
    return conf.get("bythebook", "filing_dag", fallback="periodic_filing")


def trigger(visit: Visit, params: Mapping[str, object], shown_at: str, dag: str, then: str) -> Response:
    """Starts the DAG, and goes to a page that says so."""
    start_dag(visit, params, shown_at, dag)
    return visit.back_to(f"{then}{'&' if '?' in then else '?'}started=true")


def start_dag(visit: Visit, params: Mapping[str, object], shown_at: str, dag: str | None = None) -> str:
    """Returns the DAG run's id. That has `shown_at`, when the page was made, so the same form sent twice makes one."""
    dag = dag or filing_dag()
    moment = shown_at if re.fullmatch(r"[0-9T:.-]{1,30}", shown_at) else f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%f}"
    dag_run = f"manual__{moment}_{digest([visit.name, dict(params)])[:8]}"
    response = visit.airflow.trigger(dag, params, dag_run)
    # A conflict means that the same form has been sent already.
    if response.status_code != HTTPStatus.CONFLICT:
        require_done(visit, dag, response)
    return dag_run


def require_done(visit: Visit, dag: str, response: httpx.Response) -> None:
    if response.status_code == HTTPStatus.FORBIDDEN:
        reason = tr("Airflow does not let {name} start or stop {dag}.", name=visit.name, dag=dag)
        visit.actor.refuse(f"trigger {dag}", reason)
    if response.status_code == HTTPStatus.NOT_FOUND:
        raise Refused("Airflow has no DAG {dag}, or has not read it yet.", dag=dag)
    if response.is_error:
        raise Refused("Airflow refused to act on {dag}: {why}", dag=dag, why=response.text or response.reason_phrase)


def home_of(entity: str | None) -> str:
    return f"/?entity={quote(entity)}" if entity else "/"


def wake_sign_off(visit: Visit, run: str) -> None:
    request = runs.requested(visit.actor, run)
    visit.answer(Ask.SIGN, request.entity, request.period)
    for head_office, branches in projects.head_offices(visit.actor).items():
        if branches and request.entity in (head_office, *branches):
            for ask in (Ask.EXPLAIN, Ask.SIGN_ALL):
                visit.answer(ask, head_office, request.period)
