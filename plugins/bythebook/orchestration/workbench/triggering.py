"""Starting a DAG from a page, once however often its form is sent."""

import re
from collections.abc import Mapping
from http import HTTPStatus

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


def trigger(
    visit: Visit, params: Mapping[str, object], shown_at: str, dag: str | None = None, then: str = "/"
) -> Response:
    """`shown_at` is when the page was made. It names the DAG run, so the same form sent twice makes one."""
    dag = dag or conf.get("bythebook", "filing_dag", fallback="periodic_filing")
    is_ours = re.fullmatch(r"[0-9T:.-]{1,30}", shown_at)
    dag_run = f"manual__{shown_at}_{digest([visit.name, dict(params)])[:8]}" if is_ours else None
    response = visit.airflow.trigger(dag, params, dag_run)
    if response.status_code == HTTPStatus.FORBIDDEN:
        visit.actor.refuse(f"trigger {dag}", tr("Airflow does not let {name} trigger {dag}.", name=visit.name, dag=dag))
    if response.status_code == HTTPStatus.NOT_FOUND:
        raise Refused("Airflow has no DAG {dag}, or has not read it yet.", dag=dag)
    # A conflict means that the same form has been sent already.
    if response.is_error and response.status_code != HTTPStatus.CONFLICT:
        raise Refused("Airflow did not start {dag}: {reason}", dag=dag, reason=response.text or response.reason_phrase)
    return just_started(visit, then)


def just_started(visit: Visit, page: str) -> Response:
    return visit.back_to(f"{page}{'&' if '?' in page else '?'}started=true")


def wake_sign_off(visit: Visit, run: str) -> None:
    request = runs.requested(visit.actor, run)
    visit.answer(Ask.SIGN, request.entity, request.period)
    for head_office, branches in projects.head_offices(visit.actor).items():
        if branches and request.entity in (head_office, *branches):
            for ask in (Ask.EXPLAIN, Ask.SIGN_ALL):
                visit.answer(ask, head_office, request.period)
