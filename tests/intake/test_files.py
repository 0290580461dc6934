"""Files as people save them give the same table; damaged ones are refused by file, row and column."""

import io
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from bythebook.core import Period, Stop, red_lines
from bythebook.intake.files import delimited
from bythebook.intake.files.text.encoding import encoding_of
from bythebook.intake.naming import TableNames
from bythebook.intake.snapshot import SnapshotTable, take
from bythebook.intake.table_findings import doubts
from bythebook.rulebook import documents
from bythebook.rulebook.project import Names
from bythebook.rulebook.tables import Table
from bythebook.store.files import Files

TABLE = documents.parse(
    """
    table: loans
    title: {zh: 贷款, en: Loans}
    citation: none
    key: [id]
    columns:
      id: {type: id}
      day: {type: date}
      class: {type: code, codes: [normal, loss]}
      balance: {type: money}
      tags: {type: list, codes: [a, b], optional: true}
    """,
    Table,
    "table",
)
NAMES = Names(columns={"id": "借据号", "loans.balance": "余额"}, codes={"class": {"normal": "正常", "loss": "损失"}})
CLEAN = "id,day,class,balance,tags\n001,2026-09-30,normal,1234.50,a|b\n002,2026-01-05,loss,-41800000.01,\n"
CHINESE = CLEAN.replace("id", "借据号").replace("balance", "余额").replace("normal", "正常").replace("loss", "损失")
HEADER = ["id", "day", "class", "balance", "tags"]
ROWS = [
    ["001", date(2026, 9, 30), "normal", Decimal("1234.50"), "a|b"],
    ["002", date(2026, 1, 5), "loss", Decimal("-41800000.01"), None],
]


@pytest.fixture
def read(tmp_path):
    def read(content, name="loans.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        files = Files(tmp_path / "store")
        table = SnapshotTable(**take(tmp_path / name, TableNames(TABLE, NAMES), {}, files))
        if findings := red_lines(doubts(table, {}, Period.parse("2026"), files)):
            raise Stop(findings)
        return [list(row.values()) for row in pq.read_table(files.path(table.parquet), columns=HEADER).to_pylist()]

    return read


def refusal(read, *arguments):
    with pytest.raises(Stop) as stop:
        read(*arguments)
    return stop.value.findings


def workbook(*sheets, epoch=None):
    book = openpyxl.Workbook()
    book.epoch = epoch or book.epoch
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def parquet(**changed):
    columns = dict(zip(HEADER, map(list, zip(*ROWS, strict=True)), strict=True)) | changed
    pq.write_table(pa.table(columns), content := io.BytesIO())
    return content.getvalue()


SAVED = {
    "clean": CLEAN,
    "chinese": CHINESE,
    "bom": CHINESE.encode("utf-8-sig"),
    "bom before a quote": CLEAN.replace("id", '"id"').encode("utf-8-sig"),
    "gb18030": CHINESE.encode("gb18030"),
    "utf-16": CHINESE.replace(",", "\t").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CHINESE).encode("utf-16-be"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": CLEAN.replace(",", ";"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": '"贷款明细,\n2026"\n\n单位：元,,,,\n' + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,,,\n  \n,,\n"),
    "padded": CLEAN.replace(",", " , "),
    "cased": CLEAN.upper(),
    "extra and reordered": 'note,tags,balance,class,day,id\n"x,\ny",a|b,1234.5,normal,2026-09-30,001\n'
    ",,-41800000.01,loss,2026-01-05,002\n",
    "trailing delimiter": CLEAN.replace("\n", ",\n").replace("tags,", "tags"),
    "slashed dates": CLEAN.replace("2026-09-30", "2026/9/30").replace("2026-01-05", "2026/1/5 0:00"),
    "compact dates": CLEAN.replace("2026-09-30", "20260930"),
    "chinese dates": CLEAN.replace("2026-09-30", "2026年9月30日"),
    "thousands": CLEAN.replace("1234.50", '"1,234.50"').replace("-41800000.01", '"(41,800,000.01)"'),
    "four decimals of which two are zeros": CLEAN.replace("1234.50", "1234.5000"),
    "full-width": CLEAN.replace("1234.50", "１２３４．５０").replace("a|b", "Ａ｜ b"),
    "ids guarded from Excel": CLEAN.replace("001", '"=""001"""').replace("002", "\t002"),
}


@pytest.mark.parametrize("name", SAVED)
def test_csv_as_people_save_it(read, name):
    assert read(SAVED[name]) == ROWS


@pytest.mark.parametrize("epoch", [None, CALENDAR_MAC_1904])
def test_a_workbook_with_a_cover_sheet_and_a_title(read, epoch):
    rows = [["贷款明细"], [], HEADER, ROWS[0], [], ["002", 20260105, "损失", -41800000.0099999979]]
    assert read(workbook([["说明"]], rows, epoch=epoch), "loans.xlsx") == ROWS


@pytest.mark.parametrize(
    "changed",
    [
        {},
        {"balance": [1234.5, -41800000.01]},
        {"balance": pa.array([Decimal("1234.5"), Decimal("-41800000.01")], pa.decimal128(38, 10))},
        {"day": [datetime.fromisoformat("2026-09-30"), datetime.fromisoformat("2026-01-05")]},
        {
            "class": pa.array(["normal", "loss"]).dictionary_encode(),
            "id": pa.array(["001", "002"], pa.large_string()),
        },
        {"tags": [["a", "b"], []]},
    ],
)
def test_parquet(read, changed):
    assert read(parquet(**changed), "loans.parquet") == ROWS


@pytest.mark.parametrize(
    ("old", "new", "rule", "column"),
    [
        ("002", "1.33985E+17", "id-as-number", "id"),
        ("-41800000.01", "1234.505", "too-many-decimals", "balance"),
        ("-41800000.01", "4.18E+07", "imprecise-number", "balance"),
        ("-41800000.01", '"1234,50"', "ambiguous-number", "balance"),
        ("-41800000.01", '"1.234,50"', "ambiguous-number", "balance"),
        ("-41800000.01", "1.500", "ambiguous-number", "balance"),
        ("-41800000.01", "NaN", "not-a-number", "balance"),
        ("-41800000.01", "12万", "not-a-number", "balance"),
        ("-41800000.01", "9" * 17, "too-large", "balance"),
        ("2026-01-05", "01/05/2026", "ambiguous-date", "day"),
        ("2026-01-05", "26-01-05", "ambiguous-date", "day"),
        ("2026-01-05", "2026-02-30", "not-a-date", "day"),
        ("2026-01-05", "46027", "not-a-date", "day"),
    ],
)
def test_a_damaged_value_is_named_by_the_row_that_a_spreadsheet_shows(read, old, new, rule, column):
    [finding] = refusal(read, "title\n" + CLEAN.replace(old, new).replace("a|b\n", "a|b\n\n \n"))
    assert finding.rule == rule
    assert f"loans.csv, row 6, column {column}" in finding.message.en


@pytest.mark.parametrize(
    ("row", "rule"),
    [
        ([2, *ROWS[1][1:]], "id-as-number"),
        ([*ROWS[1][:3], "=1+1"], "formula-without-value"),
        ([*ROWS[1][:4], "=A1"], "formula-without-value"),
        ([*ROWS[1][:3], "#N/A"], "error-value"),
        ([*ROWS[1][:3], 12345678901234.56], "imprecise-number"),
        ([*ROWS[1][:3], 1.005], "too-many-decimals"),
    ],
)
def test_damage_in_a_workbook(read, row, rule):
    [finding] = refusal(read, workbook([HEADER, ROWS[0], [], row]), "loans.xlsx")
    assert (finding.rule, finding.rows[0]["row"]) == (rule, "4")


@pytest.mark.parametrize(
    ("content", "name", "rule"),
    [
        ("", "loans.csv", "no-header"),
        ("贷款明细（单位：万元）\n" + CLEAN, "loans.csv", "wrong-unit"),
        (f"Loans in £m\n{CLEAN}".encode("cp1252"), "loans.csv", "wrong-unit"),
        (CLEAN.partition("\n")[2], "loans.csv", "no-header"),
        (CLEAN.replace(",tags", ",labels"), "loans.csv", "missing-column"),
        (CLEAN.replace("tags", "tags,余额"), "loans.csv", "repeated-column"),
        (CLEAN[:-22], "loans.csv", "ragged-row"),
        (CLEAN.replace("-41800000.01", "41,800.01"), "loans.csv", "ragged-row"),
        (CLEAN.replace("a|b", '"a|b'), "loans.csv", "open-quote"),
        (CHINESE.encode() + b"\xff\xff\xff", "loans.csv", "unknown-encoding"),
        (workbook([HEADER, *ROWS], [HEADER, *ROWS]), "loans.xlsx", "several-sheets"),
        (workbook([HEADER, *ROWS])[:-200], "loans.xlsx", "unreadable-file"),
        (parquet()[:-20], "loans.parquet", "unreadable-file"),
        (parquet(id=[1, 2]), "loans.parquet", "id-as-number"),
        (parquet(balance=pa.array([1.5, 2.5], pa.float32())), "loans.parquet", "imprecise-number"),
    ],
    ids=lambda value: value if isinstance(value, str) and 0 < len(value) < 24 else "",
)
def test_a_damaged_file(read, content, name, rule):
    assert {finding.rule for finding in refusal(read, content, name)} == {rule}


def test_a_list_that_holds_the_delimiter_is_named_with_its_row(read):
    [finding] = refusal(read, "id|tags|class|day|balance\n001|a|b|loss|2026-09-30|1\n")
    assert "row 2 has 6 fields where the header has 5" in finding.message.en
    assert finding.message.en.endswith("a value of tags (“a|b”)")


def test_short_text_that_also_decodes_as_gb18030_is_utf_8(tmp_path):
    (tmp_path / "rules").write_text("[1.B]≥上期[1.B]", "utf-8")
    assert encoding_of(tmp_path / "rules") == "utf_8"


def test_rows_keep_their_numbers_across_blocks_and_all_damage_comes_at_once(read, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 256)
    lines = [f"{n:03},2026-09-30,normal,{'x' if n % 50 == 0 else 1},\n" if n % 7 else " \n" for n in range(2, 200)]
    lines[197] = "199,never,normal,1,\n"
    money, day = refusal(read, ",".join(HEADER) + "\n" + "".join(lines))
    assert ([row["row"] for row in money.rows], money.count) == (["50", "100", "150"], 3)
    assert day.rows == ({"row": "199", "value": "never"},)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_a_large_file_whose_first_chinese_comes_late(read, monkeypatch, encoding):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 256)
    lines = [f"{number:03},2026-09-30,{'损失' if number > 40 else 'loss'},1.00,\n" for number in range(90)]
    rows = read("".join([",".join(HEADER), "\n", *lines]).encode(encoding))
    assert [row[2] for row in rows] == ["loss"] * 90
