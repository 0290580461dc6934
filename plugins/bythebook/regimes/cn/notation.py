"""The notation in which the instructions of the 1104 returns write their checks."""

import re
from typing import ClassVar

from bythebook.core import COLUMN, ROW
from bythebook.notation.wording import Notation
from bythebook.regimes.cn import REGIME

_ROMAN = dict(zip("一二三四五六七八九十", ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"], strict=True))

_THIS_RULE = "(?:[本此]?(?:校验|核对)?关系|系)?"
# A kind of filer is a few words that end in an institution, and say nothing of rows, columns, scopes or exceptions.
_NOT_OF_A_KIND = "口径|适用|覆盖|以外|不含|不包括|关系|[列除但仅只]|(?<![银分支])行"
_KIND = (
    rf"((?![于对、])(?:(?!{_NOT_OF_A_KIND})[\u4e00-\u9fff、]|[A-Za-z][A-Za-z-]{{2,15}}+){{0,40}}"
    "(?:银行|分行|机构|公司|信用社|农信社|合作社))"
)
_CLAUSE_END = r"(?=\s*(?:[,;。)]|$))"


class ChineseNotation(Notation):
    package = __package__
    only_for = rf"(?:{_THIS_RULE}[仅只]?适用于?{_KIND}|{_THIS_RULE}[仅只]?对?{_KIND}适用){_CLAUSE_END}"
    not_for = (
        rf"{_THIS_RULE}(?:不适用于?{_KIND}|对?{_KIND}不适用|[仅只]?适用于?除{_KIND}以?外的(?:填报)?机构){_CLAUSE_END}"
    )
    scope_start = (
        rf"{Notation.before_scope}(?:{_THIS_RULE}[仅只不]?(?:适用|覆盖)|不包括|不含|[仅只]在"
        r"|(?<=\()[^()]{1,200}除外\)"
        rf"|(?<=,)对|(?<=\()(?:境内|法人|并表)口径|(?<=[,;。(\s\]])(?:{only_for}|{not_for}))"
    )
    marks = r"[\u3000-\u303f\u4e00-\u9fff]"
    list_number = (
        r"\s*(?:\(?[0-9]{1,3}\)|[0-9]{1,3}(?:、(?![\s0-9.]+行)|\.(?![0-9行])))?"
        r"\s*(?:(?:(?:表[内间])?(?:校验|核对)关系|[行列])\s*:)?\s*"
    )
    line_end = f"{Notation.line_end}\u3000。"
    prose = r"[\s,;:.。、(]*[\u4e00-\u9fff]"
    split_number = rf"{Notation.split_number}|(?<=[0-9A-Za-z.\]])。[0-9]"
    address = (
        rf"(?:(?P<section>[IVX]+_(?=[0-9])|附注(?=项目|\.|[0-9]))(?:项目)?\.?)?(?:(?P<row>{ROW}|合计)\.?)?"
        rf"[\s_]*(?:(?P<column>{COLUMN})\.?)?"
    )
    around_address = r"^[\[第]|[\]行列]$"
    signs = Notation.signs | {"【": "[", "】": "]"}
    meanings: ClassVar = {"为": "=", "行": "row", "列": "column", "上期": "PREVIOUS", "上年同期": "LAST_YEAR"}
    meanings |= {"年初": "YEAR_START"} | {name.zh: scope for scope, name in REGIME.scopes.items()}

    conditional, otherwise = "如果{}，则{}", "，否则{}"
    comma, semicolon, between_ids, between_scopes = "，", "；", "、", "或"
    covers, omits, every = "适用于{ids}{axis}", "不覆盖{ids}{axis}", "适用于各{axis}"
    sub_rows, only_in = "及对应分项", "仅适用于{}口径"
    for_kind, for_others = "仅适用于{}", "不适用于{}"

    def form(self, prefix: str) -> str:
        name = re.sub(r"[第表]([^.部]+)", lambda part: "_" + _ROMAN.get(part[1], part[1]), prefix)
        return super().form(re.sub("[《》]|部分", "", name).replace(".", "_"))


NOTATION = ChineseNotation()
