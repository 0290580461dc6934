"""Each kind of fault in an extract ends in exit 3, with its cause named and nothing released."""

from decimal import Decimal
from functools import cache

import pytest

from tests.support.tables import read_rows, write_rows


def is_sound_loan(row):
    kind = (row["product"], row["currency"], row["risk_class"])
    return kind == ("corporate_loan", "CNY", "normal") and Decimal(row["balance"] or 0)


def change(table, where=None, /, **values):
    """Changes the first row that fits, after those to `skip`. Returns what the finding must name."""

    def plant(data, skip=0):
        rows = read_rows(data / f"{table}.csv")
        row = list(filter(where or (is_sound_loan if table == "loans" else bool), rows))[skip]
        row |= {name: value(row[name]) if callable(value) else value for name, value in values.items()}
        write_rows(data / f"{table}.csv", rows)
        return next(value for name, value in row.items() if name != "as_of")

    return plant


def rewrite(table, rewriter, named):
    def plant(data):
        rows = read_rows(data / f"{table}.csv")
        write_rows(data / f"{table}.csv", rewriter(rows), list(rows[0]))
        return named(rows) if callable(named) else named

    return plant


def on_bytes(name, rewriter, named, target=None):
    def plant(data):
        content = rewriter((data / name).read_bytes())
        if content is None:
            (data / name).unlink()
        else:
            (data / (target or name)).write_bytes(content)
        return named

    return plant


def naming(plant, named):
    return lambda data: plant(data) and named


def having(column, value):
    return lambda row: row[column] == value


def plus_a_fen(value):
    return Decimal(value) + Decimal("0.01")


FAULTS = {
    "a duplicate loan": ("loans.unique", rewrite("loans", lambda r: [*r, r[3]], lambda r: r[3]["loan_id"])),
    "a duplicate customer": (
        "customers.unique",
        rewrite("customers", lambda r: [*r, r[3]], lambda r: r[3]["customer_id"]),
    ),
    "a duplicate ledger line": (
        "ledger.unique",
        rewrite("ledger", lambda r: [*r, r[0]], lambda r: r[0]["account"]),
    ),
    "two rates for a currency": (
        "fx_rates.unique",
        rewrite("fx_rates", lambda r: [*r, {**r[1], "rate": 7}], "USD"),
    ),
    "an unknown customer": ("loans.customer_id.reference", change("loans", customer_id="9999999999")),
    "an id without its zeros": ("loans.customer_id.reference", change("loans", customer_id=int)),
    "an unknown account": ("ledger.account.reference", change("ledger", account="999999")),
    "a missing rate": ("loans.currency.rate", rewrite("fx_rates", lambda r: r[:1] + r[2:], "USD")),
    "a zero rate": ("fx_rates.rate.positive", change("fx_rates", having("currency", "EUR"), rate=0)),
    "a rate for CNY": ("fx_rates.rate.cny", change("fx_rates", rate="1.00000001")),
    "a ledger one fen out": ("ledger.balances", naming(change("ledger", balance=plus_a_fen), "0.01")),
    "a loan one fen off the ledger": ("G01_II-004", naming(change("loans", balance=plus_a_fen), '"0.01"')),
    "last month's file": (
        "loans.as_of",
        rewrite("loans", lambda r: [{**x, "as_of": "2026-08-31"} for x in r], "08-31"),
    ),
    "last month's rates": ("fx_rates.as_of", change("fx_rates", as_of="2026-08-31")),
    "a file cut off inside a row": (
        "ragged-row",
        on_bytes("loans.csv", lambda b: b[: b.rindex(b"2026-09-30,0") + 40], "cut off"),
    ),
    "a file cut off between rows": ("G01_II-004", rewrite("loans", lambda r: r[:-20], "cut off")),
    "an empty table": ("loans.not_empty", rewrite("loans", lambda r: [], "empty")),
    "an empty file": ("no-header", on_bytes("ledger.csv", lambda b: b"", "ledger.csv")),
    "a missing file": ("missing-file", on_bytes("fx_rates.csv", lambda b: None, "fx_rates")),
    "two files for a table": (
        "several-files",
        on_bytes("loans.csv", lambda b: b, "Loans.xlsx", "Loans.xlsx"),
    ),
    "a missing column": (
        "missing-column",
        on_bytes("loans.csv", lambda b: b.replace(b"risk_class", b"x"), "risk_class"),
    ),
    "a blank class": ("loans.risk_class.not_blank", change("loans", risk_class="")),
    "a blank balance": ("loans.balance.not_blank", change("loans", balance="")),
    "a blank industry": (
        "customers.industry.required",
        change("customers", having("kind", "enterprise"), industry=""),
    ),
    "an unknown class": ("loans.risk_class.codes", change("loans", risk_class="fine")),
    "an unknown tag": ("loans.tags.codes", change("loans", tags="green|extnded")),
    "an industry without its zero": ("loans.use_industry.digits", change("loans", use_industry="111")),
    "an industry that does not exist": ("loans.use_industry.division", change("loans", use_industry="9810")),
    "a negative balance": ("loans.balance.not_negative", change("loans", balance="-0.01")),
    "negative days": ("loans.interest_days_overdue.not_negative", change("loans", interest_days_overdue=-1)),
    "more overdue than owed": (
        "loans.overdue_principal.within_balance",
        change("loans", balance=5, overdue_principal="5.01"),
    ),
    "normal at 91 days": ("loans.risk_class.floor", change("loans", interest_days_overdue=91)),
    "substandard at 271 days": (
        "loans.risk_class.floor",
        change("loans", risk_class="次级", principal_days_overdue=271),
    ),
    "doubtful at 361 days": (
        "loans.risk_class.floor",
        change("loans", risk_class="doubtful", principal_days_overdue=361),
    ),
    "a loan from the future": (
        "loans.start_date.not_future",
        change("loans", start_date="2026-10-01", maturity_date="2030-01-01"),
    ),
    "maturity at the start": (
        "loans.maturity_date.after_start",
        change("loans", start_date="2026-01-01", maturity_date="2026-01-01"),
    ),
    "a bill with no acceptor": ("loans.acceptor.bills", change("loans", product="discount")),
    "a firm with a mortgage": ("loans.product.holder", change("loans", product="mortgage")),
    "business with no credit line": (
        "loans.business.credit_line",
        rewrite("customers", lambda r: [{**x, "credit_line": 0} for x in r], "credit_line"),
    ),
    "a third decimal": ("too-many-decimals", naming(change("loans", balance="1234.567"), "column balance")),
    "an id that Excel made a number": (
        "id-as-number",
        naming(change("loans", loan_id="1.33985E+17"), "column loan_id"),
    ),
    "an ambiguous date": (
        "ambiguous-date",
        naming(change("loans", start_date="01/02/2026"), "column start_date"),
    ),
    "a firm whose size cannot be told": (
        "customers.size.figures",
        change("customers", having("kind", "enterprise"), industry="1310", revenue=""),
    ),
    "a rate typed in percent": (
        "disbursements.annual_rate.fraction",
        change("disbursements", annual_rate="4.35"),
    ),
    "a drawdown of last year": ("disbursements.date.this_year", change("disbursements", date="2025-12-31")),
    "an account in no row of G01": ("accounts.g01_rows.codes", change("accounts", g01_rows="58")),
    "an account held in a memo row": ("accounts.holder", change("accounts", g01_rows="63|1")),
    "an asset mapped to two rows": ("G01-007", naming(change("accounts", g01_rows="1|2"), "G01[25.A]")),
}


# A check on rows must name the very row, so faults that each have a row to themselves can share a run.
IN_ROWS = [
    *("an unknown customer", "an id without its zeros", "a blank class", "a blank balance", "an unknown class"),
    *("an unknown tag", "an industry without its zero", "an industry that does not exist", "a negative balance"),
    *("negative days", "more overdue than owed", "normal at 91 days", "substandard at 271 days"),
    *("doubtful at 361 days", "a loan from the future", "maturity at the start", "a bill with no acceptor"),
    *("a firm with a mortgage", "a blank industry", "a firm whose size cannot be told", "a rate typed in percent"),
    *("a drawdown of last year", "an account in no row of G01", "an account held in a memo row", "an unknown account"),
]
DUPLICATES = ["a duplicate loan", "a duplicate customer", "a duplicate ledger line", "two rates for a currency"]
# So can faults that different checks must find in the same step.
TOGETHER = [
    IN_ROWS,
    [*DUPLICATES, "last month's rates"],
    ["a missing rate", "a zero rate", "a rate for CNY", "a ledger one fen out", "last month's file"],
    ["a third decimal", "an id that Excel made a number", "an ambiguous date"],
    ["a loan one fen off the ledger", "an asset mapped to two rows"],
]


@pytest.fixture(scope="module")
def delivered(new_bank, tmp_path_factory):
    """The answer of a run with those faults, of which nothing can be had, and what must be named for each."""

    @cache
    def run(*faults):
        bank = new_bank.copy(tmp_path_factory.mktemp("faulty") / "bank")
        if all(FAULTS[fault][0].startswith("G01") for fault in faults):
            bank.file_only("G01, G01_II")
        named = {}
        for number, fault in enumerate(faults):
            plant, data = FAULTS[fault][1], bank.root / "data"
            named[fault] = plant(data, skip=number) if fault in IN_ROWS else plant(data)
        assert len(set(named.values())) == len(faults)
        answer = bank.run()
        assert (answer.code, answer.json["state"]) == (3, "stopped")
        assert "不得报送" in bank.report("r-0001")
        assert bank("cells", "r-0001").code == 3
        assert bank("approve", "r-0001", "--user", "checker").code == 3
        assert bank("release", "r-0001", "--out", "out").code == 3
        assert not (bank.root / "out").exists()
        return answer, named

    return run


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_stops_the_run(delivered, fault):
    answer, named = delivered(*next((own for own in TOGETHER if fault in own), [fault]))
    found = [finding for finding in answer.red_lines if finding["rule"] == FAULTS[fault][0]]
    assert named[fault] in str(found).replace("'", '"'), answer.rules


def test_what_only_may_be_cut_off_is_a_query(bank):
    on_bytes("fx_rates.csv", lambda content: content[:-7], "")(bank.root / "data")
    rewrite("disbursements", lambda rows: rows[:-3], "")(bank.root / "data")
    assert {query["rule"] for query in bank.run().queries} >= {"open-end", "disbursements.complete"}
    assert bank("approve", "r-0001", "--user", "checker").code == 3


def test_all_findings_come_at_once(bank):
    faults = [
        "a duplicate customer",
        "a missing rate",
        "a ledger one fen out",
        "a blank class",
        "an unknown tag",
    ]
    for fault in faults:
        FAULTS[fault][1](bank.root / "data")
    assert bank.run().rules >= {FAULTS[fault][0] for fault in faults}


def test_choosing_a_form_switches_no_check_off(ledger_bank):
    change("loans", balance=plus_a_fen)(ledger_bank.root / "data")
    answer = ledger_bank.run("--form", "G01")
    assert "G01_II-004" in answer.rules
    assert {row["form"] for row in ledger_bank.cells("r-0001", "--trial").values()} == {"G01"}
