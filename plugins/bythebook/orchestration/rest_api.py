"""Airflow's public REST API, called inside the process as one person. Airflow decides what that person may do there."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import anyio
import httpx

from bythebook.orchestration.asking import Choice

_TIMEOUT_SECONDS = 60
_SLOWEST_PARKING = timedelta(minutes=1)


@dataclass(frozen=True)
class RestApi:
    app: Any
    """Airflow's ASGI application."""
    headers: Mapping[str, str]
    """The headers that carry the person's login."""
    run: Callable[..., httpx.Response]
    """Runs a coroutine function on the application's event loop."""

    def trigger(self, dag: str, params: Mapping[str, object], dag_run: str | None) -> httpx.Response:
        body = {"dag_run_id": dag_run, "logical_date": None, "conf": dict(params)}
        return self._request("POST", ["dags", dag, "dagRuns"], json=body)

    def answer(self, subject: str, choice: Choice, settling: float, pages: Sequence[str] = ()) -> int:
        """Answers each task that waits on the subject, if Airflow lets the person, and returns how many it answered.

        With `pages`, it answers only the tasks whose request links to one of those pages of the workbench.
        A scheduler fails a task that resumes before it has seen it park, so a fresh one is left for `settling` seconds.
        """
        query = {"state": "awaiting_input", "subject_search": subject, "limit": 100}
        listing = self._request("GET", ["dags", "~", "dagRuns", "~", "hitlDetails"], params=query)
        requests = [
            request
            for request in (listing.json()["hitl_details"] if listing.is_success else ())
            if request["subject"] == subject and (not pages or any(f"{page})" in request["body"] for page in pages))
        ]
        if any(map(_may_have_just_parked, requests)):
            time.sleep(settling)
        return sum(self._respond(request, choice) for request in requests)

    def _respond(self, request: Mapping[str, Any], choice: Choice) -> bool:
        task = request["task_instance"]
        path = ["dags", task["dag_id"], "dagRuns", task["dag_run_id"], "taskInstances", task["task_id"]]
        body = {"chosen_options": [option for option in request["options"] if option.startswith(choice)]}
        return self._request("PATCH", [*path, str(task["map_index"]), "hitlDetails"], json=body).is_success

    def _request(self, method: str, path: Sequence[str], **arguments: Any) -> httpx.Response:
        async def send() -> httpx.Response:
            url = "/".join(["http://airflow/api/v2", *(quote(part, safe="") for part in path)])
            async with httpx.AsyncClient(transport=httpx.ASGITransport(self.app), headers=self.headers) as client:
                with anyio.move_on_after(_TIMEOUT_SECONDS):
                    return await client.request(method, url, **arguments)
            return httpx.Response(HTTPStatus.GATEWAY_TIMEOUT)

        return self.run(send)


def _may_have_just_parked(request: Mapping[str, Any]) -> bool:
    """The API does not say when a task parked, only when it was last queued and when it first asked."""
    moments = filter(None, [request["created_at"], request["task_instance"]["queued_when"]])
    return datetime.now(UTC) - max(map(datetime.fromisoformat, moments)) < _SLOWEST_PARKING
