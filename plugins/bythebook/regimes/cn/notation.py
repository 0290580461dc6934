"""The notation in which the instructions of the 1104 returns write their checks."""

import re
from typing import ClassVar

from bythebook.core import COLUMN, ROW
from bythebook.notation.wording import Notation
from bythebook.regimes.cn import REGIME

_ROMAN = dict(zip("一二三四五六七八九十", ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"], strict=True))


class ChineseNotation(Notation):
    package = __package__
    scope_start = (
        r"\(?\s*(?:(?:[本此]?(?:校验|核对)?关系)?[仅只不]?(?:适用|覆盖)|不包括|不含|[仅只]在"
        r"|(?<=,)对|(?<=\()(?:境内|法人|并表)口径)"
    )
    marks = r"[\u3000-\u303f\u4e00-\u9fff]"
    list_number = r"\s*(?:\(?[0-9]{1,3}\)|[0-9]{1,3}(?:、|\.(?![0-9])))\s*"
    line_end = f"{Notation.line_end}\u3000。"
    prose = r"[\s,;。(]*[\u4e00-\u9fff]"
    split_number = rf"{Notation.split_number}|(?<=[0-9A-Za-z.\]])。[0-9]"
    address = (
        rf"(?:(?P<section>[IVX]+_(?=[0-9])|附注(?=项目|\.|[0-9]))(?:项目)?\.?)?(?:(?P<row>{ROW}|合计)\.?)?"
        rf"[\s_]*(?:(?P<column>{COLUMN})\.?)?"
    )
    signs = Notation.signs | {"【": "[", "】": "]"}
    meanings: ClassVar = {"为": "=", "行": "row", "列": "column", "上期": "PREVIOUS", "上年同期": "LAST_YEAR"}
    meanings |= {"年初": "YEAR_START"} | {name.zh: scope for scope, name in REGIME.scopes.items()}

    conditional, otherwise = "如果{}，则{}", "，否则{}"
    comma, semicolon, between_ids, between_scopes = "，", "；", "、", "或"
    covers, omits, every = "适用于{ids}{axis}", "不覆盖{ids}{axis}", "适用于各{axis}"
    sub_rows, only_in = "及对应分项", "仅适用于{}口径"

    def form(self, prefix: str) -> str:
        name = re.sub(r"第(.+)部分", lambda part: "_" + _ROMAN.get(part[1], part[1]), prefix)
        return super().form(re.sub("[《》]", "", name))


NOTATION = ChineseNotation()
