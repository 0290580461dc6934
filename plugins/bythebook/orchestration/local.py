"""A throwaway Airflow on SQLite, which runs a project's DAGs with `dag.test()` and opens no port.

It lives in a process of its own, because Airflow reads its settings once, from the environment, as it is imported.
Airflow has no public way to make its database or its API without a server. Those internal calls are all here, and are
one reason why Airflow is pinned to a minor release.
"""

import os
import re
import threading
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any
from urllib.parse import quote

import anyio

from bythebook.app.warming import dbt_on_standby
from bythebook.core import Refused
from bythebook.core.process import HelperContext, pass_for_a_program
from bythebook.orchestration.asking import Choice
from bythebook.orchestration.rest_api import RestApi

_SETTLING_SECONDS = 2
"""`dag.test()` writes a parked task's state once more, which would undo an answer that came at once."""


class LocalAirflow:
    def __init__(self, pipe: Connection, answers: Any, log: Path) -> None:
        self._pipe = pipe
        self._answers = answers
        self.log = log

    def trigger(self, dag: str, params: Mapping[str, object]) -> None:
        self._pipe.send((dag, dict(params)))

    def answer(self, subject: str, choice: Choice, login: str) -> None:
        """Gives the answer as soon as a task asks for it."""
        self._answers.put((subject, choice, login))

    def outcome(self, wait: float) -> str | None:
        """The state that the triggered DAG run ended in, or None if it is still going after `wait` seconds."""
        try:
            return str(self._pipe.recv()) if self._pipe.poll(wait) else None
        except (EOFError, ConnectionError):
            raise Refused("Airflow has ended unexpectedly. See {log}.", log=self.log) from None


@contextmanager
def local_airflow(dags: Path, home: Path) -> Iterator[LocalAirflow]:
    home.mkdir(0o700, parents=True, exist_ok=True)
    context = HelperContext()
    ours, theirs = context.Pipe()
    log, answers = home / "airflow.log", context.SimpleQueue()
    process = context.Process(target=_serve, args=(theirs, answers, dags, log))
    process.start()
    theirs.close()
    try:
        yield LocalAirflow(ours, answers, log)
    finally:
        ours.close()
        process.join(timeout=10)
        process.terminate()
        process.join(timeout=10)
        process.kill()
        process.join()


def environment(dags: Path, home: Path) -> dict[str, str]:
    """The caller's own settings stay out, since they could point at a real deployment's database."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("AIRFLOW", "OPENLINEAGE"))}
    # Airflow fills in each `$NAME` of a setting, and has no escape. A name that is not set stays as it is.
    for name in re.findall(r"\$\{?(\w+)", f"{dags} {home}", re.ASCII):
        inherited.pop(name, None)
    return inherited | {
        "AIRFLOW_HOME": str(home),
        "AIRFLOW__CORE__DAGS_FOLDER": str(dags),
        # Airflow would make these from its home by way of an ini file and a URL, where `%` and `?` mean something.
        "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": f"sqlite:///{quote(str(home / 'airflow.db'))}",
        "AIRFLOW__CORE__PLUGINS_FOLDER": str(home / "plugins"),
        "AIRFLOW__LOGGING__BASE_LOG_FOLDER": str(home / "logs"),
        "AIRFLOW__LOGGING__DAG_PROCESSOR_CHILD_PROCESS_LOG_DIRECTORY": str(home / "logs" / "dag_processor"),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
        # Somebody is watching, and no server is coming back, so a task that crashes should soon have failed for good.
        "AIRFLOW__CORE__MAX_TASK_RETRY_DELAY": "3",
        "AIRFLOW__LOGGING__COLORED_CONSOLE_LOG": "false",
        "DO_NOT_TRACK": "1",
    }


def _serve(pipe: Connection, answers: Any, dags: Path, log: Path) -> None:
    with log.open("ab") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    variables = environment(dags, log.parent)
    os.environ.clear()
    os.environ |= variables
    pass_for_a_program()
    with dbt_on_standby(), suppress(EOFError):
        from airflow.dag_processing.dagbag import DagBag
        from airflow.utils.db import initdb

        initdb()
        threading.Thread(target=_answer, args=(answers,), daemon=True).start()
        while True:
            dag, params = pipe.recv()
            # Read afresh, because `test` leaves a run's params in the DAG as its defaults.
            found: Mapping[str, Any] = DagBag(dags).dags
            pipe.send(found[dag].test(run_conf=params).state)


def _answer(answers: Any) -> None:
    from airflow.api_fastapi.app import create_app, get_auth_manager
    from airflow.api_fastapi.auth.managers.simple.user import SimpleAuthManagerUser

    try:
        app = None
        while True:
            subject, choice, login = answers.get()
            app = app or create_app("core")
            token = get_auth_manager().generate_jwt(SimpleAuthManagerUser(username=login, role="user"))
            api = RestApi(app, {"authorization": f"Bearer {token}"}, anyio.run)
            while not api.answer(subject, choice, _SETTLING_SECONDS):
                time.sleep(0.3)
    except Exception:  # noqa: BLE001 - or the DAG would wait for ever
        traceback.print_exc()
        os._exit(1)
