import duckdb
import pytest
from hypothesis import given, settings, strategies as st

from bythebook.core import Refused
from bythebook.lineage.columns import resolve

KNOWN = {"t": ["a", "b", "c"], "u": ["a", "d"]}


def resolved(sql):
    return resolve(sql, "duckdb", KNOWN, lambda parts: parts[-1])


def names(refs):
    return " ".join(sorted(map(str, set(refs))))


@pytest.mark.parametrize(
    ("sql", "reads", "selects_by"),
    [
        ("select a as x from db.main.t where b > 0", "t.a", "t.b"),
        ("with t2 as (select a + b as s from t), t3 as (select * from t2) select s as x from t3", "t.a t.b", ""),
        ("with u as (select b as d from t) select d as x from u", "t.b", ""),
        ("select case when c > 0 then d end as x from t join u on t.a = u.a", "t.c u.d", "t.a u.a"),
        ("select d as x from t join u using (a)", "u.d", "t.a u.a"),
        ("select b as x from t union all select d as y from u", "t.b u.d", ""),
        ("select sum(b) over (partition by c) as x from t", "t.b t.c", ""),
        ("select sum(b) as x from t group by c having min(a) > 0", "t.b", "t.a t.c"),
        ("select (select max(d) from u where u.a = t.a) as x from t", "u.d", "t.a u.a"),
        ("select b as x from t where a in (select d from u)", "t.b", "t.a u.d"),
        ("select 1 as x from t", "", ""),
    ],
)
def test_a_column_is_followed_to_its_tables(sql, reads, selects_by):
    found = resolved(sql)
    assert (names(found.columns["x"].reads), names(found.selects_by)) == (reads, selects_by)


@pytest.mark.parametrize(
    "sql", ["select from where", "drop table t", "select " + "(" * 3000 + "1" + ")" * 3000], ids=len
)
def test_what_is_no_readable_query_is_refused(sql):
    with pytest.raises(Refused):
        resolved(sql)


SUMS = st.lists(st.sampled_from("abc"), min_size=1, max_size=3).map(" + ".join)


@settings(max_examples=40)
@given(st.lists(st.tuples(SUMS, SUMS, SUMS, st.booleans()), min_size=1, max_size=15))
def test_a_column_reads_just_those_whose_change_moves_it(layers):
    sql = "select a, b, c from t"
    for depth, (a, b, c, is_cte) in enumerate(layers):
        select = f"select {a} as a, {b} as b, {c} as c from"
        sql = f"with l{depth} as ({sql}) {select} l{depth}" if is_cte else f"{select} ({sql}) as l{depth}"
    with duckdb.connect() as engine:
        engine.sql("create table t as from (values (1, 0, 0), (0, 1, 0), (0, 0, 1)) as unit (a, b, c)")
        by_output = zip(*engine.sql(sql).fetchall(), strict=True)
    moved = [names(f"t.{name}" for name, by in zip("abc", one, strict=True) if by) for one in by_output]
    assert [names(one.reads) for one in resolved(sql).columns.values()] == moved
