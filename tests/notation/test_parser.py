import csv
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from bythebook.notation.parser import parse_rule
from bythebook.notation.text import Unreadable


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
        ("[1]=[2]，适用于大型银行", 12, "does not fit"),
        ("[1]=[2][3]=[4]", 8, "cannot follow"),
        ("[1]=[2 甲]", 5, "not a row"),
        ("[1]=[2]+①", 9, "cannot follow"),
        ("[1]=SUM([2],[3])", 8, "cannot follow"),
        ("[1]=1,000", 7, "cannot follow"),
        ("[9.A]=A1+A2", 7, "stands bare"),
        ("[D]=[L]+[0]", 1, "mixes whole rows"),
        ("[1]=[2]，适用于3-5行", 9, "already names its own"),
        ("A≥C，适用于[1.7]列", 5, "mixes rows with columns"),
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


def test_the_compilations_checks(reference, tiny):
    with (reference / "reference/cn-1104/check_formulas_2024.csv").open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    (tiny.root / "rules.txt").write_text("\n".join(texts), "gb18030")
    lines = tiny("rules", "parse", "rules.txt", "--json").json["lines"]
    parsed = [line for line in lines if line["status"] == "parsed"]

    assert [line["line"] for line in lines] == list(range(1, len(texts) + 1))
    assert len(parsed) >= 0.85 * len(texts)
    assert all(parse_rule(line["canonical"]) == parse_rule(line["text"]) for line in parsed)
    assert all(line["reason"].startswith("at character") for line in lines if line["status"] == "refused")
