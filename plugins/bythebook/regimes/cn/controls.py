"""The Chinese of control totals: in their own file, in a total row or a trailer, and in a flag."""

from bythebook.intake.totals.words import ControlWords

_GAP = "[ \t\u3000\xa0]*"

WORDS = ControlWords(
    subtotal=f"小{_GAP}[计計]",
    total=f"[合共]{_GAP}[计計]|[汇匯彙]{_GAP}[总總]",
    grand_total=f"[总總]{_GAP}合?[计計]",
    after_label="金[额額]|[数數]|行",
    trailer="文件(?:结束|結束|尾)|结束|結束|[总總]金?[额額](?=:)",
    row_counts=("行数", "笔数", "记录数"),
    before_count="(?:[总總]|合[计計]|文件|数据)?(?:[记記][录錄][总總条條]?|[行笔筆条條])[数數]",
    after_count="[条條行笔筆户戶](?:[记記][录錄]|[数數][据據])?|[个個][记記][录錄]",
    no_rows="未选定行",
    round_count="已选择|已選取|受影响|共[计計有]?|导出",
    after_sum="元",
    round_sum="合[计計]|[总總][计計额額]?|[汇匯彙][总總]",
    timing=r"(?:已用时间|经过时间):\s*[0-9:.\s]+",
    signature=r"(?:[制製填][表报報]|[复覆审審]核|负责|負責|经办|备注|備註|说明|注)(?:人|日期|时间|单位)?\s*:",
    name_key="(?:数据)?(?:文件|表)名称?",
    size_key="(?:文件)?(?:大小|字节数)|文件长度",
    date_key="(?:数据|业务|会计|报告)?日期",
    checksum_key="校验[码和值]",
    sum_key="(?:总|合计)?金额(?:合计)?|合计",
    failure="失败|错误",
)
