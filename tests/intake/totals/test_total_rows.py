"""A total row or a trailer is checked and not counted, and no record is taken for one."""

import io
import random
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bythebook.core import Severity
from bythebook.intake.columns import arrow_schema
from bythebook.intake.totals import rows as total_rows
from bythebook.rulebook.tables import Column
from tests.support.totals import BODY, HEADER, LOANS, ROWS

SUMS = {"balance"}
BOTH = {"rows", "balance"}
LINES = {
    "合计,,,600.60,,": SUMS,
    "合 计,,,600.60,,90": {"balance", "days"},
    ",總計,,600.60,,": SUMS,
    '合计：,—,—,"600.60",—,—': SUMS,
    ",,Total,600.60,,": SUMS,
    "GRAND TOTAL,3,,600.6,,": BOTH,
    "合计,3笔,,600.60元,,": BOTH,
    "Sum,3 loans,,600.60,,": BOTH,
    "记录数:3\n总金额:600.60": BOTH,
    "合计（共3笔）,,,600.60,,": BOTH,
    "贷款合计,,,600.60,,": SUMS,
    "合计,合计,合计,600.60,0.15,": {"balance", "rate"},
    ",,,600.60,,": SUMS,
    "合计,,,600.60": SUMS,
    "TOTAL,3,600.60": BOTH,
    "TOTAL|3|600.60": BOTH,
    "TOTAL,3,600.60,,,": BOTH,
    "TRL,LOANS,20260930,0000000003,000000600.60": BOTH,
    "TRL0000000003": {"rows"},
    "T,3,600.60": BOTH,
    "TRAILER rows=3 total_balance=600.60": BOTH,
    "EOF,3": {"rows"},
    "记录数:3": {"rows"},
    "记录数：3,金额合计：600.60": BOTH,
    "总笔数,3": {"rows"},
    "共3条": {"rows"},
    "共 3 条记录,,,,,": {"rows"},
    "\n(3 rows)": {"rows"},
    "(3 rows affected)": {"rows"},
    "(3 行记录)": {"rows"},
    "\n3 rows selected.\n\nElapsed: 00:00:00.01": {"rows"},
    "3 rows selected (0.52 seconds)": {"rows"},
    "3 rows in set (0.01 sec)": {"rows"},
    "Time taken: 0.1 seconds, Fetched: 3 row(s)": {"rows"},
    "\n  3 record(s) selected.\n": {"rows"},
    "已选择3行。": {"rows"},
    "  3 条记录已选择。": {"rows"},
    "合计,,,600.60,,\n制表人：张三,,复核人：李四,,,": SUMS,
    "合计,,,600.60,,\nEOF": SUMS,
}


def workbook(rows, *merged):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(saved := io.BytesIO())
    return {"loans.xlsx": saved.getvalue()}


@pytest.mark.parametrize(("line", "measures"), LINES.items())
def test_a_last_line_is_checked_and_notices_a_lost_row(check, line, measures):
    whole = check(f"{BODY}{line}\n")
    assert (whole.rows, whole.agreed, whole.given, whole.red) == (3, measures, measures, {})
    assert "loans.csv, row" in whole.notes["total-rows"].message.en
    assert check(f"{HEADER}{ROWS[0]}{ROWS[2]}{line}\n").red.keys() == measures


@pytest.mark.parametrize("line", ["EOF", "END", "#EOF#", "END OF FILE,,,,,", "文件结束"])
def test_a_mark_of_the_end_is_no_row(check, line):
    found = check(BODY + line)
    assert (found.rows, found.red, found.table.open_end, list(found.notes)) == (3, {}, None, ["total-rows"])


def test_rows_after_the_end_or_below_the_total_do_not_escape(check):
    assert "row 3 marks the end" in check(f"{HEADER}{ROWS[0]}EOF,,,,,\n{ROWS[1]}").red["rows-after-end"].message.en
    assert check(f"{BODY}合计,,,600.60,,\nL4,Di,CNY,1.00,0.04,0\n").red["balance"].difference == 1


def test_a_fen_is_a_red_line_with_its_figures(check):
    line = check(f"{BODY}合计,,,600.61,,\n").red["balance"]
    assert (line.expected, line.actual, line.difference) == (Decimal("600.61"), Decimal("600.60"), Decimal("-0.01"))
    assert line.message.en.startswith("loans.csv, row 5: the control total balance")


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("TRL,0", "rows"),
        ("TRL,90", "balance"),
        ("合计,,,200.20,,", "balance"),
        ("3,合计,,600.60,,", "total-or-row"),
        ("TRL,20260831,3", "date"),
        ("合计,,,#REF!,,", "balance"),
        ("合计,,,600.605,,", "balance"),
        ("合计,,,600.60,0.5,", "rate"),
        ("合计（万元）,,,600.60,,", "wrong-unit"),
        ("合计,,,600.60,,\n注：金额单位：万元", "wrong-unit"),
        ("L4,Di,CN", "ragged-row"),
        ("TRL4", "ragged-row"),
    ],
)
def test_what_is_wrong_on_a_last_line_is_named(check, line, rule):
    assert list(check(f"{BODY}{line}\n").red) == [rule]


def test_a_count_that_includes_the_header_cannot_be_told_from_a_lost_row(check):
    assert "includes the header" in check(f"{BODY}TRL,4\n").red["rows"].next_step.en


def test_an_average_and_another_columns_sum_are_accounted_for(check):
    rows = "".join(f"{row.strip()},7\n" for row in ROWS)
    found = check(f"{HEADER.strip()},fee\n{rows}合计,,,600.60,5.33%,30,21\n")
    listed = [(row["column"], row["stated"]) for row in found.notes["totals-unchecked"].rows]
    assert (found.agreed, listed) == (SUMS, [("rate", "5.33%"), ("days", "30"), ("fee", "21")])
    assert list(check(f"{HEADER.strip()},fee\n{rows}合计,,,,,,21\n").of(Severity.QUERY)) == ["totals-unchecked"]


@pytest.mark.parametrize(
    "row",
    [
        "L4,合计,CNY,1.00,0.04,0",
        "L4,TOTAL,CNY,1.00,0.04,0",
        "L4,Total,,1.00,0.04,0",
        "L4,资产合计,CNY,600.60,0.04,0",
        "4,Total Energies,,1.00,,",
        "TOTAL,Di,CNY,1.00,0.04,0",
        "END,Di,CNY,1.00,0.04,0",
        "TRL0004,Di,CNY,1.00,0.04,0",
        "TRL0004,,,1.00,,",
        ",Di,CNY,600.60,0.04,0",
        "L4,,,600.60,,",
    ],
)
def test_a_record_stays_a_row(check, row):
    found = check(f"{BODY}{row}\n")
    assert (found.rows, found.findings) == (4, [])


@pytest.mark.parametrize("key", [("loan_id",), ("loan_id", "name")])
def test_no_record_of_a_narrow_table_is_taken_for_a_total(check, key):
    columns = {"loan_id": Column(type="id"), "name": Column(type="text", optional=len(key) == 1)}
    table = LOANS.model_copy(update={"columns": columns, "key": key})
    rows = "loan_id,name\nEND,Ann\nC1,Total\n2,合计\nC2,3户\nC3,小计\nSUM,Summary\n"
    found = check(f"{rows}合计,6\n", table=table)
    assert (found.rows, found.agreed, found.red) == (6, {"rows"}, {})


def test_an_id_alone_is_a_record_where_nothing_else_is_required(check):
    table = LOANS.model_copy(update={"columns": {"loan_id": Column(type="id")}})
    assert check("loan_id\nSUM\nTOTAL\nEND\n合计\n", table=table).rows == 3


def test_a_row_that_is_both_a_record_and_a_total_stops_the_run(check):
    assert list(check(f"{BODY}9999,合计,CNY,600.60,0.04,0\n").red) == ["total-or-row"]


def test_a_total_under_the_header_and_totals_by_currency(check):
    assert check(f"{HEADER}合计,,,600.60,,\n{''.join(ROWS)}").given == SUMS
    assert check(f"{BODY}合计,,CNY,300.30,,\n合计,,USD,300.30,,\n").given == SUMS
    only_one = check(f"{BODY}合计,,USD,300.30,,\n")
    assert (only_one.agreed, only_one.given) == (SUMS, set())


@pytest.mark.parametrize("seed", range(12))
def test_subtotals_above_or_below_their_rows_notice_any_lost_row(check, seed):
    rng = random.Random(seed)
    place = (lambda rows, total: [total, *rows]) if seed % 2 else (lambda rows, total: [*rows, total])

    def group(depth):
        if not depth:
            fen = rng.randrange(1, 10**9)
            return [f"L{fen},Ann,CNY,{Decimal(fen) / 100},0.04,0\n"], fen
        members = [group(depth - 1) for _ in range(rng.randint(1, 5))]
        fen = sum(own for _, own in members)
        label = ("小计", "小计" if seed % 3 else "合计", "总计")[depth - 1]
        return place([row for rows, _ in members for row in rows], f"{label},,,{Decimal(fen) / 100},,\n"), fen

    lines, _ = group(3)
    records = [line for line in lines if line.startswith("L")]
    found = check(HEADER + "".join(lines))
    assert (found.rows, found.red) == (len(records), {})
    lines.remove(rng.choice(records))
    assert list(check(HEADER + "".join(lines)).red) == ["balance"]


def test_a_workbooks_total_has_a_merged_label_and_the_dust_of_its_sum(check):
    rng = random.Random(1)
    amounts = [rng.randrange(-(10**11), 10**11) / 100 for _ in range(200)]
    rows = [[f"L{n}", "Ann", "CNY", amount, 0.04, 0] for n, amount in enumerate(amounts)]
    dusty, header = sum(amounts) + 3e-5, HEADER.strip().split(",")
    found = check(workbook([header, *rows, [], ["合  计", None, None, dusty]], "A203:C203"))
    assert (found.rows, found.agreed, found.table.damaged_rows, found.table.unread) == (200, SUMS, 0, None)
    assert list(check(workbook([header, *rows, ["合计", None, None, dusty + 0.01]])).red) == ["balance"]
    uncalculated = check(workbook([header, *rows, ["合计", None, None, "=SUM(D2:D201)"]]))
    assert "a formula with no value" in uncalculated.red["balance"].message.en


def test_a_label_or_a_count_in_a_column_that_is_not_read(check):
    rows = "".join(f"{n},{row}" for n, row in enumerate(ROWS, 1))
    assert check(f"序号,{HEADER}{rows}合计,,,,600.60,,\n").agreed == SUMS
    assert list(check(f"序号,{HEADER}{rows}共4条,,,,,,\n").red) == ["rows"]


@pytest.mark.parametrize("first", ["as_of", "type"])
def test_a_trailer_that_happens_to_fill_a_narrow_table(check, first):
    kinds = {"as_of": "date", "loan_id": "id", "balance": "money"}
    columns = {name: Column(type=kind) for name, kind in kinds.items() if name != "as_of" or name == first}
    rows = f"{first},loan_id,balance\n20260930,7,1.50\n20260930,8,2.00\n"
    found = check(f"{rows}TRL,2,3.50\n", table=LOANS.model_copy(update={"columns": columns}))
    assert (found.rows, found.agreed) == (2, BOTH)


def test_a_typed_parquet_file_with_a_total_is_not_taken_as_it_is(check):
    rows = [{"loan_id": f"L{n}", "name": "Ann", "currency": "CNY", "balance": Decimal(2)} for n in range(30)]
    for at in (0, 15, 30):
        total = {"loan_id": "合计", "balance": Decimal(60)}
        pq.write_table(
            pa.Table.from_pylist([*rows[:at], total, *rows[at:]], arrow_schema(LOANS)), saved := io.BytesIO()
        )
        found = check({"loans.parquet": saved.getvalue()})
        assert (found.rows, found.agreed) == (30, SUMS)


def test_each_part_has_its_own_total_or_the_last_has_that_of_all(check):
    first, second = HEADER + ROWS[0], HEADER + ROWS[1] + ROWS[2]
    assert check({"loans_1.csv": f"{first}TRL,1\n", "loans_2.csv": f"{second}TRL,2\n"}).given == {"rows"}
    assert check({"loans_1.csv": first, "loans_2.csv": f"{second}TRL,3\n"}).given == {"rows"}
    assert check({"loans_1.csv": first, "loans_2.csv": f"{second}TRL,2\n"}).given == set()
    assert check({"loans_1.csv": f"{first}TRL,2\n", "loans_2.csv": f"{second}TRL,1\n"}).red["rows"].count == 2


def test_totals_are_in_the_files_unit(check):
    rows = f"{HEADER}L1,Ann,CNY,1.234567,0.04,0\nL2,Bo,CNY,2,0.04,0\n"
    assert check(f"{rows}合计,,,3.234567,,\n", units={"balance": "万元"}).agreed == SUMS
    assert check(f"{rows}TRL,2,3.234568\n", units={"balance": "万元"}).red["balance"].difference == Decimal("-0.01")


def test_a_file_with_no_rows_may_say_so(check):
    assert check(f"{HEADER}no rows selected\n").agreed == {"rows"}
    assert list(check(f"{HEADER}(3 rows)\n").red) == ["rows"]


def test_too_many_totals_are_refused(check, monkeypatch):
    monkeypatch.setattr(total_rows, "MAX_TOTAL_ROWS", 2)
    assert list(check(BODY + "小计,,,1,,\n" * 3).red) == ["too-many-totals"]
