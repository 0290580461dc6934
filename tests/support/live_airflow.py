"""A real scheduler and API server, as people and their programs use them."""

import re
import socket
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

import httpx

from bythebook.app.actors import Actor
from bythebook.filing.run import Run
from bythebook.harness.events import Released
from bythebook.orchestration.server import Server, serving
from bythebook.rulebook.project import Project
from tests.support.project import ProjectDriver
from tests.support.visitor import Visitor


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(find, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.7)
    return found


@contextmanager
def running(project, settings):
    with serving(Actor.at(project.root), free_port(), settings) as server:
        yield LiveAirflow(server, project)


@dataclass(eq=False)
class LiveAirflow:
    server: Server
    project: ProjectDriver

    @cache  # noqa: B019
    def client(self, login=None):
        client = httpx.Client(base_url=self.server.url, trust_env=False, timeout=120)
        if login:
            reply = client.post("/auth/token", json={"username": login, "password": self.server.passwords[login]})
            client.headers["Authorization"] = f"Bearer {reply.json()['access_token']}"
        return client

    def api(self, method, path, login="maker", **body):
        reply = self.client(login).request(method, f"/api/v2{path}", json=body or None)
        assert reply.is_success, reply.text
        return reply.json()

    def token(self, login):
        return re.search(r'name="token" value="(\w+)"', self.client(login).get("/bythebook/key").text)[1]

    def post(self, login, path, **fields):
        return self.client(login).post(f"/bythebook{path}", data={"token": self.token(login), **fields})

    def unpause(self, dag):
        until(lambda: self.client("maker").get(f"/api/v2/dags/{dag}").is_success, f"{dag} to be parsed")
        self.api("PATCH", f"/dags/{dag}", is_paused=False)

    def trigger(self, dag, **conf):
        self.unpause(dag)
        return DagRun(self, dag, self.api("POST", f"/dags/{dag}/dagRuns", logical_date=None, conf=conf)["dag_run_id"])

    def latest(self, dag):
        found = until(lambda: self.api("GET", f"/dags/{dag}/dagRuns?order_by=-id")["dag_runs"], f"a run of {dag}")
        return DagRun(self, dag, found[0]["dag_run_id"])

    def open(self, browser, login):
        """Logs in on Airflow's own page. Returns the page, and a list of everything that it asks for."""
        page, asked = browser.new_context(viewport={"width": 1400, "height": 900}).new_page(), []
        page.set_default_timeout(60_000)
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{self.server.url}/auth/login")
        self.log_in(page, login)
        page.wait_for_selector("a[href$='/plugin/bythebook']")
        return page, asked

    def log_in(self, page, login):
        page.fill("[name=username]", login)
        page.fill("[name=password]", self.server.passwords[login])
        page.click("[type=submit]")

    def visit(self, browser, login, path="/"):
        """Opens a page of the workbench with a real login, and without loading Airflow's own UI."""
        context = browser.new_context(viewport={"width": 1280, "height": 760}, locale="en-GB")
        context.set_default_timeout(180_000)
        token = self.client(login).headers["Authorization"].split()[1]
        context.add_cookies([{"name": "_token", "value": token, "url": self.server.url}])
        return Visitor(context.new_page(), f"{self.server.url}/bythebook").go(path)

    def runs_of(self, period):
        return [run for run in Run.all(Project.find(self.project.root)) if str(run.request.period) == str(period)]

    def released(self, period):
        """The runs that say so, and the folders."""
        runs = [run.id for run in self.runs_of(period) if run.journal.events(Released)]
        return [*runs, *self.project.root.glob(f"editions/*_{period}_*")]


@dataclass
class DagRun:
    live: LiveAirflow
    dag: str
    id: str

    @property
    def path(self):
        return f"/dags/{self.dag}/dagRuns/{self.id}"

    @property
    def tasks(self):
        found = self.live.api("GET", f"{self.path}/taskInstances")["task_instances"]
        return {task["task_id"]: task["state"] for task in found}

    def reaches(self, task, state="awaiting_input"):
        def is_there():
            tasks = self.tasks
            assert tasks[task] == state or tasks[task] not in ("failed", "upstream_failed"), (tasks, self.log(task))
            return tasks[task] == state

        until(is_there, f"{task} to be {state}")

    def request(self, task):
        self.reaches(task)
        return self.live.api("GET", f"{self.path}/taskInstances/{task}/-1/hitlDetails")

    def answer(self, task, choice, login):
        options = [option for option in self.request(task)["options"] if option.startswith(choice)]
        path = f"{self.path}/taskInstances/{task}/-1/hitlDetails"
        time.sleep(4)  # Airflow fails a task that resumes before its scheduler has seen it park
        self.live.api("PATCH", path, login, chosen_options=options, params_input={"comment": "Seen."})

    def fail(self):
        self.live.api("PATCH", self.path, state="failed")

    def outcome(self):
        def ended():
            return (state := self.live.api("GET", self.path)["state"]) in ("success", "failed") and state

        return until(ended, f"{self.id} to end")

    def log(self, task):
        folder = self.live.server.log.parent / f"logs/dag_id={self.dag}/run_id={self.id}/task_id={task}"
        return "".join(path.read_text("utf-8") for path in sorted(folder.glob("*.log")))
