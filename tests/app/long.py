"""A declared source, by each way that a table can reach a run. Run it with `pytest tests/app/long.py`."""

from decimal import Decimal

from tests.app.test_declarations import SOURCES, TOTAL, declare
from tests.engine.test_postgres import load, with_warehouse
from tests.filing.many.conftest import branched as branched, run_all
from tests.filing.test_stock_dbt import prepared
from tests.pack.test_own_data import own_bank as own_bank, reshape, spoil
from tests.support.earlier import import_tables, migration_project
from tests.support.project import exact_cells, expected_cells
from tests.support.stock_dbt import rows

TENFOLD = "loans: {units: {amount: x10, payments: x10}}\n"


def test_opening_tables_are_converted_once_and_the_declaration_is_in_their_fingerprint(once):
    project = once("migration", migration_project)
    plain = import_tables(project).json
    declare(project, TENFOLD)
    declared = import_tables(project).json
    assert declared["digest"] != plain["digest"]
    assert project("approve", declared["proposal"], "--user", "checker").code == 0
    assert project.figure("L2[2.A]") == 36000


def test_every_entity_reads_under_the_declaration(branched):
    declare(branched, TENFOLD)
    runs = {one["entity"]: one["run"] for one in run_all(branched).json["runs"]}
    totals = {entity: Decimal(branched.cells(run)[TOTAL]["exact"]) for entity, run in runs.items()}
    assert totals == {"berka": 462180, "north": 84000, "south": 360180, "west": 18000}


def test_a_warehouse_is_read_under_the_units_and_needs_no_columns_or_flag(tiny, database):
    with_warehouse(tiny, database)
    load(database)
    more = '"units": {"amount": "x10", "payments": "x10"}, "columns": ["status", "loan_id"], "flag": ".ok", "owner"'
    tiny.edit(SOURCES, '"owner"', more)
    answer = tiny.run(data="warehouse")
    assert Decimal(tiny.cells(answer.json["run"])[TOTAL]["exact"]) == 402180
    assert tiny("replay", answer.json["run"]).code == 0


def test_stock_dbt_sees_the_converted_table(tiny):
    declare(tiny, TENFOLD)
    prepared(tiny, "--period", "1998", "--data", "data")
    assert rows(tiny, "select sum(amount) from loans") == [(402180,)]


def test_a_staged_table_is_not_converted_twice(own_bank, reference, tmp_path):
    project, data = own_bank.copy(tmp_path / "bank"), tmp_path / "data"
    reshape(reference / "bank/extracts/2026-09", data)
    spoil(
        data, "contracts", lambda found: [x | {"principal": f"{Decimal(x['principal']).scaleb(-4):f}"} for x in found]
    )
    project.edit(SOURCES, "contracts: {", "contracts: {units: {principal: 万元}, ")
    answer = project.run(data=data)
    assert exact_cells(project, answer.json["run"]).items() >= expected_cells(reference, "2026-09").items()
    project.edit(SOURCES, "products:", "loans: {units: {balance: 万元}}\nproducts:")
    assert "which is not delivered" in project.run(data=data).out
