form: S63_I
title: {zh: 大中小微型企业贷款情况表, en: Loans by size of enterprise}
scopes:
  domestic: {frequency: month, due_days: 6}
  branch: {frequency: month, due_days: 6}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

fact: fct_business_loans
measure: sum(amount)
definition: s63.loans

columns:
  - {id: A, zh: 大型企业, en: Large, where: {segment: large}}
  - {id: B, zh: 中型企业, en: Medium, where: {segment: medium}}
  - {id: C, zh: 小型企业, en: Small, where: {segment: small}}
  - {id: D, zh: 微型企业, en: Micro, where: {segment: micro}}
  - {id: E, zh: 个人经营性贷款, en: Personal business, where: {segment: [sole_proprietor, business_owner, individual]}}
  - {id: F, zh: 其中：个体工商户贷款, en: Of which sole proprietors, where: {segment: sole_proprietor}}
  - {id: G, zh: 其中：小微企业主贷款, en: Of which business owners, where: {segment: business_owner}}

# Only rows 14 and 15 include rediscount.
rows:
  - {id: 1, zh: 境内贷款余额合计（不含转贴现）, en: Domestic loans without rediscount, where: {product: {not: rediscount}},
     total: ["[1.1.1]+…+[1.1.5]", "[1.2.1]+…+[1.2.4]"]}
  - {zh: 1.1 按贷款五级分类, en: 1.1 By risk class}
  - {id: 1.1.1, zh: 正常类贷款, en: Normal, where: {product: {not: rediscount}, risk_class: normal}}
  - {id: 1.1.2, zh: 关注类贷款, en: Special mention, where: {product: {not: rediscount}, risk_class: special_mention}}
  - {id: 1.1.3, zh: 次级类贷款, en: Substandard, where: {product: {not: rediscount}, risk_class: substandard}}
  - {id: 1.1.4, zh: 可疑类贷款, en: Doubtful, where: {product: {not: rediscount}, risk_class: doubtful}}
  - {id: 1.1.5, zh: 损失类贷款, en: Loss, where: {product: {not: rediscount}, risk_class: loss}}
  - {zh: 1.2 按贷款担保方式, en: 1.2 By security}
  - {id: 1.2.1, zh: 信用贷款, en: Unsecured, definition: s63.security, where: {product: {not: rediscount}, secured_by: credit}}
  - id: 1.2.2
    zh: 保证贷款
    en: Guaranteed
    definition: s63.security
    where: {product: {not: rediscount}, secured_by: guarantee}
  - id: 1.2.2.1
    zh: 政府性融资担保公司保证贷款
    en: By a government guarantor
    definition: s63.gov_guarantee
    where: {product: {not: rediscount}, secured_by: guarantee, is_gov_guarantee: true, has_counter_guarantee: false}
  - id: 1.2.3
    zh: 抵（质）押贷款
    en: Collateralised
    definition: s63.security
    where: {product: {not: rediscount}, secured_by: collateral}
  - id: 1.2.3.1
    zh: 新型抵质押类贷款
    en: By new kinds of collateral
    definition: s63.new_collateral
    measure: sum(new_collateral_amount)
    where: {product: {not: rediscount}, secured_by: collateral, is_new_collateral: true}
  - id: 1.2.4
    zh: 贴现
    en: Discounted bills
    definition: s63.security
    where: {product: {not: rediscount}, secured_by: bill}
    total: "[1.2.4.1]+[1.2.4.2]+[1.2.4.3]"
  - {id: 1.2.4.1, zh: 银行承兑汇票, en: Accepted by a bank, definition: s63.security, where: {product: discount, acceptor: bank}}
  - id: 1.2.4.2
    zh: 财务公司承兑汇票
    en: Accepted by a finance company
    definition: s63.security
    where: {product: discount, acceptor: finance_company}
  - id: 1.2.4.3
    zh: 商业承兑汇票
    en: Commercial acceptances
    definition: s63.security
    where: {product: discount, acceptor: commercial}
  - {zh: 1.3 按贷款逾期情况, en: 1.3 By days overdue}
  - {id: 1.3.1, zh: 逾期60天以内, en: Up to 60 days, where: {product: {not: rediscount}, days_overdue: {over: 0, up_to: 60}}}
  - {id: 1.3.2, zh: 逾期61天-90天, en: 61 to 90 days, where: {product: {not: rediscount}, days_overdue: {over: 60, up_to: 90}}}
  - id: 1.3.3
    zh: 逾期91天到360天
    en: 91 to 360 days
    where: {product: {not: rediscount}, days_overdue: {over: 90, up_to: 360}}
  - {id: 1.3.4, zh: 逾期361天以上, en: 361 days or more, where: {product: {not: rediscount}, days_overdue: {over: 360}}}
  - {zh: 1.4 按期限, en: 1.4 By term}
  - {id: 1.4.1, zh: 中长期贷款, en: Long-term, definition: s63.term, where: {product: {not: rediscount}, is_long_term: true}}
  - {zh: 2 当年发放贷款情况, en: 2 Drawdowns this year}
  - id: 2.1
    zh: 当年累放贷款金额
    en: Amount drawn
    definition: s63.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {product: {not: rediscount}}
  - id: 2.1.1
    zh: 当年累放信用贷款金额
    en: Unsecured
    definition: s63.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {product: {not: rediscount}, secured_by: credit}
  - id: 2.1.2
    zh: 当年以法人账户透支方式累放贷款金额
    en: As corporate overdrafts
    definition: s63.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {product: {not: rediscount}, is_overdraft: true}
  - id: 2.2
    zh: 当年累放贷款年化利息收益
    en: Annual interest on drawdowns
    definition: s63.drawdowns
    fact: fct_drawdowns
    measure: sum(annual_interest)
    accrues: year
    where: {product: {not: rediscount}}
  - {id: 3, zh: 表内其他授信余额, en: Other credit on the balance sheet, definition: s63.other_credit, source: none}
  - {zh: 4 表外项目, en: 4 Off the balance sheet}
  - {id: 4.1, zh: 银行承兑汇票, en: Acceptances, definition: s63.other_credit, source: none}
  - {id: 4.2, zh: 跟单信用证, en: Documentary credits, definition: s63.other_credit, source: none}
  - {id: 4.3, zh: 保函, en: Guarantees, definition: s63.other_credit, source: none}
  - {id: 4.4, zh: 不可无条件撤销的贷款承诺, en: Irrevocable commitments, definition: s63.other_credit, source: none}
  - {zh: 5 客户数, en: 5 Customers}
  - id: 5.1
    zh: 贷款当年累计发放贷款户数
    en: With a drawdown this year
    definition: s63.drawdowns
    fact: fct_drawdowns
    measure: count(customer_id)
    accrues: year
    where: {product: {not: rediscount}}
  - {id: 5.2, zh: 贷款当年累计申请贷款户数, en: With an application this year, definition: s63.applications, source: none, kind: count}
  - id: 5.3
    zh: 授信户数
    en: With a credit line
    definition: s63.customers
    fact: fct_credit_customers
    measure: count(customer_id)
  - id: 5.3.1
    zh: 其中：贷款户数
    en: Of which borrowers
    definition: s63.customers
    measure: count(customer_id)
    where: {product: {not: rediscount}, amount: {over: 0}}
  - {zh: 6 银税合作贷款情况, en: 6 Tax-linked loans}
  - {id: 6.1, zh: 银税合作贷款余额, en: Balance, definition: s63.tagged, where: {product: {not: rediscount}, is_tax_link: true}}
  - id: 6.1.1
    zh: 其中：银税信用贷款余额
    en: Of which unsecured
    definition: s63.tagged
    where: {product: {not: rediscount}, is_tax_link: true, secured_by: credit}
  - id: 6.2
    zh: 银税合作授信户数
    en: Customers with a credit line
    definition: s63.customers
    fact: fct_credit_customers
    measure: count(customer_id)
    where: {is_tax_link: true}
  - id: 6.2.1
    zh: 其中：贷款户数
    en: Of which borrowers
    definition: s63.customers
    measure: count(customer_id)
    where: {product: {not: rediscount}, amount: {over: 0}, is_tax_link: true}
  - id: 6.2.1.1
    zh: 其中：信用贷款户数
    en: Of which unsecured
    definition: s63.customers
    measure: count(customer_id)
    where: {product: {not: rediscount}, amount: {over: 0}, is_tax_link: true, secured_by: credit}
  - id: 6.3
    zh: 银税合作贷款当年累计发放金额
    en: Amount drawn this year
    definition: s63.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {product: {not: rediscount}, is_tax_link: true}
  - id: 6.4
    zh: 银税合作贷款当年累计发放户数
    en: Customers with a drawdown
    definition: s63.drawdowns
    fact: fct_drawdowns
    measure: count(customer_id)
    accrues: year
    where: {product: {not: rediscount}, is_tax_link: true}
  - {zh: 7 无还本续贷情况, en: 7 Renewals without repayment}
  - {id: 7.1, zh: 无还本续贷贷款余额, en: Balance, definition: s63.tagged, where: {product: {not: rediscount}, is_renewal: true}}
  - id: 7.2
    zh: 当年无还本续贷贷款累放金额
    en: Amount drawn this year
    definition: s63.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {product: {not: rediscount}, is_renewal: true}
  - id: 7.3
    zh: 无还本续贷贷款余额户数
    en: Borrowers
    definition: s63.customers
    measure: count(customer_id)
    where: {product: {not: rediscount}, amount: {over: 0}, is_renewal: true}
  - id: 7.4
    zh: 当年无还本续贷贷款累放户数
    en: Customers with a drawdown
    definition: s63.drawdowns
    fact: fct_drawdowns
    measure: count(customer_id)
    accrues: year
    where: {product: {not: rediscount}, is_renewal: true}
  - {id: 8, zh: 当年累计不良贷款处置金额, en: Non-performing loans disposed of, definition: s63.disposals, source: none}
  - {zh: 9 循环贷情况, en: 9 Revolving loans}
  - {id: 9.1, zh: 循环贷余额, en: Balance, definition: s63.tagged, where: {product: {not: rediscount}, is_revolving: true}}
  - id: 9.2
    zh: 循环贷户数
    en: Borrowers
    definition: s63.customers
    measure: count(customer_id)
    where: {product: {not: rediscount}, amount: {over: 0}, is_revolving: true}
  - id: 9.3
    zh: 当年循环贷累放金额
    en: Amount drawn this year
    definition: s63.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {product: {not: rediscount}, is_revolving: true}
  - {zh: 10 专精特新中小企业贷款情况, en: 10 Specialised and innovative SMEs}
  - id: 10.1
    zh: 专精特新中小企业贷款余额
    en: Balance
    definition: s63.tagged
    where: {product: {not: rediscount}, is_specialised: true, segment: {not: large}}
  - id: 10.2
    zh: 专精特新中小企业当年累放贷款金额
    en: Amount drawn this year
    definition: s63.drawdowns
    fact: fct_drawdowns
    accrues: year
    where: {product: {not: rediscount}, is_specialised: true, segment: {not: large}}
  - id: 10.3
    zh: 专精特新中小企业当年累放贷款年化利息收益
    en: Annual interest on drawdowns
    definition: s63.drawdowns
    fact: fct_drawdowns
    measure: sum(annual_interest)
    accrues: year
    where: {product: {not: rediscount}, is_specialised: true, segment: {not: large}}
  - id: 11
    zh: 战略性新兴产业贷款
    en: Strategic emerging industries
    definition: s63.tagged
    where: {product: {not: rediscount}, is_strategic: true}
  - id: 12
    zh: 技术改造项目贷款
    en: Technical upgrades
    definition: s63.tagged
    where: {product: {not: rediscount}, is_tech_upgrade: true}
  - {id: 13, zh: 贸易融资, en: Trade finance, where: {product: [trade_finance, forfaiting]}}
  - {id: 14, zh: 买断式转贴现, en: Bills rediscounted outright, where: {product: rediscount}, total: "[14.1]+[14.2]+[14.3]"}
  - {id: 14.1, zh: 银行承兑汇票, en: Accepted by a bank, where: {product: rediscount, acceptor: bank}}
  - {id: 14.2, zh: 财务公司承兑汇票, en: Accepted by a finance company, where: {product: rediscount, acceptor: finance_company}}
  - {id: 14.3, zh: 商业承兑汇票, en: Commercial acceptances, where: {product: rediscount, acceptor: commercial}}
  - {id: 15, zh: 企业类贷款合计, en: All business loans, total: "[1]+[14]"}
  - {zh: 附注, en: Memo item}
  - id: 16
    zh: 关系人保证贷款
    en: Guaranteed by a related party
    definition: s63.security
    where: {product: {not: rediscount}, secured_by: guarantee, is_related_guarantee: true, segment: [large, medium, small, micro]}
