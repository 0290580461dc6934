"""Starting a DAG from a page, once however often its form is sent."""

import re
from collections.abc import Mapping
from contextlib import suppress

from airflow.api.common.trigger_dag import trigger_dag
from airflow.api_fastapi.auth.managers.models.resource_details import DagAccessEntity
from airflow.configuration import conf
from airflow.exceptions import DagNotFound, DagRunAlreadyExists
from airflow.utils.types import DagRunTriggeredByType
from fastapi.responses import Response
from sqlalchemy.exc import IntegrityError

from bythebook.app.filing import runs
from bythebook.core.digest import digest
from bythebook.core.errors import Refused
from bythebook.orchestration.workbench.visits import Files, Visit


def upload_of(visit: Visit, files: Files) -> str | None:
    with visit.received(files) as paths:
        return runs.upload(visit.actor, paths)


def trigger(
    visit: Visit, params: Mapping[str, object], shown_at: str, dag: str | None = None, then: str = "/"
) -> Response:
    """`shown_at` is when the page was made. It names the DAG run, so the same form sent twice makes one."""
    dag = dag or conf.get("bythebook", "filing_dag", fallback="periodic_filing")
    if not visit.may_in_airflow("POST", DagAccessEntity.RUN, dag):
        visit.actor.refuse(f"trigger {dag}", f"Airflow does not let {visit.name} trigger {dag}.")
    is_ours = re.fullmatch(r"[0-9T:.-]{1,30}", shown_at)
    run_id = f"manual__{shown_at}_{digest([visit.name, dict(params)])[:8]}" if is_ours else None
    try:
        # The second of two requests at once meets the database's own constraint.
        with suppress(DagRunAlreadyExists, IntegrityError):
            trigger_dag(
                dag,
                triggered_by=DagRunTriggeredByType.UI,
                triggering_user_name=visit.name,
                run_id=run_id,
                conf=dict(params),
                replace_microseconds=False,
            )
    except DagNotFound:
        raise Refused("Airflow has no DAG {dag}, or has not read it yet.", dag=dag) from None
    return visit.back_to(f"{then}?started=true")
