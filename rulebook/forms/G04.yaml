form: G04
title: {zh: 利润表, en: Income statement}
scopes:
  legal_entity: {frequency: quarter, due_days: 13}
  consolidated: {frequency: quarter, due_days: 40}
  branch: {frequency: quarter, due_days: 13}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

fact: fct_profit_items
measure: sum(credit)
definition: g04.income
accrues: year

columns:
  - {id: A, zh: 年初至报告期末数, en: Year to date}

rows:
  - {id: 1, zh: 利息净收入, en: Net interest income, definition: g04.totals, formula: "[1.1]-[1.2]"}
  - {id: 1.1, zh: 利息收入, en: Interest income, definition: g04.totals, formula: "[1.1.1]+…+[1.1.5]"}
  - {id: 1.1.1, zh: 存放中央银行利息收入, en: On balances with the central bank, where: {item: 1.1.1}}
  - {id: 1.1.2, zh: 同业往来利息收入, en: On interbank assets, where: {item: 1.1.2}}
  - {id: 1.1.3, zh: 贷款利息收入, en: On loans, where: {item: 1.1.3}}
  - {id: 1.1.4, zh: 投资利息收入, en: On investments, where: {item: 1.1.4}}
  - {id: 1.1.4.1, zh: 其中：债券投资利息收入, en: Of which bonds, where: {item: 1.1.4.1}}
  - {id: 1.1.4.2, zh: 其中：特定目的载体投资利息收入, en: Of which special-purpose vehicles, where: {item: 1.1.4.2}}
  - {id: 1.1.5, zh: 其他利息收入, en: Other interest income, where: {item: 1.1.5}}
  - {id: 1.2, zh: 利息支出, en: Interest expense, definition: g04.totals, formula: "[1.2.1]+…+[1.2.5]"}
  - id: 1.2.1
    zh: 中央银行借款利息支出
    en: On borrowing from the central bank
    definition: g04.expenses
    measure: sum(debit)
    where: {item: 1.2.1}
  - id: 1.2.2
    zh: 同业往来利息支出
    en: On interbank liabilities
    definition: g04.expenses
    measure: sum(debit)
    where: {item: 1.2.2}
  - {id: 1.2.3, zh: 存款利息支出, en: On deposits, definition: g04.expenses, measure: sum(debit), where: {item: 1.2.3}}
  - {id: 1.2.4, zh: 债券发行利息支出, en: On bonds issued, definition: g04.expenses, measure: sum(debit), where: {item: 1.2.4}}
  - {id: 1.2.5, zh: 其他利息支出, en: Other interest expense, definition: g04.expenses, measure: sum(debit), where: {item: 1.2.5}}
  - {id: 2, zh: 手续费及佣金净收入, en: Net fee and commission income, definition: g04.totals, formula: "[2.1]-[2.2]"}
  - {id: 2.1, zh: 手续费及佣金收入, en: Fee and commission income, where: {item: 2.1}}
  - id: 2.2
    zh: 手续费及佣金支出
    en: Fee and commission expense
    definition: g04.expenses
    measure: sum(debit)
    where: {item: 2.2}
  - id: 3
    zh: 投资收益（损失以“-”号填列）
    en: Investment income (a loss is negative)
    definition: g04.totals
    formula: "[3.1]+…+[3.5]"
  - {id: 3.1, zh: 债券投资收益（不含已计入利息收入部分）, en: "From bonds, other than interest", where: {item: 3.1}}
  - id: 3.2
    zh: 特定目的载体投资收益（不含已计入利息收入部分）
    en: "From special-purpose vehicles, other than interest"
    where: {item: 3.2}
  - {id: 3.3, zh: 股权投资收益, en: From equity, where: {item: 3.3}}
  - {id: 3.4, zh: 贵金属投资收益, en: From precious metals, where: {item: 3.4}}
  - {id: 3.5, zh: 其他投资收益, en: Other investment income, where: {item: 3.5}}
  - {id: 4, zh: 公允价值变动收益, en: Gains from changes in fair value, where: {item: 4}}
  - {id: 5, zh: 汇兑收益, en: Exchange gains, where: {item: 5}}
  - {id: 6, zh: 资产处置收益（损失以“-”号填列）, en: Gains on disposals of assets (a loss is negative), where: {item: 6}}
  - {id: 7, zh: 其他业务收入, en: Other operating income, where: {item: 7}}
  - {id: 8, zh: 营业支出, en: Operating expenses, definition: g04.totals, formula: "[8.1]+[8.2]+[8.3]"}
  - id: 8.1
    zh: 业务及管理费
    en: General and administrative expenses
    definition: g04.expenses
    measure: sum(debit)
    where: {item: 8.1}
  - id: 8.1.1
    zh: 其中：工资薪金支出
    en: Of which wages and salaries
    definition: g04.expenses
    measure: sum(debit)
    where: {item: 8.1.1}
  - {id: 8.2, zh: 营业税金及附加, en: Taxes and surcharges, definition: g04.expenses, measure: sum(debit), where: {item: 8.2}}
  - {id: 8.3, zh: 其他营业支出, en: Other operating expenses, definition: g04.expenses, measure: sum(debit), where: {item: 8.3}}
  - {id: 9, zh: 营业外净收入, en: Net non-operating income, definition: g04.totals, formula: "[9.1]-[9.2]"}
  - {id: 9.1, zh: 营业外收入, en: Non-operating income, where: {item: 9.1}}
  - {id: 9.1.1, zh: 其中：处置抵债资产收入, en: Of which from foreclosed assets, where: {item: 9.1.1}}
  - {id: 9.2, zh: 营业外支出, en: Non-operating expenses, definition: g04.expenses, measure: sum(debit), where: {item: 9.2}}
  - id: 10
    zh: 计提资产减值损失前的利润总额
    en: Profit before impairment losses
    definition: g04.totals
    formula: "[1]+…+[7]-[8]+[9]"
  - id: 10.1
    zh: 减：资产减值损失（转回的金额以“-”号填列）
    en: Less impairment losses (a reversal is negative)
    definition: g04.expenses
    measure: sum(debit)
    where: {item: 10.1}
  - {id: 11, zh: 计提资产减值损失后的利润总额, en: Profit after impairment losses, definition: g04.totals, formula: "[10]-[10.1]"}
  - {id: 11.1, zh: 减：所得税, en: Less income tax, definition: g04.expenses, measure: sum(debit), where: {item: 11.1}}
  - {id: 12, zh: 少数股东损益, en: Minority interests, definition: g04.expenses, measure: sum(debit), where: {item: 12}}
  - id: 13
    zh: 净利润（净亏损以“-”号填列）
    en: Net profit (a loss is negative)
    definition: g04.totals
    formula: "[11]-[11.1]-[12]"
