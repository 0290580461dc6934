"""A warehouse's own dbt project feeds a filing, as the manual says."""

import json
import shlex
from urllib.parse import unquote, urlsplit

import pytest

from bythebook.lineage.feeds import feed_of
from bythebook.lineage.graph import ColumnRef, Dataset, DatasetKind, Derivation
from bythebook.rulebook.sources import Registration
from tests.support.docs import blocks
from tests.support.project import LOANS
from tests.support.stock_dbt import dbt

PAGE = "docs/guides/dbt.md"
WAREHOUSE = {
    "dbt_project.yml": "name: dw\nprofile: dw\nflags: {send_anonymous_usage_stats: false}",
    "models/core.yml": "sources: [{name: core, tables: [{name: contracts}]}]",
    "models/stg_contracts.sql": """{{ config(materialized='ephemeral') }}
        select * from {{ source('core', 'contracts') }}""",
    "models/mart_loans.sql": """{{ config(materialized='table', alias='loans') }}
        select date '1998-12-31' as as_of, no as loan_id, granted_on, principal, duration, payments, status
        from {{ ref('stg_contracts') }}""",
}


def warehouse(root, database):
    url = urlsplit(database.url)
    target = {"type": "postgres", "host": url.hostname, "port": url.port, "dbname": url.path[1:], "schema": "mart"}
    login = {"user": url.username, "password": "{% raw %}" + unquote(url.password) + "{% endraw %}"}
    profiles = json.dumps({"dw": {"target": "one", "outputs": {"one": target | login}}})
    for name, text in (WAREHOUSE | {"profiles.yml": profiles}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    database("""create schema core; create table core.contracts
        (no int, granted_on date, principal numeric, duration int, payments numeric, status text)""")
    for line in LOANS.splitlines()[1:]:
        database(f"insert into core.contracts values ({', '.join(map(repr, line.split(';')))})")
    return url.path[1:]


def test_a_cell_is_traced_through_a_query_and_a_dbt_project_to_its_source(tiny, database, monkeypatch):
    name = warehouse(tiny.root.with_name("warehouse"), database)
    monkeypatch.setenv("BYTHEBOOK_CONN_DW", database.url)
    settings, sources, _ = blocks(PAGE, "yaml")
    with (tiny.root / "bythebook.yaml").open("a") as file:
        file.write(settings)
    (tiny.root / "rulebook/sources.yaml").write_text(sources.replace("balance", "amount"))

    build, take_in, run = map(shlex.split, blocks(PAGE, "sh")[-1].replace("2026-09", "1998").splitlines())
    assert dbt(tiny.root, *build[1:]).succeeded
    assert tiny(*take_in[1:], "--json").json["joined"] == {"loans": f"{name}.mart.loans"}
    filed = tiny(*run[1:], "--json")
    assert filed.code == 0, filed.out

    top = tiny("trace", filed.json["run"], "L1[1.B]", "--json").json["layers"][-1]
    assert (top["name"], list(top["columns"])) == (f"↑{name}.core.contracts", ["principal"])
    reached = tiny("impact", f"{name}.core.contracts.principal", "--period", "1998", "--json").json["cells"]
    assert ("L1[1.B]" in reached, "L1[1.A]" in reached) == (True, False)


def above(*names):
    columns = {column: Derivation() for column in ("principal", "fee")}
    return {f"↑{name}": Dataset(kind=DatasetKind.UPSTREAM, columns=columns) for name in names}


@pytest.mark.parametrize(
    ("source", "read"),
    [
        ({"query": "select principal + fee as amount from mart.loans"}, ["fee", "principal"]),
        ({"query": 'select Fee as "AMOUNT" from loans where as_of = :period_end::date;'}, ["fee"]),
        ({"query": "select * from a_view", "dataset": "DW.mart.loans"}, ["amount"]),
        ({"query": "not a query (", "dataset": "mart.loans"}, ["amount"]),
    ],
)
def test_a_table_joins_by_its_query_or_else_by_its_name(source, read):
    feed = feed_of(Registration(owner="Credit", **source), above("dw.mart.loans"))
    assert feed.is_imported
    assert feed.derivation("amount", "Amount").reads == tuple(ColumnRef("↑dw.mart.loans", one) for one in read)


@pytest.mark.parametrize("dataset", ["mart.loan", "art.loans", "loans"])
def test_a_mistyped_or_ambiguous_name_joins_nothing(dataset):
    assert not feed_of(
        Registration(owner="Credit", dataset=dataset), above("dw.mart.loans", "dw.ods.loans")
    ).is_imported
