"""The pack's optional columns, which the outside sample lacks, give the same cells on a second engine."""

import random
from decimal import Decimal

from tests.support.project import exact_cells
from tests.support.tables import read_rows, write_rows


def give_optional_columns(data):
    rng, day = random.Random(1), {"as_of": "2026-09-30"}
    loans = read_rows(data / "loans.csv")
    for loan in loans:
        is_paper, tags = loan["product"] in ("forfaiting", "trade_finance"), loan["tags"].split("|")
        loan["bought_from_institution"] = rng.choice(["Y", "N", ""]) if is_paper else ""
        loan["merger_target"] = "overseas" if "merger" in tags else ""
        loan["counter_guarantee"] = rng.choice(["Y", "N", ""])
        loan["new_collateral_value"] = "123456.78" if "new_collateral" in tags else ""
        loan["original_maturity_date"] = rng.choice([loan["maturity_date"], ""])
        loan["agri_related"] = rng.choice(["Y", "N", ""])
    write_rows(data / "loans.csv", loans)
    drawdowns = read_rows(data / "disbursements.csv")
    write_rows(data / "disbursements.csv", [row | {"agri_related": rng.choice(["Y", "N", ""])} for row in drawdowns])

    accounts = {row["g01_rows"]: row["account"] for row in read_rows(data / "accounts.csv")}
    ledger = [row | {"historical_cny": ""} for row in read_rows(data / "ledger.csv")]
    pounds = day | {"currency": "GBP"}
    ledger.append(pounds | {"account": accounts["1"], "balance": "1000.01"})
    ledger.append(pounds | {"account": accounts["52"], "balance": "-1000.01", "historical_cny": "-10000.00"})
    write_rows(data / "ledger.csv", ledger)
    write_rows(data / "fx_rates.csv", [*read_rows(data / "fx_rates.csv"), pounds | {"rate": "9.12345679"}])


def test_postgresql_reads_the_optional_columns_as_duckdb_does(bank, database):
    give_optional_columns(bank.root / "data")
    assert bank.run().red_lines == []
    bank.edit("bythebook.yaml", "mode: test\n", "mode: test\nengine: pg\n")
    assert bank.run().red_lines == []
    assert bank.find("r-0002").plan.software != bank.find("r-0001").plan.software
    assert bank.cells("r-0002") == bank.cells("r-0001")
    assert exact_cells(bank, "r-0002")["G01[65.B]"] == Decimal("1000.01") * Decimal("9.12345679") - 10000
