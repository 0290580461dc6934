"""The API server's half of `logins`: it stamps a trigger, a backfill or an answer as Airflow records it.

Airflow has no hook for this, so we listen to its tables. If a release changes them, nothing is stamped, and a
production project refuses the name.
"""

from contextvars import ContextVar
from typing import Any

import sqlalchemy as sa
from airflow.api_fastapi.core_api.security import bearer_scheme, get_user
from airflow.models.backfill import Backfill
from airflow.models.dag import DagTag
from airflow.models.dagrun import DagRun
from airflow.models.hitl import HITLDetail
from fastapi import HTTPException, Request
from sqlalchemy.orm import object_session
from starlette.types import ASGIApp, Receive, Scope, Send

from bythebook.orchestration.logins import TAG, stamped

_caller: ContextVar[str | None] = ContextVar("caller", default=None)
"""The login behind the request that is being served, if that request can write."""


class Stamping:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_write = scope.get("method", "GET") != "GET" and "/api/v2/" in scope["path"]
        before = _caller.set(await _login(Request(scope)) if is_write else None)
        try:
            await self._app(scope, receive, send)
        finally:
            _caller.reset(before)


async def _login(request: Request) -> str | None:
    """Asks Airflow, just as the route will. Refusing a stranger is left to the route."""
    try:
        return (await get_user(request, None, await bearer_scheme(request))).get_name()
    except HTTPException:
        return None


def _is_tagged(dag_id: str) -> sa.Select[Any]:
    return sa.select(sa.exists().where(DagTag.dag_id == dag_id, DagTag.name == TAG))


@sa.event.listens_for(Backfill, "before_insert")
@sa.event.listens_for(DagRun, "before_insert")
def _stamp_trigger(_: object, connection: sa.Connection, started: Backfill | DagRun) -> None:
    login = _caller.get()
    if login and started.triggering_user_name is not None and connection.scalar(_is_tagged(started.dag_id)):
        started.triggering_user_name = stamped(login)


@sa.event.listens_for(HITLDetail.responded_by, "set", retval=True)
def _stamp_answer(request: HITLDetail, responder: dict[str, Any] | None, *_: object) -> dict[str, Any] | None:
    """Airflow copies the responder into the task's event before it saves either, so this cannot wait for the save."""
    login, session = _caller.get(), object_session(request)
    if login and responder and session and session.scalar(_is_tagged(request.task_instance.dag_id)):
        return responder | {"name": stamped(login)}
    return responder
