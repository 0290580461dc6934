"""SQL and Jinja whose result hangs on the clock, on chance or on the order of rows."""

import random
from dataclasses import replace

import duckdb
import pytest

from bythebook.engine.guard import chance_in_jinja, chance_in_sql
from bythebook.engine.ordering import order_objections
from bythebook.engine.relations import Relations, TableShape
from bythebook.engine.text_values import vocabulary_of

TABLES = {
    "loans": TableShape(("id", "customer", "amount", "state"), ("id",), {"state": ("A", "B")}),
    "customers": TableShape(("customer", "town"), ("customer",)),
}
MODELS = {
    "renamed": "with loans as (select id as loan, amount from main.loans) select loan, amount from loans",
    "doubled": "select id, amount from loans union all select id, -amount from loans",
    "seed": "select cast(k as varchar) as k, cast(v as int) as v from (values ('a', '1'), ('b', '1')) as s (k, v)",
}
BY_CUSTOMER = "select customer, sum(amount) as total from loans group by customer"
NUMBERED = "select id, customer, row_number() over (partition by customer order by amount, id) as n from loans"

TIED = [
    "select id from loans limit 2",
    "select id from loans order by amount limit 2",
    "select id from loans order by amount offset 2",
    "select id from loans order by amount fetch first 2 rows only",
    "select id, (select town from customers limit 1) as town from loans",
    "select id from loans where id in (select id from loans order by amount desc limit 1)",
    "with top as (select id from loans order by state limit 1) select id from top",
    "select id, row_number() over () as n from loans",
    "select id, row_number() over (partition by customer order by amount) as n from loans",
    "select id from loans qualify row_number() over (order by amount) = 1",
    "select id, row_number() over w as n from loans window w as (order by amount)",
    "select id, lag(amount) over (order by state) as n from loans",
    "select id, lead(id) over (partition by customer order by amount) as n from loans",
    "select id, sum(amount) over (order by state rows unbounded preceding) as n from loans",
    "select id, sum(amount) over (order by state rows between 1 preceding and 1 following) as n from loans",
    "select distinct on (customer) customer, id from loans order by customer, amount",
    "select customer, string_agg(state, '|' order by amount) as n from loans group by customer",
    "select id, row_number() over (order by c.customer) as n from loans join customers as c using (customer)",
    "select c.town, row_number() over (order by l.id) as n from loans as l cross join customers as c",
    "select c.town, row_number() over (order by l.id) as n from customers c left join loans l using (customer)",
    "select amount, row_number() over (order by id) as n from doubled",
    "select k from seed order by v limit 1",
    "select id, amount from loans union all select customer, 1 from customers order by amount limit 1",
    f"select customer from ({BY_CUSTOMER}) as t order by total limit 1",
    f"{BY_CUSTOMER} order by total limit 1",
    f"select id, row_number() over (order by customer) as m from ({NUMBERED}) as t",
]
SETTLED = [
    "select id from loans order by amount, id limit 2",
    "select id, amount from loans order by 2, 1 limit 2",
    "select amount from loans order by amount desc limit 1",
    "select state, amount from loans order by all limit 1",
    "select customer from customers where exists (select 1 from loans limit 1)",
    "select period_end from reporting_period limit 1",
    "select max(amount) as most from loans limit 1",
    "select amount from loans where id = 3 limit 1",
    NUMBERED,
    "select id, row_number() over w as n from loans window w as (order by amount, id)",
    "select id, rank() over (order by amount) as n, sum(amount) over (order by state) as m from loans",
    "select id, sum(amount) over (rows between unbounded preceding and unbounded following) as n from loans",
    "select id, lag(amount) over (partition by customer order by id) as n from loans",
    "select distinct on (customer) customer, id from loans order by customer, amount, id",
    "select customer, string_agg(state, '|' order by state) as n from loans group by customer",
    "select customer, string_agg(distinct state, '|' order by state) as n from loans group by customer",
    "select customer, string_agg(state, '|' order by id) as n from loans group by customer",
    "select town, row_number() over (order by id) as n from loans left join customers as c using (customer)",
    "select amount, row_number() over (order by amount, loan) as n from renamed",
    "select v from seed order by k limit 1",
    f"select total from ({BY_CUSTOMER}) as t order by customer limit 1",
    f"{BY_CUSTOMER} order by total, customer limit 1",
    "select state, row_number() over (order by sum(amount), state) as n from loans group by state",
    "select state, row_number() over (order by state) as n from (select distinct state from loans) as t",
    f"select id, row_number() over (order by customer) as m from ({NUMBERED}) as t where n = 1",
]


@pytest.mark.parametrize("sql", TIED)
def test_a_choice_among_rows_that_may_tie_is_refused(sql):
    [objection] = order_objections(sql, Relations(TABLES, MODELS))
    assert "tie" in objection.en


@pytest.mark.parametrize("sql", SETTLED)
def test_an_order_without_ties_is_allowed_and_gives_one_result_however_the_rows_lie(sql):
    assert order_objections(sql, Relations(TABLES, MODELS)) == ()
    dice, results = random.Random(1), set()
    loans = [(n, dice.randrange(3), dice.randrange(3), dice.choice("AB")) for n in range(12)]
    with duckdb.connect() as connection:
        connection.execute("create table reporting_period as select date '2026-09-30' as period_end")
        connection.execute("create table customers as from (values (0, 'x'), (1, 'x'), (5, 'y')) t (customer, town)")
        for _ in range(4):
            rows = ", ".join(map(str, dice.sample(loans, len(loans))))
            connection.execute(f"create or replace table loans as from (values {rows}) t (id, customer, amount, state)")
            for name, model in MODELS.items():
                connection.execute(f"create or replace view {name} as {model}")
            results.add(tuple(sorted(map(str, connection.execute(sql).fetchall()))))
    assert len(results) == 1


def test_a_proof_is_not_kept_for_a_table_whose_key_has_changed():
    rekeyed = TABLES | {"loans": replace(TABLES["loans"], key=("id", "state"))}
    assert [len(order_objections(NUMBERED, Relations(tables, MODELS))) for tables in (TABLES, rekeyed)] == [0, 1]


@pytest.mark.parametrize(
    "sql",
    [
        "select a from t where d < current_date",
        "select a from t where d < now()",
        "select a from t where d < today()",
        "select a from t where d < localtimestamp",
        "select a from t where d < cast('today' as date)",
        "select a from t where d < timestamp 'now'",
        'select "current_date" from t',
        "select a from t where random() < 0.5",
        "select uuid() from t",
        "select min(rowid) from t",
        "select a from t using sample 10",
        "select any_value(a) from t",
        "select first(a) from t",
        "select arg_max(a, b) from t",
        "select a from t asof join u on t.d >= u.d",
        "select a from t positional join u",
    ],
)
def test_sql_that_reads_the_clock_or_chance(sql):
    assert chance_in_sql(sql)


@pytest.mark.parametrize(
    ("text", "is_refused"),
    [
        ("date '{{ run_started_at.date() }}'", True),
        ("date '{{ modules.datetime.date.today() }}'", True),
        ("{% set d = modules.datetime.datetime.now(modules.pytz.utc) %}", True),
        ("{% set clock = modules.datetime.datetime.utcnow %}", True),
        ("{{ modules.datetime.date['today']() }}", True),
        ("{{ [1, 2] | random }}", True),
        ("{{ range(9) | map('string') | list\n | random }}", True),
        ("'{{ invocation_id }}'", True),
        ("vars: {day: \"{{ run_started_at.strftime('%F') }}\"}", True),
        ("{# not {{ run_started_at }} #} -- today() is refused", False),
        ("{% set today = 'period_end' %}{{ today }}, loans.created_at", False),
        ("{{ has('loans.created_at', 'x') }} {{ modules.datetime.date(2026, 7, 1) }}", False),
    ],
)
def test_jinja_that_reads_the_clock_or_chance(text, is_refused):
    assert bool(chance_in_jinja(text)) is is_refused


@pytest.mark.parametrize(
    ("sql", "known", "is_closed"),
    [
        ("select state as x from loans", "AB", True),
        ("select case when state = 'B' then 'P' else 'Q' end as x from loans", "PQ", True),
        ("with t as (select state from loans) select coalesce(max(state), 'N') as x from t", "ABN", True),
        ("select k as x from seed union all select cast('C' as varchar)", "abC", True),
        ("select coalesce(town, 'N') as x from customers", "N", False),
        ("select lower(state) as x from loans", "", False),
    ],
)
def test_the_values_of_a_text_column(sql, known, is_closed):
    found = vocabulary_of("fact", "x", Relations(TABLES, MODELS | {"fact": sql}))
    assert (found.known, found.is_closed) == (set(known), is_closed)
