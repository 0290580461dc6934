"""What the engine knows of Chinese and English, whatever the field."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in words.split())


def _groups(text: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(word.replace("_", " ") for word in group.split()) for group in text.split(";"))


NEGATIONS = _set("不 未 无 非 没 勿 禁止 严禁 拒绝 not no never cannot without non")
MODALS = _set(
    "可 能 得 应 需 必 要 予 以 会 将 仍 已 有 是 再 允许 准 用 经 须 must may can will do does is are be with need"
)
FILLERS = MODALS | _set(
    "的 之 了 也 均 都 则 即 为 在 于 对 向 由 从 自 其 该 本 此 所 并 且 和 或 若 时 起 等 各 该 个 the a an of"
)
PARTICLES = _set("的 之 了 为 是 the a an is are")
"""The only words that two statements may differ in and still be the same. FILLERS would let 可 pass for 应."""
LINKS = _set("有 设 共 计 均 即 of has applies this | = -")
"""Words and signs that only join an attribute's name to its value."""
ASSERTING = NEGATIONS | _set("可 能 应 需 得 仅 均 都 也 即 must may can only all any")
"""A heading with one of these makes a claim."""
SYNONYMS = _groups(
    "或 或者; 和 及 以及 与; 若 如果 如 假如; 应 应当 应该 必须 须; 可 可以; 需 需要; 按 按照 依照 依据 根据; 但 但是;"
    "导致 造成 引起 致使; 包括 包含 含; 其他 其它; 没 没有; 无论 不论; 不仅 不但; 允许; 禁止; 严禁; 拒绝; 不同;"
    "不可抗力; 非常; 除非; 未来; 仅 只; 已 已经; 该 上述 前述; 的 人民币; must shall should; not n't"
)
OPPOSITES = _groups(
    "以上 以下; 之前 之后; 以前 以后; 高于 低于; 大于 小于; 多于 少于; 早于 晚于; 较大 较小; 较高 较低; 高者 低者;"
    "较早 较晚; 境内 境外; 有效 无效; 至少 至多;"
    "above below; before after; more less; higher lower; including excluding"
)

HYPOTHETICAL = re.compile(r"举例|例子|示例|案例|例如|比如|假设|演示|先生|女士|for example|for instance|e\.g\.|suppose")
THIS = re.compile(
    r"本(?:主险|附加险?|保险)?(?:合同|产品|保单|保险|协议|办法)|this (?:policy|product|contract|agreement)"
)
TITLE = re.compile(
    r"(?:条款|须知|说明书?|介绍|告知书?|提示书?|约定|声明|手册|办法|合同|协议|详情|页|notice|terms|policy|wording)$"
)
SINCE = r"\w{1,4}后"
CONDITIONS = _set("前 后 时 之前 之后 以前 以后")
"""Words that make a condition of the phrase before them."""
ENUMERATING = re.compile(r"下列|以下|如下|下述|包括|following|include")
HEDGED = re.compile(r"一般为|一般有|一般是|通常|usually|typically")
OPEN_ENDED = re.compile(r"不限于|主要|部分|摘要|节选|例如|比如|详见|such as|not limited to|main|among")
GLUE = (
    r"(?:[:=|,(\"]|\([^()]{0,12}\)|为|是|有|的|共|计|均|即|在|按|系|须|需|应|指|人民币|约定|调整|设定?|期限|天数|标准|范围|要求"
    r"|限制?|最[高长多低少]|至少|不得?(?:超过|低于|少于|高于)|超过|出生|年?满"
    r"| |is|are|of|be|shall|must|lasts|an?|up to|at (?:most|least)|within){0,7}"
)
"""What may stand between a thing's name and its value."""
