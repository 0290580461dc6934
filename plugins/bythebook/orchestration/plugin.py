"""Registers the timetable, the workbench and logins. Every Airflow process imports this, so each loads when used."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import nullcontext
from typing import Any
from urllib.parse import urlsplit

from airflow.configuration import conf
from airflow.plugins_manager import AirflowPlugin

from bythebook.core import tr_as
from bythebook.orchestration.links import PREFIX
from bythebook.orchestration.timetable import FilingTimetable

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]


class _Workbench:
    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        from bythebook.orchestration.workbench.app import app

        # Starlette replaces `app` with the workbench itself, which needs Airflow's to call its REST API.
        await app({**scope, "airflow": scope["app"]}, receive, send)


def _stamping(app: App) -> App:
    from bythebook.orchestration.stamping import Stamping

    return Stamping(app)


class WarmingUp:
    """Only a process that serves is sent a lifespan, and only after any fork. Airflow's own start comes first."""

    def __init__(self, app: App) -> None:
        self._app = app

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async def watching(message: Message) -> None:
            await send(message)
            if message["type"] == "lifespan.startup.complete":
                threading.Thread(target=_warm_up, name=type(self).__name__, daemon=True).start()

        await self._app(scope, receive, watching if scope["type"] == "lifespan" else send)


def _warm_up() -> None:
    from bythebook.orchestration.workbench.app import warm_up

    warm_up()


class _OneWriteAtATime:
    """On SQLite two of Airflow's writes can deadlock: one waits on the event loop, which the other needs to commit."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._turn = asyncio.Lock()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        is_write = scope.get("method", "GET") != "GET" and not scope["path"].startswith(f"{_BASE}{PREFIX}/")
        async with self._turn if is_write else nullcontext():
            await self._app(scope, receive, send)


_BASE = urlsplit(conf.get("api", "base_url", fallback="")).path.rstrip("/")
_IS_SQLITE = conf.get("database", "sql_alchemy_conn", fallback="").startswith("sqlite")


class Plugin(AirflowPlugin):
    name = "bythebook"
    timetables = [FilingTimetable]  # noqa: RUF012
    fastapi_apps = [{"app": _Workbench(), "url_prefix": PREFIX, "name": "bythebook"}]  # noqa: RUF012
    fastapi_root_middlewares = [  # noqa: RUF012
        {"middleware": _stamping, "name": "logins"},
        {"middleware": WarmingUp, "name": "warming up"},
        *([{"middleware": _OneWriteAtATime, "name": "one write at a time"}] if _IS_SQLITE else []),
    ]
    external_views = [  # noqa: RUF012
        {
            "name": str(tr_as("menu", "Filing")),
            "href": f"{_BASE}{PREFIX}/",
            "destination": "nav",
            "url_route": "bythebook",
        }
    ]
