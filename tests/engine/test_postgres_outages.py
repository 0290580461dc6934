"""The warehouse or dbt's PostgreSQL fails a run in the middle. Only a fault in the data or a query is a red line."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from bythebook.compute.dbt import Workspace
from bythebook.core import Misconfigured, Period, Refused, Unavailable
from bythebook.engine.engine import ANY_PERIOD
from bythebook.engine.postgres import scratch_schema
from bythebook.intake.warehouse import warehouse
from bythebook.store.places import place_at
from bythebook.store.store import Store
from tests.engine.test_postgres import load, settle, with_warehouse

SCHEMAS = "select nspname from pg_namespace where nspname like 'bythebook%'"


@contextmanager
def killing(database, which):
    """Ends the first other session that meets the condition."""

    def kill():
        for _ in range(2400):
            others = "from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()"
            if database(f"select pg_terminate_backend(pid) {others} and {which}"):
                return
            time.sleep(0.05)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(kill)
        yield


def test_a_run_goes_on_to_the_same_digest_after_each_outage(ran, tiny, database, postgres_server, monkeypatch):
    settle(tiny, "engine: engine")
    build = Workspace.build

    def cut_off(says):
        answer = tiny.run()
        assert (answer.code, says in answer.json.get("refused", "")) == (3, True), answer.out
        assert "mistyped" not in answer.out + answer.err
        assert tiny.find("r-0001").state == "running"

    cut_off("Give its URL in BYTHEBOOK_CONN_ENGINE")
    monkeypatch.setenv("BYTHEBOOK_CONN_ENGINE", database.url.replace(urlsplit(database.url).password, "mistyped"))
    cut_off("password authentication failed")
    monkeypatch.setenv("BYTHEBOOK_CONN_ENGINE", database.url)
    with postgres_server.down():
        cut_off("dbt's PostgreSQL cannot be reached")

    def after_a_crash(self, models):
        """The tables are now empty, and dbt builds on them without an error."""
        with postgres_server.down():
            pass
        return build(self, models)

    def losing_its_connection(self, models):
        with (self._folder / "dbt_project.yml").open("a") as project:
            project.write("\nmodels: {+pre-hook: 'select pg_sleep(60)'}\n")
        with killing(database, "wait_event = 'PgSleep'"):
            return build(self, models)

    for fault in (after_a_crash, losing_its_connection):
        with monkeypatch.context() as patch:
            patch.setattr(Workspace, "build", fault)
            cut_off("dbt's PostgreSQL cannot be reached")

    resumed = tiny.run().json
    assert (resumed["run"], resumed["digest"]) == ("r-0001", ran.find("r-0001").digest)
    assert database(SCHEMAS) == []


def test_a_warehouse_that_is_down_holds_up_a_run_and_its_signature_and_spoils_neither(tiny, database, postgres_server):
    with_warehouse(tiny, database)
    load(database)
    with postgres_server.down():
        assert "The warehouse cannot be reached" in tiny.run(data="warehouse").json["refused"]
    assert tiny.run(data="warehouse").json["run"] == "r-0001"
    with postgres_server.down():
        assert [one["rule"] for one in tiny("status", "r-0001", "--json").json["obstacles"]] == ["unreachable"]
        assert tiny("approve", "r-0001", "--user", "checker").code == 3
    tiny.sign("r-0001")


def test_the_schema_of_a_step_that_is_running_is_left_alone(database, tmp_path):
    with scratch_schema(database.url, tmp_path / "a", ANY_PERIOD, {}) as first:
        with scratch_schema(database.url, tmp_path / "b", ANY_PERIOD, {}):
            assert len(database(SCHEMAS)) == 2
        assert first.rows("select count(*) from reporting_period") == [(1,)]
        first.require_up(["Database Error in model loans: division by zero"])


def test_a_warehouses_errors_are_of_three_kinds(database, tmp_path):
    def kind_of(query, url=database.url):
        with pytest.raises((Refused, Unavailable)) as raised, warehouse(url, "bank", Period.parse("1998")) as source:
            source.unload(query, tmp_path / "rows")
        return raised.type

    with killing(database, "wait_event = 'PgSleep'"):
        assert kind_of("select pg_sleep(60)") is Unavailable
    assert {kind_of("select 1 / 0"), kind_of("select * from nowhere"), kind_of("select 'certificate'::int")} == {
        Refused
    }
    assert kind_of("select 1", f"{database.url}_mistyped") is Misconfigured
    reader = f"r{urlsplit(database.url).path[1:]}"
    database(f"create table secret (a int); create role {reader} login password 'x'")
    assert kind_of("select * from secret", f"postgresql://{reader}:x@{database.url.partition('@')[2]}") is Misconfigured
    database(f"alter database {urlsplit(database.url).path[1:]} set statement_timeout = '500ms'")
    assert kind_of("select pg_sleep(60)") is Unavailable


def test_a_wrong_password_to_the_records_is_no_outage(database, tmp_path):
    url = database.url.replace(urlsplit(database.url).password, "mistyped")
    with pytest.raises(Misconfigured, match="password authentication failed"):
        Store.shared(tmp_path, url, place_at(str(tmp_path), str))
