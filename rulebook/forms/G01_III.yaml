form: G01_III
title: {zh: 存贷款明细报表（一）, en: Deposits and loans by product}
scopes:
  domestic: {frequency: month, due_days: 6}
  branch: {frequency: month, due_days: 6}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

fact: fct_deposit_products
measure: sum(amount)
definition: g01_iii.deposits

columns:
  - {id: A, zh: 人民币, en: CNY, where: {currency: CNY}}
  - {id: B, zh: 外币折人民币, en: Other currencies in CNY, where: {currency: {not: CNY}}}
  - {id: C, zh: 本外币合计, en: All currencies, total: "[A]+[B]"}

rows:
  - {id: 1, zh: 各项贷款, en: All loans, fact: fct_loan_products, definition: g01_iii.loans, total: "[1.1]+…+[1.7]"}
  - {id: 1.1, zh: 短期贷款, en: Short-term loans, fact: fct_loan_products, definition: g01_iii.loans, where: {line: short_term}}
  - id: 1.2
    zh: 中长期贷款
    en: Medium- and long-term loans
    fact: fct_loan_products
    definition: g01_iii.loans
    where: {line: long_term}
  - id: 1.3
    zh: 贴现及买断式转贴现
    en: Bills discounted or rediscounted outright
    fact: fct_loan_products
    definition: g01_iii.loans
    where: {line: [discount, rediscount]}
  - id: 1.3.1
    zh: 其中：买断式转贴现
    en: Of which rediscounted outright
    fact: fct_loan_products
    definition: g01_iii.loans
    where: {line: rediscount}
  - id: 1.4
    zh: 贸易融资
    en: Trade finance
    fact: fct_loan_products
    definition: g01_iii.loans
    where: {line: [domestic_trade, cross_border_trade]}
    total: "[1.4.1]+[1.4.2]"
  - {id: 1.4.1, zh: 境内贸易融资, en: Domestic, fact: fct_loan_products, definition: g01_iii.loans, where: {line: domestic_trade}}
  - id: 1.4.2
    zh: 跨境贸易融资
    en: Cross-border
    fact: fct_loan_products
    definition: g01_iii.loans
    where: {line: cross_border_trade}
  - {id: 1.5, zh: 融资租赁, en: Finance leases, definition: g01_iii.other_loans, source: none}
  - {id: 1.6, zh: 各项垫款, en: Advances under guarantees, definition: g01_iii.other_loans, source: none}
  - id: 1.6.1
    zh: 等同于贷款的授信业务
    en: Direct credit substitutes
    definition: g01_iii.other_loans
    columns: [C]
    source: none
  - {id: 1.6.1.1, zh: 承兑汇票, en: Acceptances, definition: g01_iii.other_loans, columns: [C], source: none}
  - id: 1.6.2
    zh: 与交易相关的或有项目
    en: Transaction-related contingencies
    definition: g01_iii.other_loans
    columns: [C]
    source: none
  - id: 1.6.3
    zh: 与贸易相关的或有项目
    en: Trade-related contingencies
    definition: g01_iii.other_loans
    columns: [C]
    source: none
  - {id: 1.7, zh: 其他贷款, en: Other loans, definition: g01_iii.other_loans, source: none}
  - {id: 2, zh: 各项存款, en: All deposits, formula: "[2.1]+…+[2.5]"}
  - {id: 2.1, zh: 单位存款, en: Firms' deposits, where: {holder: firm}, total: "[2.1.1]+…+[2.1.8]"}
  - {id: 2.1.1, zh: 单位活期存款, en: Demand, where: {holder: firm, line: demand}}
  - {id: 2.1.2, zh: 单位定期存款, en: Time, where: {holder: firm, line: time}}
  - {id: 2.1.3, zh: 单位通知存款, en: Notice, where: {holder: firm, line: notice}}
  - {id: 2.1.4, zh: 单位协议存款, en: Negotiated, where: {holder: firm, line: negotiated}}
  - {id: 2.1.5, zh: 单位协定存款, en: Excess-balance, where: {holder: firm, line: excess_balance}}
  - {id: 2.1.6, zh: 单位保证金存款, en: Margin, where: {holder: firm, line: margin}}
  - id: 2.1.7
    zh: 单位结构性存款（不含保本理财）
    en: "Structured, without guaranteed wealth products"
    where: {holder: firm, line: structured}
  - {id: 2.1.8, zh: 单位其他存款, en: Other, definition: g01_iii.other_deposits, source: none}
  - {id: 2.2, zh: 个人存款, en: Persons' deposits, where: {holder: person}, total: "[2.2.1]+…+[2.2.9]"}
  - {id: 2.2.1, zh: 个人活期存款, en: Demand, where: {holder: person, line: demand}}
  - {id: 2.2.2, zh: 个人定期存款, en: Time, where: {holder: person, line: time}}
  - {id: 2.2.3, zh: 定活两便存款, en: Flexible time-or-demand, where: {holder: person, line: flexible}}
  - {id: 2.2.4, zh: 个人通知存款, en: Notice, where: {holder: person, line: notice}}
  - {id: 2.2.5, zh: 个人协议存款, en: Negotiated, where: {holder: person, line: negotiated}}
  - {id: 2.2.6, zh: 个人协定存款, en: Excess-balance, where: {holder: person, line: excess_balance}}
  - {id: 2.2.7, zh: 个人保证金存款, en: Margin, where: {holder: person, line: margin}}
  - id: 2.2.8
    zh: 个人结构性存款（不含保本理财）
    en: "Structured, without guaranteed wealth products"
    where: {holder: person, line: structured}
  - {id: 2.2.9, zh: 个人其他存款, en: Other, definition: g01_iii.other_deposits, source: none}
  - {id: 2.3, zh: 国库定期存款, en: Treasury time deposits, definition: g01_iii.other_deposits, source: none}
  - {id: 2.4, zh: 临时性存款, en: Temporary deposits, definition: g01_iii.other_deposits, source: none}
  - id: 2.5
    zh: 其他存款
    en: Other deposits
    fact: fct_non_bank_deals
    definition: g01_iii.non_banks
    where: {deal_kind: due_to, counterparty_kind: insurer}
  - id: 2.5.1
    zh: 保险公司存款
    en: Insurers' deposits
    fact: fct_non_bank_deals
    definition: g01_iii.non_banks
    where: {deal_kind: due_to, counterparty_kind: insurer}
  - {zh: 附注项目, en: Memo items}
  - id: 3
    zh: 对非存款类金融机构拆放款项
    en: Lent to financial institutions that take no deposits
    fact: fct_non_bank_deals
    definition: g01_iii.non_banks
    where: {deal_kind: lent}
  - id: 4
    zh: 非存款类金融机构存放款项（不含保险公司存放）
    en: "Deposits of such institutions, other than insurers"
    fact: fct_non_bank_deals
    definition: g01_iii.non_banks
    where: {deal_kind: due_to, counterparty_kind: other_financial}
  - {id: 5, zh: 银行承兑汇票保证金存款, en: Margin deposits for bank acceptances, where: {is_acceptance_margin: true}}
  - id: 6
    zh: 特定养老储蓄存款
    en: Designated pension savings
    definition: g01_iii.other_deposits
    columns: [A, C]
    source: none
