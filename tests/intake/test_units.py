"""Units of money as people write them."""

import pytest

from bythebook.intake import units

STATED = {
    4: [
        *(
            "单位：万元",
            "單位：萬元",
            "金额单位：万",
            "单位:人民币万元",
            "单位：万 元",
            "（万元）",
            "【万】",
            "万",
            "万美元",
        ),
        *(
            "贷款明细202609万元",
            "2026-09 万元",
            "余额/万",
            "余额万",
            "以万为单位",
            "单位：10000元",
            "单位：1万元",
            "单位：W",
            "单位:万RMB",
            "金额单位：10000",
            "单位：1E4",
        ),
        *("Unit: RMB 10,000", "in 10,000 yuan", "RMB 10k", "ten thousand yuan", "×10⁴", "wan yuan", "单位：萬圓"),
        *(
            "单位：万元、户、%",
            "填报单位：万州支行  单位：万元",
            "单位 unit: 万元 10,000 yuan",
            "1000万元以下贷款（万元）",
        ),
    ],
    3: [
        *("单位：千元", "單位：仟元", "in thousands", "RMB'000", "CNY’000", "(000s)", "$000", "kCNY", "RMB k", "(K)"),
        *("x1000", "Units: 000", "balance_k_cny", "Unit: K", "£000", "GBP thousands", "in 1000s", "单位：千"),
    ],
    6: ["单位：百万元", "RMB million", "in millions", "CNY mn", "USD m", "US$m", "(mio)", "单位：百万"],
    8: ["单位：亿元", "單位：億", "RMB 100 million"],
    -2: ["单位：分", "余额(分)", "in cents"],
    0: [
        "单位：元",
        "余额（元）",
        "全部贷款（含1000万元以下） 单位：元",
        "合计 1,234.5万元 单位：人民币元",
        "Unit: yuan",
        "Unit: pounds",
    ],
}
UNSTATED = [
    *(
        "填报单位：万州支行",
        "单位：十堰分行",
        "单位：分行营业部",
        "单位：百色农商行",
        "制表人：张万",
        "万科地产",
        "单位：万户",
    ),
    *(
        "单户授信500万以下",
        "100-500万元贷款",
        "100万元至500万元",
        "超过1000万元的贷款",
        "千万元以上客户",
        "一千万元（含）以下",
    ),
    *("loans over 10 million", "Prepared by Li Wan", "单位：1000", "Sheet1", "2026年9月", "balance", "1000", "K", "M"),
]


@pytest.mark.parametrize(("text", "power"), [(text, power) for power, texts in STATED.items() for text in texts])
def test_a_unit_in_any_usual_spelling(text, power):
    assert {unit.power for unit in units.stated(text)} == {power}


@pytest.mark.parametrize("text", UNSTATED)
def test_a_name_or_an_amount_is_no_unit(text):
    assert units.stated(text) == ()


@pytest.mark.parametrize(
    "text",
    ["单位：万元", "(万元)", "万元", "金额：万元", "Amounts in thousands", "RMB'000", "RMB 10k", "注：金额均为万元"],
)
def test_a_text_that_speaks_for_the_sheet(text):
    assert units.announced(text)


def test_another_columns_header_speaks_only_for_that_column():
    assert units.announced("担保金额(万元)") == ()
    names = ("BAL_WAN", "balanceWan", "营业收入万", "余额W", "amount_fen", "balance", "taiwan", "week")
    assert [unit.power for name in names for unit in units.of_column(name)] == [4, 4, 4, 4, -2]


@pytest.mark.parametrize(
    ("code", "power"),
    [
        ('0.00"万元"', 4),
        ('#,##0.00" 万";[Red]-#,##0.00" 万"', 4),
        ("0.00\\万\\元", 4),
        ("0.00万元", 4),
        ('General"万"', 4),
        ('#,##0"K"', 3),
        ('"¥"0.0"亿"', 8),
        ('0!.0,"万元"', 0),
        ('0\\.0000"万"', 0),
        ('0"."00,,"亿元"', 0),
        ('#,##0,"K"', 0),
        ('0.0,,"M"', 0),
        ('#,##0.00"元"', 0),
        ('_ * #,##0.00_ ;_ * \\-#,##0.00_ ;_ * "-"??_ ;_ @_ ', None),
        ("[$¥-804]#,##0.00", 0),
        ("General", None),
        ("0.00%", None),
    ],
)
def test_a_number_format_gives_the_unit_of_what_the_cell_holds(code, power):
    assert getattr(units.of_format(code), "power", None) == power
