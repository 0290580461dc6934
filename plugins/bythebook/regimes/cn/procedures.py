"""The Chinese that is read in a file of cases, and in a flowchart."""

from bythebook.casework.procedures.vocabulary import ProcedureWords

WORDS = ProcedureWords(
    true=("是",),
    false=("否",),
    totals=("合计", "总计", "小计"),
    yes_arrows=("是", "有"),
    no_arrows=("否", "无", "没有", "不是"),
)
