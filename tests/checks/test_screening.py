"""A screen finds a row exactly when one of its queries does."""

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bythebook.checks import gx
from bythebook.checks.screening import screens
from bythebook.core.period import Period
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
def test_a_screen_agrees_with_its_members(database, queries, rows):
    def finds(query):
        return bool(database.execute(query.replace("{batch}", "t")).fetchall())

    database.execute("create or replace table t (a integer, b integer)")
    for row in rows:
        database.execute("insert into t values (?, ?)", row)
    found = screens(dict(enumerate(queries)))
    assert sorted(member for screen in found for member in screen.members) == list(range(len(queries)))
    for screen in found:
        assert finds(screen.query) == any(finds(queries[member]) for member in screen.members)


def test_screened_results_are_those_of_each_check_alone(tmp_path):
    engine = Engine(tmp_path, Period.parse("2026"), {})
    engine.load_text("t", {"a": ["1", "2", "x"]})
    tests = ["a = 'y'", "a = '2'", "cast(a as integer) > 5", "a = '{z}'"]
    checks = [(gx.UNEXPECTED_ROWS, {"unexpected_rows_query": f"select a from {{batch}} where {t}"}) for t in tests]
    assert len(screens({n: check["unexpected_rows_query"] for n, (_, check) in enumerate(checks)})) == 1
    results = gx.screened(engine, "t", checks, ["a"])
    assert results == gx.validate(engine, "t", checks, ["a"])
    assert [(one.success, bool(one.error)) for one in results] == [(1, 0), (0, 0), (0, 1), (1, 0)]


def test_a_check_that_tests_its_own_alias_is_run_alone(tmp_path):
    engine = Engine(tmp_path, Period.parse("2026"), {})
    engine.load_text("t", {"a": ["xy"]})
    query = "select a, length(a) as found from {batch} where found > 1"
    [result] = gx.screened(engine, "t", [(gx.UNEXPECTED_ROWS, {"unexpected_rows_query": query})], ["a"])
    assert (result.success, result.count) == (False, 1)
