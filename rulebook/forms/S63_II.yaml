form: S63_II
title: {zh: 大中小微型企业贷款按担保方式不良情况表, en: Non-performing loans by size and security}
scopes:
  domestic: {frequency: quarter, due_days: 13}
  branch: {frequency: quarter, due_days: 13}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

fact: fct_business_loans
measure: sum(amount)
definition: s63.non_performing
where: {risk_class: [substandard, doubtful, loss], product: {not: rediscount}}

columns:
  - {id: A, zh: 大型企业不良贷款, en: Large, where: {segment: large}}
  - {id: B, zh: 中型企业不良贷款, en: Medium, where: {segment: medium}}
  - {id: C, zh: 小型企业不良贷款, en: Small, where: {segment: small}}
  - {id: D, zh: 微型企业不良贷款, en: Micro, where: {segment: micro}}
  - {id: E, zh: 个人经营性不良贷款, en: Personal business, where: {segment: [sole_proprietor, business_owner, individual]}}
  - {id: F, zh: 其中：个体工商户不良贷款, en: Of which sole proprietors, where: {segment: sole_proprietor}}
  - {id: G, zh: 其中：小微企业主不良贷款, en: Of which business owners, where: {segment: business_owner}}

rows:
  - {id: 1, zh: 信用贷款, en: Unsecured, where: {secured_by: credit}}
  - {id: 2, zh: 保证贷款, en: Guaranteed, where: {secured_by: guarantee}}
  - {id: 3, zh: 抵（质）押贷款, en: Collateralised, where: {secured_by: collateral}}
  - {id: 4, zh: 贴现及买断式转贴现, en: Bills, where: {secured_by: bill}}
  - {id: 5, zh: 银税合作贷款, en: "Memo: tax-linked loans", where: {is_tax_link: true}}
