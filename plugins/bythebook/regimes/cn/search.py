"""Cuts a Chinese question into words, and tells those that matter from those that only ask."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from bythebook.assist.search.vocabulary import SearchWords

_FUNCTION_TAGS = tuple("rpcuyedxmqfo")
"""These are jieba's pronouns, prepositions, conjunctions, particles, adverbs, numerals and the like."""
_NOUN_TAGS = ("n", "vn", "l", "j", "b", "eng")
_LOOSE = "?"


def _segment(text: str, is_before_term: bool) -> Iterator[tuple[str, bool]]:
    """Whatever stands directly before a noun narrows it, as 委托 does 贷款, and so counts as one."""
    for (word, tag), (following, next_tag) in pairwise([*_tagged(text), ("", "n" if is_before_term else "x")]):
        if len(word) > 1 and not tag.startswith(_FUNCTION_TAGS):
            is_before_noun = following in tuple("率比金额费") or (
                next_tag.startswith(_NOUN_TAGS) and len(following) != 1
            )
            yield word, tag != _LOOSE and (tag.startswith(_NOUN_TAGS) or is_before_noun)


def _tagged(text: str) -> Iterator[tuple[str, str]]:
    """A word that the dictionary lacks, such as 保函, comes as loose characters. So does much that is no word."""
    import rjieba

    tagged = rjieba.tag(text, False)
    for is_loose, run in groupby(tagged, lambda one: len(one[0]) == 1 and not one[1].startswith(_FUNCTION_TAGS)):
        own = list(run)
        yield from [("".join(word for word, _ in own), _LOOSE)] if is_loose and len(own) > 1 else own


WORDS = SearchWords(
    unspaced="[\u4e00-\u9fff]+",
    segmenters=(_segment,),
    before_row="的|表|里|中|第",
    not_after_row="天万年个",
    column=r"(?<![A-Z0-9])([A-Z][0-9]?)\s*列",
    asking="""
    怎么 怎样 如何 什么 为什么 哪里 哪个 哪些 哪张 哪类 哪一 多少 是否 是不是 算不算 要不要 能不能 有没有 可以 应该
    需要 请问 一下 一笔 一个 这种 这个 那个 时候 现在 目前 到底 一共 已经 还是 以及 或者 如果 的话 里面 我行 我们 本行
    意思 区别 不同 差别 关系 口径 定义 标准 规则 要求 规定 方法 范围 统计 计算 填报 报送 填写 包括 包含 计入 算作 算是
    属于 纳入 确定 判断 认定 处理 情况 数据 报表 一行 那行 分别 没有 不用 不算 不会 不能 不是 必须 只是 知道 清楚 部分
    一般 同一个 区分 分成 划成 划分 划入 归到 归入 归类 月份 提供 时间段 放到 表里 表中 文件 支持 业务 条件 对不上 一致
    一样 之前 之后 以后 以前 具体 主要 相关 有关 其中 这类 这些 那些 一种 几种 东西 问题 内容 项目 用来 用于 作为 进行
    使用 查询 看到 体现 反映 来自 来源 按照 根据 依据 以内 以上 以下 怎么办 是什么
    """,
)
