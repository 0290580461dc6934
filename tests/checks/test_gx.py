"""GX gives the verdict on rows, and a joined query finds a row exactly when one of its members does."""

from typing import get_args

import duckdb
import pytest
from hypothesis import given, strategies as st

from bythebook.checks import gx
from bythebook.checks.gx import join_queries
from bythebook.checks.inputs import ExactKind
from bythebook.core import Period
from bythebook.engine.engine import Engine

TESTS = [
    "a > 2",
    "a is null or b = 0",
    "not a = b",
    "a not in (select b from {batch})",
    "a = 1 -- why\n",
    "'{x}' = 'y'",
]
SHAPES = [
    "select a from {batch} where TEST",
    "select distinct b from {batch} where TEST",
    "select a, count(*) from {batch} where TEST group by a",
    "select count(*) from {batch} where TEST",
    "select count(*) from {batch} where TEST group by all",
    "select a from {batch} where TEST group by rollup (a)",
    "select a from {batch} where TEST group by a having count(*) > 1",
    "select a from {batch} where TEST limit 0",
    "select a from {batch} where TEST qualify count(*) over () > 2",
    "select unnest([]) from {batch} where TEST",
    "select a from {batch} inner join (select 1 as c) as one on c = a where TEST",
    "select a from {batch} where TEST except select b from {batch}",
]
queries = st.builds(lambda shape, test: shape.replace("TEST", test), st.sampled_from(SHAPES), st.sampled_from(TESTS))
values = st.none() | st.integers(0, 3)


@pytest.fixture(scope="module")
def database():
    with duckdb.connect() as connection:
        yield connection


@given(st.lists(queries, max_size=6), st.lists(st.tuples(values, values), max_size=4))
def test_a_joined_query_agrees_with_its_members(database, queries, rows):
    def finds(query):
        return bool(database.execute(query.replace("{batch}", "t")).fetchall())

    database.execute("create or replace table t (a integer, b integer)")
    for row in rows:
        database.execute("insert into t values (?, ?)", row)
    found = join_queries(dict(enumerate(queries)))
    assert sorted(member for joined in found for member in joined.members) == list(range(len(queries)))
    for joined in found:
        assert finds(joined.query) == any(finds(queries[member]) for member in joined.members)


def test_joined_results_are_those_of_each_check_alone(tmp_path):
    engine = Engine(tmp_path, Period.parse("2026"), {})
    engine.load_text("t", {"a": ["1", "2", "x"]})
    tests = ["a = 'y'", "a = '2'", "cast(a as integer) > 5", "a = '{z}'"]
    checks = [(gx.UNEXPECTED_ROWS, {"unexpected_rows_query": f"select a from {{batch}} where {t}"}) for t in tests]
    assert len(join_queries({n: check["unexpected_rows_query"] for n, (_, check) in enumerate(checks)})) == 1
    results = gx.validate(engine, "t", checks, ["a"], join=True)
    assert results == gx.validate(engine, "t", checks, ["a"])
    assert [(one.success, bool(one.error)) for one in results] == [(1, 0), (0, 0), (0, 1), (1, 0)]


def test_a_check_that_tests_its_own_alias_is_run_alone(tmp_path):
    engine = Engine(tmp_path, Period.parse("2026"), {})
    engine.load_text("t", {"a": ["xy"]})
    query = "select a, length(a) as found from {batch} where found > 1"
    [result] = gx.validate(engine, "t", [(gx.UNEXPECTED_ROWS, {gx.QUERY: query})], ["a"], join=True)
    assert (result.success, result.offenders) == (False, 1)


def test_every_kind_of_expectation_passes_sound_rows_and_names_the_others(tmp_path):
    """It also holds GX and SQLAlchemy to the private parts that the engine's connection rests on."""
    engine = Engine(tmp_path, Period.parse("2026"), {})
    columns = "t (id, n, m, word, nothing)"
    engine.execute(
        f"create table sound as from (values ('a', 2, 1, 'xx', null::int), ('b', 3, 2, 'yy', null)) as {columns}",
        "create table wrong as from (values ('a', 2, 9, 'z', 1), ('b', 2, 9, null, null), ('c', 9, 1, 'z', null))"
        f" as {columns}",
    )
    arguments = {
        "expect_column_values_to_not_be_null": ({"column": "word"}, "b"),
        "expect_column_values_to_be_null": ({"column": "nothing"}, "a"),
        "expect_column_values_to_be_unique": ({"column": "n"}, "ab"),
        "expect_compound_columns_to_be_unique": ({"column_list": ["n", "m"]}, ""),  # GX names no row of these
        "expect_column_values_to_be_in_set": ({"column": "word", "value_set": ["xx", "yy"]}, "ac"),
        "expect_column_values_to_not_be_in_set": ({"column": "word", "value_set": ["z"]}, "ac"),
        "expect_column_values_to_be_between": ({"column": "n", "max_value": 3}, "c"),
        "expect_column_value_lengths_to_equal": ({"column": "word", "value": 2}, "ac"),
        "expect_column_pair_values_a_to_be_greater_than_b": ({"column_A": "n", "column_B": "m"}, "ab"),
        "expect_column_pair_values_to_be_equal": ({"column_A": "n", "column_B": "twin"}, "abc"),
        "expect_table_row_count_to_be_between": ({"max_value": 2}, ""),
    }
    for table, twin in (("sound", "n"), ("wrong", "m")):
        engine.execute(f"alter table {table} add column twin int", f"update {table} set twin = {twin}")
    expectations = [(kind, arguments[kind][0]) for kind in get_args(ExactKind)]
    assert {(one.success, one.error) for one in gx.validate(engine, "sound", expectations, ["id"])} == {(True, None)}
    found = gx.validate(engine, "wrong", expectations, ["id"])
    assert [(one.success, one.error, "".join(sorted(row["id"] for row in one.rows))) for one in found] == [
        (False, None, arguments[kind][1]) for kind, _ in expectations
    ]
