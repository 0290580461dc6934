"""The Chinese that is read in delivered tables, filled returns, lists of changes and documents."""

from bythebook.intake.words import FileWords

_NUMBERED_IN_CHINESE = ("chineseCounting", "chineseCountingThousand", "japaneseCounting", "ideographDigital")


def _numeral(number: int) -> str:
    import cn2an

    return str(cn2an.an2cn(number))


WORDS = FileWords(
    encodings=("gb18030",),
    after_year="年",
    after_month="月",
    after_day="日",
    measure="(?:(?:计量|金额)?单位:?)?(?:[天日月年笔户个人次期%]|个月|年月日|百分[比点]|基点|每[0-9百千万]+.{0,4}|)",
    written_on=r"(?:填报|填表|报送|打印|制表)(?:日期|时间)\s*:?[-0-9/.年月日\s]*",
    period_names={
        r"年\s*[0-9]{1,2}\s*月?\s*[-—–~至]\s*(?=[0-9]{1,2}\s*月)": "年",
        **{rf"\s*年\s*第?[{n}{numeral}]季度?": f"-Q{n} " for n, numeral in enumerate("一二三四", 1)},
    },
    retyped_row="[0-9]+月[0-9]+日",
    before_part="附注|第",
    after_part="部分",
    before_number="第|分片|分卷",
    after_number="部分|批|卷|份",
    copy_mark="副本|复件",
    version_mark="(?:最[新终]|新版|修[改订正]|更正|重[发传报])[版后]?",
    form_version="版本",
    blank_marks="无|空|暂无|不适用|[(（]空[)）]|[－／]",
    label_noise="其中|附注?",
    address_headers={"报表": "form", "行": "row", "列": "column"},
    figure_headers=("数值",),
    list_headers={"表": "table", "主键": "key", "列": "column", "原值": "old", "新值": "new", "操作": "action"}
    | {"行号": "row", "理由": "reason", "证据": "evidence", "单元格": "cell", "增减": "by", "改为": "to"}
    | {"案件": "case", "结论": "decision", "原因": "cause"}
    | {"运行": "run", "质询编号": "finding", "质询": "finding", "说明": "explanation", "解释": "explanation"},
    actions={"修改": "set", "新增": "add", "剔除": "exclude"},
    # PDF fonts give some characters as the radicals that look like them. NFKC restores the Kangxi block, and not these.
    lookalikes=str.maketrans(
        "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳", "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟"
    ),
    unspaced_script="[\u4e00-\u9fff，。；：、（）《》“”]",
    sentence_ends="。；：！？",
    page_number=r"第\s*[0-9]+\s*页.{0,12}",
    list_numerals=dict.fromkeys(_NUMBERED_IN_CHINESE, _numeral),
)
