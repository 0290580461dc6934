"""`bythebook check`, from a folder that is no project."""

from decimal import Decimal
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given, strategies as st

from bythebook.notation.arithmetic import Approximation, NoValue, bounds, value
from bythebook.notation.parser import parse_expression
from tests.support.project import ProjectDriver


@pytest.fixture
def check(tmp_path):
    def check(rules, *arguments, **files):
        for name, text in (files | {"rules": rules}).items():
            (tmp_path / f"{name}.csv").write_text(text, "utf-8")
        paths = [f"{name}.csv" for name in files if name != "earlier"]
        return ProjectDriver(tmp_path, "")("check", *paths, "--rules", "rules.csv", "--json", *arguments)

    return check


def counts(answer):
    return [(rule["passed"], rule["failed"], rule["not_evaluated"]) for rule in answer.json["rules"]]


CELLS = """form,row,column,value
F1,1,A,"1,000.30"
F1,1.1,A,1000.10
F1,1.10,A,0.2
F1,1,B,5
F1,1.1,B,5
F1,1.10,B,
F1,1,C,7
F1,1.1,C,3
F1,1.10,C,3
F2,9,A,1000.30
"""


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("[1]=[1.1]+[1.10]", (1, 1, 1)),
        ("[1]=[1.1]+[1.10]，适用于A-B列", (1, 0, 1)),
        ("[1]=[1.1]+[1.10]（本关系不覆盖[B]、[C]列）", (1, 0, 0)),
        ("[1]≥[1.1]，适用于A、D列", (1, 0, 1)),
        ("[1.A]=F2_[9.A]", (1, 0, 0)),
        ("F1[1.A]=[1.1A]+[1.10A]", (1, 0, 0)),
        ("F1[1.A]=F3[1.A]", (0, 0, 1)),
        ("[1.10B]≤[1.1C]≥[1.C]", (0, 1, 0)),
        ("[1.C]/([1.1C]-[1.10C])>0", (0, 0, 1)),
        ("如果[1.C]>7，则[1.B]=0，否则[1.B]=5", (1, 0, 0)),
        ("如果[1.C]≥7，则[1.B]=0，否则[1.B]=5", (0, 1, 0)),
        ("如果[1.10B]=0，则[1.B]=5", (0, 0, 1)),
        ("[1.B]=IF([1.C]<0,0,MIN(MAX([1.1C],[1.1B]),[1.C]))", (1, 0, 0)),
        ("[1.B]=0，仅适用于法人口径", (0, 0, 1)),
        ("[1.B]≥上期[1.B]", (0, 0, 1)),
    ],
)
def test_a_csv_of_cells(check, rule, expected):
    answer = check(rule, cells=CELLS)
    assert counts(answer) == [expected]
    assert answer.code == (3 if expected[1] or not expected[0] else 0)


def test_rounding_allows_half_a_unit_for_each_figure_ends_included(check):
    table = "bank,T,X,Y,Z\non the end,12,3,3,4\npast it,13,3,3,4\nblank,1,,1,0\ntext,1,CONF,1,0\n"
    assert counts(check("T=X+Y+Z", "--key", "bank", t=table)) == [(0, 2, 2)]
    assert counts(check("T=X+Y+Z", "--key", "bank", "--tolerance", "rounding", t=table)) == [(1, 1, 2)]


def test_a_dropped_zero_does_not_widen_the_tolerance(check):
    table = "T,X\n10.25,10.26\n10,10.3\n"
    assert counts(check("T=X", "--tolerance", "rounding", t=table)) == [(1, 1, 0)]


def test_tables_are_joined_by_their_key_and_earlier_ones_by_name(check):
    files = {
        "a": "id,TOTAL\n,Caption\n1,5\n2,6\n",
        "b": "id;part\n2;6\n1;4\n3;1\n",
        "earlier": "id,TOTAL\n1,6\n2,6\n",
    }
    answer = check("TOTAL=PART\nTOTAL>=PREVIOUS(TOTAL)", "--key", "id", "--previous", "earlier.csv", **files)
    assert counts(answer) == [(1, 1, 1), (1, 1, 1)]
    assert answer.json["rules"][0]["details"][0] | {"statement": ""} == {
        "status": "failed",
        "place": "1",
        "statement": "",
        "left": "5",
        "right": "4",
        "difference": "1",
    }


@pytest.mark.parametrize(
    ("rules", "files", "says"),
    [
        ("[1]=[2]\n[1]=[2]等等", {"c": CELLS}, "line 2, at character 8"),
        ("TOTAL≥上期TOTAL", {"a": "TOTAL\n1\n", "earlier": "TOTAL\n1\n"}, "--key"),
        ("# none", {"c": CELLS}, "holds no rule"),
        ("[1.A]=1", {"c": CELLS + "F1,1,A,3\n"}, "given twice"),
        ("[1.A]=1", {"c": "a,b\n1,2\n"}, "no form's row and column labels"),
        ("TOTAL=1", {"a": "TOTAL\n1\n", "b": "TOTAL\n1\n"}, "--key"),
    ],
)
def test_what_is_refused(check, rules, files, says):
    answer = check(rules, *["--previous", "earlier.csv"] * ("earlier" in files), **files)
    assert answer.code == 3
    assert says in answer.json["refused"]


def test_a_filled_workbook_is_read_by_its_labels(check, tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ["F1 示例表"],
        ["序号", "项目", "B", "A"],
        [None, None, "户数", "余额"],
        [1, "2.合计", 3, 0.3],
        [2, "按类别"],
        [3, "  2.1甲类", 1, 0.1],
        [4, "其中：2.10 乙类", "-", "0.20"],
    ]:
        book.active.append(row)
    book.save(tmp_path / "filled.xlsx")
    assert counts(check("[2]=[2.1]+[2.10]\nF1[2.A]=0.3", "filled.xlsx")) == [(1, 0, 1), (1, 0, 0)]


@pytest.mark.parametrize(
    ("rows", "expected", "code"),
    [
        ([["2.乙", 1, 1, 9], ["2.丙", 1, 1, 9]], (1, 0, 1), 3),
        ([["2.乙", 1, "#REF!", 9]], (1, 0, 1), 3),
        ([["2.乙", 1, None, 9]], (1, 0, 1), 0),
        ([["2.乙", 100.25, 20, 120.7]], (1, 1, 0), 3),
        ([["2.乙", 50.33, 49.67, 100.01], ["3.丙", 1000.1 - 1000, 0, 0.1]], (3, 0, 0), 0),
    ],
    ids=["a number twice", "an error", "a blank", "dropped zeros", "float noise"],
)
def test_doubtful_rows_in_a_workbook(check, tmp_path, rows, expected, code):
    book = openpyxl.Workbook()
    for row in [["项目", "A", "B", "C"], ["1.甲", 1, 2, 3], *rows]:
        book.active.append(row)
    book.save(tmp_path / "filled.xlsx")
    answer = check("[C]=[A]+[B]", "filled.xlsx", "--tolerance", "rounding")
    assert (counts(answer), answer.code) == ([expected], code)


def workbook(folder, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(folder / "filled.xlsx")
    return "filled.xlsx"


@pytest.mark.parametrize(
    ("rule", "figures", "expected"),
    [
        ("[C]=[A]-[B]", (1000.1, 1000.05, 1000.1 - 1000.05), (1, 0, 0)),
        ("[C]=[A]-[B]", (987654321.17, 987654001.05, 987654321.17 - 987654001.05), (1, 0, 0)),
        ("[C]=[A]-[B]", (1000.123456, 1000.1, 1000.123456 - 1000.1), (1, 0, 0)),
        ("[C]=[A]-[B]", (1000.1, 1000.05, 0.050001), (0, 1, 0)),
        ("[C]=[A]-[B]", (12345678.560001, 0, 12345678.56), (0, 1, 0)),
        ("[C]>0", (0, 0, 0.1 + 0.2 - 0.3), (0, 1, 0)),
        ("[C]=[A]/[B]", (200, 3, 200 / 3), (1, 0, 0)),
        ("[C]=[A]/[B]", (200, 3, 66.6666667), (0, 1, 0)),
        ("[C]>[B]", (0, 1 / 3, 1 / 3), (0, 1, 0)),
    ],
)
def test_floating_point_alone_neither_fails_nor_passes_a_rule(check, tmp_path, rule, figures, expected):
    assert counts(check(rule, workbook(tmp_path, ["项目", "A", "B", "C"], ["1.甲", *figures]))) == [expected]


def test_the_smallest_difference_that_fails_a_rule_is_shown(check):
    answer = check("A=B+C", t="A,B,C\n0,0,0.00000000000003\n")
    assert answer.json["rules"][0]["details"][0]["difference"] == "-0.00000000000003"


def test_a_range_of_columns_runs_in_the_workbooks_order(check, tmp_path):
    by_letter = workbook(tmp_path, ["项目", "A", "A1", "B", "B1", "C"], ["1.甲", 1, 1, 1, 1, 0])
    assert counts(check("[1]>0，适用于A-B1列\n[C]≤Σ(A··B)", by_letter)) == [(4, 0, 0), (0, 0, 1)]
    by_suffix = workbook(tmp_path, ["项目", "A", "B", "C", "A1", "B1"], ["1.甲", 1, 1, 2, 9, 9])
    assert counts(check("[C]=Σ(A··B)", by_suffix)) == [(1, 0, 0)]


def test_a_code_beside_a_rows_name_is_not_its_number(check, tmp_path):
    rows = [[1, "甲类", "03", 9], [2, "乙类", "1", 4], [3, "丙类", "2", 5], [4, "合计", None, 18]]
    filled = workbook(tmp_path, ["序号", "名称", "代码", "A"], *rows)
    assert counts(check("[1.A]=SUM(A2:A3)\n[4]=SUM(1:3)", filled)) == [(1, 0, 0), (1, 0, 0)]


def test_a_second_block_with_its_own_columns_is_read_by_them(check, tmp_path):
    book = openpyxl.Workbook()
    for row in [["项目", "A", "B", "C"], ["1.甲", 1, 2, 3], ["附注", None, "A", "B"], ["2.乙", None, 9, 1]]:
        book.active.append(row)
    book.save(tmp_path / "filled.xlsx")
    assert check("[2.A]=9\n[2.B]=1\n[1.B]=2", "filled.xlsx").code == 0
    assert check("[2.B]≥5", "filled.xlsx").code == 3


def test_our_own_editions_pass_their_own_checks(check, filed_bank):
    files = [*filed_bank.root.glob("out/*/G01*.xlsx"), *filed_bank.root.glob("out/*/S*.csv")]
    rules = "G01_II[1.A]=G01_[62.C]\nG01[25]=[60]\nS63_I[1]=[1.2.1]+…+[1.2.4]，适用于A-G列\nS71_I[6 A5]=[1 A5]+[3 A5]"
    assert counts(check(rules, *files)) == [(1, 0, 0), (3, 0, 0), (7, 0, 0), (1, 0, 0)]


def test_the_call_reports(check, reference):
    folder = reference / "reference/call-reports"
    rules = """RCON2170 = RCON3300
        RCON2200 = RCON6631 + RCON6636
        RCON2122 = RCON5369 + RCONB528
        RCON3300 = RCON2948 + RCONG105
        RIAD4074 = RIAD4107 − RIAD4073
        RIAD4107 ≥ PREVIOUS(RIAD4107)"""
    arguments = [
        *folder.glob("*12312019.txt"),
        "--key",
        "IDRSSD",
        "--previous",
        folder / "Schedule_RI_09302019.txt",
    ]
    exact = [(passed + failed, failed) for passed, failed, _ in counts(check(rules, *arguments))]
    assert exact == [(5155, 349), (5227, 224), (5155, 729), (5155, 0), (5227, 0), (5224, 16)]
    assert [failed for _, failed, _ in counts(check(rules, *arguments, "--tolerance", "rounding"))][:5] == [0] * 5


expressions = st.recursive(
    st.sampled_from(["A", "B", "C", "2", "50%"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["({}+{})", "({}-{})", "({}*{})", "({}/{})", "MIN({},{})", "MAX({},{})", "ABS({}-{})"]),
        inner,
        inner,
    ),
    max_leaves=6,
)
figures = st.fixed_dictionaries(
    dict.fromkeys("ABC", st.tuples(st.integers(-9, 9), st.sampled_from(["-0.5", "0", "0.3", "0.5"])))
)


@given(expressions, figures)
def test_the_bounds_hold_every_value_that_the_figures_stand_for(text, figures):
    expression = parse_expression(text)
    try:
        low, high = bounds(expression, lambda ref: Approximation(Fraction(figures[ref.column][0]), Fraction(1, 2)))
    except NoValue:
        return
    true = {name: Fraction(stated + Decimal(off)) for name, (stated, off) in figures.items()}
    assert low <= value(expression, lambda ref: Approximation(true[ref.column])) <= high
