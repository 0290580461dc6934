"""What a run's engine keeps to, however it stores a table and however little memory it has."""

import json
from contextlib import closing
from decimal import Decimal

import pytest

from bythebook.compute.dbt import PROJECT, PROJECT_FILE, Workspace
from bythebook.core import Period, Refused
from bythebook.engine.engine import MEMORY, Engine, Session, Source
from bythebook.engine.opening import engine_on

PERIOD = Period.parse("1998")


def require_exact_seeds_and_constraints(cluster, tmp_path):
    def model(name, sql, *constraints):
        column = {"name": "n", "data_type": "integer", "constraints": constraints}
        config = {"materialized": "table", "contract": {"enforced": True}}
        described = json.dumps({"models": [{"name": name, "config": config, "columns": [column]}]})
        return {f"{PROJECT}/models/{name}.sql": sql, f"{PROJECT}/models/{name}.yml": described}

    twice = "select 1 as n union all select 1"
    files = {
        PROJECT_FILE: "name: p\nseeds: {+column_types: {rate: 'decimal(38,10)', label: string}}",
        f"{PROJECT}/seeds/rates.csv": "rate,label\n12345678901234567.0000000001,it's 5%\\n\n,\n",
        **model("sound", twice, {"type": "not_null"}, {"type": "check", "expression": "n > 0"}),
        **model("blank", "select cast(null as integer) as n", {"type": "not_null"}),
        **model("repeated", twice, {"type": "unique"}),
        **model("small", twice, {"type": "check", "expression": "n > 1"}),
    }
    with engine_on(cluster, tmp_path, PERIOD, {}) as engine:
        built = Workspace(tmp_path, files, engine).build(["rates", "sound", "blank", "repeated", "small"])
        assert {node.name for node in built if "constraint" in (node.error or "").lower()} == {
            "blank",
            "repeated",
            "small",
        }
        assert {node.name for node in built if not node.error} == {"rates", "sound"}
        exact = (Decimal("12345678901234567.0000000001"), "it's 5%\\n")
        assert engine.rows("select * from rates order by rate") == [exact, (None, None)]
        engine.export("rates", tmp_path / "staged")
    local = Engine(tmp_path / "local", PERIOD, {"staged": Source(tmp_path / "staged", ["rate", "label"])})
    assert local.rows("from staged") == [exact, (None, None)]


def test_seeds_stay_exact_and_constraints_hold(tmp_path):
    (folder := tmp_path / "label=a bank's files").mkdir()
    require_exact_seeds_and_constraints(None, folder)


def test_a_sum_too_wide_for_a_float_stays_exact(tmp_path):
    sql = "{{ config(materialized='table') }} select sum(n) as n from (values (9007199254740993), (2)) as t (n)"
    with engine_on(None, tmp_path, PERIOD, {}) as engine:
        Workspace(tmp_path, {PROJECT_FILE: "name: p", f"{PROJECT}/models/wide.sql": sql}, engine).build(["wide"])
        assert engine.rows("from wide") == [(9007199254740995,)]


def test_past_its_memory_the_engine_spills(tmp_path, monkeypatch):
    monkeypatch.setenv(MEMORY, "96MiB")
    with closing(Session(tmp_path)) as session:
        table = session.keep("select md5(range::varchar) as key, range as n from range(3000000)")
        assert session.rows("select count(*) > 0 from duckdb_temporary_files()") == [(True,)]
        assert session.rows(f"select count(distinct key), sum(n) from {table}") == [(3_000_000, 4_499_998_500_000)]


def test_a_memory_limit_that_is_no_size(tmp_path, monkeypatch):
    monkeypatch.setenv(MEMORY, "plenty")
    with pytest.raises(Refused, match="must be a size"):
        Session(tmp_path)
