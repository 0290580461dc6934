form: G04_I
title: {zh: 利润表附注, en: Notes to the income statement}
scopes:
  legal_entity: {frequency: quarter, due_days: 13}
  consolidated: {frequency: quarter, due_days: 40}
  branch: {frequency: quarter, due_days: 13}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

fact: fct_profit_items
measure: sum(credit)
definition: g04.intermediary
accrues: year

columns:
  - {id: A, zh: 年初至报告期末数, en: Year to date}

rows:
  - {id: 1, zh: 中间业务收入, en: Income from intermediary business, where: {item: I.1}}
  - {id: 1.1, zh: 其中：支付结算中间业务收入, en: Of which payments and settlement, where: {item: I.1.1}}
  - {id: 1.2, zh: 代理业务中间业务收入, en: Agency services, where: {item: I.1.2}}
  - {id: 1.3, zh: 风险承担及资本占用中间业务收入, en: Services that bear risk or use capital, where: {item: I.1.3}}
  - {id: 1.4, zh: 金融市场交易类中间业务收入, en: Financial market dealing, where: {item: I.1.4}}
  - {id: 1.5, zh: 投资银行及咨询顾问中间业务收入, en: Investment banking and advice, where: {item: I.1.5}}
  - {id: 2, zh: 利润分配, en: Profit distribution, definition: g04.distribution, source: none}
  - {id: 2.1, zh: 提取盈余公积, en: To the surplus reserve, definition: g04.distribution, source: none}
  - {id: 2.2, zh: 提取一般风险准备, en: To the general risk reserve, definition: g04.distribution, source: none}
  - {id: 2.3, zh: 对股东的分配, en: To shareholders, definition: g04.distribution, source: none}
  - {id: 2.4, zh: 其他, en: Other, definition: g04.distribution, source: none}
  - {id: 13.a, zh: 境外分行净利润合计, en: Net profit of overseas branches, definition: g04.group, indent: 0, source: none}
  - id: 13.b
    zh: 境内附属公司净利润合计（并表口径下填报）
    en: Net profit of domestic subsidiaries (consolidated scope)
    definition: g04.group
    indent: 0
    source: none
  - id: 13.c
    zh: 境外附属公司净利润合计（并表口径下填报）
    en: Net profit of overseas subsidiaries (consolidated scope)
    definition: g04.group
    indent: 0
    source: none
