"""A bank's Airflow, set up as docs/guides/deployment.md says. Every component has a machine of its own."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from bythebook.orchestration.local import environment
from bythebook.orchestration.server import Server
from tests.deployment.services import HOST, PATIENCE, Redis, SeaweedFS, Service
from tests.support import postgres
from tests.support.live_airflow import LiveAirflow, free_port, until

AIRFLOW = str(Path(sys.executable).with_name("airflow"))
_PROGRAMS = {
    "api-server": ["api-server"],
    "scheduler": ["scheduler", "--skip-serve-logs"],
    "dag-processor": ["dag-processor"],
    "worker-1": ["celery", "worker", "--skip-serve-logs", "--celery-hostname", "celery@worker-1"],
    "worker-2": ["celery", "worker", "--skip-serve-logs", "--celery-hostname", "celery@worker-2"],
}
# Airflow's defaults take minutes to notice a loss, and expect a machine that has nothing else to do.
_TIMES = {
    "AIRFLOW__CORE__MAX_TASK_RETRY_DELAY": "30",
    "AIRFLOW__CORE__DAGBAG_IMPORT_TIMEOUT": "300",
    "AIRFLOW__CELERY__OPERATION_TIMEOUT": "30",
    "AIRFLOW__DAG_PROCESSOR__DAG_FILE_PROCESSOR_TIMEOUT": "300",
    "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "3600",
    "AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT": "60",
    "AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT": "150",
    "AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT_CHECK_INTERVAL": "20",
    "AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT": "60",
    "AIRFLOW__WORKERS__MIN_HEARTBEAT_INTERVAL": "5",
}


class Component(Service):
    """Each start is on a new machine, with a fresh copy of the project, an empty home and an empty TMPDIR."""

    def __init__(self, name, project, folder, settings, port=None):
        machine = folder / name
        self.project, self.task_logs = project, folder / "task-logs" / name
        own = environment(machine / "project/dags", machine / "airflow") | {
            "HOME": str(machine),
            "TMPDIR": str(machine / "tmp"),
            "AIRFLOW__LOGGING__BASE_LOG_FOLDER": str(self.task_logs),
        }
        super().__init__([AIRFLOW, *_PROGRAMS[name]], machine, folder / f"{name}.log", own | settings, port)

    def start(self):
        self.install()
        super().start()

    def install(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.project.copy(self.folder / "project")
        (self.folder / "tmp").mkdir()

    def airflow(self, *arguments):
        done = subprocess.run([AIRFLOW, *arguments], env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


class Site:
    def __init__(self, folder, project, database, s3, redis):
        self.postgres, self.s3, self.redis = database, s3, redis
        self.records, port = database.new_database(), free_port()
        settings = _settings(database.new_database().url, redis.url, port) | s3.access
        sealing = settings | {"BYTHEBOOK_SEAL_KEY": str(folder / "seal.pem")}
        self.api = Component("api-server", project, folder, sealing, port)
        self.workers = [Component(name, project, folder, sealing) for name in ("worker-1", "worker-2")]
        others = [Component(name, project, folder, settings) for name in ("scheduler", "dag-processor")]
        self.components = [self.api, *others, *self.workers]
        self._passwords = {"admin": secrets.token_hex()}
        server = Server(f"http://{HOST}:{port}", self._passwords, self.api.log, self.api.environment, [])
        self.airflow = LiveAirflow(server, project)

    def start(self):
        self.api.install()
        self.api.airflow("db", "migrate")
        admin = "-u", "admin", "-f", "The", "-l", "Admin", "-e", "admin@example.com", "-r", "Admin"
        self.api.airflow("users", "create", *admin, "-p", self._passwords["admin"])
        for component in self.components:
            component.start()
        self.api.wait()
        url = urlsplit(self.records.url)
        place = {"host": url.hostname, "port": url.port, "schema": url.path[1:]}
        account = {"login": url.username, "password": postgres.PASSWORD}
        self._add("/api/v2/connections", {"connection_id": "records", "conn_type": "postgres"} | place | account)
        # Without this, Airflow's menu has no link to the workbench.
        reading_plugins = {"action": {"name": "can_read"}, "resource": {"name": "Plugins"}}
        self._add("/auth/fab/v1/roles", {"name": "Workbench", "actions": [reading_plugins]})

    def add_user(self, login, first_name, last_name):
        password = self._passwords[login] = secrets.token_hex()
        names = {"username": login, "first_name": first_name, "last_name": last_name}
        account = {"email": f"{secrets.token_hex(4)}@example.com", "password": password}
        self._add("/auth/fab/v1/users", names | account | {"roles": [{"name": "User"}, {"name": "Workbench"}]})

    def until(self, find, what):
        """Waits through Airflow's own outages. A component that has exited is started again, as systemd would."""

        def attempt():
            for component in self.components:
                if component.has_died:
                    component.start()
            with suppress(httpx.HTTPError, json.JSONDecodeError):
                return find()

        return until(attempt, what, PATIENCE)

    def unpause(self, dag):
        admin = self.airflow.client("admin")
        self.until(lambda: admin.patch(f"/api/v2/dags/{dag}", json={"is_paused": False}).is_success, f"{dag} to parse")

    def _add(self, path, body):
        reply = self.airflow.client("admin").post(path, json=body)
        assert reply.is_success, reply.text


def _settings(database, broker, port):
    return _TIMES | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "AIRFLOW__CORE__AUTH_MANAGER": "airflow.providers.fab.auth_manager.fab_auth_manager.FabAuthManager",
        "AIRFLOW__CORE__EXECUTOR": "CeleryExecutor",
        "AIRFLOW__CORE__FERNET_KEY": secrets.token_urlsafe(32) + "=",
        "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": database.replace("postgresql:", "postgresql+psycopg2:"),
        "AIRFLOW__CELERY__BROKER_URL": broker,
        "AIRFLOW__CELERY__SYNC_PARALLELISM": "1",
        "AIRFLOW__CELERY__WORKER_CONCURRENCY": "1",
        "AIRFLOW__DAG_PROCESSOR__PARSING_PROCESSES": "1",
        "AIRFLOW__API__HOST": HOST,
        "AIRFLOW__API__PORT": str(port),
        "AIRFLOW__API__BASE_URL": f"http://{HOST}:{port}",
        "AIRFLOW__API__SECRET_KEY": secrets.token_hex(),
        "AIRFLOW__API_AUTH__JWT_SECRET": secrets.token_hex(64),
    }


@contextmanager
def running(folder, project):
    with ExitStack() as stack:
        database = stack.enter_context(postgres.running())
        s3, redis = SeaweedFS(folder / "s3", folder / "s3.log"), Redis(folder / "redis", folder / "redis.log")
        site = Site(folder, project, database, s3, redis)
        for service in (s3, redis, *site.components):
            stack.callback(service.kill)
        for service in (s3, redis):
            service.start()
            service.wait()
        yield site
