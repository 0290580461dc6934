"""The Chinese that is read when documents are checked against each other."""

from fractions import Fraction

from bythebook.casework.documents.vocabulary import DocumentWords, QuantityWords
from bythebook.core import spaced

WORDS = DocumentWords(
    marks="〜【】〔〕",
    plain_marks="~[][]",
    negations=spaced("不 未 无 非 没 勿 禁止 严禁 拒绝"),
    negating_prefixes=("不", "未", "无", "非", "没", "勿", "否"),
    fillers=spaced(
        "可 能 得 应 需 必 要 予 以 会 将 仍 已 有 是 再 允许 准 用 经 须 "
        "的 之 了 也 均 都 则 即 为 在 于 对 向 由 从 自 其 该 本 此 所 并 且 和 或 若 时 起 等 各 个"
    ),
    particles=spaced("的 之 了 为 是"),
    links=spaced("有 设 共 计 均 即"),
    claims=spaced("可 能 应 需 得 仅 均 都 也 即"),
    conditions=spaced("前 后 时 之前 之后 以前 以后"),
    not_yet=("未",),  # 未付款前 and 付款前 are the same time.
    before_phrase="[^,。;]{1,12}前(?:,|的|$)",
    after_phrase=r"\w{1,4}后",
    synonyms=(
        *("或 或者", "和 及 以及 与", "若 如果 如 假如", "应 应当 应该 必须 须", "可 可以", "需 需要", "但 但是"),
        *("按 按照 依照 依据 根据", "导致 造成 引起 致使", "包括 包含 含", "其他 其它", "没 没有", "无论 不论"),
        *("不仅 不但", "仅 只", "已 已经", "该 上述 前述", "的 人民币"),
        *spaced("允许 禁止 严禁 拒绝 不同 不可抗力 非常 除非 未来"),  # Each of these is read as one word.
    ),
    opposites=(
        *("以上 以下", "之前 之后", "以前 以后", "高于 低于", "大于 小于", "多于 少于", "早于 晚于", "较大 较小"),
        *("较高 较低", "高者 低者", "较早 较晚", "境内 境外", "有效 无效", "至少 至多"),
    ),
    illustration="举例|例子|示例|案例|例如|比如|假设|演示|先生|女士",
    one_sentence_illustration="例如",
    this_product="本(?:主险|附加险?|保险)?(?:合同|产品|保单|保险|协议|办法)",
    title="(?:条款|须知|说明书?|介绍|告知书?|提示书?|约定|声明|手册|办法|合同|协议|详情|页)$",
    hedge="一般为|一般有|一般是|通常",
    name_joint="[与和及]",
    value_joint="、|或者?",
    before_value="为|是|有|的|共|计|均|即|在|按|系|须|需|应|指|人民币|约定|调整|设定?|期限|天数|标准|范围|要求"
    "|限制?|最[高长多低少]|至少|不得?(?:超过|低于|少于|高于)|超过|出生|年?满",
    after_value="[零0]时|起|后|开始|正式|即|的|为",
    list_lead="下列|以下|如下|下述|包括",
    partial_list_lead="不限于|主要|部分|摘要|节选|例如|比如|详见",
    item_end="[、。]|或者?|以?及|和|与|等",
    such_as="不限于|如",
    and_so_on="等(?![待级同于])",
    item_number="[一二三四五六七八九十]{1,3}",
    digit_word="[一二三四五六七八九]",
    article_ends="条",
    scale_marks="万元亿倍",
    time_marks="年天日个",
    after_cited_item="[、和或及项类]",
)

_DIGITS = {char: n % 10 for n, char in enumerate("零一二三四五六七八九〇壹贰叁肆伍陆柒捌玖")} | {"两": 2}
_PLACES = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_SCALES = {"万": 10**4, "亿": 10**8, "千": 1000, "百万": 10**6, "千万": 10**7, "万亿": 10**12}
_DENOMINATORS = {"百分之": 100, "千分之": 1000, "万分之": 10**4}
_DIGIT, _PLACE = "".join(_DIGITS), "".join(_PLACES)
_NUMERAL = f"[{_DIGIT}十拾](?:[{_DIGIT}{_PLACE}]|[万亿](?=[{_DIGIT}{_PLACE}])){{0,14}}(?:点[{_DIGIT}]{{1,4}})?"


def _value(numeral: str) -> Fraction:
    whole, _, decimals = numeral.partition("点")
    return _integer(whole) + Fraction(_integer(decimals), 10 ** len(decimals))


def _integer(numeral: str) -> int:
    for scale in "亿万":
        if scale in numeral:
            high, _, low = numeral.partition(scale)
            return _integer(high) * _SCALES[scale] + _integer(low)
    total = digits = 0
    for char in numeral:
        if char in _PLACES:
            total, digits = total + (digits or 1) * _PLACES[char], 0
        else:
            digits = digits * 10 + _DIGITS[char]
    return total + digits


QUANTITIES = QuantityWords(
    numerals={_NUMERAL: _value},
    scales=_SCALES,
    not_a_scale="千[米克]",
    money_marks="元万",
    unit_names=(
        *("day|天|日|个自然日|自然日|个日历日", "working day|个工作日|工作日", "hour|小时|个小时", "minutes|分钟"),
        *("week|周|星期|个星期", "month|个月|月", "quarters|个季度", "year|年|周年", "years old|周岁|岁"),
        *("yuan|元|块", "dollars|美元", "hkd|港元|港币", "euros|欧元", "percent|个百分点"),
        *("metres|米", "km|公里|千米", "cm|厘米", "mm|毫米", "times|次(?![性日])", "people|人|名|位"),
    ),
    units={
        "倍": ("ratio", {"ratio": 1}),
        "成(?![年立员为本功熟])": ("ratio", {"ratio": Fraction(1, 10)}),
        "时|点(?![零一二三四五六七八九])": ("count", {"o'clock": 1}),
    },
    measure_words=spaced("份 个 户 类 级 期 种 家 笔 张 件 台 辆 只 层 档 组 套 项 度 公斤 千克 平方米"),
    constants={
        "一半": ("ratio", {"ratio": Fraction(1, 2)}),
        "半年": ("period", {"month": 6, "day": 180}),
        "半个月": ("period", {"month": Fraction(1, 2), "day": 15}),
        **{f"{words}百": ("ratio", {"ratio": Fraction(100, whole)}) for words, whole in _DENOMINATORS.items()},
    },
    denominators=_DENOMINATORS,
    range_joint=r"(?:\(含[^()]{0,6}\))?(?:-+|~|至|到| to )",
    inclusive=r"\(含\)",
    after_year="年(?:[0-9]{1,2}月(?:[0-9]{1,2}日)?)?",
    same_day="当日|当天|即日|即时|立即(?=生效)",
    next_day="次日|翌日",
    after_t_plus="日",
    midnight="的?(?:24|二十四)[时点]",
    ordinal_prefix="第",
    nth_day="[日天]",
    nth_division="[条款项章节页]",
)
