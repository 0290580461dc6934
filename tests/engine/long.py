"""Whole banks on Spark and PostgreSQL, which take too long for every change. Run `pytest tests/engine/long.py`."""

from tests.engine.test_postgres import settle
from tests.engine.test_spark import on_spark, spark as spark
from tests.support.project import exact_cells, expected_cells
from tests.support.whole_bank import computed_again


def test_spark_gives_the_whole_banks_cells_as_duckdb_does(whole_bank):
    on_spark(whole_bank)
    by_spark, by_duckdb = computed_again(whole_bank)
    assert [pair for pair in zip(by_spark.figures, by_duckdb.figures, strict=True) if pair[0] != pair[1]] == []


def test_two_executors_give_the_cells_and_rows_that_duckdb_does(bank, reference, spark, monkeypatch):
    def traced(run):
        hows = (["G01_II[1.A]", "--by", "currency"], ["S63_I[1.1.5.C]", "--rows"])
        return [bank("trace", run, *how, "--user", "maker").out for how in hows]

    data = reference / "bank/extracts/2026-09"
    on_duckdb, rows = bank.run(data=data), traced("r-0001")
    on_spark(bank)
    fetched, frame = [], type(spark.range(1))
    collect = frame.collect
    monkeypatch.setattr(frame, "collect", lambda self: fetched.append(len(found := collect(self))) or found)
    answer = bank.run(data=data)

    assert answer.code == 0, answer.out
    assert answer.json["digest"] == on_duckdb.json["digest"]
    cells, expected = exact_cells(bank, "r-0002"), expected_cells(reference, "2026-09")
    assert {cell: cells.get(cell, 0) for cell in expected} == expected
    assert any(figure for cell, figure in expected.items() if cell.startswith("G01[") and cell.endswith(".B]"))
    assert traced("r-0002") == rows
    assert "USD" in rows[0]
    assert len(rows[1].splitlines()) > 1

    run = bank.find("r-0002")
    assert run.diagnoses == bank.find("r-0001").diagnoses
    assert 0 < max(fetched) <= max(len(form.cells) for form in run.forms.values()) < run.snapshot.tables["loans"].rows
    executors = spark.sparkContext._jsc.sc().statusStore().executorList(True)
    tasks = {(one := executors.apply(at)).id(): one.completedTasks() for at in range(executors.size())}
    assert [done > 0 for name, done in tasks.items() if name != "driver"] == [True, True]
    assert [schema.name for schema in spark.catalog.listDatabases()] == ["default"]


def test_postgresql_gives_the_whole_banks_cells_as_duckdb_does(whole_bank, database):
    settle(whole_bank, "engine: pg")
    on_postgres, on_duckdb = computed_again(whole_bank)
    assert [pair for pair in zip(on_postgres.figures, on_duckdb.figures, strict=True) if pair[0] != pair[1]] == []
    assert database("select tup_inserted from pg_stat_database where datname = current_database()")[0][0] > 10_000
