form: G14_III
title: {zh: 非同业单一客户大额风险暴露情况表, en: Large exposures to single non-financial customers}
scopes:
  legal_entity: {frequency: quarter, due_days: 18}
  consolidated: {frequency: half, due_days: 40}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}
skill: {data_classes: [personal]}  # It lists customers by name.

fact: fct_large_exposures
measure: sum(exposure)
definition: large_exposures.amount

lists:
  holders: {fact: fct_large_exposures, of: [holder_id], order: [sum(exposure) desc, credit_code, holder_id], over: 0, length: 100}

columns:
  - {id: A, zh: 客户类型, en: Type of customer, definition: large_exposures.list, text: 非同业单一客户}
  - {id: B, zh: 客户名称, en: Name, definition: large_exposures.list, kind: text, measure: value(name)}
  - {id: C, zh: 客户代码, en: Code, definition: large_exposures.list, kind: code, measure: value(credit_code)}
  - {id: D, zh: 风险暴露总和：合计, en: Exposure after cover, total: "[F]+[G]+[H]+[I]+[J]+[K]"}
  - {id: D1, zh: 风险暴露总和：其中不可豁免风险暴露, en: Of which not exempt, definition: large_exposures.exempt, where: {is_exempt: false}}
  - {id: E, zh: 占一级资本净额比例：合计, en: Share of net tier one capital (%), kind: percent, formula: "[D]/[101.D]"}
  - {id: E1, zh: 占一级资本净额比例：其中不可豁免风险暴露, en: Of which not exempt (%), definition: large_exposures.exempt, kind: percent, formula: "[D1]/[101.D]"}
  - {id: F, zh: 一般风险暴露：合计, en: General exposure, where: {held_as: [loan, bond, other_asset]}}
  - {id: F1, zh: 一般风险暴露：其中各项贷款, en: Of which loans, where: {held_as: loan}}
  - {id: F2, zh: 一般风险暴露：其中债券投资, en: Of which bonds, where: {held_as: bond}}
  - {id: G, zh: 特定风险暴露：合计, en: Specific exposure, source: none, total: "[G1]+[G2]"}
  - {id: G1, zh: 特定风险暴露：资产管理产品, en: Asset management products, source: none}
  - {id: G11, zh: 特定风险暴露：其中信托产品, en: Of which trusts, source: none}
  - {id: G12, zh: 特定风险暴露：其中非保本理财, en: Of which unguaranteed wealth products, source: none}
  - {id: G13, zh: 特定风险暴露：其中证券业资管产品, en: Of which securities firms' products, source: none}
  - {id: G2, zh: 特定风险暴露：资产证券化产品, en: Securitisations, source: none}
  - {id: H, zh: 交易账簿风险暴露, en: Trading book exposure, source: none}
  - {id: I, zh: 交易对手信用风险暴露, en: Counterparty credit exposure, source: none}
  - {id: J, zh: 潜在风险暴露：合计, en: Potential exposure, definition: large_exposures.potential, where: {held_as: [acceptance, letter_of_credit, guarantee, commitment, card]}}
  - {id: J1, zh: 潜在风险暴露：其中银行承兑汇票, en: Of which acceptances, definition: large_exposures.potential, where: {held_as: acceptance}}
  - {id: J2, zh: 潜在风险暴露：其中跟单信用证, en: Of which letters of credit, definition: large_exposures.potential, where: {held_as: letter_of_credit}}
  - {id: J3, zh: 潜在风险暴露：其中保函, en: Of which guarantees, definition: large_exposures.potential, where: {held_as: guarantee}}
  - {id: J4, zh: 潜在风险暴露：其中贷款承诺, en: Of which loan commitments, definition: large_exposures.potential, where: {held_as: commitment}}
  - {id: K, zh: 其他风险暴露, en: Other exposure, source: none}
  - {id: L, zh: 风险缓释转出的风险暴露（转入为负数）, en: "Moved out by cover, less moved in", definition: capital.cover, measure: sum(moved_out)}
  - {id: M, zh: 不考虑风险缓释作用的风险暴露总和, en: Exposure before cover, measure: sum(before_cover), total: "[D]+[L]"}
  - {id: N, zh: 各项贷款余额, en: Loans, definition: large_exposures.loans, measure: sum(loan_amount), where: {held_as: loan}}
  - {id: N1, zh: 各项贷款占资本净额比例, en: Loans as a share of net capital (%), definition: large_exposures.loans, kind: percent, formula: "[N]/[102.D]"}
  - {id: N2, zh: 附注：不良贷款余额, en: "Memo: non-performing loans", definition: large_exposures.loans, measure: sum(loan_amount), where: {held_as: loan, risk_class: [substandard, doubtful, loss]}}
  - {id: N3, zh: 附注：逾期贷款余额, en: "Memo: overdue loans", definition: large_exposures.loans, measure: sum(loan_amount), where: {held_as: loan, is_overdue: true}}

rows:
  - id: 0
    zh: 列表客户合计
    en: Listed customers at or above the threshold
    definition: large_exposures.list
    columns: [D, D1, E, E1, F, F1, F2, G, G1, G11, G12, G13, G2, H, I, J, J1, J2, J3, J4, K, L, M, N, N1, N2, N3]
    adds: holders
    if: "[E]≥[W.1.E]"
  - {id: 1, list: holders}
  - {id: 101, zh: 一级资本净额, en: Net tier one capital, definition: capital.net, columns: [D], formula: "G40[2.A]"}
  - {id: 102, zh: 资本净额, en: Net capital, definition: capital.net, columns: [D], formula: "G40[3.A]"}
  - {id: W.1, zh: 大额风险暴露标准, en: Threshold of a large exposure, definition: large_exposures.list, working: true, columns: [E], cells: {E: {formula: $large_exposure_threshold}}}
