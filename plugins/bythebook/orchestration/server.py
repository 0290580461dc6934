"""A whole Airflow on this machine alone, with the workbench: an API server, a scheduler and a DAG processor."""

import hmac
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from bythebook.app import projects
from bythebook.app.actors import Actor
from bythebook.core import Refused
from bythebook.orchestration.local import environment

HOST = "127.0.0.1"
_PATIENCE_SECONDS = 180
_SERVICES = (
    ("airflow", "api-server"),
    (f"{__package__}.warm", "scheduler", "--skip-serve-logs"),
    ("airflow", "dag-processor"),
)


@dataclass(frozen=True)
class Server:
    url: str
    passwords: Mapping[str, str]
    log: Path
    environment: Mapping[str, str]
    processes: list[subprocess.Popen[bytes]]

    def require_running(self) -> None:
        if any(process.poll() is not None for process in self.processes):
            raise Refused("Airflow has ended unexpectedly. See {log}.", log=self.log)


@contextmanager
def serving(actor: Actor, port: int, settings: Mapping[str, str] | None = None) -> Iterator[Server]:
    """Everyone who has a role gets a login. `settings` are more of Airflow's environment."""
    if _is_listening(port):
        raise Refused("Port {port} is in use. Choose another with --port.", port=port)
    root, url = projects.root(actor), f"http://{HOST}:{port}"
    home = projects.own_folder(actor, "airflow")
    logins = {name: "user" if has_duty else "viewer" for name, has_duty in projects.logins(actor).items()}
    passwords, secret = _passwords(home / "passwords.json", list(logins)), _secret(home / "secret")
    # A login outlasts a restart, unless the people, their roles or their passwords have changed.
    people = json.dumps([logins, passwords], sort_keys=True)
    own = environment(root / "dags", home) | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}",
        "AIRFLOW__API__HOST": HOST,
        "AIRFLOW__API__PORT": str(port),
        "AIRFLOW__API__BASE_URL": url,
        "AIRFLOW__API__SECRET_KEY": hmac.new(secret, b"forms", "sha256").hexdigest(),
        "AIRFLOW__API_AUTH__JWT_SECRET": hmac.new(secret, people.encode(), "sha512").hexdigest(),
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": ",".join(f"{name}:{role}" for name, role in logins.items()),
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(home / "passwords.json"),
        "AIRFLOW__CORE__PARALLELISM": "2",
        "AIRFLOW__SCHEDULER__SCHEDULER_IDLE_SLEEP_TIME": "0.5",
        # A worker can sleep this long before it notices that its task has ended.
        "AIRFLOW__WORKERS__MIN_HEARTBEAT_INTERVAL": "1",
        "AIRFLOW__DAG_PROCESSOR__PARSING_PROCESSES": "1",
        **(settings or {}),
    }
    server = Server(url, passwords, home / "airflow.log", own, [])
    with server.log.open("ab") as log, ExitStack() as stack:
        if stack.enter_context(_airflow(("airflow", "db", "migrate"), own, log)).wait():
            raise Refused("Airflow could not make its database. See {log}.", log=server.log)
        server.processes.extend(stack.enter_context(_airflow(command, own, log)) for command in _SERVICES)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not _is_listening(port):
            server.require_running()
            if time.monotonic() > deadline:
                raise Refused("Airflow did not start. See {log}.", log=server.log)
            time.sleep(0.3)
        yield server


@contextmanager
def _airflow(command: tuple[str, ...], own: Mapping[str, str], log: IO[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    """In a process group of its own, so that its workers end with it."""
    process = subprocess.Popen(
        [sys.executable, "-m", *command],
        env=own,
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=log,
        start_new_session=True,
    )
    try:
        yield process
    finally:
        if process.poll() is None:
            for ending in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                    os.killpg(process.pid, ending)
                    process.wait(5)


def _passwords(path: Path, names: list[str]) -> dict[str, str]:
    known = json.loads(path.read_text("utf-8")) if path.exists() else {}
    passwords = {name: known.get(name) or secrets.token_urlsafe(12) for name in names}
    path.touch(0o600)
    path.write_text(json.dumps(passwords), "utf-8")
    return passwords


def _secret(path: Path) -> bytes:
    path.touch(0o600)
    if not path.stat().st_size:
        path.write_text(secrets.token_hex(64))
    return path.read_bytes()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
