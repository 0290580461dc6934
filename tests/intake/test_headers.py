"""A header of several rows gives each column one name, hides no unit, and takes no row of data."""

import random

import pytest

from bythebook.intake import units
from bythebook.intake.files.headers import find_header
from bythebook.intake.read_mode import CAREFUL, LENIENT

KNOWN = {
    "借据号": "id",
    "日期": "day",
    "分类": "class",
    "余额": "balance",
    "本金逾期天数": "late",
    "利息逾期天数": "owed",
}
KNOWN |= {name: name for name in KNOWN.values()}
OURS = ["id", "day", "class", "balance", "late", "owed"]
CHINESE, ENGLISH = "借据号,日期,分类,余额,本金逾期天数,利息逾期天数", ",".join(OURS)
GROUPED = "借据号,日期,分类,余额,逾期情况,\n,,,,本金逾期天数,利息逾期天数"
DATA = "L1,2026-09-30,normal,12.50,0,0\nL2,2026-09-30,loss,7,91,3"


def score(row):
    return len({KNOWN.get(text) for text in row} - {None})


def found(text, by=score, manner=CAREFUL):
    return find_header([line.split(",") for line in text.splitlines()], by, manner)


HEADERS = {
    "one row": CHINESE,
    "names merged down": GROUPED,
    "merged cells filled in": "借据号,日期,分类,余额,逾期天数,逾期天数\n借据号,日期,分类,余额,本金,利息",
    "mostly groups": "借据号,基本情况,,金额,,\n,日期,分类,余额,本金逾期天数,利息逾期天数",
    "a name split over the rows": "借据号,日期,分类,余额,逾期天数,\n,,,,本金,利息",
    "three rows": "借据号,日期,风险,,,\n,,分类,余额,逾期天数,\n,,,,本金,利息",
    "chinese over english": f"{CHINESE}\n{ENGLISH}",
    "english over chinese": f"{ENGLISH}\n{CHINESE}",
    "each language partly known": "借据号,日期,分类,结欠,本金天数,利息天数\nLN_NO,DT,CLS,balance,late,owed",
    "the system's own names": f"{CHINESE}\nLOAN_NO,DATA_DT,CLS,BAL,PRIN_DAYS,INT_DAYS",
    "unknown chinese beneath": f"{ENGLISH}\n贷款编号,数据日,形态,结欠,本金天数,利息天数",
    "units": f"{CHINESE}\n,年月日,,（元）,天,天",
    "units with a label": f"{CHINESE}\n计量单位,-,-,元,天,天",
    "numbers": f"{CHINESE}\n1,2,3,4,5,6",
    "numbers in brackets": f"{CHINESE}\n(1),（2）,-3,④,5,6=4+5",
    "numbers after a word": f"{CHINESE}\n栏次,1,2,3,4,5",
    "all of them": f"{GROUPED}\n,,,元,天,天\n1,2,3,4,5,6",
}


@pytest.mark.parametrize("title", ["", "贷款明细,,,,,\n填报机构,总行,,,,\n"])
@pytest.mark.parametrize("rows", HEADERS.values(), ids=HEADERS)
def test_the_header_takes_all_its_rows_and_no_others(title, rows):
    header = found(f"{title}{rows}\n{DATA}")
    assert [KNOWN.get(name) for name in header.names] == OURS
    assert (header.start, header.end) == (title.count("\n"), (title + rows).count("\n") + 1)


@pytest.mark.parametrize(
    "rows",
    [
        f"{CHINESE}\n,,,万元,天,天",
        f"{CHINESE}\n,,,（万元）,,",
        f"{CHINESE}\n万元,,,,,",
        f"{CHINESE}\n,,,,,单位：万元",
        f"{ENGLISH}\n借据号,日期,分类,余额（万元）,本金逾期天数,利息逾期天数",
        f"{CHINESE}\nid,day,class,bal_wan,late,owed",
        "借据号,日期,金额（万元）,,逾期天数,\n,,分类,余额,本金,利息",
        "借据号,日期,分类,余额,逾期天数,\n,,,万元,本金,利息",
    ],
)
def test_a_unit_in_any_row_of_the_header_stays_with_its_column(rows):
    header = found(f"{rows}\n{DATA}")
    assert (header.end, KNOWN[header.names[3]]) == (2, "balance")
    assert [unit.power for unit in units.of_column(header.captions[3])] == [4]


def test_the_unit_of_a_column_that_is_not_read_is_its_own():
    assert not units.of_column(found(f"{CHINESE},注册资本\n,,,,,,万元\n{DATA}").captions[3])


def test_a_group_does_not_name_the_first_column_in_it():
    assert found(f"借据号,日期,分类,余额,,备注\n,,,本金,利息,\n{DATA}").names[3:5] == ["本金", "利息"]


def test_a_label_in_the_title_names_no_column():
    assert found(f"分类,贷款,,,,\n序号,借据号,日期,余额,late,owed\n{DATA}").names[0] == "序号"


def test_unknown_names_are_found_as_the_fullest_rows():
    header = found(f"{GROUPED}\n{DATA}", lambda row: sum(map(bool, row)))
    assert (header.names, header.end) == (CHINESE.split(","), 2)


def test_the_first_reader_took_one_row():
    assert found(f"{CHINESE}\n{ENGLISH}\n{DATA}", manner=LENIENT).end == 1


def test_figures_that_happen_to_count_up_are_data():
    assert found("balance,late,owed\n1,2,3\n4,5,6").end == 1
    assert found("id,balance,late,owed\n甲,1,2,3\n乙,4,5,6").end == 1


LIKE_A_HEADER = {
    "a table of units": "id,class\nCNY,元\nUSD,美元",
    "its only row": "id,class\nCNY,元",
    "a table of terms": "id,class\nM,月\nD,日",
    "a lone code": f"{CHINESE}\n,,m,,,\n{DATA}",
    "a lone id": f"{CHINESE}\nK,,,,,\n{DATA}",
    "a code and dashes": f"{CHINESE}\n-,-,月,-,-,-\n{DATA}",
    "a head office": "id,class,parent\n总行,本部,董事会\nB001,支行,B000\nB002,支行,B000",
    "a head office among numbers": "借据号,分类,上级\nHQ,Head office,ROOT\n1001,Branch,1000",
    "markers of blanks": "借据号,日期,余额\nUNKNOWN,NULL,N/A\n1001,2026-09-30,1.50",
    "words beside notes": "id,note,,more,\nHQ,a,b,c,d\nB1,,,,",
    "figures over nulls": "id,balance,late,owed\n甲,1,2,3\n乙,4,\\N,\\N",
    "figures over codes": "id,class,late\n1,2,3\nA1,B2,4",
    "figures far apart": "id,class,day,late,owed\n1,2,,,3\n甲,乙,2026-09-30,0,0",
}


@pytest.mark.parametrize("rows", LIKE_A_HEADER.values(), ids=LIKE_A_HEADER)
def test_a_first_row_that_is_like_a_row_of_a_header_is_data(rows):
    assert found(rows).end == 1


def test_no_row_of_data_is_taken_for_the_header_however_damaged():
    chance = random.Random(19)
    slips = ["", "", "NULL", "N/A", "无", "-", "USD", "balance", "万", "1", "2"]
    for _ in range(2_000):
        first = DATA.splitlines()[0].split(",")
        for at in chance.sample(range(1, 6), chance.randint(0, 5)):
            first[at] = chance.choice(slips)
        if first.count("balance") < 2:
            assert found(f"{chance.choice([CHINESE, ENGLISH])}\n{','.join(first)}\n{DATA}").end == 1, first
