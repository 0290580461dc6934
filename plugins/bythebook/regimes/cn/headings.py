"""The Chinese of a return's heading."""

from bythebook.filing.reports.heading import HeadingField, HeadingWords

WORDS = HeadingWords(
    captions={
        "报送机构": HeadingField.INSTITUTION,
        "填报单位": HeadingField.INSTITUTION,
        "编制单位": HeadingField.INSTITUTION,
        "数据日期": HeadingField.DATE,
        "填表日期": HeadingField.SIGNED_ON,
        "填报人": HeadingField.PREPARER,
        "制表人": HeadingField.PREPARER,
        "审核人": HeadingField.REVIEWER,
    },
    empty_dates=(r"[\s0-9]*年[\s0-9]*月[\s0-9]*日?\s*",),
    dates={"zh": "{0.year}年{0.month}月{0.day}日"},
    scopes={
        ("domestic", "zh"): "境内汇总数据",
        ("legal_entity", "zh"): "法人汇总数据",
        ("consolidated", "zh"): "合并报表数据",
        ("branch", "zh"): "分支机构汇总数据",
    },
)
