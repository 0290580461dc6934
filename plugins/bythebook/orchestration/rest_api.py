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

from bythebook.core import Unavailable
from bythebook.orchestration.asking import Choice
from bythebook.orchestration.logins import TAG

Json = Mapping[str, Any]

_PAGE, _MOST_LISTED = 100, 500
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

    def fail(self, dag: str, dag_run: str, note: str) -> httpx.Response:
        return self._request("PATCH", ["dags", dag, "dagRuns", dag_run], json={"state": "failed", "note": note})

    def unpause(self, dag: str) -> httpx.Response:
        return self._request("PATCH", ["dags", dag], json={"is_paused": False})

    def paused(self) -> set[str]:
        return {dag["dag_id"] for dag in self._listed(["dags"], "dags", paused=True, tags=TAG)}

    def tasks(self, operators: Sequence[str], states: Sequence[str]) -> list[Json]:
        path = ["dags", "~", "dagRuns", "~", "taskInstances"]
        return self._listed(path, "task_instances", operator=operators, state=states, order_by=["-run_after", "id"])

    def unsuccessful_runs(self, since: str) -> list[Json]:
        query = {"state": ["queued", "running", "failed"], "run_after_gte": since, "order_by": "-id"}
        return self._listed(["dags", "~", "dagRuns"], "dag_runs", **query)

    def xcom(self, task: Json, key: str) -> Any:
        reply = self._request("GET", [*_path_of(task), "xcomEntries", key])
        return reply.json()["value"] if reply.is_success else None

    def is_asking(self, subject: str) -> bool:
        return bool(self._asking(subject))

    def answer(self, subject: str, choice: Choice, settling: float, pages: Sequence[str] = ()) -> int:
        """Answers each task that waits on the subject, if Airflow lets the person, and returns how many it answered.

        With `pages`, it answers only the tasks whose request links to one of those pages of the workbench.
        A scheduler fails a task that resumes before it has seen it park, so a fresh one is left for `settling` seconds.
        """
        asking = self._asking(subject)
        requests = [request for request in asking if not pages or any(f"{page})" in request["body"] for page in pages)]
        if any(map(_may_have_just_parked, requests)):
            time.sleep(settling)
        return sum(self._respond(request, choice) for request in requests)

    def _asking(self, subject: str) -> list[Json]:
        query = {"state": "awaiting_input", "subject_search": subject, "limit": _PAGE}
        listing = self._request("GET", ["dags", "~", "dagRuns", "~", "hitlDetails"], params=query)
        found = listing.json()["hitl_details"] if listing.is_success else ()
        return [request for request in found if request["subject"] == subject]

    def _listed(self, path: Sequence[str], name: str, **query: Any) -> list[Json]:
        found: list[Json] = []
        while True:
            reply = self._request("GET", path, params={**query, "limit": _PAGE, "offset": len(found)})
            if reply.is_error:
                raise Unavailable("Airflow does not say what it is doing: {reason}.", reason=reply.reason_phrase)
            found += (page := reply.json())[name]
            if not page[name] or len(found) >= min(page["total_entries"], _MOST_LISTED):
                return found

    def _respond(self, request: Json, choice: Choice) -> bool:
        task = request["task_instance"]
        body = {"chosen_options": [option for option in request["options"] if option.startswith(choice)]}
        return self._request("PATCH", [*_path_of(task), str(task["map_index"]), "hitlDetails"], json=body).is_success

    def _request(self, method: str, path: Sequence[str], **arguments: Any) -> httpx.Response:
        async def send() -> httpx.Response:
            url = "/".join(["http://airflow/api/v2", *(quote(part, safe="") for part in path)])
            async with httpx.AsyncClient(transport=httpx.ASGITransport(self.app), headers=self.headers) as client:
                with anyio.move_on_after(_TIMEOUT_SECONDS):
                    return await client.request(method, url, **arguments)
            return httpx.Response(HTTPStatus.GATEWAY_TIMEOUT)

        return self.run(send)


def _path_of(task: Json) -> list[str]:
    return ["dags", task["dag_id"], "dagRuns", task["dag_run_id"], "taskInstances", task["task_id"]]


def _may_have_just_parked(request: Json) -> bool:
    """The API does not say when a task parked, only when it was last queued and when it first asked."""
    moments = filter(None, [request["created_at"], request["task_instance"]["queued_when"]])
    return datetime.now(UTC) - max(map(datetime.fromisoformat, moments)) < _SLOWEST_PARKING
