form: G03
title: {zh: 各项资产减值损失准备情况表, en: Impairment provisions}
scopes:
  domestic: {frequency: month, due_days: 6}
  legal_entity: {frequency: quarter, due_days: 13}
  consolidated: {frequency: quarter, due_days: 40}
  branch: {frequency: month, due_days: 6}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

# The balances come from the assets and the movements from their own table, so the roll-forward is a real check.
fact: fct_provision_movements
measure: sum(amount)
definition: g03.movements

columns:
  - id: A
    zh: 年初余额
    en: At the year start
    definition: g03.balances
    fact: fct_year_start_provisions
    measure: sum(provision)
  - {id: B, zh: 当年新提取, en: Charged this year, accrues: year, where: {kind: charge}}
  - {id: C, zh: 冲销, en: Written off, accrues: year, where: {kind: write_off}}
  - {id: D, zh: 卖出资产, en: Released on sales, accrues: year, where: {kind: sale}}
  - {id: E, zh: 转回, en: Recovered, accrues: year, where: {kind: recovery}}
  - {id: F, zh: 其他变化, en: Other changes, accrues: year, where: {kind: other}}
  - {id: G, zh: 期末余额, en: At the period's end, definition: g03.balances, fact: fct_provisions, measure: sum(provision)}

rows:
  - {id: 1, zh: 贷款损失准备, en: Loan loss provisions, where: {category: loans}}
  - id: 2
    zh: 其他资产减值准备
    en: Provisions on other assets
    where: {category: [amortised_cost, other]}
    total: "[2.a]+[2.b]+[2.c]"
  - {zh: 由实施旧会计准则的银行填报, en: For banks on the old accounting standard}
  - {id: 2.1, zh: 其中：可供出售金融资产减值准备, en: Of which assets available for sale, columns: []}
  - {id: 2.2, zh: 持有至到期投资减值准备, en: Investments held to maturity, columns: []}
  - {id: 2.3, zh: 长期股权投资减值准备, en: Long-term equity investments, columns: []}
  - {id: 2.4, zh: 坏账准备, en: Bad debts, columns: []}
  - {zh: 由实施新会计准则的银行填报, en: For banks on the new accounting standard}
  - {id: 2.a, zh: 以摊余成本计量金融资产的减值准备, en: Financial assets at amortised cost, where: {category: amortised_cost}}
  - id: 2.b
    zh: 以公允价值计量且其变动计入其他综合收益金融资产的减值准备
    en: Financial assets at fair value through other comprehensive income
    definition: g03.standard
    source: none
  - {id: 2.c, zh: 其他减值准备, en: Other provisions, where: {category: other}}
  - {id: 3, zh: 各项资产减值损失准备合计, en: All provisions, total: "[1]+[2]"}
  - zh: 新会计准则实施情况（A 完全实施，B 部分实施，C 完全不实施）
    en: "The new accounting standard (A in full, B in part, C not at all)"
  - id: 4
    zh: 是否实施新会计准则（选择对应项目填1，剩余两项填0）
    en: "Whether it is applied (1 for the case that holds, 0 for the others)"
    definition: g03.standard
    columns: [A, B, C]
    kind: count
    cells:
      A: {formula: "1"}
      B C: {formula: "0"}
