"""One local Airflow for the tests of DAGs, since it takes longer to start than most of them take to run."""

import sqlite3
from contextlib import ExitStack, closing, contextmanager

from bythebook.orchestration.local import local_airflow


class SharedAirflow:
    """Its DAGs folder lies behind a link, which each test points at its own project."""

    def __init__(self, home):
        self._home, self._stack, self._airflow = home, ExitStack(), None

    @contextmanager
    def __call__(self, project):
        link = self._home / "project"
        link.unlink(missing_ok=True)
        link.symlink_to(project.root)
        self._airflow = self._airflow or self._stack.enter_context(local_airflow(link / "dags", self._home))
        self._airflow.log.write_text("")
        try:
            yield self._airflow
        except BaseException:
            self.close()  # It may be in the middle of a run.
            raise

    def task_states(self, dag):
        """Of the DAG's latest run. A mapped task's id is followed by its index."""
        query = """
            select task_id || iif(map_index < 0, '', '[' || map_index || ']'), state from task_instance
            where dag_id = :dag and run_id = (select run_id from dag_run where dag_id = :dag order by id desc limit 1)
        """
        with closing(sqlite3.connect(self._home / "airflow.db", timeout=60)) as database:
            return dict(database.execute(query, {"dag": dag}))

    def close(self):
        self._airflow = None
        self._stack.close()
