form: S64_I
title: {zh: 大中小微型企业贷款分行业情况表, en: Loans by size and industry}
scopes:
  domestic: {frequency: quarter, due_days: 13}
  branch: {frequency: quarter, due_days: 13}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

fact: fct_industry_loans
measure: sum(amount)
definition: s64.loans

columns:
  - {id: A, zh: 大型企业, en: Large, where: {segment: large}}
  - {id: B, zh: 中型企业, en: Medium, where: {segment: medium}}
  - {id: C, zh: 小型企业, en: Small, where: {segment: small}}
  - {id: D, zh: 微型企业, en: Micro, where: {segment: micro}}
  - id: E
    zh: 普惠型小微企业贷款
    en: Inclusive small and micro
    definition: s64.inclusive
    where: {segment: [small, micro, sole_proprietor, business_owner], has_inclusive_line: true}
  - {id: F, zh: 个人经营性贷款, en: Personal business, where: {segment: [sole_proprietor, business_owner, individual]}}
  - {id: G, zh: 其中：个体工商户贷款, en: Of which sole proprietors, where: {segment: sole_proprietor}}
  - {id: H, zh: 其中：小微企业主贷款, en: Of which business owners, where: {segment: business_owner}}

rows:
  - {id: 1, zh: 境内贷款余额合计, en: Domestic loans, total: "[1.1]+…+[1.21]"}
  - {id: 1.1, zh: 农、林、牧、渔业, en: "Agriculture, forestry, livestock and fishing", where: {section: A}}
  - {id: 1.2, zh: 采矿业, en: Mining, where: {section: B}}
  - {id: 1.3, zh: 制造业, en: Manufacturing, where: {section: C}}
  - {id: 1.4, zh: 电力、热力、燃气及水的生产和供应业, en: Utilities, where: {section: D}}
  - {id: 1.5, zh: 建筑业, en: Construction, where: {section: E}}
  - {id: 1.6, zh: 批发和零售业, en: Wholesale and retail, where: {section: F}}
  - {id: 1.7, zh: 交通运输、仓储和邮政业, en: "Transport, storage and post", where: {section: G}}
  - {id: 1.8, zh: 住宿和餐饮业, en: Accommodation and catering, where: {section: H}}
  - {id: 1.9, zh: 信息传输、软件和信息技术服务业, en: "Information, software and IT services", where: {section: I}}
  - {id: 1.10, zh: 金融业, en: Finance, where: {section: J}}
  - {id: 1.11, zh: 房地产业, en: Real estate, where: {section: K}}
  - {id: 1.12, zh: 租赁和商务服务业, en: Leasing and business services, where: {section: L}}
  - {id: 1.13, zh: 科学研究和技术服务业, en: Research and technical services, where: {section: M}}
  - {id: 1.14, zh: 水利、环境和公共设施管理业, en: "Water, environment and public facilities", where: {section: N}}
  - {id: 1.15, zh: 居民服务、修理和其他服务业, en: "Household, repair and other services", where: {section: O}}
  - {id: 1.16, zh: 教育, en: Education, where: {section: P}}
  - {id: 1.17, zh: 卫生和社会工作, en: Health and social work, where: {section: Q}}
  - {id: 1.18, zh: 文化、体育和娱乐业, en: "Culture, sport and entertainment", where: {section: R}}
  - {id: 1.19, zh: 公共管理、社会保障和社会组织, en: Public administration and social organisations, where: {section: S}}
  - {id: 1.20, zh: 国际组织, en: International organisations, where: {section: T}}
  - {id: 1.21, zh: 买断式转贴现, en: Bills rediscounted outright, where: {section: rediscount}}
  - {zh: 附：6 首贷户情况, en: "Memo: 6 First-time borrowers"}
  - id: 6.1
    zh: 当年首次贷款的首贷户数
    en: First-time borrowers this year
    definition: s64.first_loans
    columns: [A, B, C, D]
    fact: fct_first_loans
    measure: count(customer_id)
    accrues: year
  - id: 6.1.1
    zh: 当年首次贷款的涉农首贷户数
    en: Of which agriculture-related
    definition: s64.first_loans
    columns: [A, B, C, D]
    fact: fct_first_loans
    measure: count(customer_id)
    accrues: year
    where: {is_agri: true}
  - id: 6.2
    zh: 当年首贷户首次贷款金额
    en: Their first loans
    definition: s64.first_loans
    columns: [A, B, C, D]
    fact: fct_first_loans
    measure: sum(amount)
    accrues: year
  - id: 6.2.1
    zh: 当年涉农首贷户贷款金额
    en: Of which agriculture-related
    definition: s64.first_loans
    columns: [A, B, C, D]
    fact: fct_first_loans
    measure: sum(amount)
    accrues: year
    where: {is_agri: true}
