"""A source's declaration, against the table's contract and against what its files say."""

import random
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from bythebook.core import Stop
from bythebook.intake.as_delivered import as_delivered
from bythebook.intake.columns import arrow_schema
from bythebook.intake.naming import TableNames
from bythebook.intake.parts.reading import grids
from bythebook.intake.parts.table_files import TableFiles
from bythebook.intake.table import write_table
from bythebook.rulebook import documents
from bythebook.rulebook.project import Names
from bythebook.rulebook.sources import SourceDeclaration
from bythebook.rulebook.tables import Table
from tests.support.project import refused

TABLE = documents.parse(
    """
    {table: loans, title: Loans, citation: None, key: [id], columns: {
      id: {type: id}, balance: {type: money}, cover: {type: money, optional: true}, rate: {type: rate, optional: true},
      due: {type: date, optional: true}, secured: {type: code, optional: true, codes: [Y, N]}}}
    """,
    Table,
    "loans",
)
NAMES = Names(
    columns={"balance": ("余额", "余额合计(万元)"), "rate": ("利率", "利率(%)")}, codes={"secured": {"N": "无"}}
)
HEADER = "id,balance,cover,rate,due,secured"
BOTH = "units: {balance: 万元, cover: 万元}"


def naming_under(declared, table=TABLE):
    return TableNames(table, NAMES, declared=documents.parse(f"{{{declared}}}", SourceDeclaration, "loans"))


@pytest.fixture
def read(tmp_path):
    """The first row, or else the one refusal."""

    def read(content, declared="", table=TABLE):
        path = tmp_path / ("loans.csv" if isinstance(content, str) else "loans.xlsx")
        path.write_text(content, "utf-8") if isinstance(content, str) else content.save(path)
        naming = naming_under(declared, table)
        try:
            write_table(grids(TableFiles.of(path), naming, tmp_path), naming, tmp_path / "typed")
        except Stop as stop:
            return stop.findings[0]
        return pq.read_table(tmp_path / "typed").to_pylist()[0]

    return read


@pytest.mark.parametrize(
    ("unit", "column", "written", "meant"),
    [
        ("万元", "balance", "350.125", "3501250"),
        ("千元", "balance", "-0.00001", "-0.01"),
        ("亿元", "balance", "1.0000000001", "100000000.01"),
        ("分", "balance", "12345", "123.45"),
        ("in millions", "balance", "2", "2000000"),
        ("x0.01", "balance", "7", "0.07"),
        ("per 100", "rate", "707.3472", "7.073472"),
        ("每100外币", "rate", "4.7821", "0.047821"),
        ("percent", "rate", "4.35", "0.0435"),
        ("percent", "rate", "4.35%", "0.0435"),
        ("‰", "rate", "3.625", "0.003625"),
        ("basis points", "rate", "25", "0.0025"),
    ],
)
def test_a_unit_is_converted_exactly(read, unit, column, written, meant):
    values = {"balance": "1", "rate": "", column: written}
    row = read(f"{HEADER}\nA1,{values['balance']},,{values['rate']},,\n", f"units: {{{column}: '{unit}'}}")
    assert row[column] == Decimal(meant)


def test_any_amount_comes_back_from_any_unit():
    chance = random.Random(19)
    for unit, power in {"万元": 4, "千元": 3, "分": -2, "亿元": 8}.items():
        parser = naming_under(f"units: {{balance: {unit}}}").parsers["balance"]
        for amount in (Decimal(chance.randrange(-(10**17), 10**17)).scaleb(-2) for _ in range(200)):
            assert parser(f"{amount.scaleb(-power):f}") == amount


@pytest.mark.parametrize(
    ("title", "balance", "declared"),
    [
        ("单位：万元\n", "balance", BOTH),
        ("單位：萬元\n", "balance", "units: {余额: 万, cover: x10000}"),
        ("", "余额合计(万元)", "units: {balance: 万元}"),
        ("", "余额（万元）", "units: {balance: 万元}"),
        ("单位：元\n", "余额(万元)", "units: {balance: 万元}"),
        ("币种：人民币\n", "balance", BOTH),
        ("全部贷款（含1000万元以下）\n", "balance", BOTH),
    ],
)
def test_a_file_that_agrees_with_its_declaration_is_read(read, title, balance, declared):
    assert read(f"{title}{HEADER.replace('balance', balance)}\nA1,1.5,,,,\n", declared)["balance"] == 15000


@pytest.mark.parametrize(
    ("content", "declared", "says"),
    [
        (f"单位：元\n{HEADER}\nA1,1,,,,\n", BOTH, "its title says “元”, but balance is declared in “万元”"),
        (f"单位：千元\n{HEADER}\nA1,1,,,,\n", BOTH, "says “千元”, but"),
        (f"{HEADER.replace('balance', '余额(元)')}\nA1,1,,,,\n", BOTH, "the header 余额(元) says “元”, but"),
        (f"{HEADER},单位\nA1,1,,,,,万元\nA2,1,,,,,元\n", BOTH, "column 7 says “元”, but"),
        (f"{HEADER},note\nA1,1,,,,,\n,,,,,,注：单位为元\n", BOTH, "says “元”, but"),
        (f"{HEADER.replace('rate', '利率(%)')}\nA1,1,,4.35,,\n", "units: {rate: ‰}", "says “%”, but"),
        (f"单位：万元\n{HEADER}\nA1,1,,,,\n", "", "`loans: {units: {balance: 万元, cover: 万元}}`"),
        (f"单位：万元\n{HEADER}\nA1,1,,,,\n", "units: {balance: 万元}", "{units: {cover: 万元}}"),
        (f"RMB'000\n{HEADER}\nA1,1,,,,\n", "", "{units: {balance: "),
        (f"{HEADER.replace('rate', '利率(%)')}\nA1,1,,4.35,,\n", "", '{units: {rate: "%"}}'),
        (f"Rates per 100 units\n{HEADER}\nA1,1,,707.3472,,\n", "", "{units: {rate: per 100 units}}"),
    ],
)
def test_a_file_that_says_otherwise_is_refused_with_what_to_declare(read, content, declared, says):
    finding = read(content, declared)
    assert (finding.rule, says in f"{finding.message.en} {finding.next_step.en}") == ("wrong-unit", True), finding


@pytest.mark.parametrize(
    ("first", "second", "declared", "says"),
    [
        ("1", "100", "", "column 2 quotes rate in several units (per 1, per 100)"),
        ("1美元", "100日元", "units: {rate: per 100}", "several units"),
        ("100", "100.00", "", "{units: {rate: per 100}}"),
        ("人民币/100外币", "", "", '{units: {rate: "100外币"}}'),
        ("1", "1", "units: {rate: per 100}", "column 2 says “per 1”, but"),
        ("100", "100", "units: {rate: per 100}", None),
        ("1", "元", "", None),
    ],
)
def test_a_column_may_give_the_unit_of_each_rate(read, first, second, declared, says):
    rates = TABLE.model_copy(update={"columns": {name: TABLE.columns[name] for name in ("id", "rate")}})
    found = read(f"id,报价单位,rate\nUSD,{first},7.07\nJPY,{second},4.61\n", declared, rates)
    assert says in f"{found.message.en} {found.next_step.en}" if says else found["id"] == "USD"


def test_a_percentage_is_never_divided_twice(read):
    header = HEADER.replace("rate", "利率(%)")
    assert read(f"{header}\nA1,1,,4.35%,,\n")["rate"] == Decimal("0.0435")
    book = openpyxl.Workbook()
    book.active.append(header.split(","))
    book.active.append(["A1", 1, None, 0.0435])
    book.active["D2"].number_format = "0.00%"
    assert read(book)["rate"] == Decimal("0.0435")
    assert read(book, "units: {rate: percent}").rule == "wrong-unit"
    book.active["D2"], book.active["D2"].number_format = 4.35, '0.00"%"'
    assert read(book, "units: {rate: percent}")["rate"] == Decimal("0.0435")


def test_a_unit_in_the_second_row_of_a_header_counts(read):
    book = openpyxl.Workbook()
    for row in (HEADER.split(","), [None, "(元)", "(万元)"], ["A1", 1, 2]):
        book.active.append(row)
    assert read(book, BOTH).rule == "wrong-unit"
    assert read(book, "units: {cover: 万元}")["cover"] == 20000


def test_null_markers_hold_for_the_source_or_for_one_column(read):
    declared = "nulls: [NULL, (null), -], column_nulls: {due: 1900-01-01, cover: [-1]}"
    row = read(f"{HEADER}\n1900-01-01,-1,-1.00,(null),19000101,NULL\n", declared)
    assert [row[name] for name in TABLE.columns] == ["1900-01-01", -1, None, None, None, None]


def test_a_typed_parquet_file_is_not_taken_as_it_is_under_a_declaration(tmp_path):
    pq.write_table(pa.Table.from_pylist([{"id": "A1", "balance": 1}], arrow_schema(TABLE)), tmp_path / "file")
    taken = [bool(as_delivered(tmp_path / "file", naming_under(declared))) for declared in ("", BOTH, "nulls: A1")]
    assert taken == [True, False, False]


@pytest.mark.parametrize(
    ("declared", "says"),
    [
        ("units: {balanse: 万元}", "loans.units: loans has no column “balanse”; the nearest is balance"),
        ("units: {balance: 万元, 余额: 千元}", "balance is given twice"),
        ("units: {id: 万元}", "id is of the type id"),
        ("units: {balance: percent}", "“percent” is no unit of a money column"),
        ("units: {balance: USD}", "“USD” is no unit"),
        ("units: {balance: 10000}", "x10000"),
        ("units: {rate: per 50}", "“per 50” is no unit of a rate column"),
        ("columns: [id, memo]", "Write _ for a column that is not read"),
        ("columns: [id, balance, balance]", "balance is given twice"),
        ("columns: 'id, balance'", "Write a list as [a, b]"),
        ("nulls: [NULL，-]", "loans.nulls: “NULL，-” is one value"),
        ("units: 万元", "units: name each column"),
        ("nulls: {due: 1900-01-01}", "go under `column_nulls`"),
        ("nulls: [[null]]", "in quotes"),
        ("nulls: [n]", "“n” is the code N of secured"),
        ("column_nulls: {secured: 无}", "“无” is the code N of secured"),
        ("nulls: [0]", "0 could be an amount or an id"),
    ],
)
def test_a_slip_is_named(declared, says):
    with refused(says):
        naming_under(declared)


def test_too_few_columns_are_named(read):
    lacking = read("A1,1\n", "columns: [id, balance]")
    assert (lacking.rule, "`columns`" in lacking.next_step.en) == ("missing-column", True)
    assert "Write _ for" in read("A1,1,,,,,x\nA2,1,,,,,x\n", f"columns: [{HEADER}]").next_step.en


@pytest.mark.parametrize(
    "text", ["NULL", "-", "a: b", "'", "\\N", "# x", "[", "\x1b[2J", "余额(万元)", " a", "a\nb", "𠀀"]
)
def test_a_drafted_value_reads_back(text):
    line = documents.in_one_line({text: [text]})
    assert (documents.parse(line, dict[str, list[str]], "draft"), line.isprintable()) == ({text: [text]}, True)


@pytest.mark.parametrize("name", ["rulebook/sources.yml", "rulebook/sources.yaml.txt", "sources.yaml"])
def test_a_declaration_in_a_misnamed_file_stops_the_run(tiny, name):
    (tiny.root / name).write_text("loans: {units: {amount: x10000}}")
    answer = tiny.run()
    assert (answer.code, f"{name} is not read" in answer.out) == (3, True)


@pytest.mark.parametrize("name", ["rulebook/indicators.yml", "indicators.yaml", "rulebook/calendar.yaml.txt"])
def test_no_limit_or_holiday_is_passed_over_in_a_misnamed_file(tiny, name):
    (tiny.root / name).write_text("[]")
    answer = tiny.run()
    assert (answer.code, f"{name} is not read" in answer.out) == (3, True)
