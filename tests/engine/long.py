"""All the pack's forms on Spark, which takes too long for every change. Run it with `pytest tests/engine/long.py`."""

from tests.engine.test_spark import on_spark, require_as_on_duckdb, spark as spark
from tests.support.whole_bank import computed_again


def test_spark_gives_the_whole_banks_cells_as_duckdb_does(whole_bank):
    on_spark(whole_bank)
    by_spark, by_duckdb = computed_again(whole_bank)
    assert [pair for pair in zip(by_spark.figures, by_duckdb.figures, strict=True) if pair[0] != pair[1]] == []


def test_two_executors_give_the_six_forms_cells_and_rows(bank, reference, spark, monkeypatch):
    require_as_on_duckdb(bank, reference, spark, monkeypatch, ("G", "S"), "S63_I[1.1.5.C]")
