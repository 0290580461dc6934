"""The Chinese that is read in a request."""

from pathlib import Path

from bythebook.assist.requests.lexicon import RequestWords
from bythebook.notation.spoken import NUMBER

WORDS = RequestWords(
    phrase_files=(Path(__file__).with_suffix(".yaml"),),
    row=rf"第?({{row}}|{NUMBER})\.? ?[行项]",
    column="第?([a-z]{1,2}[0-9]?) ?[列栏]",
    form_part=f"[ 的]?第(?P<part>{NUMBER})部分",
    row_or_column_marks="行列",
    opening_brackets="【",
    closing_brackets="】",
    idle_marks="、「」《》",
    amount_marks="万亿元倍",
    table_suffixes=("表", "明细表"),
    polite="能|可|帮|请|麻烦|方便|劳驾|好",
    question="^吗$",
    passive=("被",),
    depending=("依赖",),
    definition=("口径", "定义", "含义"),
    period_before="上一?(?:月|季度?|周)$|上一旬",
    from_today="上|本|这|当",
    year="年",
)
