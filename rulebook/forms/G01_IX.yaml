form: G01_IX
title: {zh: 存贷款月日均情况表, en: Daily means of deposits and loans}
scopes:
  domestic: {frequency: month, due_days: 6}
  branch: {frequency: month, due_days: 6}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

fact: fct_daily_balances
definition: g01_ix.balances

columns:
  - {id: A, zh: 人民币, en: CNY, where: {currency: CNY}}
  - {id: B, zh: 外币折人民币, en: Other currencies in CNY, where: {currency: {not: CNY}}}
  - {id: C, zh: 本外币合计, en: All currencies, total: "[A]+[B]"}

rows:
  - {id: 1, zh: 各项存款, en: All deposits, measure: sum(deposits), where: {is_last_day: true}}
  - {id: 2, zh: 月日均存款余额, en: Daily mean of deposits, definition: g01_ix.means, formula: "[W.1]/[W.4.C]"}
  - {id: 3, zh: 各项贷款, en: All loans, measure: sum(loans), where: {is_last_day: true}}
  - {id: 4, zh: 月日均贷款余额, en: Daily mean of loans, definition: g01_ix.means, formula: "[W.2]/[W.4.C]"}
  - id: 5
    zh: 各项存款（按调整后存贷比口径计算）
    en: Deposits for the adjusted ratio
    definition: g01_ix.adjusted
    formula: "[1]"
  - id: 6
    zh: 月日均存款余额（按调整后存贷比口径计算）
    en: Daily mean of deposits for the adjusted ratio
    definition: g01_ix.adjusted
    formula: "[2]"
  - id: 7
    zh: 各项贷款（按调整后存贷比口径计算）
    en: Loans for the adjusted ratio
    definition: g01_ix.adjusted
    measure: sum(adjusted_loans)
    where: {is_last_day: true}
  - id: 8
    zh: 月日均贷款余额（按调整后存贷比口径计算）
    en: Daily mean of loans for the adjusted ratio
    definition: g01_ix.adjusted
    formula: "[W.3]/[W.4.C]"
  - {id: 9, zh: 调整后存贷比, en: Adjusted loan-to-deposit ratio, definition: g01_ix.adjusted, formula: "[7]/[5]", kind: percent}
  - id: 10
    zh: 调整后月日均存贷比
    en: Adjusted ratio of the daily means
    definition: g01_ix.adjusted
    formula: "[8]/[6]"
    kind: percent
  - id: 11
    zh: 存款偏离度
    en: Deposit deviation
    definition: g01_ix.deviation
    columns: [C]
    formula: "([1]-[2])/[2]"
    kind: percent
  - {id: W.1, zh: 每日存款之和, en: Sum of each day's deposits, definition: g01_ix.means, working: true, measure: sum(deposits)}
  - {id: W.2, zh: 每日贷款之和, en: Sum of each day's loans, definition: g01_ix.means, working: true, measure: sum(loans)}
  - id: W.3
    zh: 每日调整后贷款之和
    en: Sum of each day's adjusted loans
    definition: g01_ix.adjusted
    working: true
    measure: sum(adjusted_loans)
  - id: W.4
    zh: 当月天数
    en: Days in the month
    definition: g01_ix.means
    working: true
    columns: [C]
    measure: count(balance_date)
