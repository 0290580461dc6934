"""A PostgreSQL of the tests' own."""

import getpass
import shutil
import subprocess
import tempfile
import uuid
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import psycopg2
import pytest

from tests.support.live_airflow import free_port

PASSWORD = "p@ss {{ w/ord"


class Database:
    def __init__(self, programs, port, name):
        self.programs = programs
        self.url = f"postgresql://bank:{quote(PASSWORD, safe='')}@127.0.0.1:{port}/{name}"

    def __call__(self, statement, file=None):
        with closing(psycopg2.connect(self.url)) as connection:
            connection.autocommit = True
            cursor = connection.cursor()
            cursor.copy_expert(statement, file) if file else cursor.execute(statement)
            return cursor.fetchall() if cursor.description else None


class PostgresServer:
    def __init__(self, programs, folder):
        self._programs, self._folder, self._port = programs, folder, free_port()
        self._user = "postgres" if getpass.getuser() == "root" else None  # it will not run as root
        Path(folder, "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
        login = "-U", "bank", "--pwfile=password", "-A", "scram-sha-256"
        self._run("initdb", *login, "-E", "UTF8", "--locale=C.UTF-8", "-N")

    def start(self):
        self._run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {self._port} -k '' -F")

    def stop(self):
        """As in a crash: nothing is finished, and the next start recovers."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def new_database(self):
        name = f"d{uuid.uuid4().hex}"
        # A collation that is not DuckDB's.
        Database(self._programs, self._port, "postgres")(
            f"create database {name} template template0 locale_provider icu icu_locale 'zh'"
        )
        return Database(self._programs, self._port, name)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True)


@contextmanager
def running():
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        pytest.skip("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory() as folder:
        server = PostgresServer(Path(found).resolve().parent, folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()
