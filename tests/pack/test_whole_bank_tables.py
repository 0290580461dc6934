"""The whole bank's delivery passes its input checks, in English or Chinese, and a slip in any table is seen."""

from decimal import Decimal

import pyarrow.parquet as pq
import pytest

from bythebook.app.starting import Pack, Sample
from bythebook.core import Period, Severity
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.reading import grids
from bythebook.intake.parts.table_files import TableFiles
from bythebook.intake.table import write_table
from bythebook.rulebook import documents
from bythebook.rulebook.project import SETTINGS, Settings
from bythebook.rulebook.tables import load_tables
from tests.mistakes.suites import Suites
from tests.support import ROOT
from tests.support.tables import read_rows, write_rows

TABLES = load_tables(ROOT)
SAMPLE = Sample.shipped(Pack.WHOLE_BANK)


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    SAMPLE.write(folder := tmp_path_factory.mktemp("whole-bank"))
    return folder


@pytest.fixture(scope="module", params=["generated", "outside"])
def sound(request, tmp_path_factory):
    """A sound delivery for 2026-09, and its checks."""
    if request.param == "generated":
        folder = request.getfixturevalue("generated")
    else:
        folder = request.getfixturevalue("reference") / "whole-bank/extracts/2026-09"
    return folder, Suites(ROOT, Period.parse("2026-09"), folder, tmp_path_factory.mktemp("suites"))


def scaled(by, *columns):
    def slip(rows):
        return [row | {c: row[c] and f"{Decimal(row[c]) * Decimal(by):.2f}" for c in columns} for row in rows]

    return slip


def first(where=None, /, **values):
    """Changes the first row that has the values of `where`."""

    def slip(rows):
        at = next(n for n, row in enumerate(rows) if (where or {}).items() <= row.items())
        return [*rows[:at], rows[at] | values, *rows[at + 1 :]]

    return slip


def without(**values):
    return lambda rows: [row for row in rows if not values.items() <= row.items()]


def swapped(column, one, other):
    return lambda rows: [row | {column: {one: other, other: one}.get(row[column], row[column])} for row in rows]


def cut(rows):
    return rows[: len(rows) * 2 // 3]


WAN = "0.0001"
RED_LINES = [
    ("counterparties", swapped("kind", "insurer", "other_financial"), "deposits.ledger"),
    ("counterparties", first({"kind": "central_bank"}, kind="policy_bank"), "counterparties.kind.central_bank"),
    ("deposits", cut, "deposits.ledger"),
    ("deposits", scaled(WAN, "balance"), "deposits.ledger"),
    ("deposits", first({"product": "time"}, maturity_date=""), "deposits.maturity_date.product"),
    ("deposits", first(currency="GBP"), "deposits.currency.reference"),
    ("securities", swapped("kind", "treasury", "policy_bank_bond"), "securities.ledger"),
    ("securities", lambda rows: [], "securities.ledger"),
    ("securities", first({"kind": "treasury"}, counterparty_id=""), "securities.issuer"),
    ("loans", scaled(WAN, "provision"), "securities.provision.ledger"),
    ("interbank", swapped("kind", "lent", "borrowed"), "interbank.provision.assets"),
    ("interbank", without(kind="ncd_issued"), "interbank.ledger"),
    ("interbank", first({"kind": "repo"}, repo_bond_value=""), "interbank.repo_bond_value.required"),
    ("off_balance", scaled(100, "provision"), "off_balance.provision.ledger"),
    ("daily_balances", without(date="2026-09-13", currency="CNY"), "daily_balances.complete"),
    ("provision_movements", scaled(-1, "amount"), "provision_movements.amount.sign"),
    ("disposals", first(date="2025-12-31"), "disposals.date.this_year"),
    ("repayments", first(principal="0.01"), "repayments.total"),
    ("required_reserves", scaled(100, "amount"), "required_reserves.amount.ledger"),
    ("ledger_maturities", scaled(100, "amount"), "ledger_maturities.within_balance"),
    ("demand_history", without(date="2025-10-31"), "demand_history.complete"),
    ("daily_liquidity", without(currency_group="foreign"), "daily_liquidity.complete"),
    ("mitigants", first(exposure_id="0"), "mitigants.exposure_id.known"),
    ("capital_items", without(item="dividend"), "capital_items.complete"),
    ("annual_income", without(year="2023"), "annual_income.complete"),
]
QUERIES = [
    ("loans", scaled(WAN, "cover_value"), "loans.cover_value.unit"),
    ("loans", swapped("top_up", "Y", "N"), "loans.flags.share"),
    ("customers", swapped("local", "Y", "N"), "customers.local.share"),
    ("securities", scaled(WAN, "market_value"), "securities.market_value.range"),
    ("interbank", scaled(WAN, "repo_bond_value"), "interbank.repo_bond_value.range"),
    ("off_balance", scaled(WAN, "amount"), "off_balance.amount.unit"),
    ("disposals", scaled(WAN, "amount"), "disposals.amount.unit"),
    ("business_days", swapped("open", "Y", "N"), "business_days.open.exceptions"),
    ("repayments", lambda rows: [], "repayments.lost"),
    ("required_reserves", scaled(WAN, "amount"), "required_reserves.amount.range"),
    ("ledger_maturities", lambda rows: [], "ledger_maturities.amount.unit"),
    ("demand_history", scaled(WAN, "demand_deposits"), "demand_history.demand_deposits.range"),
    ("daily_liquidity", scaled(WAN, "assets", "liabilities"), "daily_liquidity.range"),
    ("mitigants", scaled(WAN, "amount"), "mitigants.amount.unit"),
    ("capital_items", scaled(WAN, "amount"), "capital_items.amount.range"),
    ("annual_income", scaled(WAN, "net_interest"), "annual_income.range"),
]


def test_a_sound_delivery_raises_nothing(sound):
    _, suites = sound
    assert {query.partition(".")[0] for query in suites.queries} == TABLES.keys()
    assert [check for check, query in suites.queries.items() if suites.engine.rows(query)] == []


def test_each_slip_is_seen(sound, tmp_path):
    (folder, suites), unseen = sound, []
    for severity, slips in ((Severity.RED_LINE, RED_LINES), (Severity.QUERY, QUERIES)):
        for table, slip, check in slips:
            rows = read_rows(folder / f"{table}.csv")
            write_rows(tmp_path / f"{table}.csv", slip(rows), list(rows[0]))
            found = {finding.rule: finding.severity for finding in suites.findings(table, tmp_path)}
            if found.get(check) is not severity:
                unseen.append((check, found))
    assert unseen == []


@pytest.mark.parametrize("table", TABLES)
def test_a_file_in_chinese_reads_as_the_same_rows(generated, tmp_path, table):
    names, columns = documents.load(ROOT, SETTINGS, Settings).names, TABLES[table].columns

    def translated(column, value):
        members = value.split("|") if columns[column].codes else [value]
        return "|".join((*names.of_code(table, column, member), member)[1] for member in members)

    rows = read_rows(generated / f"{table}.csv")[:300]
    write_rows(english := tmp_path / f"{table}.csv", rows)
    chinese = tmp_path / f"{names.files[table][0]}.csv"
    write_rows(chinese, [{names.of_column(table, c)[-1]: translated(c, v) for c, v in row.items()} for row in rows])

    naming = TableNames(TABLES[table], names)
    assert [column for column, aliases in naming.aliases.items() if aliases[-1].isascii()] == []
    assert naming.is_called(chinese.name)
    for path in (english, chinese):
        write_table(grids(TableFiles.of(path), naming, path.parent), naming, path.with_suffix(".parquet"))
    assert pq.read_table(chinese.with_suffix(".parquet")).equals(pq.read_table(english.with_suffix(".parquet")))
