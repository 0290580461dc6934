"""How periods and amounts are said in Chinese."""

from bythebook.core import Frequency
from bythebook.notation.spoken import SpokenWords

_NUMERAL = "[一二两三四五六七八九十百零]{1,5}"
_NUMBER = f"(?:[0-9]{{1,3}}|{_NUMERAL})"
_WHOLE = "零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟"
_ANY = f"[{_WHOLE}负点元圆角分]"


def _read(numeral: str) -> int:
    import cn2an

    return int(cn2an.cn2an(numeral, "normal"))


WORDS = SpokenWords(
    numeral=_NUMERAL,
    numeral_readers=(_read,),
    digits=str.maketrans("〇○零一二三四五六七八九", "000123456789"),
    ordinals={"上": 1, "中": 2, "下": 3, "上半": 1, "下半": 2},
    steps_back=dict.fromkeys("今本这当", 0) | {"去": 1, "上": 1, "前": 2, "上上": 2, "明": -1, "下": -1},
    frequencies={"季": Frequency.QUARTER, "月": Frequency.MONTH, "周": Frequency.WEEK, "星期": Frequency.WEEK},
    scales={"千": 3, "万": 4, "百万": 6, "千万": 7, "亿": 8, "万亿": 12},
    joiners="的",
    year="[一二][〇○零九][〇○零一二三四五六七八九]{2}(?=年)|(?<![0-9a-z])[0-9]{2}(?= ?年)|二[三四五六七八九](?=年)",
    after_year=" ?年度?",
    years_ago="(?P<ago>[今本去上前明])一?年度?",
    part=f"第?(?P<quarter>{_NUMBER}) ?季度?|(?P<half>[上下]半)年度?|第(?P<week>{_NUMBER})周",
    part_ahead=f"[ 的]?(?:第|[上下]半|{_NUMBER}[月季])",
    month=f"(?P<month>{_NUMBER}) ?月份?(?:(?P<day>{_NUMBER})[日号])?",
    after_month="月份?|期",
    third=f"(?P<third>[上中下])旬|第(?P<third_no>{_NUMBER})个?旬",
    third_alone="(?P<third>[上中下])旬",
    period_end="[末底](?!尾)",
    year_end="年?[末底]",
    step="(?P<step>上上|[上本这当]|下(?=[一个]))一?个?",
    unit="季度?|月份?|周|星期|(?<![上下])旬",
    minus="负",
    scale="万亿|[百千]万|[千万亿]",
    amount_in_words=f"(?={_ANY}{{2}})(?:(?P<words>[{_WHOLE}]+)[元圆]*(?!{_ANY})|{_ANY}+)",
    runs_in="[0-9][ /:'万亿千]{0,2}",
    runs_on=" ?[多余十百千万亿]",
)
