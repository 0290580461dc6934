"""Follows a DAG run through the outages, and holds a task still so that a crash meets it in the middle of its work."""

import time
from contextlib import closing, contextmanager

import psycopg2

from bythebook.orchestration.asking import Choice

_ENDED = ("success", "failed", "upstream_failed")


class WatchedRun:
    """The latest run of that DAG."""

    def __init__(self, site, dag):
        self.site, self.dag = site, dag
        self.id = site.until(lambda: self._get(f"/dags/{dag}/dagRuns?order_by=-id")["dag_runs"], dag)[0]["dag_run_id"]
        self._path = f"/dags/{dag}/dagRuns/{self.id}"

    def task(self, task):
        return self.site.until(lambda: self._get(f"{self._path}/taskInstances/{task}"), task)

    def reaches(self, task, state):
        def is_there():
            found = self.task(task)["state"]
            assert found == state or found not in _ENDED, (task, found, self.log(task)[-3000:])
            return found == state

        self.site.until(is_there, f"{task} to be {state}")

    def result(self, task):
        return self._get(f"{self._path}/taskInstances/{task}/xcomEntries/return_value")["value"]

    @contextmanager
    def locked(self):
        """Nobody else can read or write the journal."""
        with closing(psycopg2.connect(self.site.records.url)) as connection:
            connection.cursor().execute("lock table journal")
            yield

    def held(self):
        """Waits until a task has met that lock, and returns its id."""
        self.site.until(lambda: self.site.records("select pid from pg_locks where not granted"), "a task to wait")
        [task] = self._get(f"{self._path}/taskInstances?state=running")["task_instances"]
        return task["task_id"]

    @contextmanager
    def holding(self, after):
        """The task after that one is in the middle of its work, and cannot go on. Gives its id."""
        self.reaches(after, "success")
        with self.locked():
            yield self.held()

    def says_yes(self, task, login):
        """Answers under Required Actions."""
        self.reaches(task, "awaiting_input")
        time.sleep(10)  # Airflow fails a task that resumes before its scheduler has seen it park
        path = f"{self._path}/taskInstances/{task}/-1/hitlDetails"
        options = [option for option in self._get(path)["options"] if option.startswith(Choice.YES)]
        self.site.airflow.api("PATCH", path, login, chosen_options=options, params_input={"comment": ""})

    def outcome(self):
        return self.site.until(lambda: (state := self._get(self._path)["state"]) in _ENDED and state, "the end")

    def logs(self, task="*"):
        """What each worker logged for that task, if it ran any of it."""
        pattern = f"dag_id={self.dag}/run_id={self.id}/task_id={task}/**/*.log"
        found = {worker: sorted(worker.task_logs.glob(pattern)) for worker in self.site.workers}
        return {worker: "".join(path.read_text("utf-8") for path in paths) for worker, paths in found.items() if paths}

    def log(self, task):
        return "".join(self.logs(task).values())

    def _get(self, path):
        return self.site.airflow.client("admin").get(f"/api/v2{path}").raise_for_status().json()
