form: G23
title: {zh: 最大十家存款客户情况表, en: Ten largest depositors}
scopes:
  legal_entity: {frequency: half, due_days: 18}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}
skill: {data_classes: [personal]}  # It lists customers by name.

fact: fct_depositor_deposits
definition: g23.depositors

lists:
  depositors:
    fact: fct_depositor_deposits
    of: [depositor_id]
    order: [sum(amount) desc, credit_code, depositor_id]
    over: 0
    length: 10

columns:
  - {id: A, zh: 排序, en: Rank, text: "{rank}"}
  - {id: B, zh: 客户名称, en: Name, kind: text, measure: value(name)}
  - {id: C, zh: 客户代码, en: Code, kind: code, measure: value(credit_code)}
  - {id: D, zh: 存款余额, en: Deposits, measure: sum(amount)}
  - {id: E, zh: 其中：定期存款, en: Of which time deposits, measure: sum(amount), where: {is_time_or_margin: true}}
  - {id: F, zh: 占各项存款比重（%）, en: Share of all deposits (%), kind: percent, formula: "[D]/[12.B]"}

rows:
  - {id: 1, list: depositors}
  - {id: 11, zh: 合计, en: Total, columns: [D, E, F], within: depositors, total: "[1]+…+[10]"}
  - {id: 12, zh: 各项存款, en: All deposits, columns: [B], cells: {B: {kind: amount, measure: sum(amount)}}}
