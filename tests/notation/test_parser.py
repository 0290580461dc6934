from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from bythebook.notation.parser import parse_rule
from bythebook.notation.text import Unreadable
from tests.support.project import ProjectDriver


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("[7.A]=[3.14B]+[8 C2]+[9.2_D]+[5.1b.C]；", "[7.A]=[3.14.B]+[8.C2]+[9.2.D]+[5.1b.C]"),
        ("［７.］＜＝［８.１］×２５％", "[7]≤[8.1]×25%"),
        ("B0=B1+B2", "[B0]=[B1]+[B2]"),
        ("X1234 = X1235 − net_income", "X1234=X1235-net_income"),
        ("3. [1]>=[2]≥[3]", "[1]≥[2]≥[3]"),
        (r"[1.A]=F7\_II\_[6.C]", "[1.A]=F7_II[6.C]"),
        ("[1A]≤F7_I[1C]+[1D]", "[1.A]≤F7_I[1.C]+F7_I[1.D]"),
        ("F7[1A]+[2A]=[3A]+F8[4A]-[5A]", "F7[1.A]+F7[2.A]=[3.A]+F8[4.A]-F8[5.A]"),
        ("[1A]=2*F7_III([8.A]+[8.B])", "[1.A]=2×(F7_III[8.A]+F7_III[8.B])"),
        ("[1A]=《F7》[1A]+F8_第Ⅱ部分[2A]", "[1.A]=F7[1.A]+F8_II[2.A]"),
        ("[1]=[1.1]+[1.2]+……+[1.5]", "[1]=[1.1]+[1.2]+[1.3]+[1.4]+[1.5]"),
        ("[E]=[A]+...+[D]", "[E]=[A]+[B]+[C]+[D]"),
        ("[1.D]≥[2.D]≥…≥[4.D]", "[1.D]≥[2.D]≥[3.D]≥[4.D]"),
        ("[1]=-min(0,[2]-([3]-[4]))÷Max([5],1)", "[1]=-MIN(0,[2]-([3]-[4]))/MAX([5],1)"),
        ("[1]=IF（[2]＞0，[3]，0）", "[1]=IF([2]>0,[3],0)"),
        ("若[1]<0，则[2]=[1]，[3]=0；否则，[2]为0。", "如果[1]<0，则[2]=[1]，[3]=0，否则[2]=0"),
        ("[1A]=上期[1A]+[2A]", "[1.A]=PREVIOUS([1.A])+[2.A]"),
        (
            "[1A]≥上年同期([1A]+[2A])-year_start(F7[1A])",
            "[1.A]≥(LAST_YEAR([1.A])+LAST_YEAR([2.A]))-YEAR_START(F7[1.A])",
        ),
        ("[1]≤[2]，[3]≤[2]。适用于A-C、A1—C1各列。", "[1]≤[2]，[3]≤[2]；适用于[A]-[C]、[A1]-[C1]列"),
        ("[1]=[2]（本关系不覆盖[N]、[P]列）", "[1]=[2]；不覆盖[N]、[P]列"),
        ("A≥B，适用于除[2.1][2.2]以外的各行", "[A]≥[B]；不覆盖[2.1]、[2.2]行"),
        ("[A]≥[B]，适用于第1至第5行及对应分项", "[A]≥[B]；适用于[1]-[5]行及对应分项"),
        ("[1.A]=0，仅在法人或并表口径下成立", "[1.A]=0；仅适用于法人或并表口径"),
        ("[R0010, C0010]>=0, [r0020.c0010]=F_01[r0010c0010]", "[r0010.c0010]≥0, [r0020.c0010]=F_01[r0010.c0010]"),
        ("[A]=[B] (for rows 1 to 3 and 5 except 2)", "[A]=[B]; for rows [1]-[3], [5]; except rows [2]"),
        ("[A]=[B] for row 1 with sub-rows", "[A]=[B]; for rows [1] with sub-rows"),
        ("[r0010]=0 for all columns, only in the solo scope", "[r0010]=0; for all columns; only in the solo scope"),
        ("If ([1]+[2])>0 then [3]=IF([1]>0,1,0); otherwise [3]=0", "if [1]+[2]>0 then [3]=IF([1]>0,1,0) else [3]=0"),
        ("[7.B]≥SUM(B8:B11)", "[7.B]≥SUM([8.B]:[11.B])"),
        ("[2.F]=sum(A2:E2)-[9.F]", "[2.F]=SUM([2.A]:[2.E])-[9.F]"),
        ("[7.]≥SUM(8:11)-[9]", "[7]≥SUM([8]:[11])-[9]"),
        ("[2]=∑(2.1.1…2.1.3)×2", "[2]=SUM([2.1.1]:[2.1.3])×2"),
        ("【B】=Σ（Y··AC）+AF+【AG】", "[B]=SUM([Y]:[AC])+[AF]+[AG]"),
        ("[9.C]=SUM(C1:C3,C5)+C7", "[9.C]=(SUM([1.C]:[3.C])+[5.C])+[7.C]"),
        ("[120.C]=C1+C2+C110", "[120.C]=[1.C]+[2.C]+[110.C]"),
        ("[1.A]=F7[1.A]+SUM([2.A]:[4.A])", "[1.A]=F7[1.A]+SUM(F7[2.A]:F7[4.A])"),
        ("[1]≥上期SUM(2:4)", "[1]≥PREVIOUS(SUM([2]:[4]))"),
        ("[A]=[A1]+[A2]…+[A4]", "[A]=[A1]+[A2]+[A3]+[A4]"),
        ("[A]=[Y]+…[AB]", "[A]=[Y]+[Z]+[AA]+[AB]"),
        ("[D]=[A1]+[A3]+…+[C3]", "[D]=[A1]+[A3]+[B3]+[C3]"),
        ("[1.D]≥[2.D]…≥[4.D]", "[1.D]≥[2.D]≥[3.D]≥[4.D]"),
        ("A=B+C，适用于1、2…5行、8行", "[A]=[B]+[C]；适用于[1]、[2]、[3]、[4]、[5]、[8]行"),
        ("[1]=[2]，不适用于A、B...、D列", "[1]=[2]；不覆盖[A]、[B]、[C]、[D]列"),
        ("A=B for rows 1, 2, ..., 4", "[A]=[B]; for rows [1], [2], [3], [4]"),
        ("[1]=[2]系适用于[A]列及[C]-[E]列", "[1]=[2]；适用于[A]、[C]-[E]列"),
        ("D列=A列*B列，适用于各行（2.1除外）", "[D]=[A]×[B]；适用于各行；不覆盖[2.1]行"),
        ("1.3行=1.1行+第1.2行", "[1.3]=[1.1]+[1.2]"),
        ("表间核对关系：表III[1.A]=表I[2.A]", "III[1.A]=I[2.A]"),
        ("F7：[1.A]=F7(a)第Ⅰ部分：[合计.B]+第Ⅱ.1部分[合计.C]", "F7[1.A]=F7(a)_I[合计.B]+F7(a)_II_1[合计.C]"),
        ("[C]=[A]/[9.A]，如[2.C]=[2.A]/[9.A]，适用于1-8行", "[C]=[A]/[9.A]；适用于[1]-[8]行"),
        ("[C]=[A]/[9.A]，例如：C1=A1/[9.A]", "[C]=[A]/[9.A]"),
        ("[3]=[1]+[2], e.g. [3.A]=[1.A]+[2.A]", "[3]=[1]+[2]"),
        ("[3]=[1]+[2]，即[1]=[3]-[2]", "[3]=[1]+[2]，[1]=[3]-[2]"),
        ("[2]=ABS([1])。即：若[1]<0，[2]=-[1]，否则取[1]。", "[2]=ABS([1])；如果[1]<0，则[2]=-[1]，否则[2]=[1]"),
        (
            "[2]=IF([1]=0,0,MIN([1],5))。即：若[1]=0,[2]=0，若[1]>0，则取[1]与5之间较小者",
            "[2]=IF([1]=0,0,MIN([1],5))；如果[1]=0，则[2]=0；如果[1]>0，则[2]=MIN([1],5)",
        ),
        ("[1]=[2]（开办信用卡业务的银行适用）", "[1]=[2]；仅适用于开办信用卡业务的银行"),
        (
            "[1]=[2]，适用于A列，仅适用于并表口径，村镇银行不适用；",
            "[1]=[2]；适用于[A]列；仅适用于并表口径；不适用于村镇银行",
        ),
        ("[1]=[2]（适用除IRB银行以外的填报机构）", "[1]=[2]；不适用于IRB银行"),
        ('A=B except filers that are "mutuals"', '[A]=[B]; except filers that are "mutuals"'),
        ("[r0010]=[r0020]，适用于c0010列", "[r0010]=[r0020]；适用于[c0010]列"),
    ],
)
def test_a_line_is_read_as_written(typed, canonical):
    assert str(parse_rule(typed)) == canonical
    assert parse_rule(canonical) == parse_rule(typed)


@pytest.mark.parametrize(
    ("typed", "position", "reason"),
    [
        ("", 1, "ends before"),
        ("[1.A]", 6, "ends before"),
        ("[1]=[2]+", 9, "ends before"),
        ("[1]=[2]（仅限村镇银行）", 8, "prose"),
        ("[1]=[2]，适用于有余额时", 12, "does not fit"),
        ("[1]=[2][3]=[4]", 8, "cannot follow"),
        ("[1]=[2 甲]", 5, "not a row"),
        ("[1]=[2]+①", 9, "cannot follow"),
        ("[1]=AVG([2],[3])", 8, "AVG is no function"),
        ("[A]=Σ([B]-[E])", 5, "takes a range"),
        ("[1.A]=SUM(A2:D9)", 13, "neither a row nor a column"),
        ("[1.A]=SUM(A9:A2)", 13, "count upwards"),
        ("[1]=SUM(1.1:2.3)", 12, "count upwards"),
        ("[A]=SUM(A1:A3)", 9, "a column or a cell"),
        ("B1≥B2≥…≥B9", 7, "a column or a cell"),
        ("[9.A]=SUM(A1:A3)+S5", 18, "not in the column"),
        ("[9.A]=X1234+[1.A]", 7, "not in the column"),
        ("[1.A]=F7[1.A]+SUM(A2:A4)", 19, "cannot follow a form"),
        ("[0]=SUM(1:3000)+SUM(1:3000)", 22, "at most"),
        ("A=B，适用于1…9999行", 9, "at most"),
        ("A=B，适用于1、3…9行", 11, "count in ones"),
        ("A=B，适用于1.1…2.3行", 11, "count upwards"),
        ("A=B，适用于[1]-[n]行", 13, "which row is the last"),
        ("A=B，适用于2.1(1)-2.3行", 11, "no part of a row's number"),
        ("[1]=[2]，适用于A列[3]=[4]", 17, "a line of its own"),
        ("1、2行≥0", 2, "cannot follow"),
        ("[C]=[A]+[B]，如[1.C]=[1.A]+[2.B]", 12, "the example is not"),
        ("[C]≥[A]，如[1.C]=[1.A]", 8, "the example is not"),
        ("[1]=[2]，即两者相等", 10, "prose"),
        ("[1]≥[2]。即：若[3]>0，则取0", 19, "which figure takes"),
        ("[1]=[2]，如果[3]>0，[4]=0", 8, "belongs to what stands before"),
        ("如果[1]>0，则[2]=0，如果[3]>0，则[4]=0", 15, "belongs to what stands before"),
        ("如果[1]>0，[2]>0，则[3]=0", 14, "prose"),
        ("[1]=[2]，适用于村镇银行，适用于大型银行", 17, "both kinds, or of either"),
        ("[1]=[2]，适用于村镇银行的A列", 12, "does not fit"),
        ("[1]=F7第I部分[1]+第II部分[1]", 15, "a part of F7_I"),
        ("[1]=[2]；[3]=[4]（大型银行适用）", 16, "the last statement, or all"),
        ("[1]=[2]" + " " * 19_000 + "x", 19_008, "cannot follow"),
        ("[1]=[2]++[3]", 9, "two signs"),
        ("[1]=[2]+[3])", 12, "never opened"),
        ("[1]=([2]+[3]", 13, "closed a bracket"),
        ("[1]=[2+[3]", 5, "is not closed"),
        ("[1]=1,000", 7, "cannot follow"),
        ("[9.A]=A1+A2", 7, "stands bare"),
        ("[D]=[L]+[0]", 1, "mixes whole rows"),
        ("[1]=[2]，适用于3-5行", 9, "already names its own"),
        ("A≥C，适用于[1.7]列", 9, "names columns, and 1.7 is written as a row"),
        ("[9]=[1]+[3]+…+[7]", 13, "count in ones"),
        ("[9]=[5]+…+[2]", 9, "count upwards"),
        ("[9]=[1]-…+[4]", 9, "added on both sides"),
        ("[1A]=F7([1A]+[2A])+[3A]", 20, "unclear which form"),
        ("[1]=MAX([2])", 5, "two figures"),
        ("1=1", 1, "names no figure"),
        ("[1]=__import__('os')", 5, "cannot follow"),
        ("[1]=" + "(" * 40 + "1" + ")" * 40, 35, "nest"),
        ("[1]=" + "[2]+" * 6000, 20001, "at most"),
        ("[0]=[1]+…+[9999]", 9, "at most"),
        ("[r0010]=[r0020]+...+[r0050]", 17, "write out each"),
        ("[A]=[B] for rows r0010 with sub-rows", 8, "write out each"),
        ("[r0010]=[r0020] for colums c0010", 21, "does not fit"),
        ("[r0010]=[r0020] when it is large", 17, "prose"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_line_that_is_not_wholly_understood_is_refused_with_its_position(typed, position, reason):
    with pytest.raises(Unreadable, match=reason) as refusal:
        parse_rule(typed)
    assert refusal.value.position == position


PIECES = [
    *(
        "[1]",
        "[2.]",
        "[4]",
        "[1.A]",
        "[3A]",
        "[A]",
        "[C]",
        "A",
        "X1234",
        "0",
        "1.5",
        "%",
        "F7_",
        "II",
        "第Ⅱ部分",
        "附注",
    ),
    *(
        "+",
        "-",
        "×",
        "/",
        "=",
        "≤",
        "<",
        "(",
        ")",
        "，",
        "；",
        "…",
        " ",
        "MAX(",
        "IF(",
        "上期",
        "如果",
        "则",
        "否则",
    ),
    *("适用于", "不覆盖", "列", "行", "、", "各", "法人口径"),
    *(
        "+SUM(2:4)",
        "+Σ([B]··[D])",
        "SUM(",
        "A1",
        ":",
        "A列",
        "，如",
        "。即",
        "取",
        "1…3",
        "村镇银行",
        "不适用",
        "第I.1部分",
    ),
    *("[r0010]", "if ", " then ", " else ", " for columns ", " except ", " only in the solo scope"),
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=5), st.lists(st.sampled_from(PIECES), max_size=7))
def test_any_line_is_refused_or_means_what_its_canonical_form_means(left, right):
    with suppress(Unreadable):
        rule = parse_rule("".join([*left, "[1]=[2]", *right]))
        try:
            again = parse_rule(str(rule))
        except Unreadable as refusal:
            pytest.fail(f"{rule}: {refusal}")
        assert again == rule


def test_a_file_of_rules_is_shown_line_by_line(tmp_path):
    (tmp_path / "rules.txt").write_bytes("[7.A]≥SUM(A8:A11)\r\n\r\n【A】=Σ（B··E）\r\n见上表\r\n".encode("gb18030"))
    answer = ProjectDriver(tmp_path, "")("rules", "parse", "rules.txt", "--json")
    shown = [(line["line"], line.get("canonical") or line["position"]) for line in answer.json["lines"]]
    assert (answer.code, shown) == (3, [(1, "[7.A]≥SUM([8.A]:[11.A])"), (3, "[A]=SUM([B]:[E])"), (4, 1)])
