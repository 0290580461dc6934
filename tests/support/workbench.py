"""The workbench by itself, for tests of its pages. It starts in seconds, where a whole Airflow takes a minute.

A cookie stands for Airflow's login, and no task is ever waiting. tests/orchestration/ has the real thing.
"""

import os
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace
from unittest.mock import patch

import httpx
import uvicorn
from fastapi import FastAPI, HTTPException, Request
from playwright.sync_api import Browser

from tests.support.live_airflow import free_port, until
from tests.support.visitor import Visitor

_LOCALES = {"zh": "zh-CN", "en": "en-GB"}


def _user(request: Request):
    if "login" not in request.cookies:
        raise HTTPException(401)
    return SimpleNamespace(get_name=lambda: request.cookies["login"])


def _idle_airflow():
    airflow = FastAPI()
    airflow.get("/api/v2/dags/~/dagRuns/~/hitlDetails")(lambda: {"hitl_details": []})
    airflow.get("/api/v2/dags/~/dagRuns/~/taskInstances")(lambda: {"task_instances": [], "total_entries": 0})
    return airflow


@contextmanager
def served(home, *, warms_up=False):
    """Yields the workbench's address. It serves the project that `AIRFLOW__BYTHEBOOK__PROJECT` names at the time."""
    with patch.dict(os.environ, AIRFLOW_HOME=str(home), AIRFLOW__LOGGING__LOGGING_LEVEL="WARNING"):
        from airflow.api_fastapi.app import init_auth_manager
        from airflow.api_fastapi.core_api.security import get_user

        from bythebook.orchestration.plugin import Plugin, WarmingUp
        from bythebook.orchestration.workbench.app import app

        init_auth_manager()
    app.dependency_overrides[get_user] = _user
    airflow = _idle_airflow()
    airflow.mount("/bythebook", Plugin.fastapi_apps[0]["app"])
    if warms_up:
        airflow.add_middleware(WarmingUp)
    server = uvicorn.Server(uvicorn.Config(airflow, "127.0.0.1", free_port(), log_config=None, access_log=False))
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        until(lambda: server.started, "the workbench to start")
        yield f"http://127.0.0.1:{server.config.port}/bythebook"
    finally:
        server.should_exit = True
        thread.join()


@dataclass
class Workbench:
    url: str
    browser: Browser
    trouble: list = field(default_factory=list)
    """Errors of scripts, crashes of the server, and requests to anywhere else."""

    def open(self, project, login, path="/", language="en"):
        os.environ["AIRFLOW__BYTHEBOOK__PROJECT"] = str(project.root)
        context = self.browser.new_context(viewport={"width": 1280, "height": 760}, locale=_LOCALES[language])
        context.add_cookies([{"name": "login", "value": login, "url": self.url}])
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", self.trouble.append)
        page.on("response", lambda reply: reply.status == 500 and self.trouble.append(reply.url))
        page.on("request", lambda asked: self.url in asked.url or self.trouble.append(asked.url))
        return Visitor(page, self.url).go(path)

    def client(self, project, login=None, language="en"):
        """For what needs no browser."""
        os.environ["AIRFLOW__BYTHEBOOK__PROJECT"] = str(project.root)
        cookies, headers = {"login": login} if login else {}, {"Accept-Language": _LOCALES[language]}
        return httpx.Client(base_url=self.url, cookies=cookies, headers=headers, trust_env=False, timeout=120)

    def close(self):
        for context in self.browser.contexts:
            context.close()
        os.environ.pop("AIRFLOW__BYTHEBOOK__PROJECT", None)
