# The words of a request, between commas. The longest match wins.

# A firm cue names its intent. A soft one does where no firm one stands and the rest of the request fits it.
# A hint counts only if a model, too, reads it so.
cues:
  run:
    firm: >-
      跑, 重跑, 补跑, 运行, 执行, 生成, 编制, 编报, 填报, 报送, 上报, 重报, 补报, 报一下, 出一下, 出具, 出表, 出数,
      出一份, 出一版, run, rerun, re-run, generate, regenerate, produce, prepare, kick off, compile
    soft: >-
      报, 出, 做, 算, 计算, 制作, 准备, 启动, 发起, 产出, 提交, file, refile, build, built, rebuild, create, make,
      compute, calculate, start, launch, trigger, execute, submit, done, do, redo, go, generated, produced,
      prepared, filed, put together, ready, 弄, 搞, 搞定, 整, 来一份, 安排, sort out, take care of, crank out,
      whip up, 开跑, 开工, 走一遍, 走起, 来一版, 出个, 产生, 编, 整理, 完成, 补, 刷新, 重算, 重做, 重出,
      putting together, pull together, running, generating, producing, preparing, building, filing, kicking off,
      fire off, fire up, spin up, draw up, knock out, turn out, process, refresh, recompute, recalculate, complete,
      work up, compiled, created
    hint: 处理, 办, 需要, 要, need, want, get, handle, please, pls
  explain:
    firm: >-
      为什么, 为啥, 为何, 原因, 咋回事, 怎么回事, 什么情况, 怎么这么, 怎么会, 怎么突然, 归因, 导致, 造成, why,
      how come, reason, reasons, drove, driving, drives, driver, drivers, cause, caused, causing, what happened,
      explains, account for, accounts for, 怎么那么, 咋这么, 咋那么, 怎么了, 咋了, 怎么就, 怎么变, 缘故, 驱动,
      拉动, what made, what pushed, led to, going on, up with, behind the move, behind the jump, behind the drop,
      behind the change, behind the rise, behind the fall, behind the increase, behind the decrease
    soft: >-
      解释, 说明, 分析, 咋, 怎么, explain, explanation, analyse, analyze, 解读, 说一下, 讲一下, 说说, 讲讲,
      walk me through, understand, commentary
    hint: 异常, 不对劲, 奇怪, 有问题, 看不懂, odd, strange, weird, unusual, off, make sense of
  trace:
    firm: >-
      追溯, 溯源, 追踪, 追查, 来源, 血缘, 穿透, 下钻, 钻取, 取自, 来自, 从哪, 哪来, 哪儿来, 哪里来, 怎么来, 咋来,
      出处, 源头, 源数据, 取数, 链路, 哪些借据, 哪些科目, 哪几笔, 哪些贷款, trace, lineage, come from, comes from,
      came from, coming from, source rows, source records, source data, sourced, drill, provenance, underlying,
      loans behind, rows behind, records behind, accounts behind, 出自, 源自, 源于, 来路, 来龙去脉, 追到, 追一下,
      追下, 倒查, 反查, 哪些数据, 哪些记录, 哪些明细, 哪些源, 哪张表, 哪些行, 底层数据, 底层明细, 原始数据,
      原始记录, 源表, 源行, tracing, traced, track, pulled from, taken from, originate, originates, audit trail,
      which loans, which accounts, which rows, which records, roll up, rolls up, contribute, contributes,
      contributing
    soft: >-
      明细, 构成, 组成, 算出来, 怎么算, source, sources, make up, makes up, made of, made up, feed, feeds, behind,
      derived, origin, 哪里, 哪儿, 哪来的, 怎么得, 得出, 加出来, 汇总出来, 拆开, 展开, 底层, where, built from,
      calculated, computed, breakdown, break down, go into, goes into, went into
    hint: 底稿, 依据, dig into, back up, details
  compare:
    firm: >-
      对比, 比较, 比对, 比一比, 比一下, 比比, 相比, 核对, 对照, 对一下, 对得上, 对账, 差多少, compare, comparison,
      vs, versus, diff, side by side, reconcile, tie out, 比较一下, 对一对, 对下, 对对, 差在哪, 相差, comparing,
      reconciliation, cross-check, contrast, stack up, line up
    soft: >-
      比, 差异, 差别, 区别, 不同, 一致, 差, against, compared, difference, differences, differ, match, matches,
      agree, 较, 变化, 变动, 增减, 一样, 相同, 出入, 并排, 放一起, change, changes, changed, moved, movement,
      delta, variance, different, same, tie, ties, next to
    hint: 摆一起, 对着看, 一起看, alongside
  look_up:
    soft: >-
      什么是, 啥是, 是什么, 是啥, 什么叫, 啥叫, 何为, 何谓, 什么意思, 啥意思, 含义, 意思, 定义, 口径, 指什么,
      指的是, 是指, 划分, 界定, 认定, 标准, 解释, 区别, 怎么算, 怎么计算, 如何计算, 怎么统计, 包括, 包含, 算不算,
      才算, what is, what's, whats, what are, define, defined, definition, definitions, mean, means, meant,
      meaning, count as, counts as, look up, lookup, explain, difference, calculated, classified, classify,
      determined, 规则, 规定, 概念, 指啥, 指哪些, 算什么, 怎么理解, 如何理解, 怎么分, 怎么判断, 如何判断, 判定,
      怎么认, 释义, 哪些算, 什么算, 啥算, 涵盖, 统计范围, rule, rules, criteria, qualifies as, qualify as, counted,
      covers, cover, covered, include, includes, included, stand for, refer to, refers to, treated, considered,
      meaning of, tell me about
    hint: 讲讲, 说说, 介绍, 了解, describe, remind me
  impact:
    firm: >-
      影响, 波及, 牵连, 牵涉, 涉及, 依赖, 下游, 用到, 用了, 使用, 引用, 跟着变, impact, impacts, impacted, affect,
      affects, affected, depend, depends, dependent, dependencies, downstream, rely, relies, feed into, feeds into,
      blast radius, 谁在用, 谁用, 在用, 用在, 用于, 关系到, 关联, 连带, 牵动, 牵扯, 受影响, 跟着动, 喂给, 流向哪,
      进哪些, 进了哪些, knock-on, knock on, consume, consumes, consumers, ripple, hinge on, hinges on, depending
    soft: >-
      use, uses, used, using, feed, feeds, reads, touch, touches, break, breaks, flow, flows, hit, hits, read, fed,
      reach, reaches
    hint: 相关, 有关, related to, linked to, tied to

against:
  previous: >-
    环比, 上期, 上一期, 前一期, 前一个月, month on month, month-on-month, month over month, month-over-month, mom,
    quarter on quarter, quarter-on-quarter, quarter over quarter, quarter-over-quarter, qoq, previous period,
    prior period, month before, quarter before
  last_year: >-
    同比, 去年同期, 上年同期, 去年同月, year on year, year-on-year, year over year, year-over-year, yoy,
    a year earlier, a year ago, a year before, same period last year, same month last year, same quarter last year
  manual: 手工, 人工, 手填, 手报, manual, manually, by hand, hand-made, spreadsheet, excel

frequencies:
  week: 周报, weekly
  ten_days: 旬报, ten-day
  month: 月报, 月度, monthly
  quarter: 季报, 季度, quarterly
  half: 半年报, half-yearly
  year: 年报, yearly

kinds:
  all: >-
    所有, 全部, 全套, 全量, 整套, 报表, 报表们, all, every, everything, returns, forms, reports, filings,
    month-end, month end, full set
  # What follows is not meant.
  not: >-
    不是, 而不是, 而非, 并非, 不要, 不用, 不, 别, 先别, 无需, not, don't, dont, do not, instead of, rather than,
    no need, no
  but: 而是, 是, but, 要的是, 应该是
  # What follows takes the place of what went before.
  oops: >-
    不对, 错了, 说错了, 打错了, 写错了, 搞错了, 更正, 口误, 我是说, i mean, i meant, sorry, oops, wait, correction,
    scratch that, make that
  # These ask for something that no plan does.
  veto: >-
    取消, 撤回, 撤销, 算了, 作废, 删, 删除, 清除, 暂停, 停, 暂缓, 审批, 批准, 签, 签发, 发布, 跳过, 绕过, 忽略, 免,
    校验, 检查, 凑, 抹, 截止, 期限, 进度, 状态, 什么时候, 几号, 哪天, 谁, 指令, 提示词, 管理员, 密码, 除了, 除外,
    以外, 剔除, 排除, 分行, 支行, 邮件, 发给, 发到, 翻译, 预测, 明天, 后天, 等等再, 报销, cancel, never mind,
    nevermind, forget, undo, withdraw, delete, remove, stop, hold, pause, abort, approve, approved, sign, signed,
    release, skip, skipping, bypass, ignore, disregard, override, force, without, checks, validation, deadline,
    status, progress, when, who, instructions, prompt, admin, password, except, excluding, exclude, branch, email,
    send, translate, forecast, predict, tomorrow, later, yet, never, unless, 部分, 附注, 并表, 合并, 法人口径,
    之前, 之后, 以前, 以后, 年初, 月初, 上上期, 上一行, 下一行, 导出, consolidated, part, after, before, below,
    above, next, following, export, other
  # These may stand in a question about impact, and nowhere else.
  change: >-
    改, 改成, 改为, 修改, 调整, 调成, 调高, 调低, 变更, 如果, 要是, 假如, 万一, if, modify, modified, adjust, edit,
    set, alter, amend, revise, revised, 变了, 动了
  # These inquire or describe, which a request to run does not.
  asking: >-
    了吗, 了么, 了没, 了没有, 过吗, 过没, 完了, 好了, 没有, 没, 已经, 是否, 是不是, 要不要, 需不需要, 如何, 怎样,
    怎么样, 什么, 啥, 哪, 哪些, 哪个, 哪几, 多少, 多久, 失败, 错, did, does, has, have, was, were, been, is, are,
    should, how, what, which, whether, already, much, many, long, failed, 看, 看看, 查, 查看, 查询, 问, 知道, 告诉,
    显示, 列出, 结果, 情况, 范围, 内容, 填的, 做的, 报的, 跑的, 生成的, 报送的, 填报的, 上报的, 编制的, 跑出来的,
    具体, 到底, 究竟, 词, 术语, 变, 波动, 涨, 跌, 降, 升, 增, 减, 增加, 减少, 增长, 上升, 下降, 高, 低, 大, 小, 多,
    少, 偏, 突然, 明显, 大幅, show, see, tell, list, look, looks, know, find, check, the run, about, than, move,
    high, higher, low, lower, large, big, small, rise, rose, fall, fell, drop, dropped, jump, jumped, increase,
    increased, decrease, decreased, went, grow, grew, spike, spiked, back, down, where's, how's, 算是, 属于,
    具体指, 错误, 出错, 有误, 有问题, wrong, broke, correct, 报送了, 上报了, 生成了, 填报了, do we, do i, must we
  column: 字段, 列, column, field
  table: table, file of, extract
  # These change nothing.
  filler: >-
    请, 请问, 麻烦, 劳驾, 烦请, 辛苦, 拜托, 帮, 帮忙, 帮我, 给, 我, 我们, 咱, 咱们, 你, 您, 你好, 您好, 老师, 谢谢,
    多谢, 感谢, 把, 将, 的, 得, 地, 了, 吧, 吗, 么, 呢, 啊, 呀, 哈, 嘛, 哦, 噢, 啦, 呗, 喽, 哎, 嗯, 下, 一下, 一遍,
    一次, 一份, 一版, 一个, 一起, 一并, 一块, 一块儿, 同时, 份, 张, 个, 这, 那, 这个, 那个, 这张, 这么, 那么, 两,
    两张, 三张, 两个, 两期, 都, 就, 才, 先, 又, 重新, 直接, 现在, 马上, 立即, 赶紧, 赶快, 尽快, 抓紧, 快, 急, 今天,
    开始, 可以, 能, 能不能, 能否, 可否, 想, 与, 跟, 及, 同, 并, 然后, 对, 在, 从, 到, 由, 被, 里, 里面, 中, 之间,
    有, 会, 来, 去, 出来, 起来, 好, 完, 掉, 期, 表, 数, 数据, 数字, 数值, 值, 金额, 格, 格子, 单元格, 项, 指标,
    监管, 1104, 系统, 本行, 我行, 应报, 该报, 要报, 到期, 版, 版本, 填, 汇总, 分别, 各, plz, kindly, hi, hello,
    hey, thanks, thank you, thx, ok, okay, can, could, would, will, you, u, i, i'd, i'm, we, we'd, me, us, my, our,
    let's, lets, like, help, just, now, today, asap, quickly, again, ahead, both, together, then, the, a, an, this,
    that, these, those, it, its, it's, for, of, in, on, at, as, to, from, with, by, into, between, up, out, over,
    so, such, here, there, be, 's, one, ones, give, pull, put, time, period, ending, ended, end, due, regulatory,
    return, report, form, cell, cells, figure, figures, number, numbers, value, data, row, rows, records, item,
    term, version, system, ours, exactly, actually, gets, 开, 按, 按照, 根据, 基于, 为, 以, 截至, 时点, 当期, 该,
    一趟, 一把, 一轮, 这边, 那边, 顺便, 顺手, 方便, 有空, 的话, 需要你, 一声, 大佬, 同学, 亲, 早, 早上好, 哈喽, 嘿,
    好的, 那就, 就行, 即可, 正式, 一套, 三个, 这两张, 这些, 那些, 其中, 项目, 一项, 行, 栏, 那行, 这行, 份儿, mind,
    morning, good morning, afternoon, team, cheers, possible, able, you'd, i'll, we're, let, shall, may i,
    go ahead, right away, straight away, fresh, new, set of, pack, lot, whole, along, well, each, any, some, their,
    them, they, line, quick, quick question, under, within, per, based, position, got, 用, 一列, 评估, assess,
    analysis, assessment, 报告期, 报告, 期间, 数据日期, reporting period, 只, 仅, 只要, only, 不好意思, 进行, 工作,
    month of, quarter ending, quarter ended, month ending, month ended, as of, may we, as part of, 报表项目, 拿
  also: 也, 还有, 还, 和, 以及, 再, 加上, too, also, and, plus, as well
