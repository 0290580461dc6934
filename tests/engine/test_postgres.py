import csv
import io
import json
import random
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier
from urllib.parse import urlsplit

import pytest

from bythebook.core import Period, Stored
from bythebook.filing.opening.awaited_tables import tables_to_come
from bythebook.filing.records import Request
from bythebook.harness.identity import KeyRegistered
from bythebook.harness.journal import Journal, JournalKind
from bythebook.harness.logbook import Logbook
from bythebook.intake.warehouse import warehouse
from bythebook.orchestration.asking import Ask, Choice
from bythebook.orchestration.local import local_airflow
from bythebook.rulebook.project import Project
from tests.support import ROOT
from tests.support.project import LOANS, exact_cells, expected_cells, refused, tiny_project

QUERY = "select loan_id, granted_on, amount, duration, payments, status from loan where granted_on <= :period_end"


def settle(project, lines):
    project.edit("bythebook.yaml", "mode: test\n", f"mode: test\n{lines}\n")


def shared(root, files):
    project = tiny_project(root)
    settle(project, f"store: {{connection: pg, files: 'file://{files}'}}\nseals: {{copies: 'file://{files}-seals'}}")
    return project


def with_warehouse(project, database, query=QUERY):
    settle(project, "warehouse: pg")
    (project.root / "rulebook/sources.yaml").write_text(json.dumps({"loans": {"owner": "Credit", "query": query}}))
    database(
        "create table loan (loan_id int, granted_on date, amount numeric, duration int, payments numeric, status text)"
    )


def load(database):
    database("copy loan from stdin (format csv, header, delimiter ';')", io.StringIO(LOANS))


def test_postgresql_gives_the_cells_that_duckdb_does(sample, reference, database):
    settle(bank := sample("2026-09"), "engine: pg")
    on_postgres = bank.run(data=reference / "bank/extracts/2026-09")
    assert on_postgres.code == 0, on_postgres.out
    assert bank.cells("r-0002") == bank.cells("r-0001")
    cells, expected = exact_cells(bank, "r-0002"), expected_cells(reference, "2026-09")
    assert len(expected) > 1000
    assert {cell: cells.get(cell, 0) for cell in expected} == expected
    assert database("select tup_inserted from pg_stat_database where datname = current_database()")[0][0] > 1000
    assert database("select nspname from pg_namespace where nspname like 'bythebook%'") == []


def test_postgresql_ranks_a_list_by_code_point_as_duckdb_does(shapes, database):
    settle(shapes, "engine: pg")
    assert shapes.run().json["digest"] == shapes.find("r-0001").digest


def test_machines_that_share_no_disk_file_one_return_and_a_backup_restores_it(
    tmp_path, database, postgres_server, monkeypatch
):
    first, second, third = (shared(tmp_path / name, tmp_path / "files") for name in "abc")
    assert first.run().code == 0
    shutil.rmtree(first.root)
    second.sign("r-0001")
    shutil.rmtree(second.root)
    shutil.rmtree(third.root / "data")
    assert third("release", "r-0001", "--out", "out").code == 0
    assert not list(third.root.rglob("*.db"))

    restored, dump = postgres_server.new_database(), tmp_path / "records.dump"
    subprocess.run([database.programs / "pg_dump", "-Fc", "-f", dump, database.url], check=True)
    subprocess.run([database.programs / "pg_restore", "-d", restored.url, dump], check=True)
    monkeypatch.setenv("BYTHEBOOK_CONN_PG", restored.url)
    later = shared(tmp_path / "later", shutil.copytree(tmp_path / "files", tmp_path / "copy"))
    shutil.copytree(third.root / "seals", later.root / "seals")
    assert later("audit", "r-0001").code == 0
    assert later("replay", "r-0001").code == 0

    [kept] = (path for path in (tmp_path / "copy").rglob("*") if path.is_file() and path.read_bytes() == LOANS.encode())
    kept.chmod(0o600)
    kept.write_text(LOANS.replace("2400", "2500"))
    assert later("audit", "r-0001").code == 3


@pytest.mark.parametrize("default", ["read committed", "repeatable read", "serializable"])
def test_writers_at_the_same_moment_make_one_set_of_tables_one_chain_and_distinct_ids(tmp_path, database, default):
    database(f"alter database {urlsplit(database.url).path[1:]} set default_transaction_isolation = '{default}'")
    project, together, ids = shared(tmp_path / "a", tmp_path / "files"), Barrier(4, timeout=60), []

    def write(name):
        with closing(Project.find(project.root)) as opened:
            together.wait()
            for number in range(10):
                Logbook.KEYS.append(opened.store, name, KeyRegistered(key=str(number)))
                ids.append(Journal.open(opened.store, JournalKind("trial"), "subject", name, Stored()).number)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, "wxyz"))
    entries = Logbook.KEYS.entries(Project.find(project.root).store)
    assert len({(entry.actor, entry.subject) for entry in entries if entry.act == KeyRegistered.act}) == 40
    assert sorted(ids) == [*range(1, 41)]


def test_the_warehouse_gives_the_figures_that_files_do_in_any_order_of_rows(tiny, database):
    with_warehouse(tiny, database)
    request = Request(entity="berka", period=Period.parse("1998"), data="warehouse")
    assert tables_to_come(Project.find(tiny.root), request, 0) == ["loans"]
    load(database)
    assert tables_to_come(Project.find(tiny.root), request, 0) == []
    first = tiny.run(data="warehouse")
    assert first.code == 0, first.out
    events = map(json.loads, (tiny.root / ".bythebook/lineage.jsonl").read_text("utf-8").splitlines())
    read = {(one["namespace"], one["name"]) for event in events for one in event["inputs"]}
    url = urlsplit(database.url)
    assert (f"postgres://{url.hostname}:{url.port}", f"{url.path[1:]}.public.loan") in read
    database("update loan set status = status where loan_id = 1")
    assert tiny.run("--user", "another", data="warehouse").json["digest"] == first.json["digest"]
    assert tiny.run().code == 0
    assert tiny.cells("r-0003") == tiny.cells("r-0001")
    database("drop table loan")
    assert tiny("replay", "r-0001").code == 0


def test_the_warehouse_is_read_as_it_stood_at_one_moment_and_never_written(tiny, database, tmp_path):
    with_warehouse(tiny, database)
    load(database)
    database("create function purge() returns int language sql as 'delete from loan returning 1'")
    with warehouse(database.url, "it's", Period.parse("1998")) as source:
        source.unload("select *, :entity as entity from loan where status like '%'", tmp_path / "before")
        database("delete from loan where loan_id = 1")
        source.unload("select *, :entity as entity from loan;", tmp_path / "after")
    with refused("read-only"), warehouse(database.url, "it's", Period.parse("1998")) as source:
        source.unload("select purge()", tmp_path / "none")
    assert (tmp_path / "after").read_text() == (tmp_path / "before").read_text()
    assert (tmp_path / "after").read_text().count("it's") == 4
    assert database("select count(*) from loan") == [(3,)]


def test_only_a_parameter_is_filled_into_a_query_and_all_else_reaches_postgresql_as_written(database, tmp_path):
    parts = {
        ":period_end::date": "1998-12-31",
        "(:period_start::text)": "1998-01-01",
        "extract(year from :year_start::date)": "1998",
        ":entity||'%s'": "it's 100%%s",
        "'at 12:30 :entity %(x)s;'": "at 12:30 :entity %(x)s;",
        "'it''s :noon'": "it's :noon",
        r"E'\\:a \':b'": r"\:a ':b",
        r"'C:\'": "C:\\",
        "$q$ :a ' $$ $q$": " :a ' $$ ",
        "'贷款😀:余额'": "贷款😀:余额",
        "7 % 4 /* :a /* it's; */ :b */": "3",
        "(array[5, 6])[1:cardinality(array[1])]": "{5}",
        '1 as ":entity"': "1",
        "2 -- as at :noon; 5%\r\n": "2",
    }
    chance = random.Random(7)
    with warehouse(database.url, "it's 100%", Period.parse("1998")) as source:
        for _ in range(100):
            chosen = chance.sample(sorted(parts), 4)
            query = f"-- :top\nselect {', '.join(chosen)}{chance.choice(['', ';', ' ;; -- :end', '; /* ; */'])}"
            source.unload(query, tmp_path / "rows")
            assert [*csv.reader((tmp_path / "rows").read_text("utf-8").splitlines())][1] == [parts[p] for p in chosen]
            assert source.has_rows(query)
        slips = {"select :perod_end": ":perod_end", "select 1; select 2": "one statement", "select 'a": "never closed"}
        for query, says in slips.items():
            with refused(says):
                source.has_rows(query)


def test_a_dag_takes_the_store_the_warehouse_and_the_engine_from_airflows_connections(tmp_path, database, monkeypatch):
    project = shared(tmp_path / "project", tmp_path / "files")
    with_warehouse(project, database)
    load(database)
    settle(project, "engine: pg")
    (project.root / "dags").mkdir()
    dag = (ROOT / "dags/periodic_filing.py").read_text().replace('"editions"', f'"file://{tmp_path}/editions"')
    (project.root / "dags/filing.py").write_text(
        f"{dag}\nimport os\nos.environ['AIRFLOW_CONN_PG'] = {database.url!r}\n"
    )
    monkeypatch.delenv("BYTHEBOOK_CONN_PG")
    with local_airflow(project.root / "dags", tmp_path / "airflow") as airflow:
        airflow.trigger("periodic_filing", {"period": "1998", "data": "warehouse", "user": "maker"})
        airflow.answer(Ask.SIGN.subject("berka", Period.parse("1998")), Choice.YES, "checker")
        assert airflow.outcome(wait=240) == "success", airflow.log.read_text()[-5000:]
    assert "40218" in (tmp_path / "editions/berka_1998_r-0001_TEST/L1.csv").read_text("utf-8")
