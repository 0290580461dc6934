"""All that a file holds is read, or is named in a query or a refusal."""

import io
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, strategies as st

from bythebook.core import Period, Stop, red_lines
from bythebook.intake.damage import Damaged
from bythebook.intake.files.parquet.timestamps import days_of
from bythebook.intake.naming import TableNames
from bythebook.intake.read_mode import LENIENT, ReadMode
from bythebook.intake.snapshot import SnapshotTable, take
from bythebook.intake.table_findings import doubts
from bythebook.rulebook.project import Names
from bythebook.store.files import Files
from tests.intake.test_files import CLEAN, HEADER, NAMES, ROWS, TABLE, parquet

SHANGHAI = ZoneInfo("Asia/Shanghai")
THERE = ReadMode(SHANGHAI)
THIRD = ["003", date(2026, 2, 1), "normal", Decimal("7.00"), None]
LINES = CLEAN.splitlines(keepends=True)


@pytest.fixture
def read(tmp_path):
    """Gives the rows, and each finding's message by its rule."""

    def read(content, suffix=".xlsx", manner=THERE, names=NAMES, table=TABLE):
        path, files = tmp_path / f"loans{suffix}", Files(tmp_path / "store")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            taken = SnapshotTable(**take(path, TableNames(table, names, manner), {}, files))
            findings = doubts(taken, {}, Period.parse("2026"), files)
        except Stop as stop:
            findings = stop.findings
        said = {finding.rule: finding.message.en for finding in findings}
        if red_lines(findings):
            return None, said
        rows = pq.read_table(files.path(taken.parquet), columns=list(table.columns)).to_pylist()
        return [list(row.values()) for row in rows], said

    return read


def book(rows=(HEADER, *ROWS), *, title="Sheet", merged=(), change=lambda sheet: None, **others):
    made = openpyxl.Workbook()
    made.active.title = title
    for sheet, own in [(made.active, rows), *((made.create_sheet(name), own) for name, own in others.items())]:
        for row in own:
            sheet.append(row)
    for cells in merged:
        made.active.merge_cells(cells)
    change(made.active)
    made.save(content := io.BytesIO())
    return content.getvalue()


def formatted(code, cell="D3"):
    return book(change=lambda sheet: setattr(sheet[cell], "number_format", code))


def spark(*moments):
    table = pq.read_table(io.BytesIO(parquet(day=pa.array(moments, pa.timestamp("us")))))
    pq.write_table(table, content := io.BytesIO(), use_deprecated_int96_timestamps=True, store_schema=False)
    return content.getvalue()


@pytest.mark.parametrize(
    "rows",
    [[THIRD], [["续"], [], THIRD], [[*HEADER[:4], "labels"], THIRD], [*[[]] * 60, THIRD]],
    ids=["no header", "a title", "another header", "far down"],
)
@pytest.mark.parametrize("state", ["visible", "hidden", "veryHidden"])
def test_more_of_the_table_on_another_sheet_is_refused(read, rows, state):
    content = book(续表=rows, change=lambda sheet: setattr(sheet.parent["续表"], "sheet_state", state))
    found, said = read(content)
    assert (found, list(said), "续表" in said["several-sheets"]) == (None, ["several-sheets"], True)
    assert read(content, manner=LENIENT) == (ROWS, {})


@pytest.mark.parametrize("rows", [[["说明"]], [[None, *THIRD]], [["=Sheet!A2"]], [["单位：万元"], ["合计", 12]]])
def test_any_other_sheet_is_named_in_a_query_unless_it_is_empty(read, rows):
    assert read(book(其他=rows, 空=[])) == (ROWS, {"unread-sheet": "loans.xlsx: the sheet 其他 was not read"})


def test_hidden_rows_and_columns_are_read(read):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["D"].hidden = True

    assert read(book(change=hide)) == (ROWS, {})


@pytest.mark.parametrize(
    ("content", "suffix"),
    [
        (LINES[1] + LINES[0] + LINES[2], ".csv"),
        (LINES[1] + LINES[2] + LINES[0], ".csv"),
        (LINES[0].replace("tags", "labels") + LINES[1] + LINES[0] + LINES[2], ".csv"),
        (book([["title"], THIRD, HEADER, *ROWS]), ".xlsx"),
    ],
    ids=["one row", "sorted to the end", "under another header", "workbook"],
)
def test_data_above_the_header_is_refused(read, content, suffix):
    assert list(read(content, suffix)[1]) == ["rows-above-header"]


@pytest.mark.parametrize(
    "title",
    [
        "数据日期,2026-09-30,机构,0001",
        "1,2,3,4,5",
        "借据,日期,分类,本金,标签",
        "含1000万元以下 单位：元",
        "单位：万州支行",
    ],
)
def test_a_title_is_no_data(read, title):
    assert read(f"{title}\n{CLEAN}", ".csv") == (ROWS, {})


@pytest.mark.parametrize(
    ("rows", "row"),
    [
        ([[None, None, *THIRD], HEADER, *ROWS], 1),
        ([HEADER, [*ROWS[0], None, *THIRD], ROWS[1]], 2),
        ([HEADER, *ROWS, [None] * 5 + THIRD], 4),
        ([[*HEADER, "note", "more"], *ROWS, [None] * 5 + ["003", 7]], 4),
    ],
    ids=["shifted, above", "beside", "shifted, below", "in unread columns"],
)
def test_what_stands_outside_the_tables_columns_is_named_in_a_query(read, rows, row):
    found, said = read(book(rows))
    assert (found, list(said), f"row {row} holds" in said["unread-rows"]) == (ROWS, ["unread-rows"], True)


def test_spare_serial_numbers_and_a_signature_are_no_data(read):
    assert read(book([["序号", *HEADER], [1, *ROWS[0]], [2, *ROWS[1]], [3], ["制表人：张三"]])) == (ROWS, {})


def test_cells_merged_down_a_column_each_have_the_value(read):
    content = book([HEADER, *ROWS, THIRD], merged=["E2:E3", "B3:B4", "A2:A3"])
    rows, said = read(content)
    assert ([(row[0], row[1].month, row[4]) for row in rows], said) == (
        [("001", 9, "a|b"), ("001", 1, "a|b"), ("003", 1, None)],
        {},
    )
    assert read(content, manner=LENIENT)[0][1][4] is None


@pytest.mark.parametrize("cells", ["D2:D3", "D2:E2", "C2:E3"])
def test_a_merged_amount_and_a_merge_across_columns_are_refused(read, cells):
    assert list(read(book(merged=[cells]))[1]) == ["merged-cells"]


def test_a_record_two_rows_tall_is_one_record_under_a_merged_title(read):
    merged = ["A1:E1", *(f"{column}3:{column}4" for column in "ABCDE")]
    assert read(book([["贷款"], HEADER, ROWS[0], [], ROWS[1]], merged=merged)) == (ROWS, {})


SCALED = {
    "title": ("單位：萬元\n" + CLEAN, ".csv"),
    "title in two cells": ("金额单位,万\n" + CLEAN, ".csv"),
    "beside the header": (book([[*HEADER, "单位：万元"], *ROWS]), ".xlsx"),
    "header": (CLEAN.replace("balance", "余额(万元)"), ".csv"),
    "header's end": (CLEAN.replace("balance", "BAL_WAN"), ".csv"),
    "sheet's name": (book(title="贷款(千元)"), ".xlsx"),
    "cover": (book(封面=[["金额单位：万元"]]), ".xlsx"),
    "column": (book([[*HEADER, "单位"], [*ROWS[0], "元"], [*ROWS[1], "万"]]), ".xlsx"),
    "column of factors": (book([[*HEADER, "金额单位"], [*ROWS[0], 10000], ROWS[1]]), ".xlsx"),
    "column of remarks": (book([[*HEADER, "备注"], [*ROWS[0], "万元"], ROWS[1]]), ".xlsx"),
    "typed Parquet's column": (
        parquet(balance=pa.array([row[3] for row in ROWS], pa.decimal128(18, 2)), unit=["RMB'000"] * 2),
        ".parquet",
    ),
    "margin": (book([HEADER, [*ROWS[0], None, "单位：万元"], ROWS[1]]), ".xlsx"),
    "foot": (book([["序号", *HEADER], [1, *ROWS[0]], *[[]] * 60, ["注：金额以万元计"]]), ".xlsx"),
    "number format": (formatted('#,##0.00"万元"'), ".xlsx"),
}
OWN_NAMES = Names(columns={"balance": ("余额(万元)", "BAL_WAN")})


@pytest.mark.parametrize("where", SCALED)
def test_another_unit_is_refused_wherever_it_is_stated(read, where):
    assert list(read(*SCALED[where], names=OWN_NAMES)[1]) == ["wrong-unit"]
    assert read(*SCALED[where], names=OWN_NAMES, manner=LENIENT)[0]


@pytest.mark.parametrize(
    "content",
    [
        formatted('0!.0,"万元"'),
        book(
            [
                [*HEADER, "担保金额(万元)", "工作单位", "姓", "备注"],
                [*ROWS[0], 5, "万达", "万", "营业收入可能以万元为单位"],
                ROWS[1],
            ]
        ),
        book([[*HEADER, "注册资本", "注册资本单位", "备注"], [*ROWS[0], 5, "万元", "注：已追加担保50万元"], ROWS[1]]),
    ],
    ids=["a format that divides", "other columns", "another column's unit"],
)
def test_a_unit_that_is_not_that_of_the_amounts(read, content):
    assert read(content) == (ROWS, {})


def test_a_column_whose_own_name_declares_the_unit(read):
    columns = {name.replace("balance", "balance_wan"): column for name, column in TABLE.columns.items()}
    own = {
        "table": TABLE.model_copy(update={"columns": columns}),
        "names": Names(columns={"balance_wan": "余额(万元)"}),
    }
    content = CLEAN.replace("balance", "余额(万元)")
    assert read(f"单位：万元\n{content}", ".csv", **own) == (ROWS, {})
    assert list(read(f"单位：千元\n{content}", ".csv", **own)[1]) == ["wrong-unit"]


@pytest.mark.parametrize("guarded", ["`002", "'002'", "'002", "‘002’", "`002`", ' "002"', "='002'", "' 002", "｀002"])
def test_what_guards_an_id_is_no_part_of_it(read, guarded):
    assert read(CLEAN.replace("002", guarded), ".csv") == (ROWS, {})


@pytest.mark.parametrize("id_", ["2.0", "1.33985E17", "`1.33985E+17", '"1,002"'])
def test_an_id_that_was_a_number_is_refused(read, id_):
    assert list(read(CLEAN.replace("002", id_), ".csv")[1]) == ["id-as-number"]


def test_a_databases_mark_for_a_blank(read):
    assert read(CLEAN.replace(",\n", ",\\N\n"), ".csv") == (ROWS, {})


def test_sparks_timestamps_give_the_entitys_days_up_to_the_year_9999(read):
    content = spark(*map(datetime.fromisoformat, ["2026-09-29 16:00", "9999-12-30 16:00"]))
    assert [row[1] for row in read(content, ".parquet")[0]] == [date(2026, 9, 30), date.max]
    assert list(read(content, ".parquet", ReadMode())[1]) == ["ambiguous-timestamp"]
    assert [row[1].year for row in read(content, ".parquet", LENIENT)[0]] == [2026, 1816]


@pytest.mark.parametrize(
    ("moment", "day"),
    [
        ("2026-09-30 00:00Z", 30),
        ("2026-09-30 03:12:09Z", 30),
        ("2026-09-29 18:12:09Z", 30),
        ("2026-09-30 15:00Z", None),
        ("2026-09-30 23:59:59", 30),
        ("2026-09-29 16:00", None),
        ("2026-09-30 00:00+09:00", 30),
    ],
)
def test_a_timestamp_whose_day_is_in_doubt_is_refused(moment, day):
    [found] = days_of([datetime.fromisoformat(moment)], SHANGHAI)
    assert getattr(found, "day", None) == day


ZONES = st.sampled_from(["UTC", "Asia/Shanghai", "Asia/Tokyo", "Asia/Kolkata", "Europe/Prague", "America/New_York"])


@given(st.dates(date(1950, 1, 1), date.max - timedelta(1)), ZONES.map(ZoneInfo), ZONES.map(ZoneInfo))
def test_a_midnight_is_never_read_as_another_day(day, written_in, entitys):
    [found] = days_of([datetime(day.year, day.month, day.day, tzinfo=written_in).astimezone(UTC)], entitys)
    assert found == day or (isinstance(found, Damaged) and written_in != entitys)
